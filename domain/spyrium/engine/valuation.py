"""The points that an estate is likely to end the game with.

What is not scored yet is a weighted sum of its figures, so no card is known by name.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.spyrium.engine.cards import (
    BUILDING,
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
from tablelog.domain.spyrium.engine.shifts import first_with, points_of, spyrium_of
from tablelog.domain.spyrium.engine.works import MOST_SHORTFALL, Outlook, Works

IMPOSSIBLE: Final = -1000.0  # the worth of an estate that has spent what it cannot have

# A stock has one weight for each piece from these amounts on.
POUNDS_FROM: Final = [0, 5, 8, 11, 15, 20, 28]
SPYRIUM_FROM: Final = [0, 2, 4, 7, 12]
WORKERS_FROM: Final = [0, 4, 5, 6]
_TABLED: Final[i64] = 40  # More spyrium than this is worth nothing.
_NO_SHIFT: Final[i64] = -1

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
        self._spyrium = _stocks(weights, rounds_left)
        self._workers = _running_sums(weights, "worker", WORKERS_FROM)
        self._last_pound = self._money[_TABLED] - self._money[_TABLED - 1]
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
        self._turn_order = vec[float]([weights[f"turn_{n + 1}"] for n in range(figures.seats)])
        self._rivals_money = weights["rivals_money"]
        self._rivals_workers = weights["rivals_workers"]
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

    def between_rounds(self, estate: Estate) -> float:
        """With its place at the table, which the player's own moves hardly change."""
        return (
            self._at_the_rounds_end(estate, estate.works.outlook(estate.owned_workers), 0.0)
            + self._turn_order[estate.turn_order]
            + self._rivals_money * estate.rivals_money
            + self._rivals_workers * estate.rivals_workers
        )

    def of(self, estate: Estate, debt: float) -> float:
        """If its available workers now go to work, and the round ends. It changes the estate.

        `debt` is the points that each pound below nothing costs.
        """
        owned = estate.owned_workers
        outlook = estate.works.outlook(owned)
        stocks = outlook.shortfall * (_TABLED + 1)
        if estate.second_uses > 0:
            shift = self._best_shift_with_a_second_use(estate, stocks)
        else:
            shift = self._best_shift(estate, estate.idle, stocks)
        if shift == _NO_SHIFT:
            return IMPOSSIBLE
        estate.spyrium += spyrium_of(shift)
        estate.score(points_of(shift))
        if estate.owned_workers != owned:
            outlook = estate.works.outlook(estate.owned_workers)
        return self._at_the_rounds_end(estate, outlook, debt)

    def of_money(self, estate: Estate, money: float, debt: float) -> float:
        """The part of its worth that comes from having this sum at the round's end."""
        worth = debt * money if money < 0.0 else 0.0
        money += self._income[estate.residence]
        if money <= 0.0:
            return worth
        whole = i64(money)
        if whole >= _TABLED:
            return worth + self._money[_TABLED] + self._last_pound * (money - float(_TABLED))
        below = self._money[whole]
        return worth + below + (self._money[whole + 1] - below) * (money - float(whole))

    def _best_shift(self, estate: Estate, idle: Works, stocks: i64) -> i64:
        """`stocks` is where the worths of its spyrium start."""
        best = _NO_SHIFT
        if estate.workers < 0:
            return best
        most = IMPOSSIBLE
        stop, spyrium, worths = first_with(estate.workers + 1), estate.spyrium, self._spyrium
        for shift in idle.shifts:
            if shift >= stop:
                break
            left = spyrium + spyrium_of(shift)
            if left >= 0:
                worth = worths[stocks + (left if left < _TABLED else _TABLED)]
                worth += float(points_of(shift))
                if worth > most:
                    best = shift
                    most = worth
        return best

    def _best_shift_with_a_second_use(self, estate: Estate, stocks: i64) -> i64:
        best = _NO_SHIFT
        most = IMPOSSIBLE
        works = estate.works
        while works.rest is not None and works.card is not None and works.card.kind == BUILDING:
            shift = self._best_shift(estate, estate.idle.plus(works.card), stocks)
            worth = self._yield(estate, shift, stocks)
            if worth > most:
                best = shift
                most = worth
            works = works.rest
        return self._best_shift(estate, estate.idle, stocks) if best == _NO_SHIFT else best

    def _yield(self, estate: Estate, shift: i64, stocks: i64) -> float:
        if shift == _NO_SHIFT:
            return IMPOSSIBLE
        left = min(estate.spyrium + spyrium_of(shift), _TABLED)
        return float(points_of(shift)) + self._spyrium[stocks + left]

    def _at_the_rounds_end(self, estate: Estate, outlook: Outlook, debt: float) -> float:
        works = estate.works
        stock = outlook.shortfall * (_TABLED + 1) + min(estate.spyrium, _TABLED)
        worth = (
            self._constant
            + float(estate.points + estate.printed)
            + self.of_money(estate, estate.money, debt)
            + self._spyrium[stock]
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


def _stocks(weights: dict[str, float], rounds_left: i64) -> vec[float]:
    """By what the works lack in a round, and then by amount: the worth of a stock of spyrium."""
    plain = _running_sums(weights, "spyrium", SPYRIUM_FROM)
    for_one, for_all = weights["spyrium_for_a_round"], weights["spyrium_for_all_rounds"]
    worths: list[float] = []
    for shortfall in range(MOST_SHORTFALL + 1):
        for stock in range(_TABLED + 1):
            worth = plain[stock] + for_one * float(min(stock, shortfall))
            worths.append(worth + for_all * float(min(stock, shortfall * rounds_left)))
    return vec[float](worths)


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
