"""The referee's cards, spaces and movements as the engine's integers, and back."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.divinare import movements
from tablelog.domain.divinare.actions import UNKNOWN, Cards, Space
from tablelog.domain.divinare.engine import movements as packed
from tablelog.domain.divinare.engine.boards import CENTRE, Boards
from tablelog.domain.divinare.engine.figures import Figures
from tablelog.domain.divinare.engine.history import History
from tablelog.domain.divinare.engine.piles import FACES, MOST_CARDS, one
from tablelog.domain.divinare.state import Table
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message

_KINDS = {
    movements.GIVE: packed.GIVE,
    movements.DEAL: packed.DEAL,
    movements.ARRIVE: packed.ARRIVE,
    movements.REPLACE: packed.REPLACE,
}


def pile_of(cards: Sequence[int]) -> int:
    return int.from_bytes(cards, "little")


def cards_in(pile: int) -> Cards:
    return tuple(pile.to_bytes(FACES, "little"))


def spot_of(boards: Boards, colour: int, space: Space) -> int:
    """NO_SPOT for a space that is not known, or that the board lacks."""
    spot = boards.centre[colour]
    if space is None:
        return spot
    spot += 1
    while spot < boards.spots and boards.colour[spot] == colour:
        if boards.number[spot] == space:
            return spot
        spot += 1
    return packed.NO_SPOT


def space_of(boards: Boards, spot: int) -> Space:
    return None if boards.number[spot] == CENTRE else boards.number[spot]


def history_of(table: Table, figures: Figures) -> History:
    _check_size(table)
    history = History(figures.most_movements)
    spaces = iter(table.cards.spaces)
    for kind, seat, cards in table.cards.history:
        if kind == movements.PLAY:
            colour, space = cards[0], next(spaces)
            spot = packed.NO_SPOT if colour == UNKNOWN else spot_of(figures.boards, colour, space)
            history.add(packed.movement(packed.PLAY, seat, spot, one(colour)))
        else:
            history.add(packed.movement(_KINDS[kind], seat, packed.NO_SPOT, pile_of(cards)))
    return history


def movements_in(history: History) -> list[movements.Movement]:
    kinds = {number: kind for kind, number in _KINDS.items()}
    found: list[movements.Movement] = []
    for move in history.movements[: history.length]:
        kind, seat = packed.kind_of(move), packed.seat_of(move)
        cards = cards_in(packed.cards_of(move))
        if kind == packed.PLAY:
            found.append((movements.PLAY, seat, (cards.index(1),)))
        else:
            found.append((kinds[kind], seat, cards))
    return found


def _check_size(table: Table) -> None:
    laid = (movements.DEAL, movements.REPLACE)
    if sum(sum(cards) for kind, _, cards in table.cards.history if kind in laid) > MOST_CARDS:
        raise TablelogError(
            Message(
                "round {round} has far more cards than the game; "
                "the audit shows the fault, and a ruling can correct it",
                round=table.round,
            )
        )
