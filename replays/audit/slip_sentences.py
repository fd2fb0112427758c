"""A slip of the pen, in words."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.events.lines import Skip, UnknownStep
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.rules.setup import Setup
from tablelog.replays.audit.sentences import at_line
from tablelog.replays.audit.slips import Slip


def slip_in_words(setup: Setup, moments: Sequence[Moment], slip: Slip) -> Message:
    written = moments[slip.at]
    where = at_line(written.ref, written.entry.line)
    if slip.kind == "doubled":
        return Message("{where} was written twice.", where=where)
    if slip.kind == "swapped":
        other = str(moments[slip.at + 1].ref)
        return Message(
            "{where} and {other} were written in the wrong order.", where=where, other=other
        )
    meant = slip.events[0]
    if isinstance(meant, UnknownStep) and slip.kind == "missing":
        player = setup.players[meant.seat]
        return Message(
            "A step of {player} was left out before {where}.", player=player, where=where
        )
    if isinstance(meant, Skip):
        return Message("Some steps were left out before {where}.", where=where)
    line = write_event(setup, meant)
    if slip.kind == "missing":
        return Message("`{line}` was left out before {where}.", line=line, where=where)
    if slip.kind == "sum":
        return Message(
            "At {where} it was `{sum}`, which is not the sum due. That would be a fault of the "
            "play; ask the table.",
            where=where,
            sum=" ".join(line.split()[-2:]),
        )
    was, now = _differing(write_event(setup, written.event).split(), line.split())
    return Message("{where} has `{was}` where `{now}` was meant.", where=where, was=was, now=now)


def _differing(first: list[str], second: list[str]) -> tuple[str, str]:
    """The words in which two lines differ, with the word before them."""
    start = max(_shared_start(first, second) - 1, 0)
    end = _shared_start(first[start + 1 :][::-1], second[start + 1 :][::-1])
    was, now = (" ".join(line[start : len(line) - end]).rstrip(",") for line in (first, second))
    return was, now


def _shared_start(first: list[str], second: list[str]) -> int:
    for index, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return index
    return min(len(first), len(second))
