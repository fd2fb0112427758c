"""Reads what follows `NAME:` in a canonical line."""

from __future__ import annotations

from typing import Any

from tablelog.domain.events.lines import PlayerStep
from tablelog.domain.messages import Message, template
from tablelog.domain.spyrium.actions import (
    BONUS_CHOICES,
    CASH,
    COMMERCE,
    LOBBYING,
    NEW_SITE,
    RESIDENCE_CHOICES,
    SOME_BUILDING,
    Activate,
    Cash,
    Choose,
    Pass,
    PlaceWorker,
    Purchase,
    Use,
    UseEventCard,
)
from tablelog.domain.spyrium.components.cards import PATENT
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.text.words import TokenStream

VERBS = ("place", "cash", "activate", "use", "event", "choose", "pass", "purchase")
CHOICES = (*RESIDENCE_CHOICES, *BONUS_CHOICES)
# The optional words at the end of each verb's line, which may stand in any order.
CLAUSES = {
    "cash": ("got",),
    "activate": ("replacing", "lobbying", "without", "on", "token", "as", "paid"),
    "purchase": (
        "crowd",
        "on",
        "buildings",
        "replacing",
        "symbol",
        "patent",
        "token",
        "paid",
        "got",
    ),
    "use": ("option", "taylorism"),
    "event": ("at", "on", "switch", "without", "option", "as"),
}
FLAGS = ("lobbying", "taylorism", "switch")  # clauses of one word
DENIABLE_PATENTS = {"activate": (LOBBYING, COMMERCE), "event": (COMMERCE,)}
# Either slot of a gap may come first.
GAPS_BY_NAME = {name: gap for gap, name in enumerate(GAPS)}
GAPS_BY_NAME |= {"-".join(reversed(name.split("-"))): gap for name, gap in GAPS_BY_NAME.items()}

# What messages call the parts of a line.
CARD = template("card")
CHOICE = template("choice")
GAP = template("gap")
NUMBER = template("the number")
WORD = template("word")


def read_action(figures: Figures, seat: int, tokens: TokenStream) -> PlayerStep:
    verb = tokens.word(template("verb"), VERBS)
    match verb:
        case "place":
            return PlaceWorker(seat, read_gap(tokens))
        case "cash":
            slot = None if tokens.sees("from") else read_slot(tokens)
            tokens.expect("from")
            gap = read_gap(tokens)
            return Cash(seat, gap, slot, _read_clauses(figures, verb, tokens).get("got"))
        case "activate":
            return _read_activation(figures, seat, tokens)
        case "purchase":
            return _read_purchase(figures, seat, tokens)
        case "use":
            building = tokens.word(CARD, figures.cards)
            clauses = _read_clauses(figures, verb, tokens)
            return Use(seat, building, clauses.get("option"), "taylorism" in clauses)
        case "event":
            return _read_use_of_event(figures, seat, tokens)
        case "choose":
            return Choose(seat, tokens.word(CHOICE, CHOICES))
    return Pass(seat)


def read_slot(tokens: TokenStream) -> int:
    return SLOTS.index(tokens.word(template("slot"), SLOTS))


def read_gap(tokens: TokenStream) -> int:
    names = GAPS_BY_NAME if tokens.peek() in GAPS_BY_NAME else GAPS  # an error lists each gap once
    return GAPS_BY_NAME[tokens.word(GAP, names)]


def _read_activation(figures: Figures, seat: int, tokens: TokenStream) -> Activate:
    slot = read_slot(tokens)
    card = None
    if tokens and not tokens.sees("from"):
        card = tokens.word(CARD, figures.cards)
    tokens.expect("from")
    gap = read_gap(tokens)
    clauses = _read_clauses(figures, "activate", tokens)
    replacing, unused = clauses.get("replacing", (None, False))
    return Activate(
        seat,
        gap,
        slot,
        card,
        replacing=replacing,
        unused=unused,
        token=clauses.get("token"),
        counted_as=clauses.get("as"),
        lobbying="lobbying" in clauses,
        paid=clauses.get("paid"),
        new_site="on" in clauses,
        without=_denied_patents(clauses, tokens),
    )


