"""Loads templates, stylesheets and scripts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from tablelog.domain.messages import Message
from tablelog.domain.text.normalising import printable

_LISTS = {"and": "{items:and}", "or": "{items:or}"}


def _as_text(value: object) -> object:
    """A control character in a name could turn the rest of its sentence round."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return printable(value)
    return value


def _listed(items: Iterable[object], conjunction: str = "and") -> Message:
    return Message(_LISTS[conjunction], items=list(items))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if abs(count) == 1 else f"{count} {noun}s"


def _marked(text: str, patterns: Mapping[str, str]) -> Markup:
    """Escapes the text, then puts a template's own HTML in the place of each pattern."""
    html = str(escape(text))
    for pattern, replacement in patterns.items():
        html = re.sub(pattern, replacement, html)
    return Markup(html)


class Templates:
    """A folder's `templates`, which may use those of the drawings, and its `static` files."""

    def __init__(self, folder: Path, **filters: Callable[..., object]) -> None:
        self._folder = folder
        self._environment = Environment(
            loader=FileSystemLoader([folder / "templates", Path(__file__).parent / "templates"]),
            autoescape=True,
            undefined=StrictUndefined,
            finalize=_as_text,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.filters.update(
            counted=_counted, listed=_listed, marked=_marked, **filters
        )

    def render(self, name: str, /, **values: object) -> str:
        return self._environment.get_template(name).render(values)

    def macros(self, name: str) -> Any:
        """A template's macros, as functions that give `Markup`."""
        return self._environment.get_template(name).module

    def asset(self, name: str) -> Markup:
        return Markup((self._folder / "static" / name).read_text(encoding="utf-8"))
