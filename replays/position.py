"""A point in a line of play, with what led to it and what the record has after it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from random import Random

import orjson

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Round, Score, Sighting, Skip, StepEvent
from tablelog.domain.events.refs import STEP, WHOLE_ROUND, Ref
from tablelog.domain.notation.lines import read_typed
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.record import Entry
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.refusals import refusal
from tablelog.domain.referee.run import Run, round_due
from tablelog.domain.rules.policies import built_in
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.board import Board, board_of
from tablelog.projections.timeline import Frame, first_run
from tablelog.replays.moves import Move, as_moves


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    """A moment of a game. It never changes: `play` returns a new one."""

    run: Run
    past: tuple[Event, ...] = ()
    ahead: Sequence[Moment] = ()  # the record's lines from where this position left it
    played: tuple[Event, ...] = ()  # the last of `past`, which are not the record's
    viewer: int = EVERYTHING
    ruled_later: bool = False  # whether the record has rulings further down

    @classmethod
    def after(cls, frame: Frame) -> Position:
        return cls(frame.run, frame.past, viewer=frame.viewer)

    @cached_property
    def board(self) -> Board:
        return board_of(self.run, self.viewer)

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

    def state(self, viewer: int) -> Json:
        return board_of(self.run, viewer).state

    def moves(self, seat: str | None = None) -> list[Move]:
        """Every legal move once, of one player or of all."""
        run = self.run
        wanted = None if seat is None else run.setup.seat(seat)
        steps = (step for step in self.legal_steps() if wanted in (None, step.seat))
        return as_moves(run.setup, None if run.rivals else run.table, steps)

    def play(self, *moves: Move | str) -> Position:
        """The position after these moves, chance lines, holes or declarations.

        Raises `IllegalMoveError`.
        """
        position = self
        for move in moves:
            event = position.read(str(move), "<move>")
            if not isinstance(event, StepEvent | Round | Skip | Sighting | Score):
                raise TablelogError(
                    f"'{move}' is no step and no declaration, so it cannot be played"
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
        draw = None if run.finished else run.rules.bot.worlds(run.table)
        table = draw(luck) if draw else run.table
        seat = run.rules.bot.decider(table) if self.legal_steps() else None
        step = None if seat is None else built_in(run.setup, policy)(table, seat, luck)
        if step is None:
            raise TablelogError("nobody has a move here; if chance is due, call draw()")
        return as_moves(run.setup, table, [step])[0]

    def resample(self, seat: str, seed: int | None = None) -> Position:
        """With the cards that this player has not seen drawn afresh, to fit all that they know."""
        return resampled(self.run, self.run.setup.seat(seat), Random(seed))

    def identity(self, viewer: int = EVERYTHING) -> bytes:
        """Equal for two positions that are the same position, by whichever way it was reached."""
        run, setup = self.run, self.run.setup
        played_as = setup.rules.name, setup.players, setup.edition.name, setup.options
        state = self.state(viewer), self.scores, run.finished, run.rules.view.remembered(run.table)
        return _sorted_bytes((played_as, state))

    def legal_steps(self) -> Sequence[StepEvent]:
        """Those of every way in which the record's unknown steps can be read."""
        legal, strict = self.run.rules.moves.legal, self.run.strict
        readings = self.run, *self.run.rivals
        found = [legal(r.table, strict) for r in readings if not (r.finished or r.closed)]
        return found[0] if len(found) == 1 else list(dict.fromkeys(chain(*found)))

    def is_certain_for(self, seat: int | None) -> bool:
        return not self.run.rivals and self.run.rules.moves.certain(self.run.table, seat)

    def meaning_of(self, event: Event) -> Event:
        """Below a hole, a line that would be a step may be a declaration."""
        table = self.run.table
        holed = table.round in self.run.holed and not table.over
        return event.after_a_hole() if holed and isinstance(event, StepEvent) else event

    def read(self, text: str, source: str) -> Event:
        return self.read_entry(text, source).event

    def read_entry(self, text: str, source: str) -> Entry:
        """A line that was typed for this position."""
        return read_typed(self.run.setup, text, source, lambda _: self.past)

    def then(self, event: Event) -> Position:
        """A step after a round's end opens the next round. Raises `IllegalMoveError`."""
        if isinstance(event, StepEvent | Round):
            self.run.setup.check_playable()
        event = self.meaning_of(event)
        opening = round_due(self.run) if isinstance(event, StepEvent) else None
        position = self.then(opening) if opening else self
        run = position.run.copy()
        if faults := run.take(event):
            raise refusal(position.run, event, faults, self.viewer)
        return replace(
            self, run=run, past=(*position.past, event), played=(*position.played, event)
        )

    def __eq__(self, other: object) -> bool:
        """Two ways to the same table are one position."""
        return isinstance(other, Position) and self.own_identity == other.own_identity

    def __hash__(self) -> int:
        return hash(self.own_identity)

    @cached_property
    def own_identity(self) -> bytes:
        return self.identity(self.viewer)

    def __repr__(self) -> str:
        run = self.run
        return f"<Position {run.rules.name}, round {run.table.round}, {self.scores}>"

    def _repr_html_(self) -> str:
        from tablelog.replays.drawings.boards import notebook_html

        return notebook_html(self.board)


