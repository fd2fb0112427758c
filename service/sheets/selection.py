"""Finds the blocks of a file that hold results, and names what does not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tablelog.domain.errors import SheetError
from tablelog.domain.messages import Message
from tablelog.service.sheets import report as remarks
from tablelog.service.sheets.blocks import Block, blocks_of, cell_at, unknown_block
from tablelog.service.sheets.columns import PLACE, PLAYER, SCORE, TABLE
from tablelog.service.sheets.grid import Sheet, file_refusal, is_number, quoted
from tablelog.service.sheets.kinds import is_own_standings, is_ranking, is_seating_plan
from tablelog.service.sheets.questions import ANY_MEANING, ColumnError, check_columns, option
from tablelog.service.sheets.report import Report
from tablelog.service.sheets.statements import Statements


def named_blocks(
    sheets: Sequence[Sheet], stated: Sequence[str], report: Report
) -> list[tuple[Block, str]]:
    """Each with the name that keeps it apart from others, which is empty if there are none."""
    shown = [sheet for sheet in sheets if not sheet.is_hidden]
    statements = Statements(stated, shown)
    every = [block for sheet in sheets for block in blocks_of(sheet, statements)]
    others = {block for block in every if is_ranking(block) or is_seating_plan(block)}
    of_results = [block for block in every if block not in others]
    blocks = [block for block in of_results if not block.sheet.is_hidden]
    if statements.missing or not blocks:
        raise _refusal(sheets, every, blocks, statements, report.source)
    for block in blocks:
        check_columns(block, report.source)
    _check_above_headers(blocks, every, report)
    _name_what_is_passed_over(sheets, every, others, report)
    # Hidden blocks are counted here, so that hiding one round does not rename another.
    in_sheet = Counter(block.sheet.name for block in of_results)

    def name_of(block: Block) -> str:
        if block.titled_table:
            return block.titled_table[1] or (block.sheet.name if len(in_sheet) > 1 else "")
        if len(of_results) == 1:
            return ""
        return block.title if in_sheet[block.sheet.name] > 1 else block.sheet.name

    return [(block, name_of(block)) for block in blocks]


def _refusal(
    sheets: Sequence[Sheet],
    every: Sequence[Block],
    blocks: Sequence[Block],
    statements: Statements,
    source: str,
) -> SheetError:
    passed_over = [block for block in every if not block.sheet.is_hidden and block not in blocks]
    known = {block.sheet.name for block in every}
    unknown = [
        block
        for sheet in sheets
        if not sheet.is_hidden and sheet.name not in known
        if (block := unknown_block(sheet, statements))
    ]
    unknown.sort(key=lambda block: (len(block.columns.indexes), len(block.rows)), reverse=True)
    if not blocks and any(map(is_own_standings, passed_over)):
        reason = Message("it is a table of standings, and holds no results of games")
        return file_refusal(source, reason)
    likeliest = next(iter([*blocks, *unknown, *passed_over]), None)
    if likeliest is None and any(block.sheet.is_hidden for block in every):
        return file_refusal(source, Message("its results are only in hidden sheets; show them"))
    if likeliest is None:
        return file_refusal(
            source,
            Message("no row names the columns, as table, player, score or Tisch, Spieler, Punkte"),
        )
    if statements.missing:
        names = [quoted(name[:100]) for name in statements.missing]
        reason = Message("no column is headed {names:or}", names=names)
        return ColumnError(likeliest, reason, source, answers=[option(ANY_MEANING)])
    if likeliest not in passed_over:
        check_columns(likeliest, source)
    if is_ranking(likeliest):
        reason = Message(
            "there is no column 'table', so this looks like a ranking and not the results of games"
        )
        return ColumnError(likeliest, reason, source, answers=[option(TABLE)])
    reason = Message("this looks like a seating plan and not the results of games")
    return ColumnError(
        likeliest, reason, source, answers=[option(PLACE)], doubted=likeliest.columns.all_of(PLACE)
    )


def _check_above_headers(blocks: Sequence[Block], every: Sequence[Block], report: Report) -> None:
    """Sorting a sheet can move its header down among the results."""
    first_blocks = {block.sheet.name: block for block in reversed(every)}
    for block in blocks:
        if first_blocks[block.sheet.name] is not block:
            continue
        columns, seat = block.columns, block.columns.seats[0]
        result = columns.index_of(SCORE if columns.has(SCORE) else PLACE, seat)
        for number, row in enumerate(block.sheet.rows[: max(block.header_row - 1, 0)], 1):
            name, table = (
                cell_at(row, columns.index_of(PLAYER, seat)),
                cell_at(row, columns.index_of(TABLE)),
            )
            is_name = bool(name) and not is_number(name) and not name.endswith(":")
            if is_name and is_number(cell_at(row, result)) and is_number(table):
                reason = Message("this looks like a result, but is above the row of headings")
                report.refuse(block.row_location(number), reason)


def _name_what_is_passed_over(
    sheets: Sequence[Sheet], every: Sequence[Block], others: set[Block], report: Report
) -> None:
    with_blocks = {block.sheet.name for block in every}
    for sheet in sheets:
        if sheet.is_hidden and any(map(any, sheet.rows)):
            report.remark(remarks.HIDDEN_SHEETS, sheet.name)
        elif sheet.name not in with_blocks and any(map(any, sheet.rows)):
            report.remark(remarks.OTHER_SHEETS, sheet.name)
    for block in every:
        if block.sheet.is_hidden:
            continue
        if block in others:
            kind = remarks.RANKINGS if is_ranking(block) else remarks.SEATING_PLANS
            report.remark(kind, block.location)
            continue
        for index in block.columns.unused:
            report.remark(remarks.COLUMNS, block.heading(index)[:100])
