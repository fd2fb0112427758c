"""Divinare as bots, what-ifs and reviews need it."""

from __future__ import annotations

from tablelog.domain.divinare.actions import UNKNOWN, UNKNOWN_SPACE, Give, Play
from tablelog.domain.divinare.bot.odds import odds
from tablelog.domain.divinare.bot.ratings import rate
from tablelog.domain.divinare.bot.unseen import check_boards_known, worlds
from tablelog.domain.divinare.hands import holding
from tablelog.domain.divinare.state import Table
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Step

__all__ = [
    "COSTLY",
    "HIDDEN_HANDS",
    "REVIEW_RUNS",
    "ROUNDS_APART",
    "WAVER",
    "decider",
    "facing",
    "granted",
    "odds",
    "rate",
    "worlds",
]

WAVER = 0.08
ROUNDS_APART = True
HIDDEN_HANDS = True
REVIEW_RUNS = 400
COSTLY = 0.5


def decider(table: Table) -> int | None:
    return next(iter(table.to_move()), None)


def granted(table: Table) -> list[str]:
    if table.over or not table.holed:
        return []
    hands = "The hands are redrawn after the round's holes; cards named above a `...` are not used."
    waiting = "In the exchange that is due, only the gives written down are taken to be made."
    return [hands, *[waiting] * bool(table.to_give)]


def facing(table: Table, step: Step) -> Table:
    if not isinstance(step, Give | Play) or getattr(step, "space", None) == UNKNOWN_SPACE:
        raise TablelogError("the record does not say which move was made")
    check_boards_known(table)
    table = table.copy()
    holding.fill_in_deals(table)
    if isinstance(step, Play):
        holding.fill_in_gives(table, None)
    if table.hands[step.seat][UNKNOWN] or holding.cards_in(step)[UNKNOWN]:
        name = table.conditions.players[step.seat]
        raise TablelogError(
            f"the record does not give every card that {name} was dealt, gave and received"
        )
    return table
