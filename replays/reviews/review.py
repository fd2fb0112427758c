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
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.setup import Setup
from tablelog.replays.position import position_at
from tablelog.replays.reviews.transposition import cost_of_waiting
from tablelog.replays.reviews.weighing import OTHERS, Loss, Parts, Weighing
from tablelog.replays.simulation import assumptions
from tablelog.replays.simulation.knowledge import seen_by
from tablelog.replays.simulation.trial import check_runs
from tablelog.replays.workers import Progress, streamed

_REASONS = 4
_WORTH_SAYING = 0.25  # points


@dataclass(frozen=True)
class Mark:
    """A costly decision. `loss` is in points, and `margin` is half its 99% interval."""

    step: str
    played: str
    better: str
    loss: float
    margin: float
    branch: str  # the name that its better line is kept under
    why: tuple[str, ...] = ()  # where the points come from
    line: tuple[str, ...] = ()  # how bots go on after the better move, to the round's end
    in_branch: int = 0  # so many of those rest on no hidden card, and are in its branch
    repeats: tuple[str, ...] = ()  # other steps of the round at which the same move was better
    check: str = ""  # a command
    played_words: str = ""
    better_words: str = ""

    def as_json(self) -> Json:
        return {key: list(own) if type(own) is tuple else own for key, own in asdict(self).items()}


class Range(NamedTuple):
    first: Ref | None = None
    last: Ref | None = None


@dataclass(frozen=True)
class Review:
    seat: str
    branch: str  # the line that was reviewed
    seed: int
    runs: int
    weighed: int  # decisions
    marks: tuple[Mark, ...]  # the costliest first
    skipped: dict[str, str]  # by step: why it could not be weighed
    assumptions: tuple[str, ...]
    steps: tuple[str, ...] = ()  # all that it went through

    def as_json(self) -> Json:
        marks = [mark.as_json() for mark in self.marks]
        return {**asdict(self), "marks": marks, "assumptions": list(self.assumptions)}


_WHOLE_GAME = Range()


def review(
    record: Record,
    seat: str,
    *,
    branch: str = MAIN,
    source: str = "GAME",
    steps: Range = _WHOLE_GAME,
    seed: int = 0,
    runs: int | None = None,
    cores: int | None = None,
    progress: Progress | None = None,
    found: Callable[[Mark], None] = lambda _: None,
) -> Review:
    """`runs` is how many playouts measure a loss. `found` is told of each mark at once."""
    setup, judgement = record.setup, Judgement(record, branch)
    viewer, line = setup.seat(seat), judgement.line_of_play
    name, budget = setup.players[viewer], setup.rules.bot.REVIEW_RUNS if runs is None else runs
    check_runs(budget)
    first, stop = line.index_before(steps.first or START), line.index_after(steps.last or END)
    if first > stop:
        raise TablelogError(f"{steps.first} lies after {steps.last}")
    decisions = [
        (index, moment.event)
        for index, moment in enumerate(line.moments[first:stop], first)
        if moment.live and isinstance(moment.event, StepEvent)
        if moment.event.seat == viewer and not moment.event.CHANCE
    ]
    refs, marks, skipped = [str(line.moments[index].ref) for index, _ in decisions], [], {}
    weigh = partial(_weigh, judgement, decisions, seed, budget)
    with streamed(weigh, len(decisions), cores) as results:
        shown = progress(results, len(decisions)) if progress else results
        for result, ref, (_, step) in zip(shown, refs, decisions, strict=True):
            if isinstance(result, str):
                skipped[ref] = result
            elif result:
                marks.append(_mark(setup, ref, step, result, source))
                found(marks[-1])
    weighed, stated = len(decisions) - len(skipped), tuple(_assumptions(judgement, name))
    return Review(name, branch, seed, budget, weighed, _merged(marks), skipped, stated, tuple(refs))


def _weigh(
    judgement: Judgement,
    decisions: Sequence[tuple[int, StepEvent]],
    seed: int,
    runs: int,
    number: int,
) -> Loss | str | None:
    index, step = decisions[number]
    assert step.seat is not None
    position = seen_by(position_at(judgement, index), step.seat)
    try:
        loss = Weighing(position, step, f"{seed} {judgement.line_of_play.moments[index].ref}").loss(
            runs
        )
    except TablelogError as error:
        return str(error)
    waited = cost_of_waiting(position, loss.better) if loss else None
    return None if waited is not None and waited < position.run.rules.bot.COSTLY else loss


def _mark(setup: Setup, ref: str, played: StepEvent, loss: Loss, source: str) -> Mark:
    assert played.seat is not None
    name, better = setup.players[played.seat], write_event(setup, loss.better)
    line = tuple(write_event(setup, seen_at_the_time(setup, s, played.seat)) for s in loss.line)
    asked = "--before", ref, "--do", better, "--seat", name, "--luck", "new"
    check = ["tablelog", "whatif", source, *asked, "--policy", f"{name}=planner", "--runs", "200"]
    return Mark(
        *(ref, write_event(setup, played), better, loss.points, loss.margin, f"better-{ref}"),
        why=tuple(_reasons(loss.parts)),
        line=line,
        in_branch=0 if setup.rules.bot.HIDDEN_HANDS else len(line),
        check=shlex.join(check),
        played_words=setup.rules.messages.narrate(setup, played),
        better_words=setup.rules.messages.narrate(setup, loss.better),
    )


def _reasons(parts: Parts) -> Iterator[str]:
    largest = sorted(parts.items(), key=lambda item: -abs(item[1]))[:_REASONS]
    for part, points in sorted(largest, key=lambda item: -item[1]):
        if abs(points) >= _WORTH_SAYING and part == OTHERS:
            yield f"{points:+.1f}: the others get {'less' if points > 0 else 'more'}"
        elif abs(points) >= _WORTH_SAYING:
            yield f"{points:+.1f}: {part}"


def _merged(marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """A move that was missed several times in a round is one mistake."""
    alike: dict[tuple[int, str], list[Mark]] = {}
    for mark in sorted(marks, key=lambda mark: -mark.loss):
        alike.setdefault((parse_ref(mark.step).round, mark.better), []).append(mark)
    return tuple(
        replace(worst, repeats=tuple(sorted((mark.step for mark in others), key=parse_ref)))
        for worst, *others in alike.values()
    )


def _assumptions(judgement: Judgement, name: str) -> Iterator[str]:
    setup = judgement.record.setup
    bot = setup.rules.bot
    yield (
        f"Bots play each move out to the round's end: planner for {name}, greedy for the others. "
        "People would play otherwise."
    )
    yield from [assumptions.about_seat(name)] * bot.HIDDEN_HANDS
    yield (
        f"A loss is in {name}'s points against the others' average, with what the planner expects "
        f"each to make of their holdings. It is marked if it exceeds its 99% margin and is at "
        f"least {bot.COSTLY:g}. Only the likeliest other moves are tried, so an unmarked move need "
        "not be the best. Losses overlap, so they do not add up."
    )
    if any(moment.withdrawn_by for moment in judgement.line_of_play.moments):
        yield "Withdrawn steps are not reviewed, and what they showed is forgotten."
    yield from judgement.run.gaps
    if judgement.run.holed:
        yield assumptions.AFTER_HOLES
    yield from assumptions.about_edition(setup)
