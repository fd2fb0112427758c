"""An edition file that says only what differs from a shipped one."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tablelog.domain.data import Json
from tablelog.domain.editions.values import BOX, DEEPEST_KEY, is_sourced
from tablelog.domain.messages import Message
from tablelog.domain.text.nearest import nearest

_FOLDER_OR_SUFFIX = re.compile(r"^.*[/\\]|\.toml$")
HEADING = ("format", "game", "name", "credit")


def laid_over(base: Json, overlay: Json, source: str) -> Json:
    """The base with the overlay's values. One written with no source was read off the box."""
    whole_values = set(_names_of_table_values(base))

    def merged(below: Json, above: Json, depth: int) -> Json:
        found = dict(below)
        for name, item in above.items():
            if is_sourced(item):
                found[name] = item
            elif isinstance(item, dict) and name not in whole_values and depth < DEEPEST_KEY:
                inner = below.get(name)
                nested = isinstance(inner, dict) and not is_sourced(inner)
                found[name] = merged(below[name] if nested else {}, item, depth + 1)
            else:
                found[name] = {"value": item, "source": BOX}
        return found

    heading = {key: item for key, item in overlay.items() if key in HEADING}
    values = {key: item for key, item in overlay.items() if key not in (*HEADING, "base")}
    default_name = _FOLDER_OR_SUFFIX.sub("", source) or "box"
    return merged(base, values, 0) | {"name": default_name} | heading


def _names_of_table_values(tables: Json) -> Iterator[str]:
    """Such as `marks`, whose `{ ring = ..., dot = ... }` is one value and not two."""
    for name, item in tables.items():
        if is_sourced(item):
            if isinstance(item["value"], dict):
                yield name
        elif isinstance(item, dict):
            yield from _names_of_table_values(item)


def misspelt_tables(base: Json, overlay: Json) -> Iterator[tuple[str, Message]]:
    """A misspelt card would pass for a new one, of which most values are missing."""
    for kind, tables in overlay.items():
        known = base.get(kind)
        if not isinstance(tables, dict) or not isinstance(known, dict):
            continue
        for name, table in tables.items():
            if name in known or not isinstance(table, dict):
                continue
            for close in nearest(name, known, 1, 0.6):
                reason = Message("the base has no such table; did you mean '{name}'?", name=close)
                yield f"{kind}.{name}", reason
