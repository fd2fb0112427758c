"""What one more worker in each gap would add to a plan."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.spyrium.engine.cards import CHARACTER, NO_CARD, PLACE
from tablelog.domain.spyrium.engine.crowds import GAPS_AROUND
from tablelog.domain.spyrium.engine.grid import FIRST_SLOT, GAPS, NO_GAP, SECOND_SLOT, SLOTS
from tablelog.domain.spyrium.engine.plan import Plan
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
        tactics, crowds = plan.tactics, plan.crowds
        is_empty = table.market.cards[slot] == NO_CARD
        # The new worker meets one more of its own than those who stand there do.
        pounds = crowds.cash[slot] if is_empty else crowds.cash[slot] + tactics.own_at_cash
        cash = tactics.cash_share * plan.gain_of_money(pounds) + tactics.each_pound * pounds
        self._cash[slot] = cash
        if is_empty:
            self._card[slot] = IMPOSSIBLE
            self._nearness[slot] = 0.0
            return
        card, toll = table.card_in(slot), crowds.toll[slot] + tactics.own_at_toll
        gain = plan.best_activation(table, player, NO_GAP, slot, toll, 0.0) - without
        gain += tactics.printed_points * float(card.points)
        self._card[slot] = gain
        if gain > cash:
            self._chance[slot] = _chance(table, player, plan, slot, gain - cash)
        beside_own = tactics.beside_own_card if plan.taken[slot] > 0 else tactics.beside_own_cash
        self._nearness[slot] = (
            beside_own * float(crowds.own[slot])
            + tactics.beside_rivals * crowds.rivals[slot]
            + crowds.coming * tactics.beside_many_gaps * (GAPS_AROUND[slot] - 3.0)
            + crowds.coming * tactics.beside_dear_card * float(card.price - 3)
        )


def _may_place_late(table: Table, player: Player) -> bool:
    return not player.event_card_used and table.event_card().power == PLACE


def _chance(table: Table, player: Player, plan: Plan, slot: i64, gain: float) -> float:
    tactics, crowds, card = plan.tactics, plan.crowds, table.card_in(slot)
    if card.kind == CHARACTER and not card.has_token:
        return tactics.character_share
    rivals = crowds.threat(table, player, slot)
    rivals += tactics.coming_contest * crowds.coming * GAPS_AROUND[slot]
    rivals *= 1.0 + tactics.prize_contest * gain
    # The more workers there are still to place, the longer the card must wait.
    rivals *= 1.0 + tactics.contest_for_each_worker * float(player.workers - 1)
    if card.kind != CHARACTER:
        return tactics.card_share / (1.0 + tactics.card_contest * rivals)
    tokens = float(max(table.market.token_counts[slot] - plan.taken[slot], i64(1)))
    return tactics.character_share / (1.0 + tactics.token_contest * rivals / tokens)
