"""Means, and how far off they may be."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from statistics import NormalDist

from tablelog.domain.engine.tallies import Tally

_FEWEST_RUNS = 5  # fewer runs than this say nothing about their own spread


def margin_of(tally: Tally, confidence: float = 0.95) -> float:
    """Half the width of the confidence interval of the mean."""
    if tally.count < _FEWEST_RUNS:
        return inf
    z, freedom = NormalDist().inv_cdf((1 + confidence) / 2), float(tally.count - 1)
    # Student's t, by the first terms of its series.
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / 96 / freedom**2
    return t * tally.standard_error()


def margin(values: Iterable[float], confidence: float = 0.95) -> float:
    tally = Tally()
    for value in values:
        tally.add(value)
    return margin_of(tally, confidence)


def margin_of_share(values: Iterable[float], least: int = 0) -> float:
    """For values from `least` to 1. Two of each extreme are added, since a win that never
    came in so many runs is still not impossible."""
    return margin([*values, least, least, 1, 1])
