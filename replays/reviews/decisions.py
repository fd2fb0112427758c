"""What a review makes of one decision, with only what its player knew."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.referee.holes import is_hole
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.policies import engine_seed
from tablelog.domain.rules.unsettled import UnsettledError
from tablelog.replays.reviews.marks import mark_of
from tablelog.replays.reviews.own_plan import OwnPlan
from tablelog.replays.reviews.recorded_steps import RecordedStep, recorded_steps
from tablelog.replays.reviews.story import Mark
from tablelog.replays.reviews.transposition import cost_of_waiting
from tablelog.replays.reviews.weighing import Weighing
from tablelog.replays.simulation.playout import refusing_dead_ends


class Decision(NamedTuple):
    ref: str
    seat: int
    points_lost: float | None = None  # None if there was no choice, or it could not be weighed
    mark: Mark | None = None
    skipped: Message | None = None  # why it could not be weighed


def decision_at(judgement: Judgement, source: str, seed: int, runs: int, number: int) -> Decision:
    step = recorded_steps(judgement)[number]
    assert step.event.seat is not None
    decision = Decision(step.ref, step.event.seat)
    try:
        with refusing_dead_ends():
            weighing = Weighing(step, engine_seed(f"{seed} {step.ref}"))
            if len(weighing.moves) == 1:
                return decision
            loss = weighing.loss(runs)
            if loss.better is None:
                return decision._replace(points_lost=loss.points)
            real = _rest_of_the_round(judgement, step)
            better = step.before.rules.bridge.step_of(weighing.before, loss.better)
            cost = cost_of_waiting(step.before, real, better)
            if cost is not None and cost < step.before.rules.bots.COSTLY:
                return decision._replace(points_lost=cost)
            plan = OwnPlan(weighing, real[1:])
            left = plan.loss_left(loss)
            loss = left or loss
            if loss.better is None:
                return decision._replace(points_lost=max(loss.points, 0))
            mark = mark_of(step, weighing, loss, real[1:], source, runs, plan if left else None)
    except UnsettledError:  # Its own words are lines of notation, and other ones for each step.
        return decision._replace(skipped=Message("the record does not say how the game stands"))
    except TablelogError as error:
        return decision._replace(skipped=error.message)
    return decision._replace(points_lost=loss.points, mark=mark)


def _rest_of_the_round(judgement: Judgement, step: RecordedStep) -> Sequence[StepEvent]:
    """From the step on, as far as the record gives it without a hole."""
    found = []
    for moment in judgement.line_of_play.moments[step.moment :]:
        if not moment.live or moment.ref is None:
            continue
        if moment.ref.round != step.before.table.round or is_hole(step.before.setup, moment.event):
            break
        if isinstance(moment.event, StepEvent):
            found.append(moment.event)
    return found
