"""Spyrium's nine cards and the workers between them, as framed cards or as two-line labels."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from textwrap import wrap

from rich import box
from rich.console import RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from tablelog.cli.render.boards import clipped, text
from tablelog.cli.render.output import showable
from tablelog.domain.data import Json
from tablelog.domain.messages import plural
from tablelog.replays.drawings.initials import initials

_COLUMNS, _ROWS = "abc", "123"
_GAP_WIDTH = 4
_WIDEST = 110
_STYLES = {"building": "yellow", "character": "cyan", "patent": "magenta", "unknown": "none"}
_SHORT = {
    r"\(token\)": "t",
    r"(?<=\b[0-9t]) spyrium|(?<=[0-9]{2}) spyrium": "S",
    r"(?<=\b[0-9t]) workers?": "W",
    r"(?<=\b[0-9t]) points?|(?<=[0-9]{2}) points": "P",
    r"(?<=[SWP0-9]) and ": "+",
    r"use: |, in either phase|once a round, | effect": "",
    r"^built: ([^;]*); ": r"\1; ",
    ", or ": "|",
    " \u2192 ": "\u2192",
}

# Draws the cards of one row, given their slots and the width of each.
_Row = Callable[[dict[str, Json | None], int], list[RenderableType]]


def short(does: str) -> str:
    for pattern, shorter in _SHORT.items():
        does = re.sub(pattern, shorter, does)
    return does


def market(state: Json, width: int, cards: _Row) -> Iterator[Table]:
    def card_in(slot: str) -> Json | None:
        card = state["market"][slot]
        return {**card, "unsure": slot in state["unsure_slots"]} if card else None

    def workers(first: str, second: str) -> Text:
        gap = f"{first}-{second}"
        there = "".join(marks[name] for name in state["gaps"][gap])
        if gap in state["unsure_gaps"]:
            there += "?"
        return text(there, "bold reverse") if there else text(".", "dim")

    if not any(state["market"].values()) and not any(state["gaps"].values()):
        return
    marks = initials(state["players"])
    card_width = (min(width, _WIDEST) - 2 * _GAP_WIDTH) // len(_COLUMNS)
    grid = Table.grid()
    for size in (card_width, _GAP_WIDTH, card_width, _GAP_WIDTH, card_width):
        grid.add_column(width=size, justify="center", vertical="middle", overflow="fold")
    for row, below in zip(_ROWS, (*_ROWS[1:], None), strict=True):
        a, b, c = slots = [column + row for column in _COLUMNS]
        left, middle, right = cards({slot: card_in(slot) for slot in slots}, card_width)
        grid.add_row(
            left, Text.assemble(workers(a, b)), middle, Text.assemble(workers(b, c)), right
        )
        if below:
            left, middle, right = (Text.assemble(workers(c + row, c + below)) for c in _COLUMNS)
            grid.add_row(left, "", middle, "", right)
    yield grid


def panels(row: dict[str, Json | None], width: int) -> list[RenderableType]:
    bodies = {slot: _body(card, max(width - 2, 1)) if card else [] for slot, card in row.items()}
    return [
        Panel(
            Text(showable("\n".join(bodies[slot])), justify="left"),
            box.SQUARE,
            title=text(_title(slot, card), "bold") if card else text(slot),
            title_align="left",
            subtitle=text(_foot(card), "bold") if card else None,
            border_style=_STYLES[card["kind"]] if card else "dim",
            padding=0,
            width=width,
            height=2 + max(1, *map(len, bodies.values())),
        )
        for slot, card in row.items()
    ]


def _title(slot: str, card: Json) -> str:
    return f"{slot} {card['id']}"


def _foot(card: Json) -> str:
    return " ".join([*(f"({n})" for n in card["tokens"]), _doubt(card)]).strip()


def _doubt(card: Json) -> str:
    """What a hole may have done to the card. A character stays, and loses only tokens."""
    if card["kind"] == "unknown" or not card["unsure"]:
        return ""
    if card["kind"] != "character":
        return "gone?"
    return "fewer?" if card["tokens"] else ""


def price_and_points(card: Json) -> str:
    if not card["points"]:
        return f"£{card['price']}"
    return plural(
        "£{price}, {count} pt", "£{price}, {count} pts", count=card["points"], price=card["price"]
    )


def _body(card: Json, width: int) -> list[str]:
    if card["kind"] == "unknown":
        return wrap("not known", width)
    facts = [price_and_points(card), *(card["symbols"] or [card["kind"]])]
    return wrap(", ".join(facts), width) + wrap(card["does"], width)


def labels(row: dict[str, Json | None], width: int) -> list[RenderableType]:
    return [_label(slot, card, width) for slot, card in row.items()]


def _label(slot: str, card: Json | None, width: int) -> Text:
    """The card's top and bottom edge, with the words written into them."""
    style = _STYLES[card["kind"]] if card else "dim"

    def edge(corners: str, left: Text, right: str) -> Text:
        room = max(width - len(corners) - len(right), 1)
        line = (showable("\u2500") * (room - clipped(left, room).cell_len), style)
        return Text.assemble((corners[0], style), left, line, right, (corners[1], style))

    name, price, does, tokens = text(slot, "dim"), "", "", ""
    if card and card["kind"] == "unknown":
        name, does = text(_title(slot, card), "bold"), "not known"
    elif card:
        name, does = text(_title(slot, card), "bold"), short(card["does"])
        price = f" £{card['price']} {card['points']}P" if card["points"] else f" £{card['price']}"
        tokens = f"({','.join(map(str, card['tokens']))})" if card["tokens"] else ""
        tokens += _doubt(card)
    top, bottom = map(showable, ("\u250c\u2510", "\u2514\u2518"))
    return edge(top, name, price) + "\n" + edge(bottom, text(does), tokens)
