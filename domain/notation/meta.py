"""Reads and writes `meta` lines."""

from __future__ import annotations

import re

import orjson

from tablelog.domain.data import Json
from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import plain
from tablelog.domain.text.parser_reasons import parser_reason
from tablelog.domain.text.words import MalformedError

META = re.compile(r"\s*meta\s*(?=\{)", re.IGNORECASE)
_DEEPEST = 20


def read_meta(line: str) -> Json:
    """`META` must match the line."""
    start = line.index("{")
    try:
        meta = _loads(line[start:].replace("\u00a0", " "))
    except orjson.JSONDecodeError as error:
        message = Message("meta is not JSON: {reason}", reason=parser_reason(error.msg))
        raise MalformedError(start + error.colno, message) from None
    if _is_too_deep(meta):
        raise MalformedError(start + 1, Message("meta may nest at most {most} deep", most=_DEEPEST))
    return meta


def _loads(text: str) -> Json:
    """A word processor may have curled the quotes of a sealed record, and the seal still holds."""
    try:
        meta: Json = orjson.loads(text)
    except orjson.JSONDecodeError:
        meta = orjson.loads(plain(text))
    return meta


def _is_too_deep(value: object, depth: int = 0) -> bool:
    if depth >= _DEEPEST:
        return True
    if isinstance(value, dict):
        value = list(value.values())
    return isinstance(value, list) and any(_is_too_deep(item, depth + 1) for item in value)


def write_meta(meta: Json) -> str:
    return "meta " + orjson.dumps(meta).decode()
