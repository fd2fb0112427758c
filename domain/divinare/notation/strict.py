"""Reads Divinare's canonical lines."""

from __future__ import annotations

from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.divinare.actions import (
    COLOURS,
    FACES,
    MARKS_SEEN,
    NO_CARDS,
    NOT_KNOWN,
    UNKNOWN_MARK,
    UNKNOWN_SPACE,
    BoardSeen,
    Cards,
    Dealt,
    Give,
    Play,
    Space,
    cards_of,
)
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.events.lines import Event, PlayerStep
from tablelog.domain.messages import Message, template
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.text.totals import named_twice
from tablelog.domain.text.words import SEPARATORS, SKIP, TokenStream

VERBS = ("dealt", "give", "play")
KEYWORDS = (BoardSeen.KIND,)
CENTRE = "centre"
MINIMUM = "minimum"
MARK_WORDS = (*MARKS_SEEN, UNKNOWN_MARK)

# What messages call the parts of a line.
COLOUR = template("colour")
CARD_COUNT = template("the count of cards")
SPACE = template("the space")
THE_MINIMUM = template("the minimum")
VERB = template("verb")


class TokenSeen(NamedTuple):
    space: Space
    mark: str | None = None


def read_table_line(conditions: Conditions[Figures], tokens: TokenStream) -> Event:
    tokens.expect(BoardSeen.KIND)
    colour = COLOURS.index(tokens.word(COLOUR, COLOURS))
    count = NOT_KNOWN if tokens.maybe("?") else tokens.number(CARD_COUNT)
    minimum = _read_minimum(tokens) if tokens.maybe(MINIMUM) else None
    if not tokens.maybe(":"):
        return BoardSeen(colour, count, (), minimum=minimum)
    seen, is_whole = _read_tokens(conditions, tokens)
    return BoardSeen(
        colour,
        count,
        tuple((seat, token.space) for seat, token in seen if token.space is not None),
        tuple((seat, token.mark) for seat, token in seen if token.mark),
        minimum,
        None if is_whole else tuple(seat for seat, _ in seen),
    )


def _read_minimum(tokens: TokenStream) -> int:
    if tokens.maybe("?"):
        return NOT_KNOWN
    minimum = tokens.number(THE_MINIMUM)
    if not minimum:
        raise tokens.error(Message("a board's numbers begin at 1 or higher"), tokens.at - 1)
    return minimum


def _read_tokens(
    conditions: Conditions[Figures], tokens: TokenStream
) -> tuple[list[tuple[int, TokenSeen]], bool]:
    """In seat order; and whether the list is whole."""
    seen: dict[int, TokenSeen] = {}
    # Behind a semicolon, `...` is a line of its own: a hole.
    while tokens.keys[tokens.at - 1] == ";" or not tokens.maybe(*SKIP):
        first, stop = tokens.at, tokens.find(*SEPARATORS)
        has_mark = (
            stop - first > 2
            and tokens.keys[stop - 1] in MARK_WORDS
            and tokens.at_number(stop - first - 2)
        )
        seat = tokens.player(conditions, max(first, stop - 2 if has_mark else stop - 1))
        if seat in seen:
            raise tokens.error(named_twice(conditions, seat), first)
        if tokens.maybe(CENTRE):
            seen[seat] = TokenSeen(None)
        else:
            seen[seat] = TokenSeen(tokens.number(SPACE, signed=True), tokens.maybe(*MARK_WORDS))
        if not tokens.maybe(*SEPARATORS):
            return sorted(seen.items()), True
    return sorted(seen.items()), False


def read_action(figures: Figures, seat: int, tokens: TokenStream) -> PlayerStep:
    verb = tokens.word(VERB, VERBS)
    if verb == "play":
        return Play(seat, COLOURS.index(tokens.word(COLOUR, COLOURS)), read_space(tokens))
    cards = NO_CARDS if tokens.maybe("nothing") else _read_cards(tokens)
    return Dealt(seat, cards) if verb == "dealt" else Give(seat, cards)


def _read_cards(tokens: TokenStream) -> Cards:
    rest = tokens.keys[tokens.at :]
    cards = tuple(map(rest.count, FACES))
    if 0 < len(rest) == sum(cards) <= limits.CARDS_IN_A_LINE:  # the usual line, read faster
        tokens.at = tokens.stop
        return cards
    faces: list[int] = []
    while len(faces) < limits.CARDS_IN_A_LINE:
        faces.append(FACES.index(tokens.word(COLOUR, FACES)))
        if not tokens:
            return cards_of(faces)
        tokens.maybe(*SEPARATORS)
    raise tokens.error(Message("a line may name at most {most} cards", most=limits.CARDS_IN_A_LINE))


def read_space(tokens: TokenStream) -> Space:
    if tokens.maybe(CENTRE):
        return None
    if tokens.maybe("?"):
        return UNKNOWN_SPACE
    if (tokens.peek() or "").isalpha():
        advice = Message("write a number or {centre}", centre=CENTRE)
        raise tokens.unknown(template("space"), [CENTRE], advice)
    return tokens.number(SPACE)
