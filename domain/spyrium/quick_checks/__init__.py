"""The disputes that are settled by a few questions."""

from tablelog.domain.spyrium.quick_checks.final import FINAL
from tablelog.domain.spyrium.quick_checks.purchase import PURCHASE

CHECKS = (PURCHASE, FINAL)
