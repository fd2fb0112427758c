"""The graph of winning chances for a replay, which must open sooner than a review is done."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tablelog.domain.engine.compiled import is_compiled
from tablelog.domain.errors import TablelogError
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.seat_record import record_as_seen
from tablelog.replays.reviews.chances import Point, chances_at, winning_chances
from tablelog.replays.reviews.recorded_steps import recorded_steps
from tablelog.replays.reviews.story import StepChances, TurningPoint
from tablelog.replays.reviews.turning_points import turning_points
from tablelog.replays.simulation.jobs import MapJobs

_MOST_RUNS = 40
# A plain engine is some 50 times slower. A few sound figures tell more than many noisy ones.
_PLAIN_RUNS = 6
_PLAIN_STRIDE = 12


class Graph(NamedTuple):
    chances: Sequence[StepChances] = ()
    turning_points: Sequence[TurningPoint] = ()
    stride: int = 1  # each figure stands for up to so many steps


def knowledge_of(record: Record, viewer: int) -> int:
    """Viewers for whom this is the same have the same graph."""
    return viewer if record.setup.rules.view.HIDES_HANDS else EVERYTHING


def quick_graph(record: Record, branch: str, viewer: int, map_jobs: MapJobs = map) -> Graph:
    """Empty for a record that cannot be played out."""
    viewer = knowledge_of(record, viewer)
    try:
        # From the viewer's own copy, so that not even a gap can tell of a hidden card.
        judgement = Judgement(record_as_seen(record, viewer), branch)
    except TablelogError:
        return Graph()
    if is_compiled():
        runs = min(record.setup.rules.bots.REVIEW_RUNS // 2, _MOST_RUNS)
        chances = winning_chances(judgement, viewer, runs=runs, map_jobs=map_jobs)
        graph = Graph(chances, turning_points(judgement, chances, viewer))
    else:
        chances = list(_in_strides(judgement, viewer, map_jobs))
        graph = Graph(chances, stride=_PLAIN_STRIDE)
    return graph if len(chances) > 1 else Graph()


def _in_strides(judgement: Judgement, viewer: int, map_jobs: MapJobs) -> Iterator[StepChances]:
    """A figure holds until the next one. The last step, and one after a hole, has its own."""
    steps = recorded_steps(judgement)
    numbers = [
        number
        for number, step in enumerate(steps)
        if number % _PLAIN_STRIDE == 0
        or step is steps[-1]
        or step.after.omissions != steps[number - 1].after.omissions
    ]
    points = [[Point(number)] for number in numbers]
    found = map_jobs(partial(chances_at, judgement, viewer, 0, _PLAIN_RUNS), points)
    for first, stop, chances in zip(numbers, [*numbers[1:], len(steps)], found, strict=False):
        if chances:
            yield from (StepChances(step.ref, chances[0].win) for step in steps[first:stop])
