"""The disputes that are settled by a few questions."""

from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.quick_checks.round_points import ROUND
from tablelog.domain.rules.quick_checks import QuickCheck

CHECKS: tuple[QuickCheck[Figures], ...] = (ROUND,)
