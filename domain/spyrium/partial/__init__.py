"""Records that do not give every step: their holes, and the declarations that fill them."""

from tablelog.domain.spyrium.partial.declarations import (
    compare,
    forget,
    take_as_stated,
    trust_total,
)
from tablelog.domain.spyrium.partial.hindsight import take_in_hindsight
from tablelog.domain.spyrium.partial.holes import may_be_over, omits_lines, readings, skip, unknowns

__all__ = [
    "compare",
    "forget",
    "may_be_over",
    "omits_lines",
    "readings",
    "skip",
    "take_as_stated",
    "take_in_hindsight",
    "trust_total",
    "unknowns",
]
