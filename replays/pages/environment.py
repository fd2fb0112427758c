"""The templates, stylesheets and scripts of the pages."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tablelog.domain.text.phrases import counted, listed
from tablelog.domain.text.typed import printable

_FOLDER = Path(__file__).parent


def _as_text(value: object) -> object:
    """A control character in a name could turn the rest of its sentence round."""
    return printable(value) if type(value) is str else value


_environment = Environment(
    loader=FileSystemLoader(_FOLDER / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_as_text,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters.update(counted=counted, listed=listed)


def render(template_name: str, /, **values: object) -> str:
    return _environment.get_template(template_name).render(values)


def macros(template_name: str) -> Any:
    """A template's macros, as functions that give `Markup`."""
    return _environment.get_template(template_name).module


@cache
def asset(name: str) -> Markup:
    return Markup((_FOLDER / "static" / name).read_text(encoding="utf-8"))
