"""Spyrium's events, its market, and each player's stock and district."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tablelog.cli.render.boards import clipped, heading, movers, text
from tablelog.cli.render.boards.spyrium_market import (
    NOT_KNOWN,
    labels,
    market,
    panels,
    points,
    pounds,
    price_and_points,
    symbols,
)
from tablelog.cli.render.output import showable
from tablelog.domain.data import Json
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, in_context, listed, plural, template
from tablelog.projections.board import Board
from tablelog.replays.drawings.initials import initials

KEY = Message(
    "P points, S spyrium, W workers (available/all), R residence, t or (n) a token, "
    "I and II phases, e event used, * used this round, > to move, ? not known"
)

_PHASES = {
    "deal": template("the events and the market are to be laid out"),
    "play": template("{players:and} to act"),
    "choice": template("{players:and} to choose {choices:or}"),
    "over": in_context("a round", "over"),
}
_CHOICES = {
    "advance": Message(in_context("choice", "advance")),
    "score": Message(in_context("choice", "score")),
    "worker": Message(in_context("choice", "worker")),
    "money": Message(in_context("choice", "money")),
}
_KINDS = {
    "building": Message("Buildings"),
    "character": Message("Characters"),
    "patent": Message("Patents"),
    "event": Message("Events"),
}
_EVENTS = {
    "current": template("Event {card}: {does}"),
    "future": template("Next  {card}: {does}"),
}
_STOCK = ("money", "spyrium", "available", "workers", "residence")
_NUMERALS = {1: "I", 2: "II", None: "?"}


def draw(board: Board, width: int) -> RenderableType:
    state = board.state
    events = (
        Message(line, card=_with_tokens(event), does=event["does"] or NOT_KNOWN)
        for when, line in _EVENTS.items()
        if (event := state[when])
    )
    return Group(
        _heading(state),
        *map(text, events),
        *market(state, width, panels),
        _players(board, width),
        *_districts(state, width),
    )


def draw_compact(board: Board, width: int) -> RenderableType:
    state, events = board.state, []
    if current := state["current"]:
        does = current["in_letters"] or NOT_KNOWN
        events.append(Message(_EVENTS["current"], card=_with_tokens(current), does=does))
    if future := state["future"]:
        events.append(Message("Next {card}", card=_with_tokens(future)))
    return Group(
        clipped(_heading(state), width),
        clipped(text(".  ".join(map(shown, events))), width),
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
        cards=[card["name"] for card in _owned(own)],
    )


def draw_components(printed: Json) -> RenderableType:
    headings = Message("Card"), Message("Decks"), "£", Message("Pts"), Message("Printed on it")
    table = Table(*map(showable, headings), box=None, pad_edge=False)
    table.columns[0].no_wrap = table.columns[1].no_wrap = True
    for kind, title in _KINDS.items():
        table.add_row(text(title, "bold"))
        for card in (card for card in printed["cards"] if card["kind"] == kind):
            signs = symbols(card)
            if card["token"]:
                signs.append(Message(in_context("number token", "token")))
            table.add_row(
                text(_name_and_id(card)),
                " ".join(f"{deck}{copies}" for deck, copies in card["copies"].items()),
                str(card["price"]) if card["copies"] else "",
                str(card["points"] or ""),
                text("".join(f"[{shown(sign)}] " for sign in signs) + shown(card["does"])),
            )
    track = Message("Residence track: {spaces:and}", spaces=printed["residence"])
    return Group(table, text(track))


def _name_and_id(card: Json) -> str:
    """An edition's file knows a card only by its id."""
    name: str = shown(card["name"])
    return name if name == card["id"] else f"{name}\n{card['id']}"


def _heading(state: Json) -> Text:
    choices = [_CHOICES[choice] for choice in state["choices"]]
    doing = Message(_PHASES[state["phase"]], players=state["to_move"], choices=choices)
    return heading(state, doing)


def _with_tokens(card: Json) -> str:
    return showable(card["name"]) + "".join(f" ({token})" for token in card["tokens"])


def _marks(state: Json) -> dict[str, str]:
    letters = initials(state["players"])
    return {name: letters[name] + (mark or " ") for name, mark in movers(state).items()}


def _phase(player: Json) -> str:
    parts = [
        Message("passed") if player["passed"] else _NUMERALS[player["phase"]],
        Message("passed?") if player["passed"] is None else "",
        _flag(Message("event used"), player["event_used"]),
    ]
    return listed(filter(None, parts), "commas")


def _flag(words: str, fact: bool | None) -> str:
    """Nothing if it is not so, and with a question mark if that is not known."""
    if fact is None:
        return f"{shown(words)}?"
    return shown(words) if fact else ""


def _owned(player: Json) -> list[Json]:
    return [*(player["buildings"] or ()), *(player["patents"] or ()), *player["owns_at_least"]]


def _players(board: Board, width: int) -> Table:
    state, scores = board.state, board.scores
    headings = (
        Message("Player"),
        Message(in_context("points so far", "Score")),
        Message("Money"),
        Message("Spyrium"),
        Message("Workers"),
        Message("Residence"),
        Message("Phase"),
    )
    table = Table("", *map(showable, headings), box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for column in table.columns[2:-1]:
        column.justify = "right"
    for name, mark in _marks(state).items():
        player = state["players"][name]
        money, spyrium, free, owned, residence = (text(player[part]) for part in _STOCK)
        table.add_row(
            text(mark, "bold"),
            clipped(text(name), max(width - 60, 8)),
            text(scores[name]),
            money,
            spyrium,
            text(Message("{available} of {owned}", available=free.plain, owned=owned.plain)),
            residence,
            text(_phase(player)),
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
        used = _flag(Message("used"), card["used"])
        name = f"{shown(card['name'])} ({used})" if used else card["name"]
        rows.append((name, listed([price_and_points(card), card["does"]], "semicolons")))
    if player["buildings"] is None and rows:
        rows.append(("?", Message("the record does not say what else")))
    elif player["buildings"] is None:
        rows.append(("?", Message("the record does not say")))
    elif player["tokens"] != 0:
        rows.append((Message("tokens kept"), player["tokens"]))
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
    parts = (
        f"{points(text(score).plain):>4}",
        f"{pounds(money):>3}",
        Message(in_context("in letters", "{amount}S"), amount=f"{spyrium:>2}"),
        Message(in_context("in letters", "{amount}W"), amount=f"{free}/{owned}"),
        Message(in_context("in letters", "R{residence}"), residence=home),
    )
    return " ".join(map(showable, parts))


def _short_phase(player: Json) -> str:
    passed, event = (
        Message(in_context("in letters", "pass")),
        Message(in_context("event used", "e")),
    )
    parts = (
        "" if player["passed"] else _NUMERALS[player["phase"]],
        _flag(passed, player["passed"]),
        _flag(event, player["event_used"]),
    )
    return showable(" ".join(filter(None, parts)))


def _short_district(player: Json) -> list[str]:
    words = [shown(card["name"]) + _flag("*", card["used"]) for card in _owned(player)]
    # A name of two words needs a comma after it, which an id does not.
    words[:-1] = [Message(in_context("before another card", "{card}"), card=w) for w in words[:-1]]
    if player["buildings"] is None:
        words.append(Message("(rest unknown)") if words else Message("(district unknown)"))
    elif player["tokens"] is None:
        words.append(Message("? tokens"))
    elif player["tokens"]:
        words.append(plural("{count} token", "{count} tokens", count=player["tokens"]))
    return words
