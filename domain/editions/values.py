"""Reads sourced values out of an edition's tables, and collects every mistake by its key."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple, TypeVar

from tablelog.domain.data import Json
from tablelog.domain.messages import Message
from tablelog.domain.text.nearest import nearest, unknown_word
from tablelog.domain.text.normalising import fold

ASSUMED, BOX = "assumed", "box"
SOURCES = ("sheet", "published", BOX, ASSUMED)
_PARTS = ("value", "source", "note")
DEEPEST_KEY = 5
_VALUE = Message("value")

V = TypeVar("V")


class Value(NamedTuple):
    value: object
    source: str


class Values:
    """A game asks for each key that it knows; whatever is left over is a misspelling."""

    def __init__(self, tables: Json) -> None:
        self.found: dict[str, Value] = {}
        self.mistakes: list[tuple[str, Message]] = []
        self._written: Json = {}
        self._asked: set[str] = set()
        self._flatten("", tables)

    def _flatten(self, prefix: str, tables: Json) -> None:
        for name, item in tables.items():
            nested = isinstance(item, dict) and not is_sourced(item)
            if nested and prefix.count(".") < DEEPEST_KEY:
                self._flatten(f"{prefix}{name}.", item)
            else:
                self._written[prefix + name] = item

    def names_under(self, key: str) -> list[str]:
        below = (k.removeprefix(f"{key}.") for k in self._written if k.startswith(f"{key}."))
        return list(dict.fromkeys(rest.partition(".")[0] for rest in below))

    def get(
        self, key: str, parse: Callable[[object], V], fallback: V, *, optional: bool = False
    ) -> V:
        """The parsed value. `parse` refuses one by raising `ValueError` with a `Message`.

        After a mistake, `fallback` lets the reading go on to find more.
        """
        self._asked.add(key)
        if key not in self._written:
            if not optional:
                self.mistake(key, Message("this value is missing"))
            return fallback
        try:
            self.found[key] = _sourced(self._written[key])
            return parse(self.found[key].value)
        except ValueError as error:
            self.mistake(key, error.args[0])
            return fallback

    def mistake(self, key: str, reason: Message) -> None:
        self.mistakes.append((key, reason))

    def report_leftovers(self) -> None:
        unused = self._asked - self._written.keys()
        for key in self._written:
            if key not in self._asked:
                close = nearest(key, unused, 1, 0.8) or nearest(key, self._asked)
                self.mistake(key, Message("unknown key; did you mean '{key}'?", key=close[0]))


def is_sourced(item: object) -> bool:
    return isinstance(item, dict) and bool({"value", "source"} & item.keys())


def _sourced(item: object) -> Value:
    if not isinstance(item, dict):
        example = '{ value = ..., source = "box" }'
        raise ValueError(Message("write it with its source, as {example}", example=example))
    table(item, _PARTS, required=_PARTS[:2])
    if not isinstance(item.get("note", ""), str):
        raise ValueError(Message("its note must be text"))
    return Value(item["value"], one_of(item["source"], SOURCES, Message("source")))


def whole(value: object, least: int = 0, most: int = 999) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(
            Message(
                "must be a whole number from {least} to {most}, not {value}",
                least=least,
                most=most,
                value=repr(value),
            )
        )
    return value


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(Message("must be true or false, not {value}", value=repr(value)))
    return value


def one_of(value: object, valid: Collection[str], what: str = _VALUE) -> str:
    if not isinstance(value, str) or fold(value) not in valid:
        word = str(value)
        problem = Message("unknown {what} '{word}'", what=what, word=word[:80])
        raise ValueError(unknown_word(problem, word, valid))
    return fold(value)


def each(
    value: object, parse: Callable[[object], V], least: int = 0, most: int = 40
) -> tuple[V, ...]:
    if not isinstance(value, list) or not least <= len(value) <= most:
        raise ValueError(
            Message("must be a list [...] of {least} to {most} items", least=least, most=most)
        )
    return tuple(parse(item) for item in value)


def rising(value: object, least: int = 0) -> tuple[int, ...]:
    numbers = each(value, whole, least)
    if list(numbers) != sorted(set(numbers)):
        raise ValueError(Message("the numbers must rise, each standing once"))
    return numbers


def table(value: object, keys: Collection[str], required: Iterable[str] = ()) -> Json:
    if not isinstance(value, dict):
        raise ValueError(
            Message("must be a table {{...}} with keys from: {keys:commas}", keys=list(keys))
        )
    for key in value:
        if key not in keys:
            problem = Message("unknown key '{key}'", key=key[:80])
            raise ValueError(unknown_word(problem, key, keys))
    for key in required:
        if key not in value:
            raise ValueError(Message("'{key}' is missing", key=key))
    return value
