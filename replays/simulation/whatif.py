"""Plays out the given moves beside those really made, and says whether they differ."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from math import isfinite
from statistics import fmean
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Round, Score, Sighting, StepEvent, TableStep
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.referee.holes import is_hole
from tablelog.domain.referee.run import Run
from tablelog.replays.position import Position
from tablelog.replays.simulation import assumptions
from tablelog.replays.simulation.jobs import MapJobs, Progress
from tablelog.replays.simulation.knowledge import seen_by
from tablelog.replays.simulation.margins import margin, margin_of_share
from tablelog.replays.simulation.outcome import Outcome, outcome_of
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.trial import Finish, Trial, play_all


class Shift(NamedTuple):
    """The what-if's figure less the real line's, taken run by run."""

    mean: float
    error: float

    @property
    def beyond_noise(self) -> bool:
        return abs(self.mean) > self.error

    def as_json(self) -> Json:
        error = self.error if isfinite(self.error) else None
        return {"change": self.mean, "error": error, "beyond_noise": self.beyond_noise}


class Played(NamedTuple):
    moves: list[str]
    outcome: Outcome


class WhatIf(NamedTuple):
    given: Played
    real: Played | None  # None if there is nothing to set beside it
    shifts: dict[str, dict[str, Shift]]  # by player: of `win` and of `mean_score`
    assumptions: list[Message]

    def as_json(self) -> Json:
        real = None
        if self.real:
            real = {"moves": self.real.moves, "players": self.real.outcome.as_json()["players"]}
        difference = {
            name: {figure: shift.as_json() for figure, shift in shifts.items()}
            for name, shifts in self.shifts.items()
        }
        return {
            "moves": self.given.moves,
            **self.given.outcome.as_json(),
            "real": real,
            "difference": difference or None,
            "assumptions": self.assumptions,
        }


def what_if(
    position: Position,
    lines: Sequence[str],
    lineup: Lineup,
    *,
    runs: int,
    seed: int,
    luck: str,
    typical: bool = False,
    map_jobs: MapJobs = map,
    progress: Progress | None = None,
    so_far: Callable[[WhatIf], None] | None = None,
) -> WhatIf:
    """Raises `IllegalMoveError`. The lines are judged by what the position's viewer had seen.

    `so_far` is told of the figures after the first few runs, and again as they narrow.
    """
    start, lines = _after_declarations(seen_by(position, position.viewer), lines)
    given = Trial(start.play(*lines), lineup, luck, seed)
    stated = list(given.assumptions)
    try:
        real = _real_trial(start, given)
    except TablelogError as error:
        real = None
        stated.append(
            Message("The move really made cannot be played out: {reason}.", reason=error.message)
        )
    trials = [given]
    if real:
        trials.append(real)
        stated += [sentence for sentence in real.assumptions if sentence not in stated]
        if any(_names_unknown_cards(start, trial.position) for trial in trials):
            stated.append(assumptions.CARDS_NOT_KNOWN)

    def tell(finishes: Sequence[Sequence[Finish]]) -> None:
        if so_far:
            so_far(_compared(trials, finishes, stated, typical=False))

    return _compared(trials, play_all(trials, runs, map_jobs, progress, tell), stated, typical)


def _compared(
    trials: Sequence[Trial],
    finishes: Sequence[Sequence[Finish]],
    stated: list[Message],
    typical: bool,
) -> WhatIf:
    """The given line comes first, and then the real one if there is one."""
    given = _played(trials[0], finishes[0], typical)
    if len(trials) == 1:
        return WhatIf(given, None, {}, stated)
    shifts = {
        name: _shifts(seat, finishes[0], finishes[1])
        for seat, name in enumerate(trials[0].position.run.setup.players)
    }
    return WhatIf(given, _played(trials[1], finishes[1]), shifts, stated)


def _after_declarations(position: Position, lines: Sequence[str]) -> tuple[Position, Sequence[str]]:
    """Plays the declarations ahead of the first move, which hold for the real line too.

    Gives the position after them, and the other lines.
    """
    for index, line in enumerate(lines):
        run = position.run
        event = position.meaning_of(position.read(line, "<move>"))
        under_way = run.rules.bridge.decider(run.table) is not None
        if not (
            isinstance(event, Sighting | Score) or (under_way and isinstance(event, TableStep))
        ):
            return position, lines[index:]
        position = replace(position.then(event), played=())
    return position, ()


def _played(trial: Trial, finishes: Sequence[Finish], typical: bool = False) -> Played:
    position = trial.position
    moves = [write_event(position.run.setup, event) for event in position.played]
    return Played(moves, outcome_of(trial, finishes, typical))


def _real_trial(start: Position, given: Trial) -> Trial | None:
    """None if the record has no move to compare. Raises if that move cannot be played out."""
    position = _really_played(start, given.position.played)
    if position is None:
        return None
    trial = Trial(position, given.lineup, given.luck, given.seed)
    trial.play(0)
    return trial


def _really_played(start: Position, given: Sequence[Event]) -> Position | None:
    """After the record's own steps, legal or not, up to the first that is not the one given."""
    run, played = start.run.copy(), []
    ahead = (moment.event for moment in start.ahead)
    written = takewhile(lambda e: type(e) is not Round and not is_hole(run.setup, e), ahead)
    coming = [event for event in written if isinstance(event, StepEvent)]
    for event in given:
        if not isinstance(event, StepEvent) or not coming or run.table.over:
            break
        played.append(coming.pop(_index_of_counterpart(run, event, coming)))
        run.take(played[-1])
        if played[-1] != event:
            break
    if not played:
        return None
    return replace(start, run=run, past=(*start.past, *played), played=tuple(played))


def _index_of_counterpart(run: Run, given: StepEvent, coming: Sequence[StepEvent]) -> int:
    """The next step; but where several choose at once, the same player's."""
    choosing = {
        move.seat for move in run.rules.moves.legal(run.table, True) if type(move) is type(given)
    }
    seats = [step.seat for step in takewhile(lambda step: type(step) is type(given), coming)]
    return seats.index(given.seat) if len(choosing) > 1 and given.seat in seats else 0


def _names_unknown_cards(start: Position, end: Position) -> bool:
    """Whether the first move names cards that its player is not known to have held."""
    step, run = end.played[0], start.run
    if not run.rules.view.HIDES_HANDS:
        return False
    if not isinstance(step, StepEvent) or step.CHANCE:
        return False
    if not run.rules.moves.cards_meant(run.table, step):
        return False
    try:
        run.rules.bridge.facing(run.table, step)
    except TablelogError:
        return True
    return False


def _shifts(seat: int, given: Sequence[Finish], real: Sequence[Finish]) -> dict[str, Shift]:
    pairs = list(zip(given, real, strict=True))
    wins = [a.wins[seat] - b.wins[seat] for a, b in pairs]
    scores = [a.scores[seat] - b.scores[seat] for a, b in pairs]
    return {
        "win": Shift(fmean(wins), margin_of_share(wins, -1)),
        "mean_score": Shift(fmean(scores), margin(scores)),
    }
