"""Divinare as bots, what-ifs and reviews need it."""

from __future__ import annotations

from collections.abc import Callable

from tablelog.domain.divinare import bridge
from tablelog.domain.divinare.actions import COLOURS
from tablelog.domain.divinare.bot.ratings import rate
from tablelog.domain.divinare.bridge import decider, facing, granted, known_to, odds
from tablelog.domain.divinare.names import CARD_NAMES
from tablelog.domain.divinare.scoring import score_sheet
from tablelog.domain.divinare.state import Table
from tablelog.domain.engine.dice import Dice
from tablelog.domain.messages import Message
from tablelog.domain.rules.luck import Luck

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


def worlds(table: Table) -> Callable[[Luck], Table] | None:
    found = bridge.worlds(table, {})
    if not bridge.has_unknowns(table):
        return None
    return lambda luck: bridge.filled_in(table, found.draw(Dice(luck.randrange(2**32))))
