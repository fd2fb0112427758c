"""Rates the moves of the player whose turn it is. It knows no card by name."""

from __future__ import annotations

from functools import cached_property

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.spyrium.actions import (
    Activate,
    Cash,
    Choose,
    Laid,
    PlaceWorker,
    Use,
    UseEventCard,
)
from tablelog.domain.spyrium.bot.going_rates import Worth
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import SPYRIUM, WORKERS, Card
from tablelog.domain.spyrium.components.grid import GAPS, GAPS_OF_SLOT, SLOTS_OF_GAP
from tablelog.domain.spyrium.moves import legal
from tablelog.domain.spyrium.price.amount_due import cash_terms, known_price_terms, total
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.trades import amount_of

_GETS_IT = 0.7  # the chance that a card is still there when its worker comes back
_FALLBACK = 0.2  # what the second card of a gap adds
_CASH_LATER = 0.3  # pounds that the crowd is likely to grow by
_MINES_FIRST = 0.5  # spyrium that is made early can be used in the same round
_NEEDLESS = 1.0  # against passing or switching too soon, and spending a power for nothing


def rate(table: Table, seat: int, every: bool) -> list[tuple[float, StepEvent]]:
    rater = _Rater(table, seat)
    placements = rater.placements()
    keeps_placing = any(worth > 0 for worth, _ in placements)
    if keeps_placing and not every:
        return placements
    rated = [
        (rater.rate(step), step) for step in legal(table, True) if type(step) is not PlaceWorker
    ]
    if keeps_placing:
        # Whatever ends Phase I can wait, and a worker that is not placed now never will be.
        delay = max((worth for worth, step in rated if _ends_phase(step)), default=0) + _NEEDLESS
        rated = [(worth - delay if _ends_phase(step) else worth, step) for worth, step in rated]
    return placements + rated


def _ends_phase(step: StepEvent) -> bool:
    return type(step) is not UseEventCard or step.switch


class _Rater(Worth):
    def __init__(self, table: Table, seat: int) -> None:
        super().__init__(table, table.players[seat])
        self._cash_bonus = total(cash_terms(0, self.player.patents))

    def placements(self) -> list[tuple[float, StepEvent]]:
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
        if type(step) is UseEventCard:
            worth = self._event_card(step)
            return worth - _NEEDLESS if step.switch else worth
        if type(step) is Choose:
            return self._choose(step.choice)
        return -_NEEDLESS / 2

    def _cash(self, crowd: float) -> float:
        return self.pound * (crowd + self._cash_bonus)

    def _price(self, card: Card, crowd: int, old: str | None, lobbying: bool = False) -> int:
        return total(known_price_terms(self.table, self.player, card, crowd, old, lobbying))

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
        return self.trade(trade) + _MINES_FIRST if mines else self.trade(trade)

    def _event_card(self, step: UseEventCard) -> float:
        laid = self.table.current
        assert laid
        card = self.table.figures.event_cards[laid.card]
        token = step.counted_as or (laid.tokens[0] if laid.tokens else 0)
        if step.gap is not None:
            worth = self._place(step.gap)
            if not self.player.second_phase:
                worth -= _NEEDLESS
        elif step.building:
            worth = self._use(step.building, step.option)
        else:
            worth = self.trade(card.options[(step.option or 1) - 1], token)
        return worth + self.trade(card.once, token) - _NEEDLESS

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
            if amount_of(amount, token, player) > getattr(player, resource):
                return cash
        return cash + _GETS_IT * max(self.card(card, token) - self.pound * price - cash, 0)

    @cached_property
    def _work_at_home(self) -> float:
        """What the player's last available worker would earn in a building."""
        player, earnings = self.player, []
        spyrium = player.spyrium
        for name in player.buildings:
            options = []
            for trade in self.uses(self.table.figures.cards[name]):
                pay = {r: amount_of(n, 0, player) for r, n in trade.pay}
                if pay.get(WORKERS) and pay.get(SPYRIUM, 0) <= spyrium:
                    options.append((self.trade(trade), pay[WORKERS], pay.get(SPYRIUM, 0)))
            if options:
                worth, workers, burnt = max(options)
                earnings += [worth / workers] * workers
                spyrium -= burnt
        earnings.sort(reverse=True)
        return earnings[player.workers - 1] if 0 < player.workers <= len(earnings) else 0
