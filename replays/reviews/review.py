"""Goes through one player's decisions, with only what they knew at the time."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.refs import END, START, Ref, parse_ref
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.setup import Setup
from tablelog.replays.position import position_at
from tablelog.replays.reviews.transposition import cost_of_waiting
from tablelog.replays.reviews.weighing import OTHERS, Loss, Parts, Weighing
from tablelog.replays.simulation import assumptions
from tablelog.replays.simulation.jobs import MapJobs, Progress
from tablelog.replays.simulation.knowledge import seen_by
from tablelog.replays.simulation.trial import check_runs

_MOST_REASONS = 4
_SMALLEST_REASON = 0.25  # points


@dataclass(frozen=True)
class Mark:
    """A costly decision. `loss` is in points, and `margin` is half its 99% interval."""

    step: str
    played: str
    better: str
    loss: float
    margin: float
    branch: str  # the name that its better line is kept under
    why: tuple[Message, ...] = ()  # where the points come from
    line: tuple[str, ...] = ()  # how bots go on after the better move, to the round's end
    in_branch: int = 0  # how many of those steps rest on no hidden card, and go into the branch
    repeats: tuple[str, ...] = ()  # other steps of the round at which the same move was better
    check: str = ""  # the `whatif` command that checks it
    played_words: str = ""
    better_words: str = ""

    def as_json(self) -> Json:
        lists = {"why": list(self.why), "line": list(self.line), "repeats": list(self.repeats)}
        return asdict(self) | lists


class StepRange(NamedTuple):
    first: Ref | None = None
    last: Ref | None = None


@dataclass(frozen=True)
class Review:
    seat: str
    branch: str  # the line of play that was reviewed
    seed: int
    runs: int
    weighed: int  # decisions
    marks: tuple[Mark, ...]  # the costliest first
    skipped: dict[str, Message]  # by step: why it could not be weighed
    assumptions: tuple[Message, ...]
    steps: tuple[str, ...] = ()  # all that it went through

    def as_json(self) -> Json:
        marks = [mark.as_json() for mark in self.marks]
        return {**asdict(self), "marks": marks, "assumptions": list(self.assumptions)}


class _Decision(NamedTuple):
    moment: int  # its index in the line of play
    ref: str
    step: StepEvent


class _Skipped(NamedTuple):
    reason: Message


_WHOLE_GAME = StepRange()


def review(
    record: Record,
    seat: str,
    *,
    branch: str = MAIN,
    source: str = "GAME",
    steps: StepRange = _WHOLE_GAME,
    seed: int = 0,
    runs: int | None = None,
    map_jobs: MapJobs = map,
    progress: Progress | None = None,
    found: Callable[[Mark], None] = lambda _: None,
) -> Review:
    """`runs` is how many playouts measure a loss. `found` is told of each mark at once."""
    setup, judgement = record.setup, Judgement(record, branch)
    viewer = setup.seat(seat)
    name = setup.players[viewer]
    if runs is None:
        runs = setup.rules.bot.REVIEW_RUNS
    check_runs(runs)
    decisions = list(_decisions(judgement, viewer, steps))
    results = map_jobs(partial(_weigh, judgement, seed, runs), decisions)
    if progress:
        results = progress(results, len(decisions))
    marks, skipped = [], {}
    for result, decision in zip(results, decisions, strict=True):
        if isinstance(result, _Skipped):
            skipped[decision.ref] = result.reason
        elif result is not None:
            mark = _mark(setup, decision, result, source)
            marks.append(mark)
            found(mark)
    return Review(
        seat=name,
        branch=branch,
        seed=seed,
        runs=runs,
        weighed=len(decisions) - len(skipped),
        marks=_merged(marks),
        skipped=skipped,
        assumptions=tuple(_assumptions(judgement, name)),
        steps=tuple(decision.ref for decision in decisions),
    )


def _decisions(judgement: Judgement, seat: int, steps: StepRange) -> Iterator[_Decision]:
    line_of_play = judgement.line_of_play
    first = line_of_play.index_before(steps.first or START)
    stop = line_of_play.index_after(steps.last or END)
    if first > stop:
        raise TablelogError(
            Message("{first} lies after {last}", first=str(steps.first), last=str(steps.last))
        )
    for index, moment in enumerate(line_of_play.moments[first:stop], first):
        step = moment.event
        if moment.live and isinstance(step, StepEvent) and step.seat == seat and not step.CHANCE:
            yield _Decision(index, str(moment.ref), step)


def _weigh(
    judgement: Judgement, seed: int, runs: int, decision: _Decision
) -> Loss | _Skipped | None:
    """None for a decision that was not costly."""
    assert decision.step.seat is not None
    position = seen_by(position_at(judgement, decision.moment), decision.step.seat)
    try:
        loss = Weighing(position, decision.step, f"{seed} {decision.ref}").loss(runs)
    except TablelogError as error:
        return _Skipped(error.message)
    if loss is None:
        return None
    cost = cost_of_waiting(position, loss.better)
    if cost is not None and cost < position.run.rules.bot.COSTLY:
        return None
    return loss


def _mark(setup: Setup, decision: _Decision, loss: Loss, source: str) -> Mark:
    played, seat = decision.step, decision.step.seat
    assert seat is not None
    better = write_event(setup, loss.better)
    line = tuple(write_event(setup, seen_at_the_time(setup, step, seat)) for step in loss.line)
    return Mark(
        step=decision.ref,
        played=write_event(setup, played),
        better=better,
        loss=loss.points,
        margin=loss.margin,
        branch=f"better-{decision.ref}",
        why=tuple(_reasons(loss.parts)),
        line=line,
        in_branch=0 if setup.rules.bot.HIDDEN_HANDS else len(line),
        check=_whatif_command(source, decision.ref, better, setup.players[seat]),
        played_words=setup.rules.messages.narrate(setup, played),
        better_words=setup.rules.messages.narrate(setup, loss.better),
    )


def _whatif_command(source: str, ref: str, move: str, player: str) -> str:
    command = ["tablelog", "whatif", source, "--before", ref, "--do", move, "--seat", player]
    command += ["--luck", "new", "--policy", f"{player}=planner", "--runs", "200"]
    return shlex.join(command)


def _reasons(parts: Parts) -> Iterator[Message]:
    largest = sorted(parts.items(), key=lambda item: -abs(item[1]))[:_MOST_REASONS]
    for part, points in sorted(largest, key=lambda item: -item[1]):
        if abs(points) < _SMALLEST_REASON:
            continue
        if part != OTHERS:
            yield Message("{points:+.1f}: {source}", points=points, source=part)
        elif points > 0:
            yield Message("{points:+.1f}: the others get less", points=points)
        else:
            yield Message("{points:+.1f}: the others get more", points=points)


def _merged(marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """A move that was missed several times in a round is one mistake."""
    alike: dict[tuple[int, str], list[Mark]] = {}
    for mark in sorted(marks, key=lambda mark: -mark.loss):
        alike.setdefault((parse_ref(mark.step).round, mark.better), []).append(mark)
    return tuple(
        replace(worst, repeats=tuple(sorted((mark.step for mark in others), key=parse_ref)))
        for worst, *others in alike.values()
    )


def _assumptions(judgement: Judgement, name: str) -> Iterator[Message]:
    setup = judgement.record.setup
    bot = setup.rules.bot
    yield Message(
        "Bots play each move out to the round's end: planner for {player}, greedy for the others. "
        "People would play otherwise.",
        player=name,
    )
    if bot.HIDDEN_HANDS:
        yield assumptions.about_seat(name)
    yield Message(
        "A loss is in {player}'s points against the others' average, with what the planner expects "
        "each to make of their holdings. It is marked if it exceeds its 99% margin and is at "
        "least {points:g}. Only the likeliest other moves are tried, so an unmarked move need "
        "not be the best. Losses overlap, so they do not add up.",
        player=name,
        points=bot.COSTLY,
    )
    if any(moment.withdrawn_by for moment in judgement.line_of_play.moments):
        yield Message("Withdrawn steps are not reviewed, and what they showed is forgotten.")
    yield from judgement.run.gaps
    if judgement.run.omissions.rounds_with_holes:
        yield assumptions.AFTER_HOLES
    yield from assumptions.about_edition(setup)
