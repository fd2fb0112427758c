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
from tablelog.domain.text.words import SEPARATORS, Words, write_name

VERBS = ("dealt", "give", "play")
KEYWORDS = (BoardSeen.KIND,)

_GERMAN = {"rot": "red", "blau": "blue", "grün": "green", "gruen": "green", "gelb": "yellow"}
_CENTRE = ("centre", "center", "mitte")


def read_table_line(conditions: Conditions[Figures], words: Words) -> Event:
    words.expect(BoardSeen.KIND)
    colour, count = _read_face(words, COLOURS), words.number("the count of cards")
    tokens = words.numbers_by_player(conditions, "the space") if words.maybe(":") else ()
    return BoardSeen(colour, count, tokens)


def read_action(figures: Figures, seat: int, words: Words) -> PlayerStep:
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
    if words.maybe("?"):
        return UNKNOWN_SPACE
    if (words.peek() or "").isalpha():
        words.word("space", _CENTRE[:1])
    return words.number("the space")


def parts(step: PlayerStep) -> Parts:
    if isinstance(step, Play):
        space = _CENTRE[0] if step.space is None else "?" if step.space < 0 else step.space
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
