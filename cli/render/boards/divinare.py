"""Divinare's four boards, with the tokens on their spaces."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tablelog.cli.render.boards import clipped, heading, movers, text
from tablelog.cli.render.output import showable
from tablelog.domain.data import Json
from tablelog.domain.messages import Message, in_context, plural
from tablelog.projections.board import Board
from tablelog.replays.drawings.initials import initials

KEY = Message("(n) ring   *n* dot   [ ] under the number of cards played   > to move")

_SPACES = {None: " {} ", "ring": "({})", "dot": "*{}*"}
_MARKS = {None: "", "ring": Message("ring"), "dot": Message("dot")}
_CARDS = {
    "red": Message("red"),
    "blue": Message("blue"),
    "green": Message("green"),
    "yellow": Message("yellow"),
    "?": "?",
}


def draw(board: Board, width: int) -> RenderableType:
    players = _players(board, width // 4, _each_card)
    return Group(_heading(board.state), *_boards(board.state), players)


def draw_compact(board: Board, width: int) -> RenderableType:
    players = _players(board, width // 7, _cards_by_colour)
    return Group(clipped(_heading(board.state), width), *_boards(board.state), players)


def in_brief(board: Board, player: str) -> Message:
    boards = []
    for colour, each in board.state["boards"].items():
        space = each["tokens"][player]
        on_space = Message("on {space}", space=space)
        boards.append(
            Message(
                "{colour} {count} (token {place})",
                colour=_CARDS[colour],
                count=text(each["count"]).plain,
                place=Message("in the centre") if space is None else on_space,
            )
        )
    return Message(
        "In one such line the round ends with {boards:and}, and {player}'s total is {score}.",
        boards=boards,
        player=player,
        score=text(board.scores[player]).plain,
    )


def draw_components(boards: Json) -> RenderableType:
    drawn: list[RenderableType] = []
    for colour, board in boards.items():
        numbers = (_SPACES[space["mark"]].format(space["number"]) for space in board["spaces"])
        spaces = Table(*numbers, box=box.SQUARE, padding=0, header_style=f"bold {colour}")
        for column in spaces.columns:
            column.justify, column.min_width = "center", 4
        spaces.add_row(*(text(_MARKS[space["mark"]]) for space in board["spaces"]))
        title = plural(
            "{colour}: {title}, {count} card",
            "{colour}: {title}, {count} cards",
            count=board["deck"],
            colour=_CARDS[colour],
            title=board["title"],
        )
        drawn += [text(title, "bold"), spaces]
    return Group(*drawn)


def _heading(state: Json) -> Text:
    players = state["to_move"]
    match state["phase"]:
        case "deal":
            doing = Message("the hands are to be dealt")
        case "exchange":
            doing = plural(
                "{players:and} to give {cards}",
                "{players:and} to give {cards}",
                count=len(players),
                players=players,
                cards=state["to_give"],
            )
        case "play":
            doing = Message("{players:and} to play", players=players)
        case _:
            doing = Message(in_context("a round", "over"))
    return heading(state, doing)


def _boards(state: Json) -> list[RenderableType]:
    boards, marks = state["boards"], initials(state["players"])
    if state["phase"] == "over" and all(map(_is_blank, boards.values())):
        return [text(Message("The record does not show the boards."))]
    numbers = sorted({space["number"] for board in boards.values() for space in board["spaces"]})
    centre, where = showable(Message("centre")), showable(Message("where?"))
    grid = Table.grid()
    grid.add_column(min_width=13, no_wrap=True)
    for _ in (None, *numbers):
        grid.add_column(justify="center", min_width=4, overflow="fold")
    for colour, board in boards.items():
        printed = {s["number"]: _SPACES[s["mark"]].format(s["number"]) for s in board["spaces"]}
        title = f"{showable(_CARDS[colour]):6} {text(board['count']).plain:>2}/{board['deck']}"
        spaces = (text(printed.get(number, ""), colour) for number in numbers)
        grid.add_row(text(title, f"bold {colour}"), text(f"{centre} ", colour), *spaces)
        unplaced = "".join(marks[name] for name, at in board["tokens"].items() if at == "?")
        tokens = (_tokens(board, space, marks) for space in (None, *numbers))
        grid.add_row(text(f" {where} {unplaced}" if unplaced else "", "italic"), *tokens)
    return [grid, text(KEY, "dim")]


def _is_blank(board: Json) -> bool:
    return not board["count"] and set(board["tokens"].values()) <= {None, "?"}


def _tokens(board: Json, space: int | None, marks: dict[str, str]) -> Text:
    there = "".join(marks[name] for name, at in board["tokens"].items() if at == space)
    is_the_count = space is not None and space == board["count"]
    return text(f"[{there or ' '}]" if is_the_count else there, "bold")


def _each_card(cards: list[str]) -> Text:
    return Text(" ").join(text(_CARDS[card], card.strip("?")) for card in cards)


def _cards_by_colour(cards: list[str]) -> Text:
    groups = []
    for card, count in Counter(cards).items():
        if card == "?":
            groups.append(text("?" * count))
        else:
            name = showable(_CARDS[card])
            groups.append(text(f"{name}\u00d7{count}" if count > 1 else name, card))
    return Text(" ").join(groups)


def _players(board: Board, name_width: int, cards: Callable[[list[str]], Text]) -> Table:
    state, scores = board.state, board.scores
    marks = initials(state["players"])
    headings = (
        Message("Player"),
        Message(in_context("a player's points", "Score")),
        Message("Hand"),
        Message("Gave"),
    )
    table = Table("", *map(showable, headings), box=None, pad_edge=False, padding=(0, 1, 0, 0))
    table.columns[2].justify = "right"
    for column in table.columns[:3]:
        column.no_wrap = True
    for name, player in state["players"].items():
        mark = marks[name] + movers(state)[name]
        cells = text(mark, "bold"), clipped(text(name), name_width), text(scores[name])
        held = player["hand"]
        hand = text(Message("not known"), "italic") if held is None else cards(held)
        table.add_row(*cells, hand + " ", cards(player["gave"] or []))
    return table
