"""Translates Divinare's lines, as people type them, into the canonical ones."""

from __future__ import annotations

from tablelog.domain import limits
from tablelog.domain.divinare.actions import COLOURS, FACES
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.notation.strict import (
    CARD_COUNT,
    CENTRE,
    COLOUR,
    SPACE,
    VERB,
    VERBS,
    read_space,
)
from tablelog.domain.divinare.notation.writer import written_space
from tablelog.domain.messages import template
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.typed_totals import translate_totals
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
    line.copy_number(CARD_COUNT)
    line.skip("cards", ")")
    line.skip(":", "-", ".", *SEPARATORS)
    if line:
        translate_totals(line, conditions, SPACE, opening=":", left_out=CENTRE)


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
