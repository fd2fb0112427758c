"""Spyrium's assumed values, as sentences."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.text.phrases import listed

_CARDS_NAMED = 2
_OF_CARDS = {
    "copies": "number of copies",
    "price": "price",
    "points": "points",
    "symbols": "symbol",
    "token": "use of tokens",
    "end": "end scoring",
    **dict.fromkeys(("effect", "built", "use", "uses"), "effect"),
}
_OF_THE_BOARD = {
    "board.refill": "The token bag is taken to be refilled whole when it is empty.",
    "board.tokens": "The values of the number tokens are estimates.",
    "board.decks": "Which deck each round is dealt from is an estimate.",
    "board.site": "The cost of a new site is an estimate.",
    "board.discount": "The discount for a shared symbol is an estimate.",
    "board.most-workers": "The limit on workers is an estimate.",
    "board.most-patent-points": "The limit on a patent's points is an estimate.",
    **dict.fromkeys(("bonus.points", "bonus.money"), "The two bonuses are estimates."),
    **dict.fromkeys(
        ("start.money", "start.spyrium", "start.workers"), "The starting stock is an estimate."
    ),
}


def assumptions(figures: Figures, keys: Sequence[str]) -> list[str]:
    sentences = list({_OF_THE_BOARD[key]: None for key in keys if key in _OF_THE_BOARD})
    if "board.residence" in keys:
        sentences.append(
            f"The residence track is taken to be {listed(figures.residence)}; "
            "no source gives its middle spaces."
        )
    parts: dict[str, dict[str, None]] = {}
    for _, name, part in (key.split(".") for key in keys if key.count(".") == 2):
        parts.setdefault(name, {})[_OF_CARDS[part]] = None
    if len(parts) > _CARDS_NAMED:
        guessed = {what: None for of_card in parts.values() for what in of_card}
        return [*sentences, f"For {len(parts)} of the cards, these are guessed: {listed(guessed)}."]
    return sentences + [_about_card(figures, name, list(own)) for name, own in parts.items()]


def _about_card(figures: Figures, name: str, parts: list[str]) -> str:
    card = figures.cards.get(name)
    which = f"{name} (£{card.price})" if card else f"the event {name}"
    if card and parts == ["symbol"]:
        symbols = f"the {listed(sorted(card.symbols))} symbol" if card.symbols else "no symbol"
        return f"The card {which} is taken to bear {symbols}."
    return f"The {listed(parts)} of {which} may differ from the box."
