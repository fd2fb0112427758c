"""Sums that a record does not state. They matter once someone protests."""

from __future__ import annotations

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.record.line_of_play import LineOfPlay
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.unchecked import Unknown

_MOST_NAMED = 4


def unstated_sums(setup: Setup, line_of_play: LineOfPlay) -> list[Unknown]:
    """One for all such steps, or none."""
    moves = setup.rules.moves
    refs: list[str] = []
    words: set[str] = set()
    for moment in line_of_play.live():
        step = moment.event
        if not isinstance(step, StepEvent):
            continue
        word = moves.sum_word(step)
        if word and moves.sum_stated(step) is None:
            refs.append(str(moment.ref))
            words.add(word)
    refs = list(dict.fromkeys(refs))  # A misnumbered round repeats its references.
    if not refs:
        return []
    if len(refs) <= _MOST_NAMED:
        message = Message(
            "A claim is open, and no sum is written for {refs:and}, so a wrong one cannot show.",
            refs=refs,
        )
    else:
        message = Message(
            "A claim is open, and no sum is written for {count} steps from {first} to {last}, so a "
            "wrong one cannot show.",
            count=len(refs),
            first=refs[0],
            last=refs[-1],
        )
    endings = " | ".join(f"{word} N" for word in sorted(words, reverse=True))
    return [Unknown(Message("sums that are not written"), message, f"... {endings}")]
