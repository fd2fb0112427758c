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
    if table.over or table.unknown.after_skip or not table.cards.undealt:
        return None
    left: list[int] = []
    for colour, count in enumerate(table.figures.deck):
        left += [colour] * (count - table.cards.dealt[colour])
    return Dealt(min(table.cards.undealt), cards_of(pick(left, table.seating.hand, luck)))
