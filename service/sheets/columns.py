"""What the cells of a header row mean, in English or German."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tablelog.domain.messages import Message, in_context
from tablelog.domain.text.normalising import fold
from tablelog.service.sheets.grid import is_number
from tablelog.service.sheets.words import is_bye

PLAYER, SCORE, PLACE, TABLE = "player", "score", "place", "table"
GAME, TOURNAMENT, STAGE, DATE, IGNORE = "game", "tournament", "stage", "date", "ignore"
HEADER_WITHIN = 50  # filled rows, where its headings are unknown

# A translation should be one of the spellings below, since users are told to write it.
MEANINGS_IN_WORDS = {
    PLAYER: Message(in_context("column", "player")),
    SCORE: Message(in_context("column", "score")),
    PLACE: Message(in_context("column", "place")),
    TABLE: Message(in_context("column", "table")),
    "round": Message(in_context("column", "round")),
    STAGE: Message(in_context("column", "stage")),
    DATE: Message(in_context("column", "date")),
    TOURNAMENT: Message(in_context("column", "tournament")),
    GAME: Message(in_context("column", "game")),
    IGNORE: Message(in_context("column", "ignore")),
}
_SPELLINGS = {
    TABLE: "table|tisch|tischnummer",
    PLAYER: "player|spieler|spielerin|spieler ?in|name|player name|spielername",
    SCORE: "score|points|punkte|siegpunkte|punktzahl|ergebnis|result|total",
    PLACE: "place|placing|placement|rank|ranking|finish|position|pos|platz|platzierung|rang",
    GAME: "game|spiel",
    TOURNAMENT: "tournament|turnier",
    STAGE: "stage|round|runde",
    DATE: "date|datum",
}
_HEADING = re.compile(
    "(?:"
    + "|".join(f"(?P<{kind}>{words})" for kind, words in _SPELLINGS.items())
    + ")(?: ?(?:nr|no|number))? ?(?P<seat>[0-9]{1,2})?"
)


class Meaning(NamedTuple):
    kind: str
    seat: int = 0  # 0 where a row has one player

    def __str__(self) -> str:
        return f"{self.kind} {self.seat}" if self.seat else self.kind

    @property
    def in_words(self) -> Message:
        kind = MEANINGS_IN_WORDS[self.kind]
        return Message("{meaning} {seat}", meaning=kind, seat=self.seat) if self.seat else kind


class Columns(NamedTuple):
    headings: list[str]
    indexes: dict[Meaning, list[int]]  # more than one for a meaning is a mistake
    stated: frozenset[int]  # the columns whose meaning the user gave, which is not doubted

    @property
    def seats(self) -> list[int]:
        return sorted({seat for kind, seat in self.indexes if kind in (PLAYER, SCORE)})

    @property
    def has_row_per_table(self) -> bool:
        return any(kind == PLAYER and seat for kind, seat in self.indexes)

    @property
    def unused(self) -> list[int]:
        """Those that have a heading, and that the user has not spoken of."""
        used = {index for indexes in self.indexes.values() for index in indexes} | self.stated
        return [index for index, cell in enumerate(self.headings) if cell and index not in used]

    @property
    def names_results(self) -> bool:
        return self.has(PLAYER) and (self.has(SCORE) or self.has(PLACE))

    def has(self, kind: str) -> bool:
        return any(meaning.kind == kind for meaning in self.indexes)

    def index_of(self, kind: str, seat: int = 0) -> int | None:
        indexes = self.indexes.get(Meaning(kind, seat))
        return indexes[0] if indexes else None

    def is_stated(self, kind: str) -> bool:
        return not self.stated.isdisjoint(self.all_of(kind))

    def all_of(self, kind: str) -> list[int]:
        return [indexes[0] for meaning, indexes in self.indexes.items() if meaning.kind == kind]


@lru_cache(maxsize=4096)
def _meaning_of(heading: str) -> Meaning | None:
    if found := _HEADING.fullmatch(words_of(heading)):
        return Meaning(next(kind for kind in _SPELLINGS if found[kind]), int(found["seat"] or 0))
    return None


def meaning_of(heading: str) -> Meaning | None:
    return _meaning_of(heading) if 2 < len(heading) < 30 else None


def words_of(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(heading)))


def columns_in(row: Sequence[str], stated: Mapping[int, Meaning]) -> Columns:
    """A stated column takes its meaning away from one that has it only by its heading."""
    indexes: dict[Meaning, list[int]] = {}
    for index in range(max(len(row), max(stated, default=-1) + 1)):
        meaning = stated.get(index) or meaning_of(row[index] if index < len(row) else "")
        if index not in stated and meaning in stated.values():
            continue
        if meaning and meaning.kind != IGNORE:
            indexes.setdefault(meaning, []).append(index)
    if any(kind == PLAYER for kind, _ in indexes):
        for meaning in [each for each in indexes if each.kind == PLACE]:
            if (PLAYER, meaning.seat) not in indexes and meaning not in stated.values():
                del indexes[meaning]  # such as `Platz` beside `Spieler 1`: it is nobody's place
    return Columns(list(row), indexes, frozenset(stated))


def columns_of(row: Sequence[str]) -> Columns | None:
    """None unless its own headings name a player, and a score or a place."""
    if not any(map(meaning_of, row)):
        return None
    columns = columns_in(row, {})
    if not columns.has(SCORE) and any(map(is_number, row)):
        return None  # a result such as `1, Player 2, Place 3`
    return columns if columns.names_results else None


def likeliest_header(rows: Sequence[Sequence[str]]) -> int | None:
    """The number of the row above the first numbers that is most like a header.

    It is 0 if the results begin without one, and None if there seem to be none.
    """
    candidates: list[tuple[bool, int, int, int]] = []
    with_numbers = 0
    filled_rows = [(number, row) for number, row in enumerate(rows, 1) if any(row)]
    for number, row in filled_rows[:HEADER_WITHIN]:
        filled = [cell for cell in row if cell]
        if len(filled) < 2 or any(map(is_bye, filled)):
            continue
        if not any(map(is_number, filled)):
            known = sum(meaning_of(cell) is not None for cell in filled)
            candidates.append((len(filled) > 2, known, len(filled), number))
            continue
        with_numbers += 1
        if (candidates and max(candidates)[0]) or with_numbers > 3:  # a title may hold a number
            break
    if not with_numbers:
        return None
    return max(candidates)[-1] if candidates else 0
