"""What the cells of a header row mean, in English or German."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.text.normalising import fold

PLAYER, SCORE, TABLE = "player", "score", "table"
_SPELLINGS = {
    TABLE: "table|tisch|tischnummer",
    PLAYER: "player|spieler|spielerin|spieler ?in|name|player name|spielername",
    SCORE: "score|points|punkte|siegpunkte|punktzahl|ergebnis|result|total",
    "game": "game|spiel",
    "tournament": "tournament|turnier",
    "stage": "stage|round|runde",
    "date": "date|datum",
}
_HEADING = re.compile(
    "(?:"
    + "|".join(f"(?P<{meaning}>{words})" for meaning, words in _SPELLINGS.items())
    + ")(?: ?(?:nr|no|number))? ?(?P<seat>[0-9]{1,2})?"
)


class Columns(NamedTuple):
    # By meaning and seat, which is 0 where a row has one player. More than one is a mistake.
    indexes: dict[tuple[str, int], list[int]]
    ignored: list[str]

    @property
    def seats(self) -> list[int]:
        return sorted({seat for meaning, seat in self.indexes if meaning in (PLAYER, SCORE)})


def columns_of(row: Sequence[str]) -> Columns | None:
    """None unless it names a player and a score."""
    found = Columns({}, [])
    for index, cell in enumerate(row):
        if cell and len(cell) < 30 and (heading := _HEADING.fullmatch(_words(cell))):
            meaning = next(name for name in _SPELLINGS if heading[name])
            found.indexes.setdefault((meaning, int(heading["seat"] or 0)), []).append(index)
        elif cell:
            found.ignored.append(cell)
    meanings = {meaning for meaning, _ in found.indexes}
    return found if PLAYER in meanings and SCORE in meanings else None


def _words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(cell)))
