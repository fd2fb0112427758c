"""The boards of an edition that users can set for themselves, once, for all their games."""

from __future__ import annotations

from collections.abc import Mapping
from hashlib import sha256

import orjson

from tablelog.domain.data import Json
from tablelog.domain.editions.edition import AnyEdition, Board
from tablelog.domain.editions.values import ASSUMED

# The names of an edition that is nothing but such boards, by whom they were set for.
OWN_BOARDS, TOURNAMENT_BOARDS = "own-boards", "tournament-boards"
_PARTS = ("spaces", "marks")


def keys_of(boards: Mapping[str, Board]) -> list[str]:
    return [f"{key}.{part}" for key in boards for part in _PARTS]


def values_read_off(edition: AnyEdition, boards: Mapping[str, Board]) -> Json:
    """The tables of an overlay with those values of the boards that are no estimates."""
    tables: Json = {}
    for key, board in boards.items():
        marks: dict[str, list[int]] = {}
        for space, mark in sorted(board.marks.items()):
            marks.setdefault(mark, []).append(space)
        values = {"spaces": list(board.spaces), "marks": dict(sorted(marks.items()))}
        for part in _PARTS:
            if edition.values[f"{key}.{part}"].source != ASSUMED:
                tables.setdefault(key, {})[part] = values[part]
    return tables


def fingerprint(edition: AnyEdition) -> str:
    """A name that no other values have, which a seal can sign."""
    digest = sha256(orjson.dumps(edition.data, option=orjson.OPT_SORT_KEYS))
    return f"boards-{digest.hexdigest()[:32]}"
