"""Gathers rows into tables and byes, and refuses those that cannot be a game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from tablelog.domain import limits
from tablelog.domain.messages import Message, in_context
from tablelog.domain.text.normalising import fold, plain
from tablelog.domain.text.seats import MOST_SEATS
from tablelog.domain.tournament.labels import table_title
from tablelog.service.sheets.blocks import Block
from tablelog.service.sheets.columns import PLACE, PLAYER, SCORE, STAGE, TABLE
from tablelog.service.sheets.report import UNPLAYED, Report
from tablelog.service.sheets.rows import Labels, Row, Seat
from tablelog.service.sheets.words import is_bye, is_ditto, is_sum_label


@dataclass(eq=False)
class Table:
    block: Block
    labels: Labels
    rows: list[Row] = field(default_factory=list)
    seats: list[Seat] = field(default_factory=list)
    is_scattered: bool = False  # rows of other tables stand between its own

    @property
    def location(self) -> Message:
        return self.block.row_location(self.rows[0].number)

    @property
    def title(self) -> Message:
        return table_title(self.labels.stage, self.labels.table) or Message(
            in_context("at no named table", "the game")
        )

    @property
    def has_scores(self) -> bool:
        return any(plain(seat.score) not in ("", "-") for seat in self.seats)

    @property
    def has_places(self) -> bool:
        return any(seat.place_text for seat in self.seats)

    @property
    def result(self) -> frozenset[tuple[str, int | None, int | None]]:
        return frozenset((fold(seat.name), seat.total, seat.place) for seat in self.seats)

    def location_of(self, seat: Seat, kind: str) -> Message:
        return self.block.cell_location(seat.row, self.block.columns.index_of(kind, seat.number))


def is_bye_row(row: Row) -> bool:
    """`bye` stands for the table, or for the only opponent."""
    if is_bye(row.labels.table):
        return all(seat.name for seat in row.seats)
    absent = [seat for seat in row.seats if is_bye(seat.name) and not seat.score]
    return len(row.seats) - len(absent) == 1 and bool(absent)


def tables_of(block: Block, rows: Iterable[Row], report: Report) -> list[Table]:
    tables: dict[object, Table] = {}
    latest = None
    has_row_per_table, table_index = block.columns.has_row_per_table, block.columns.index_of(TABLE)
    for row in rows:
        if table_index is not None and not row.labels.table:
            if any(seat.name or seat.total for seat in row.seats):
                reason = Message("the table is missing")
                report.refuse(block.cell_location(row.number, table_index), reason)
            continue
        key = row.number if has_row_per_table else row.labels.key
        table = tables.get(key) or tables.setdefault(key, Table(block, row.labels))
        if table.rows and table is not latest:
            table.is_scattered = True
        table.rows.append(row)
        table.seats += row.seats
        latest = table
    return list(tables.values())


def played(tables: Iterable[Table], report: Report) -> Iterator[Table]:
    """A table that is made ready has no scores, or zeros, which a formula may rank as all first."""
    for table in tables:
        seats = table.seats
        has_result = any(plain(seat.score) not in ("", "-") and seat.total != 0 for seat in seats)
        places = {seat.place_text for seat in seats}
        if places - {"", "0"} and (len(places) > 1 or not table.has_scores):
            has_result = True
        may_be_a_bye = any(is_bye(seat.name) or (seat.name and len(seats) == 1) for seat in seats)
        if has_result or may_be_a_bye:
            yield table
        else:
            report.remark(UNPLAYED, table.title, table.location)


def check_seats(table: Table, report: Report) -> None:
    for seat in table.seats:
        if is_bye(seat.name) and not seat.total and not seat.place:
            reason = Message(
                "'{name}' is no player; for a bye, write bye as the table", name=seat.name
            )
            report.refuse(table.location_of(seat, PLAYER), reason)
            return
    names: set[str] = set()
    for seat in table.seats:
        if mistake := _cannot_sit(seat.name, names, table):
            report.refuse(table.location_of(seat, PLAYER), mistake)
        elif seat.total is None and (table.has_scores or not table.has_places):
            kind = SCORE if table.block.columns.has(SCORE) else PLACE
            report.refuse(table.location_of(seat, kind), _bad_score(seat, table))
        elif seat.place is None and (seat.place_text or not table.has_scores):
            report.refuse(table.location_of(seat, PLACE), _bad_place(seat))
        if len(names) == limits.MOST_PLAYERS:
            break
        names.add(fold(seat.name))


def _cannot_sit(name: str, seated: set[str], table: Table) -> Message | None:
    if not name or is_ditto(name):
        return Message("the player's name is missing")
    if fold(name) in seated and not table.labels.table:
        return Message("{name} is twice in this game", name=name[:100])
    if fold(name) in seated:
        return Message(
            "{name} is already at table {table}; is a round missing?",
            name=name[:100],
            table=table.labels.table,
        )
    if len(seated) == limits.MOST_PLAYERS:
        return Message("a table may have at most {most} players", most=limits.MOST_PLAYERS)
    return None


def _bad_score(seat: Seat, table: Table) -> Message:
    name = seat.name[:100]
    if not seat.score and len(table.seats) == 1:
        return _only_one_player(table)
    if not seat.score:
        return Message("the score is missing, for {name}", name=name)
    return Message("'{score}' is not a whole number, for {name}", score=seat.score[:40], name=name)


def _bad_place(seat: Seat) -> Message:
    name = seat.name[:100]
    if not seat.place_text:
        return Message("the place is missing, for {name}", name=name)
    return Message("'{place}' is not a place, for {name}", place=seat.place_text[:40], name=name)


def _only_one_player(table: Table) -> Message:
    return Message(
        "{table} has only one player; check its round and date, "
        "or for a bye write bye as the table",
        table=table.title,
    )


def joined_across_blocks(tables: Iterable[Table], report: Report) -> list[Table]:
    """A table may go on below a new header. Else no two tables have the same labels."""
    by_key: dict[object, Table] = {}
    for table in tables:
        is_labelled = bool(table.labels.table)
        key = table.labels.key if is_labelled else (table.labels.key, table.result)
        first = by_key.setdefault(key, table)
        if first is table:
            continue
        if _goes_on(first, table):
            first.seats += table.seats
            first.is_scattered = True
        elif first.result == table.result:
            reason = Message(
                "this repeats the game in {first}; delete it, or if there were two such games, "
                "give each its own round or table",
                first=first.location,
            )
            report.refuse(table.location, reason)
        else:
            reason = Message(
                "{table} is also in {first}; delete one, or give each its own round",
                table=table.title,
                first=first.location,
            )
            report.refuse(table.location, reason)
    return list(by_key.values())


def _goes_on(first: Table, later: Table) -> bool:
    if first.block.sheet is not later.block.sheet or first.block.columns.has_row_per_table:
        return False
    return first.block.columns.indexes == later.block.columns.indexes


def check_size_and_labels(tables: Sequence[Table], report: Report) -> None:
    for table in tables:
        labels = {TABLE: table.labels.table, STAGE: table.labels.stage}
        written = [cell for kind, cell in labels.items() if table.block.columns.has(kind)]
        if len(table.seats) < 2:
            report.refuse(table.location, _only_one_player(table))
        elif table.is_scattered and len(table.seats) > MOST_SEATS:
            reason = Message(
                "{table} comes again further down; add a column for the round", table=table.title
            )
            report.refuse(table.location, reason)
        elif label := next(filter(is_sum_label, written), None):
            reason = Message(
                "'{label}' seems to hold each player's sum, which is no game; delete these rows",
                label=label,
            )
            report.refuse(table.location, reason)
