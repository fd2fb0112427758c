"""Loads templates, stylesheets and scripts."""

from __future__ import annotations

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import orjson
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.runtime import Context
from markupsafe import Markup, escape

from tablelog.domain.languages import reader_language, shown, shown_json
from tablelog.domain.messages import Language, in_context, listed, number
from tablelog.domain.text.normalising import printable

_OF_A_DICT = frozenset(dir(dict))


def _as_text(value: object) -> object:
    """A control character in a name could turn the rest of its sentence round."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return printable(shown(value))
    return value


def _said(one: str, many: str | None = None, /, **facts: Any) -> str:
    """A template's `_` and `plural`. A fact may be HTML, and then all else is escaped."""
    language = reader_language()
    text = language.template(one, many, facts.get("count", 1))
    if not any(map(_is_html, facts.values())):
        return language.filled(text, facts)
    escaped = {name: _escaped(fact) for name, fact in facts.items()}
    return Markup(language.filled(str(escape(text)), escaped))


def _is_html(fact: object) -> bool:
    return any(map(_is_html, fact)) if isinstance(fact, list | tuple) else isinstance(fact, Markup)


def _escaped(fact: object) -> object:
    if isinstance(fact, list | tuple):
        return list(map(_escaped, fact))
    return str(escape(_as_text(fact))) if isinstance(fact, str) else fact


def _isolated(text: str) -> Markup:
    """So that a name in Arabic or Hebrew does not turn its neighbours round."""
    return Markup("<bdi>{}</bdi>").format(_as_text(text))


def inside_script(data: object) -> Markup:
    """Only these two sequences can end a script element, or change how its end is found."""
    return Markup(shown_json(data).decode().replace("</", "<\\/").replace("<!", "\\u003c!"))


class _Reused:
    """`{% set name = name | reused %}` keeps what an imported macro draws: a move changes little.

    The macro gets its arguments back from the key, so it can show nothing that the key lacks.
    """

    def __init__(self, macro: Callable[..., Markup], most: int = 4096) -> None:
        self._macro = macro
        self._drawn = lru_cache(most)(lambda arguments: macro(*orjson.loads(arguments)))

    def draw(self, arguments: tuple[object, ...]) -> Markup:
        try:
            return self._drawn(shown_json(arguments))
        except orjson.JSONEncodeError:  # such as a number of more than 64 bits
            return self._macro(*arguments)


class _Context(Context):
    def call(self, called: Any, /, *arguments: Any, **named: Any) -> Any:
        """Jinja's own way of calling takes longer than finding a reused part."""
        if type(called) is _Reused:
            return called.draw(arguments)
        return super().call(called, *arguments, **named)


class _Environment(Environment):
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a `ChainMap`, which each drawing would go through several times."""
        return {**self.globals, **(d or {})}

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Jinja would first fail to find a dictionary's key as an attribute, which is slow."""
        if type(obj) is dict and attribute in obj and attribute not in _OF_A_DICT:
            return obj[attribute]
        return super().getattr(obj, attribute)


class Templates:
    """A folder's `templates`, which may use those of the drawings, and its `static` files."""

    def __init__(self, folder: Path, **filters: Callable[..., object]) -> None:
        self._folder, self._filters = folder, filters
        # One for each language, since it keeps what its templates have set and drawn.
        self._environments: dict[Language, Environment] = {}

    @property
    def _environment(self) -> Environment:
        language = reader_language()
        if language not in self._environments:
            self._environments[language] = self._new_environment(language)
        return self._environments[language]

    def _new_environment(self, language: Language) -> Environment:
        folders = self._folder / "templates", Path(__file__).parent / "templates"
        environment = _Environment(
            loader=FileSystemLoader(folders),
            autoescape=True,
            undefined=StrictUndefined,
            finalize=_as_text,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        environment.globals.update(
            _=_said, plural=_said, in_context=in_context, language=language.code
        )
        environment.filters.update(
            bdi=_isolated,
            listed=lambda *arguments: shown(listed(*arguments)),
            number=lambda *arguments: shown(number(*arguments)),
            reused=_Reused,
            shown=shown,
            **self._filters,
        )
        return environment

    def render(self, name: str, /, **values: object) -> str:
        return self._environment.get_template(name).render(values)

    def macros(self, name: str) -> Any:
        """A template's macros, as functions that give `Markup`."""
        return self._environment.get_template(name).module

    def asset(self, name: str) -> Markup:
        return Markup((self._folder / "static" / name).read_text(encoding="utf-8"))
