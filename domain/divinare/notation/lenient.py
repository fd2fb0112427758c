"""Translates Divinare's lines, as people type them, into the canonical ones."""

from __future__ import annotations

from tablelog.domain import limits
from tablelog.domain.divinare.actions import COLOURS, FACES
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.notation.strict import (
    CARD_COUNT,
    CENTRE,
    COLOUR,
    MARK_WORDS,
    MINIMUM,
    SPACE,
    THE_MINIMUM,
    VERB,
    VERBS,
    read_space,
)
from tablelog.domain.divinare.notation.writer import written_space
from tablelog.domain.messages import template
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.typed_totals import starts_value, translate_list
from tablelog.domain.text.words import SEPARATORS

FIRST_WORDS = (*VERBS, *COLOURS)
OF_A_PLAYER = ()
LIST_ITEMS = {"dealt": FACES, "give": FACES}
FIRST_RELEASE_WORDS = {
    "rot": "red",
    "blau": "blue",
    "grün": "green",
    "gruen": "green",
    "gelb": "yellow",
    "center": CENTRE,
    "mitte": CENTRE,
}


def translate_table_line(
    conditions: Conditions[Figures], keyword: str, seat: int | None, line: TypedLine
) -> None:
    line.copy_word(COLOUR, COLOURS)
    line.skip(":", "=", "(", ",")
    if not line.copy_if("?"):
        line.copy_number(CARD_COUNT)
    line.skip("cards", ")")
    line.skip(":", "-", ".", "(", *SEPARATORS)
    if not line.name_ends(conditions) and line.copy_if(MINIMUM):
        line.skip(":", "=")
        if not line.copy_if("?"):
            line.copy_number(THE_MINIMUM)
        line.skip(")", ":", "-", ".", *SEPARATORS)
    if line:
        line.write(":")
        translate_list(line, conditions, SPACE, _translate_token, may_be_open=True)


def _translate_token(line: TypedLine, seats: Seats) -> None:
    if line.copy_if(CENTRE):
        return
    line.copy_number(SPACE, signed=True)
    after_number = line.at
    line.skip("(", "with", "the", "at")
    # A player may be called Dot, and then a space follows the name.
    is_a_name = any(starts_value(line, end, CENTRE) for end in line.name_ends(seats))
    if is_a_name or not line.copy_if(*MARK_WORDS):
        line.at = after_number


def translate_action(figures: Figures, seat: int, line: TypedLine) -> None:
    verb = "play" if line.sees(*COLOURS) else line.word(VERB, VERBS)
    line.write(verb)
    line.skip(":", "the")
    if verb == "play":
        line.copy_word(COLOUR, COLOURS)
        line.skip("cards", "at", "the", "space", ",", ":")
        line.write(written_space(read_space(line)))
    elif not line.copy_if("nothing"):
        _translate_cards(line)


def _translate_cards(line: TypedLine) -> None:
    count = 0
    # Past the limit, the strict reader refuses the line whatever follows.
    while count <= limits.CARDS_IN_A_LINE:
        first = line.at
        copies = line.number(template("the count")) if line.at_number() else 1
        line.skip("times")
        face = line.word(COLOUR, FACES)
        for _ in range(min(copies, limits.CARDS_IN_A_LINE + 1)):
            line.write(face, first)
        count += copies
        line.skip("cards", "onward", "and", "+", "/", ".", *SEPARATORS)
        if not line:
            break
    line.at = line.stop
    if count == 0:
        line.write("nothing")
