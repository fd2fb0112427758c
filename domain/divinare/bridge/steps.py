"""The engine's moves and deals as the referee's steps."""

from __future__ import annotations

from tablelog.domain.divinare.actions import UNKNOWN, UNKNOWN_SPACE, Dealt, Give, Play
from tablelog.domain.divinare.bridge.packing import cards_in, space_of
from tablelog.domain.divinare.bridge.unseen import check_boards_known
from tablelog.domain.divinare.engine.movements import GIVE, cards_of, kind_of, seat_of, spot_of
from tablelog.domain.divinare.engine.state import DivinareState
from tablelog.domain.divinare.hands import holding
from tablelog.domain.divinare.state import Table
from tablelog.domain.engine.state import State
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message


def step_of(state: State, move: int) -> StepEvent:
    assert isinstance(state, DivinareState)
    if kind_of(move) == GIVE:
        return Give(seat_of(move), cards_in(cards_of(move)))
    boards, spot = state.figures.boards, spot_of(move)
    return Play(seat_of(move), boards.colour[spot], space_of(boards, spot))


def dealt(table: Table, state: State) -> list[StepEvent]:
    assert isinstance(state, DivinareState)
    return [Dealt(seat, cards_in(state.hands[seat])) for seat in sorted(table.cards.undealt)]


def decider(table: Table) -> int | None:
    return next(iter(table.to_move()), None)


def facing(table: Table, step: StepEvent) -> Table:
    has_unknown_space = isinstance(step, Play) and step.space == UNKNOWN_SPACE
    if not isinstance(step, Give | Play) or has_unknown_space:
        raise TablelogError(Message("the record does not say which move was made"))
    check_boards_known(table)
    table = table.copy()
    holding.fill_in_deals(table)
    if isinstance(step, Play):
        holding.fill_in_gives(table, None)
    if table.cards.hands[step.seat][UNKNOWN] or holding.cards_in(step)[UNKNOWN]:
        name = table.conditions.players[step.seat]
        raise TablelogError(
            Message(
                "the record does not give every card that {player} was dealt, gave and received",
                player=name,
            )
        )
    return table
