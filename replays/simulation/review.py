"""Goes through one player's decisions, with only what they knew at the time."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import count

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Step
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.text.typed import fold
from tablelog.projections.judgement import Judgement
from tablelog.replays.branches.branch import make_branch
from tablelog.replays.scene import scene_at
from tablelog.replays.simulation import assumptions
from tablelog.replays.simulation.knowledge import seen_by
from tablelog.replays.simulation.trial import check_runs
from tablelog.replays.simulation.weighing import Loss, Weighing
from tablelog.replays.workers import Progress, spread


@dataclass(frozen=True)
class Mark:
    """A costly decision. `loss` is in points, and `margin` is half its 99% interval."""

    step: str
    played: str
    better: str
    loss: float
    margin: float
    branch: str  # the name that `with_better_lines` gives it


@dataclass(frozen=True)
class Review:
    seat: str
    branch: str  # the line that was reviewed
    seed: int
    runs: int
    weighed: int  # decisions
    marks: tuple[Mark, ...]
    skipped: dict[str, str]  # by step: why it could not be weighed
    assumptions: tuple[str, ...]

    def as_json(self) -> Json:
        marks = [asdict(mark) for mark in self.marks]
        return {**asdict(self), "marks": marks, "assumptions": list(self.assumptions)}


def review(
    record: Record,
    seat: str,
    *,
    branch: str = MAIN,
    seed: int = 0,
    runs: int | None = None,
    cores: int | None = None,
    progress: Progress | None = None,
) -> Review:
    """`runs` is how many playouts measure a loss; by default, what suits the game."""
    setup, judgement = record.setup, Judgement(record, branch)
    viewer, moments = setup.seat(seat), judgement.line.moments
    budget = setup.rules.bot.REVIEW_RUNS if runs is None else runs
    check_runs(budget)
    decisions = [
        (index, moment.event)
        for index, moment in enumerate(moments)
        if moment.live and isinstance(moment.event, Step)
        if moment.event.seat == viewer and not moment.event.CHANCE
    ]

    def weigh(number: int) -> Loss | str | None:
        index, step = decisions[number]
        scene = seen_by(scene_at(judgement, index), viewer)
        try:
            return Weighing(scene, step, f"{seed} {moments[index].ref}").loss(budget)
        except TablelogError as error:
            return str(error)

    marks, skipped = [], {}
    results = spread(weigh, len(decisions), cores, progress)
    for (index, step), result in zip(decisions, results, strict=True):
        moment = moments[index]
        if isinstance(result, str):
            skipped[str(moment.ref)] = result
        elif result:
            lines = write_event(setup, step), write_event(setup, result.better)
            name = _branch_name(record, branch, moment, result.better)
            marks.append(Mark(str(moment.ref), *lines, result.points, result.margin, name))
    name, weighed = setup.players[viewer], len(decisions) - len(skipped)
    stated = tuple(_assumptions(judgement, name))
    return Review(name, branch, seed, budget, weighed, tuple(marks), skipped, stated)


def _assumptions(judgement: Judgement, name: str) -> Iterator[str]:
    setup = judgement.record.setup
    bot = setup.rules.bot
    yield assumptions.about_policy("greedy")
    yield assumptions.NEW_LUCK
    yield from [assumptions.about_seat(name)] * bot.HIDDEN_HANDS
    yield (
        f"A loss is in {name}'s points against the others' average, at the end of the "
        f"{'round' if bot.ROUNDS_APART else 'game'}. It is marked if it exceeds its 99% "
        f"margin and is at least {bot.COSTLY:g}. Only the likeliest other moves are tried, "
        "so an unmarked move need not be the best."
    )
    if any(moment.withdrawn_by for moment in judgement.line.moments):
        yield "Withdrawn steps are not reviewed, and what they showed is forgotten."
    yield from judgement.run.gaps
    if judgement.run.holed:
        yield assumptions.AFTER_HOLES
    yield from assumptions.about_edition(setup)


def _branch_name(record: Record, parent: str, moment: Moment, better: Step) -> str:
    """A free name, or that of the same line from an earlier review."""
    for number in count(1):
        name = f"better-{moment.ref}" + f"-{number}" * (number > 1)
        taken = record.branches.get(name)
        if taken is None or (
            (fold(taken.parent), taken.fork) == (fold(parent), moment.ref)
            and [entry.event for entry in taken.entries[:1]] == [better]
        ):
            break
    return name


def with_better_lines(record: Record, review: Review) -> Record:
    """The record with a branch for each mark: the better move, and a note on why.

    The branches are the reviewed seat's alone.
    """
    seat = record.setup.seat(review.seat)
    for mark in review.marks:
        if mark.branch not in record.branches:
            note = (
                f"note Review by bots, seed {review.seed}: about {mark.loss:.1f} ± "
                f"{mark.margin:.1f} points better than `{mark.played}`, "
                f"by what {review.seat} knew then."
            )
            lines, fork = [mark.better, note], parse_ref(mark.step)
            made, _ = make_branch(
                record, mark.branch, fork, lines, parent=review.branch, viewer=seat
            )
            record = record.with_branch(made)
    return record
