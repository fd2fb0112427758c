"""Means, and how far off they may be."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum, inf, sqrt
from statistics import NormalDist, fmean

_FEWEST_RUNS = 5  # fewer runs than this say nothing about their own spread


def margin(values: Sequence[float], confidence: float = 0.95) -> float:
    """Half the width of the confidence interval of the mean."""
    count = len(values)
    if count < _FEWEST_RUNS:
        return inf
    mean, z = fmean(values), NormalDist().inv_cdf((1 + confidence) / 2)
    variance = fsum((value - mean) ** 2 for value in values) / (count - 1)
    # Student's t, by the first terms of its series.
    t = z + (z**3 + z) / (4 * (count - 1)) + (5 * z**5 + 16 * z**3 + 3 * z) / 96 / (count - 1) ** 2
    return t * sqrt(variance / count)


def margin_of_share(values: Sequence[float], least: int = 0) -> float:
    """For values from `least` to 1. Two of each extreme are added, since a win that never
    came in so many runs is still not impossible."""
    return margin([*values, least, least, 1, 1])
