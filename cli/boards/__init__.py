"""Boards for the terminal. Each game has a module here, with a `draw` for its `state` JSON."""

from __future__ import annotations

from importlib import import_module

from rich.console import Console, RenderableType
from rich.text import Text

from tablelog.domain.outcomes import Json
from tablelog.domain.text import printable


def board(game: str, state: Json, scores: dict[str, int | None], width: int) -> RenderableType:
    drawing: RenderableType = import_module(f"{__name__}.{game}").draw(state, scores, width)
    return drawing


def console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)


def text(content: object, style: str = "") -> Text:
    return Text(printable("?" if content is None else str(content)), style)


def initials(names: list[str]) -> dict[str, str]:
    """A mark of one character for each player: the first letter, or else the seat's number."""
    letters = [name[0].upper() for name in names]
    usable = all(len(letter) == 1 and letter.isascii() and letter.isalpha() for letter in letters)
    if not usable or len(set(letters)) < len(names):
        letters = [str(seat) for seat in range(1, len(names) + 1)]
    return dict(zip(names, letters, strict=True))
