"""Everyone's winning chances, step by step."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tablelog.domain.engine.tallies import Tallier, Tally
from tablelog.domain.errors import TablelogError
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.policies import engine_seed
from tablelog.replays.position import Position
from tablelog.replays.reviews.lookahead import playouts_from, prospects_under
from tablelog.replays.reviews.recorded_steps import (
    WHOLE_GAME,
    RecordedStep,
    numbers_in,
    recorded_steps,
)
from tablelog.replays.reviews.story import StepChances
from tablelog.replays.simulation.jobs import MapJobs
from tablelog.replays.simulation.knowledge import as_known_to
from tablelog.replays.simulation.playout import refusing_dead_ends
from tablelog.replays.simulation.trial import check_settled

START = "start"
# Runs are added in batches until each player's figure has this standard error, or they run out.
_STANDARD_ERROR = 0.02
_BATCH_SHARE = 4  # a batch is this part of a review's runs
_MOST_BATCHES = 6
_AROUND_A_DEAL = 4  # times as many runs there, since all that is called luck rests on those points
_DIGITS = 4


class Point(NamedTuple):
    """Where on the graph a figure is wanted."""

    number: int  # of a recorded step
    is_before: bool = False


def points_of(numbers: Sequence[int]) -> list[Point]:
    return [Point(number, is_before=True) for number in numbers[:1]] + list(map(Point, numbers))


def winning_chances(
    judgement: Judgement,
    viewer: int,
    *,
    seed: int = 0,
    runs: int | None = None,
    map_jobs: MapJobs = map,
) -> list[StepChances]:
    """By what the viewer knew at each step. One whose position is not known is left out."""
    runs = runs or judgement.run.rules.bots.REVIEW_RUNS
    points = points_of(numbers_in(judgement, WHOLE_GAME))
    found = map_jobs(partial(chances_at, judgement, viewer, seed, runs), points)
    return [chances for chances in found if chances]


def chances_at(
    judgement: Judgement, viewer: int, seed: int, runs: int, point: Point
) -> StepChances | None:
    steps = recorded_steps(judgement)
    step = steps[point.number]
    if point.is_before:
        name, run = steps[point.number - 1].ref if point.number else START, step.before
    else:
        name, run = step.ref, step.after
    batch = max(runs // _BATCH_SHARE, 2)
    if point.is_before or _ends_a_deal(steps, point.number):
        batch *= _AROUND_A_DEAL
    try:
        wins = _wins(run, viewer, step, engine_seed(f"{seed} chances"), batch)
    except TablelogError:
        return None
    rounded = (round(win, _DIGITS) for win in wins)
    return StepChances(name, dict(zip(run.setup.players, rounded, strict=True)))


def _ends_a_deal(steps: Sequence[RecordedStep], number: int) -> bool:
    step = steps[number]
    return step.event.CHANCE and step.after.rules.bridge.decider(step.after.table) is not None


def _wins(run: Run, viewer: int, step: RecordedStep, seed: int, batch: int) -> list[float]:
    check_settled(Position(run))
    playouts = playouts_from(as_known_to(run, viewer), seed)
    tallier = Tallier(playouts, prospects_under(run.setup, step.penalties))
    wins = [Tally() for _ in run.setup.players]
    with refusing_dead_ends():
        for _ in range(_MOST_BATCHES):
            tallier.tally_wins(wins, batch)
            error = max(tally.standard_error() for tally in wins)
            if run.table.round == run.table.last_round:
                error += 1 / tallier.runs_made  # Each run is won or lost, so a few may all agree.
            if error <= _STANDARD_ERROR:
                break
    return [tally.mean() for tally in wins]
