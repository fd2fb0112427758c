"""Asks about a column whose cells do not fit its heading."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tablelog.domain.messages import Message
from tablelog.service.sheets.blocks import Block
from tablelog.service.sheets.columns import IGNORE, PLACE, PLAYER, SCORE, Meaning, words_of
from tablelog.service.sheets.grid import is_number
from tablelog.service.sheets.questions import ColumnError, either, option
from tablelog.service.sheets.rows import time_column
from tablelog.service.sheets.tables import Table
from tablelog.service.sheets.words import place_in

_MAY_MEAN_A_SEAT = ("platz", "platz nr", "position", "pos")


def check_meanings(block: Block, tables: Sequence[Table], source: str, *, has_scores: bool) -> None:
    """Raises `ColumnError`. The tables are the block's; `has_scores` is of the whole file."""
    _check_times(block, tables, source)
    if not block.columns.is_stated(SCORE):
        _check_scores(block, tables, source)
    if block.columns.has(PLACE) and not block.columns.is_stated(PLACE):
        _check_seat_numbers(block, tables, source, has_scores)


def _restated(block: Block, kind: str, new_kind: str) -> list[Message]:
    """The options that give another meaning to each column of a kind."""
    return [
        option(str(Meaning(new_kind, 0 if new_kind == IGNORE else seat)), block.heading(index))
        for (each, seat), (index,) in block.columns.indexes.items()
        if each == kind
    ]


def _one_of(heading: str, meaning: str, other: str) -> list[Message]:
    return either([option(meaning, heading)], [option(other, heading)])


def _check_scores(block: Block, tables: Sequence[Table], source: str) -> None:
    scored = [table for table in tables if table.has_scores and not table.has_places]
    if sum(map(_scores_are_like_places, scored)) * 2 <= len(scored):
        return
    indexes = block.columns.all_of(SCORE)
    reason = Message(
        "the scores under '{heading}' look like places, where the lowest wins; "
        "if they are, head the column place or Platz",
        heading=block.heading(indexes[0]),
    )
    answers = either(_restated(block, SCORE, PLACE), _restated(block, SCORE, SCORE))
    raise ColumnError(block, reason, source, answers=answers, doubted=indexes)


def _scores_are_like_places(table: Table) -> bool:
    places = {place_in(seat.score) or 0 for seat in table.seats if seat.score}
    return len(places) > 1 and min(places) == 1 and max(places) <= len(table.seats)


def _check_seat_numbers(
    block: Block, tables: Sequence[Table], source: str, has_scores: bool
) -> None:
    """Seats count up from 1 at every table. So do sorted places, and only totals tell which."""
    index = block.columns.index_of(PLACE)
    if index is None or words_of(block.heading(index)) not in _MAY_MEAN_A_SEAT:
        return
    unscored = [table for table in tables if not any(seat.total for seat in table.seats)]
    if not unscored or not all(map(_counts_up, unscored)):
        return
    is_before_the_name = index < (block.columns.index_of(PLAYER) or 0)
    may_have_scores = any(any(map(is_number, block.column(each))) for each in block.columns.unused)
    if has_scores or is_before_the_name or may_have_scores:
        reason = Message(
            "'{heading}' could be where a player sits or where they finished",
            heading=block.heading(index),
        )
        answers = _one_of(block.heading(index), PLACE, IGNORE)
        location = unscored[0].location
        raise ColumnError(
            block, reason, source, answers=answers, doubted=[index], location=location
        )


def _counts_up(table: Table) -> bool:
    return all(seat.place == number for number, seat in enumerate(table.seats, 1))


def doubt_about_places(table: Table, reason: Message, source: str) -> ColumnError:
    block = table.block
    indexes = block.columns.all_of(PLACE)
    said = Message(
        "{reason} Mend that, unless '{heading}' holds seats, scores or an overall rank",
        reason=reason,
        heading=block.heading(indexes[0]),
    )
    answers = _restated(block, PLACE, IGNORE if block.columns.has(SCORE) else SCORE)
    return ColumnError(
        block, said, source, answers=answers, doubted=indexes, location=table.location
    )


def _check_times(block: Block, tables: Sequence[Table], source: str) -> None:
    """Two games at one table on one day. Times that differ row by row are only time stamps."""
    index = time_column(block)
    if index is None:
        return
    for table in tables:
        times = Counter(row.time for row in table.rows)
        if len(times) > 1 and min(times.values()) > 1 and all(":" in time for time in times):
            reason = Message(
                "{table} has players at {times:and}, which may be different rounds",
                table=table.title,
                times=list(times)[:5],
            )
            other = IGNORE if index in block.columns.unused else "date"
            answers = _one_of(block.heading(index), "round", other)
            raise ColumnError(
                block, reason, source, answers=answers, doubted=[index], location=table.location
            )
