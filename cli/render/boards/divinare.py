"""Divinare's four boards, with the tokens on their spaces."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tablelog.cli.render.boards import Scores, clipped, heading, movers, text
from tablelog.domain.data import Json
from tablelog.domain.text.phrases import listed
from tablelog.replays.drawings.initials import initials

KEY = "(n) ring   *n* dot   [ ] under the number of cards played   > to move"

_SPACES = {None: " {} ", "ring": "({})", "dot": "*{}*"}
_PHASES = {
    "deal": "the hands are to be dealt",
    "exchange": "{who} to give {count}",
    "play": "{who} to play",
    "over": "over",
}


def draw(state: Json, scores: Scores, width: int) -> RenderableType:
    return Group(_heading(state), *_boards(state), _players(state, scores, width // 4, _each))


def draw_compact(state: Json, scores: Scores, width: int) -> RenderableType:
    players = _players(state, scores, width // 7, _counted)
    return Group(clipped(_heading(state), width), *_boards(state), players)


def draw_components(boards: Json) -> RenderableType:
    drawn: list[RenderableType] = []
    for colour, board in boards.items():
        numbers = (_SPACES[space["mark"]].format(space["number"]) for space in board["spaces"])
        spaces = Table(*numbers, box=box.SQUARE, padding=0, header_style=f"bold {colour}")
        for column in spaces.columns:
            column.justify, column.min_width = "center", 4
        spaces.add_row(*(space["mark"] or "" for space in board["spaces"]))
        drawn += [text(f"{colour}: {board['title']}, {board['deck']} cards", "bold"), spaces]
    return Group(*drawn)


def _heading(state: Json) -> Text:
    doing = _PHASES[state["phase"]].format(who=listed(state["to_move"]), count=state["to_give"])
    return heading(state, doing)


def _boards(state: Json) -> list[RenderableType]:
    boards, marks = state["boards"], initials(state["players"])
    if state["phase"] == "over" and all(map(_blank, boards.values())):
        return [text("The record does not show the boards.")]
    numbers = sorted({space["number"] for board in boards.values() for space in board["spaces"]})
    grid = Table.grid()
    grid.add_column(min_width=13, no_wrap=True)
    for _ in (None, *numbers):
        grid.add_column(justify="center", min_width=4, overflow="fold")
    for colour, board in boards.items():
        printed = {s["number"]: _SPACES[s["mark"]].format(s["number"]) for s in board["spaces"]}
        title = f"{colour:6} {text(board['count']).plain:>2}/{board['deck']}"
        spaces = (text(printed.get(number, ""), colour) for number in numbers)
        grid.add_row(text(title, f"bold {colour}"), text("centre ", colour), *spaces)
        astray = "".join(marks[name] for name, at in board["tokens"].items() if at == "?")
        tokens = (_tokens(board, space, marks) for space in (None, *numbers))
        grid.add_row(text(f" where? {astray}" if astray else "", "italic"), *tokens)
    return [grid, text(KEY, "dim")]


def _blank(board: Json) -> bool:
    return not board["count"] and set(board["tokens"].values()) <= {None, "?"}


def _tokens(board: Json, space: int | None, marks: dict[str, str]) -> Text:
    there = "".join(marks[name] for name, at in board["tokens"].items() if at == space)
    counted = space is not None and space == board["count"]
    return text(f"[{there or ' '}]" if counted else there, "bold")


def _each(cards: list[str]) -> Text:
    return Text(" ").join(text(card, card.strip("?")) for card in cards)


def _counted(cards: list[str]) -> Text:
    return Text(" ").join(
        text("?" * n if card == "?" else card + f"\u00d7{n}" * (n > 1), card.strip("?"))
        for card, n in Counter(cards).items()
    )


def _players(state: Json, scores: Scores, name_width: int, cards: Callable[..., Text]) -> Table:
    marks = initials(state["players"])
    table = Table(
        "", "Player", "Score", "Hand", "Gave", box=None, pad_edge=False, padding=(0, 1, 0, 0)
    )
    table.columns[2].justify = "right"
    for column in table.columns[:3]:
        column.no_wrap = True
    for name, player in state["players"].items():
        mark = marks[name] + movers(state)[name]
        cells = text(mark, "bold"), clipped(text(name), name_width), text(scores[name])
        hand = text("not known", "italic") if player["hand"] is None else cards(player["hand"])
        table.add_row(*cells, hand + " ", cards(player["gave"] or []))
    return table
