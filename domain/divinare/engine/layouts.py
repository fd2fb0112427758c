"""Where a round's unknown cards may lie, and how likely each way is.

The model is that whoever picks a card picks it blindly from their hand. A card that nobody has
named is then as likely to be any that is left, so it is enough to follow the named ones: a red
that the neighbour plays is either the red they were given or a new one, each with its weight.

A layout is the piles at one moment: the hands, then the three that are named below.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tablelog.domain.divinare.engine.piles import BLANK, count_of, named, size_of, without

# After the hands.
ON_THE_WAY: Final[i64] = 0
PLAYED: Final[i64] = 1
SHOWN: Final[i64] = 2  # cards that were played unseen, and that the boards have shown since
OTHER_PILES: Final[i64] = 3

_EMPTY: Final[i64] = -1
_HASH_BITS: Final[i64] = (1 << 50) - 1


@final
class Layouts:
    """Layouts with their weights. Adding one again adds to its weight."""

    def __init__(self, width: i64, room: i64) -> None:
        self.width = width  # piles in a layout
        self.count: i64 = 0
        self.piles = vec[i64]()  # of all layouts, end to end
        self.weights = vec[float]()
        self.total = 0.0
        self._slots = vec[i64]([_EMPTY] * (room * 2 + 1))

    def add(self, piles: vec[i64], weight: float) -> i64:
        """Gives the layout's number."""
        code: i64 = 0
        for pile in piles:
            code = (code * 1021 + pile) & _HASH_BITS
        slot = code % 2147483647 % len(self._slots)
        while self._slots[slot] != _EMPTY and not self._is(self._slots[slot], piles):
            slot = slot + 1 if slot + 1 < len(self._slots) else i64(0)
        if self._slots[slot] == _EMPTY:
            self._slots[slot] = self.count
            self.count += 1
            self.weights = append(self.weights, 0.0)
            for pile in piles:
                self.piles = append(self.piles, pile)
        layout = self._slots[slot]
        self.weights[layout] += weight
        self.total += weight
        return layout

    def _is(self, layout: i64, piles: vec[i64]) -> bool:
        index: i64 = 0
        while index < self.width and self.piles[layout * self.width + index] == piles[index]:
            index += 1
        return index == self.width

    def read(self, layout: i64, piles: vec[i64]) -> None:
        for index in range(self.width):
            piles[index] = self.piles[layout * self.width + index]

    def chance(self, layout: i64) -> float:
        return self.weights[layout] / self.total

    def cards(self, layout: i64) -> i64:
        """All its piles together."""
        cards: i64 = 0
        for index in range(self.width):
            cards += self.piles[layout * self.width + index]
        return cards

    def left_in_deck(self, layout: i64, deck: i64) -> i64:
        return without(deck, named(self.cards(layout)))

    def fits(self, layout: i64, deck: i64) -> bool:
        """Whether the deck has a card for each blank."""
        return count_of(self.cards(layout), BLANK) <= size_of(self.left_in_deck(layout, deck))
