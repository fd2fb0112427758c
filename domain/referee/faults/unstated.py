"""Sums that a record does not state. They matter once someone protests."""

from __future__ import annotations

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.record.line_of_play import LineOfPlay
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.unchecked import Unknown
from tablelog.domain.text.phrases import listed

_MOST_NAMED = 4


def unstated_sums(setup: Setup, line: LineOfPlay) -> list[Unknown]:
    """One for all such steps, or none."""
    moves = setup.rules.moves
    words = {
        moment.ref: word
        for moment in line.live()
        if isinstance(step := moment.event, StepEvent)
        if (word := moves.sum_word(step)) and moves.sum_stated(step) is None
    }
    refs = list(words)
    if not refs:
        return []
    few = len(refs) <= _MOST_NAMED
    steps = listed(refs) if few else f"{len(refs)} steps from {refs[0]} to {refs[-1]}"
    said = f"A claim is open, and no sum is written for {steps}, so a wrong one cannot show."
    endings = " | ".join(f"{word} N" for word in sorted(set(words.values()), reverse=True))
    return [Unknown("sums that are not written", said, f"... {endings}")]
