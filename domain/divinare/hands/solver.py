"""Decides exactly whether a round's unknown cards can be filled in so that every card was held.

Each deal, gift and remaining hand is four numbers, one for each colour. Cards are conserved,
which makes linear equations; the round is possible if they have a solution.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tablelog.domain.divinare.actions import COLOURS, UNKNOWN, Cards, face_down
from tablelog.domain.divinare.hands.equations import Equations
from tablelog.domain.divinare.movements import ARRIVE, DEAL, GIVE, PLAY, REPLACE, History

_COLOURS = range(len(COLOURS))
_NO_LIMIT = 999


@lru_cache(maxsize=20_000)
def possible(history: History, seats: int, deck: tuple[int | None, ...]) -> bool:
    """`deck` is how many cards there are of each colour, or None for no limit."""
    model = _Model(seats, deck)
    for kind, seat, cards in history:
        model.move(kind, seat, cards)
    return model.solvable()


class _Model:
    def __init__(self, seats: int, deck: Sequence[int | None]) -> None:
        self.equations = Equations()
        self.deck = deck
        # A hand is some bundles, less the cards played from it since it was last settled.
        self.bundles: list[list[list[int]]] = [[] for _ in range(seats)]
        self.spent = [[0] * len(COLOURS) for _ in range(seats)]
        self.sizes = [0] * seats
        self.gifts: dict[int, tuple[list[int], int]] = {}
        self.dealt: list[list[int]] = []
        self.replacements: list[list[int]] = []
        self.discarded: list[list[int]] = []
        self.played = [0] * len(COLOURS)
        self.in_round = [self.equations.variable(0, limit or _NO_LIMIT) for limit in deck]

    def bundle(self, cards: Cards) -> list[int]:
        """A variable for each colour: how many of these cards have it."""
        variables = [self.equations.variable(n, n + cards[UNKNOWN]) for n in cards[:UNKNOWN]]
        self.equations.require(variables, (), sum(cards))
        return variables

    def move(self, kind: str, seat: int, cards: Cards) -> None:
        if kind == PLAY and cards[0] == UNKNOWN:
            self.discarded.append(self.bundle(face_down(1)))
            self.sizes[seat] -= 1
            self.settle(seat, self.discarded[-1:])
        elif kind == PLAY:
            self.spent[seat][cards[0]] += 1
            self.played[cards[0]] += 1
            self.sizes[seat] -= 1
        elif kind == GIVE:
            gift = self.bundle(cards)
            self.gifts[seat] = gift, sum(cards)
            self.sizes[seat] -= sum(cards)
            self.settle(seat, [gift])
        elif kind == ARRIVE:
            self.conserve()
            for giver, (gift, size) in self.gifts.items():
                self.bundles[giver - 1].append(gift)
                self.sizes[giver - 1] += size
            self.gifts = {}
        else:
            if kind == REPLACE:
                self.settle(seat, [])
                self.discarded += self.bundles[seat]
            self.bundles[seat], self.sizes[seat] = [self.bundle(cards)], sum(cards)
            if kind == DEAL:
                self.dealt += self.bundles[seat]
            else:
                self.replacements += self.bundles[seat]

    def settle(self, seat: int, leaving: list[list[int]]) -> None:
        """Name what is left of a hand, which also says that nothing in it went below zero."""
        kept = self.bundle(face_down(self.sizes[seat]))
        for c in _COLOURS:
            sources = [bundle[c] for bundle in self.bundles[seat]]
            sinks = [bundle[c] for bundle in (kept, *leaving)]
            self.equations.require(sources, sinks, self.spent[seat][c])
        self.bundles[seat], self.spent[seat] = [kept], [0] * len(COLOURS)

    def conserve(self) -> None:
        """Follows from the other equations, but lets the search see a full deck at once."""
        held = [bundle for hand in self.bundles for bundle in hand]
        around = [*held, *(gift for gift, _ in self.gifts.values()), *self.discarded]
        for c in _COLOURS:
            sources = [self.in_round[c], *(bundle[c] for bundle in self.replacements)]
            self.equations.require(sources, [bundle[c] for bundle in around], self.played[c])

    def solvable(self) -> bool:
        for seat, bundles in enumerate(self.bundles):
            if len(bundles) > 1 or any(self.spent[seat]):
                self.settle(seat, [])
        self.conserve()
        for c, limit in enumerate(self.deck):
            self.equations.require([bundle[c] for bundle in self.dealt], [self.in_round[c]], 0)
            if limit == 0:
                self.equations.require([self.in_round[c]], (), 0)
        return self.equations.solvable()
