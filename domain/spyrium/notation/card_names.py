"""The cards print no names, so people call them by family and price. Finds the card meant."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from tablelog.domain.events.lines import Event, Round, Skip, StepEvent, UnknownStep
from tablelog.domain.spyrium.actions import Activate, Holds, Laid, Market, MarketSeen
from tablelog.domain.spyrium.components.cards import CHARACTER
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, SLOTS_OF_GAP
from tablelog.domain.text.phrases import listed
from tablelog.domain.text.words import Words

POUNDS = "£"
NOT_IN_EDITION = ". If the box has it, add it to an edition: `tablelog edition init spyrium`."


def family_of(card: str) -> str:
    return re.sub(r"-[0-9]+$", "", card)


class Named(NamedTuple):
    """The cards that some words could mean, and where those words begin."""

    cards: Sequence[str]
    at: int


class _Shown:
    """Which cards the lines above have put where. It judges nothing."""

    def __init__(self, figures: Figures, events: Iterable[Event]) -> None:
        self.figures = figures
        self.round = 0
        self.market: list[Laid | None] = [None] * len(SLOTS)
        self.owned: dict[int, list[str]] = {}
        self.all_told = True  # whether a seat that `told` lacks has all its cards in `owned`
        self.told: dict[int, bool] = {}
        played = True
        for event in events:
            if isinstance(event, Round):
                if event.number != self.round + 1 or not played:
                    self.all_told, self.told = False, {}
                self.round, self.market, played = event.number, [None] * len(SLOTS), False
                continue
            played = played or isinstance(event, StepEvent)
            if isinstance(event, Activate):
                self._activate(event)
            elif isinstance(event, Market | MarketSeen):
                self.market = list(event.cards)
            elif isinstance(event, Skip):
                self.all_told, self.told = False, {}
            elif isinstance(event, UnknownStep):
                self.told[event.seat] = False
            elif isinstance(event, Holds) and event.owns is not None:
                self.owned[event.seat], self.told[event.seat] = list(event.owns), True
                played = True

    def _activate(self, step: Activate) -> None:
        card = self.figures.cards.get(self.in_slot(step.slot) or step.card or "")
        owned = self.owned.setdefault(step.seat, [])
        if card is None:
            self.told[step.seat] = False
        elif card.kind != CHARACTER:
            self.market[step.slot] = None
            if step.replacing in owned:
                owned.remove(step.replacing)
            owned.append(card.id)

    def in_slot(self, slot: int) -> str | None:
        laid = self.market[slot]
        return laid.card if laid and laid.card in self.figures.cards else None

    def in_decks(self, first_round: int) -> set[str]:
        """The cards that can have come out from that round to this."""
        decks = self.figures.decks[max(first_round - 1, 0) : self.round]
        return {card for deck in decks for card in self.figures.piles[deck]}

    def owned_by(self, seat: int) -> Collection[str]:
        """Nothing, where a hole may hide a card of theirs."""
        return self.owned.get(seat, ()) if self.told.get(seat, self.all_told) else ()


class CardNames:
    def __init__(self, figures: Figures, words: Words) -> None:
        self.figures, self.words = figures, words

    @cached_property
    def _shown(self) -> _Shown:
        return _Shown(self.figures, self.words.above(None))

    @cached_property
    def _families(self) -> dict[str, list[str]]:
        families: dict[str, list[str]] = {}
        for card in self.figures.cards:
            families.setdefault(family_of(card), []).append(card)
        return families

    def _id(self) -> str | None:
        """The next word, if it is an id: as it is, or with its family in another spelling."""
        key, spellings = self.words.peek() or "", self.words.spellings
        if key not in self.figures.cards and spellings and family_of(key) != key:
            key = f"{spellings.meaning(family_of(key), self._families)}-{key.rpartition('-')[2]}"
        return key if key in self.figures.cards else None

    def is_next(self) -> bool:
        return bool(self._id() or self.words.sees(*self._families))

    def read(self) -> Named:
        words = self.words
        if not words.spellings:
            return Named([words.word("card", self.figures.cards)], words.at - 1)
        if not self.is_next():
            words.skip("the")
        first = words.at
        if card := self._id():
            words.at += 1
            # `neighbourhood` is an id, but with a price it is the family.
            cards, of_price = [card], self._families.get(card, [card])
        else:
            name = words.word("card", [*self._families, *self.figures.cards], NOT_IN_EDITION)
            cards = of_price = self._families.get(name, [name])
        name, price = words.written(first, words.at), self._price()
        if price is None:
            if words.at_number():
                message = f"a number after '{name}' could be an id's or a price; write"
                raise words.error(f"{message} {self._by_price(of_price)}", first)
            return Named(cards, first)
        if not (cards := [card for card in of_price if self.figures.cards[card].price == price]):
            raise words.error(f"no {name} costs £{price}; write {self._by_price(of_price)}", first)
        return Named(cards, first)

    def _price(self) -> int | None:
        words, first = self.words, self.words.at
        bracket = words.maybe("(")
        before = words.maybe(POUNDS)
        if words.at_number():
            price = words.number("the price", signed=True)
            if (before or words.maybe(POUNDS)) and (not bracket or words.maybe(")")):
                return price
        words.at = first
        return None

    def _by_price(self, cards: Iterable[str]) -> str:
        priced = sorted((self.figures.cards[card].price, card) for card in cards)
        return listed((f"{family_of(card)} £{price} ({card})" for price, card in priced), "or")

    def _one(self, named: Named, *fitting: Collection[str | None]) -> str:
        """By the first of `fitting` that holds any of the cards."""
        fits = ([card for card in named.cards if card in some] for some in fitting)
        cards = next(filter(None, fits), named.cards)
        if len(cards) > 1:
            raise self.words.error(f"several cards fit; write {self._by_price(cards)}", named.at)
        return cards[0]

    def in_slot(self, named: Named, slot: int) -> str:
        if len(named.cards) == 1:
            return named.cards[0]
        shown = self._shown
        return self._one(named, [shown.in_slot(slot)], shown.in_decks(shown.round))

    def owned(self, seat: int) -> str:
        named = self.read()
        if len(named.cards) == 1:
            return named.cards[0]
        return self._one(named, self._shown.owned_by(seat), self._shown.in_decks(1))

    def slot_beside(self, named: Named, gap: int) -> int:
        """The one slot at the gap in which such a card lies."""
        lying = {slot: self._shown.in_slot(slot) for slot in SLOTS_OF_GAP[gap]}
        slots = [slot for slot, card in lying.items() if card in named.cards]
        unknown = any(self._shown.market[slot] and not card for slot, card in lying.items())
        if len(slots) != 1 or unknown:
            either = listed((SLOTS[slot] for slot in lying), "or")
            message = f"the market does not tell which slot at {GAPS[gap]} this is; add {either}"
            raise self.words.error(message, named.at)
        return slots[0]
