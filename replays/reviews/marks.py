"""Makes a mark of a costly decision: its reason, its better line and its check."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from dataclasses import replace

from tablelog.domain.engine.state import State
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.rules.bridge import Comparison, Explanation
from tablelog.domain.rules.setup import Setup
from tablelog.projections.board import board_of
from tablelog.replays.reviews.grades import grade_of
from tablelog.replays.reviews.own_plan import OwnPlan
from tablelog.replays.reviews.recorded_steps import RecordedStep
from tablelog.replays.reviews.story import Mark
from tablelog.replays.reviews.weighing import Loss, Weighing
from tablelog.replays.simulation.playout import Playout

_MOST_RUNS_EXPLAINED = 100
_CHECK_RUNS = 4000  # enough for the smallest mark to stand out from the noise of whole games


def mark_of(
    step: RecordedStep,
    weighing: Weighing,
    loss: Loss,
    next_steps: Sequence[StepEvent],
    source: str,
    runs: int,
    plan: OwnPlan | None,
) -> Mark:
    """With a `plan`, the move played is followed up by that, and not by bots."""
    assert loss.better is not None
    setup, seat = weighing.run.setup, weighing.seat

    def ends_after(move: int) -> list[State]:
        numbers = range(min(runs, _MOST_RUNS_EXPLAINED))
        if plan and move == weighing.played:
            return [plan.to_the_rounds_end(run).copy() for run in numbers]
        return [weighing.playouts.to_the_rounds_end(run, move).copy() for run in numbers]

    comparison = Comparison(
        conditions=setup,
        seat=seat,
        before=weighing.before,
        played=weighing.played,
        better=loss.better,
        after_played=ends_after(weighing.played),
        after_better=ends_after(loss.better),
        next_steps=[seen_at_the_time(setup, later, seat) for later in next_steps],
    )
    explanation = _explanation(comparison, loss, setup)
    playout = _better_line(weighing, loss.better, explanation)
    better, *line = (event for event in playout.events if isinstance(event, StepEvent))
    return Mark(
        step=step.ref,
        player=setup.players[seat],
        played=write_event(setup, step.event),
        better=write_event(setup, better),
        played_words=setup.rules.messages.narrate(setup, step.event),
        better_words=setup.rules.messages.narrate(setup, better),
        grade=grade_of(loss.wins),
        win_loss=loss.wins,
        win_margin=loss.win_margin,
        loss=loss.points,
        margin=loss.margin,
        why=tuple(explanation.why),
        line=tuple(write_event(setup, seen_at_the_time(setup, later, seat)) for later in line),
        board=board_of(playout.run, seat),
        check=_whatif_command(source, step.ref, write_event(setup, better), setup.players[seat]),
        branch=f"better-{step.ref}",
    )


def _explanation(comparison: Comparison, loss: Loss, setup: Setup) -> Explanation:
    if loss.points >= setup.rules.bots.COSTLY:
        return setup.rules.reasons.explain(comparison)
    seat, pairs = (
        comparison.seat,
        zip(comparison.after_played, comparison.after_better, strict=True),
    )
    deciding = [
        run
        for run, (played, better) in enumerate(pairs)
        if _has_won(better, seat) and not _has_won(played, seat)
    ]
    explanation = setup.rules.reasons.explain(comparison._replace(deciding_runs=deciding))
    about_winning = Message(
        "This is less about points than about coming first: with the better move {player} wins "
        "{better:.0%} of the time, not {played:.0%}.",
        player=setup.players[seat],
        better=loss.wins_left + loss.wins,
        played=loss.wins_left,
    )
    return explanation._replace(why=[about_winning, *explanation.why[:1]])


def _has_won(end: State, seat: int) -> bool:
    return end.is_finished() and end.score(seat) == max(map(end.score, range(end.seats)))


def _better_line(weighing: Weighing, better: int, explanation: Explanation) -> Playout:
    playout = Playout(weighing.run, weighing.playouts, explanation.run)
    playout.play(better)
    if not playout.state.over:
        playout.deal()
    while not (playout.state.over or explanation.is_shown(playout.state)):
        playout.play(playout.choice())
    return playout


def _whatif_command(source: str, ref: str, move: str, player: str) -> str:
    command = ["tablelog", "whatif", source, "--before", ref, "--do", move, "--seat", player]
    return shlex.join([*command, "--luck", "new", "--runs", str(_CHECK_RUNS), "--seed", "0"])


def worst_first(marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """A move that was missed several times in a round is one mistake."""
    alike: dict[tuple[int, str], list[Mark]] = {}
    for mark in sorted(marks, key=lambda mark: (-mark.win_loss, -mark.loss)):
        alike.setdefault((parse_ref(mark.step).round, mark.better), []).append(mark)
    return tuple(
        replace(worst, repeats=tuple(sorted((mark.step for mark in others), key=parse_ref)))
        for worst, *others in alike.values()
    )
