"""What a viewer may see, built up from the open table and that seat's own cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tablelog.domain.data import Json
from tablelog.domain.divinare.actions import (
    COLOURS,
    Dealt,
    Give,
    Play,
    card_names,
    face_down,
    shown_space,
)
from tablelog.domain.divinare.components.figures import Board, Figures, Seating
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import Step, UnknownStep
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.viewers import sees

_TITLES = ("chiromancy", "crystallomancy", "tasseomancy", "astromancy")


def state(table: Table, viewer: int) -> Json:
    names = table.conditions.players
    phase = "deal" if table.undealt else "exchange" if table.to_give else "play"
    phase = "play" if table.lost else phase
    return {
        "round": table.round,
        "phase": "over" if table.over else phase,
        "start": names[table.start],
        "to_move": [names[seat] for seat in table.to_move()],
        "to_give": table.to_give,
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


def as_seen(conditions: Conditions[Figures], steps: Sequence[Step], viewer: int) -> list[Step]:
    seen, seats = list(steps), len(conditions.players)
    seating: Seating = conditions.figures.seatings[seats]
    exchange: dict[int, int] = {}  # by giver: the place of the give that counts
    played, holed = 0, False
    for place, step in enumerate(steps):
        if isinstance(step, Dealt | Give) and not sees(viewer, step.seat):
            seen[place] = replace(step, cards=face_down(sum(step.cards)))
        holed |= isinstance(step, UnknownStep)
        if isinstance(step, Dealt) and not exchange and played % seating.plays:
            played = 0  # The round above had steps that are not written down.
        if isinstance(step, Give) and (holed or played % seating.plays in seating.exchanges):
            exchange.setdefault(step.seat, place)
        # The cards arrive with the last give or, where some are not written down, the next play.
        arrived = len(exchange) == seats or isinstance(step, Play)
        if arrived and viewer >= 0 and (received := exchange.get((viewer + 1) % seats)) is not None:
            seen[received] = steps[received]
        if isinstance(step, Play):
            exchange, played = {}, played + 1
    return seen


def components(figures: Figures) -> Json:
    return {
        colour: {"title": title, "deck": deck, "spaces": _spaces(board)}
        for colour, title, deck, board in zip(
            COLOURS, _TITLES, figures.deck, figures.boards, strict=True
        )
    }


def _spaces(board: Board) -> list[Json]:
    return [{"number": space, "mark": board.marks.get(space)} for space in board.spaces]
