"""What chance can still bring: the decks, the event cards and the bag of tokens."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tablelog.domain.engine.dice import Dice
from tablelog.domain.spyrium.engine.arrays import copy_into, fill, zeros
from tablelog.domain.spyrium.engine.cards import NO_CARD
from tablelog.domain.spyrium.engine.figures import Figures


@final
class Supply:
    def __init__(self, figures: Figures) -> None:
        self._figures = figures
        self.cards_left = figures.copies[:]  # at `Figures.pile_of(round) + card`
        self.event_cards_left = zeros(len(figures.event_cards))  # 0 once it has been current
        self.tokens_drawn = zeros(len(figures.token_values))  # in the order of the values
        self.all_tokens_drawn: i64 = 0
        fill(self.event_cards_left, 1)

    def copy_from(self, other: Supply) -> None:
        copy_into(self.cards_left, other.cards_left, len(other.cards_left))
        copy_into(self.event_cards_left, other.event_cards_left, len(other.event_cards_left))
        copy_into(self.tokens_drawn, other.tokens_drawn, len(other.tokens_drawn))
        self.all_tokens_drawn = other.all_tokens_drawn

    def pick_event_card(self, dice: Dice) -> i64:
        """NO_CARD if none is left. It stays in the supply until it is made current."""
        return _pick(self.event_cards_left, 0, len(self.event_cards_left), dice)

    def pick_card(self, pile: i64, dice: Dice) -> i64:
        return _pick(self.cards_left, pile, len(self._figures.cards), dice)

    def take_card(self, pile: i64, card: i64) -> None:
        """A record at fault may have dealt more copies than there are."""
        if self.cards_left[pile + card] > 0:
            self.cards_left[pile + card] -= 1

    def pick_token(self, dice: Dice) -> i64:
        """The bag is refilled whole whenever it is empty."""
        values, each = self._figures.token_values, self._figures.tokens_each
        put_in = each * (self.all_tokens_drawn // (each * len(values)) + 1)
        in_bag: i64 = 0
        for index in range(len(values)):
            in_bag += max(put_in - self.tokens_drawn[index], 0)
        drawn = dice.below(in_bag)
        for index in range(len(values)):
            drawn -= max(put_in - self.tokens_drawn[index], 0)
            if drawn < 0:
                return values[index]
        raise AssertionError("the bag is never empty")

    def take_token(self, token: i64) -> None:
        self.all_tokens_drawn += 1
        values = self._figures.token_values
        for index in range(len(values)):
            if values[index] == token:
                self.tokens_drawn[index] += 1


def _pick(copies: vec[i64], first: i64, cards: i64, dice: Dice) -> i64:
    """One of so many cards, whose copies are counted from `first` on."""
    total: i64 = 0
    for card in range(cards):
        total += copies[first + card]
    drawn = dice.below(total)
    for card in range(cards):
        drawn -= copies[first + card]
        if drawn < 0:
            return card
    return NO_CARD
