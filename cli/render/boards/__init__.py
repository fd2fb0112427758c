"""Boards for the terminal.

Each game has a module here, with a `draw` and a `draw_compact` for its `Board`, a `KEY`
to what the compact form abbreviates, and `in_brief` for a review's better line.
"""

from __future__ import annotations

from importlib import import_module

from rich.console import Console, RenderableType
from rich.text import Text

from tablelog.cli.render.output import showable
from tablelog.domain.data import Json
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message
from tablelog.projections.board import Board


def draw_board(board: Board, width: int, *, compact: bool = False) -> RenderableType:
    """The compact form takes at most 20 lines of 80 columns."""
    module = import_module(f"{__name__}.{board.game}")
    draw = module.draw_compact if compact else module.draw
    drawing: RenderableType = draw(board, width)
    return drawing


def in_brief(board: Board, player: str) -> Message:
    """What a better line has come to for its player, in a sentence."""
    words: Message = import_module(f"{__name__}.{board.game}").in_brief(board, player)
    return words


def components(game: str, printed: Json) -> RenderableType:
    drawing: RenderableType = import_module(f"{__name__}.{game}").draw_components(printed)
    return drawing


def key_to(game: str) -> Message:
    key: Message = import_module(f"{__name__}.{game}").KEY
    return key


def console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)


def text(content: object, style: str = "") -> Text:
    return Text(showable("?" if content is None else str(shown(content))), style)


def clipped(line: Text, width: int, *, pad: bool = False) -> Text:
    """At most so many columns wide, which for wide characters is fewer characters."""
    line.truncate(width, overflow="ellipsis", pad=pad)
    return line


def movers(state: Json) -> dict[str, str]:
    """By name: `>` for who is to move, and `?` for each of several who may be."""
    mark = "?" if _turn_is_unknown(state) else ">"
    return {name: mark if name in state["to_move"] else "" for name in state["players"]}


def _turn_is_unknown(state: Json) -> bool:
    return state["phase"] == "play" and len(state["to_move"]) > 1


def heading(state: Json, doing: str) -> Text:
    if not state["round"]:
        return text(Message("The record gives no position"), "bold")
    if _turn_is_unknown(state):
        doing = Message("{players:or} is next", players=state["to_move"])
    return text(Message("Round {round}: {doing}", round=state["round"], doing=doing), "bold")
