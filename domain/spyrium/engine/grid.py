"""The market's slots and the gaps between them, numbered as the referee numbers them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

SLOTS: Final[i64] = 9
GAPS: Final[i64] = 12
NO_SLOT: Final = -1
NO_GAP: Final = -1

# By gap: the slots on its two sides.
FIRST_SLOT: Final = vec[i64]([0, 0, 3, 3, 6, 1, 1, 4, 4, 7, 2, 5])
SECOND_SLOT: Final = vec[i64]([3, 1, 6, 4, 7, 4, 2, 7, 5, 8, 5, 8])
