"""A game's story in a few sentences."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from tablelog.domain.events.refs import parse_ref
from tablelog.domain.messages import Message, plural
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.reviews.chances import START
from tablelog.replays.reviews.story import Grade, Mark, PlayerFigures, StepChances

_NOTABLE = 0.1  # a change of winning chances that is worth a sentence


def summary_of(
    judgement: Judgement,
    seat: str | None,
    chances: Sequence[StepChances],
    players: Mapping[str, PlayerFigures],
    marks: Sequence[Mark],
) -> Iterator[Message]:
    """It follows the reviewed seat, or else whoever is ahead at the graph's end."""
    yield from _result(judgement, chances)
    if len(chances) > 1:
        hero = seat or max(chances[-1].win, key=chances[-1].win.__getitem__)
        yield from _course(hero, chances)
        yield _luck_and_decisions(hero, chances, players[hero])
    if any(figures.accuracy is not None for figures in players.values()):
        yield _costliest(marks)


def _result(judgement: Judgement, chances: Sequence[StepChances]) -> Iterator[Message]:
    winners = judgement.winners
    if not winners:
        if chances:
            last = chances[-1].win
            ahead = max(last, key=last.__getitem__)
            yield Message(
                "{player} has the best winning chances where the graph ends: {win:.0%}.",
                player=ahead,
                win=last[ahead],
            )
        return
    totals = judgement.scores
    if len(winners) > 1:
        yield Message("{players:and} shared the win.", players=winners)
    elif judgement.in_force or None in totals.values():
        yield Message("{player} won.", player=winners[0])
    else:
        yield _margin_of_victory(winners[0], {name: total or 0 for name, total in totals.items()})
    if judgement.in_force:
        yield Message("That is the official result, after rulings. The graph follows the play.")


def _margin_of_victory(winner: str, totals: dict[str, int]) -> Message:
    total = totals.pop(winner)
    second = max(totals, key=totals.__getitem__)
    return plural(
        "{player} won with {count} point to {second}'s {second_total}.",
        "{player} won with {count} points to {second}'s {second_total}.",
        count=total,
        player=winner,
        second=second,
        second_total=totals[second],
    )


def _course(hero: str, chances: Sequence[StepChances]) -> Iterator[Message]:
    first, last = chances[0].win[hero], chances[-1].win[hero]
    if last > first:
        lowest = min(chances, key=lambda point: point.win[hero])
        if first - lowest.win[hero] >= _NOTABLE:
            yield Message(
                "{player}'s winning chances were down to {win:.0%} in round {round}.",
                player=hero,
                win=lowest.win[hero],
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
    else:
        highest = max(chances, key=lambda point: point.win[hero])
        if highest.win[hero] - first >= _NOTABLE:
            yield Message(
                "{player}'s winning chances were up to {win:.0%} in round {round}.",
                player=hero,
                win=highest.win[hero],
                round=_round_of(highest),
            )


def _round_of(point: StepChances) -> int:
    return 1 if point.step == START else parse_ref(point.step).round


def _luck_and_decisions(
    hero: str, chances: Sequence[StepChances], figures: PlayerFigures
) -> Message:
    first, last = (round(100 * point.win[hero]) for point in (chances[0], chances[-1]))
    luck = round(100 * figures.luck)
    return Message(
        "{player}'s chances went from {first}% to {last}%: {luck:+}% by the cards that came out, "
        "and {decisions:+}% by everyone's decisions.",
        player=hero,
        first=first,
        last=last,
        luck=luck,
        decisions=last - first - luck,
    )


def _costliest(marks: Sequence[Mark]) -> Message:
    if not marks or marks[0].grade == Grade.MINOR:
        return Message("No decision was found to lose as much as 5% in winning chances.")
    return Message(
        "The costliest decision was {player}'s in round {round}, which lost {lost:.0%} in "
        "winning chances.",
        player=marks[0].player,
        round=parse_ref(marks[0].step).round,
        lost=marks[0].win_loss,
    )
