"""The cards print no names, so people call them by family and price. Finds the card meant."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from tablelog.domain.messages import Message, template
from tablelog.domain.spyrium.components.cards import family_of
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, SLOTS_OF_GAP
from tablelog.domain.spyrium.components.names import card_name, family_name
from tablelog.domain.spyrium.notation.lenient.cards_seen import CardsSeen
from tablelog.domain.spyrium.notation.strict.actions import CARD
from tablelog.domain.spyrium.notation.strict.table_lines import NOT_IN_EDITION
from tablelog.domain.text.typed_line import TypedLine

POUNDS = "£"


class Candidates(NamedTuple):
    """The cards that some words could mean, and the index of the first of those words."""

    cards: Sequence[str]
    first: int


class CardNames:
    def __init__(self, figures: Figures, line: TypedLine) -> None:
        self.figures, self.line = figures, line

    @cached_property
    def _seen(self) -> CardsSeen:
        return CardsSeen(self.figures, self.line.before(None))

    @cached_property
    def _families(self) -> dict[str, list[str]]:
        families: dict[str, list[str]] = {}
        for card in self.figures.cards:
            families.setdefault(family_of(card), []).append(card)
        return families

    def _next_id(self) -> str | None:
        """The next word, if it is an id: as it is, or with its family in another spelling."""
        key = self.line.peek() or ""
        if key not in self.figures.cards and family_of(key) != key:
            family = self.line.spellings.meaning(family_of(key), self._families)
            key = f"{family}-{key.rpartition('-')[2]}"
        return key if key in self.figures.cards else None

    def is_next(self) -> bool:
        return bool(self._next_id() or self.line.sees(*self._families))

    def take(self) -> Candidates:
        line = self.line
        if not self.is_next():
            line.skip("the")
        first = line.at
        if card := self._next_id():
            line.at += 1
            # `neighbourhood` is an id, but with a price it is the family.
            cards, family = [card], self._families.get(card, [card])
        else:
            name = line.word(CARD, [*self._families, *self.figures.cards], NOT_IN_EDITION)
            cards = family = self._families.get(name, [name])
        name, price = line.written(first, line.at), self._take_price()
        if price is None and line.at_number():
            text = template("a number after '{name}' could be an id's or a price; write {cards:or}")
            raise line.error(Message(text, name=name, cards=self.by_price(family)), first)
        if price is not None:
            cards = [card for card in family if self.figures.cards[card].price == price]
        if not cards:
            text = template("no {name} costs £{price}; write {cards:or}")
            message = Message(text, name=name, price=price, cards=self.by_price(family))
            raise line.error(message, first)
        return Candidates(cards, first)

    def _take_price(self) -> int | None:
        line, first = self.line, self.line.at
        in_brackets = line.maybe("(")
        has_sign = line.maybe(POUNDS)
        if line.at_number():
            price = line.number(template("the price"), signed=True)
            if (has_sign or line.maybe(POUNDS)) and (not in_brackets or line.maybe(")")):
                return price
        line.at = first
        return None

    def by_price(self, cards: Iterable[str]) -> list[str]:
        priced = sorted((self.figures.cards[card].price, card) for card in cards)
        return [
            Message(
                "{family} £{price} ({card})",
                family=family_name(card),
                price=price,
                card=card_name(card),
            )
            for price, card in priced
        ]

    def _only_one(self, candidates: Candidates, *groups: Collection[str | None]) -> str:
        """The candidate in the first of the groups that holds any."""
        cards = candidates.cards
        for group in groups:
            if fitting := [card for card in candidates.cards if card in group]:
                cards = fitting
                break
        if len(cards) > 1:
            message = Message("several cards fit; write {cards:or}", cards=self.by_price(cards))
            raise self.line.error(message, candidates.first)
        return cards[0]

    def in_slot(self, candidates: Candidates, slot: int) -> str:
        if len(candidates.cards) == 1:
            return candidates.cards[0]
        seen = self._seen
        return self._only_one(candidates, [seen.in_slot(slot)], seen.in_decks(seen.round))

    def take_any(self) -> str:
        return self._only_one(self.take())

    def take_owned(self, seat: int) -> str:
        candidates = self.take()
        if len(candidates.cards) == 1:
            return candidates.cards[0]
        return self._only_one(candidates, self._seen.owned_by(seat), self._seen.in_decks(1))

    def slot_beside(self, candidates: Candidates, gap: int) -> int:
        """The one slot at the gap in which such a card lies."""
        seen, beside = self._seen, SLOTS_OF_GAP[gap]
        slots = [slot for slot in beside if seen.in_slot(slot) in candidates.cards]
        has_unknown_card = any(seen.market[slot] and not seen.in_slot(slot) for slot in beside)
        if len(slots) != 1 or has_unknown_card:
            text = template("the market does not tell which slot at {gap} this is; add {slots:or}")
            message = Message(text, gap=GAPS[gap], slots=[SLOTS[slot] for slot in beside])
            raise self.line.error(message, candidates.first)
        return slots[0]
