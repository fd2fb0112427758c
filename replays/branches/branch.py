"""Makes a branch, a what-if that takes the place of one step and all after it, or plays one on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Claim, Event, Note, PlayerStep, StepEvent
from tablelog.domain.events.refs import END, Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation.body import check_branch_name
from tablelog.domain.record.branch_edits import (
    Extend,
    Rename,
    check_changeable,
    check_free,
    lines_in,
)
from tablelog.domain.record.record import MAIN, Branch, Entry, Record
from tablelog.domain.record.seeds import is_running
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.policies import built_in
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.replays.branches.carry import Carried, carry, next_original, originals
from tablelog.replays.branches.intentions import BY_A_BOT, Intentions
from tablelog.replays.position import Position, position_at_the_end, position_before


class Onward(StrEnum):
    """What follows the given lines."""

    NOTHING = "nothing"
    LUCK = "luck"  # the chance lines that are due
    CARRY = "carry"  # the later steps, until one no longer fits
    ADAPT = "adapt"  # each player's later steps, without those that are no longer possible
    BOTS = "bots"


class Carrying(NamedTuple):
    onward: Onward = Onward.NOTHING
    policy: str | None = None  # of the bots that fill in or play on
    seed: int = 0

    @classmethod
    def of(cls, carry: bool, adapt: bool, fill: str | None, seed: int = 0) -> Carrying:
        plain = Onward.CARRY if carry else Onward.NOTHING
        return cls(Onward.ADAPT if adapt or fill else plain, fill, seed)


class BotLine(str):
    """A line that a bot chose."""


_NO_CARRYING = Carrying()


class Continuation:
    """The lines that are played from a position, where the record's own would have come."""

    def __init__(self, start: Position, carrying: Carrying = _NO_CARRYING) -> None:
        self.start = self.position = start
        self.entries: list[Entry] = []
        self._onward, policy, seed = carrying
        self._between = 0  # original steps that were carried between the given lines
        self._later = originals(start) if self._onward is Onward.CARRY else []
        self._intentions: Intentions | None = None
        if self._onward not in (Onward.NOTHING, Onward.CARRY):
            bots = built_in(start.run.setup, policy) if policy else None
            self._intentions = Intentions(start, bots, seed, kept=self._onward is Onward.ADAPT)

    def play(self, lines: Sequence[str]) -> None:
        """Raises `IllegalMoveError` for a line that the rules refuse."""
        for number, text in enumerate(lines, 1):
            typed = self.position.read_entry(text, f"<line {number} of the branch>")
            event = typed.event
            if isinstance(event, Claim | Ruling):
                raise TablelogError("claims and rulings belong to the game itself, not to a branch")
            if self.position.played and isinstance(event, PlayerStep) and not event.CHANCE:
                self._until_the_turn_of(event.seat)
            meta = BY_A_BOT if isinstance(text, BotLine) else None
            self.take(Entry(event, meta=meta, comment=typed.comment))

    def take(self, entry: Entry) -> None:
        self._add(entry)
        if self._intentions and not isinstance(entry.event, Note):
            self._intentions.made(self.position)

    def resume_at(self, end: Position) -> None:
        """After a branch's own lines, as they are written: one from a file may hold a fault."""
        start = self.start
        if self._intentions:
            run = start.run.copy()
            for count, event in enumerate(end.past[len(start.past) :], len(start.past) + 1):
                run.take(event)
                self._intentions.made(replace(start, run=run, past=end.past[:count]))
        self.position = replace(
            start, run=end.run, past=end.past, played=end.past[len(start.past) :]
        )

    def go_on(self) -> Carried | None:
        if self._onward is Onward.CARRY:
            _, events, carried = carry(self.position, self._later)
            self.entries += map(Entry, events)
            more = self._between
            return carried._replace(steps=carried.steps + more, of=carried.of + more)
        if (own := self._intentions) is None:
            return None
        self._follow(own.next_luck if self._onward is Onward.LUCK else own.next_line)
        return None if self._onward is Onward.LUCK else own.summary(self.position.run)

    def _add(self, entry: Entry) -> None:
        if not isinstance(entry.event, Note):
            done, self.position = len(self.position.played), self.position.then(entry.event)
            self.entries += map(Entry, self.position.played[done:-1])
        self.entries.append(entry)

    def _follow(
        self, following: Callable[[Position], Entry | None], until: int | None = None
    ) -> None:
        while until not in (move.seat for move in self.position.legal_steps()):
            if (entry := following(self.position)) is None:
                break
            self._add(entry)

    def _until_the_turn_of(self, seat: int) -> None:
        def original(position: Position) -> Entry | None:
            step = next_original(position, self._later)
            if step is None or (step.seat == seat and not step.CHANCE):
                return None
            self._between += 1
            return Entry(step)

        if self._onward is Onward.CARRY:
            self._follow(original, seat)
        elif self._intentions and self._onward is Onward.ADAPT:
            self._follow(self._intentions.next_line, seat)

    @property
    def luck(self) -> str:
        """`same` if each chance line is the one that the record has in its place."""

        def chance(events: Sequence[Event]) -> list[Event]:
            return [event for event in events if isinstance(event, StepEvent) and event.CHANCE]

        own = chance([entry.event for entry in self.entries])
        recorded = chance([moment.event for moment in self.start.ahead])
        return "same" if own == recorded[: len(own)] else "new"


def make_branch(
    record: Record,
    name: str,
    before: Ref,
    lines: Sequence[str],
    *,
    parent: str = MAIN,
    carrying: Carrying = _NO_CARRYING,
    viewer: int = EVERYTHING,
) -> tuple[Branch, Carried | None]:
    """Raises `IllegalMoveError` for a line that the rules refuse."""
    check_branch_name(name)
    check_free(record, name)
    judgement = Judgement(record, parent)
    fork = judgement.line_of_play.step_at(judgement.line_of_play.index_before(before))
    if before.number and not before.kind:
        fork = before
    line = Continuation(position_before(judgement, fork, viewer), carrying)
    line.play(lines)
    if not any(isinstance(entry.event, StepEvent) for entry in line.entries):
        raise TablelogError("a branch needs at least one step to take the place of the original")
    carried = line.go_on()
    meta: Json = {"luck": line.luck}
    if viewer >= 0:
        meta["seat"] = record.setup.players[viewer]
    elif is_running(record.entries):
        ends = line.start, position_before(judgement, END)
        if any(end.state(viewer) != end.state(PUBLIC) for end in ends):
            meta["seat"] = None
    return Branch(name, record.spelling_of(parent), fork, tuple(line.entries), meta=meta), carried


def resumed(record: Record, name: str, carrying: Carrying, viewer: int) -> Continuation:
    """At the end of a branch, with its parent's later steps still to come."""
    branch = record.branch(name)
    start = position_before(Judgement(record, branch.parent), branch.fork, viewer)
    line = Continuation(start, carrying)
    line.resume_at(position_at_the_end(Judgement(record, name), viewer))
    return line


def extension(
    record: Record,
    name: str,
    lines: Sequence[str],
    carrying: Carrying = _NO_CARRYING,
    viewer: int = EVERYTHING,
) -> tuple[Extend, Carried | None]:
    check_changeable(record, name)
    branch = record.branch(name)
    line = resumed(record, name, carrying, viewer)
    line.play(lines)
    carried = line.go_on()
    return Extend(branch.name, tuple(line.entries), lines_in(branch)), carried


def renaming(name: str, to: str) -> Rename:
    check_branch_name(to)
    return Rename(name, to)
