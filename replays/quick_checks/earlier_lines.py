"""What a record already says about the players and the moment of a check.

A judge who has mistyped checks again. The first answers must then go, or they would still count.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError
from tablelog.domain.events.lines import Event, PlayerStep, Score
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.quick_checks import QuickCheck
from tablelog.replays.quick_checks.placing import lines_of_round

# By the index of an entry: what takes its place. No line goes, so no reference changes its meaning.
Changes = Mapping[int, Event]


class EarlierCheckError(ConflictError):
    def __init__(self, players: Sequence[str], number: int, is_a_step: bool) -> None:
        if is_a_step:
            self.ways = ["replace", "keep"]
            question = Message(
                "That game already has a check of {players:and} in round {round}. Does this one "
                "take its place, or is it about another move?",
                players=players,
                round=number,
            )
        else:
            self.ways = ["replace"]
            question = Message(
                "That game already says something else about {players:and} there, perhaps from "
                "an earlier check. Shall this one take its place?",
                players=players,
            )
        super().__init__(question)
        advice = Message("Add --earlier {ways:or}.", ways=self.ways)
        self.on_the_command_line(advice, sentence=True)

    def details(self) -> Json:
        return {"earlier": self.ways}


def changes_to_replace(
    game: Judgement, number: int, check: QuickCheck[Any], lines: Sequence[Event]
) -> Changes:
    """Empty if the round has nothing that these lines would take the place of, or has them."""
    written = lines_of_round(game, number)
    if isinstance(step := lines[0], PlayerStep):
        if step in written.values():
            return {}
        alike = [i for i, e in written.items() if isinstance(e, type(step)) and e.seat == step.seat]
        return {alike[-1]: step} if alike else {}
    changes, seats = {}, len(game.record.setup.players)
    for index, old in written.items():
        left = old
        for new in lines:
            if type(left) is type(new) and left not in lines:
                left = _left_of(left, new, check, seats) or new
        if left != old:
            changes[index] = left
    return changes


def _left_of(old: Event, new: Event, check: QuickCheck[Any], seats: int) -> Event | None:
    return _totals_left(old, new) if isinstance(old, Score) else check.left_of(old, new, seats)


def _totals_left(old: Score, new: Event) -> Score | None:
    assert isinstance(new, Score)
    others = tuple((seat, total) for seat, total in old.totals if seat not in dict(new.totals))
    return replace(old, totals=others) if others else None


def gives_other_totals(record: Record, changes: Changes, lines: Sequence[Event]) -> bool:
    """The referee would judge both totals, each by itself, and see no contradiction."""
    for index in changes:
        old = record.entries[index].event
        for new in lines:
            if isinstance(old, Score) and isinstance(new, type(old)):
                totals = dict(new.totals)
                if any(totals.get(seat, total) != total for seat, total in old.totals):
                    return True
    return False


def changed(record: Record, changes: Changes, lines: Sequence[Event], meta: Json) -> Record:
    """An entry that now holds one of the check's `lines` gets its `meta`."""
    entries = list(record.entries)
    for index, event in changes.items():
        entry = entries[index]._replace(event=event)
        entries[index] = entry._replace(meta=meta) if event in lines else entry
    return record._replace(entries=tuple(entries))
