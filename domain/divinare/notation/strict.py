"""Reads Divinare's canonical lines."""

from __future__ import annotations

from tablelog.domain import limits
from tablelog.domain.divinare.actions import (
    COLOURS,
    FACES,
    NO_CARDS,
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
from tablelog.domain.text.totals import read_totals
from tablelog.domain.text.words import SEPARATORS, TokenStream

VERBS = ("dealt", "give", "play")
KEYWORDS = (BoardSeen.KIND,)
CENTRE = "centre"

# What messages call the parts of a line.
COLOUR = template("colour")
CARD_COUNT = template("the count of cards")
SPACE = template("the space")
VERB = template("verb")


def read_table_line(conditions: Conditions[Figures], tokens: TokenStream) -> Event:
    tokens.expect(BoardSeen.KIND)
    colour = COLOURS.index(tokens.word(COLOUR, COLOURS))
    count = tokens.number(CARD_COUNT)
    spaces = read_totals(tokens, conditions, SPACE) if tokens.maybe(":") else ()
    return BoardSeen(colour, count, spaces)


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
