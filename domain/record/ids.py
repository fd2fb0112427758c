"""The ids that a store gives: derived from a record's chain, or drawn for a new game."""

from __future__ import annotations

import re

_ID_DIGITS = 12
_DERIVED_ID = re.compile(rf"[0-9a-f]{{{_ID_DIGITS}}}")
# No letter that is mistaken for another. Ten of them are never an id derived from a chain.
ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
ID_LENGTH = 10
_DRAWN_ID = re.compile(rf"[{ID_LETTERS}]{{{ID_LENGTH}}}")


def is_from_a_store(game_id: str) -> bool:
    return looks_derived(game_id) or bool(_DRAWN_ID.fullmatch(game_id))


def looks_derived(game_id: str) -> bool:
    return bool(_DERIVED_ID.fullmatch(game_id))


def id_from(link: bytes) -> str:
    return link[: _ID_DIGITS // 2].hex()
