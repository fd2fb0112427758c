"""Cards as the answers to a question: picked by their picture, or typed as in a record."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.quick_checks import Option
from tablelog.domain.spyrium.components.cards import Card
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.messages.card_texts import card_label
from tablelog.domain.spyrium.notation.lenient.card_names import POUNDS, CardNames
from tablelog.domain.spyrium.view import card_picture
from tablelog.domain.text.spellings import spellings_of
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.words import MalformedError


def card_option(conditions: Conditions[Figures], card: Card, group: str = "") -> Option:
    label = card_label(conditions, card.id, brief=True)
    return Option(card.id, label, dict(card_picture(card)), group, sum(card.copies.values()))


def by_price(conditions: Conditions[Figures], cards: Iterable[Card]) -> list[Option]:
    """The real cards print no names, so their price is what finds them."""
    return [
        card_option(conditions, card, Message("£{price}", price=card.price))
        for card in sorted(cards, key=lambda card: card.price)
    ]


def card_speller(figures: Figures, cards: Iterable[Card], *words: str) -> Callable[[str], str]:
    """Reads `mine-2`, `mine £5` or `£5` as one of these cards. The `words` stay as they are."""
    return partial(_card_meant, figures, list(cards), words)


def _card_meant(figures: Figures, cards: list[Card], words: tuple[str, ...], typed: str) -> str:
    if typed in words or typed in figures.cards:
        return typed
    line = TypedLine(typed, 0, spellings_of("spyrium"))
    names, price = CardNames(figures, line), typed.strip(f"{POUNDS} ")
    try:
        if price.isdecimal():
            meant = [card.id for card in cards if str(card.price) == price]
        else:
            meant = list(names.take().cards)
            line.end()
    except MalformedError as error:
        raise TablelogError(
            Message("'{typed}' is not a card: {why}", typed=typed, why=error.message)
        ) from None
    if len(meant) > 1:
        raise TablelogError(
            Message(
                "'{typed}' can be several cards; write {cards:or}.",
                typed=typed,
                cards=names.by_price(meant),
            )
        )
    return meant[0] if meant else typed
