"""What one player has, in a small form that a bot can try many moves on."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tablelog.domain.spyrium.engine.cards import (
    AS_THE_TOKEN,
    COUNTS_BUILDINGS,
    COUNTS_MONEY,
    COUNTS_RESIDENCE,
    COUNTS_SPYRIUM,
    COUNTS_TOKENS,
    COUNTS_WORKERS,
    NO_CROWD,
    NO_SYMBOL,
    SITE_DISCOUNT,
    USE_AGAIN,
    Card,
    Ending,
    Trade,
)
from tablelog.domain.spyrium.engine.player import BONUS_TO_COME, TOOK_MONEY, TOOK_WORKER, Player
from tablelog.domain.spyrium.engine.table import Table
from tablelog.domain.spyrium.engine.works import Catalogue

# The bonuses that are still to come.
BOTH_BONUSES: Final = 0
MONEY_BONUS: Final = 1
WORKER_BONUS: Final = 2
NO_BONUS: Final = 3


@final
class Estate:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.figures = catalogue.figures
        self.money = 0.0  # with the sums that a plan expects, so not always whole
        self.spyrium: i64 = 0
        self.workers: i64 = 0  # those available
        self.owned_workers: i64 = 0
        self.points: i64 = 0
        self.residence: i64 = 0  # the space on the track
        self.bonuses: i64 = NO_BONUS
        self.tokens: i64 = 0
        self.keeps_tokens = False
        self.sites: i64 = 0
        self.printed: i64 = 0  # the points on the buildings
        self.site_discount: i64 = 0
        self.lobbying_left: i64 = 0
        self.second_uses: i64 = 0  # those left in this round
        self.works = catalogue.empty()
        self.idle = self.works  # without the buildings that have been used in this round
        self.patents: Patents | None = None

        # Read only between rounds.
        self.turn_order: i64 = 0  # in the next round, from 0
        self.rivals_money = 0.0  # their mean
        self.rivals_workers = 0.0

    def read_between_rounds(self, table: Table, seat: i64) -> None:
        self.read(table.players[seat])
        self.end_the_round()
        starter = self.figures.starter_of(table.round + 1)
        self.turn_order = (seat + table.seats - starter) % table.seats
        money: i64 = 0
        workers: i64 = 0
        for rival in table.players:
            if rival.seat != seat:
                money += rival.money + rival.residence_value()
                workers += rival.owned_workers
        self.rivals_money = float(money) / float(table.seats - 1)
        self.rivals_workers = float(workers) / float(table.seats - 1)

    def read(self, player: Player) -> None:
        self.money = float(player.money)
        self.spyrium = max(player.spyrium, i64(0))
        self.workers = max(min(player.workers, self.figures.most_workers), i64(0))
        self.owned_workers = max(min(player.owned_workers, self.figures.most_workers), i64(0))
        self.points = player.points
        self.residence = player.residence
        self.bonuses = _bonuses_to_come(player)
        self.tokens = player.tokens
        self.keeps_tokens = player.commerce_uses > 0
        self.sites = player.buildings.total
        self.site_discount = player.site_discount
        self.lobbying_left = player.lobbying_left
        self.second_uses = player.taylorism_left
        cards, held = self.figures.cards, player.patents
        works = self._catalogue.empty()
        self.patents = None
        for index in range(held.count):
            card = cards[held.cards[index]]
            for _ in range(held.copies[index]):
                self.patents = Patents(card, self.patents)
                works = works.plus(card)
        idle, held = works, player.buildings
        self.printed = 0
        for index in range(held.count):
            card = cards[held.cards[index]]
            for copy in range(held.copies[index]):
                self.printed += card.points
                works = works.plus(card)
                if copy >= held.used[index]:
                    idle = idle.plus(card)
        self.works = works
        self.idle = idle

    def copy_from(self, other: Estate) -> None:
        self.money = other.money
        self.spyrium = other.spyrium
        self.workers = other.workers
        self.owned_workers = other.owned_workers
        self.points = other.points
        self.residence = other.residence
        self.bonuses = other.bonuses
        self.tokens = other.tokens
        self.keeps_tokens = other.keeps_tokens
        self.sites = other.sites
        self.printed = other.printed
        self.site_discount = other.site_discount
        self.lobbying_left = other.lobbying_left
        self.second_uses = other.second_uses
        self.works = other.works
        self.idle = other.idle
        self.patents = other.patents

    def end_the_round(self) -> None:
        self.idle = self._catalogue.empty()
        self.second_uses = 0

    def new_site_price(self) -> i64:
        price = self.figures.site * self.sites - self.site_discount
        return price if price > 0 else 0

    def add_building(self, card: Card) -> None:
        self.sites += 1
        self.printed += card.points
        self.works = self.works.plus(card)
        self.idle = self.idle.plus(card)

    def remove_building(self, card: Card) -> None:
        """It stays idle if it was, since it can be used first."""
        self.sites -= 1
        self.printed -= card.points
        self.works = self.works.minus(card)

    def add_patent(self, card: Card) -> None:
        self.patents = Patents(card, self.patents)
        self.works = self.works.plus(card)
        self.idle = self.idle.plus(card)
        if card.power == SITE_DISCOUNT:
            self.site_discount += card.power_amount
        elif card.power == NO_CROWD:
            self.lobbying_left += card.uses
        elif card.power == USE_AGAIN:
            self.second_uses += card.uses

    def trade(self, trade: Trade, token: i64, advances_below: i64) -> None:
        pay, gain = trade.pay, trade.gain
        if not pay.is_nothing:
            self.money -= float(self._amount(pay.money, token))
            self.spyrium -= self._amount(pay.spyrium, token)
            self.workers -= self._amount(pay.workers, token)
            self.points -= self._amount(pay.points, token)
        if gain.is_nothing:
            return
        if gain.money:
            self.money += float(self._amount(gain.money, token))
        if gain.spyrium:
            self.spyrium += self._amount(gain.spyrium, token)
        if gain.points:
            self.score(self._amount(gain.points, token))
        if gain.workers:
            self.recruit(self._amount(gain.workers, token))
        if gain.residence:
            self.take_residence_effects(gain.residence, advances_below)

    def take_residence_effects(self, count: i64, advances_below: i64) -> None:
        """They advance on the spaces below that one, and score on the others."""
        for _ in range(count):
            if self.residence < advances_below:
                self.residence += 1
            else:
                self.score(self.figures.residence[self.residence])

    def recruit(self, count: i64) -> None:
        gained = min(count, self.figures.most_workers - self.owned_workers)
        self.owned_workers += gained
        self.workers += gained

    def score(self, points: i64) -> None:
        """Of the two bonuses, the worker is taken first."""
        self.points += points
        figures = self.figures
        if self.bonuses == BOTH_BONUSES and self.points >= figures.first_bonus_points:
            self.bonuses = MONEY_BONUS
            self.recruit(1)
        if self.bonuses != NO_BONUS and self.points >= figures.second_bonus_points:
            if self.bonuses == MONEY_BONUS:
                self.money += float(figures.bonus_money)
            else:
                self.recruit(1)
            self.bonuses = NO_BONUS

    def patent_points(self, ending: Ending) -> i64:
        count = self._counted_by(ending)
        if count <= 0:
            return 0
        if ending.per > 1:  # Dividing is slow.
            count //= ending.per
        return min(count * ending.points, self.figures.most_patent_points)

    def _counted_by(self, ending: Ending) -> i64:
        counts = ending.counts
        if counts == COUNTS_SPYRIUM:
            return self.spyrium
        if counts == COUNTS_MONEY:
            return i64(self.money)
        if counts == COUNTS_RESIDENCE:
            return self.figures.residence[self.residence]
        if counts == COUNTS_WORKERS:
            return self.owned_workers
        if counts == COUNTS_TOKENS:
            return self.tokens
        if ending.symbol == NO_SYMBOL:
            return self.sites if counts == COUNTS_BUILDINGS else self.printed
        return self.works.count_bearing(ending.symbol, counts != COUNTS_BUILDINGS)

    def _amount(self, amount: i64, token: i64) -> i64:
        if amount >= 0:
            return amount
        return token if amount == AS_THE_TOKEN else self.owned_workers


@final
@mypyc_attr(acyclic=True)
class Patents:
    """A chain, so that an estate's copy can add a patent and share the rest."""

    def __init__(self, card: Card, rest: Patents | None) -> None:
        self.card = card
        self.rest = rest


def _bonuses_to_come(player: Player) -> i64:
    if player.bonus == BONUS_TO_COME:
        return BOTH_BONUSES
    if player.second_bonus:
        return NO_BONUS
    if player.bonus == TOOK_WORKER:
        return MONEY_BONUS
    return WORKER_BONUS if player.bonus == TOOK_MONEY else NO_BONUS
