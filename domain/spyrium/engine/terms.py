"""What an action takes from its player and gives them. Play and the bots both go by it."""

from typing import final

from mypy_extensions import i64

from tablelog.domain.spyrium.engine.cards import NO_CARD, PLACE, Amounts, Card, Trade
from tablelog.domain.spyrium.engine.move import (
    ACTIVATE,
    CASH,
    LOBBYING,
    PLACE_WORKER,
    USE,
    USE_EVENT_CARD,
    building_of,
    has_flag,
    kind_of,
    option_of,
    seat_of,
    slot_of,
    value_of,
)
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.prices import cash_due, price_due
from tablelog.domain.spyrium.engine.table import Table
from tablelog.domain.spyrium.engine.trades import points_per_worker, workers_due


@final
class Terms:
    """`work_out` a move, and then read the figures. It leaves out the card and the bonuses."""

    def __init__(self) -> None:
        self.money_paid: i64 = 0
        self.spyrium_paid: i64 = 0
        self.workers_paid: i64 = 0  # available ones; not the one that is taken back
        self.points_paid: i64 = 0
        self.money_gained: i64 = 0
        self.spyrium_gained: i64 = 0
        self.workers_gained: i64 = 0  # new ones, of which those over the limit are lost
        self.points_gained: i64 = 0
        self.residence_effects: i64 = 0

    def clear(self) -> None:
        self.money_paid = self.spyrium_paid = self.workers_paid = self.points_paid = 0
        self.money_gained = self.spyrium_gained = self.workers_gained = self.points_gained = 0
        self.residence_effects = 0

    def work_out(self, table: Table, move: i64) -> None:
        """Of a move that is not played yet. A choice or a pass comes to nothing."""
        self.clear()
        kind, player = kind_of(move), table.players[seat_of(move)]
        if kind == PLACE_WORKER:
            self.workers_paid = 1
        elif kind == CASH:
            self.money_gained = cash_due(player, table.crowd(slot_of(move)))
        elif kind == ACTIVATE:
            card = table.card_in(slot_of(move))
            crowd = table.crowd(slot_of(move))
            if has_flag(move, LOBBYING):
                crowd = 0
            self.money_paid = price_due(player, card, crowd, building_of(move))
            self.add_trade(player, card.once, value_of(move))
        elif kind == USE:
            self.add_use(player, table.figures.cards[building_of(move)], option_of(move))
        elif kind == USE_EVENT_CARD:
            self._add_event_card(player, table.event_card(), move)

    def add_trade(self, player: Player, trade: Trade, token: i64) -> None:
        self._add_cost(player, trade.pay, token)
        self.workers_paid += player.amount_of(trade.pay.workers, token)
        self._add_gain(player, trade.gain, token)

    def add_use(self, player: Player, building: Card, option: i64) -> None:
        """As the player's patents change it, whether or not they own the building."""
        trade = building.options[option]
        workers = workers_due(player, building, trade)
        self._add_cost(player, trade.pay, 0)
        self.workers_paid += workers
        self._add_gain(player, trade.gain, 0)
        if player.changes_uses:
            self.points_gained += workers * points_per_worker(player, building)

    def _add_event_card(self, player: Player, card: Card, move: i64) -> None:
        self.add_trade(player, card.once, value_of(move))
        if card.power == PLACE:
            self.workers_paid += 1
        elif building_of(move) != NO_CARD:
            self.add_use(player, player.figures.cards[building_of(move)], option_of(move))
        else:
            self.add_trade(player, card.options[option_of(move)], value_of(move))

    def _add_cost(self, player: Player, pay: Amounts, token: i64) -> None:
        """All but the workers, which a patent may spare."""
        self.money_paid += player.amount_of(pay.money, token)
        self.spyrium_paid += player.amount_of(pay.spyrium, token)
        self.points_paid += player.amount_of(pay.points, token)

    def _add_gain(self, player: Player, gain: Amounts, token: i64) -> None:
        self.money_gained += player.amount_of(gain.money, token)
        self.spyrium_gained += player.amount_of(gain.spyrium, token)
        self.workers_gained += player.amount_of(gain.workers, token)
        self.points_gained += player.amount_of(gain.points, token)
        self.residence_effects += gain.residence
