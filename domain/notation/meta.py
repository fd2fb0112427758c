"""Reads and writes `meta` lines."""

from __future__ import annotations

import re

import orjson

from tablelog.domain.data import Json
from tablelog.domain.text.typed import plain
from tablelog.domain.text.words import MalformedError

META = re.compile(r"\s*meta\s*(?=\{)", re.IGNORECASE)
_DEEPEST_META = 20


def read_meta(text: str, start: int) -> Json:
    text = text[start:].replace("\u00a0", " ")
    try:
        try:
            meta: Json = orjson.loads(text)
        except orjson.JSONDecodeError:
            meta = orjson.loads(plain(text))
    except orjson.JSONDecodeError as error:
        raise MalformedError(start + error.colno, f"meta is not JSON: {error.msg}") from None
    level: list[object] = [meta]
    for _ in range(_DEEPEST_META):
        level = [v for item in level if isinstance(item, dict) for v in item.values()] + [
            v for item in level if isinstance(item, list) for v in item
        ]
    if level:
        raise MalformedError(start + 1, f"meta may nest at most {_DEEPEST_META} deep")
    return meta


def write_meta(meta: Json) -> str:
    return "meta " + orjson.dumps(meta).decode()
