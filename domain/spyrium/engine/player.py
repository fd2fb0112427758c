"""One player's part of the state."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from tablelog.domain.spyrium.engine.arrays import copy_into, fill, zeros
from tablelog.domain.spyrium.engine.cards import (
    AS_THE_TOKEN,
    CASH_BONUS,
    KEEP_TOKENS,
    NO_CROWD,
    NO_WORKERS,
    SITE_DISCOUNT,
    USE_AGAIN,
    WORKER_POINTS,
    Card,
)
from tablelog.domain.spyrium.engine.figures import Figures
from tablelog.domain.spyrium.engine.grid import GAPS, SLOTS
from tablelog.domain.spyrium.engine.holdings import Holdings

# What became of the first bonus.
BONUS_TO_COME: Final = 0
TOOK_WORKER: Final = 1
TOOK_MONEY: Final = 2
BONUS_LAPSED: Final = 3


@final
class Player:
    def __init__(self, seat: i64, figures: Figures) -> None:
        self.seat = seat
        self.figures = figures
        self.money: i64 = 0
        self.spyrium: i64 = 0
        self.owned_workers: i64 = 0
        self.points: i64 = 0
        self.residence: i64 = 0  # the space on the track, not its value
        self.bonus: i64 = BONUS_TO_COME
        self.second_bonus = False
        self.tokens: i64 = 0  # those kept
        self.buildings = Holdings(len(figures.cards))
        self.patents = Holdings(len(figures.cards))

        # What the patents come to together.
        self.cash_bonus: i64 = 0
        self.site_discount: i64 = 0
        self.changes_uses = False  # a patent changes what some buildings take or give
        self.lobbying_uses: i64 = 0
        self.taylorism_uses: i64 = 0
        self.commerce_uses: i64 = 0

        # What lasts for one round.
        self.workers: i64 = 0  # those available
        self.placed = zeros(GAPS)  # by gap: the player's workers in it
        self.in_market: i64 = 0  # their sum
        self.second_phase = False
        self.passed = False
        self.event_card_used = False
        self.lobbying_left: i64 = 0
        self.taylorism_left: i64 = 0
        self.commerce_left: i64 = 0

        # No rule reads these. They tell a review what the engine has played of the round.
        self.activations = zeros(SLOTS)  # by slot
        self.money_cashed: i64 = 0

    def copy_from(self, other: Player) -> None:
        self.money = other.money
        self.spyrium = other.spyrium
        self.owned_workers = other.owned_workers
        self.points = other.points
        self.residence = other.residence
        self.bonus = other.bonus
        self.second_bonus = other.second_bonus
        self.tokens = other.tokens
        self.buildings.copy_from(other.buildings)
        self.patents.copy_from(other.patents)
        self.cash_bonus = other.cash_bonus
        self.site_discount = other.site_discount
        self.changes_uses = other.changes_uses
        self.lobbying_uses = other.lobbying_uses
        self.taylorism_uses = other.taylorism_uses
        self.commerce_uses = other.commerce_uses
        self.workers = other.workers
        copy_into(self.placed, other.placed, GAPS)
        self.in_market = other.in_market
        self.second_phase = other.second_phase
        self.passed = other.passed
        self.event_card_used = other.event_card_used
        self.lobbying_left = other.lobbying_left
        self.taylorism_left = other.taylorism_left
        self.commerce_left = other.commerce_left
        copy_into(self.activations, other.activations, SLOTS)
        self.money_cashed = other.money_cashed

    def ready(self) -> None:
        """Resets what lasts for one round."""
        self.workers = self.owned_workers
        self.second_phase = False
        self.passed = False
        self.event_card_used = False
        self.lobbying_left = self.lobbying_uses
        self.taylorism_left = self.taylorism_uses
        self.commerce_left = self.commerce_uses
        self.buildings.ready()
        fill(self.activations, 0)
        self.money_cashed = 0

    def leave_the_market(self) -> None:
        fill(self.placed, 0)
        self.in_market = 0

    def residence_value(self) -> i64:
        return self.figures.residence[self.residence]

    def amount_of(self, amount: i64, token: i64) -> i64:
        """An edition gives an amount as a number, as the token's value, or as one a worker."""
        if amount >= 0:
            return amount
        return token if amount == AS_THE_TOKEN else self.owned_workers

    def recruit(self, count: i64) -> None:
        gained = max(min(count, self.figures.most_workers - self.owned_workers), 0)
        self.owned_workers += gained
        self.workers += gained

    def add_patent(self, patent: Card) -> None:
        self.patents.add(patent.number)
        if patent.power == CASH_BONUS:
            self.cash_bonus += patent.power_amount
        elif patent.power == SITE_DISCOUNT:
            self.site_discount += patent.power_amount
        elif patent.power in (NO_WORKERS, WORKER_POINTS):
            self.changes_uses = True
        elif patent.power == NO_CROWD:
            self.lobbying_uses += patent.uses
            self.lobbying_left += patent.uses
        elif patent.power == USE_AGAIN:
            self.taylorism_uses += patent.uses
            self.taylorism_left += patent.uses
        elif patent.power == KEEP_TOKENS:
            self.commerce_uses += patent.uses
            self.commerce_left += patent.uses
