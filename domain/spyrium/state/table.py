"""The table: the players, the market and the round's event card."""

from __future__ import annotations

from typing import NamedTuple, Self

from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.unchecked import Need, Unchecked
from tablelog.domain.spyrium.actions import UNKNOWN_CARD, Laid
from tablelog.domain.spyrium.components.cards import Card
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, GAPS_OF_SLOT, SLOTS, SLOTS_OF_GAP
from tablelog.domain.spyrium.state.player import Player
from tablelog.domain.spyrium.state.reliance import Reliance
from tablelog.domain.spyrium.state.unknowns import TableUnknowns


class Gain(NamedTuple):
    """An entry of the score sheet."""

    round: int
    seat: int
    why: str
    points: int


class DealtSoFar(NamedTuple):
    """What chance has brought so far, which limits what it can still bring."""

    event_cards: tuple[str, ...] = ()
    cards: tuple[tuple[str, str], ...] = ()  # deck and card
    tokens: tuple[int, ...] = ()
    announced: Laid | None = None  # last round's future event card, which is due in this one

    def plus(
        self,
        event_cards: tuple[str, ...] = (),
        cards: tuple[tuple[str, str], ...] = (),
        tokens: tuple[int, ...] = (),
    ) -> DealtSoFar:
        return DealtSoFar(
            self.event_cards + event_cards, self.cards + cards, self.tokens + tokens, self.announced
        )


class Table:
    def __init__(self, conditions: Conditions[Figures]) -> None:
        self.conditions = conditions
        self.figures = conditions.figures
        self.players = [Player(seat, self.figures) for seat in range(len(conditions.players))]
        self.gains: tuple[Gain, ...] = ()
        self.dealt = DealtSoFar()
        self.reliance = [Reliance()] * len(self.players)  # by seat
        self.unknown = TableUnknowns()
        self.unchecked: frozenset[Unchecked] = frozenset()
        self.round = 0
        self.future: Laid | None = None
        self.begin_round(0)
        self.over = True

    def begin_round(self, number: int) -> None:
        follows = number == self.round + 1 and self.future != UNKNOWN_CARD
        event_cards, cards, tokens, _ = self.dealt
        self.dealt = DealtSoFar(event_cards, cards, tokens, self.future if follows else None)
        self.round = number
        self.over = False
        self.turn = self.start
        self.future = None
        self.market_laid = self.begun = False
        # Who must choose before play goes on, and how many residence effects they have left.
        self.chooser: int | None = None
        self.residence_effects = 0
        self.clear_market()

    def clear_market(self) -> None:
        self.current: Laid | None = None
        self.market: list[Laid | None] = [None] * len(SLOTS)
        self.gaps: list[tuple[int, ...]] = [()] * len(GAPS)  # the seats of the workers in each
        self.unknown = self.unknown.in_a_new_round()

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__ = self.__dict__.copy()
        other.players = [player.copy() for player in self.players]
        other.reliance = self.reliance[:]
        other.market = self.market[:]
        other.gaps = self.gaps[:]
        return other

    @property
    def last_round(self) -> int:
        return len(self.figures.decks)

    @property
    def start(self) -> int:
        """The seat that starts this round."""
        return (self.conditions.starter + max(self.round - 1, 0)) % len(self.players)

    @property
    def deck(self) -> str:
        return self.figures.decks[self.round - 1]

    @property
    def event_card(self) -> Card | None:
        """None while it is not laid out, or not known."""
        return self.figures.event_cards.get(self.current.card) if self.current else None

    def card_in(self, slot: int) -> Card | None:
        """None if the slot is empty, or its card is not known."""
        laid = self.market[slot]
        return self.figures.cards.get(laid.card) if laid else None

    def crowd(self, slot: int, seat: int, gap: int) -> int:
        """The workers around a slot, less the one that the seat takes back from the gap."""
        around = GAPS_OF_SLOT[slot]
        workers = sum(len(self.gaps[other]) for other in around)
        return workers - 1 if gap in around and seat in self.gaps[gap] else workers

    def touches_card(self, gap: int) -> bool:
        first, second = SLOTS_OF_GAP[gap]
        return self.market[first] is not None or self.market[second] is not None

    def gaps_of(self, seat: int) -> list[int]:
        return [gap for gap, seats in enumerate(self.gaps) if seat in seats]

    def to_move(self) -> int | None:
        if self.over or not (self.begun or (self.market_laid and self.current)):
            return None
        return self.turn if self.chooser is None else self.chooser

    def note_hole(self) -> None:
        if not self.unknown.has_holes:
            self.unknown = self.unknown._replace(has_holes=True)

    def leave_unchecked(self, need: Need, seat: int | None = None, where: str = "") -> None:
        self.note_hole()
        self.unchecked |= {Unchecked(need, self.round, seat, where)}
