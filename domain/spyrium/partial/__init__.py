"""Records that do not give every step: their holes, and the declarations that fill them."""

from tablelog.domain.spyrium.partial.declarations import (
    compare,
    forget,
    take_as_stated,
    trust_total,
)
from tablelog.domain.spyrium.partial.hindsight import take_in_hindsight
from tablelog.domain.spyrium.partial.holes import may_be_over, omits_lines, readings, skip, unknowns
from tablelog.domain.spyrium.partial.totals import (
    possible_total,
    round_points,
    whatever_the_estimates,
)

__all__ = [
    "compare",
    "forget",
    "may_be_over",
    "omits_lines",
    "possible_total",
    "readings",
    "round_points",
    "skip",
    "take_as_stated",
    "take_in_hindsight",
    "trust_total",
    "unknowns",
    "whatever_the_estimates",
]
