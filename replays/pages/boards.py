"""The one copy of the board drawings: static HTML and SVG, with no script and no inline style.

A game's drawing is `board-GAME.html` with `board-GAME.css`, and is made from its `state` JSON.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from tablelog.domain.data import Json
from tablelog.domain.registry import GAMES
from tablelog.replays.pages.environment import asset, render
from tablelog.replays.pages.initials import initials

if TYPE_CHECKING:
    from collections.abc import Collection

    from tablelog.replays.position import Place

Scores = dict[str, int | None]


class Seat(NamedTuple):
    number: int
    name: str
    letter: str


def seats_of(names: Collection[str]) -> dict[str, Seat]:
    return {name: Seat(n, name, letter) for n, (name, letter) in enumerate(initials(names).items())}


def board_html(
    game: str,
    state: Json,
    scores: Scores,
    before: Json | None = None,
    scores_before: Scores | None = None,
) -> Markup:
    """What differs from `before` and `scores_before` stands out."""
    drawing = render(
        f"board-{game}.html",
        state=state,
        scores=scores,
        before=before or state,
        scores_before=scores_before or scores,
        seats=seats_of(scores),
    )
    return Markup(drawing)


def board_css() -> Markup:
    """Light or dark as the page's `color-scheme` is. It styles only classes that begin `tl-`."""
    return Markup("").join(map(asset, ["board.css", *(f"board-{game}.css" for game in GAMES)]))


def notebook_html(place: Place) -> str:
    drawing = board_html(place.run.rules.name, place.view(place.viewer), place.scores())
    return f"<style>{board_css()}</style>{drawing}"
