"""A point in a line of play, with what led to it and what the record has after it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from random import Random

from tablelog.domain.data import Json
from tablelog.domain.editions.boards import fingerprint
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Round, Score, Sighting, Skip, StepEvent
from tablelog.domain.events.refs import STEP, WHOLE_ROUND, Ref
from tablelog.domain.events.rulings import Adjust, Forfeit
from tablelog.domain.messages import Message
from tablelog.domain.notation.reader import read_typed
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.record import Entry
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.penalties import penalties_in
from tablelog.domain.referee.refusals import refusal
from tablelog.domain.referee.run import Run, round_due
from tablelog.domain.rules.policies import built_in, dice_from
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.board import Board, board_of, rebuild
from tablelog.projections.timeline import Frame
from tablelog.replays.moves import Move, as_moves


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    """The table at one point of a game. It never changes: `play` returns a new one.

    Two positions are equal if they show the same table, however each was reached.
    """

    run: Run
    past: tuple[Event, ...] = ()  # every event that led here
    ahead: Sequence[Moment] = ()  # what the record has after the point where this left it
    played: tuple[Event, ...] = ()  # the end of `past` that was played since then
    viewer: int = EVERYTHING
    ruled_later: bool = False  # whether the game has rulings that are not in `past`
    later_penalties: Sequence[Adjust | Forfeit] = ()  # among those
    # If another edition has taken over: the position at that point, under the game's own.
    as_it_arose: Position | None = None
    is_resampled: bool = False  # then `past` has only what was played since

    # What docs/scripting.md promises.

    @property
    def finished(self) -> bool:
        return self.run.finished

    @property
    def to_move(self) -> list[str]:
        """Who may decide now: nobody while chance is due, several in a simultaneous choice."""
        return list(dict.fromkeys(move.player for move in self.moves()))

    @property
    def certain(self) -> bool:
        """False where unknown cards or holes in the record make `moves` only possible."""
        return self.is_certain_for(None)

    @property
    def scores(self) -> dict[str, int | None]:
        """The totals so far; None where the record does not give one."""
        return self.run.scores_by_name()

    def score_sheet(self) -> list[Json]:
        """Every point, with what it was scored for."""
        run = self.run
        return [item.as_json() for item in run.rules.scoring.score_sheet(run.table, run.finished)]

    def view(self, seat: str | None = None) -> Json:
        """The table as one player sees it, or else with every card that the record gives."""
        return self.state(self.viewer if seat is None else self.run.setup.seat(seat))

    def moves(self, seat: str | None = None) -> list[Move]:
        """Every legal move once, of one player or of all."""
        run, steps = self.run, self.legal_steps()
        if seat is not None:
            wanted = run.setup.seat(seat)
            steps = [step for step in steps if step.seat == wanted]
        return as_moves(run.setup, None if run.other_readings else run.table, steps)

    def play(self, *moves: Move | str) -> Position:
        """The position after these moves, chance lines, holes or declarations.

        Raises `IllegalMoveError`.
        """
        position = self
        for move in moves:
            event = position.read(str(move), "<move>")
            if not isinstance(event, StepEvent | Round | Skip | Sighting | Score):
                raise TablelogError(
                    Message(
                        "'{line}' is no step and no declaration, so it cannot be played",
                        line=str(move),
                    )
                )
            position = position.then(event)
        return position

    def draw(self, seed: int | None = None) -> Position:
        """The position after the deals or markets that are due, drawn from what is left."""
        position, luck = self, Random(seed)
        if opening := round_due(position.run):
            position = position.then(opening)
        while step := position.run.rules.chance.draw(position.run.table, luck):
            position = position.then(step)
        return position

    def bot_move(self, policy: str = "planner", seed: int | None = None) -> Move:
        """What a built-in bot would play for the first of `to_move`, by what that seat sees."""
        run, luck = self.run, Random(seed)
        seat = run.rules.bridge.decider(run.table) if self.legal_steps() else None
        step = None if seat is None else built_in(run.setup, policy)(run.table, seat, luck)
        if step is None:
            raise TablelogError(Message("nobody has a move here; if chance is due, call draw()"))
        return as_moves(run.setup, None if run.other_readings else run.table, [step])[0]

    def resample(self, seat: str, seed: int | None = None) -> Position:
        """With the cards that this player has not seen drawn afresh, to fit all that they know."""
        return resampled(self.run, self.run.setup.seat(seat), Random(seed))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.equality_key == other.equality_key

    def __hash__(self) -> int:
        return hash(self.equality_key)

    def __repr__(self) -> str:
        run = self.run
        return f"<Position {run.rules.name}, round {run.table.round}, {self.scores}>"

    def _repr_html_(self) -> str:
        from tablelog.replays.drawings.boards import notebook_html

        return notebook_html(self.board)

    # For the rest of tablelog, which works with events and seat indexes, not text and names.

    @classmethod
    def after(cls, frame: Frame) -> Position:
        run = copy(frame.run)  # shares the table, which neither changes
        run.strict = frame.strict
        return cls(run, frame.past, viewer=frame.viewer)

    @cached_property
    def board(self) -> Board:
        """As this position's own viewer sees it."""
        return board_of(self.run, self.viewer)

    def state(self, viewer: int) -> Json:
        return board_of(self.run, viewer).state

    def legal_steps(self) -> Sequence[StepEvent]:
        """Those of every way in which the record's unknown steps can be read."""
        found = [
            reading.rules.moves.legal(reading.table, self.run.strict)
            for reading in (self.run, *self.run.other_readings)
            if not (reading.finished or reading.rounds.closed)
        ]
        return found[0] if len(found) == 1 else list(dict.fromkeys(chain(*found)))

    def is_certain_for(self, seat: int | None) -> bool:
        return not self.run.other_readings and self.run.rules.moves.certain(self.run.table, seat)

    def read_entry(self, text: str, source: str) -> Entry:
        """Reads a line that was typed for this position. An error names it as `source`."""
        return read_typed(self.run.setup, text, source, lambda _: self.past)

    def read(self, text: str, source: str) -> Event:
        """As `read_entry`, without the line's comment."""
        return self.read_entry(text, source).event

    def meaning_of(self, event: Event) -> Event:
        """Below a hole, a line that would be a step may be a declaration."""
        table = self.run.table
        if (
            isinstance(event, StepEvent)
            and table.round in self.run.omissions.rounds_with_holes
            and not table.over
        ):
            return event.after_a_hole()
        return event

    def then(self, event: Event) -> Position:
        """The position after one event. A step after a round's end opens the next round first.

        Raises `IllegalMoveError`.
        """
        if isinstance(event, StepEvent | Round):
            self.run.setup.check_playable()
        event = self.meaning_of(event)
        before = self
        if isinstance(event, StepEvent) and (opening := round_due(self.run)):
            before = self.then(opening)
        run = before.run.copy()
        if faults := run.take(event):
            raise refusal(before.run, event, faults, self.viewer)
        return before.advanced(run, [event])

    def advanced(self, run: Run, events: Sequence[Event]) -> Position:
        """The position after events that `run` has taken already, legal or not."""
        return replace(self, run=run, past=(*self.past, *events), played=(*self.played, *events))

    def identity(self, viewer: int = EVERYTHING) -> Hashable:
        """The same for two positions that this viewer cannot tell apart."""
        run, setup, view = self.run, self.run.setup, self.run.rules.view
        readings = (run, *run.other_readings)
        return (
            _edition_identity(setup.edition),
            setup.players,
            tuple(setup.options.values()),
            run.finished,
            tuple(run.scores()),
            frozenset([view.identity(each.table, viewer) for each in readings]),
        )

    @cached_property
    def equality_key(self) -> Hashable:
        return self.identity(self.viewer)


