"""Divinare as bots, what-ifs and reviews need it."""

from __future__ import annotations

from tablelog.domain.divinare.actions import COLOURS, UNKNOWN, UNKNOWN_SPACE, Give, Play
from tablelog.domain.divinare.bot.odds import odds
from tablelog.domain.divinare.bot.ratings import rate
from tablelog.domain.divinare.bot.unseen import check_boards_known, known_to, worlds
from tablelog.domain.divinare.hands import holding
from tablelog.domain.divinare.names import CARD_NAMES
from tablelog.domain.divinare.scoring import score_sheet
from tablelog.domain.divinare.state import Table
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message

__all__ = [
    "COSTLY",
    "HIDDEN_HANDS",
    "LIKELIEST",
    "PLANNED_WAVER",
    "PROMISING",
    "REVIEW_RUNS",
    "WAVER",
    "decider",
    "facing",
    "granted",
    "known_to",
    "odds",
    "plan",
    "rate",
    "worlds",
    "worth",
]

WAVER = 0.08
PLANNED_WAVER = 0.02
LIKELIEST = 6
PROMISING = -2.0
HIDDEN_HANDS = True
REVIEW_RUNS = 400
COSTLY = 0.5


plan = rate  # The odds leave little to search for, so the planner only keeps closer to them.


def worth(table: Table, seat: int) -> dict[str, float]:
    name, found = table.conditions.players[seat], dict.fromkeys(COLOURS, 0.0)
    for item in score_sheet(table, False):
        if (item.kind, item.player, item.facts["round"]) == ("scored", name, table.round):
            found[item.facts["board"]] += item.facts["points"]
    return {
        Message("the {colour} board", colour=CARD_NAMES[colour]): points
        for colour, points in found.items()
    }


def decider(table: Table) -> int | None:
    return next(iter(table.to_move()), None)


def granted(table: Table) -> list[Message]:
    if table.over or not table.unknown.has_holes:
        return []
    assumed = [
        Message(
            "The hands are redrawn after the round's holes; cards named above a `...` are not used."
        )
    ]
    if table.cards.to_give:
        assumed.append(
            Message(
                "In the exchange that is due, only the gives written down are taken to be made."
            )
        )
    return assumed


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
