"""Everyone's winning chances, step by step."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from tablelog.domain.engine.forecasts import Forecaster
from tablelog.domain.engine.tallies import Tally
from tablelog.domain.errors import TablelogError
from tablelog.domain.referee.judgement import Judgement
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
_STANDARD_ERROR = 0.025
_BATCH_SHARE = 4  # a batch is this part of a review's runs
_LEAST_BATCH = 10  # Fewer tell too little of their own spread.
_MOST_RUNS = 3  # times a review's
_AROUND_A_DEAL = 3  # times as many runs there, since all that is called luck rests on those points
_DIGITS = 4


class Point(NamedTuple):
    """Where on the graph a figure is wanted."""

    number: int  # of a recorded step
    is_before: bool = False


def points_by_round(judgement: Judgement, numbers: Sequence[int]) -> list[list[Point]]:
    """One before the first of these steps, and one after each."""
    steps = recorded_steps(judgement)
    points = [Point(number, is_before=True) for number in numbers[:1]] + list(map(Point, numbers))
    rounds = groupby(points, key=lambda point: steps[point.number].after.table.round)
    return [list(of_a_round) for _, of_a_round in rounds]


def winning_chances(
    judgement: Judgement,
    viewer: int,
    *,
    seed: int = 0,
    runs: int | None = None,
    map_jobs: MapJobs = map,
) -> list[StepChances]:
    """By what the viewer knew at each step."""
    runs = runs or judgement.run.rules.bots.REVIEW_RUNS
    rounds = points_by_round(judgement, numbers_in(judgement, WHOLE_GAME))
    found = map_jobs(partial(chances_at, judgement, viewer, seed, runs), rounds)
    return [chances for of_a_round in found for chances in of_a_round]


def chances_at(
    judgement: Judgement, viewer: int, seed: int, runs: int, points: Sequence[Point]
) -> list[StepChances]:
    """At points of one round. One whose position is not known is left out."""
    steps, found = recorded_steps(judgement), []
    forecaster = Forecaster(judgement.run.rules.bots.GRAPH_FURTHER_ROUNDS)
    for point in points:
        try:
            wins = _wins(forecaster, steps, point, viewer, engine_seed(f"{seed} chances"), runs)
        except TablelogError:
            continue
        played = _steps_up_to(steps, point)
        by_name = dict(zip(judgement.record.setup.players, wins, strict=True))
        found.append(StepChances(played[-1].ref if played else START, by_name))
    return found


def _steps_up_to(steps: Sequence[RecordedStep], point: Point) -> Sequence[RecordedStep]:
    return steps[: point.number if point.is_before else point.number + 1]


def _ends_a_deal(step: RecordedStep) -> bool:
    return step.event.CHANCE and step.after.rules.bridge.decider(step.after.table) is not None


def _wins(
    forecaster: Forecaster,
    steps: Sequence[RecordedStep],
    point: Point,
    viewer: int,
    seed: int,
    runs: int,
) -> list[float]:
    step = steps[point.number]
    run = step.before if point.is_before else step.after
    check_settled(Position(run))
    playouts = playouts_from(as_known_to(run, viewer), seed)
    prospects = prospects_under(run.setup, step.penalties)
    decisions_made = sum(
        not earlier.event.CHANCE and earlier.after.table.round == run.table.round
        for earlier in _steps_up_to(steps, point)
    )
    if point.is_before or _ends_a_deal(step):
        runs *= _AROUND_A_DEAL
    batch = max(runs // _BATCH_SHARE, _LEAST_BATCH)
    ends_the_game = run.table.round + run.rules.bots.GRAPH_FURTHER_ROUNDS >= run.table.last_round
    wins = [Tally() for _ in run.setup.players]
    with refusing_dead_ends():
        while wins[0].count < _MOST_RUNS * runs:
            forecaster.tally(playouts, prospects, decisions_made, wins, batch)
            error = max(tally.standard_error() for tally in wins)
            if ends_the_game:
                error += 1 / wins[0].count  # Each run is won or lost, so a few may all agree.
            if error <= _STANDARD_ERROR:
                break
    return [round(tally.mean(), _DIGITS) for tally in wins]