def resampled(run: Run, seat: int, luck: Random) -> Position:
    """One way the cards may lie, by what the seat knows. It has no past to give them away."""
    bot, run = run.rules.bot, run.copy()
    known = bot.known_to(run.table, seat)
    draw = bot.worlds(known)
    run.table, run.rivals = draw(luck) if draw else known, ()
    return Position(run)


def _sorted_bytes(value: object) -> bytes:
    """The order of a list, such as that in which buildings were bought, means nothing."""
    if isinstance(value, dict):
        value = tuple(sorted(value.items()))
    if isinstance(value, list | tuple):
        parts = list(map(_sorted_bytes, value))
        return b"[%s]" % b",".join(sorted(parts) if isinstance(value, list) else parts)
    return orjson.dumps(value)


def position_at(
    judgement: Judgement, index: int, viewer: int = EVERYTHING, *, going_on: bool = False
) -> Position:
    """Before the moment with this index in the line.

    If the round is `going_on`, a skip that is its last line has not played it to its end.
    """
    past = judgement.line_of_play.cut(index).live()
    last = next((n for n in reversed(range(len(past))) if past[n].in_play), None)
    if going_on and last is not None and isinstance(past[last].event, Skip):
        past[last] = past[last]._replace(stated=None)
    run = first_run(judgement).play(past)
    ruled_later = any(
        moment.ruling and moment.live for moment in judgement.line_of_play.moments[index:]
    )
    events, ahead = tuple(moment.event for moment in past), _ahead(judgement.line_of_play, index)
    return Position(run, events, ahead, (), viewer, ruled_later)


def position_before(judgement: Judgement, ref: Ref, viewer: int = EVERYTHING) -> Position:
    return position_at(
        judgement, judgement.line_of_play.index_before(ref), viewer, going_on=ref.kind == STEP
    )


def position_at_the_end(judgement: Judgement, viewer: int = EVERYTHING) -> Position:
    """Where the next line would be written."""
    return position_at(judgement, len(judgement.line_of_play.moments), viewer, going_on=True)


def position_after(judgement: Judgement, ref: Ref, viewer: int = EVERYTHING) -> Position:
    position = position_at(judgement, judgement.line_of_play.index_after(ref), viewer)
    run = position.run
    cut_short = not run.table.over and any(isinstance(m.event, Round) for m in position.ahead)
    if ref.kind == WHOLE_ROUND and cut_short:
        run.rules.effects.close_round(run.table, None)
    return position


def _ahead(line: LineOfPlay, index: int) -> list[Moment]:
    """From a withdrawn step, what lay ahead is what was withdrawn with it."""
    later = line.moments[index:]
    withdrawn_by = later[0].withdrawn_by if later else 0
    return [m for m in later if m.ref and not m.struck_by and m.withdrawn_by == withdrawn_by]
