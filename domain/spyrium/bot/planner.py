"""Rates a move by the best plan that it leaves for the rest of the player's round.

A plan gives each worker in the market a card or money, and those at home their buildings. The
others are not played out: they show as crowds that come and go, and cards that may be taken.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.spyrium import choices
from tablelog.domain.spyrium.actions import Choose, Laid, PlaceWorker, UseEventCard
from tablelog.domain.spyrium.bot.estate import Estate
from tablelog.domain.spyrium.bot.valuation import Valuation, valuation
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import Card, Trade
from tablelog.domain.spyrium.components.grid import GAPS, GAPS_OF_SLOT, SLOTS_OF_GAP
from tablelog.domain.spyrium.effects import apply
from tablelog.domain.spyrium.moves import legal
from tablelog.domain.spyrium.price.amount_due import cash_terms, new_site_terms, total
from tablelog.domain.spyrium.state.player import without
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.trades import amount_of

_BEAM = 2
_ANY_NUMBER = 9  # of activations of a character without tokens
# These were found by letting bots play each other.
_SPARED = 0.85  # the chance that one rival worker leaves a card alone
_STAY_FOR_CASH, _STAY_FOR_PRICE = 0.8, 0.6  # the share of a crowd that is there at the time
_COMING = 0.6  # of the workers that others may still place
_DEBT = 1.5  # points for each pound that a plan still has to find


class _Plan(NamedTuple):
    worth: float
    risk: float  # the points that it is marked down by
    estate: Estate
    taken: tuple[int, ...] = ()  # slots


def plan(
    table: Table, seat: int, every: bool, values: Valuation | None = None
) -> list[tuple[float, StepEvent]]:
    values = values or valuation(table.conditions, table.last_round - table.round)
    moves = legal(table, True)
    if len(moves) == 1:
        return [(0, moves[0])]
    rated: list[tuple[float, StepEvent]] = []
    if placements := [step for step in moves if type(step) is PlaceWorker]:
        here = _Planner(table, seat, values)
        rated += zip(here.with_one_more([step.gap for step in placements]), placements, strict=True)
        if not every and max(worth for worth, _ in rated) > here.best():
            moves = [step for step in moves if type(step) is UseEventCard and not step.switch]
            # Using the event card keeps Phase I open, and with it the gain of that placement.
            gain = max(worth for worth, _ in rated) - here.best()
            return rated + [
                (_after(table, step, seat, values) + gain - 0.05, step) for step in moves
            ]
    return rated + [
        (_after(table, s, seat, values), s) for s in moves if type(s) is not PlaceWorker
    ]


def _after(table: Table, step: StepEvent, seat: int, values: Valuation) -> float:
    table = table.copy()
    apply(table, step, None)
    if table.chooser == seat and not table.over:
        return max(_after(table, Choose(seat, word), seat, values) for word in choices.due(table))
    return _Planner(table, seat, values).best()


def worth(table: Table, seat: int) -> dict[str, float]:
    """At a round's end."""
    values = valuation(table.conditions, table.last_round - table.round)
    return values.parts(Estate.of(table.players[seat], False))


def _most_activations(card: Card, laid: Laid) -> int:
    if card.token:
        return len(laid.tokens)
    return _ANY_NUMBER if card.kind == cards.CHARACTER else 1


