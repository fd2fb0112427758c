"""Positions and moves as values that never change."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Round, Step
from tablelog.domain.events.refs import WHOLE_ROUND, Ref
from tablelog.domain.notation.lines import read_typed, write_event
from tablelog.domain.record.line_of_play import Line, Moment
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.judgement import Judgement
from tablelog.projections.run import Run
from tablelog.replays.refusals import refusal


@dataclass(frozen=True, order=True)
class Move:
    """A legal move. `str(move)` is its canonical line."""

    text: str
    player: str = field(compare=False)

    def __str__(self) -> str:
        return self.text


class Position:
    """A moment of a game. It never changes: `play` returns a new one."""

    def __init__(self, place: Place) -> None:
        self._place = place

    @property
    def finished(self) -> bool:
        return self._place.run.finished

    @property
    def to_move(self) -> list[str]:
        """Who may decide now: nobody while chance is due, several in a simultaneous choice."""
        return list(dict.fromkeys(move.player for move in self.moves()))

    @property
    def certain(self) -> bool:
        """False where unknown cards make `moves` only possible."""
        run = self._place.run
        return run.rules.moves.certain(run.table)

    @property
    def scores(self) -> dict[str, int | None]:
        """The totals so far; None where the record does not give one."""
        return self._place.scores()

    def score_sheet(self) -> list[Json]:
        """Every point, with what it was scored for."""
        run = self._place.run
        return [item.as_json() for item in run.rules.scoring.score_sheet(run.table, run.finished)]

    def view(self, seat: str | None = None) -> Json:
        """The table as one player sees it, or else with every card that the record gives."""
        place = self._place
        return place.view(place.viewer if seat is None else place.run.setup.seat(seat))

    def moves(self, seat: str | None = None) -> list[Move]:
        """Every legal move once, of one player or of all."""
        setup = self._place.run.setup
        wanted = None if seat is None else setup.seat(seat)
        return [
            Move(write_event(setup, step), setup.name(step.seat) or "")
            for step in self._place.moves()
            if wanted in (None, step.seat)
        ]

    def play(self, *moves: Move | str) -> Position:
        """The position after these moves or chance lines. Raises `IllegalMoveError`."""
        place = self._place
        for move in moves:
            event = read_typed(place.run.setup, str(move), "<move>").event
            if not isinstance(event, Step | Round):
                raise TablelogError(f"'{move}' is not a step, so it cannot be played")
            place = place.then(event)
        return Position(place)

    def draw(self, seed: int | None = None) -> Position:
        """The position after the deals or markets that are due, drawn from what is left."""
        place, luck = self._place, Random(seed)
        if place.run.table.over and not place.run.finished:
            place = place.then(Round(place.run.table.round + 1))
        while step := place.run.rules.chance.draw(place.run.table, luck):
            place = place.then(step)
        return Position(place)

    def __repr__(self) -> str:
        run = self._place.run
        return f"<Position {run.rules.name}, round {run.table.round}, {self.scores}>"

    def _repr_html_(self) -> str:
        from tablelog.replays.pages.boards import notebook_html

        return notebook_html(self._place)


@dataclass(frozen=True)
class Place:
    """A run that nobody changes any more, with how it came about and how the record goes on."""

    run: Run
    past: tuple[Event, ...] = ()
    ahead: Sequence[Moment] = ()  # the record's lines from where this place left it
    played: tuple[Event, ...] = ()  # the last of `past`, which are not the record's
    viewer: int = EVERYTHING
    ruled_later: bool = False  # whether the record has rulings further down

    def scores(self) -> dict[str, int | None]:
        return self.run.scores_by_name()

    def view(self, viewer: int) -> Json:
        return self.run.rules.view.state(self.run.table, viewer)

    def moves(self) -> Sequence[Step]:
        run = self.run
        return () if run.finished else run.rules.moves.legal(run.table, run.strict)

    def then(self, event: Event) -> Place:
        """A step after a round's end opens the next round. Raises `IllegalMoveError`."""
        place = self
        if isinstance(event, Step) and self.run.table.over and not self.run.finished:
            place = self.then(Round(self.run.table.round + 1))
        run = place.run.copy()
        if faults := run.take(event):
            raise refusal(place.run, event, faults, self.viewer)
        return replace(self, run=run, past=(*place.past, event), played=(*place.played, event))


def first_run(judgement: Judgement) -> Run:
    """A record that writes down every secret line is held to that in its what-ifs too."""
    final = judgement.run
    writes_all = final.stepped_in is not None and not final.rules.partial.omits_lines(final.table)
    return Run(final.setup, strict=final.strict or writes_all)


def place_at(judgement: Judgement, index: int, viewer: int = EVERYTHING) -> Place:
    """Before the moment with this index in the line."""
    past = judgement.line.cut(index).live()
    run = first_run(judgement).play(past)
    ruled_later = any(moment.ruling and moment.live for moment in judgement.line.moments[index:])
    events, ahead = tuple(moment.event for moment in past), _ahead(judgement.line, index)
    return Place(run, events, ahead, (), viewer, ruled_later)


def place_before(judgement: Judgement, ref: Ref, viewer: int = EVERYTHING) -> Place:
    return place_at(judgement, judgement.line.place_before(ref), viewer)


def place_after(judgement: Judgement, ref: Ref, viewer: int = EVERYTHING) -> Place:
    place = place_at(judgement, judgement.line.place_after(ref), viewer)
    run = place.run
    cut_short = not run.table.over and any(isinstance(m.event, Round) for m in place.ahead)
    if ref.kind == WHOLE_ROUND and cut_short:
        run.rules.effects.close_round(run.table, None)
    return place


def _ahead(line: Line, index: int) -> list[Moment]:
    """From a withdrawn step, what lay ahead is what was withdrawn with it."""
    later = line.moments[index:]
    withdrawn_by = later[0].withdrawn_by if later else 0
    return [m for m in later if m.ref and not m.struck_by and m.withdrawn_by == withdrawn_by]
