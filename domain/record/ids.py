"""The id that a store derives from the chain of a record that has none."""

from __future__ import annotations

import re

_ID_DIGITS = 12
_DERIVED_ID = re.compile(rf"[0-9a-f]{{{_ID_DIGITS}}}")


def looks_derived(game_id: str) -> bool:
    return bool(_DERIVED_ID.fullmatch(game_id))


def id_from(link: bytes) -> str:
    return link[: _ID_DIGITS // 2].hex()
