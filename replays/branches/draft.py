"""Moves that are tried from a position, which become a branch only when they are saved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from tablelog.domain.data import Json
from tablelog.domain.errors import IllegalMoveError, TablelogError
from tablelog.domain.events.lines import Claim, Event, Note, PlayerStep, StepEvent
from tablelog.domain.events.refs import END, Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message, in_context
from tablelog.domain.notation.strict.branches import check_branch_name
from tablelog.domain.record.branch_edits import check_free
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.record import Branch, Entry
from tablelog.domain.record.seeds import is_running
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.policies import built_in
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC, sees
from tablelog.projections.timeline import Transition, transitions
from tablelog.replays.branches.carry import (
    NO_CARRYING,
    Carried,
    Carrying,
    Onward,
    carry,
    next_original,
    originals,
)
from tablelog.replays.branches.intentions import BY_A_BOT, Intentions
from tablelog.replays.position import Position, position_before


class BotLine(str):
    """A line that a bot chose."""


class Draft:
    """What is played in the place of the step `fork` of a judged line of play, and all after it.

    Every method that plays raises `IllegalMoveError` for what the rules refuse.
    """

    def __init__(self, judgement: Judgement, fork: Ref, viewer: int) -> None:
        self._judgement, self.fork, self.viewer = judgement, fork, viewer
        self.start = self.position = position_before(judgement, fork, viewer)
        self.entries: list[Entry] = []  # with round lines, notes and carried steps
        # For each step that the user gave: the position and the number of entries before it.
        self._before_moves: list[tuple[Position, int]] = []

    @property
    def parent(self) -> str:
        return self._judgement.record.spelling_of(self._judgement.branch)

    @property
    def move_count(self) -> int:
        """How many steps the user gave, as against those that were carried."""
        return len(self._before_moves)

    def moves(self) -> list[StepEvent]:
        """The legal moves that the viewer may choose among."""
        legal = self.position.legal_steps()
        if not legal or self._sees_everything():
            return list(legal)
        return [step for step in legal if self._is_own(step)]

    def recorded_luck(self) -> StepEvent | None:
        """The record's next chance step, if it can come now."""
        recorded = _chance_steps(self.start.ahead)
        used = len(_chance_steps(self.entries))
        if used >= len(recorded):
            return None
        try:
            self.position.then(recorded[used])
        except IllegalMoveError:
            return None
        return recorded[used]

    def play(self, move: StepEvent | str) -> None:
        """One step that is on offer, or a typed one that the viewer may choose."""
        self._add_given(Entry(self._read_step(move) if isinstance(move, str) else move))

    def play_lines(self, lines: Sequence[str], carrying: Carrying = NO_CARRYING) -> Carried | None:
        """Typed lines of any kind, with the record's later steps between and after them."""
        entries = self._read_lines(lines)
        if carrying.onward is Onward.CARRY:
            return self._play_and_carry(entries)
        if carrying.onward is not Onward.NOTHING:
            return self._play_with_intentions(entries, carrying)
        for entry in entries:
            self._add_given(entry)
        return None

    def resume_at(self, end: Position) -> None:
        """Goes to the end of a saved branch. Its lines are not checked: they may hold a fault."""
        self.position = self.start.advanced(end.run, end.past[len(self.start.past) :])

    def undo(self) -> None:
        """Takes back the last step that the user gave, and all that followed it."""
        self.position, count = self._before_moves.pop()
        del self.entries[count:]

    def last_move(self) -> list[Transition]:
        """What `undo` would take back. A step that opens a round has the round line before it."""
        before, _ = self._before_moves[-1]
        events = self.position.played[len(before.played) :]
        moments = (Moment(event, None, Entry(event), 0) for event in events)
        return list(transitions(before.run, moments, self.viewer))

    def as_branch(self, name: str) -> Branch:
        record = self._judgement.record
        check_branch_name(name)
        check_free(record, name)
        if not self.move_count:
            raise TablelogError(
                Message("a branch needs at least one step to take the place of the original")
            )
        meta: Json = {"luck": "same" if self._has_the_same_luck() else "new"}
        if self.viewer >= 0:
            meta["seat"] = record.setup.players[self.viewer]
        elif is_running(record.entries) and self._shows_hidden_cards():
            meta["seat"] = None  # private, though to no seat
        return Branch(name, self.parent, self.fork, tuple(self.entries), meta=meta)

    def _has_the_same_luck(self) -> bool:
        own = _chance_steps(self.entries)
        return own == _chance_steps(self.start.ahead)[: len(own)]

    def _shows_hidden_cards(self) -> bool:
        ends = self.start, position_before(self._judgement, END)
        return any(end.state(self.viewer) != end.state(PUBLIC) for end in ends)

    def _sees_everything(self) -> bool:
        if self.viewer == EVERYTHING:
            return True
        return self.position.board.state == self.position.state(EVERYTHING)

    def _is_viewers_turn(self) -> bool:
        return any(step.seat == self.viewer for step in self.position.legal_steps())

    def _is_own(self, step: StepEvent) -> bool:
        return sees(self.viewer, step.seat) and not step.CHANCE

    def _read_step(self, line: str) -> StepEvent:
        event = self.position.read(line, Message(in_context("source of a typed line", "the move")))
        if not isinstance(event, StepEvent) or self.position.meaning_of(event) is not event:
            raise TablelogError(Message("only a step can be tried"))
        # Even a refusal by the rules would tell what another seat holds.
        if not (self._is_own(event) or self._sees_everything()):
            raise TablelogError(Message("that step rests on cards that this view does not show"))
        return event

    def _read_lines(self, lines: Sequence[str]) -> Iterator[Entry]:
        """Lazily, since each line is read for the position that those before it led to."""
        for number, line in enumerate(lines, 1):
            source = Message("<line {number} of the branch>", number=number)
            typed = self.position.read_entry(line, source)
            if isinstance(typed.event, Claim | Ruling):
                raise TablelogError(
                    Message("claims and rulings belong to the game itself, not to a branch")
                )
            meta = BY_A_BOT if isinstance(line, BotLine) else None
            yield Entry(typed.event, meta=meta, comment=typed.comment)

    def _add_given(self, entry: Entry) -> None:
        before = self.position, len(self.entries)
        self._add(entry)
        if isinstance(entry.event, StepEvent):
            self._before_moves.append(before)

    def _add(self, entry: Entry) -> None:
        if not isinstance(entry.event, Note):
            count = len(self.position.played)
            self.position = self.position.then(entry.event)
            self.entries += map(Entry, self.position.played[count:-1])  # a round that it opened
        self.entries.append(entry)

    def _must_wait(self, event: Event) -> bool:
        """Whether other players move before this step. The first step never waits."""
        if not self.position.played or not isinstance(event, PlayerStep) or event.CHANCE:
            return False
        return all(move.seat != event.seat for move in self.position.legal_steps())

    def _play_and_carry(self, entries: Iterable[Entry]) -> Carried:
        later = originals(self.start)
        between = 0  # original steps that are carried between the given ones
        for entry in entries:
            while self._must_wait(entry.event) and (step := next_original(self.position, later)):
                assert isinstance(entry.event, PlayerStep)
                if step.seat == entry.event.seat and not step.CHANCE:
                    break
                self._add(Entry(step))
                between += 1
            self._add_given(entry)
        run, events, carried = carry(self.position, later)
        self.position = self.position.advanced(run, events)
        self.entries += map(Entry, events)
        return carried._replace(steps=carried.steps + between, of=carried.of + between)

    def _play_with_intentions(self, entries: Iterable[Entry], carrying: Carrying) -> Carried | None:
        onward, policy, seed = carrying
        adapting = onward is Onward.ADAPT
        bots = built_in(self.start.run.setup, policy) if policy else None
        intentions = Intentions(self.start, bots, seed, keeps_decisions=adapting)
        intentions.catch_up(self.start, self.position.played)
        for entry in entries:
            while adapting and self._must_wait(entry.event):
                between = intentions.next_entry(self.position)
                if between is None:
                    break
                self._add(between)
            self._add_given(entry)
            if not isinstance(entry.event, Note):
                intentions.strike_off(self.position)
        if onward is Onward.LUCK:
            while luck := intentions.next_luck(self.position):
                self._add(luck)
            return None
        while not (onward is Onward.REPLIES and self._is_viewers_turn()):
            if not (following := intentions.next_entry(self.position)):
                break
            self._add(following)
        return intentions.summary(self.position.run)


def _chance_steps(lines: Iterable[Entry | Moment]) -> list[StepEvent]:
    events = (line.event for line in lines)
    return [event for event in events if isinstance(event, StepEvent) and event.CHANCE]
