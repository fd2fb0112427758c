"""What a viewer may see, built up from the open table and that seat's own cards."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.data import Json
from tablelog.domain.divinare.actions import (
    COLOURS,
    card_names,
    face_down,
    shown_space,
)
from tablelog.domain.divinare.components.figures import Board, Figures
from tablelog.domain.divinare.secrets import as_seen as as_seen
from tablelog.domain.divinare.state import Table
from tablelog.domain.rules.viewers import sees

_TITLES = ("chiromancy", "crystallomancy", "tasseomancy", "astromancy")
HIDES_HANDS = True
ABSENT = {"boards.*.tokens.*": "the centre", "players.*.gave": "none", "players.*.received": "none"}


def state(table: Table, viewer: int, *rivals: Table) -> Json:
    shown = _state(table, viewer)
    for rival in rivals:
        _keep_common(shown, _state(rival, viewer))
    return shown


def _keep_common(shown: Json, other: Json) -> None:
    movers = {*shown["to_move"], *other["to_move"]}
    shown["to_move"] = [name for name in shown["players"] if name in movers]
    if (shown["phase"], shown["to_give"]) != (other["phase"], other["to_give"]):
        shown["phase"], shown["to_give"] = "play", None
    for colour, board in shown["boards"].items():
        rival = other["boards"][colour]
        board["count"] = board["count"] if board["count"] == rival["count"] else None
        board["tokens"] = _agreed(board["tokens"], rival["tokens"], "?")
    for name, player in shown["players"].items():
        shown["players"][name] = _agreed(player, other["players"][name], None)


def _agreed(one: Json, other: Json, unknown: str | None) -> Json:
    return {key: value if value == other[key] else unknown for key, value in one.items()}


def _state(table: Table, viewer: int) -> Json:
    names = table.conditions.players
    phase = "deal" if table.undealt else "exchange" if table.to_give else "play"
    phase = "play" if table.lost else phase
    return {
        "round": table.round,
        "phase": "over" if table.over else phase,
        "start": names[table.start],
        "to_move": [names[seat] for seat in table.to_move()],
        "to_give": None if table.lost and not table.over else table.to_give,
        "boards": {colour: _board(table, index) for index, colour in enumerate(COLOURS)},
        "players": {name: _player(table, seat, viewer) for seat, name in enumerate(names)},
    }


def _board(table: Table, colour: int) -> Json:
    board = table.figures.boards[colour]
    return {
        "count": None if table.slack[colour] else table.counts[colour],
        "deck": table.figures.deck[colour],
        "spaces": _spaces(board),
        "tokens": dict(
            zip(table.conditions.players, map(shown_space, table.tokens[colour]), strict=True)
        ),
    }


def _player(table: Table, seat: int, viewer: int) -> Json:
    def shown(cards: Sequence[int] | None) -> list[str] | None:
        if cards is None or table.lost:
            return None
        return card_names(cards if sees(viewer, seat) else face_down(sum(cards)))

    arrived = None not in table.gifts
    return {
        "hand": shown(table.hands[seat]),
        "gave": shown(table.gifts[seat]),
        "received": shown(table.gifts[table.left_of(seat)] if arrived else None),
    }


def remembered(table: Table) -> Json:
    return {"played": table.played}


def components(figures: Figures) -> Json:
    return {
        colour: {"title": title, "deck": deck, "spaces": _spaces(board)}
        for colour, title, deck, board in zip(
            COLOURS, _TITLES, figures.deck, figures.boards, strict=True
        )
    }


def _spaces(board: Board) -> list[Json]:
    return [{"number": space, "mark": board.marks.get(space)} for space in board.spaces]
