"""Carries a table over into another edition, whose figures hold from there on."""

from __future__ import annotations

from collections.abc import Iterator

from tablelog.domain.divinare.actions import COLOURS
from tablelog.domain.divinare.components.figures import Figures
from tablelog.domain.divinare.names import colour_name
from tablelog.domain.divinare.state import Table
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.rules.conditions import Conditions


def table_under(table: Table, conditions: Conditions[Figures]) -> Table:
    """Raises if the table cannot lie so in that edition."""
    changed = table.copy()
    changed.conditions, changed.figures = conditions, conditions.figures
    changed.seating = conditions.figures.seatings[table.seats]
    if table.over:
        return changed
    if len(table.cards.undealt) == table.seats and not table.unknown.has_holes:
        changed.cards.to_give = changed.seating.exchanges.get(0, 0)
    elif obstacle := next(_obstacles_in_the_round(table, changed), None):
        raise TablelogError(obstacle)
    return changed


def _obstacles_in_the_round(table: Table, changed: Table) -> Iterator[Message]:
    own, other = table.seating, changed.seating
    if (own.hand, own.exchanges) != (other.hand, other.exchanges):
        yield Message("this round is dealt, and it has other hands or exchanges")
    for colour in range(len(COLOURS)):
        held = sum(hand[colour] for hand in table.cards.hands)
        in_round = max(table.cards.dealt[colour], table.counts[colour] + held)
        if changed.figures.deck[colour] < min(in_round, table.figures.deck[colour]):
            yield Message(
                "this round has more {colour} cards than its deck", colour=colour_name(colour)
            )
        for name, space in zip(table.conditions.players, table.tokens[colour], strict=True):
            if space is None or not table.has_space(colour, space):
                continue
            if not changed.has_space(colour, space):
                yield Message(
                    "{player} stands on {colour} {space}, and its board has no such space",
                    player=name,
                    colour=colour_name(colour),
                    space=space,
                )
