"""Spyrium's events, its market, and each player's stock and district."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tablelog.cli.render.boards import clipped, heading, movers, text
from tablelog.cli.render.boards.spyrium_market import (
    labels,
    market,
    panels,
    price_and_points,
    short,
)
from tablelog.domain.data import Json
from tablelog.domain.messages import Message, plural, template
from tablelog.projections.board import Board
from tablelog.replays.drawings.initials import initials

KEY = (
    "P points, S spyrium, W workers (available/all), R residence, t or (n) a token, "
    "I and II phases, e event used, * used this round, > to move, ? not known"
)

_PHASES = {
    "deal": template("the events and the market are to be laid out"),
    "play": template("{players:and} to act"),
    "choice": template("{players:and} to choose {choices:or}"),
    "over": template("over"),
}
_STOCK = ("money", "spyrium", "available", "workers", "residence")
_NUMERALS = {1: "I", 2: "II", None: "?"}


def draw(board: Board, width: int) -> RenderableType:
    state = board.state
    events = (("Event", state["current"]), ("Next ", state["future"]))
    return Group(
        _heading(state),
        *(text(f"{when} {_with_tokens(e)}: {_does(e)}") for when, e in events if e),
        *market(state, width, panels),
        _players(board, width),
        *_districts(state, width),
    )


def draw_compact(board: Board, width: int) -> RenderableType:
    state, events = board.state, []
    if current := state["current"]:
        events.append(f"Event {_with_tokens(current)}: {short(_does(current))}")
    if future := state["future"]:
        events.append(f"Next {_with_tokens(future)}")
    return Group(
        clipped(_heading(state), width),
        clipped(text(".  ".join(events)), width),
        *market(state, width, labels),
        *_player_lines(board, width),
    )


def in_brief(board: Board, player: str) -> Message:
    own = board.state["players"][player]
    money, spyrium, _, workers, _ = (text(own[part]).plain for part in _STOCK)
    score = text(board.scores[player]).plain
    if board.finished:
        return Message(
            "In one such line {player} ends the game with {score} points.",
            player=player,
            score=score,
        )
    return Message(
        "In one such line {player} then has {score} points so far, £{money}, {spyrium} spyrium and "
        "{workers} workers, and owns {cards:and}.",
        player=player,
        score=score,
        money=money,
        spyrium=spyrium,
        workers=workers,
        cards=[card["id"] for card in _owned(own)],
    )


def draw_components(printed: Json) -> RenderableType:
    table = Table("Card", "Decks", "£", "Pts", "Printed on it", box=None, pad_edge=False)
    table.columns[0].no_wrap = table.columns[1].no_wrap = True
    for kind in ("building", "character", "patent", "event"):
        table.add_row(text(f"{kind.capitalize()}s", "bold"))
        for card in (card for card in printed["cards"] if card["kind"] == kind):
            signs = [*card["symbols"], "token"] if card["token"] else card["symbols"]
            table.add_row(
                card["id"],
                " ".join(f"{deck}{copies}" for deck, copies in card["copies"].items()),
                str(card["price"]) if card["copies"] else "",
                str(card["points"] or ""),
                text("".join(f"[{sign}] " for sign in signs) + card["does"]),
            )
    track = Message("Residence track: {spaces:and}", spaces=printed["residence"])
    return Group(table, text(track))


def _heading(state: Json) -> Text:
    doing = Message(_PHASES[state["phase"]], players=state["to_move"], choices=state["choices"])
    return heading(state, doing)


def _does(event: Json) -> str:
    return str(event["does"] or "not known")


def _with_tokens(card: Json) -> str:
    return str(card["id"]) + "".join(f" ({token})" for token in card["tokens"])


def _marks(state: Json) -> dict[str, str]:
    letters = initials(state["players"])
    return {name: letters[name] + (mark or " ") for name, mark in movers(state).items()}


def _phase(player: Json) -> str:
    return "passed" if player["passed"] else _NUMERALS[player["phase"]]


def _flag(words: str, fact: bool | None) -> str:
    """Nothing if it is not so, and with a question mark if that is not known."""
    if fact is None:
        return f"{words}?"
    return words if fact else ""


def _owned(player: Json) -> list[Json]:
    return [*(player["buildings"] or ()), *(player["patents"] or ()), *player["owns_at_least"]]


def _players(board: Board, width: int) -> Table:
    state, scores = board.state, board.scores
    headings = ("Score", "Money", "Spyrium", "Workers", "Residence")
    table = Table("", "Player", *headings, "Phase", box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for column in table.columns[2:-1]:
        column.justify = "right"
    for name, mark in _marks(state).items():
        player = state["players"][name]
        money, spyrium, free, owned, residence = (text(player[part]) for part in _STOCK)
        phase = _phase(player)
        if player["passed"] is None:
            phase += ", passed?"
        table.add_row(
            text(mark, "bold"),
            clipped(text(name), max(width - 60, 8)),
            text(scores[name]),
            money,
            spyrium,
            free + " of " + owned,
            residence,
            phase + _flag(", event used", player["event_used"]),
        )
    return table


def _districts(state: Json, width: int) -> Iterator[RenderableType]:
    table = Table.grid(padding=(0, 1))
    for name, player in state["players"].items():
        for index, (card_name, does) in enumerate(_district_rows(player)):
            owner = clipped(text("" if index else name, "bold"), width // 6)
            table.add_row(owner, text(card_name), text(does, "dim"))
    if table.rows:
        yield table


def _district_rows(player: Json) -> list[tuple[str, object]]:
    rows: list[tuple[str, object]] = []
    for card in _owned(player):
        used = _flag("used", card["used"])
        name = f"{card['id']} ({used})" if used else card["id"]
        rows.append((name, f"{price_and_points(card)}; {card['does']}"))
    if player["buildings"] is None:
        rows.append(
            ("?", "the record does not say what else" if rows else "the record does not say")
        )
    elif player["tokens"] != 0:
        rows.append(("tokens kept", player["tokens"]))
    return rows


def _player_lines(board: Board, width: int) -> Iterator[Text]:
    """A district that does not fit beside the stock goes on in a second line."""
    name_width = min(max(text(name).cell_len for name in board.scores), width // 8)
    for name, mark in _marks(board.state).items():
        player = board.state["players"][name]
        line = Text.assemble(
            (mark + " ", "bold"),
            clipped(text(name), name_width, pad=True),
            f" {_short_stock(player, board.scores[name])} {_short_phase(player):6}",
        )
        for word in map(text, _short_district(player)):
            if line.cell_len + 1 + word.cell_len > width:
                yield line
                line = Text("    ")
            line = Text.assemble(line, " ", word)
        yield line


def _short_stock(player: Json, score: int | None) -> str:
    money, spyrium, free, owned, home = (text(player[part]).plain for part in _STOCK)
    return f"{text(score).plain:>3}P {'£' + money:>3} {spyrium:>2}S {free}/{owned}W R{home}"


def _short_phase(player: Json) -> str:
    phase = "pass" if player["passed"] else _NUMERALS[player["phase"]]
    if player["passed"] is None:
        phase += " pass?"
    return phase + _flag(" e", player["event_used"])


def _short_district(player: Json) -> list[str]:
    words = [card["id"] + _flag("*", card["used"]) for card in _owned(player)]
    if player["buildings"] is None:
        words.append("(rest unknown)" if words else "(district unknown)")
    elif player["tokens"] is None:
        words.append("? tokens")
    elif player["tokens"]:
        words.append(plural("{count} token", "{count} tokens", count=player["tokens"]))
    return words