class _Planner:
    def __init__(self, table: Table, seat: int, values: Valuation) -> None:
        self._table, self._seat, self._values = table, seat, values
        player = self._player = table.players[seat]
        self._start = Estate.of(player, not table.over)
        placing = [p.workers for p in table.players if not p.second_phase and p is not player]
        self._coming = _COMING * sum(placing) / len(GAPS)  # into each gap
        self._bonus = total(cash_terms(0, player.patents))
        self._best: float | None = None

    def best(self) -> float:
        if self._best is None:
            self._best = self._worth_of(self._planned(self._start))
        return self._best

    def with_one_more(self, gaps: Sequence[int]) -> list[float]:
        plans = self._planned(self._start._replace(workers=self._start.workers - 1))
        slots = {slot for gap in gaps for slot in SLOTS_OF_GAP[gap] if self._table.market[slot]}
        by_slot = {
            slot: self._worth_of([new for old in plans for new in self._at(old, slot, 0)])
            for slot in slots
        }
        floor = min(by_slot.values())
        pairs = (sorted(by_slot.get(slot, floor) for slot in SLOTS_OF_GAP[gap]) for gap in gaps)
        # The second card of a gap is something to fall back on.
        return [better + 0.1 * (worse - floor) for worse, better in pairs]

    def _worth_of(self, plans: Sequence[_Plan]) -> float:
        return max(own.worth + _DEBT * min(own.estate.money, 0) for own in plans)

    def _planned(self, start: Estate) -> list[_Plan]:
        table, seat = self._table, self._seat
        plans = [self._plan(start, 0, ())]
        event_card = table.event_card
        if (
            event_card
            and table.current
            and not (self._player.event_card_used or self._player.passed)
        ):
            token = max(table.current.tokens, default=0)
            traded = (
                e for option in event_card.options for e in self._traded(start, option, token)
            )
            plans = self._kept(plans + [self._plan(estate, 0.02, ()) for estate in traded])
        for gap in table.gaps_of(seat):
            for _ in range(table.gaps[gap].count(seat)):
                slots = [slot for slot in SLOTS_OF_GAP[gap] if table.market[slot]]
                plans = self._kept(
                    [n for old in plans for s in slots for n in self._at(old, s, 1)] or plans
                )
        return plans

    def _kept(self, plans: list[_Plan]) -> list[_Plan]:
        plans.sort(key=itemgetter(0), reverse=True)
        kept = plans[:_BEAM]
        if kept[-1].estate.money < 0:  # One that can be paid for must stay.
            kept += [own for own in plans[_BEAM:] if own.estate.money >= 0][:1]
        return kept

    def _plan(self, estate: Estate, risk: float, taken: tuple[int, ...]) -> _Plan:
        short = 0.5 * min(estate.money, 0) + 100 * min(estate.workers, 0)
        return _Plan(self._values.of(estate) - risk + short, risk, estate, taken)

    def _at(self, old: _Plan, slot: int, placed: int) -> Iterator[_Plan]:
        """What a worker beside a slot can do. `placed` is 1 if it already stands there."""
        table, estate, laid = self._table, old.estate, self._table.market[slot]
        assert laid
        crowd = own = 0
        for gap in GAPS_OF_SLOT[slot]:
            crowd += len(table.gaps[gap])
            own += table.gaps[gap].count(self._seat)
        rivals, own = crowd - own + self._coming * len(GAPS_OF_SLOT[slot]), own - placed
        cash = rivals * _STAY_FOR_CASH + own / 2 + self._bonus
        cashed = self._plan(estate._replace(money=estate.money + cash), old.risk, old.taken)
        yield cashed
        card = table.figures.cards[laid.card]
        times = old.taken.count(slot)
        if times >= _most_activations(card, laid):
            return
        toll = (
            0 if self._player.has_use_left(cards.NO_CROWD) else rivals * _STAY_FOR_PRICE + own / 2
        )
        lost = 0 if card.kind == cards.CHARACTER and not card.token else 1 - _SPARED**rivals
        for after in self._activated(
            estate._replace(money=estate.money - card.price - toll), card, laid, times
        ):
            if after.money > -6:
                new = self._plan(after, old.risk, (*old.taken, slot))
                risk = lost * max(new.worth - cashed.worth, 0)
                if card.kind == cards.CHARACTER:
                    risk /= 2
                yield _Plan(new.worth - risk, new.risk + risk, after, new.taken)

    def _activated(self, estate: Estate, card: Card, laid: Laid, times: int) -> Iterator[Estate]:
        if card.kind == cards.PATENT:
            yield estate._replace(patents=tuple(sorted((*estate.patents, card.id))))
            return
        tokens = sorted(laid.tokens)[: len(laid.tokens) - times] if card.token else [0]
        if card.token and self._player.with_power(cards.KEEP_TOKENS):
            estate = estate._replace(tokens=estate.tokens + 1)
        estates = self._built(estate, card) if card.kind == cards.BUILDING else [estate]
        for built in estates:
            for token in {tokens[-1], tokens[0] if card.once.pay else tokens[-1]}:
                yield from self._traded(built, card.once, token)

    def _built(self, estate: Estate, card: Card) -> Iterator[Estate]:
        figures, owned = self._table.figures, estate.buildings
        new_site = total(new_site_terms(figures, len(owned), self._player.patents))
        sites: dict[str | None, int] = {None: new_site}
        for old in owned:
            other = figures.cards[old]
            if card.shares_symbol_with(other):
                sites[old] = -min(figures.discount, card.price)
            elif not other.options and other.points < len(owned):
                sites[old] = 0
        for replaced, price in sites.items():
            buildings, idle = (
                tuple(sorted((*without(names, replaced or ""), card.id)))
                for names in (owned, estate.idle)
            )
            yield estate._replace(money=estate.money - price, buildings=buildings, idle=idle)

    def _traded(self, estate: Estate, trade: Trade, token: int) -> Iterator[Estate]:
        """One for each way of taking its residence effects."""
        if not (trade.pay or trade.gain):
            yield estate
            return
        figures, change = self._table.figures, dict.fromkeys((*cards.STOCKS, cards.RESIDENCE), 0)
        hired = 0
        for sign, amounts in ((-1, trade.pay), (1, trade.gain)):
            for resource, amount in amounts:
                number = amount_of(amount, token, self._player)
                if resource == cards.WORKERS and sign > 0:
                    hired = number = min(number, figures.most_workers - estate.owned_workers)
                change[resource] += sign * number
        money, spyrium, workers, points, effects = change.values()
        if estate.spyrium + spyrium < 0 and not estate.idle:
            return
        for steps in range(min(effects, len(figures.residence) - 1 - estate.residence) + 1):
            space = estate.residence + steps
            yield self._values.with_bonuses(
                Estate(
                    estate.money + money,
                    estate.spyrium + spyrium,
                    estate.workers + workers,
                    estate.owned_workers + hired,
                    estate.points + points + (effects - steps) * figures.residence[space],
                    space,
                    estate.tokens,
                    estate.bonuses,
                    estate.buildings,
                    estate.idle,
                    estate.patents,
                )
            )
