"""How a review is worded, alike in the terminal and in the replay."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablelog.domain.messages import Message, in_context, joined, listed, number, plural
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.replays.reviews.story import (
    Grade,
    Mark,
    PlayerFigures,
    Review,
    StepChances,
    TurningPoint,
)

GRADE_SIGNS = {Grade.BLUNDER: "??", Grade.MISTAKE: "?", Grade.INACCURACY: "?!"}
GRADE_NAMES = {
    Grade.BLUNDER: Message("Blunder"),
    Grade.MISTAKE: Message("Mistake"),
    Grade.INACCURACY: Message("Inaccuracy"),
    Grade.MINOR: Message("Lost points"),
}


class Course(NamedTuple):
    """A player's chances in whole per cent. Luck and decisions add up to what the graph shows."""

    first: int
    last: int
    luck: int
    decisions: int


class FigureRow(NamedTuple):
    """A figure that is not known is empty."""

    player: str
    accuracy: str
    luck: str
    decisions: str
    marks: str


def figures_mean(setup: Setup) -> Message:
    return Message(
        "Accuracy is the mean over a player's choices: the best move found gets 100, and each loss "
        "of {points:g} points halves that. Luck is what the cards that came out did to a player's "
        "winning chances, and decisions is what everyone's moves did.",
        points=setup.rules.bots.COSTLY,
    )


def graph_means(setup: Setup, viewer: int, stride: int) -> Message:
    coarse = Message(
        "It was worked out only every {count} steps, since tablelog's engine was not compiled.",
        count=stride,
    )
    return joined([_whose_chances(setup, viewer), coarse if stride > 1 else None])


def _whose_chances(setup: Setup, viewer: int) -> Message:
    if not setup.rules.view.HIDES_HANDS:
        return Message("How often each player wins when bots play on from each step.")
    if viewer == EVERYTHING:
        return Message(
            "How often each player wins when bots play on from each step, with the hands as dealt."
        )
    if viewer == PUBLIC:
        return Message(
            "How often each player wins when bots play on from each step, by the public table."
        )
    return Message(
        "How often each player wins when bots play on from each step, by what {player} knew then.",
        player=setup.players[viewer],
    )


def most_moved(point: TurningPoint) -> str:
    """Whose curve shows the turning point best."""
    return max(point.change, key=lambda name: abs(point.change[name]))


def swing_of(point: TurningPoint) -> Message:
    """Who gained most, and who lost most."""
    change = point.change
    up, down = max(change, key=change.__getitem__), min(change, key=change.__getitem__)
    return Message(
        "{up} {gain:+.0%}, {down} {loss:+.0%}", up=up, gain=change[up], down=down, loss=change[down]
    )


def cost_of(mark: Mark) -> Message:
    """With no margin: the runs' noise is known, but not the error of estimating later rounds."""
    if mark.grade == Grade.MINOR:
        return Message(
            "It cost about {loss:.1f} points against the others' average, and hardly changed "
            "{player}'s own winning chances.",
            player=mark.player,
            loss=mark.loss,
        )
    if mark.loss <= mark.margin:
        return Message("It cost about {win:.0%} in winning chances.", win=mark.win_loss)
    return Message(
        "It cost about {win:.0%} in winning chances, and {loss:.1f} points against the others' "
        "average.",
        win=mark.win_loss,
        loss=mark.loss,
    )


def course_of(name: str, chances: Sequence[StepChances], figures: PlayerFigures) -> Course:
    first, last = (round(100 * chances[end].win[name]) for end in (0, -1))
    luck = round(100 * figures.luck)
    return Course(first, last, luck, last - first - luck)


def figure_rows(review: Review) -> Iterator[FigureRow]:
    for name, figures in review.players.items():
        accuracy = luck = decisions = marks = ""
        if len(review.chances) > 1:
            course = course_of(name, review.chances, figures)
            luck, decisions = _signed(course.luck), _signed(course.decisions)
        if figures.accuracy is not None:
            accuracy = number(figures.accuracy, ".0f")
            marks = _counted(figures.blunders, figures.mistakes, figures.inaccuracies)
        yield FigureRow(name, accuracy, luck, decisions, marks)


def _signed(per_cent: int) -> Message:
    return number(per_cent / 100, "+.0%" if per_cent else ".0%")


def _counted(blunders: int, mistakes: int, inaccuracies: int) -> Message:
    counts = (
        plural("{count} blunder", "{count} blunders", count=blunders),
        plural("{count} mistake", "{count} mistakes", count=mistakes),
        plural("{count} inaccuracy", "{count} inaccuracies", count=inaccuracies),
    )
    some = [words for words in counts if words.facts["count"]]
    return listed(some, "commas") if some else Message(in_context("marks", "none"))


def steps_by_reason(review: Review) -> dict[Message, Sequence[str]]:
    """The decisions that could not be weighed."""
    return {
        reason: [step for step, why in review.skipped.items() if why == reason]
        for reason in dict.fromkeys(review.skipped.values())
    }
