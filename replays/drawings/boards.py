"""The one copy of the board drawings: static HTML and SVG, with no script and no inline style.

A game's drawing is `board-GAME.html` with `board-GAME.css`, and is made from a `Board`.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from markupsafe import Markup

from tablelog.domain.data import Json
from tablelog.domain.registry import GAMES
from tablelog.projections.board import Board
from tablelog.replays.drawings.initials import initials
from tablelog.replays.drawings.templating import Templates

_templates = Templates(Path(__file__).parent)


@dataclass(frozen=True)
class Badge:
    """What marks a player's pieces: the seat's number picks the colour."""

    number: int
    name: str
    letter: str


def badges_of(names: Collection[str]) -> dict[str, Badge]:
    letters = initials(names)
    return {name: Badge(seat, name, letters[name]) for seat, name in enumerate(names)}


_badges = lru_cache(maxsize=1024)(badges_of)


def draw_board(board: Board, before: Board | None = None) -> Markup:
    """What differs from `before` stands out."""
    before = before or board
    drawing = _templates.render(
        f"board-{board.game}.html",
        state=board.state,
        scores=board.scores,
        before=before.state,
        scores_before=before.scores,
        seats=_badges(tuple(board.scores)),
    )
    return Markup(drawing)


def draw_picture(game: str, picture: Json) -> Markup:
    """One component, for a button that picks it."""
    return Markup(_templates.render(f"picture-{game}.html", picture=picture))


@cache
def board_css() -> Markup:
    """Light or dark as the page's `color-scheme` is. It styles only classes that begin `tl-`."""
    names = ["board.css", *(f"board-{game}.css" for game in GAMES)]
    return Markup("").join(map(_templates.asset, names))


def notebook_html(board: Board) -> str:
    return f"<style>{board_css()}</style>{draw_board(board)}"
