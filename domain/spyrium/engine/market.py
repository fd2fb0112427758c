"""The nine cards of a round, with their number tokens."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from tablelog.domain.spyrium.engine.arrays import fill, zeros
from tablelog.domain.spyrium.engine.cards import NO_CARD
from tablelog.domain.spyrium.engine.grid import FIRST_SLOT, SECOND_SLOT, SLOTS

MOST_TOKENS: Final = 8  # on one card: twice what the largest table lays


@final
class Market:
    def __init__(self) -> None:
        self.cards = zeros(SLOTS)  # by slot: a card's number, or NO_CARD
        self.token_counts = zeros(SLOTS)
        self._tokens = zeros(SLOTS * MOST_TOKENS)
        fill(self.cards, NO_CARD)

    def copy_from(self, other: Market) -> None:
        for slot in range(SLOTS):
            self.lay(slot, other.cards[slot])
            for index in range(other.token_counts[slot]):
                self.add_token(slot, other.token(slot, index))

    def clear(self) -> None:
        fill(self.cards, NO_CARD)
        fill(self.token_counts, 0)

    def lay(self, slot: i64, card: i64) -> None:
        """With no tokens yet. NO_CARD empties the slot."""
        self.cards[slot] = card
        self.token_counts[slot] = 0

    def touches_card(self, gap: i64) -> bool:
        first, second = FIRST_SLOT[gap], SECOND_SLOT[gap]
        return self.cards[first] != NO_CARD or self.cards[second] != NO_CARD

    def token(self, slot: i64, index: i64) -> i64:
        """A card's tokens are in rising order."""
        return self._tokens[slot * MOST_TOKENS + index]

    def add_token(self, slot: i64, token: i64) -> None:
        first = slot * MOST_TOKENS
        place = first + self.token_counts[slot]
        while place > first and self._tokens[place - 1] > token:
            self._tokens[place] = self._tokens[place - 1]
            place -= 1
        self._tokens[place] = token
        self.token_counts[slot] += 1

    def take_token(self, slot: i64, token: i64) -> None:
        self.token_counts[slot] -= 1
        first = slot * MOST_TOKENS
        for place in range(first, first + self.token_counts[slot]):
            if self._tokens[place] >= token:
                self._tokens[place] = self._tokens[place + 1]
