"""Tells the story of a game, for one seat or for the whole table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.replays.reviews.chances import Point, chances_at, points_by_round
from tablelog.replays.reviews.decisions import Decision, decision_at
from tablelog.replays.reviews.grades import accuracy_of
from tablelog.replays.reviews.marks import worst_first
from tablelog.replays.reviews.recorded_steps import (
    WHOLE_GAME,
    StepRange,
    numbers_in,
    recorded_steps,
)
from tablelog.replays.reviews.review_words import figures_mean
from tablelog.replays.reviews.story import Grade, Mark, PlayerFigures, Review, StepChances
from tablelog.replays.reviews.summary import summary_of
from tablelog.replays.reviews.turning_points import swings, turning_points
from tablelog.replays.simulation import assumptions
from tablelog.replays.simulation.jobs import MapJobs, Progress
from tablelog.replays.simulation.knowledge import as_known_to
from tablelog.replays.simulation.trial import check_runs

__all__ = ["StepRange", "review"]

_METHOD = (
    Message(
        "Bots play each position on for a round or two and estimate the rest of the game, so whole "
        "games give somewhat other figures. People would play otherwise, and the graph does not "
        "count on a good move that bots miss too."
    ),
    Message(
        "Each decision is judged by what its player knew then, against the likeliest other moves, "
        "so an unmarked move need not be the best. An inaccuracy loses 5% in winning chances, a "
        "mistake 10% and a blunder 15%."
    ),
)


def review(
    record: Record,
    seat: str | None = None,
    *,
    viewer: int = EVERYTHING,
    branch: str = MAIN,
    source: str = "GAME",
    steps: StepRange = WHOLE_GAME,
    seed: int = 0,
    runs: int | None = None,
    map_jobs: MapJobs = map,
    progress: Progress | None = None,
    charted: Callable[[Sequence[StepChances]], None] = lambda _: None,
    found: Callable[[Mark], None] = lambda _: None,
) -> Review:
    """With a `seat`, that player is the viewer and only their decisions are weighed.

    `runs` is how many playouts measure a loss. `charted` is told of the graph whenever it has
    grown by a round, and `found` of each mark.
    """
    setup, judgement = record.setup, Judgement(record, branch)
    if seat is not None:
        viewer = setup.seat(seat)
        seat = setup.players[viewer]
    if runs is None:
        runs = setup.rules.bots.REVIEW_RUNS
    check_runs(runs)
    numbers = numbers_in(judgement, steps)
    rounds = points_by_round(judgement, numbers)
    # One list of jobs, so that workers are started once.
    jobs = [*rounds, *_decisions_among(judgement, numbers, seat, viewer)]
    results = map_jobs(partial(_work_out, judgement, viewer, source, seed, runs), jobs)
    results = iter(progress(results, len(jobs)) if progress else results)

    chances: list[StepChances] = []
    for of_a_round in islice(results, len(rounds)):
        assert isinstance(of_a_round, list)
        chances += of_a_round
        if of_a_round:
            charted(chances)
    decisions = []
    for decision in results:
        assert isinstance(decision, Decision)
        decisions.append(decision)
        if decision.mark:
            found(decision.mark)

    marks = worst_first([decision.mark for decision in decisions if decision.mark])
    skipped = {decision.ref: decision.skipped for decision in decisions if decision.skipped}
    players = _figures(judgement, chances, decisions, marks)
    return Review(
        seat=seat,
        branch=branch,
        summary=tuple(summary_of(judgement, seat, chances, players, marks, len(skipped))),
        chances=tuple(chances),
        turning_points=tuple(turning_points(judgement, chances, viewer)),
        players=players,
        marks=marks,
        weighed=len(decisions) - len(skipped),
        skipped=skipped,
        steps=tuple(decision.ref for decision in decisions),
        method=(*_METHOD, figures_mean(setup)),
        assumptions=tuple(_assumptions(judgement, viewer, len(chances) < sum(map(len, rounds)))),
        seed=seed,
        runs=runs,
    )


def _decisions_among(
    judgement: Judgement, numbers: Sequence[int], seat: str | None, viewer: int
) -> list[int]:
    """A mark shows its player's cards, so it is only for a viewer who may see them."""
    steps = recorded_steps(judgement)
    decisions = [number for number in numbers if not steps[number].event.CHANCE]
    has_secrets = judgement.run.rules.view.HIDES_HANDS and viewer != EVERYTHING
    if seat is None and not has_secrets:
        return decisions
    return [number for number in decisions if steps[number].event.seat == viewer]


def _work_out(
    judgement: Judgement, viewer: int, source: str, seed: int, runs: int, job: list[Point] | int
) -> list[StepChances] | Decision:
    if isinstance(job, list):
        return chances_at(judgement, viewer, seed, runs, job)
    return decision_at(judgement, source, seed, runs, job)


def _figures(
    judgement: Judgement,
    chances: Sequence[StepChances],
    decisions: Sequence[Decision],
    marks: Sequence[Mark],
) -> dict[str, PlayerFigures]:
    setup = judgement.record.setup
    by_luck = [swing.change for swing in swings(judgement, chances) if swing.step.event.CHANCE]
    figures = {}
    for seat, name in enumerate(setup.players):
        own = [decision.points_lost for decision in decisions if decision.seat == seat]
        losses = [lost for lost in own if lost is not None]
        own_marks = [mark for mark in marks if mark.player == name]
        grades = Counter(mark.grade for mark in own_marks)
        luck = sum(change[name] for change in by_luck)
        in_all = chances[-1].win[name] - chances[0].win[name] if chances else 0
        figures[name] = PlayerFigures(
            accuracy=accuracy_of(losses, setup.rules.bots.COSTLY),
            luck=round(luck, 4),
            decisions=round(in_all - luck, 4),
            lost=sum(mark.win_loss for mark in own_marks) if losses else None,
            blunders=grades[Grade.BLUNDER],
            mistakes=grades[Grade.MISTAKE],
            inaccuracies=grades[Grade.INACCURACY],
        )
    return figures


def _assumptions(judgement: Judgement, viewer: int, has_gaps: bool) -> Iterator[Message]:
    setup = judgement.record.setup
    decisions = [step for step in recorded_steps(judgement) if not step.event.CHANCE]
    if setup.rules.view.HIDES_HANDS and viewer >= 0:
        yield Message(
            "The graph uses only what {player} knew, so what the others' cards turn out to be "
            "counts with their decisions.",
            player=setup.players[viewer],
        )
    elif setup.rules.view.HIDES_HANDS and any(
        setup.rules.bridge.has_unknowns(as_known_to(step.before, viewer).table)
        for step in decisions
    ):
        yield Message("What the cards that are not shown turn out to be counts with the decisions.")
    if setup.rules.view.HIDES_HANDS:
        yield Message("In a better line, the cards that its player had not seen are guessed.")
    if has_gaps:
        yield Message(
            "The graph leaves out the steps after which the record does not give the position or "
            "everyone's total."
        )
    if any(None in step.before.scores() for step in decisions):
        yield Message("Where the totals are not known, a mark is graded as if they were level.")
    if any(moment.withdrawn_by for moment in judgement.line_of_play.moments):
        yield Message("Withdrawn steps are not reviewed, and what they showed is forgotten.")
    yield from judgement.run.gaps
    if judgement.run.omissions.rounds_with_holes:
        yield assumptions.AFTER_HOLES
    yield from assumptions.about_edition(setup)
