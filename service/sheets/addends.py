"""Refuses a score that contradicts the columns which add up to it, such as one for each round."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import plain
from tablelog.service.sheets.blocks import Block, cell_at
from tablelog.service.sheets.columns import SCORE, STAGE
from tablelog.service.sheets.report import Report
from tablelog.service.sheets.rows import Row, whole_number

_MOST_COLUMNS = 20  # the nearest to the score
_ROWS_TO_TELL_BY = 200


class _Scored(NamedTuple):
    row: Row
    total: int
    cells: list[int | None]  # of the spare columns; 0 for an empty one, None for words

    def sum_of(self, span: slice) -> int | None:
        """None where the row does not give the parts."""
        cells = self.cells[span]
        return None if None in cells or not any(cells) else sum(filter(None, cells))


def check_addends(block: Block, rows: Sequence[Row], report: Report) -> None:
    score = block.columns.index_of(SCORE)
    if score is None or block.columns.has_row_per_table:
        return
    rounds = [
        index
        for meaning, indexes in block.columns.indexes.items()
        if meaning.kind == STAGE and meaning.seat
        for index in indexes
    ]
    nearest = sorted((*block.columns.unused, *rounds), key=lambda index: abs(index - score))
    spare = sorted(nearest[:_MOST_COLUMNS])
    if len(spare) < 2:
        return
    cells = dict(block.rows)
    scored = [
        _Scored(row, total, [_points(cell_at(cells[row.number], index)) for index in spare])
        for row in rows
        if (total := row.seats[0].total) is not None
    ]
    span = _addends(scored[:_ROWS_TO_TELL_BY], [index in rounds for index in spare])
    if span is None:
        return
    fitting = [each for each in scored if each.sum_of(span) == each.total]
    # A column that only the odd rows fill, such as a penalty, may explain them.
    others = (n for n in range(len(spare)) if not span.start <= n < span.stop)
    extras = [n for n in others if not any(each.cells[n] for each in fitting)]
    for each in scored:
        parts = each.sum_of(span)
        if parts is None or parts == each.total:
            continue
        if any(abs(each.cells[n] or 0) == abs(each.total - parts) for n in extras):
            continue
        reason = Message(
            "{name} has {total}, but the columns '{first}' to '{last}' add up to {parts}; in "
            "other rows they give the score, so mend the number that is wrong",
            name=each.row.seats[0].name,
            total=each.total,
            first=block.heading(spare[span][0])[:100],
            last=block.heading(spare[span][-1])[:100],
            parts=parts,
        )
        report.refuse(block.cell_location(each.row.number, score), reason)


def _points(cell: str) -> int | None:
    return 0 if plain(cell) in ("", "-") else whole_number(cell)


def _addends(scored: Sequence[_Scored], is_a_round: Sequence[bool]) -> slice | None:
    """The neighbouring spare columns that evidently add up to the score, if there are any."""
    best, most = None, 0
    for first, last in combinations(range(len(is_a_round)), 2):
        span = slice(first, last + 1)
        if 0 < sum(is_a_round[span]) < sum(is_a_round):
            continue  # All rounds count, or none.
        given = [each for each in scored if each.sum_of(span) is not None]
        fitting = [each for each in given if each.sum_of(span) == each.total]
        if len(fitting) <= most:
            continue
        # A copy of the score beside an empty column is no sum.
        real_sums = sum(len(list(filter(None, each.cells[span]))) > 1 for each in fitting)
        if all(is_a_round[span]):  # The headings say so too, so half of the rows will do.
            is_evident = real_sums > 0 and 2 * len(fitting) >= len(given)
        else:
            is_evident = real_sums > 1 and 2 * len(fitting) > len(given)
        if is_evident:
            best, most = span, len(fitting)
    return best