@lru_cache(maxsize=256)
def _edition_identity(edition: AnyEdition) -> Hashable:
    """By its values, since two editions may share a name, and a copy is the same edition."""
    return edition.game, edition.name, fingerprint(edition)


def resampled(run: Run, seat: int, luck: Random) -> Position:
    """One way the cards may lie, by what the seat knows. It has no past to give them away."""
    run = run.copy()
    bridge = run.rules.bridge
    known = bridge.known_to(run.table, seat)
    run.table = bridge.filled_in(known, bridge.worlds(known, {}).draw(dice_from(luck)))
    run.other_readings = ()
    return Position(run, is_resampled=True)


def position_at(
    judgement: Judgement, index: int, viewer: int = EVERYTHING, *, going_on: bool = False
) -> Position:
    """Before the moment with this index in the line of play.

    A skip that is a round's last line plays the round to its end, unless the round is `going_on`.
    """
    line = judgement.line_of_play
    past = line.cut(index).live()
    if going_on:
        _reopen_after_a_last_skip(past)
    made = {moment.ruling for moment in past}
    later = [each.event for each in judgement.rulings_of_the_game if each.ruling not in made]
    return Position(
        rebuild(judgement, past),
        past=tuple(moment.event for moment in past),
        ahead=_ahead(line, index),
        viewer=viewer,
        ruled_later=bool(later),
        later_penalties=penalties_in(later),
    )


def _reopen_after_a_last_skip(past: list[Moment]) -> None:
    last = next((index for index in reversed(range(len(past))) if past[index].in_play), None)
    if last is not None and isinstance(past[last].event, Skip):
        past[last] = past[last]._replace(closing_sightings=None)


def _ahead(line: LineOfPlay, index: int) -> list[Moment]:
    """From a withdrawn step, what lay ahead is what was withdrawn with it."""
    later = line.moments[index:]
    withdrawn_by = later[0].withdrawn_by if later else 0
    return [m for m in later if m.ref and not m.struck_by and m.withdrawn_by == withdrawn_by]


def position_before(judgement: Judgement, ref: Ref, viewer: int = EVERYTHING) -> Position:
    index = judgement.line_of_play.index_before(ref)
    return position_at(judgement, index, viewer, going_on=ref.kind == STEP)


def position_after(judgement: Judgement, ref: Ref, viewer: int = EVERYTHING) -> Position:
    """After a whole round, that round is scored even if the record cuts it short."""
    position = position_at(judgement, judgement.line_of_play.index_after(ref), viewer)
    run = position.run
    cut_short = not run.table.over and any(isinstance(m.event, Round) for m in position.ahead)
    if ref.kind == WHOLE_ROUND and cut_short:
        run.rules.effects.close_round(run.table, None)
    return position


def position_at_the_end(judgement: Judgement, viewer: int = EVERYTHING) -> Position:
    """Where the next line would be written."""
    return position_at(judgement, len(judgement.line_of_play.moments), viewer, going_on=True)
