"""Asks the user which column is which."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tablelog.domain import limits
from tablelog.domain.data import Json
from tablelog.domain.errors import SheetError
from tablelog.domain.messages import Message, in_context, listed
from tablelog.service.sheets.blocks import Block
from tablelog.service.sheets.columns import (
    DATE,
    IGNORE,
    PLACE,
    PLAYER,
    SCORE,
    STAGE,
    TABLE,
    Meaning,
)
from tablelog.service.sheets.grid import column_name, is_number, quoted
from tablelog.service.sheets.statements import OF_A_SEAT, OF_A_TABLE, unique_headings

_SHOWN_CHARACTERS = 40
ANY_MEANING = Message(in_context("value of an option", "MEANING"))
_ANY_HEADING = Message(in_context("value of an option", "HEADING"))
# Not marked, since they have nothing to translate.
_OPTION, _QUOTED_OPTION = "--column {meaning}={heading}", '--column "{meaning}={heading}"'


class ColumnError(SheetError):
    """The user must say which column is which. `details` has what a form needs to ask."""

    def __init__(
        self,
        block: Block,
        reason: Message,
        source: str,
        *,
        answers: Sequence[str],
        doubted: Collection[int] = (),
        location: Message | None = None,
    ) -> None:
        """`answers` are statements that would settle it. A `doubted` column has no meaning yet."""
        self.columns = _described(block, doubted)
        self.meanings = _meanings(block)
        headings = [cell[:_SHOWN_CHARACTERS] for cell in block.columns.headings if cell]
        if headings:
            said = Message(
                "{reason}. The headings are {headings:and}. Say which column is which.",
                reason=reason,
                headings=headings,
            )
        else:
            said = Message("{reason}. Say which column is which.", reason=reason)
        super().__init__([(location or block.location, said)], source)
        self.on_the_command_line(listed(answers, "sentences"))

    def details(self) -> Json:
        return {**super().details(), "columns": self.columns, "meanings": self.meanings}


def option(meaning: str, heading: str | None = None) -> Message:
    """Without a heading, the user is to put one in."""
    heading = _ANY_HEADING if heading is None else heading[:_SHOWN_CHARACTERS]
    is_one_word = f"{meaning}{heading}".replace("=", "").replace("_", "").isalnum()
    return Message(_OPTION if is_one_word else _QUOTED_OPTION, meaning=meaning, heading=heading)


def either(one: Sequence[str], other: Sequence[str]) -> list[Message]:
    """Two sets of options, of which the user picks one."""
    return [listed([listed(one, "sentences"), listed(other, "sentences")], "or")]


def check_columns(block: Block, source: str) -> None:
    """Raises `ColumnError` if a column is given twice, or a needed one is missing."""
    columns = block.columns
    for meaning, indexes in columns.indexes.items():
        if len(indexes) > 1:
            letters = list(map(column_name, indexes))
            reason = Message(
                "columns {names:and} both give the {meaning}",
                names=letters,
                meaning=meaning.in_words,
            )
            answers = [option(str(meaning), letters[0])]
            raise ColumnError(block, reason, source, answers=answers, doubted=indexes)
    needed = [] if columns.has_row_per_table or block.titled_table else [Meaning(TABLE)]
    result = PLACE if columns.has(PLACE) and not columns.has(SCORE) else SCORE
    for seat in columns.seats or [0]:
        needed += [Meaning(PLAYER, seat), Meaning(result, seat)]
    if missing := [meaning for meaning in needed if meaning not in columns.indexes]:
        names = [quoted(each.in_words) for each in missing]
        reason = Message("there is no column {names:or}", names=names)
        day = columns.index_of(DATE)
        if missing == [Meaning(TABLE)] and day is not None:
            reason = Message(
                "there is no column 'table'; with one game a day, '{heading}' can stand for it",
                heading=block.heading(day),
            )
            raise ColumnError(block, reason, source, answers=[option(TABLE, block.heading(day))])
        raise ColumnError(block, reason, source, answers=[option(str(each)) for each in missing])


def _examples(block: Block) -> list[str]:
    """The first filled cell of each column."""
    examples = [""] * len(block.columns.headings)
    for _, row in block.rows:
        examples.extend("" for _ in range(len(row) - len(examples)))
        for index, cell in enumerate(row):
            examples[index] = examples[index] or cell
    return examples


def _described(block: Block, doubted: Collection[int]) -> list[Json]:
    columns, examples = block.columns, _examples(block)
    meanings: dict[int, str] = dict.fromkeys(columns.stated, IGNORE)
    for meaning, indexes in columns.indexes.items():
        if meaning.kind in OF_A_SEAT or not meaning.seat:
            meanings |= dict.fromkeys(indexes, "round" if meaning.kind == STAGE else str(meaning))
    return [
        {
            "heading": heading,
            "example": examples[index][:_SHOWN_CHARACTERS],
            "meaning": None if index in doubted else meanings.get(index),
        }
        for index, heading in enumerate(unique_headings(columns.headings, len(examples)))
        if examples[index] or (index < len(columns.headings) and columns.headings[index])
    ]


def _meanings(block: Block) -> list[str]:
    """Seats are offered as far as the sheet has columns of text and of numbers for them."""
    columns, examples = block.columns, [cell for cell in _examples(block) if cell]
    numbers = sum(map(is_number, examples))
    seat_count = min(numbers, len(examples) - numbers, limits.MOST_PLAYERS)
    if columns.index_of(PLAYER) is not None and len(columns.indexes[Meaning(PLAYER)]) == 1:
        seat_count = 0
    seats = set(range(1, seat_count + 1)) if seat_count > 1 else set()
    if not columns.has_row_per_table:
        seats.add(0)
    seats.update(seat for kind, seat in columns.indexes if kind in OF_A_SEAT)
    of_seats = [str(Meaning(kind, seat)) for seat in sorted(seats) for kind in OF_A_SEAT]
    return [TABLE, *of_seats, *OF_A_TABLE[1:], IGNORE]
