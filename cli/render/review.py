"""A review as text: the story first, then the worst marks."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.cli.render.boards import draw_board, in_brief
from tablelog.cli.render.chances import ChancesGraph, steps_of
from tablelog.cli.render.output import (
    say,
    say_drawing,
    say_table,
    say_wrapped,
    showable,
    text_width,
)
from tablelog.cli.render.steps import named_in, say_cards
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, in_context, joined, plural, shortened
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.setup import Setup
from tablelog.projections.timeline import frames
from tablelog.replays.audit.plain_words import ref_label
from tablelog.replays.reviews import review_words
from tablelog.replays.reviews.story import Mark, Review, TurningPoint

_WORST = 3  # marks that are explained without --all
_MOST_NAMED = 6  # steps in a list, without --all
_INDENT = "  "


def say_review(judgement: Judgement, viewer: int, review: Review, *, in_full: bool) -> None:
    setup = judgement.record.setup
    if review.summary:
        say_wrapped(joined(review.summary))
        say()
    if len(review.chances) > 1:
        _say_graph(judgement, viewer, review)
    else:
        say_wrapped(Message("There is no graph: too few of these positions can be played out."))
    _say_figures(review)
    _say_turning_points(review.turning_points)
    explained = len(review.marks) if in_full else _WORST
    for mark in review.marks[:explained]:
        _say_mark(setup, mark, in_full)
    say()
    _say_smaller(review.marks[explained:])
    _say_method(review, in_full)


def _say_graph(judgement: Judgement, viewer: int, review: Review) -> None:
    steps = steps_of(frames(judgement, viewer))
    refs = [step.ref for step in steps]
    first, last = (refs.index(review.chances[end].step) for end in (0, -1))
    graph = ChancesGraph(
        steps[first : last + 1], review.chances, review.turning_points, text_width()
    )
    title = Message(
        "Winning chances from {first} to {last}, each from 0 to 100%",
        first=ref_label(refs[first]),
        last=refs[last],
    )
    say_wrapped(title, bold=True)
    for line in graph.lines(rows=3):
        say_drawing(line)


def _say_figures(review: Review) -> None:
    rows = [row for row in review_words.figure_rows(review) if any(row[1:])]
    if not rows:
        return
    figures = [Message("Accuracy"), Message("Luck"), Message("All decisions")]
    headings = ["", *figures, Message(in_context("review", "Marks"))]
    table = [
        [
            row.player,
            *map(_right_below, figures, (row.accuracy, row.luck, row.decisions)),
            row.marks,
        ]
        for row in rows
    ]
    columns = len(headings) if text_width() >= 76 else -1  # the marks follow anyway
    say()
    say_table(headings[:columns], [row[:columns] for row in table])


def _right_below(heading: Message, figure: str) -> str:
    return showable(figure).rjust(len(showable(heading)))


def _say_turning_points(points: Sequence[TurningPoint]) -> None:
    if points:
        say()
        say(Message("Turning points"), bold=True)
    for number, point in enumerate(points, 1):
        told = joined([point.words, review_words.swing_of(point)])
        say_wrapped(told, f"{number} {point.step:<6} ")


def _say_mark(setup: Setup, mark: Mark, in_full: bool) -> None:
    say()
    grade = review_words.GRADE_NAMES[mark.grade]
    title = Message("{grade} at {step}: {move}", grade=grade, step=mark.step, move=mark.played)
    say_wrapped(title, indent=len(_INDENT), bold=True)
    say_wrapped(review_words.cost_of(mark), _INDENT)
    say_wrapped(Message("Better was `{move}`.", move=mark.better), _INDENT, fg="green")
    repeats = Message("The same move was also better at {steps:and}.", steps=mark.repeats)
    if reasons := joined([*mark.why, repeats if mark.repeats else None]):
        say_wrapped(reasons, _INDENT)
    if in_full:
        say_cards(setup, named_in(setup, mark.played, mark.better))
        say_wrapped(Message("One way that the better line goes:"), _INDENT)
        say_drawing(draw_board(mark.board, text_width(), compact=True))
    else:
        say_wrapped(in_brief(mark.board, mark.player), _INDENT)
    check = Message("Check with whole games: {command}", command=mark.check)
    say(_INDENT + shown(check), dim=True)


def _say_smaller(marks: Sequence[Mark]) -> None:
    if marks:
        named = [mark.step + review_words.GRADE_SIGNS.get(mark.grade, "") for mark in marks]
        smaller = plural(
            "--all draws the boards, and explains {count} smaller mark: {marks:and}.",
            "--all draws the boards, and explains {count} smaller marks: {marks:and}.",
            count=len(marks),
            marks=shortened(named, _MOST_NAMED),
        )
        say_wrapped(smaller)


def _say_method(review: Review, in_full: bool) -> None:
    for reason, steps in review_words.steps_by_reason(review).items():
        named = steps if in_full else shortened(steps, _MOST_NAMED)
        say_wrapped(
            Message("Not weighed, because {reason}: {steps:and}.", reason=reason, steps=named)
        )
    weighed = plural(
        "{count} decision was weighed, with seed {seed}.",
        "{count} decisions were weighed, with seed {seed}.",
        count=review.weighed,
        seed=review.seed,
    )
    say_wrapped(joined([weighed, *review.method]), dim=True)
    if review.assumptions:
        say_wrapped(joined(review.assumptions), dim=True)
