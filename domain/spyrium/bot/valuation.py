"""The points that an estate is likely to end the game with.

What is not scored yet is a weighted sum of features of the figures, so no card is known by name.
`weights.toml` has the weights for each number of rounds left; `tests.benchmarks.fit` makes them.
"""

from __future__ import annotations

import pkgutil
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from operator import mul

from tablelog.domain.messages import Message
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.bot.estate import Estate, Names, shifts
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.scoring import patent_points

_POWERS = (
    cards.NO_WORKERS,
    cards.CASH_BONUS,
    cards.NO_CROWD,
    cards.SITE_DISCOUNT,
    cards.USE_AGAIN,
    cards.WORKER_POINTS,
    cards.KEEP_TOKENS,
)
# Each feature, with what a review calls it.
_PRODUCTION_FEATURES = {
    **dict.fromkeys(("spyrium", "spyrium-to-3", "spyrium-to-8"), Message("spyrium in hand")),
    **dict.fromkeys(("workers", "workers-to-5"), Message("workers")),
    **dict.fromkeys(
        ("flow", "flow-of-fewer", "flow-if-supplied", "mining"),
        Message("what the buildings will make"),
    ),
    **dict.fromkeys(("sites", "symbols"), Message("building sites")),
    **dict.fromkeys(_POWERS, Message("the patents")),
}
_OTHER_FEATURES = {
    **dict.fromkeys(("money", "money-to-4", "money-to-10"), Message("money in hand")),
    **dict.fromkeys(("income", "space"), Message("the residence")),
    **dict.fromkeys(("first-bonus-away", "second-bonus-away", "bonuses"), Message("the bonuses")),
    "patent-points": Message("the patents"),
    "constant": Message(""),
}
FEATURES = {**_PRODUCTION_FEATURES, **_OTHER_FEATURES}
Weights = Mapping[str, Sequence[float]]  # by feature: with 1, 2, ... rounds left


@cache
def weights() -> Weights:
    return tomllib.loads((pkgutil.get_data(__package__, "weights.toml") or b"").decode())


class Valuation:
    """With so many rounds left after this one."""

    def __init__(self, conditions: Conditions[Figures], rounds: int, fitted: Weights) -> None:
        self._conditions, self._figures, self._rounds = conditions, conditions.figures, rounds
        last = {name: float(name == "patent-points") for name in FEATURES}
        own = {n: row[min(rounds, len(row)) - 1] for n, row in fitted.items()} if rounds else last
        self._weights = own
        self._production_weights, self._other_weights = (
            [own[n] for n in part] for part in (_PRODUCTION_FEATURES, _OTHER_FEATURES)
        )
        self._production = lru_cache(maxsize=20_000)(self._best_shift)
        self.of = lru_cache(maxsize=20_000)(self._of)

    def _of(self, estate: Estate) -> float:
        """If the player's available workers now go to work, and the round then ends."""
        _, spyrium, workers, owned, points, _, _, _, buildings, idle, patents = estate
        worth, spyrium, made = self._production(buildings, idle, patents, workers, owned, spyrium)
        if made:
            estate = self.with_bonuses(estate._replace(points=points + made, spyrium=spyrium))
            if estate.owned_workers != owned:
                worth = (
                    made
                    + self._production(buildings, (), patents, 0, estate.owned_workers, spyrium)[0]
                )
        return points + worth + sum(map(mul, self._other_weights, self._other_features(estate)))

    def parts(self, estate: Estate) -> dict[str, float]:
        """At a round's end, by what a review calls them."""
        found: dict[str, float] = {
            Message("points scored"): float(estate.points),
            Message("points on buildings"): self.printed(estate.buildings),
        }
        for (name, part), value in zip(FEATURES.items(), self.features(estate), strict=True):
            found[part] = found.get(part, 0) + value * self._weights[name]
        return found

    def features(self, estate: Estate) -> list[float]:
        works = self._production_features(
            estate.buildings, estate.patents, estate.owned_workers, estate.spyrium
        )
        return [*works, *self._other_features(estate)]

    def printed(self, buildings: Names) -> int:
        return sum([self._figures.cards[name].points for name in buildings])

    def with_bonuses(self, estate: Estate) -> Estate:
        figures = self._figures
        while (due := estate.bonuses) and estate.points >= figures.bonus_points[-len(due)]:
            estate = estate._replace(bonuses=due[1:])
            if due[0] == "money":
                estate = estate._replace(money=estate.money + figures.bonus_money)
            elif due[0] == "worker" and estate.owned_workers < figures.most_workers:
                workers, owned = estate.workers + 1, estate.owned_workers + 1
                estate = estate._replace(workers=workers, owned_workers=owned)
        return estate

    def _best_shift(
        self, buildings: Names, idle: Names, patents: Names, workers: int, owned: int, spyrium: int
    ) -> tuple[float, int, int]:
        """The worth of the production with the points made, the spyrium left, and those points."""
        if not idle:
            features = self._production_features(buildings, patents, owned, spyrium)
            return (
                self.printed(buildings) + sum(map(mul, self._production_weights, features)),
                spyrium,
                0,
            )
        # Spyrium that is promised to a card must be mined first.
        best = (-100.0 + spyrium, spyrium, 0)
        for needed, mined, burnt, points in shifts(self._conditions, idle, patents):
            if needed <= workers and (left := spyrium + mined - burnt) >= 0:
                worth = points + self._production(buildings, (), patents, 0, owned, left)[0]
                best = max(best, (worth, left, points))
        return best

    def _production_features(
        self, buildings: Names, patents: Names, owned: int, spyrium: int
    ) -> list[float]:
        known, stock = self._figures.cards, spyrium / max(self._rounds, 1)
        flow = fewer = supplied = mining = 0.0
        for workers, mined, burnt, points in shifts(self._conditions, buildings, patents):
            if workers < owned:
                own = points * min((stock + mined) / burnt, 1) if burnt else points
                flow, supplied, mining = max(flow, own), max(supplied, points), max(mining, mined)
                if workers < owned - 2:
                    fewer = max(fewer, own)
        symbols = len({symbol for name in buildings for symbol in known[name].symbols})
        powers = [known[name].power.kind for name in patents]
        return [
            spyrium,
            min(spyrium, 3),
            min(spyrium, 8),
            owned,
            min(owned, 5),
            flow,
            fewer,
            supplied,
            mining,
            len(buildings),
            symbols,
            *map(powers.count, _POWERS),
        ]

    def _other_features(self, estate: Estate) -> tuple[float, ...]:
        figures, money, due = self._figures, estate.money, len(estate.bonuses)
        first, second = figures.bonus_points
        end = 0
        for name in estate.patents:
            end += patent_points(figures, estate, figures.cards[name])
        return (
            money,
            min(money, 4),
            min(money, 10),
            figures.residence[estate.residence],
            estate.residence,
            first - estate.points if due == 2 else 0,
            second - estate.points if due else 0,
            due,
            end,
            1,
        )


@lru_cache(maxsize=12)
def valuation(conditions: Conditions[Figures], rounds: int) -> Valuation:
    return Valuation(conditions, rounds, weights())
