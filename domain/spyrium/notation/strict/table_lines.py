"""Reads the canonical lines that begin with a keyword: events, markets, holdings and workers."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from tablelog.domain import limits
from tablelog.domain.editions.edition import Edition
from tablelog.domain.events.lines import Event
from tablelog.domain.messages import Message, in_context, template
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.actions import (
    BONUS_CHOICES,
    HOLDS_PARTS,
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Current,
    Future,
    Holds,
    Laid,
    Market,
    WorkersSeen,
)
from tablelog.domain.spyrium.components.cards import CHARACTER
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, WIDTH
from tablelog.domain.spyrium.notation.strict.actions import CARD, WORD, read_gap, stands_twice
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.words import SEPARATORS, SKIP, MalformedError, TokenStream

KEYWORDS = ("current", "future", "market", Holds.KIND, WorkersSeen.KIND)
PHASES = {"1": 1, "2": 2, "i": 1, "ii": 2}
_JOINTS = (*SEPARATORS, "/")
_MOST_MARKET_CARDS = 5_000  # that are remembered
BONUSES = (*BONUS_CHOICES, "none")

NOT_IN_EDITION = Message(
    "If the box has it, add it to an edition: `tablelog edition init spyrium`."
)
# What messages call the parts of a line.
EVENT = template("event")
PART = template("part")
TOKEN = template("a token")
AMOUNTS = {
    "money": template("the money"),
    "spyrium": template("the spyrium"),
    "workers": template("the number of workers"),
    "available": template("the number of available workers"),
    "residence": template("the residence"),
    "tokens": template("the number of tokens"),
}


def read_table_line(conditions: Conditions[Figures], tokens: TokenStream) -> Event:
    keyword = tokens.word(WORD, KEYWORDS)
    if keyword == "market":
        return _read_market(conditions.edition, tokens)
    if keyword == Holds.KIND:
        return _read_holdings(conditions.figures, tokens.leading_player(conditions), tokens)
    if keyword == WorkersSeen.KIND:
        return _read_workers(conditions, tokens)
    event = UNKNOWN_CARD
    if not tokens.maybe("?"):
        name = tokens.word(EVENT, conditions.figures.event_cards, NOT_IN_EDITION)
        event = Laid(name, tuple(_read_number_tokens(tokens)))
    return Current(event) if keyword == "current" else Future(event)


def _read_number_tokens(tokens: TokenStream) -> list[int]:
    numbers: list[int] = []
    if tokens.maybe("("):
        while not tokens.maybe(")"):
            if not tokens or len(numbers) == limits.CARDS_IN_A_LINE:
                raise unclosed_bracket(tokens)
            numbers.append(UNKNOWN_TOKEN if tokens.maybe("?") else tokens.number(TOKEN))
            tokens.maybe(*SEPARATORS)
    return numbers


def unclosed_bracket(tokens: TokenStream) -> MalformedError:
    return tokens.error(Message("')' should close the tokens here"))


def _read_market(edition: Edition[Figures], tokens: TokenStream) -> Market:
    if tokens.peek(1) is None and tokens.maybe("?"):
        return Market((UNKNOWN_CARD,) * len(SLOTS))
    cards, known, keys = [], _market_cards_of(edition), tokens.keys
    for slot in range(len(SLOTS)):
        if slot > 0 and tokens.peek() in _JOINTS:
            tokens.maybe(*SEPARATORS)
            if slot % WIDTH == 0:
                tokens.maybe("/")
        first = tokens.at
        stop = first + 1
        if stop < len(keys) and keys[stop] == "(":
            stop = tokens.find(")") + 1
        written = " ".join(keys[first:stop])
        if written in known:
            tokens.at = stop
            cards.append(known[written])
            continue
        check_slot_is_filled(tokens, slot)
        cards.append(_read_market_card(edition.figures, tokens))
        if len(known) < _MOST_MARKET_CARDS and tokens.at == stop:
            known[written] = cards[-1]
    return Market(tuple(cards))


@lru_cache(maxsize=4)
def _market_cards_of(edition: Edition[Figures]) -> dict[str, Laid | None]:
    """By their words. Markets never repeat, but a few hundred cards with tokens make up all."""
    return {}


def check_slot_is_filled(tokens: TokenStream, slot: int) -> None:
    if tokens.peek() in (None, "/"):
        text = template("the card in {slot} is missing: a market is 3 rows of 3")
        raise tokens.error(Message(text, slot=SLOTS[slot]))


def _read_market_card(figures: Figures, tokens: TokenStream) -> Laid | None:
    if mark := tokens.maybe("-", "?"):
        return None if mark == "-" else UNKNOWN_CARD
    card = tokens.word(CARD, figures.cards)
    numbers = _read_number_tokens(tokens)
    # A building counts the first of several tokens, so only a character's may be sorted.
    if figures.cards[card].kind == CHARACTER:
        numbers.sort()
    return Laid(card, tuple(numbers))


def _read_workers(seats: Seats, tokens: TokenStream) -> WorkersSeen:
    if tokens.maybe("none"):
        return WorkersSeen((), whole=True)
    gaps: dict[int, tuple[int, ...]] = {}
    while not (is_partial := tokens.maybe(*SKIP)):
        gap = read_gap(tokens)
        if gap in gaps:
            raise tokens.error(Message("{gap} stands twice", gap=GAPS[gap]), tokens.at - 1)
        gaps[gap] = () if tokens.maybe("none") else _read_workers_in_gap(seats, tokens)
        tokens.maybe(*SEPARATORS)
        if not tokens:
            break
    return WorkersSeen(tuple(sorted(gaps.items())), whole=not is_partial)


def _read_workers_in_gap(seats: Seats, tokens: TokenStream) -> tuple[int, ...]:
    owners = [tokens.leading_player(seats)]
    while tokens and not tokens.sees(*SEPARATORS, *SKIP):
        if len(owners) == limits.CARDS_IN_A_LINE:
            raise tokens.error(Message("a gap may name at most {most} workers", most=len(owners)))
        owners.append(tokens.leading_player(seats))
    return tuple(sorted(owners))


def _read_holdings(figures: Figures, seat: int, tokens: TokenStream) -> Holds:
    parts: dict[str, Any] = {}
    while tokens or not parts:
        part = tokens.word(PART, HOLDS_PARTS)
        if part in parts:
            raise tokens.error(stands_twice(part), tokens.at - 1)
        parts[part] = _read_owned(figures, tokens) if part == "owns" else read_part(part, tokens)
        if tokens.peek(1) is not None:
            tokens.maybe(*SEPARATORS)
    return Holds(seat, **parts)


def read_part(part: str, tokens: TokenStream) -> int | str | bool:
    """What follows any part of a `holds` line but `owns`."""
    match part:
        case "passed":
            return True
        case "phase":
            return PHASES[tokens.word(template("phase"), PHASES)]
        case "bonus":
            return tokens.word(in_context("part of a line", "bonus"), BONUSES)
    return tokens.number(AMOUNTS[part], signed=True)


def _read_owned(figures: Figures, tokens: TokenStream) -> tuple[str, ...]:
    if tokens.maybe("nothing"):
        return ()
    cards = [tokens.word(CARD, figures.cards)]
    while tokens and not (tokens.sees(*SEPARATORS) and tokens.sees(*HOLDS_PARTS, ahead=1)):
        if len(cards) == limits.CARDS_IN_A_LINE:
            raise tokens.error(Message("a line may name at most {most} cards", most=len(cards)))
        tokens.maybe(*SEPARATORS)
        cards.append(tokens.word(CARD, figures.cards))
    return tuple(cards)
