"""The workers around each card, as one player expects them to come and go."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.spyrium.engine.arrays import zeros
from tablelog.domain.spyrium.engine.cards import NO_CARD
from tablelog.domain.spyrium.engine.grid import FIRST_SLOT, GAPS, SECOND_SLOT, SLOTS
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.table import Table
from tablelog.domain.spyrium.engine.tactics import Tactics

# By slot: the number of gaps that touch it.
GAPS_AROUND: Final = vec[float]([2.0, 3.0, 2.0, 3.0, 4.0, 3.0, 2.0, 3.0, 2.0])


@final
class Crowds:
    """`survey` a table, and then read the figures. Each array is by slot."""

    def __init__(self, tactics: Tactics) -> None:
        self._tactics = tactics
        self.coming = 0.0  # the workers that the others may still place, for each gap
        self.own = zeros(SLOTS)
        self.rivals = vec[float]([0.0] * SLOTS)
        # The pounds that a worker who stands there already is expected to get, and to pay.
        self.cash = vec[float]([0.0] * SLOTS)
        self.toll = vec[float]([0.0] * SLOTS)
        # By seat, a bit for each slot that the rival stands beside.
        self._beside = zeros(8)

    def survey(self, table: Table, player: Player) -> None:
        tactics, own, around = self._tactics, self.own, table.workers_around
        for slot in range(SLOTS):
            own[slot] = 0
        coming: i64 = 0
        for other in table.players:
            if not other.second_phase and other is not player:
                coming += other.workers
            beside: i64 = 0
            if other.in_market > 0:
                placed = other.placed
                for gap in range(GAPS):
                    count = placed[gap]
                    if count > 0:
                        first, second = FIRST_SLOT[gap], SECOND_SLOT[gap]
                        beside |= i64(1) << first | i64(1) << second
                        if other is player:
                            own[first] += count
                            own[second] += count
            self._beside[other.seat] = beside
        self.coming = float(max(coming, i64(0))) / float(GAPS)

        # The more turns a player has ahead, the more of a crowd has left by the time.
        turns = float(player.in_market)
        if player.second_phase or player.workers <= 0:
            at_cash, at_toll = tactics.late_rivals_at_cash, tactics.late_rivals_at_toll
        else:
            at_cash, at_toll = tactics.rivals_at_cash, tactics.rivals_at_toll
            turns += float(player.workers)
        at_cash /= 1.0 + tactics.cash_fading * turns
        at_toll /= 1.0 + tactics.toll_fading * turns
        cards, bonus = table.market.cards, float(player.cash_bonus)
        for slot in range(SLOTS):
            rivals = float(around[slot] - own[slot])
            self.rivals[slot] = rivals
            if cards[slot] == NO_CARD:
                self.cash[slot] = bonus
                continue
            fellows, late = float(own[slot] - 1), self.coming * GAPS_AROUND[slot]
            cash = at_cash * rivals + tactics.own_at_cash * fellows + tactics.coming_at_cash * late
            toll = at_toll * rivals + tactics.own_at_toll * fellows + tactics.coming_at_toll * late
            self.cash[slot] = bonus + cash
            self.toll[slot] = toll

    def threat(self, table: Table, player: Player, slot: i64) -> float:
        """The rivals beside a card who can pay about its price. Those still placing count less."""
        if self.rivals[slot] == 0.0:
            return 0.0
        tactics, price, crowd = self._tactics, table.card_in(slot).price, table.crowd(slot)
        threat = 0.0
        for rival in table.players:
            if rival is player or self._beside[rival.seat] >> slot & 1 == 0:
                continue
            due = price if rival.lobbying_left > 0 else price + crowd
            share = 1.0 if rival.money >= due else tactics.poor_rival
            if not rival.second_phase and rival.workers > 0:
                share /= 1.0 + tactics.placing_rival * float(rival.workers)
            threat += share
        return threat
