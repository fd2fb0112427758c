"""Rates the moves of the player whose turn it is. It knows no card by name."""

from __future__ import annotations

from functools import cached_property

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.spyrium import prices
from tablelog.domain.spyrium.actions import Activate, Cash, Choose, Laid, PlaceWorker, Use, UseEvent
from tablelog.domain.spyrium.bot.going_rates import Worth
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import SPYRIUM, WORKERS, Card
from tablelog.domain.spyrium.components.grid import GAPS, GAPS_OF_SLOT, SLOTS_OF_GAP
from tablelog.domain.spyrium.moves import legal
from tablelog.domain.spyrium.state import Table

_GETS_IT = 0.7  # the chance that a card is still there when its worker comes back
_FALLBACK = 0.2  # what the second card of a gap adds
_CASH_LATER = 0.3  # pounds that the crowd is likely to grow by
_MINES_FIRST = 0.5  # spyrium that is made early can be used in the same round
_NEEDLESS = 1.0  # against passing or switching too soon, and spending a power for nothing


def rate(table: Table, seat: int, every: bool) -> list[tuple[float, StepEvent]]:
    rater = _Rater(table, seat)
    places = rater.places()
    keeps_placing = any(worth > 0 for worth, _ in places)
    if keeps_placing and not every:
        return places
    rated = [
        (rater.rate(step), step) for step in legal(table, True) if type(step) is not PlaceWorker
    ]
    if keeps_placing:
        # Whatever ends Phase I can wait, and a worker that is not placed now never will be.
        delay = max((worth for worth, step in rated if _ends_phase(step)), default=0) + _NEEDLESS
        rated = [(worth - delay * _ends_phase(step), step) for worth, step in rated]
    return places + rated


def _ends_phase(step: StepEvent) -> bool:
    return type(step) is not UseEvent or step.switch


class _Rater(Worth):
    def __init__(self, table: Table, seat: int) -> None:
        super().__init__(table, table.players[seat])
        self._cash_bonus = prices.total(prices.cash_terms(self.player, 0))

    def places(self) -> list[tuple[float, StepEvent]]:
        table, player = self.table, self.player
        if player.second_phase or player.workers < 1 or table.chooser is not None:
            return []
        gaps = filter(table.touches_card, range(len(GAPS)))
        return [(self._place(gap), PlaceWorker(player.seat, gap)) for gap in gaps]

    def rate(self, step: StepEvent) -> float:
        if type(step) is Activate:
            return self._activate(step)
        if type(step) is Cash:
            crowd = 0 if step.slot is None else self.table.crowd(step.slot, step.seat, step.gap)
            return self._cash(crowd)
        if type(step) is Use:
            return self._use(step.building, step.option)
        if type(step) is UseEvent:
            return self._event(step) - _NEEDLESS * step.switch
        if type(step) is Choose:
            return self._choose(step.choice)
        return -_NEEDLESS / 2

    def _cash(self, crowd: float) -> float:
        return self.pound * (crowd + self._cash_bonus)

    def _price(self, card: Card, crowd: int, old: str | None, lobbying: bool = False) -> int:
        terms = prices.price_terms(self.table, self.player, card, crowd, old, lobbying, 0)
        return prices.total(terms)

    def _activate(self, step: Activate) -> float:
        table, laid = self.table, self.table.market[step.slot]
        assert laid
        card = table.figures.cards[laid.card]
        token = step.counted_as or step.token or (laid.tokens[0] if laid.tokens else 0)
        crowd = table.crowd(step.slot, step.seat, step.gap)
        price = self._price(card, crowd, step.replacing, step.lobbying)
        lost = self.building(table.figures.cards[step.replacing], True) if step.replacing else 0
        return self.card(card, token) - lost - self.pound * price

    def _use(self, building: str, option: int | None) -> float:
        trade = self.uses(self.table.figures.cards[building])[(option or 1) - 1]
        mines = any(resource == SPYRIUM for resource, _ in trade.gain)
        return self.trade(trade) + _MINES_FIRST * mines

    def _event(self, step: UseEvent) -> float:
        laid = self.table.current
        assert laid
        event = self.table.figures.events[laid.card]
        token = step.counted_as or (laid.tokens[0] if laid.tokens else 0)
        if step.gap is not None:
            worth = self._place(step.gap) - _NEEDLESS * (not self.player.second_phase)
        elif step.building:
            worth = self._use(step.building, step.option)
        else:
            worth = self.trade(event.options[(step.option or 1) - 1], token)
        return worth + self.trade(event.once, token) - _NEEDLESS

    def _choose(self, choice: str) -> float:
        figures = self.table.figures
        return {
            "advance": self.advancing(),
            "score": figures.residence[self.player.residence],
            "worker": self.gains[WORKERS],
            "money": self.pound * figures.bonus_money,
        }[choice]

    def _place(self, gap: int) -> float:
        (one, other), prospects = SLOTS_OF_GAP[gap], self._prospects
        worse, better = sorted((prospects[one], prospects[other]))
        return better + _FALLBACK * worse - self._work_at_home

    @cached_property
    def _prospects(self) -> list[float]:
        """What one more worker beside each slot may bring."""
        return [self._prospect(n, laid) if laid else 0 for n, laid in enumerate(self.table.market)]

    def _prospect(self, slot: int, laid: Laid) -> float:
        player, card = self.player, self.table.figures.cards[laid.card]
        around = [seat for gap in GAPS_OF_SLOT[slot] for seat in self.table.gaps[gap]]
        cash = self._cash(len(around) + _CASH_LATER)
        claimed = card.kind != cards.CHARACTER and player.seat in around
        if claimed or (card.token and not laid.tokens):
            return cash
        price = self._price(card, len(around), None)
        token = max(laid.tokens, default=0)
        if price > player.money:
            return cash
        for resource, amount in card.once.pay:
            if prices.resolve(amount, token, player) > getattr(player, resource):
                return cash
        return cash + _GETS_IT * max(self.card(card, token) - self.pound * price - cash, 0)

    @cached_property
    def _work_at_home(self) -> float:
        """What the player's last available worker would earn in a building."""
        player, days = self.player, []
        spyrium = player.spyrium
        for name in player.buildings:
            options = []
            for trade in self.uses(self.table.figures.cards[name]):
                pay = {r: prices.resolve(n, 0, player) for r, n in trade.pay}
                if pay.get(WORKERS) and pay.get(SPYRIUM, 0) <= spyrium:
                    options.append((self.trade(trade), pay[WORKERS], pay.get(SPYRIUM, 0)))
            if options:
                worth, workers, burnt = max(options)
                days += [worth / workers] * workers
                spyrium -= burnt
        days.sort(reverse=True)
        return days[player.workers - 1] if 0 < player.workers <= len(days) else 0
