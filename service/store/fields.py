"""Typed values to JSON and back, by their fields and type hints, so no class needs code here.

A field that has its default is left out. Loading refuses what does not fit the hints.

The short cuts here, in the mapper and in the SQLite recorder are together worth a third of an
audit from the store.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from enum import Enum
from functools import cache, lru_cache, partial
from inspect import Parameter, signature
from types import UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import orjson

from tablelog.domain import limits
from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event
from tablelog.domain.record.record import Header
from tablelog.service.store.header import StoredHeader
from tablelog.service.store.topics import line_kind

T = TypeVar("T")
Loader = Callable[[Any], Any]

_PLAIN = (int, str, bool)
_KIND = "_type_"  # the topic of a line within another, as in a `replace` ruling


@cache
def defaults_of(kind: Any) -> dict[str, object]:
    """Every field of a dataclass or a named tuple; `Parameter.empty` if it has no default."""
    defaults = {name: each.default for name, each in signature(kind).parameters.items()}
    return {name: default for name, default in defaults.items() if name != "self"}


def fields_of(value: object) -> Json:
    kind: type = type(value)
    defaults = defaults_of(kind).items()
    return {name: own for name, default in defaults if (own := getattr(value, name)) != default}


def dumps(value: object) -> bytes:
    return orjson.dumps(value, _plain, orjson.OPT_PASSTHROUGH_DATACLASS)


def _plain(value: object) -> object:
    match value:
        case bytes():
            return value.hex()
        case frozenset():
            return sorted(value)
        case Header():
            return StoredHeader.of(value)
        case Event():
            return {_KIND: value.TOPIC, **fields_of(value)}
    return fields_of(value)


def load(kind: type[T], data: object) -> T:
    """Raises `TypeError`, `ValueError` or `LookupError` if the data does not fit."""
    loaded: T = loader(cast(type, kind))(data)
    return loaded


@cache
def loader(hint: Any) -> Loader:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return partial(_first_that_fits, [loader(each) for each in arguments])
    if origin is Literal:
        return {value: value for value in arguments}.__getitem__
    if origin is tuple and arguments[-1] is not ...:
        parts = [loader(each) for each in arguments]
        return lambda data: tuple([part(item) for part, item in zip(parts, data, strict=True)])
    if origin in (tuple, Sequence, list, frozenset):
        collect, item = tuple if origin is Sequence else origin, loader(arguments[0])
        return lambda data: collect(map(item, _exactly(list, data)))
    if origin in (dict, Mapping):
        item = loader(arguments[1])
        return lambda data: {key: item(value) for key, value in _exactly(dict, data).items()}
    return _class_loader(hint) if isinstance(hint, type) and hint is not Any else lambda data: data


def _class_loader(kind: Any) -> Loader:
    if kind is bytes:
        return bytes.fromhex
    if kind is datetime:
        return datetime.fromisoformat
    if kind is Header:
        return lambda data: load(StoredHeader, data).header()
    if kind is float or issubclass(kind, Enum):
        return cast(Loader, kind)
    if issubclass(kind, Event):
        return lambda data: _line(kind, orjson.dumps(data))
    if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
        return _record(kind)
    return partial(_exactly, kind)


# A short cut: a game has few different moves.
@lru_cache(maxsize=limits.REMEMBERED_STEPS)
def _line(kind: Any, text: bytes) -> object:
    data = orjson.loads(text)
    if _KIND in data:
        kind = line_kind(data.pop(_KIND))
    return _record(kind)(data)


@cache
def _record(kind: Any) -> Loader:
    fields = fields_loader(kind)
    return lambda data: kind(**fields(dict(data)))


@cache
def fields_loader(kind: Any, *but: str) -> Callable[[Json], Json]:
    """Puts each field's value in the place of its JSON, and refuses a missing or unknown field."""
    hints = get_type_hints(kind)
    defaults = {name: default for name, default in defaults_of(kind).items() if name not in but}
    loaders = {name: loader(hints[name]) for name in defaults}
    required = {name for name, default in defaults.items() if default is Parameter.empty}
    # A short cut: these need no call.
    plain = {name: t for name in defaults for t in _PLAIN if hints[name] in (t, t | None)}

    def load_fields(data: Json) -> Json:
        if not required <= data.keys():
            raise ValueError(f"it lacks '{min(required - data.keys())}'")
        for name, value in data.items():
            if type(value) is not plain.get(name):
                if name not in loaders:
                    raise ValueError(f"this release knows no field '{name}'")
                data[name] = loaders[name](value)
        return data

    return load_fields


def _first_that_fits(loaders: Sequence[Loader], data: object) -> object:
    for each in loaders[:-1]:
        with suppress(TypeError, ValueError, LookupError):
            return each(data)
    return loaders[-1](data)


def _exactly(kind: type[T], data: object) -> T:
    if type(data) is not kind:
        raise TypeError(f"a {type(data).__name__} stands in place of a {kind.__name__}")
    return data
