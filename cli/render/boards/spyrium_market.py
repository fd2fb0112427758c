"""Spyrium's nine cards and the workers between them, as framed cards or as two-line labels."""

from __future__ import annotations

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
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, in_context, plural
from tablelog.replays.drawings.initials import initials

_COLUMNS, _ROWS = "abc", "123"
_GAP_WIDTH = 4
_WIDEST = 110
_STYLES = {"building": "yellow", "character": "cyan", "patent": "magenta", "unknown": "none"}
_SYMBOLS = {
    "mine": Message(in_context("symbol", "mine")),
    "factory": Message(in_context("symbol", "factory")),
    "research": Message(in_context("symbol", "research")),
}
_KINDS = {
    "building": Message(in_context("kind of card", "building")),
    "character": Message(in_context("kind of card", "character")),
    "patent": Message(in_context("kind of card", "patent")),
}
NOT_KNOWN = Message("not known")

# Draws the cards of one row, given their slots and the width of each.
_Row = Callable[[dict[str, Json | None], int], list[RenderableType]]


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
    return f"{slot} {showable(card['name'])}"


def _foot(card: Json) -> str:
    return " ".join([*(f"({n})" for n in card["tokens"]), _doubt(card)]).strip()


def _doubt(card: Json) -> str:
    """What a hole may have done to the card. A character stays, and loses only tokens."""
    if card["kind"] == "unknown" or not card["unsure"]:
        return ""
    if card["kind"] != "character":
        return showable(Message("gone?"))
    return showable(Message("fewer?")) if card["tokens"] else ""


def symbols(card: Json) -> list[str]:
    return [_SYMBOLS.get(symbol, symbol) for symbol in card["symbols"]]


def price_and_points(card: Json) -> Message:
    if not card["points"]:
        return Message("£{amount}", amount=card["price"])
    return plural(
        "£{price}, {count} pt", "£{price}, {count} pts", count=card["points"], price=card["price"]
    )


def _body(card: Json, width: int) -> list[str]:
    if card["kind"] == "unknown":
        return wrap(showable(NOT_KNOWN), width)
    facts = [price_and_points(card), *(symbols(card) or [_KINDS[card["kind"]]])]
    return wrap(", ".join(map(shown, facts)), width) + wrap(shown(card["does"]), width)


def pounds(amount: object) -> str:
    return showable(Message(in_context("in letters", "£{amount}"), amount=amount))


def points(amount: object) -> str:
    return showable(Message(in_context("in letters", "{amount}P"), amount=amount))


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
        name, does = text(_title(slot, card), "bold"), NOT_KNOWN
    elif card:
        name, does = text(_title(slot, card), "bold"), card["in_letters"]
        price = f" {pounds(card['price'])}"
        if card["points"]:
            price += f" {points(card['points'])}"
        tokens = f"({','.join(map(str, card['tokens']))})" if card["tokens"] else ""
        tokens += _doubt(card)
    top, bottom = map(showable, ("\u250c\u2510", "\u2514\u2518"))
    return edge(top, name, price) + "\n" + edge(bottom, text(does), tokens)
