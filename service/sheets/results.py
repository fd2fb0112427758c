"""The tables and byes in a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.errors import SheetError, TablelogError
from tablelog.domain.events.lines import Result
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.registry import GAMES
from tablelog.domain.text.phrases import listed
from tablelog.domain.text.seats import MOST_SEATS
from tablelog.domain.text.typed import fold, plain
from tablelog.domain.tournament.decisions import Bye
from tablelog.domain.tournament.labels import label_key, table_title
from tablelog.service.headers import new_header
from tablelog.service.sheets.cells import Sheet, column_name, sheets_in
from tablelog.service.sheets.columns import PLAYER, SCORE, TABLE, Columns, columns_of

_BYES = ("bye", "freilos")
_TOTAL = re.compile(rf"([-+]?[0-9]{{1,{limits.DIGITS}}})([.,]0{{1,2}})?")
_MOST_MISTAKES = 50


class Defaults(NamedTuple):
    """For what a sheet does not say."""

    game: str | None = None
    tournament: str | None = None
    stage: str | None = None


class Results(NamedTuple):
    records: list[tuple[str, Record]]  # each with its place in the file
    byes: list[tuple[str, Bye]]  # each with its tournament
    remarks: list[str]


class _Block(NamedTuple):
    """A header, and the rows below it with their numbers."""

    sheet: str
    title: str
    number: int
    columns: Columns
    rows: list[tuple[int, list[str]]]


@dataclass
class _Table:
    place: str
    header: dict[str, str]
    totals: dict[str, int] = field(default_factory=dict)
    scattered: bool = False


def read_results(data: bytes, source: str, defaults: Defaults) -> Results:
    """Raises `SheetError`, with every row that cannot be read."""
    sheets = sheets_in(data, source)
    blocks = [block for sheet in sheets for block in _blocks(sheet)]
    if not blocks:
        reason = "no row names the columns, as table, player, score or Tisch, Spieler, Punkte"
        raise SheetError([("the file", reason)], source)
    reader, remarks = _Reader(source, defaults), []
    for block in blocks:
        # Rounds are often kept apart by nothing but a sheet or a title.
        several = sum(other.sheet == block.sheet for other in blocks) > 1
        stage = (block.title if several else block.sheet) if len(blocks) > 1 else ""
        if stage and not defaults.stage and ("stage", 0) not in block.columns.places:
            remarks.append(f"'{stage}' is taken for the name of a stage.")
        reader.read(block, defaults.stage or stage)
    if ignored := list(dict.fromkeys(name for block in blocks for name in block.columns.ignored)):
        remarks.append(f"Columns that are ignored: {listed(ignored)}.")
    read = {block.sheet for block in blocks}
    if others := [
        sheet.name for sheet in sheets if sheet.name not in read and any(map(any, sheet.rows))
    ]:
        remarks.append(f"Sheets with no results, which are ignored: {listed(others)}.")
    return Results(reader.records(), reader.byes, remarks)


def _blocks(sheet: Sheet) -> Iterator[_Block]:
    block, title = None, ""
    for number, row in enumerate(sheet.rows, 1):
        filled = [cell for cell in row if cell]
        if len(filled) > 1 and (columns := columns_of(row)):
            if block and title:
                block.rows.pop()
            # A header that is only repeated, as on a new page, begins nothing new.
            if block is None or title or columns != block.columns:
                yield from [block] if block else []
                block = _Block(sheet.name, title, number, columns, [])
        elif filled and block:
            block.rows.append((number, row))
        if filled:
            title = filled[0] if len(filled) == 1 else ""
    yield from [block] if block else []


class _Reader:
    def __init__(self, source: str, defaults: Defaults) -> None:
        self._source, self._defaults = source, defaults
        self._tables: dict[tuple[str, ...], _Table] = {}
        self._latest: _Table | None = None
        self._mistakes: list[tuple[str, str]] = []
        self.byes: list[tuple[str, Bye]] = []

    def _refuse(self, place: str, reason: str) -> None:
        self._mistakes.append((place, reason))
        if len(self._mistakes) >= _MOST_MISTAKES:
            raise SheetError(self._mistakes, self._source)

    def read(self, block: _Block, stage: str) -> None:
        if not self._has_columns(block):
            return
        given = {**self._defaults._asdict(), "stage": stage, "date": None, TABLE: None}
        above = {key: value or "" for key, value in given.items()}
        for number, row in block.rows:
            cells = {key: "".join(row[at : at + 1]) for key, (at,) in block.columns.places.items()}
            if not any(
                cell for (meaning, _), cell in cells.items() if meaning in (PLAYER, SCORE, TABLE)
            ):
                continue
            # What is written only on a table's first row holds for the rows below.
            own = {key: cell for key in above if (cell := cells.get((key, 0)))}
            new_stage = label_key(own.get("stage", above["stage"])) != label_key(above["stage"])
            alone = new_stage or block.columns.seats != [0] or fold(above[TABLE]) in _BYES
            above |= {TABLE: "", **own} if alone else own
            self._read_row(block, number, cells, above)

    def _has_columns(self, block: _Block) -> bool:
        places, before = block.columns.places, len(self._mistakes)
        for (meaning, _), columns in places.items():
            if len(columns) > 1:
                both = listed(map(column_name, columns))
                self._refuse(_place(block, block.number), f"columns {both} both give the {meaning}")
        needed = [(TABLE, 0), *((kind, n) for n in block.columns.seats for kind in (PLAYER, SCORE))]
        for meaning, seat in (key for key in needed if key not in places):
            self._refuse(
                _place(block, block.number),
                f"there is no column '{meaning}{f' {seat}' * bool(seat)}'",
            )
        if ("game", 0) not in places and not self._defaults.game:
            reason = f"the spreadsheet does not say which game was played, {listed(GAMES, 'or')}"
            raise TablelogError(reason).on_the_command_line("add --game")
        return len(self._mistakes) == before

    def _read_row(
        self, block: _Block, number: int, cells: dict[tuple[str, int], str], header: dict[str, str]
    ) -> None:
        def refuse(key: tuple[str, int], reason: str) -> None:
            column = column_name(block.columns.places[key][0])
            self._refuse(f"{_place(block, number)}, column {column}", reason)

        if not header[TABLE]:
            return refuse((TABLE, 0), "the table is missing")
        seated = [seat for seat in block.columns.seats if cells[PLAYER, seat] or cells[SCORE, seat]]
        if fold(header[TABLE]) in _BYES and all(cells[PLAYER, seat] for seat in seated):
            own = (Bye(cells[PLAYER, seat], header["stage"]) for seat in seated)
            return self.byes.extend((header["tournament"], bye) for bye in own)
        if not seated:
            return None  # a table's number on a row of its own
        table = self._table(_place(block, number), header)
        for seat in seated:
            name, score = cells[PLAYER, seat], cells[SCORE, seat]
            if not name:
                refuse((PLAYER, seat), "the player's name is missing")
            elif not (total := _TOTAL.fullmatch(plain(score))):
                what = f"'{score[:40]}' is not a whole number" if score else "the score is missing"
                refuse((SCORE, seat), f"{what}, for {name[:100]}")
            elif fold(name) in map(fold, table.totals):
                refuse(
                    (PLAYER, seat),
                    f"{name} is already at table {header[TABLE]}; is a round missing?",
                )
            elif len(table.totals) == limits.MOST_PLAYERS:
                refuse((PLAYER, seat), f"a table may have at most {limits.MOST_PLAYERS} players")
            else:
                table.totals[name] = int(total[1])
        return None

    def _table(self, place: str, header: dict[str, str]) -> _Table:
        key = tuple(map(label_key, header.values()))
        table = self._tables.setdefault(key, _Table(place, dict(header)))
        table.scattered |= bool(table.totals) and table is not self._latest
        self._latest = table
        return table

    def records(self) -> list[tuple[str, Record]]:
        found = []
        for table in self._tables.values() if not self._mistakes else ():
            try:
                found.append((table.place, _record(table)))
            except TablelogError as error:
                self._refuse(table.place, str(error))
        if not (self._mistakes or found or self.byes):
            self._refuse("the file", "there are no results below the header")
        if self._mistakes:
            raise SheetError(self._mistakes, self._source)
        return found


def _record(table: _Table) -> Record:
    name, size = table_title(table.header["stage"], table.header[TABLE]), len(table.totals)
    if size < 2:
        raise TablelogError(f"{name} has only one player; for a bye, write bye as the table")
    if table.scattered and size > MOST_SEATS:
        raise TablelogError(f"{name} comes again further down; add a column for the round")
    fields = {key: table.header[key] or None for key in ("tournament", "stage", TABLE, "date")}
    header = new_header(
        table.header["game"], list(table.totals), named=False, fields=fields, result_alone=True
    )
    return Record(header, (Entry(Result(tuple(enumerate(table.totals.values())))),))


def _place(block: _Block, number: int) -> str:
    return f"sheet '{block.sheet}', " * bool(block.sheet) + f"row {number}"
