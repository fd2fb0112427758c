"""The games and byes in a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Record
from tablelog.domain.registry import GAMES
from tablelog.domain.tournament.decisions import Bye
from tablelog.service.headers import new_header
from tablelog.service.results import result_alone
from tablelog.service.sheets.addends import check_addends
from tablelog.service.sheets.blocks import Block
from tablelog.service.sheets.cells import sheets_in
from tablelog.service.sheets.columns import DATE, GAME, SCORE, STAGE, TABLE, TOURNAMENT
from tablelog.service.sheets.copies import Part, without_copies
from tablelog.service.sheets.doubts import check_meanings, doubt_about_places
from tablelog.service.sheets.grid import file_refusal, is_error_value, quoted
from tablelog.service.sheets.questions import ColumnError
from tablelog.service.sheets.report import STAGES, Report
from tablelog.service.sheets.rows import Labels, rows_of
from tablelog.service.sheets.selection import named_blocks
from tablelog.service.sheets.sums import without_sums
from tablelog.service.sheets.tables import (
    Table,
    check_seats,
    check_size_and_labels,
    is_bye_row,
    joined_across_blocks,
    played,
    tables_of,
)
from tablelog.service.sheets.words import is_bye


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


def read_results(data: bytes, source: str, defaults: Defaults) -> Results:
    """Raises `SheetError` with the rows that cannot be read, or `ColumnError` with a question."""
    report = Report(source)
    blocks = named_blocks(sheets_in(data, source), defaults.columns, report)
    parts = [_part(block, name, defaults, report) for block, name in blocks]
    report.raise_mistakes()
    parts = without_copies(parts, report)
    report.raise_mistakes()
    has_scores = any(part.block.columns.has(SCORE) for part in parts)
    for part in parts:
        check_meanings(part.block, part.tables, source, has_scores=has_scores)
        if part.name and not defaults.stage and part.block.columns.index_of(STAGE) is None:
            report.remark(STAGES, quoted(part.name))
    tables = joined_across_blocks((table for part in parts for table in part.tables), report)
    records = _records(tables, report)
    byes = [bye for part in parts for bye in _byes(part)]
    if not records and not byes:
        raise file_refusal(source, Message("there are no results below the header"))
    return Results(records, byes, report.remarks())


def _part(block: Block, name: str, defaults: Defaults, report: Report) -> Part:
    """Rounds are often kept apart by nothing but the `name` of a sheet or a title."""
    if block.columns.index_of(GAME) is None and not defaults.game:
        problem = Message(
            "the spreadsheet does not say which game was played, {games:or}", games=list(GAMES)
        )
        raise TablelogError(problem).on_the_command_line(Message("add --game"))
    labels = Labels(defaults.game or "", defaults.tournament or "", defaults.stage or name)
    if block.titled_table:
        labels = labels._replace(table=block.titled_table[0])
    if is_error_value(labels.stage) and block.columns.index_of(STAGE) is None:
        report.refuse(block.location, Message("the title above is an error value or a formula"))
    rows = list(without_sums(block, list(rows_of(block, labels, report)), report))
    seated = [row for row in rows if not is_bye_row(row)]
    check_addends(block, seated, report)
    tables = tables_of(block, seated, report)
    return Part(block, name, list(played(tables, report)), list(filter(is_bye_row, rows)))


def _byes(part: Part) -> Iterator[tuple[str, Bye]]:
    for row in part.byes:
        labels = row.labels
        for seat in row.seats:
            if is_bye(labels.table) or not is_bye(seat.name):
                yield labels.tournament, Bye(seat.name, labels.stage, labels.date)


def _records(tables: Sequence[Table], report: Report) -> list[tuple[Message, Record]]:
    for table in tables:
        check_seats(table, report)
    report.raise_mistakes()
    check_size_and_labels(tables, report)
    report.raise_mistakes()
    records = []
    for table in tables:
        try:
            records.append((table.location, _record(table, report.source)))
        except ColumnError:
            raise
        except TablelogError as error:
            report.refuse(table.location, error.message)
    report.raise_mistakes()
    return records


def _record(table: Table, source: str) -> Record:
    fields = {key: getattr(table.labels, key) or None for key in (TOURNAMENT, STAGE, TABLE, DATE)}
    names = [seat.name for seat in table.seats]
    header = new_header(table.labels.game, names, named=False, fields=fields, result_alone=True)
    totals = [seat.total or 0 for seat in table.seats] if table.has_scores else None
    if not table.has_places:
        return result_alone(header, totals)
    try:
        record = result_alone(header, totals, [seat.place for seat in table.seats])
    except TablelogError as error:
        raise doubt_about_places(table, error.message, source) from None
    outcomes = {(seat.total, seat.place) for seat in table.seats}
    if totals and len(outcomes) == len(set(totals)):
        return result_alone(header, totals)  # the places add nothing, so it is the same game
    return record
