"""Spyrium's market with the workers in its gaps, the events, and each player's district."""

from __future__ import annotations

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from tablelog.cli.boards import initials, text
from tablelog.domain.outcomes import Json
from tablelog.domain.text import listed

_COLUMNS, _ROWS = "abc", "123"
_GAP_WIDTH = 4
_WIDEST = 110
_STYLES = {"building": "yellow", "character": "cyan", "patent": "magenta"}
_PHASES = {
    "deal": "the events and the market are to be laid out",
    "play": "{who} to act",
    "choice": "{who} to choose {choices}",
    "over": "over",
}
_STOCK = ("money", "spyrium", "available", "workers", "residence")


def draw(state: Json, scores: dict[str, int | None], width: int) -> RenderableType:
    marks = initials(list(state["players"]))
    who, choices = listed(state["to_move"]), listed(state["choices"], "or")
    doing = _PHASES[state["phase"]].format(who=who, choices=choices)
    events = (("Event", state["current"]), ("Next ", state["future"]))
    on_table = state["phase"] not in ("over", "deal")
    return Group(
        text(f"Round {state['round']}: {doing}", "bold"),
        *(text(f"{when} {_with_tokens(e)}: {e['does']}") for when, e in events if e),
        *([_market(state, marks, min(width, _WIDEST))] if on_table else []),
        _players(state, scores, marks),
        *_districts(state),
    )


def _with_tokens(card: Json) -> str:
    return card["id"] + "".join(f" ({token})" for token in card["tokens"])


def _market(state: Json, marks: dict[str, str], width: int) -> Table:
    def workers(first: str, second: str) -> Text:
        return text(
            "".join(marks[name] for name in state["gaps"][f"{first}-{second}"]) or ".", "bold"
        )

    card_width = (width - 2 * _GAP_WIDTH) // len(_COLUMNS)
    grid = Table.grid()
    for size in (card_width, _GAP_WIDTH, card_width, _GAP_WIDTH, card_width):
        grid.add_column(width=size, justify="center", vertical="middle", overflow="fold")
    for row, below in zip(_ROWS, (*_ROWS[1:], None), strict=True):
        a, b, c = (column + row for column in _COLUMNS)
        left, middle, right = (_card(slot, state["market"][slot], card_width) for slot in (a, b, c))
        grid.add_row(left, workers(a, b), middle, workers(b, c), right)
        if below:
            left, middle, right = (workers(column + row, column + below) for column in _COLUMNS)
            grid.add_row(left, "", middle, "", right)
    return grid


def _card(slot: str, card: Json | None, width: int) -> RenderableType:
    if card is None:
        return Panel("", box.SQUARE, title=text(slot), title_align="left", style="dim", width=width)
    facts = [f"£{card['price']}", *([f"{card['points']} pts"] if card["points"] else [])]
    facts += card["symbols"] or [card["kind"]]
    tokens = " ".join(f"({token})" for token in card["tokens"])
    return Panel(
        Text(f"{', '.join(facts)}\n{card['does']}", justify="left"),
        box.SQUARE,
        title=text(f"{slot} {card['id']}", "bold"),
        title_align="left",
        subtitle=text(tokens, "bold") if tokens else None,
        border_style=_STYLES[card["kind"]],
        padding=0,
        width=width,
    )


def _players(state: Json, scores: dict[str, int | None], marks: dict[str, str]) -> Table:
    headings = ("Score", "Money", "Spyrium", "Workers", "Residence")
    table = Table("", "Player", *headings, "Phase", box=None, pad_edge=False)
    for column in table.columns[2:-1]:
        column.justify = "right"
    for name, player in state["players"].items():
        money, spyrium, free, owned, residence = (text(player[part]) for part in _STOCK)
        phase = "passed" if player["passed"] else "I" * player["phase"]
        table.add_row(
            text(marks[name] + (" >" if name in state["to_move"] else ""), "bold"),
            *(text(name), text(scores[name]), money, spyrium, free + " of " + owned, residence),
            phase + (", event used" if player["event_used"] else ""),
        )
    return table


def _districts(state: Json) -> Iterator[RenderableType]:
    table = Table.grid(padding=(0, 1))
    for name, player in state["players"].items():
        rows = [("?", "the record does not say")] if player["buildings"] is None else []
        for card in (player["buildings"] or []) + (player["patents"] or []):
            worth = f"{card['points']} pts; " if card["kind"] == "building" else ""
            rows.append((card["id"] + " (used)" * card["used"], worth + card["does"]))
        rows += [("tokens kept", player["tokens"])] if player["tokens"] else []
        for place, (card_name, does) in enumerate(rows):
            table.add_row(text("" if place else name, "bold"), text(card_name), text(does, "dim"))
    if table.rows:
        yield table
