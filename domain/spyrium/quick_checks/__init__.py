"""The disputes that are settled by a few questions."""

from tablelog.domain.rules.quick_checks import QuickCheck
from tablelog.domain.spyrium.components.figures import Figures

CHECKS: tuple[QuickCheck[Figures], ...] = ()
