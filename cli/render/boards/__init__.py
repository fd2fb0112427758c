"""Boards for the terminal.

Each game has a module here, with a `draw` and a `draw_compact` for its `state` JSON, and a `KEY`
to what the compact form abbreviates.
"""

from __future__ import annotations

from importlib import import_module

from rich.console import Console, RenderableType
from rich.text import Text

from tablelog.domain.data import Json
from tablelog.domain.text.phrases import listed
from tablelog.domain.text.typed import printable

Scores = dict[str, int | None]


def board(
    game: str, state: Json, scores: Scores, width: int, *, compact: bool = False
) -> RenderableType:
    """The compact form takes at most 20 lines of 80 columns."""
    module = import_module(f"{__name__}.{game}")
    drawing: RenderableType = (module.draw_compact if compact else module.draw)(
        state, scores, width
    )
    return drawing


def components(game: str, printed: Json) -> RenderableType:
    drawing: RenderableType = import_module(f"{__name__}.{game}").draw_components(printed)
    return drawing


def key_to(game: str) -> str:
    return str(import_module(f"{__name__}.{game}").KEY)


def console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)


def text(content: object, style: str = "") -> Text:
    return Text(printable("?" if content is None else str(content)), style)


def clipped(line: Text, width: int, *, pad: bool = False) -> Text:
    """At most so many columns wide, which for wide characters is fewer characters."""
    line.truncate(width, overflow="ellipsis", pad=pad)
    return line


def movers(state: Json) -> dict[str, str]:
    """By name: `>` for who is to move, and `?` for each of several who may be."""
    mark = "?" if in_doubt(state) else ">"
    return {name: mark * (name in state["to_move"]) for name in state["players"]}


def in_doubt(state: Json) -> bool:
    return state["phase"] == "play" and len(state["to_move"]) > 1


def heading(state: Json, doing: str) -> Text:
    if in_doubt(state):
        doing = f"{listed(state['to_move'], 'or')} is next"
    said = f"Round {state['round']}: {doing}" if state["round"] else "The record gives no position"
    return text(said, "bold")
