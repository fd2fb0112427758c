"""The editions that come with tablelog. Their figures never change; a correction is a new one."""

from __future__ import annotations

import pkgutil
from functools import cache

from tablelog.domain.editions.edition import DEFAULT, Edition, parse_edition


def shipped_text(game: str, name: str = DEFAULT) -> str:
    return (pkgutil.get_data(f"tablelog.domain.{game}", f"{name}.toml") or b"").decode()


@cache
def shipped_edition(game: str, name: str = DEFAULT) -> Edition:
    return parse_edition(shipped_text(game, name), name)