def _read_purchase(figures: Figures, seat: int, tokens: TokenStream) -> Purchase:
    card = tokens.maybe(CASH, "?") or tokens.word(CARD, figures.cards)
    clauses = _read_clauses(figures, "purchase", tokens)
    right, wrong = ("got", "paid") if card == CASH else ("paid", "got")
    if wrong in clauses:
        raise tokens.error(Message("write `{right}`, not `{wrong}`", right=right, wrong=wrong))
    return Purchase(
        seat,
        card=None if card == "?" else card,
        crowd=clauses.get("crowd"),
        new_site="on" in clauses,
        buildings=clauses.get("buildings"),
        replacing=clauses.get("replacing"),
        shared=clauses.get("symbol"),
        patents=clauses.get("patent"),
        token=clauses.get("token"),
        amount=clauses.get(right),
    )


def _read_patents(figures: Figures, tokens: TokenStream) -> tuple[str, ...]:
    if tokens.maybe("none"):
        return ()
    patents = patent_ids(figures)
    named = [tokens.word(template("patent"), patents)]
    while other := tokens.maybe(*patents):
        named.append(other)
    return tuple(dict.fromkeys(named))


def patent_ids(figures: Figures) -> list[str]:
    return [card.id for card in figures.cards.values() if card.kind == PATENT]


def _read_use_of_event(figures: Figures, seat: int, tokens: TokenStream) -> UseEventCard:
    clauses = _read_clauses(figures, "event", tokens)
    return UseEventCard(
        seat,
        gap=clauses.get("at"),
        building=clauses.get("on"),
        option=clauses.get("option"),
        counted_as=clauses.get("as"),
        switch="switch" in clauses,
        without=_denied_patents(clauses, tokens),
    )


def _read_clauses(figures: Figures, verb: str, tokens: TokenStream) -> dict[str, Any]:
    """The rest of the line: what each clause says, by its first word."""
    clauses: dict[str, Any] = {}
    while tokens:
        word = tokens.word(WORD, CLAUSES[verb])
        if word in clauses:
            raise tokens.error(stands_twice(word), tokens.at - 1)
        clauses[word] = _read_clause(figures, verb, word, tokens)
    if "on" in clauses and "replacing" in clauses:
        raise tokens.error(Message("a building goes on a new site or replaces one, not both"))
    return clauses


def _read_clause(figures: Figures, verb: str, word: str, tokens: TokenStream) -> object:
    if word in FLAGS:
        return True
    match word:
        case "at":
            return read_gap(tokens)
        case "on" if verb == "event":
            return tokens.word(CARD, figures.cards)
        case "on":
            for expected in NEW_SITE.split()[1:]:
                tokens.expect(expected)
            return True
        case "replacing" if verb == "purchase":
            return tokens.maybe(SOME_BUILDING) or tokens.word(CARD, figures.cards)
        case "symbol":
            return tokens.word(WORD, ("yes", "no")) == "yes"
        case "patent":
            return _read_patents(figures, tokens)
        case "replacing":
            return tokens.word(CARD, figures.cards), bool(tokens.maybe("unused"))
        case "without":
            patents = DENIABLE_PATENTS[verb]
            named = tokens.word(template("patent"), patents), tokens.maybe(*patents)
            return tuple(patent for patent in patents if patent in named)
    return tokens.number(NUMBER)


def _denied_patents(clauses: dict[str, Any], tokens: TokenStream) -> tuple[str, ...]:
    """A line may not both use a patent and deny it."""
    denied: tuple[str, ...] = clauses.get("without", ())
    for word, patent in (("lobbying", LOBBYING), ("as", COMMERCE)):
        if word in clauses and patent in denied:
            text = template("the line says both `{word}` and `without {patent}`")
            raise tokens.error(Message(text, word=word, patent=patent))
    return denied


def stands_twice(word: str) -> Message:
    return Message("'{word}' stands twice", word=word)
