"""Which column is which, as the user states it: `score=total_points`."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import fold, tidy
from tablelog.service.sheets.columns import (
    DATE,
    GAME,
    IGNORE,
    MEANINGS_IN_WORDS,
    PLACE,
    PLAYER,
    SCORE,
    TABLE,
    TOURNAMENT,
    Columns,
    Meaning,
    columns_in,
    columns_of,
    likeliest_header,
    meaning_of,
    words_of,
)
from tablelog.service.sheets.grid import COLUMN_INDEXES, Sheet, column_name, is_number

OF_A_SEAT = (PLAYER, SCORE, PLACE)
OF_A_TABLE = (TABLE, "round", DATE, TOURNAMENT, GAME)
_IGNORE_WORDS = ("ignore", "ignored", "skip", "ignorieren", "ignoriere")


class Statements:
    def __init__(self, texts: Sequence[str], sheets: Sequence[Sheet]) -> None:
        self._by_heading: dict[str, Meaning] = {}
        self._by_letter: dict[int, Meaning] = {}
        self.missing: list[str] = []  # the stated headings that the file lacks
        if not texts:
            return
        rows = [row for sheet in sheets for row in sheet.rows]
        headers = [row for row in rows if columns_of(row)]
        for sheet in sheets:
            if number := likeliest_header(sheet.rows):
                headers.append(sheet.rows[number - 1])
        self._headings = {_key(cell) for row in headers for cell in row if cell}
        self._cells = {_key(cell) for row in rows if not any(map(is_number, row)) for cell in row}
        self._width = max(map(len, rows), default=0)
        self._letters = {
            _key(name): index
            for row in headers
            for index, name in enumerate(unique_headings(row, len(row)))
        }
        for text in texts:
            self._take(text)

    def _take(self, text: str) -> None:
        what, _, heading = map(tidy, text.partition("="))
        other_heading, _, other_what = map(tidy, text.rpartition("="))
        readings = [
            (meaning, name)
            for word, name in ((what, heading), (other_what, other_heading))
            if name and (meaning := _stated_meaning(word))
        ]
        if not readings:
            raise TablelogError(
                Message(
                    "'{text}' does not give a meaning and a heading; the meanings are {all:and}",
                    text=text[:100],
                    all=[MEANINGS_IN_WORDS[each] for each in (*OF_A_SEAT, *OF_A_TABLE, IGNORE)],
                )
            ).on_the_command_line(
                Message('write it as --column score=HEADING or "player 1=HEADING"')
            )
        if not any(self._assign(meaning, name) for meaning, name in readings):
            self.missing.append(readings[0][1])

    def _assign(self, meaning: Meaning, name: str) -> bool:
        """False if the file has no such column. A heading comes before a column's letter."""
        key = _key(name)
        index = self._letters.get(key, COLUMN_INDEXES.get(name.upper(), self._width))
        if key not in self._headings and index < self._width:
            earlier = self._by_letter.setdefault(index, meaning)
        elif key in self._headings or key in self._cells:
            earlier = self._by_heading.setdefault(key, meaning)
        else:
            return False
        if earlier != meaning:
            raise TablelogError(
                Message(
                    "the column '{name}' cannot be both the {one} and the {other}",
                    name=name[:100],
                    one=earlier.in_words,
                    other=meaning.in_words,
                )
            )
        return True

    def columns_in(self, row: Sequence[str]) -> Columns:
        """For a row that is known to be a header."""
        return columns_in(row, self._stated_in(row) | self._by_letter)

    def header(self, row: Sequence[str], *, is_likeliest: bool) -> Columns | None:
        """None unless the row is a header of results. Letters alone fit every row."""
        by_heading = self._stated_in(row)
        if not by_heading and not (is_likeliest and self._by_letter) and not columns_of(row):
            return None
        if not is_likeliest and not columns_in(row, by_heading).names_results:
            return None
        columns = self.columns_in(row)
        return columns if columns.names_results else None

    def _stated_in(self, row: Sequence[str]) -> dict[int, Meaning]:
        if not self._by_heading:
            return {}
        keys = enumerate(map(_key, row))
        return {index: self._by_heading[key] for index, key in keys if key in self._by_heading}


def unique_headings(row: Sequence[str], width: int) -> list[str]:
    """A name for each column by which it can be stated, also if its heading is empty or twice."""
    keys = [_key(cell) for cell in row]
    names = []
    for index in range(width):
        if index >= len(row) or not row[index]:
            letter = column_name(index)
            names.append(f"({letter})" if _key(letter) in keys else letter)
        elif keys.count(keys[index]) > 1:
            names.append(f"{row[index]} ({column_name(index)})")
        else:
            names.append(row[index])
    return names


def _stated_meaning(word: str) -> Meaning | None:
    if words_of(word) in _IGNORE_WORDS:
        return Meaning(IGNORE)
    meaning = meaning_of(word)
    return None if meaning and meaning.seat and meaning.kind not in OF_A_SEAT else meaning


def _key(heading: str) -> str:
    return fold(heading).replace(" ", "").replace("_", "") or heading
