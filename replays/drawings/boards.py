"""The one copy of the board drawings: static HTML and SVG, with no script and no inline style.

A game's drawing is `board-GAME.html` with `board-GAME.css`, and is made from its `state` JSON.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from tablelog.domain.data import Json
from tablelog.domain.referee.official_result import Totals
from tablelog.domain.registry import GAMES
from tablelog.projections.board import Board
from tablelog.replays.drawings.initials import initials
from tablelog.replays.drawings.templating import Templates

_templates = Templates(Path(__file__).parent)


class Badge(NamedTuple):
    """What marks a player's pieces: the seat's number picks the colour."""

    number: int
    name: str
    letter: str


def badges_of(names: Collection[str]) -> dict[str, Badge]:
    return {
        name: Badge(n, name, letter) for n, (name, letter) in enumerate(initials(names).items())
    }


def board_html(
    game: str,
    state: Json,
    scores: Totals,
    before: Json | None = None,
    scores_before: Totals | None = None,
) -> Markup:
    """What differs from `before` and `scores_before` stands out."""
    drawing = _templates.render(
        f"board-{game}.html",
        state=state,
        scores=scores,
        before=before or state,
        scores_before=scores_before or scores,
        seats=badges_of(scores),
    )
    return Markup(drawing)


@cache
def board_css() -> Markup:
    """Light or dark as the page's `color-scheme` is. It styles only classes that begin `tl-`."""
    names = ["board.css", *(f"board-{game}.css" for game in GAMES)]
    return Markup("").join(map(_templates.asset, names))


def notebook_html(board: Board) -> str:
    drawing = board_html(board.game, board.state, board.scores)
    return f"<style>{board_css()}</style>{drawing}"
