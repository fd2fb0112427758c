"""The points that an estate is likely to end the game with.

What is not scored yet is a weighted sum of its figures, so no card is known by name.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.spyrium.engine.cards import (
    CASH_BONUS,
    KEEP_TOKENS,
    NO_CROWD,
    NO_WORKERS,
    PATENT,
    SITE_DISCOUNT,
    USE_AGAIN,
    WORKER_POINTS,
    Card,
)
from tablelog.domain.spyrium.engine.estate import (
    BOTH_BONUSES,
    NO_BONUS,
    Estate,
)
from tablelog.domain.spyrium.engine.figures import Figures
from tablelog.domain.spyrium.engine.works import Shift, Works

IMPOSSIBLE: Final = -1000.0  # the worth of an estate that has spent what it cannot have

# A stock has one weight for each piece from these amounts on.
POUNDS_FROM: Final = [0, 5, 8, 11, 15, 20, 28]
SPYRIUM_FROM: Final = [0, 2, 4, 7, 12]
WORKERS_FROM: Final = [0, 4, 5, 6]
_TABLED: Final = 40

_POWERS: Final = {
    NO_WORKERS: "no_workers",
    CASH_BONUS: "cash_bonus",
    NO_CROWD: "no_crowd",
    SITE_DISCOUNT: "site_discount",
    USE_AGAIN: "use_again",
    WORKER_POINTS: "worker_points",
    KEEP_TOKENS: "keep_tokens",
}
# In the order of the `COUNTS_` numbers.
_ENDINGS: Final = ["spyrium", "money", "residence", "buildings", "workers", "tokens", "printed"]


@final
class Valuation:
    """With so many rounds left after this one. At a round's end it is linear in the weights."""

    def __init__(self, figures: Figures, rounds_left: i64, weights: dict[str, float]) -> None:
        self.rounds_left = rounds_left
        self._figures = figures
        self._constant = weights["constant"]
        self._money = _running_sums(weights, "pound", POUNDS_FROM)
        self._spyrium = _running_sums(weights, "spyrium", SPYRIUM_FROM)
        self._workers = _running_sums(weights, "worker", WORKERS_FROM)
        self._last_pound = self._money[_TABLED] - self._money[_TABLED - 1]
        self._last_spyrium = self._spyrium[_TABLED] - self._spyrium[_TABLED - 1]
        self._spyrium_for_a_round = weights["spyrium_for_a_round"]
        self._spyrium_for_all_rounds = weights["spyrium_for_all_rounds"]
        self._if_spyrium_is_cheap = weights["works_if_spyrium_is_cheap"]
        self._if_spyrium_is_fair = weights["works_if_spyrium_is_fair"]
        self._if_spyrium_is_dear = weights["works_if_spyrium_is_dear"]
        self._if_labour_is_free = weights["works_if_labour_is_free"]
        self._if_labour_is_dear = weights["works_if_labour_is_dear"]
        self._on_its_own = weights["works_on_their_own"]
        self._with_two_more = weights["works_with_two_more"]
        self._shortfall = weights["works_shortfall"]
        self._second_use = weights["second_use"]
        self._symbols = weights["symbols"]
        self._sites = weights["sites"]
        self._new_site_price = weights["new_site_price"]
        self._first_bonus_away = weights["first_bonus_away"]
        self._second_bonus_away = weights["second_bonus_away"]
        self._bonuses = vec[float](
            [weights["both_bonuses"], weights["money_bonus"], weights["worker_bonus"], 0.0]
        )
        self._endings = vec[float]([weights["ending_" + name] for name in _ENDINGS])
        self._powers = vec[float]([_power(weights, card) for card in figures.cards])

        track = figures.residence
        self._income = vec[float]([float(value) if rounds_left else 0.0 for value in track])
        self._residence = vec[float](
            [_residence(weights, track, space) for space in range(len(track))]
        )
        # The first space on which a residence effect is better scored.
        self.advances_below: i64 = 0
        while self.advances_below < len(track) - 1 and self._is_worth_leaving(self.advances_below):
            self.advances_below += 1

    def of(self, estate: Estate, debt: float) -> float:
        """If its available workers now go to work, and the round ends. It changes the estate.

        `debt` is the points that each pound below nothing costs.
        """
        shift = self._best_shift(estate, estate.idle)
        if estate.second_uses > 0:
            for building in estate.works.buildings:
                other = self._best_shift(estate, estate.idle.plus(building))
                if other is not None and (
                    shift is None or self._yield(estate, other) > self._yield(estate, shift)
                ):
                    shift = other
        if shift is None:
            return IMPOSSIBLE
        estate.spyrium += shift.spyrium
        made: i64 = int(shift.points)
        estate.score(made)
        return shift.points - float(made) + self._at_the_rounds_end(estate, debt)

    def of_money(self, estate: Estate, money: float, debt: float) -> float:
        """The part of its worth that comes from having this sum at the round's end."""
        worth = debt * money if money < 0.0 else 0.0
        money += self._income[estate.residence]
        if money <= 0.0:
            return worth
        if money >= _TABLED:
            return worth + self._money[_TABLED] + self._last_pound * (money - _TABLED)
        whole: i64 = int(money)
        below = self._money[whole]
        return worth + below + (self._money[whole + 1] - below) * (money - float(whole))

    def _best_shift(self, estate: Estate, idle: Works) -> Shift | None:
        best: Shift | None = None
        most = IMPOSSIBLE
        shortfall = estate.works.outlook(estate.owned_workers).shortfall
        for shift in idle.shifts:
            if shift.workers > estate.workers:
                break
            left = estate.spyrium + shift.spyrium
            if left >= 0:
                worth = shift.points + self._of_spyrium(left, shortfall)
                if worth > most:
                    best, most = shift, worth
        return best

    def _yield(self, estate: Estate, shift: Shift) -> float:
        shortfall = estate.works.outlook(estate.owned_workers).shortfall
        return shift.points + self._of_spyrium(estate.spyrium + shift.spyrium, shortfall)

    def _of_spyrium(self, stock: i64, shortfall: i64) -> float:
        if stock <= _TABLED:
            worth = self._spyrium[stock]
        else:
            worth = self._spyrium[_TABLED] + self._last_spyrium * float(stock - _TABLED)
        if shortfall > 0:
            in_all = shortfall * self.rounds_left
            worth += self._spyrium_for_a_round * float(stock if stock < shortfall else shortfall)
            worth += self._spyrium_for_all_rounds * float(stock if stock < in_all else in_all)
        return worth

    def _at_the_rounds_end(self, estate: Estate, debt: float) -> float:
        works = estate.works
        outlook = works.outlook(estate.owned_workers)
        worth = (
            self._constant
            + float(estate.points + estate.printed)
            + self.of_money(estate, estate.money, debt)
            + self._of_spyrium(estate.spyrium, outlook.shortfall)
            + self._workers[estate.owned_workers]
            + self._residence[estate.residence]
            + self._if_spyrium_is_cheap * outlook.if_spyrium_is_cheap
            + self._if_spyrium_is_fair * outlook.if_spyrium_is_fair
            + self._if_spyrium_is_dear * outlook.if_spyrium_is_dear
            + self._if_labour_is_free * outlook.if_labour_is_free
            + self._if_labour_is_dear * outlook.if_labour_is_dear
            + self._on_its_own * outlook.on_its_own
            + self._with_two_more * outlook.with_two_more
            + self._shortfall * float(outlook.shortfall)
            + self._symbols * float(works.symbols)
            + self._sites * float(estate.sites)
            + self._new_site_price * float(estate.new_site_price())
        )
        if estate.bonuses != NO_BONUS:
            figures = self._figures
            worth += self._bonuses[estate.bonuses]
            if estate.bonuses == BOTH_BONUSES:
                worth += self._first_bonus_away * float(figures.first_bonus_points - estate.points)
            else:
                away = figures.second_bonus_points - estate.points
                worth += self._second_bonus_away * float(away)
        patents = estate.patents
        while patents is not None:
            card = patents.card
            worth += self._powers[card.number]
            worth += self._endings[card.ending.counts] * float(estate.patent_points(card.ending))
            if card.power == USE_AGAIN:
                worth += self._second_use * works.best_use
            patents = patents.rest
        return worth

    def _is_worth_leaving(self, space: i64) -> bool:
        pound = (self._money[10] - self._money[5]) / 5.0
        gain = self._residence[space + 1] - self._residence[space]
        gain += pound * (self._income[space + 1] - self._income[space])
        return gain > float(self._figures.residence[space])


def _running_sums(weights: dict[str, float], name: str, starts: list[int]) -> vec[float]:
    """By amount: the worth of a stock."""
    sums = [0.0]
    each = 0.0
    for amount in range(_TABLED):
        if amount in starts:
            each = weights[f"{name}_from_{amount}"]
        sums.append(sums[-1] + each)
    return vec[float](sums)


def _residence(weights: dict[str, float], track: vec[i64], space: i64) -> float:
    """Beside the next round's income, which counts as money."""
    ahead = track[min(space + 1, len(track) - 1)]
    return weights["income"] * float(track[space]) + weights["next_income"] * float(ahead)


def _power(weights: dict[str, float], card: Card) -> float:
    if card.kind != PATENT or card.power not in _POWERS:
        return 0.0
    if card.power in (CASH_BONUS, SITE_DISCOUNT, WORKER_POINTS):
        return weights[_POWERS[card.power]] * float(card.power_amount)
    return weights[_POWERS[card.power]] * float(card.uses)
