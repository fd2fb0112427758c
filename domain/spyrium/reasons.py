"""Why a move is better."""

from tablelog.domain.rules.bridge import Comparison, Explanation


def explain(comparison: Comparison) -> Explanation:
    return Explanation((), 0, lambda _: False)
