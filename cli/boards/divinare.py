"""Divinare's four boards, with the tokens on their spaces."""

from __future__ import annotations

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tablelog.cli.boards import initials, text
from tablelog.domain.outcomes import Json
from tablelog.domain.text import listed

_SPACES = {None: " {} ", "ring": "({})", "dot": "*{}*"}
_PHASES = {
    "deal": "the hands are to be dealt",
    "exchange": "{who} to give {count}",
    "play": "{who} to play",
    "over": "over",
}


def draw(state: Json, scores: dict[str, int | None], width: int) -> RenderableType:
    marks = initials(list(state["players"]))
    doing = _PHASES[state["phase"]].format(who=listed(state["to_move"]), count=state["to_give"])
    return Group(
        text(f"Round {state['round']}: {doing}", "bold"),
        _boards(state["boards"], marks),
        text("(n) ring   *n* dot   [ ] under the number of cards played", "dim"),
        _players(state, scores, marks),
    )


def _boards(boards: Json, marks: dict[str, str]) -> Table:
    numbers = sorted({space["number"] for board in boards.values() for space in board["spaces"]})
    grid = Table.grid()
    grid.add_column(min_width=13)
    for _ in (None, *numbers):
        grid.add_column(justify="center", min_width=4, overflow="fold")
    for colour, board in boards.items():
        printed = {s["number"]: _SPACES[s["mark"]].format(s["number"]) for s in board["spaces"]}
        title = f"{colour:6} {board['count']:2}/{board['deck']}"
        spaces = (text(printed.get(number, ""), colour) for number in numbers)
        grid.add_row(text(title, f"bold {colour}"), text("centre ", colour), *spaces)
        grid.add_row("", *(_tokens(board, space, marks) for space in (None, *numbers)))
    return grid


def _tokens(board: Json, space: int | None, marks: dict[str, str]) -> Text:
    there = "".join(marks[name] for name, at in board["tokens"].items() if at == space)
    return text(f"[{there or ' '}]" if space == board["count"] else there, "bold")


def _cards(cards: list[str] | None) -> Text:
    return Text(" ").join(text(card, "" if card == "?" else card) for card in cards or ())


def _players(state: Json, scores: dict[str, int | None], marks: dict[str, str]) -> Table:
    table = Table("", "Player", "Score", "Hand", "Gave", box=None, pad_edge=False)
    table.columns[2].justify = "right"
    for name, player in state["players"].items():
        mark = marks[name] + (" >" if name in state["to_move"] else "")
        cells = text(mark, "bold"), text(name), text(scores[name])
        table.add_row(*cells, _cards(player["hand"]), _cards(player["gave"]))
    return table
