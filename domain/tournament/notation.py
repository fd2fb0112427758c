"""A tournament's decisions as a small TOML file, and as plain values."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from dataclasses import MISSING, fields
from typing import Any

import orjson

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.text.phrases import unknown
from tablelog.domain.text.typed import plain, tidy
from tablelog.domain.tournament.decisions import DECISIONS, Decision
from tablelog.domain.tournament.tournament import Tournament

FORMAT = 1
# The keys that people type: the kind of decision, and the fields that each value fills.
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


def decision_from(data: object) -> Decision:
    if not isinstance(data, dict) or str(data.get("kind")) not in DECISIONS:
        kind = data.get("kind", "") if isinstance(data, dict) else data
        raise TablelogError(unknown("kind of decision", str(kind), DECISIONS))
    made = DECISIONS[data["kind"]]
    known = {field.name: field for field in fields(made)}
    values: Json = {}
    for key, value in data.items():
        if key == "kind" or value is None:
            continue
        if key not in known:
            raise TablelogError(unknown(f"key of '{made.KIND}'", key, known))
        whole = known[key].type == "int"
        if whole and isinstance(value, str) and value.isdecimal() and len(value) < 7:
            value = int(value)
        if type(value) not in ((int,) if whole else (str, int, float)) or len(str(value)) > 4_000:
            raise TablelogError(f"'{key}' must be {'a whole number' if whole else 'a short text'}")
        values[key] = value if whole else tidy(str(value))
    for key in (key for key, field in known.items() if field.default is MISSING):
        if key not in values:
            raise TablelogError(f"'{made.KIND}' needs its '{key}'")
    return made(**values)


def as_json(decision: Decision) -> Json:
    own = ((field, getattr(decision, field.name)) for field in fields(decision))
    in_order = sorted(own, key=lambda pair: pair[0].kw_only is True)
    return {"kind": decision.KIND, **{f.name: value for f, value in in_order if value != f.default}}


def read_tournament(text: str, source: str) -> Tournament:
    try:
        data = _parsed(text)
        for key in data.keys() - _KEYS:
            raise TablelogError(unknown("key", key, _KEYS))
        if data.get("format", FORMAT) != FORMAT:
            raise TablelogError(f"this release reads format {FORMAT}; a newer tablelog is needed")
        written = (*_as_list(data.get("decisions", [])), *_spelt_out(data))
        return Tournament(tidy(str(data.get("name", ""))), map(decision_from, written))
    except (tomllib.TOMLDecodeError, TablelogError, RecursionError) as error:
        raise TablelogError(f"{source}: {error}") from None


def _parsed(text: str) -> Json:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return tomllib.loads(plain(text))  # with the quotes that a word processor types


def _spelt_out(data: Json) -> Iterator[Json]:
    for key, (kind, *names) in _SHORT.items():
        value = data.get(key, [])
        for item in list(map(list, value.items())) if isinstance(value, dict) else _as_list(value):
            if len(_as_list(item)) != len(names):
                raise TablelogError(f"each of '{key}' is {'a pair' if names[1:] else 'one value'}")
            yield {"kind": kind, **dict(zip(names, _as_list(item), strict=True))}


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def write_tournament(tournament: Tournament) -> str:
    def assignment(key: str, value: object) -> str:
        return f"{key} = {orjson.dumps(value).decode()}".replace("\x7f", "\\u007f")

    lines = [assignment("format", FORMAT), assignment("name", tournament.name)]
    for decision in tournament.decisions:
        lines += ["", "[[decisions]]", *(assignment(*item) for item in as_json(decision).items())]
    return "\n".join(lines) + "\n"
