"""A game's story in a few sentences."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from tablelog.domain.events.refs import parse_ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message, joined, number, plural, template
from tablelog.domain.referee.judgement import Judgement, Verdict
from tablelog.domain.referee.penalties import penalties_in
from tablelog.replays.audit.decisions import decision_in_words
from tablelog.replays.reviews.chances import START
from tablelog.replays.reviews.recorded_steps import recorded_steps
from tablelog.replays.reviews.review_words import course_of
from tablelog.replays.reviews.story import Grade, Mark, PlayerFigures, StepChances
from tablelog.replays.reviews.turning_points import swings

_NOTABLE = 0.1  # a change of winning chances that is worth a sentence
_COSTLIEST = template(
    "The costliest decision was {player}'s in round {round}, which lost {lost:.0%} in "
    "winning chances."
)
_COSTLIEST_OF_A_SEAT = template(
    "{player}'s costliest decision was in round {round}, and lost {lost:.0%} in winning chances."
)


def summary_of(
    judgement: Judgement,
    seat: str | None,
    chances: Sequence[StepChances],
    players: Mapping[str, PlayerFigures],
    marks: Sequence[Mark],
    skipped: int,
) -> Iterator[Message]:
    """It follows the reviewed seat, or else the winner, or else whoever is ahead."""
    yield from _result(judgement)
    if judgement.verdict == Verdict.ILLEGAL:
        yield Message(
            "The record has a fault that no ruling has dealt with, and the review follows the "
            "steps as they are written."
        )
    if len(chances) > 1:
        yield from _end_of_the_graph(judgement, chances[-1])
        hero = seat or max(judgement.winners or players, key=chances[-1].win.__getitem__)
        yield from _course(hero, chances)
        # What a penalty changed is due neither to luck nor to a decision.
        if penalties := penalties_in(judgement.rulings):
            yield _penalties(judgement, penalties)
        elif any(swing.step.event.CHANCE for swing in swings(judgement, chances)):
            yield _luck_and_decisions(hero, chances, players[hero])
    if any(figures.accuracy is not None for figures in players.values()):
        yield _costliest(marks, seat)
    if skipped:
        yield plural(
            "{count} decision could not be weighed.",
            "{count} decisions could not be weighed.",
            count=skipped,
        )


def _result(judgement: Judgement) -> Iterator[Message]:
    winners, totals = judgement.winners, judgement.scores
    if len(winners) > 1:
        yield Message("{players:and} shared the win.", players=winners)
    elif winners and (judgement.in_force or None in totals.values()):
        yield Message("{player} won.", player=winners[0])
    elif winners:
        yield _margin_of_victory(winners[0], {name: total or 0 for name, total in totals.items()})
    elif judgement.void:
        yield Message("The game is void.")
    elif judgement.finished:
        yield Message("The game has no one official result.")


def _penalties(judgement: Judgement, penalties: Sequence[Ruling]) -> Message:
    return Message(
        "The graph counts each of these rulings only from when it was made: {decisions}",
        decisions=joined(decision_in_words(judgement.record, ruling) for ruling in penalties),
    )


def _margin_of_victory(winner: str, totals: dict[str, int]) -> Message:
    total = totals.pop(winner)
    second = max(totals, key=totals.__getitem__)
    if totals[second] >= total:  # The official result rests on what was signed.
        return Message("{player} won.", player=winner)
    return plural(
        "{player} won with {count} point to {second}'s {second_total}.",
        "{player} won with {count} points to {second}'s {second_total}.",
        count=total,
        player=winner,
        second=second,
        second_total=totals[second],
    )


def _end_of_the_graph(judgement: Judgement, end: StepChances) -> Iterator[Message]:
    """Nothing, if it ends with the official winners."""
    last_step = recorded_steps(judgement)[-1]
    ahead = [name for name, win in end.win.items() if win == max(end.win.values())]
    if end.step != last_step.ref or not last_step.after.finished:
        yield Message(
            "The graph ends in round {round}, with {player} ahead on {win:.0%}.",
            round=_round_of(end),
            player=ahead[0],
            win=end.win[ahead[0]],
        )
    elif set(ahead) != set(judgement.winners):
        yield Message(
            "The graph follows the play, which ended with {players:and} ahead.", players=ahead
        )


def _course(hero: str, chances: Sequence[StepChances]) -> Iterator[Message]:
    first, last = chances[0].win[hero], chances[-1].win[hero]
    if last <= first:
        highest = max(chances, key=lambda point: point.win[hero])
        if highest.win[hero] - first >= _NOTABLE:
            yield Message(
                "{player}'s winning chances were up to {win} in round {round}.",
                player=hero,
                win=_short_of_certain(highest.win[hero]),
                round=_round_of(highest),
            )
        return
    lowest = min(chances, key=lambda point: point.win[hero])
    if first - lowest.win[hero] >= _NOTABLE:
        yield Message(
            "{player}'s winning chances were down to {win} in round {round}.",
            player=hero,
            win=_short_of_certain(lowest.win[hero]),
            round=_round_of(lowest),
        )
    behind = [number for number, point in enumerate(chances) if point.win[hero] <= 0.5]
    # A lead that comes only with the last round says nothing.
    if behind and _round_of(chances[behind[-1]]) < _round_of(chances[-1]):
        yield Message(
            "{player} became more likely to win than not in round {round}, and stayed so.",
            player=hero,
            round=_round_of(chances[behind[-1] + 1]),
        )


def _short_of_certain(win: float) -> Message:
    if win < 0.01:
        return Message("under 1%")
    if win > 0.99:
        return Message("over 99%")
    return number(win, ".0%")


def _round_of(point: StepChances) -> int:
    return 1 if point.step == START else parse_ref(point.step).round


def _luck_and_decisions(
    hero: str, chances: Sequence[StepChances], figures: PlayerFigures
) -> Message:
    return Message(
        "{player}'s chances went from {first}% to {last}%: {luck:+}% by the cards that came out, "
        "and {decisions:+}% by everyone's decisions.",
        player=hero,
        **course_of(hero, chances, figures)._asdict(),
    )


def _costliest(marks: Sequence[Mark], seat: str | None) -> Message:
    """A seat's review has weighed nobody else's decisions."""
    if not marks or marks[0].grade == Grade.MINOR:
        if seat:
            return Message(
                "No decision of {player}'s was found to lose as much as 5% in winning chances.",
                player=seat,
            )
        return Message("No decision was found to lose as much as 5% in winning chances.")
    sentence = _COSTLIEST_OF_A_SEAT if seat else _COSTLIEST
    return Message(
        sentence,
        player=marks[0].player,
        round=parse_ref(marks[0].step).round,
        lost=marks[0].win_loss,
    )
