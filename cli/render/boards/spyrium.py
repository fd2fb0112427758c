"""Spyrium's events, its market, and each player's stock and district."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tablelog.cli.render.boards import Scores, clipped, heading, movers, text
from tablelog.cli.render.boards.spyrium_market import labels, market, panels, short
from tablelog.domain.data import Json
from tablelog.domain.text.phrases import counted, listed
from tablelog.replays.drawings.initials import initials

KEY = (
    "P points, S spyrium, W workers (available/all), R residence, t or (n) a token, "
    "I and II phases, e event used, * used this round, > to move, ? not known"
)

_PHASES = {
    "deal": "the events and the market are to be laid out",
    "play": "{who} to act",
    "choice": "{who} to choose {choices}",
    "over": "over",
}
_STOCK = ("money", "spyrium", "available", "workers", "residence")


def draw(state: Json, scores: Scores, width: int) -> RenderableType:
    events = (("Event", state["current"]), ("Next ", state["future"]))
    return Group(
        _heading(state),
        *(text(f"{when} {_with_tokens(e)}: {_does(e)}") for when, e in events if e),
        *market(state, width, panels),
        _players(state, scores, width),
        *_districts(state, width),
    )


def draw_compact(state: Json, scores: Scores, width: int) -> RenderableType:
    current, future = state["current"], state["future"]
    events = [f"Event {_with_tokens(current)}: {short(_does(current))}"] if current else []
    events += [f"Next {_with_tokens(future)}"] if future else []
    return Group(
        clipped(_heading(state), width),
        clipped(text(".  ".join(events)), width),
        *market(state, width, labels),
        *_player_lines(state, scores, width),
    )


def draw_components(printed: Json) -> RenderableType:
    table = Table("Card", "Decks", "£", "Pts", "Printed on it", box=None, pad_edge=False)
    table.columns[0].no_wrap = table.columns[1].no_wrap = True
    for kind in ("building", "character", "patent", "event"):
        table.add_row(text(f"{kind.capitalize()}s", "bold"))
        for card in (card for card in printed["cards"] if card["kind"] == kind):
            signs = [*card["symbols"], *["token"] * card["token"]]
            table.add_row(
                card["id"],
                " ".join(f"{deck}{copies}" for deck, copies in card["copies"].items()),
                str(card["price"]) if card["copies"] else "",
                str(card["points"] or ""),
                text("".join(f"[{sign}] " for sign in signs) + card["does"]),
            )
    return Group(table, text(f"Residence track: {listed(printed['residence'])}"))


def _heading(state: Json) -> Text:
    who, choices = listed(state["to_move"]), listed(state["choices"], "or")
    return heading(state, _PHASES[state["phase"]].format(who=who, choices=choices))


def _does(event: Json) -> str:
    return str(event["does"] or "not known")


def _with_tokens(card: Json) -> str:
    return str(card["id"]) + "".join(f" ({token})" for token in card["tokens"])


def _marks(state: Json) -> dict[str, str]:
    letters = initials(state["players"])
    return {name: letters[name] + (mark or " ") for name, mark in movers(state).items()}


def _phase(player: Json) -> str:
    if player["passed"]:
        return "passed"
    return "?" if player["phase"] is None else "I" * int(player["phase"])


def _said(words: str, fact: bool | None) -> str:
    """Nothing if it is not so, and with a question mark if that is not known."""
    return f"{words}?" if fact is None else words * fact


def _owned(player: Json) -> list[Json]:
    return [*(player["buildings"] or ()), *(player["patents"] or ()), *player["owns_at_least"]]


def _players(state: Json, scores: Scores, width: int) -> Table:
    headings = ("Score", "Money", "Spyrium", "Workers", "Residence")
    table = Table("", "Player", *headings, "Phase", box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for column in table.columns[2:-1]:
        column.justify = "right"
    for name, mark in _marks(state).items():
        player = state["players"][name]
        money, spyrium, free, owned, residence = (text(player[part]) for part in _STOCK)
        table.add_row(
            *(text(mark, "bold"), clipped(text(name), max(width - 60, 8)), text(scores[name])),
            *(money, spyrium, free + " of " + owned, residence),
            _phase(player)
            + ", passed?" * (player["passed"] is None)
            + _said(", event used", player["event_used"]),
        )
    return table


def _districts(state: Json, width: int) -> Iterator[RenderableType]:
    table = Table.grid(padding=(0, 1))
    for name, player in state["players"].items():
        rows = []
        for card in _owned(player):
            worth = f"£{card['price']}" + f", {counted(card['points'], 'pt')}" * bool(
                card["points"]
            )
            used = _said("used", card["used"])
            rows.append(
                (f"{card['id']} ({used})" if used else card["id"], f"{worth}; {card['does']}")
            )
        if player["buildings"] is None:
            rows.append(("?", "the record does not say" + " what else" * bool(rows)))
        elif player["tokens"] != 0:
            rows.append(("tokens kept", player["tokens"]))
        for place, (card_name, does) in enumerate(rows):
            owner = clipped(text("" if place else name, "bold"), width // 6)
            table.add_row(owner, text(card_name), text(does, "dim"))
    if table.rows:
        yield table


def _player_lines(state: Json, scores: Scores, width: int) -> Iterator[Text]:
    """A district that does not fit beside the stock goes on in a second line."""
    name_width = min(max(text(name).cell_len for name in scores), width // 8)
    for name, mark in _marks(state).items():
        player = state["players"][name]
        money, spyrium, free, owned, home = (text(player[part]).plain for part in _STOCK)
        phase = _phase(player)[:4] + " pass?" * (player["passed"] is None)
        phase += _said(" e", player["event_used"])
        stock = (
            f"{text(scores[name]).plain:>3}P {'£' + money:>3} {spyrium:>2}S {free}/{owned}W R{home}"
        )
        line = Text.assemble(
            *((mark + " ", "bold"), clipped(text(name), name_width, pad=True)),
            f" {stock} {phase:6}",
        )
        owns = [card["id"] + _said("*", card["used"]) for card in _owned(player)]
        if player["buildings"] is None:
            owns.append("(rest unknown)" if owns else "(district unknown)")
        elif player["tokens"] != 0:
            owns.append(counted(player["tokens"], "token") if player["tokens"] else "? tokens")
        for word in map(text, owns):
            if line.cell_len + 1 + word.cell_len > width:
                yield line
                line = Text("    ")
            line = Text.assemble(line, " ", word)
        yield line
