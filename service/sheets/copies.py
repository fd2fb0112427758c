"""Finds a sheet or block that is a copy of another, and would count its games twice."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import fold
from tablelog.service.sheets.blocks import Block
from tablelog.service.sheets.columns import STAGE
from tablelog.service.sheets.report import COPIES, Report
from tablelog.service.sheets.rows import Labels, Row
from tablelog.service.sheets.tables import Table
from tablelog.service.sheets.words import original_name


class Part(NamedTuple):
    """What was read from one block."""

    block: Block
    name: str  # of its sheet, or its title
    tables: list[Table]
    byes: list[Row]

    def written(self, labels: Labels) -> tuple[str, ...]:
        """The key of labels, without a round that was only taken from the name."""
        if self.block.columns.index_of(STAGE) is None:
            labels = labels._replace(stage="")
        return labels.key

    def content(self) -> Hashable:
        tables = Counter((self.written(table.labels), table.result) for table in self.tables)
        byes = {(self.written(row.labels), fold(row.seats[0].name)) for row in self.byes}
        return frozenset(tables.items()), frozenset(byes)

    def seats(self) -> Iterator[tuple[Hashable, str, Hashable]]:
        """Each with its table, its player and what they got."""
        for position, table in enumerate(self.tables):
            where = (self.written(table.labels), table.labels.table == "" and position)
            for name, total, place in table.result:
                yield where, name, (total, place if total is None else None)


def without_copies(parts: Sequence[Part], report: Report) -> list[Part]:
    """An exact copy counts once. Of one that was edited, only the user knows which is right."""
    if len(parts) == 1:
        return list(parts)
    originals: dict[Hashable, Part] = {}
    copies: set[Block] = set()
    likeness = _Likeness()
    names = {fold(part.name) for part in parts}
    # An editor may put the copy before its original.
    for part in sorted(parts, key=lambda part: original_name(part.name) in names):
        if not part.tables and not part.byes:
            continue
        original = originals.setdefault(part.content(), part)
        if original is part:
            if other := likeness.earlier_like(part):
                report.refuse(part.block.location, _seems_a_copy(other))
        elif _are_named_apart(part, original):
            if len(list(part.seats())) > 2:  # two players may well get the same result again
                report.refuse(part.block.location, _seems_a_copy(original))
        elif _is_surely_a_copy(part, original):
            copies.add(part.block)
            said = Message(
                "{copy} repeats {original}", copy=_described(part), original=_described(original)
            )
            report.remark(COPIES, said)
        else:
            report.refuse(part.block.location, _seems_a_copy(original))
    return [part for part in parts if part.block not in copies]


def _is_surely_a_copy(part: Part, original: Part) -> bool:
    """For two with the same content. The same places could also be those of another round."""
    if part.block.columns.index_of(STAGE) is not None:
        return True
    if fold(original.name) in (fold(part.name), original_name(part.name)):
        return True
    return not all(map(_has_only_small_scores, part.tables))


def _described(part: Part) -> Message:
    block = part.block
    if block.sheet.name and part.name == block.sheet.name:
        return Message("sheet '{sheet}'", sheet=block.sheet.name)
    return block.location


def _seems_a_copy(original: Part) -> Message:
    return Message(
        "this seems to be a copy of {original}, so the same games would count twice; delete or "
        "hide the one that is wrong, or if both count, give each a column with its own round",
        original=_described(original),
    )


def _are_named_apart(one: Part, other: Part) -> bool:
    """As `Round 1` and `Round 2` are, but not `Round 1 (2)` or `Tabelle2`."""
    if one.block.columns.index_of(STAGE) is not None:
        return False
    names = [fold(one.name), fold(other.name)]
    if original_name(one.name) == names[1]:
        return False
    if any(re.fullmatch("(sheet|tabelle|blatt) ?[0-9]+", name) for name in names):
        return False
    numbers = [re.findall("[0-9]+", name) for name in names]
    return all(numbers) and numbers[0] != numbers[1]


class _Likeness:
    """Looks up each seat and table among the earlier parts, which keeps the time linear."""

    def __init__(self) -> None:
        self._parts: dict[Block, tuple[Part, int]] = {}  # with the number of its seats
        self._by_result: dict[Hashable, Block] = {}
        self._by_name: dict[str | None, tuple[Part, set[tuple[Hashable, str]]]] = {}
        self._by_game: dict[Hashable, tuple[Part, Table]] = {}

    def earlier_like(self, part: Part) -> Part | None:
        block, seats = part.block, list(part.seats())
        self._parts[block] = part, len(seats)
        seating = {(where, player) for where, player, _ in seats}
        self._by_name[fold(part.name)] = part, seating
        if named := self._by_name.get(original_name(part.name)):
            other, other_seating = named
            if len(seating & other_seating) * 2 >= min(len(seating), len(other_seating)) > 0:
                return other  # it is named as a copy, and has the same players at its tables
        same_results = Counter(self._by_result.setdefault(seat, block) for seat in seats)
        del same_results[block]
        for other_block, shared in same_results.items():
            other, seat_count = self._parts[other_block]
            if _is_beyond_chance(part, other, shared, min(seat_count, len(seats))):
                return other
        return self._with_the_same_game(part)

    def _with_the_same_game(self, part: Part) -> Part | None:
        """Three players do not get the same three scores again by chance."""
        for table in part.tables:
            if len({seat.total for seat in table.seats}) < 3 or _has_only_small_scores(table):
                continue
            other, first = self._by_game.setdefault(table.result, (part, table))
            ours, theirs = part.written(table.labels)[:-1], other.written(first.labels)[:-1]
            is_told_apart = any(a and b and a != b for a, b in zip(ours, theirs, strict=True))
            if other is not part and not is_told_apart:
                return other
        return None


def _has_only_small_scores(table: Table) -> bool:
    """Places, or points such as 5, 3, 2 and 1, come again often."""
    return all(abs(seat.total or 0) < 10 for seat in table.seats)


def _is_beyond_chance(part: Part, other: Part, shared: int, seat_count: int) -> bool:
    if shared * 2 < seat_count:
        return False
    if all(map(_has_only_small_scores, part.tables)):
        return shared > 5 and shared * 4 >= seat_count * 3
    if _are_named_apart(part, other):
        return shared > 2 and shared * 2 > seat_count
    return shared > 1
