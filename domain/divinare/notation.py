"""Divinare's lines."""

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
    card_names,
    cards_of,
)
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.events.lines import Event, PlayerStep
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.telling import Parts
from tablelog.domain.text.totals import read_totals
from tablelog.domain.text.words import SEPARATORS, Words, write_name

VERBS = ("dealt", "give", "play")
KEYWORDS = (BoardSeen.KIND,)
OF_A_PLAYER = ()
FIRST_WORDS = (*VERBS, *COLOURS)

_CENTRE = "centre"
# The first release read these too, and what it read is read without the table of spellings.
_GERMAN = {"rot": "red", "blau": "blue", "grün": "green", "gruen": "green", "gelb": "yellow"}
_CENTRES = (_CENTRE, "center", "mitte")


def read_table_line(conditions: Conditions[Figures], words: Words) -> Event:
    words.expect(BoardSeen.KIND)
    words.skip(":")
    colour = _read_face(words, COLOURS)
    words.skip(":", "=", "(", ",")
    count = words.number("the count of cards")
    words.skip("cards", ")")
    words.skip(":", "-", ".", *SEPARATORS)
    has_tokens = words if words.spellings else words.maybe(":")
    tokens = read_totals(words, conditions, "the space", _CENTRE) if has_tokens else ()
    return BoardSeen(colour, count, tokens)


def read_action(figures: Figures, seat: int, words: Words) -> PlayerStep:
    verb = "play" if words.spellings and words.sees(*COLOURS) else words.word("verb", VERBS)
    words.skip(":", "the")
    if verb == "play":
        return Play(seat, _read_face(words, COLOURS), _read_space(words))
    cards = NO_CARDS if words.maybe("nothing") else _read_cards(words)
    return Dealt(seat, cards) if verb == "dealt" else Give(seat, cards)


def _read_face(words: Words, faces: tuple[str, ...]) -> int:
    if words.peek() in _GERMAN:
        return faces.index(words.lookup("colour", _GERMAN))
    return faces.index(words.word("colour", faces))


def _read_cards(words: Words) -> Cards:
    faces: list[int] = []
    while True:
        first = words.at
        copies = words.number("the count") if words.spellings and words.at_number() else 1
        words.skip("times")
        if len(faces) + copies > limits.CARDS_IN_A_LINE:
            raise words.error(f"a line may name at most {limits.CARDS_IN_A_LINE} cards", first)
        faces += [_read_face(words, FACES)] * copies
        words.skip("cards", "onward", "and", "+", "/", ".", *SEPARATORS)
        if not words:
            return cards_of(faces)
        words.maybe(*SEPARATORS)


def _read_space(words: Words) -> Space:
    words.skip("cards", "at", "the", "space", ",", ":")
    if words.maybe(*_CENTRES):
        return None
    if words.maybe("?"):
        return UNKNOWN_SPACE
    if (words.peek() or "").isalpha():
        raise words.unknown("space", [_CENTRE], f"; write a number or {_CENTRE}")
    return words.number("the space")


def parts(step: PlayerStep) -> Parts:
    if isinstance(step, Play):
        space = _CENTRE if step.space is None else "?" if step.space < 0 else step.space
        return Parts("play", {"colour": COLOURS[step.colour], "space": space})
    assert isinstance(step, Dealt | Give)
    return Parts("dealt" if isinstance(step, Dealt) else "give", {"cards": card_names(step.cards)})


def write_action(step: PlayerStep) -> str:
    verb, fields = parts(step)
    said = (" ".join(f) or "nothing" if isinstance(f, list) else str(f) for f in fields.values())
    return " ".join((verb, *said))


def write_table_line(conditions: Conditions[Figures], event: Event) -> str:
    assert isinstance(event, BoardSeen)
    tokens = ", ".join(f"{write_name(conditions.players[s])} {space}" for s, space in event.tokens)
    return f"board {COLOURS[event.colour]} {event.count}{': ' if tokens else ''}{tokens}"
