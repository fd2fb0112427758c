"""Typed values to JSON with orjson, and back with cattrs, so that no class needs code here.

A dataclass or a named tuple is a JSON object without the fields that have their default.
Loading converts nothing: it refuses what does not fit the type hints.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache
from inspect import signature
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin
from uuid import UUID

import orjson
from cattrs import Converter, cols
from cattrs.errors import CattrsError

from tablelog.domain import limits
from tablelog.domain.aggregate.stored_header import StoredHeader
from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Header
from tablelog.domain.tournament.decisions import Decision
from tablelog.service.store.topics import DECISION_CLASSES, line_class

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]  # as cattrs calls it, with the data and the type hint

TOPIC_KEY = "_type_"  # says which class a line or a decision has
LOAD_ERRORS = (CattrsError, LookupError, TypeError, ValueError, AttributeError)


def dumps(value: object) -> bytes:
    return orjson.dumps(value, _as_json, orjson.OPT_PASSTHROUGH_DATACLASS)


def load(kind: type[T], data: object) -> T:
    """Raises one of `LOAD_ERRORS` if the data does not fit."""
    loaded: T = _hook_for(kind)(data, kind)
    return loaded


@cache
def defaults_of(kind: Any) -> dict[str, object]:
    """Every field of a dataclass or a named tuple; `Parameter.empty` if it has no default."""
    parameters = signature(kind).parameters
    return {name: each.default for name, each in parameters.items() if name != "self"}


def fields_of(value: object) -> Json:
    """Those that differ from their default."""
    kind: type = type(value)
    fields = {}
    for name, default in defaults_of(kind).items():
        if (field := getattr(value, name)) != default:
            fields[name] = field
    return fields


def _as_json(value: object) -> object:
    match value:
        case bytes():
            return value.hex()
        case frozenset():
            return sorted(value)
        case Header():
            return StoredHeader.of(value)
        case Event():
            return {TOPIC_KEY: value.TOPIC, **fields_of(value)}
    return fields_of(value)


def _exactly(data: object, kind: type) -> object:
    """By itself, cattrs would take "3" for 3, and anything at all for a text."""
    if type(data) is not kind:
        raise _wrong_type(data, kind)
    return data


def _wrong_type(data: object, kind: type) -> TypeError:
    found, wanted = type(data).__name__, kind.__name__
    return TypeError(Message("a {found} stands in place of a {wanted}", found=found, wanted=wanted))


def _is_array(hint: Any) -> bool:
    return cols.is_sequence(hint) or cols.is_frozenset(hint)


def _array_hook(hint: Any) -> Hook:
    """By itself, cattrs would take a text for a list of its letters."""
    load_items = cols.list_structure_factory(hint, _converter)
    collection = get_origin(hint) if get_origin(hint) in (list, frozenset) else tuple

    def load_array(data: object, _: object) -> object:
        if not isinstance(data, list | tuple):
            raise _wrong_type(data, list)
        return collection(load_items(data, hint))

    return load_array


def _named_tuple_hook(hint: Any) -> Hook:
    detailed_validation, forbid_extra_keys = False, True  # cattrs takes them by position only
    return cols.namedtuple_dict_structure_factory(
        hint, _converter, detailed_validation, forbid_extra_keys
    )


def _is_union(hint: Any) -> bool:
    return get_origin(hint) in (Union, UnionType)


def _union_hook(hint: Any) -> Hook:
    """No tag says which member was stored, so it is the first that fits."""
    members = get_args(hint)
    plain = {NoneType, int, str, bool}.intersection(members)
    *others, last = [member for member in members if member is not NoneType]

    def load_member(data: object, _: object) -> object:
        if type(data) in plain:
            return data
        for member in others:
            with suppress(*LOAD_ERRORS):
                return load(member, data)
        return load(last, data)

    return load_member


# The games in a store have few different moves between them.
@lru_cache(maxsize=limits.REMEMBERED_STEPS)
def _load_line(text: bytes) -> Event:
    data = orjson.loads(text)
    return load(line_class(data.pop(TOPIC_KEY)), data)


def _load_decision(data: Json, _: object) -> Decision:
    return load(DECISION_CLASSES[data.pop(TOPIC_KEY)], data)


def _make_converter() -> Converter:
    converter = Converter(forbid_extra_keys=True, detailed_validation=False)
    for kind in (int, str, bool, UUID):
        converter.register_structure_hook(kind, _exactly)
    converter.register_structure_hook(bytes, lambda text, _: bytes.fromhex(text))
    converter.register_structure_hook(datetime, lambda text, _: datetime.fromisoformat(text))
    converter.register_structure_hook(Header, lambda data, _: load(StoredHeader, data).header())
    converter.register_structure_hook_factory(_is_array, _array_hook)
    converter.register_structure_hook_factory(cols.is_namedtuple, _named_tuple_hook)
    converter.register_structure_hook_factory(_is_union, _union_hook)
    # For these two base classes alone: their subclasses are plain dataclasses.
    converter.register_structure_hook_func(
        lambda hint: hint is Event, lambda data, _: _load_line(orjson.dumps(data))
    )
    converter.register_structure_hook_func(lambda hint: hint is Decision, _load_decision)
    return converter


_converter = _make_converter()
_hook_for: Callable[[Any], Hook] = cache(_converter.get_structure_hook)
