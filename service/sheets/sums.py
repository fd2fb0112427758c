"""Tells a row called `Total` or `Average` from a player of that name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import fold
from tablelog.service.sheets.blocks import Block
from tablelog.service.sheets.columns import PLAYER
from tablelog.service.sheets.report import NOT_SUMS, SUMS, Report
from tablelog.service.sheets.rows import Row
from tablelog.service.sheets.words import is_bye, is_label_of_an_addition, is_sum_label


@dataclass
class _Scores:
    """Of the rows that are plainly players."""

    first_row: int = 0
    last_row: int = 0
    players: int = 0
    count: int = 0  # of their totals
    sum: int = 0
    highest: int = 0

    def add(self, row: Row) -> None:
        self.first_row, self.last_row = self.first_row or row.number, row.number
        self.players += 1
        if (total := row.seats[0].total) is not None:
            self.highest = max(self.highest, total) if self.count else total
            self.count, self.sum = self.count + 1, self.sum + total

    def come_to(self, total: int, is_addition: bool) -> bool:
        if self.count < 2:
            return False
        return total == self.sum if is_addition else abs(total * self.count - self.sum) < self.count


class _Kind(Enum):
    SUM = auto()
    PLAYER = auto()
    UNCLEAR = auto()


def without_sums(block: Block, rows: Sequence[Row], report: Report) -> Iterator[Row]:
    """Whichever way such a row is taken, the user is told."""
    kinds = {} if block.columns.has_row_per_table else _kinds(rows)
    players = {fold(row.seats[0].name) for row in rows if kinds.get(row.number) is _Kind.PLAYER}
    for row in rows:
        seat, kind = row.seats[0], kinds.get(row.number)
        if kind is None:
            yield row
        elif kind is _Kind.PLAYER:
            report.remark(NOT_SUMS, seat.name, block.row_location(row.number))
            yield row
        elif kind is _Kind.SUM and fold(seat.name) not in players:
            report.remark(SUMS, seat.name, block.row_location(row.number))
        else:
            reason = Message(
                "'{name}' could be a player or be worked out from the other rows; "
                "delete the row if it is no player, or else write more of the name",
                name=seat.name,
            )
            location = block.cell_location(row.number, block.columns.index_of(PLAYER))
            report.refuse(location, reason)


def _kinds(rows: Sequence[Row]) -> dict[int, _Kind]:
    """Of the rows whose player is called like a sum, by their numbers."""
    labelled = {row.number for row in rows if is_sum_label(row.seats[0].name)}
    if not labelled:
        return {}
    scores: dict[tuple[str, ...], _Scores] = defaultdict(_Scores)
    for row in rows:
        if row.number not in labelled:
            for key in _scopes(row):
                scores[key].add(row)
    kinds, so_far = {}, _Scores()
    for row in rows:
        if row.number in labelled:
            table, *wider = (scores[key] for key in _scopes(row))
            kinds[row.number] = _kind(row, table, [*wider, so_far])
        else:
            so_far.add(row)
    return kinds


def _scopes(row: Row) -> list[tuple[str, ...]]:
    """Its table, its round and the whole block."""
    key = row.labels.key
    return [key, key[:-1], ()]


def _kind(row: Row, table: _Scores, wider: Sequence[_Scores]) -> _Kind:
    seat = row.seats[0]
    is_among_the_players = table.first_row < row.number < table.last_row
    has_a_place = 0 < (seat.place or 0) <= table.players + 1
    if has_a_place or (is_bye(row.labels.table) and not seat.score):
        return _Kind.PLAYER
    if seat.total is None:
        return _Kind.PLAYER if is_among_the_players and not seat.score else _Kind.SUM
    is_addition = is_label_of_an_addition(seat.name)
    if any(each.come_to(seat.total, is_addition) for each in (table, *wider)):
        return _Kind.UNCLEAR if is_among_the_players else _Kind.SUM
    if not is_addition:
        return _Kind.PLAYER if row.number < table.last_row else _Kind.UNCLEAR
    # A sum that is out of date is still nearer to the true sum than to the best score.
    if table.count == 1 or (table.count > 1 and 2 * seat.total < table.highest + table.sum):
        return _Kind.PLAYER
    return _Kind.UNCLEAR
