"""A plan for the rest of one player's round: a card or cash for each worker in the market.

The others are not played out. They show only as crowds.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.engine.moves import NO_MOVE
from tablelog.domain.spyrium.engine.arrays import zeros
from tablelog.domain.spyrium.engine.cards import (
    AS_THE_TOKEN,
    BUILDING,
    CHARACTER,
    NO_CARD,
    PATENT,
    PLACE,
    TRADE,
    USE_AGAIN,
    Card,
)
from tablelog.domain.spyrium.engine.crowds import Crowds
from tablelog.domain.spyrium.engine.estate import Estate
from tablelog.domain.spyrium.engine.grid import (
    FIRST_SLOT,
    GAPS,
    NO_GAP,
    NO_SLOT,
    SECOND_SLOT,
    SLOTS,
)
from tablelog.domain.spyrium.engine.move import (
    ACTIVATE,
    LOBBYING,
    activate,
    building_of,
    has_flag,
    kind_of,
    option_of,
    slot_of,
    use_event_card,
    value_of,
    with_building,
    with_token,
)
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.table import Table
from tablelog.domain.spyrium.engine.tactics import Tactics
from tablelog.domain.spyrium.engine.valuation import IMPOSSIBLE, Valuation
from tablelog.domain.spyrium.engine.works import Catalogue

_MOST_DEBT: Final = 3.0  # pounds
_BAD_DEBT: Final = 100.0  # points for a pound that no worker is left to fetch
_HOPELESS: Final = -1.0  # the gain of a card that no other errand is likely to make worth having


@final
class Errand:
    """For one worker in the market, or for the event card."""

    def __init__(self) -> None:
        self.gap: i64 = NO_GAP
        self.cash = 0.0  # the pounds that cashing is expected to give
        self.move: i64 = NO_MOVE  # in place of cashing
        self.toll = 0.0  # the pounds that the crowd is expected to cost it
        self.gain = 0.0  # its points over cashing
        # What the cards on its two sides gained when they were last tried.
        self.first_gain = 0.0
        self.second_gain = 0.0
        self.is_settled = False


@final
class Plan:
    """`begin` and `make` it, and then read it."""

    def __init__(self, catalogue: Catalogue, valuation: Valuation, tactics: Tactics) -> None:
        figures = catalogue.figures
        self.valuation = valuation
        self.tactics = tactics
        self.now = Estate(catalogue)
        self.after = Estate(catalogue)  # every errand
        self.trial = Estate(catalogue)
        self.worth = 0.0  # of `after`
        self.debt = 0.0  # points for each pound
        self.errands = vec[Errand]([Errand() for _ in range(figures.most_workers + 1)])
        self.count: i64 = 0
        self.crowds = Crowds(tactics)
        self.taken = zeros(SLOTS)  # by slot: the errands that activate it
        self.best_move: i64 = NO_MOVE  # see `best_activation`
        self._built_over: i64 = NO_CARD
        self._worth_of_money = 0.0

    def begin(self, table: Table, player: Player) -> None:
        self.now.read(player)
        if not player.event_card_used and table.event_card().power == USE_AGAIN:
            self.now.second_uses += 1
        is_placing = player.workers > 0 and not player.second_phase
        if is_placing:
            self.debt = self.tactics.early_debt
        else:
            self.debt = self.tactics.late_debt if player.in_market > 0 else _BAD_DEBT
        if is_placing or player.in_market > 0 or table.event_card().power == PLACE:
            self.crowds.survey(table, player)

    def make(self, table: Table, player: Player) -> None:
        """Starts with every worker cashed, and changes the one that gains most until none does."""
        self._list_errands(table, player)
        self._built_over = NO_CARD
        self.worth = self.worth_after()
        while True:
            best: Errand | None = None
            for index in range(self.count):
                errand = self.errands[index]
                if not errand.is_settled:
                    self._try_errand(table, player, errand)
                    if errand.gain > 0.0 and (best is None or _goes_before(errand, best)):
                        best = errand
            if best is None:
                break
            self._settle(table, best)
        self._worth_of_money = self.valuation.of_money(self.after, self.after.money, self.debt)

    def worth_after(self) -> float:
        self.trial.copy_from(self.after)
        return self.valuation.of(self.trial, self.debt)

    def gain_of_money(self, pounds: float) -> float:
        richer = self.valuation.of_money(self.after, self.after.money + pounds, self.debt)
        return richer - self._worth_of_money

    def leave_out(self, table: Table, left_out: Errand | None, slot: i64) -> None:
        """Makes `trial` the estate after the other errands, if that one activates the slot."""
        trial = self.trial
        spare = self.count  # how many of the others the card still serves
        if slot != NO_SLOT:
            card = table.card_in(slot)
            if card.kind != CHARACTER:
                spare = 0
            elif card.has_token:
                spare = table.market.token_counts[slot] - 1
        trial.copy_from(self.now)
        for index in range(self.count):
            errand = self.errands[index]
            if errand is left_out:
                continue
            is_done = errand.is_settled
            if is_done and slot_of(errand.move) == slot:
                is_done = spare > 0
                spare -= 1
            if is_done:
                self.carry_out(table, trial, errand.move, errand.toll)
            else:
                trial.money += errand.cash

    def errand_at(self, gap: i64) -> Errand | None:
        """NO_GAP gives the event card's."""
        for index in range(self.count):
            errand = self.errands[index]
            if errand.gap == gap:
                return errand
        return None

    def best_activation(
        self, table: Table, player: Player, gap: i64, slot: i64, toll: float, forgone: float
    ) -> float:
        """The worth with one more activation, which is left in `best_move`.

        `forgone` is the cash that its worker was to bring.
        """
        number, after = table.market.cards[slot], self.after
        if number == NO_CARD:
            return IMPOSSIBLE
        card, taken = table.figures.cards[number], self.taken[slot]
        if taken > 0 and card.kind != CHARACTER:
            return IMPOSSIBLE
        move = activate(player.seat, gap, slot)
        if card.has_token:
            if card.kind == CHARACTER and taken >= table.market.token_counts[slot]:
                return IMPOSSIBLE
            move = with_best_token(table, player, card, move, taken)
        spent = 0.0
        budget = after.money - forgone + _MOST_DEBT - float(card.price)
        if after.lobbying_left > 0 and toll > 0.0:
            move |= LOBBYING
            spent = self.tactics.lobbying
        else:
            budget -= toll
        self.best_move = move
        if card.kind != BUILDING:
            if budget < 0.0:
                return IMPOSSIBLE
            return self._worth_with(table, move, toll, forgone) - spent
        most = IMPOSSIBLE
        if budget >= float(after.new_site_price()):
            most = self._worth_with(table, move, toll, forgone)
        buildings = player.buildings
        for index in range(buildings.count):
            old = table.figures.cards[buildings.cards[index]]
            if old.number != self._built_over and self._may_build_over(card, old, budget):
                over = with_building(move, old.number)
                worth = self._worth_with(table, over, toll, forgone)
                if worth > most:
                    most = worth
                    self.best_move = over
        return most - spent

    def carry_out(self, table: Table, estate: Estate, move: i64, toll: float) -> None:
        """An activation, or a trade on the event card."""
        advances_below = self.valuation.advances_below
        if kind_of(move) != ACTIVATE:
            trade = table.event_card().options[option_of(move)]
            estate.trade(trade, value_of(move), advances_below)
            return
        card, figures = table.card_in(slot_of(move)), estate.figures
        if has_flag(move, LOBBYING):
            estate.lobbying_left -= 1
            toll = 0.0
        price = float(card.price) + toll
        if card.kind == PATENT:
            estate.money -= price
            estate.add_patent(card)
            return
        if card.kind == BUILDING:
            if building_of(move) == NO_CARD:
                price += float(estate.new_site_price())
            else:
                old = figures.cards[building_of(move)]
                estate.remove_building(old)
                if card.shares_symbol_with(old):
                    most = price if figures.discount_off_crowd else float(card.price)
                    price -= min(float(figures.discount), most)
            estate.add_building(card)
        estate.money -= price
        if card.has_token and estate.keeps_tokens:
            estate.tokens += 1
        estate.trade(card.once, value_of(move), advances_below)

    def _list_errands(self, table: Table, player: Player) -> None:
        taken = self.taken
        for slot in range(SLOTS):
            taken[slot] = 0
        self.count = 0
        self.after.copy_from(self.now)
        if not player.event_card_used and table.event_card().power == TRADE:
            self._add_errand(NO_GAP, 0.0)
        if player.in_market == 0:
            return
        placed, cash = player.placed, self.crowds.cash
        for gap in range(GAPS):
            if placed[gap] > 0:
                first, second = cash[FIRST_SLOT[gap]], cash[SECOND_SLOT[gap]]
                for _ in range(placed[gap]):
                    self._add_errand(gap, first if first > second else second)

    def _add_errand(self, gap: i64, cash: float) -> None:
        if self.count == len(self.errands):  # Only a fault in a record places so many.
            return
        errand = self.errands[self.count]
        self.count += 1
        errand.gap = gap
        errand.cash = cash
        self.after.money += cash
        errand.first_gain = 0.0
        errand.second_gain = 0.0
        errand.is_settled = False

    def _try_errand(self, table: Table, player: Player, errand: Errand) -> None:
        errand.gain = 0.0
        if errand.gap == NO_GAP:
            self._try_event_card(table, player, errand)
            return
        if errand.first_gain > _HOPELESS:
            errand.first_gain = self._try_card(table, player, errand, FIRST_SLOT[errand.gap])
        if errand.second_gain > _HOPELESS:
            errand.second_gain = self._try_card(table, player, errand, SECOND_SLOT[errand.gap])

    def _try_card(self, table: Table, player: Player, errand: Errand, slot: i64) -> float:
        toll = self.crowds.toll[slot]
        worth = self.best_activation(table, player, errand.gap, slot, toll, errand.cash)
        if worth <= IMPOSSIBLE:
            return 0.0  # Another errand may yet bring what it lacks.
        gain = worth - self.worth
        if gain > errand.gain:
            errand.gain = gain
            errand.move = self.best_move
            errand.toll = toll
        return gain

    def _try_event_card(self, table: Table, player: Player, errand: Errand) -> None:
        card, token = table.event_card(), table.current_token
        for option in range(len(card.options)):
            move = with_token(use_event_card(player.seat, option), token, token)
            gain = self._worth_with(table, move, 0.0, 0.0) - self.worth
            if gain > errand.gain:
                errand.gain = gain
                errand.move = move

    def _settle(self, table: Table, errand: Errand) -> None:
        errand.is_settled = True
        self.after.money -= errand.cash
        self.carry_out(table, self.after, errand.move, errand.toll)
        self.worth += errand.gain
        if has_flag(errand.move, LOBBYING):
            self.worth += self.tactics.lobbying
        if slot_of(errand.move) != NO_SLOT:
            self.taken[slot_of(errand.move)] += 1
        if building_of(errand.move) != NO_CARD:
            self._built_over = building_of(errand.move)

    def _worth_with(self, table: Table, move: i64, toll: float, forgone: float) -> float:
        trial = self.trial
        trial.copy_from(self.after)
        trial.money -= forgone
        self.carry_out(table, trial, move, toll)
        return self.valuation.of(trial, self.debt)

    def _may_build_over(self, card: Card, old: Card, budget: float) -> bool:
        """Leaves out those that would cost far more than the site."""
        if card.shares_symbol_with(old):
            return budget + float(self.after.figures.discount) >= 0.0
        lost = old.points
        if len(old.options) > 0:
            lost += 2 * self.valuation.rounds_left
        return budget >= 0.0 and lost < self.after.new_site_price()


def with_best_token(table: Table, player: Player, card: Card, move: i64, taken: i64) -> i64:
    """After so many better ones. A token that is paid is better the lower it is."""
    slot, market = slot_of(move), table.market
    count = market.token_counts[slot]
    if count == 0:
        return move
    pay, values = card.once.pay, table.figures.token_values
    is_paid = pay.money == AS_THE_TOKEN or pay.spyrium == AS_THE_TOKEN
    token = market.token(slot, taken if is_paid else count - 1 - taken)
    if player.commerce_left > taken:
        return with_token(move, token, values[0] if is_paid else values[len(values) - 1])
    return with_token(move, token, token)


def _goes_before(errand: Errand, other: Errand) -> bool:
    """Of two workers who want one card, it is for the one whose other card is worse."""
    if errand.gap != NO_GAP and slot_of(errand.move) == slot_of(other.move):
        return errand.gain - _fallback(errand) > other.gain - _fallback(other)
    return errand.gain > other.gain


def _fallback(errand: Errand) -> float:
    return max(min(errand.first_gain, errand.second_gain), 0.0)
