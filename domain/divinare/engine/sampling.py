"""Draws one of many things, each by its weight."""

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.engine.dice import Dice


def draw_by_weight(weight_up_to: vec[float], dice: Dice) -> i64:
    """An index. Each entry is the sum of the weights up to and with its own."""
    low: i64 = 0
    high = len(weight_up_to) - 1
    drawn = dice.fraction() * weight_up_to[high]
    while low < high:
        middle = (low + high) >> 1
        if drawn < weight_up_to[middle]:
            high = middle
        else:
            low = middle + 1
    return low
