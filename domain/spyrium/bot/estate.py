"""What one player has, as a small value that the planner can try many moves on."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.components.cards import POINTS, SPYRIUM, WORKERS, Amounts
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.state.player import Player, without
from tablelog.domain.spyrium.trades import with_patents

Names = tuple[str, ...]


class Estate(NamedTuple):
    money: float  # a sum that lies ahead is only expected
    spyrium: int
    workers: int  # available
    owned_workers: int
    points: int
    residence: int
    tokens: int
    bonuses: Names  # those still to come, in order
    buildings: Names  # sorted
    idle: Names  # those that can still be used in this round
    patents: Names

    @classmethod
    def of(cls, player: Player, round_is_on: bool) -> Estate:
        idle = buildings = tuple(sorted(player.buildings))
        for name in player.used:
            idle = without(idle, name)
        bonuses: Names = ("worker", "money")
        if player.bonus is not None:
            bonuses = () if player.second_bonus else without(bonuses, player.bonus)[-1:]
        return cls(
            money=player.money,
            spyrium=player.spyrium,
            workers=player.workers,
            owned_workers=player.owned_workers,
            points=player.points,
            residence=player.residence,
            tokens=player.tokens,
            bonuses=bonuses,
            buildings=buildings,
            idle=idle if round_is_on and not player.passed else (),
            patents=tuple(sorted(patent.id for patent in player.patents)),
        )


class Shift(NamedTuple):
    """One way to use a set of buildings for a round."""

    workers: int
    mined: int
    burnt: int
    points: int


def fixed(amounts: Amounts, wanted: str) -> int:
    return sum([n for resource, n in amounts if resource == wanted and isinstance(n, int)])


@lru_cache(maxsize=50_000)
def shifts(conditions: Conditions[Figures], buildings: Names, patents: Names) -> tuple[Shift, ...]:
    """Without those that another beats in every respect."""
    if not buildings:
        return (Shift(0, 0, 0, 0),)
    figures, others = conditions.figures, shifts(conditions, buildings[:-1], patents)
    card, owner = figures.cards[buildings[-1]], Player(0, figures)
    owner.patents = tuple(figures.cards[name] for name in patents)
    found = set(others)
    for option in card.options:
        pay, gain = with_patents(owner, card, option)
        use = fixed(pay, WORKERS), fixed(gain, SPYRIUM), fixed(pay, SPYRIUM), fixed(gain, POINTS)
        found |= {Shift(*map(sum, zip(shift, use, strict=True))) for shift in others}
    kept: list[Shift] = []
    for s in sorted(found, key=lambda s: (s.workers, s.burnt - s.mined, -s.points)):
        if s.workers <= figures.most_workers and not any(
            k.points >= s.points and k.mined - k.burnt >= s.mined - s.burnt for k in kept
        ):
            kept.append(s)
    return tuple(kept)
