"""What one more worker in each gap would add to a plan."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.spyrium.engine.cards import CHARACTER, NO_CARD, PLACE, Card
from tablelog.domain.spyrium.engine.grid import FIRST_SLOT, GAPS, NO_GAP, SECOND_SLOT, SLOTS
from tablelog.domain.spyrium.engine.plan import GAPS_AROUND, Plan
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.table import Table
from tablelog.domain.spyrium.engine.valuation import IMPOSSIBLE


@final
class Placing:
    """`weigh` a plan that is made, and then read the figures."""

    def __init__(self) -> None:
        self.gains = vec[float]([0.0] * GAPS)  # over keeping the worker at home
        self.best = 0.0
        # By slot, in points.
        self._cash = vec[float]([0.0] * SLOTS)
        self._card = vec[float]([0.0] * SLOTS)
        self._chance = vec[float]([0.0] * SLOTS)  # of getting the card
        self._nearness = vec[float]([0.0] * SLOTS)  # what the worker does to those around it

    def weigh(self, table: Table, player: Player, plan: Plan) -> None:
        tactics = plan.tactics
        plan.after.workers -= 1
        without = plan.worth_after()
        for slot in range(SLOTS):
            self._weigh_slot(table, player, plan, slot, without)
        plan.after.workers += 1

        base = without - plan.worth + tactics.placing_for_each_worker * float(player.workers - 1)
        base += tactics.placing_late if player.second_phase else tactics.placing
        if player.workers == 1 and not player.second_phase and _may_place_late(table, player):
            base += tactics.placing_before_late_event
        self.best = IMPOSSIBLE
        for gap in range(GAPS):
            first, second = FIRST_SLOT[gap], SECOND_SLOT[gap]
            cash, other_cash = self._cash[first], self._cash[second]
            if other_cash > cash:
                cash, other_cash = other_cash, cash
            card, other_card = self._over_cash(first, cash), self._over_cash(second, cash)
            if other_card > card:
                card, other_card = other_card, card
            gain = base + cash + card + self._nearness[first] + self._nearness[second]
            gain += tactics.second_card * other_card + tactics.second_crowd * other_cash
            self.gains[gap] = gain
            if gain > self.best and table.market.touches_card(gap):
                self.best = gain

    def _over_cash(self, slot: i64, cash: float) -> float:
        over = self._card[slot] - cash
        return self._chance[slot] * over if over > 0.0 else 0.0

    def _weigh_slot(
        self, table: Table, player: Player, plan: Plan, slot: i64, without: float
    ) -> None:
        tactics = plan.tactics
        pounds = plan.expected_cash(table, player, slot, 0)
        self._cash[slot] = (
            tactics.cash_share * plan.gain_of_money(pounds) + tactics.each_pound * pounds
        )
        if table.market.cards[slot] == NO_CARD:
            self._card[slot] = IMPOSSIBLE
            self._nearness[slot] = 0.0
            return
        toll = plan.expected_toll(table, slot, 0)
        self._card[slot] = plan.best_activation(table, player, NO_GAP, slot, toll, 0.0) - without
        card, own = table.card_in(slot), plan.own_around[slot]
        rivals = float(table.workers_around[slot] - own)
        self._chance[slot] = _chance(table, player, plan, card, slot, rivals)
        beside_own = tactics.beside_own_card if plan.taken[slot] > 0 else tactics.beside_own_cash
        self._nearness[slot] = (
            beside_own * float(own)
            + tactics.beside_rivals * rivals
            + plan.coming * tactics.beside_many_gaps * (GAPS_AROUND[slot] - 3.0)
            + plan.coming * tactics.beside_dear_card * float(card.price - 3)
        )


def _may_place_late(table: Table, player: Player) -> bool:
    return not player.event_card_used and table.event_card().power == PLACE


def _chance(
    table: Table, player: Player, plan: Plan, card: Card, slot: i64, rivals: float
) -> float:
    tactics = plan.tactics
    if card.kind == CHARACTER and not card.has_token:
        return tactics.character_share
    rivals += tactics.coming_contest * plan.coming * GAPS_AROUND[slot]
    # The more workers there are still to place, the longer the card must wait.
    rivals *= 1.0 + tactics.contest_for_each_worker * float(player.workers - 1)
    if card.kind != CHARACTER:
        return tactics.card_share / (1.0 + tactics.card_contest * rivals)
    tokens = float(max(table.market.token_counts[slot] - plan.taken[slot], i64(1)))
    return tactics.character_share / (1.0 + tactics.token_contest * rivals / tokens)
