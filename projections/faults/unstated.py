"""Sums that a record does not state. They matter once someone protests."""

from __future__ import annotations

from tablelog.domain.events.lines import Step
from tablelog.domain.record.line_of_play import Line
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import listed

_MOST_NAMED = 4


def unstated_sums(setup: Setup, line: Line) -> list[str]:
    """One sentence for all such steps, or none."""
    moves = setup.rules.moves
    words = {
        moment.ref: f"`{word} N`"
        for moment in line.live()
        if isinstance(step := moment.event, Step)
        if (word := moves.sum_word(step)) and moves.portable(step) == step
    }
    refs = list(words)
    if not refs:
        return []
    few = len(refs) <= _MOST_NAMED
    steps = listed(refs) if few else f"{len(refs)} steps from {refs[0]} to {refs[-1]}"
    return [
        f"A claim is open, and no sum is written for {steps}, so a wrong one cannot show. "
        f"{listed(sorted(set(words.values()), reverse=True), 'or')} at the end of the "
        "disputed step would settle it."
    ]
