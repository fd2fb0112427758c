"""A tournament's decisions as a small TOML file, and as plain values."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from dataclasses import MISSING, fields
from typing import Any

import orjson

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import plain, tidy
from tablelog.domain.text.parser_reasons import toml_mistake
from tablelog.domain.tournament.decisions import DECISIONS, Decision
from tablelog.domain.tournament.tournament import Tournament

FORMAT = 1
# The short keys of a hand-written file: the kind of decision, and the fields that a value fills.
_SHORT = {
    "scheme": ("scheme", "scheme"),
    "points": ("points", "points"),
    "bye": ("bye-points", "points"),
    "cut": ("cut", "size"),
    "names": ("rename", "name", "to"),
    "distinct": ("distinct", "name", "other"),
    "withdrawn": ("withdraw", "name"),
    "disqualified": ("disqualify", "name"),
}
_KEYS = ("format", "name", *_SHORT, "decisions")
_LONGEST_VALUE = 4_000  # characters


def decision_from(data: object) -> Decision:
    if not isinstance(data, dict):
        raise _unknown_kind(str(data))
    kind = DECISIONS.get(str(data.get("kind")))
    if kind is None:
        raise _unknown_kind(str(data.get("kind", "")))
    known = {field.name: field for field in fields(kind)}
    values: Json = {}
    for key, value in data.items():
        if key == "kind" or value is None:
            continue
        if key not in known:
            problem = Message("unknown key of '{kind}' '{key}'", kind=kind.KIND, key=key[:80])
            raise TablelogError(unknown_word(problem, key, known))
        values[key] = _whole_number(key, value) if known[key].type == "int" else _text(key, value)
    for key, field in known.items():
        if field.default is MISSING and key not in values:
            raise TablelogError(Message("'{kind}' needs its '{key}'", kind=kind.KIND, key=key))
    return kind(**values)


def _unknown_kind(kind: str) -> TablelogError:
    problem = Message("unknown kind of decision '{kind}'", kind=kind[:80])
    return TablelogError(unknown_word(problem, kind, DECISIONS))


def _whole_number(key: str, value: object) -> int:
    if isinstance(value, str) and value.isdecimal() and len(value) < 7:
        return int(value)
    if type(value) is not int or len(str(value)) > _LONGEST_VALUE:
        raise TablelogError(Message("'{key}' must be a whole number", key=key))
    return value


def _text(key: str, value: object) -> str:
    if type(value) not in (str, int, float) or len(str(value)) > _LONGEST_VALUE:
        raise TablelogError(Message("'{key}' must be a short text", key=key))
    return tidy(str(value))


def decision_as_json(decision: Decision) -> Json:
    """Its own fields come before `by`, `reason` and `at`. Defaults are left out."""
    data: Json = {"kind": decision.KIND}
    for field in sorted(fields(decision), key=lambda field: field.kw_only is True):
        value = getattr(decision, field.name)
        if value != field.default:
            data[field.name] = value
    return data


def tournament_as_json(tournament: Tournament) -> Json:
    return {"name": tournament.name, "decisions": list(map(decision_as_json, tournament.decisions))}


def read_tournament(text: str) -> Tournament:
    try:
        return _tournament_from(_parsed(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise TablelogError(Message("this is not TOML: {reason}", reason=_why(error))) from None


def _why(error: Exception) -> str:
    if found := toml_mistake(error):
        where, reason = found
        return Message("{reason} (at {where})", reason=reason, where=where)
    return Message("a value is nested too deeply")


def _tournament_from(data: Json) -> Tournament:
    for key in data:
        if key not in _KEYS:
            problem = Message("unknown key '{key}'", key=key[:80])
            raise TablelogError(unknown_word(problem, key, _KEYS))
    if data.get("format", FORMAT) != FORMAT:
        raise TablelogError(
            Message("this release reads format {format}; a newer tablelog is needed", format=FORMAT)
        )
    written = [*_as_list(data.get("decisions", [])), *_from_short_keys(data)]
    return Tournament(tidy(str(data.get("name", ""))), map(decision_from, written))


def _parsed(text: str) -> Json:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return tomllib.loads(plain(text))  # with the quotes that a word processor types


def _from_short_keys(data: Json) -> Iterator[Json]:
    for key, (kind, *names) in _SHORT.items():
        value = data.get(key, [])
        if isinstance(value, dict):
            value = [list(pair) for pair in value.items()]
        for item in map(_as_list, _as_list(value)):
            if len(item) == len(names):
                yield {"kind": kind, **dict(zip(names, item, strict=True))}
            elif len(names) == 2:
                raise TablelogError(Message("each of '{key}' is a pair", key=key))
            else:
                raise TablelogError(Message("each of '{key}' is one value", key=key))


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def write_tournament(tournament: Tournament) -> str:
    def assignment(key: str, value: object) -> str:
        return f"{key} = {orjson.dumps(value).decode()}".replace("\x7f", "\\u007f")

    lines = [assignment("format", FORMAT), assignment("name", tournament.name)]
    for decision in tournament.decisions:
        lines += ["", "[[decisions]]"]
        lines += [assignment(key, value) for key, value in decision_as_json(decision).items()]
    return "\n".join(lines) + "\n"
