"""The languages that tablelog speaks, and the one in which its present reader is answered.

A command, a request and a worker's task each run inside `reading`. Only what is shown depends on
that, so whatever is stored or compared stays English.
"""

from __future__ import annotations

import locale
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from gettext import GNUTranslations
from pathlib import Path
from typing import Any, TypeVar, cast

import orjson

from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import ENGLISH, Language, Message

T = TypeVar("T")

_COUNTS = 200  # Above this, each language's plurals repeat by the hundred.
_reader = ContextVar("reader's language", default=ENGLISH)


class _Translation(Language):
    """Its numbers and dates follow Babel's data, which is slow to load and so waits until then."""

    def __init__(self, compiled: Path) -> None:
        with compiled.open("rb") as file:
            super().__init__(compiled.stem, GNUTranslations(file))
        self._compiled = compiled

    def __reduce__(self) -> tuple[object, ...]:
        return language_named, (self.code,)

    @cached_property
    def _signs(self) -> dict[int, str]:
        from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

        per_cent = format_percent(0, locale=self.code).replace("0", "")
        group, decimal = get_group_symbol(self.code), get_decimal_symbol(self.code)
        return str.maketrans({",": group, ".": decimal, "%": per_cent})

    def number(self, english: str) -> str:
        return english if english.isdigit() else english.translate(self._signs)

    def date(self, day: Any) -> str:
        from babel.dates import format_date

        return format_date(day, locale=self.code)

    def time(self, time: Any) -> str:
        return f"{self.date(time)}, {time:%H:%M %Z}"

    def for_scripts(self, folder: str) -> Json:
        by_script = orjson.loads(self._compiled.with_suffix(".json").read_bytes())
        parts = (part for path, part in by_script.items() if path.startswith(folder))
        form_of = cast(Any, self.catalogue).plural
        return {
            "templates": {key: text for part in parts for key, text in part.items()},
            "plural_forms": [form_of(count) for count in range(_COUNTS)],
        }


@cache
def _compiled_catalogues() -> dict[str, Path]:
    """TABLELOG_CATALOGUES names a folder with more, such as the tests' pseudo-language."""
    folders = Path(__file__).parent / "catalogues", os.environ.get("TABLELOG_CATALOGUES")
    files = (file for folder in folders if folder for file in sorted(Path(folder).glob("*.mo")))
    return {file.stem: file for file in files}


def language_codes() -> list[str]:
    return [ENGLISH.code, *_compiled_catalogues()]


def language_named(name: str) -> Language:
    """`de`, or a locale's name such as `de_AT.UTF-8`."""
    if _code_in(name) not in language_codes():
        raise TablelogError(
            Message(
                "There is no language “{name}”. Choose {codes:or}.",
                name=name[:40],
                codes=language_codes(),
            )
        )
    return _language(_code_in(name))


@cache
def _language(code: str) -> Language:
    return ENGLISH if code == ENGLISH.code else _Translation(_compiled_catalogues()[code])


def _code_in(name: str) -> str:
    return re.split("[-_.@]", name.strip().lower())[0]


def first_known(names: Iterable[str]) -> Language:
    """English if none of them is known."""
    codes = (code for code in map(_code_in, names) if code in language_codes())
    return _language(next(codes, ENGLISH.code))


def language_of_the_locale() -> Language:
    """As GNU programs find it, to which the locale C means no translation."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not name and sys.platform == "win32":
        from ctypes import windll

        name = locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    if name in ("C", "POSIX"):
        return ENGLISH
    return first_known([*os.environ.get("LANGUAGE", "").split(":"), name])


def reader_language() -> Language:
    return _reader.get()


def set_reader_language(language: Language) -> None:
    """Until the enclosing `reading` ends."""
    _reader.set(language)


@contextmanager
def reading(language: Language) -> Iterator[None]:
    before = _reader.set(language)
    try:
        yield
    finally:
        _reader.reset(before)


def shown(value: T) -> T | str:
    """A message as the reader's text. All else, such as a user's own words, stays as it is."""
    return value.translated(_reader.get()) if isinstance(value, Message) else value


def shown_json(data: object, option: int = 0) -> bytes:
    """JSON whose messages are in the reader's language. `option` is orjson's."""
    if _reader.get() is ENGLISH:
        return orjson.dumps(data, option=option)
    return orjson.dumps(data, _as_shown, option | orjson.OPT_PASSTHROUGH_SUBCLASS)


def _as_shown(value: Any) -> object:
    """orjson hands over whatever is of a subclass of its own types."""
    if isinstance(value, str):
        return str.__str__(shown(value))
    for kind in (dict, list, int):
        if issubclass(type(value), kind):
            return kind(value)
    raise TypeError(type(value))


def for_scripts(folder: str = "") -> Json:
    """What `translation.js` needs in the reader's language, for the scripts under this folder."""
    language = _reader.get()
    if isinstance(language, _Translation):
        return language.for_scripts(folder)
    return {"templates": {}, "plural_forms": []}
