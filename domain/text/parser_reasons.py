"""Why a text is not TOML or not JSON. The parsers give that only in English."""

from __future__ import annotations

import re

from tablelog.domain.messages import Message

_REASONS: dict[str, Message] = {
    reason: reason
    for reason in (
        # tomllib's
        Message("Invalid value"),
        Message("Invalid statement"),
        Message("Invalid date or datetime"),
        Message("Invalid initial character for a key part"),
        Message("Expected '=' after a key in a key/value pair"),
        Message("Expected newline or end of document after a statement"),
        Message("Expected ']' at the end of a table declaration"),
        Message("Expected ']]' at the end of an array declaration"),
        Message("Unclosed array"),
        Message("Unclosed inline table"),
        Message("Unterminated string"),
        Message("Unescaped '\\' in a string"),
        Message("Cannot overwrite a value"),
        # orjson's
        Message("unexpected end of data"),
        Message("unexpected content after document"),
        Message("unexpected character, expected a string key"),
        Message("unexpected character, expected ':' after key"),
        Message("unexpected character, expected a JSON value"),
        Message("trailing comma is not allowed"),
        Message("invalid escaped sequence in string"),
        Message("number with leading zero is not allowed"),
    )
}


def parser_reason(reason: str) -> str:
    """A rare one stays in the parser's own words."""
    if found := re.fullmatch("Illegal character (.+)", reason):
        return Message("Illegal character {character}", character=found[1])
    if found := re.fullmatch("Cannot declare (.+) twice", reason):
        return Message("Cannot declare {table} twice", table=found[1])
    if found := re.fullmatch("Duplicate inline table key (.+)", reason):
        return Message("Duplicate inline table key {key}", key=found[1])
    if found := re.fullmatch("unexpected character, expected ',' or (.+)", reason):
        return Message("unexpected character, expected ',' or {bracket}", bracket=found[1])
    if found := re.fullmatch("invalid literal, expected (.+)", reason):
        return Message("invalid literal, expected {word}", word=found[1])
    return _REASONS.get(reason, reason)


def toml_mistake(error: Exception) -> tuple[str, str] | None:
    """Its place and its reason. Before Python 3.14, tomllib gives them only as one sentence."""
    found = re.fullmatch(r"(?s)(?P<reason>.*) \(at (?P<where>.*)\)", str(error))
    return (_place(found["where"]), parser_reason(found["reason"])) if found else None


def _place(where: str) -> str:
    if found := re.fullmatch("line ([0-9]+), column ([0-9]+)", where):
        return Message("line {line}, column {column}", line=found[1], column=found[2])
    return Message("end of document") if where == "end of document" else where
