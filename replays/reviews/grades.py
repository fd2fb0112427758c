"""How bad a decision was, and how well a player played."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean

from tablelog.replays.reviews.story import Grade

LEAST_GRADED = 0.05
# lichess draws these lines at 0.3, 0.2 and 0.1 of a scale from -1 to 1.
_GRADES = ((0.15, Grade.BLUNDER), (0.10, Grade.MISTAKE), (LEAST_GRADED, Grade.INACCURACY))


def grade_of(chances_lost: float) -> Grade:
    """By the whole per cent that is shown, so that one figure never has two grades."""
    shown = round(chances_lost, 2)
    return next((grade for least, grade in _GRADES if shown >= least), Grade.MINOR)


def accuracy_of(points_lost: Sequence[float], costly: float) -> float | None:
    """The mean over a player's choices, where each loss of `costly` points halves 100.

    It goes by points, since a player whose chances are gone could lose no more of them.
    """
    if not points_lost:
        return None
    return round(fmean(100 * 0.5 ** (max(lost, 0) / costly) for lost in points_lost), 1)
