"""Spyrium's assumed values, as sentences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tablelog.domain.messages import Message
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.names import card_name, symbol_name

_MOST_CARDS_NAMED = 2
_EFFECT = Message("effect")
_PARTS_OF_A_CARD = {
    "copies": Message("number of copies"),
    "price": Message("price"),
    "points": Message("points"),
    "symbols": Message("symbol"),
    "token": Message("use of tokens"),
    "end": Message("end scoring"),
    "effect": _EFFECT,
    "built": _EFFECT,
    "use": _EFFECT,
    "uses": _EFFECT,
}
_BONUSES = Message("The two bonuses are estimates.")
_STARTING_STOCK = Message("The starting stock is an estimate.")
_OF_THE_BOARD = {
    "board.refill": Message("The token bag is taken to be refilled whole when it is empty."),
    "board.tokens": Message("The values of the number tokens are estimates."),
    "board.decks": Message("Which deck each round is dealt from is an estimate."),
    "board.site": Message("The cost of a new site is an estimate."),
    "board.discount": Message("The discount for a shared symbol is an estimate."),
    "board.most-workers": Message("The limit on workers is an estimate."),
    "board.most-patent-points": Message("The limit on a patent's points is an estimate."),
    "bonus.points": _BONUSES,
    "bonus.money": _BONUSES,
    "start.money": _STARTING_STOCK,
    "start.spyrium": _STARTING_STOCK,
    "start.workers": _STARTING_STOCK,
}


def assumptions(figures: Figures, keys: Sequence[str]) -> list[Message]:
    sentences: list[Message] = list(
        dict.fromkeys(_OF_THE_BOARD[key] for key in keys if key in _OF_THE_BOARD)
    )
    if "board.residence" in keys:
        sentences.append(
            Message(
                "The residence track is taken to be {track:and}; no source gives its "
                "middle spaces.",
                track=figures.residence,
            )
        )
    parts_by_card: dict[str, list[str]] = {}
    for key in keys:
        if key.count(".") == 2:
            _, name, part = key.split(".")
            parts_by_card.setdefault(name, []).append(part)
    if len(parts_by_card) <= _MOST_CARDS_NAMED:
        return sentences + [_about_card(figures, *card) for card in parts_by_card.items()]
    parts = _named(part for own in parts_by_card.values() for part in own)
    count = len(parts_by_card)
    guessed = Message(
        "For {count} of the cards, these are guessed: {parts:and}.", count=count, parts=parts
    )
    return [*sentences, guessed]


def _named(parts: Iterable[str]) -> list[Message]:
    return list(dict.fromkeys(_PARTS_OF_A_CARD[part] for part in parts))


def _about_card(figures: Figures, name: str, parts: list[str]) -> Message:
    card = figures.cards.get(name)
    if card is None:
        return Message(
            "The {parts:and} of the event {card} may differ from the box.",
            parts=_named(parts),
            card=card_name(name),
        )
    facts = {"card": card_name(name), "price": card.price}
    if set(parts) != {"symbols"}:
        return Message(
            "The {parts:and} of {card} (£{price}) may differ from the box.",
            parts=_named(parts),
            **facts,
        )
    if card.symbols:
        return Message(
            "The card {card} (£{price}) is taken to bear the {symbols:and} symbol.",
            symbols=[symbol_name(symbol) for symbol in sorted(card.symbols)],
            **facts,
        )
    return Message("The card {card} (£{price}) is taken to bear no symbol.", **facts)
