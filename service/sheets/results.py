"""The tables and byes in a spreadsheet."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.errors import SheetError, TablelogError
from tablelog.domain.events.lines import Result
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.registry import GAMES
from tablelog.domain.text.normalising import fold, plain
from tablelog.domain.text.seats import MOST_SEATS
from tablelog.domain.tournament.decisions import Bye
from tablelog.domain.tournament.labels import label_key, table_title
from tablelog.service.headers import new_header
from tablelog.service.sheets.blocks import Block, Heading, blocks_of
from tablelog.service.sheets.cells import Sheet, column_name, file_refusal, sheets_in
from tablelog.service.sheets.columns import PLAYER, SCORE, TABLE, Columns

_BYES = ("bye", "freilos")
_TOTAL = re.compile(rf"([-+]?[0-9]{{1,{limits.DIGITS}}})([.,]0{{1,2}})?")
_MOST_MISTAKES = 50


class Defaults(NamedTuple):
    """For what a sheet does not say."""

    game: str | None = None
    tournament: str | None = None
    stage: str | None = None
    columns: Sequence[str] = ()  # which column is which, each as `score=total_points`


class Results(NamedTuple):
    records: list[tuple[Message, Record]]  # each with its location in the file
    byes: list[tuple[str, Bye]]  # each with its tournament
    remarks: list[Message]


@dataclass
class _Table:
    location: Message
    header: dict[str, str]
    totals: dict[str, int] = field(default_factory=dict)
    scattered: bool = False  # rows of other tables stand between its own


def read_results(data: bytes, source: str, defaults: Defaults) -> Results:
    """Raises `SheetError`, with every row that cannot be read."""
    sheets = sheets_in(data, source)
    blocks = [block for sheet in sheets for block in blocks_of(sheet)]
    if not blocks:
        raise file_refusal(
            source,
            Message("no row names the columns, as table, player, score or Tisch, Spieler, Punkte"),
        )
    reader, remarks = _Reader(source, defaults), []
    for block, stage in zip(blocks, _implied_stages(blocks), strict=True):
        if stage and not defaults.stage and ("stage", 0) not in block.columns.indexes:
            remarks.append(Message("'{name}' is taken for the name of a stage.", name=stage))
        reader.read(block, defaults.stage or stage)
    remarks += _what_is_ignored(sheets, blocks)
    return Results(reader.records(), reader.byes, remarks)


def _implied_stages(blocks: Sequence[Block]) -> list[str]:
    """Rounds are often kept apart by nothing but a sheet or a title."""
    if len(blocks) == 1:
        return [""]
    in_sheet = Counter(block.sheet for block in blocks)
    return [block.title if in_sheet[block.sheet] > 1 else block.sheet for block in blocks]


def _what_is_ignored(sheets: Sequence[Sheet], blocks: Sequence[Block]) -> Iterator[Message]:
    if columns := dict.fromkeys(name for block in blocks for name in block.columns.ignored):
        yield Message("Columns that are ignored: {names:and}.", names=list(columns))
    read = {block.sheet for block in blocks}
    filled = [sheet.name for sheet in sheets if any(map(any, sheet.rows))]
    if others := [name for name in filled if name not in read]:
        yield Message("Sheets with no results, which are ignored: {names:and}.", names=others)


class _Reader:
    def __init__(self, source: str, defaults: Defaults) -> None:
        self._source, self._defaults = source, defaults
        self._tables: dict[tuple[str, ...], _Table] = {}
        self._latest: _Table | None = None
        self._mistakes: list[tuple[Message, Message]] = []
        self.byes: list[tuple[str, Bye]] = []

    def _refuse(self, location: Message, reason: Message) -> None:
        self._mistakes.append((location, reason))
        if len(self._mistakes) >= _MOST_MISTAKES:
            raise SheetError(self._mistakes, self._source)

    def read(self, block: Block, stage: str) -> None:
        mistakes = list(_mistakes_in(block.columns))
        for mistake in mistakes:
            self._refuse(block.row_location(block.header_row), mistake)
        if ("game", 0) not in block.columns.indexes and not self._defaults.game:
            problem = Message(
                "the spreadsheet does not say which game was played, {games:or}", games=list(GAMES)
            )
            raise TablelogError(problem).on_the_command_line("add --game")
        if mistakes:
            return
        # What is written only on a table's first row holds for the rows below.
        header = {
            "game": self._defaults.game or "",
            "tournament": self._defaults.tournament or "",
            "stage": stage,
            "date": "",
            TABLE: "",
        }
        has_row_per_table = block.columns.seats != [0]
        for number, row in block.rows:
            cells = block.cells(row)
            filled = {meaning for (meaning, _), cell in cells.items() if cell}
            if filled.isdisjoint((PLAYER, SCORE, TABLE)):
                continue
            written = {key: cells[key, 0] for key in header if cells.get((key, 0))}
            row_stage = written.get("stage", header["stage"])
            is_new_stage = label_key(row_stage) != label_key(header["stage"])
            if is_new_stage or has_row_per_table or fold(header[TABLE]) in _BYES:
                header[TABLE] = ""
            header |= written
            self._read_row(block, number, cells, header)

    def _read_row(
        self, block: Block, number: int, cells: dict[Heading, str], header: dict[str, str]
    ) -> None:
        if not header[TABLE]:
            self._refuse(block.cell_location(number, (TABLE, 0)), Message("the table is missing"))
            return
        seats = [seat for seat in block.columns.seats if cells[PLAYER, seat] or cells[SCORE, seat]]
        if not seats:  # a table's number on a row of its own
            return
        if fold(header[TABLE]) in _BYES and all(cells[PLAYER, seat] for seat in seats):
            for seat in seats:
                self.byes.append((header["tournament"], Bye(cells[PLAYER, seat], header["stage"])))
            return
        table = self._table_for(header, block, number)
        for seat in seats:
            name, score = cells[PLAYER, seat], cells[SCORE, seat]
            total = _TOTAL.fullmatch(plain(score))
            if name and not total:
                self._refuse(block.cell_location(number, (SCORE, seat)), _bad_score(name, score))
            elif mistake := _cannot_sit(name, table, header[TABLE]):
                self._refuse(block.cell_location(number, (PLAYER, seat)), mistake)
            elif total:
                table.totals[name] = int(total[1])

    def _table_for(self, header: dict[str, str], block: Block, number: int) -> _Table:
        key = tuple(map(label_key, header.values()))
        if key not in self._tables:
            self._tables[key] = _Table(block.row_location(number), dict(header))
        table = self._tables[key]
        if table.totals and table is not self._latest:
            table.scattered = True
        self._latest = table
        return table

    def records(self) -> list[tuple[Message, Record]]:
        self._raise_mistakes()
        found = []
        for table in self._tables.values():
            try:
                found.append((table.location, _record(table)))
            except TablelogError as error:
                self._refuse(table.location, error.message)
        self._raise_mistakes()
        if not found and not self.byes:
            raise file_refusal(self._source, Message("there are no results below the header"))
        return found

    def _raise_mistakes(self) -> None:
        if self._mistakes:
            raise SheetError(self._mistakes, self._source)


def _mistakes_in(columns: Columns) -> Iterator[Message]:
    for (meaning, _), indexes in columns.indexes.items():
        if len(indexes) > 1:
            yield Message(
                "columns {names:and} both give the {meaning}",
                names=list(map(column_name, indexes)),
                meaning=meaning,
            )
    needed = [(TABLE, 0)]
    for seat in columns.seats:
        needed += [(PLAYER, seat), (SCORE, seat)]
    for meaning, seat in needed:
        if (meaning, seat) not in columns.indexes:
            heading = f"{meaning} {seat}" if seat else meaning
            yield Message("there is no column '{heading}'", heading=heading)


def _bad_score(name: str, score: str) -> Message:
    if not score:
        return Message("the score is missing, for {name}", name=name[:100])
    return Message("'{score}' is not a whole number, for {name}", score=score[:40], name=name[:100])


def _cannot_sit(name: str, table: _Table, label: str) -> Message | None:
    if not name:
        return Message("the player's name is missing")
    if fold(name) in map(fold, table.totals):
        return Message(
            "{name} is already at table {table}; is a round missing?", name=name, table=label
        )
    if len(table.totals) == limits.MOST_PLAYERS:
        return Message("a table may have at most {most} players", most=limits.MOST_PLAYERS)
    return None


def _record(table: _Table) -> Record:
    stage, label = table.header["stage"], table.header[TABLE]
    if len(table.totals) < 2:
        raise TablelogError(
            Message(
                "{table} has only one player; for a bye, write bye as the table",
                table=table_title(stage, label),
            )
        )
    if table.scattered and len(table.totals) > MOST_SEATS:
        raise TablelogError(
            Message(
                "{table} comes again further down; add a column for the round",
                table=table_title(stage, label),
            )
        )
    fields = {key: table.header[key] or None for key in ("tournament", "stage", TABLE, "date")}
    header = new_header(
        table.header["game"], list(table.totals), named=False, fields=fields, result_alone=True
    )
    return Record(header, (Entry(Result(tuple(enumerate(table.totals.values())))),))
