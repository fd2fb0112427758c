"""The rows of a block, each with the table that it belongs to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import plain
from tablelog.domain.tournament.labels import label_key
from tablelog.service.sheets.blocks import Block, cell_at
from tablelog.service.sheets.columns import (
    DATE,
    GAME,
    PLACE,
    PLAYER,
    SCORE,
    STAGE,
    TABLE,
    TOURNAMENT,
    words_of,
)
from tablelog.service.sheets.grid import UNCALCULATED, DayAndTime, is_error_value, is_number, quoted
from tablelog.service.sheets.report import OTHER_ROWS, SUMS, Report
from tablelog.service.sheets.words import is_bye, is_ditto, is_sum_label, names_a_round, place_in

_TOTAL = re.compile(rf"([-+]?[0-9]{{1,{limits.DIGITS}}})([.,]0{{1,2}})?")
_FULL_WIDTH = {0xFF10 + digit: str(digit) for digit in range(10)}
_DAY = re.compile(r"[0-9]{1,4}[-./] ?[0-9]{1,2}[-./] ?[0-9]{0,4}")
_TIME_HEADINGS = ("time", "start", "start time", "zeit", "uhrzeit", "beginn", "startzeit")
_cached_key = lru_cache(maxsize=1024)(label_key)


class Labels(NamedTuple):
    """Where a game was played. The fields are named as the meanings of columns are."""

    game: str
    tournament: str
    stage: str
    date: str = ""
    table: str = ""

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(map(_cached_key, self))


class Seat(NamedTuple):
    """One player's cells."""

    row: int
    number: int  # as in the heading `player 2`
    name: str
    score: str
    place_text: str

    @property
    def total(self) -> int | None:
        return whole_number(self.score)

    @property
    def place(self) -> int | None:
        return place_in(self.place_text)


class Row(NamedTuple):
    number: int
    labels: Labels
    time: str  # of day, which is no part of the labels
    seats: list[Seat]


def whole_number(cell: str) -> int | None:
    found = _TOTAL.fullmatch(plain(cell).translate(_FULL_WIDTH))
    return int(found[1]) if found else None


def time_column(block: Block) -> int | None:
    """A column that may tell rounds apart, though it is not the round."""
    for index in block.columns.unused:
        if words_of(block.heading(index)) in _TIME_HEADINGS:
            return index
    date = block.columns.index_of(DATE)
    return None if date in block.columns.stated else date


def rows_of(block: Block, labels: Labels, report: Report) -> Iterator[Row]:
    """Those that have players. A label that is written only once holds for the rows below."""
    columns = block.columns
    label_indexes = {
        kind: columns.index_of(kind) for kind in (GAME, TOURNAMENT, STAGE, DATE, TABLE)
    }
    seat_indexes = {
        seat: [columns.index_of(kind, seat) for kind in (PLAYER, SCORE, PLACE)]
        for seat in columns.seats
    }
    used = [*label_indexes.values(), *(each for seat in seat_indexes.values() for each in seat)]
    time_index, has_row_per_table, time = time_column(block), columns.has_row_per_table, ""
    of_the_title = {TABLE: labels.table} if labels.table else {}
    for number, cells in block.rows:
        seats = list(_seats(number, cells, seat_indexes))
        if label := _sum_label(cells, seats, has_row_per_table):
            report.remark(SUMS, label, block.row_location(number))
            continue
        # An error in a sum harms no result.
        is_sum = len(seats) == 1 and is_sum_label(seats[0].name) and seats[0].total is None
        if not is_sum and _refuse_error_values(block, number, cells, used, report):
            continue
        written = {kind: cell for kind, at in label_indexes.items() if (cell := cell_at(cells, at))}
        if not seats and not _is_heading_of_rows(written):
            if not all(cell in ("", "0", "-") for cell in cells):
                text = next(filter(None, cells))[:40]
                report.remark(OTHER_ROWS, quoted(text), block.row_location(number))
            if TABLE not in written:
                continue
        labels = _carried_down(labels, {**of_the_title, **written}, has_row_per_table)
        time = cell_at(cells, time_index) or time
        if not seats:
            continue
        if number in block.sheet.hidden_rows and any(seat.name for seat in seats):
            reason = Message("this row is hidden; show it if it counts, or else delete it")
            report.refuse(block.row_location(number), reason)
        yield Row(number, labels, time, seats)


def _seats(
    number: int, cells: list[str], indexes: Mapping[int, list[int | None]]
) -> Iterator[Seat]:
    for seat, (name_at, score_at, place_at) in indexes.items():
        name, score = cell_at(cells, name_at), cell_at(cells, score_at)
        place = cell_at(cells, place_at)
        if plain(place) == "-":
            place = ""
        if name or score or (place and score_at is None):
            yield Seat(number, seat, name, score, place)


def _sum_label(cells: list[str], seats: list[Seat], has_row_per_table: bool) -> str | None:
    """For a row that says it is a sum, and names no player. `sums.py` judges the others."""
    names = [seat.name for seat in seats if seat.name]
    if names and not (has_row_per_table and all(map(is_sum_label, names))):
        return None
    return next(filter(is_sum_label, cells), None)


def _refuse_error_values(
    block: Block, number: int, cells: list[str], used: list[int | None], report: Report
) -> bool:
    indexes = [index for index in used if is_error_value(cell_at(cells, index))]
    for index in indexes:
        cell = cell_at(cells, index)
        if cell == UNCALCULATED:
            reason = Message(
                "this formula has no result, since the workbook was never calculated; "
                "open it in a spreadsheet program, recalculate it and save it"
            )
        else:
            reason = Message("the cell holds the error {error}; mend or empty it", error=cell[:40])
        report.refuse(block.cell_location(number, index), reason)
    return bool(indexes)


def _is_heading_of_rows(written: Mapping[str, str]) -> bool:
    """A table, round or day on a row of its own, and not a footnote in one of their columns."""
    table, stage = written.get(TABLE, ""), written.get(STAGE, "")
    if len(table) > 30 or len(stage) > 30:
        return False
    if is_bye(table) or _DAY.match(written.get(DATE, "")):
        return True
    return any(
        0 < len(cell) < 3 or is_number(cell) or names_a_round(cell) for cell in (table, stage)
    )


def _carried_down(above: Labels, written: Mapping[str, str], has_row_per_table: bool) -> Labels:
    cells = {
        kind: getattr(above, kind) if is_ditto(cell) else cell for kind, cell in written.items()
    }
    if isinstance(date := cells.get(DATE), DayAndTime):
        cells[DATE] = date.day
    is_new_stage = _cached_key(cells.get(STAGE, above.stage)) != _cached_key(above.stage)
    if is_new_stage or has_row_per_table or is_bye(above.table):
        above = above._replace(table="")
    return above._replace(**{kind: str(cell) for kind, cell in cells.items()})
