"""The deal."""

from __future__ import annotations

from tablelog.domain.divinare.actions import (
    Dealt,
    cards_of,
)
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules.luck import Luck, pick


def draw(table: Table, luck: Luck) -> StepEvent | None:
    if table.over or table.lost or not table.undealt:
        return None
    left: list[int] = []
    for colour, count in enumerate(table.figures.deck):
        left += [colour] * (count - table.dealt[colour])
    return Dealt(min(table.undealt), cards_of(pick(left, table.seating.hand, luck)))
