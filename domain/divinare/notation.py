"""Divinare's lines."""

from __future__ import annotations

from tablelog.domain import limits
from tablelog.domain.divinare.steps import (
    COLOURS,
    FACES,
    NO_CARDS,
    BoardSeen,
    Cards,
    Dealt,
    Give,
    Play,
    Space,
    card_names,
    cards_of,
)
from tablelog.domain.events import Event
from tablelog.domain.notation.words import SEPARATORS, Words, write_name
from tablelog.domain.setup import Setup

VERBS = ("dealt", "give", "play")
KEYWORDS = (BoardSeen.KIND,)

_GERMAN = {"rot": "red", "blau": "blue", "grün": "green", "gruen": "green", "gelb": "yellow"}
_CENTRE = ("centre", "center", "mitte")


def read_line(setup: Setup, seat: int | None, words: Words) -> Event:
    if seat is None:
        words.expect(BoardSeen.KIND)
        colour, count = _read_face(words, COLOURS), words.number("the count of cards")
        tokens = words.numbers_by_player(setup, "the space") if words.maybe(":") else ()
        return BoardSeen(colour, count, tokens)
    verb = words.word("verb", VERBS)
    if verb == "play":
        return Play(seat, _read_face(words, COLOURS), _read_space(words))
    cards = NO_CARDS if words.maybe("nothing") else _read_cards(words)
    return Dealt(seat, cards) if verb == "dealt" else Give(seat, cards)


def _read_face(words: Words, faces: tuple[str, ...]) -> int:
    if words.peek() in _GERMAN:
        return faces.index(words.lookup("colour", _GERMAN))
    return faces.index(words.word("colour", faces))


def _read_cards(words: Words) -> Cards:
    faces = [_read_face(words, FACES)]
    while words:
        if len(faces) == limits.CARDS_IN_A_LINE:
            raise words.error(f"a line may name at most {limits.CARDS_IN_A_LINE} cards")
        words.maybe(*SEPARATORS)
        faces.append(_read_face(words, FACES))
    return cards_of(faces)


def _read_space(words: Words) -> Space:
    if words.maybe(*_CENTRE):
        return None
    if (words.peek() or "").isalpha():
        words.word("space", _CENTRE[:1])
    return words.number("the space")


def write_line(setup: Setup, event: Dealt | Give | Play | BoardSeen) -> str:
    if isinstance(event, Play):
        return f"play {COLOURS[event.colour]} {'centre' if event.space is None else event.space}"
    if isinstance(event, BoardSeen):
        tokens = ", ".join(f"{write_name(setup.players[s])} {space}" for s, space in event.tokens)
        return f"board {COLOURS[event.colour]} {event.count}{': ' if tokens else ''}{tokens}"
    verb = "dealt" if isinstance(event, Dealt) else "give"
    return f"{verb} {' '.join(card_names(event.cards)) or 'nothing'}"
