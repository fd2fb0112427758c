"""What a viewer may see, built up from the open table and that seat's own cards."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Literal, TypedDict

from tablelog.domain.data import Json
from tablelog.domain.divinare.actions import COLOURS, card_names, face_down, shown_space
from tablelog.domain.divinare.components.figures import Figures, PrintedBoard
from tablelog.domain.divinare.seen_cards import as_seen as as_seen
from tablelog.domain.divinare.state import Table
from tablelog.domain.messages import Message
from tablelog.domain.rules.viewers import sees

HIDES_HANDS = True
ABSENT = {
    "boards.*.tokens.*": Message("the centre"),
    "players.*.gave": Message("none"),
    "players.*.received": Message("none"),
}
_TITLES = (
    Message("chiromancy"),
    Message("crystallomancy"),
    Message("tasseomancy"),
    Message("astromancy"),
)

Phase = Literal["deal", "exchange", "play", "over"]


class SpaceState(TypedDict):
    number: int
    mark: str | None


class BoardState(TypedDict):
    count: int | None  # None if it is unknown
    deck: int
    spaces: list[SpaceState]
    tokens: dict[str, int | Literal["?"] | None]  # by player; None is the centre


class PlayerState(TypedDict):
    """A card that the viewer has not seen is "?". None is no such cards, or nothing known."""

    hand: list[str] | None
    gave: list[str] | None
    received: list[str] | None


class State(TypedDict):
    round: int
    phase: Phase
    start: str
    to_move: list[str]
    to_give: int | None  # 0 outside an exchange; None if it is unknown
    boards: dict[str, BoardState]  # by colour
    players: dict[str, PlayerState]


def state(table: Table, viewer: int, *rivals: Table) -> State:
    shown = _state(table, viewer)
    for rival in rivals:
        _keep_common(shown, _state(rival, viewer))
    return shown


def _keep_common(shown: State, other: State) -> None:
    """Whatever the two differ in becomes unknown in `shown`."""
    movers = {*shown["to_move"], *other["to_move"]}
    shown["to_move"] = [name for name in shown["players"] if name in movers]
    if (shown["phase"], shown["to_give"]) != (other["phase"], other["to_give"]):
        shown["phase"], shown["to_give"] = "play", None
    for colour, board in shown["boards"].items():
        other_board = other["boards"][colour]
        if board["count"] != other_board["count"]:
            board["count"] = None
        for name, space in other_board["tokens"].items():
            if board["tokens"][name] != space:
                board["tokens"][name] = "?"
    for name, player in shown["players"].items():
        for part in ("hand", "gave", "received"):
            if player[part] != other["players"][name][part]:
                player[part] = None


def _state(table: Table, viewer: int) -> State:
    names = table.conditions.players
    return {
        "round": table.round,
        "phase": _phase(table),
        "start": names[table.start],
        "to_move": [names[seat] for seat in table.to_move()],
        "to_give": None if table.unknown.after_skip and not table.over else table.cards.to_give,
        "boards": {colour: _board(table, index) for index, colour in enumerate(COLOURS)},
        "players": {name: _player(table, seat, viewer) for seat, name in enumerate(names)},
    }


def _phase(table: Table) -> Phase:
    if table.over:
        return "over"
    if table.unknown.after_skip:
        return "play"
    if table.cards.undealt:
        return "deal"
    return "exchange" if table.cards.to_give else "play"


def _board(table: Table, colour: int) -> BoardState:
    spaces = map(shown_space, table.tokens[colour])
    return {
        "count": None if table.unknown.extra_cards[colour] else table.counts[colour],
        "deck": table.figures.deck[colour],
        "spaces": _spaces(table.figures.boards[colour]),
        "tokens": dict(zip(table.conditions.players, spaces, strict=True)),
    }


def _player(table: Table, seat: int, viewer: int) -> PlayerState:
    def shown(cards: Sequence[int] | None) -> list[str] | None:
        if cards is None or table.unknown.after_skip:
            return None
        return card_names(cards if sees(viewer, seat) else face_down(sum(cards)))

    gifts = table.cards.gifts
    arrived = None not in gifts
    return {
        "hand": shown(table.cards.hands[seat]),
        "gave": shown(gifts[seat]),
        "received": shown(gifts[table.left_of(seat)] if arrived else None),
    }


def holdings(shown: State, name: str) -> Json:
    hand = shown["players"][name]["hand"]
    return {"hand": None if hand is None else " ".join(hand)}


def identity(table: Table, viewer: int) -> Hashable:
    cards, unknown = table.cards, table.unknown
    counts = zip(table.counts, unknown.extra_cards, strict=True)
    return (
        table.round,
        _phase(table),
        table.start,
        tuple(table.to_move()),
        None if unknown.after_skip and not table.over else cards.to_give,
        table.played,
        tuple([None if extra else count for count, extra in counts]),
        tuple(map(tuple, table.tokens)),
        None if unknown.after_skip else _cards_identity(table, viewer),
    )


def _cards_identity(table: Table, viewer: int) -> Hashable:
    gifts = table.cards.gifts
    arrived = None not in gifts
    found: list[Hashable] = []
    for seat, hand in enumerate(table.cards.hands):
        is_seen = sees(viewer, seat)
        for cards in (hand, gifts[seat], gifts[table.left_of(seat)] if arrived else None):
            if cards is None:
                found.append(None)
            else:
                found.append(tuple(cards) if is_seen else face_down(sum(cards)))
    return tuple(found)


def components(figures: Figures) -> Json:
    return {
        colour: {"title": title, "deck": deck, "spaces": _spaces(board)}
        for colour, title, deck, board in zip(
            COLOURS, _TITLES, figures.deck, figures.boards, strict=True
        )
    }


def _spaces(board: PrintedBoard) -> list[SpaceState]:
    return [{"number": space, "mark": board.marks.get(space)} for space in board.spaces]
