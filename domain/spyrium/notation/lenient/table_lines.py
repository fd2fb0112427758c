"""Translates what follows a keyword: events, markets, holdings and workers."""

from __future__ import annotations

from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.actions import HOLDS_PARTS, Holds, WorkersSeen
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, WIDTH
from tablelog.domain.spyrium.notation.lenient.actions import take_gap, take_sum
from tablelog.domain.spyrium.notation.lenient.card_names import POUNDS, CardNames
from tablelog.domain.spyrium.notation.strict.actions import NUMBER
from tablelog.domain.spyrium.notation.strict.table_lines import (
    AMOUNTS,
    EVENT,
    NOT_IN_EDITION,
    PART,
    TOKEN,
    check_slot_is_filled,
    read_part,
    unclosed_bracket,
)
from tablelog.domain.text.seats import Seats
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.words import SEPARATORS, SKIP

OF_A_PLAYER = (Holds.KIND,)
LIST_ITEMS = {Holds.KIND: HOLDS_PARTS, WorkersSeen.KIND: SKIP}
_MAY_FOLLOW_THEIR_NUMBER = ("money", "spyrium", "workers", "available", "tokens")


def translate_table_line(
    conditions: Conditions[Figures], keyword: str, seat: int | None, line: TypedLine
) -> None:
    cards = CardNames(conditions.figures, line)
    if seat is not None:
        _translate_holdings(cards, seat, line)
    elif keyword == "market":
        _translate_market(cards, line)
    elif keyword == WorkersSeen.KIND:
        _translate_workers(conditions, line)
    elif not line.copy_if("?"):
        line.copy_word(EVENT, conditions.figures.event_cards, NOT_IN_EDITION)
        _translate_number_tokens(line)


def _translate_number_tokens(line: TypedLine) -> None:
    if not line.copy_if("("):
        return
    while not line.copy_if(")"):
        if not line:
            raise unclosed_bracket(line)
        if not line.copy_if("?"):
            line.copy_number(TOKEN)
        line.skip("/")
        line.maybe(*SEPARATORS)


def _translate_market(cards: CardNames, line: TypedLine) -> None:
    if line.peek(1) is None and line.copy_if("?"):
        return
    for slot in range(len(SLOTS)):
        if slot > 0:
            line.maybe(*SEPARATORS)
            line.skip("|")
            if slot % WIDTH == 0:
                line.skip("/", *SEPARATORS)
                line.write("/")
        check_slot_is_filled(line, slot)
        if not line.copy_if("-", "?"):
            line.write(cards.in_slot(cards.take(), slot))
            _translate_number_tokens(line)


def _translate_workers(seats: Seats, line: TypedLine) -> None:
    if line.copy_if("none"):
        return
    while not line.copy_if(*SKIP):
        line.write(GAPS[take_gap(line)])
        line.skip(":", "=")
        if not line.copy_if("none"):
            line.copy_player(seats)
            while _another_worker_follows(seats, line):
                line.copy_player(seats)
        line.maybe(*SEPARATORS)
        if not line:
            return
        line.write(",")


def _another_worker_follows(seats: Seats, line: TypedLine) -> bool:
    if line.name_ends(seats):
        return not line.sees(*SKIP)
    line.skip("and", "+", *SEPARATORS)
    return bool(line.name_ends(seats))


def _translate_holdings(cards: CardNames, seat: int, line: TypedLine) -> None:
    while True:
        first = line.at
        line.write(_take_part(cards, seat, line), first)
        line.skip("and", ".", *SEPARATORS)
        if not line:
            return
        line.write(",")


def _take_part(cards: CardNames, seat: int, line: TypedLine) -> str:
    if line.at_number():
        number = line.number(NUMBER, signed=True)
        return f"{line.word(PART, _MAY_FOLLOW_THEIR_NUMBER)} {number}"
    if cards.is_next() and not _is_residence_track(line, 0):
        return _take_owned(cards, seat, line)
    part = line.word(PART, HOLDS_PARTS)
    line.skip(":", "=")
    match part:
        case "owns":
            return _take_owned(cards, seat, line)
        case "passed":
            return part
        case "money":
            return f"money {take_sum(line, AMOUNTS[part], signed=True)}"
    return f"{part} {read_part(part, line)}"


def _take_owned(cards: CardNames, seat: int, line: TypedLine) -> str:
    if line.maybe("nothing"):
        return "owns nothing"
    owned = [cards.take_owned(seat)]
    while line and not _another_part_follows(line):
        line.maybe(*SEPARATORS)
        line.skip("and")
        owned.append(cards.take_owned(seat))
    return f"owns {' '.join(owned)}"


def _another_part_follows(line: TypedLine) -> bool:
    if line.peek() not in SEPARATORS:
        return line.peek() == "."
    part = line.sees(*HOLDS_PARTS, ahead=1)
    if part == "residence":
        return _is_residence_track(line, 1)
    return bool(part) or line.at_number(1)


def _is_residence_track(line: TypedLine, ahead: int) -> bool:
    """Rather than the family of cards of that name, whose number would be a price."""
    if not line.sees("residence", ahead=ahead):
        return False
    is_counted = line.at_number(ahead + 1) and not line.sees(POUNDS, ahead=ahead + 2)
    return is_counted or line.peek(ahead + 1) in (":", "=")
