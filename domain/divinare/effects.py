"""Carries a step out as it is written, legal or not."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.divinare import movements
from tablelog.domain.divinare.actions import COLOURS, Dealt, Give, Play
from tablelog.domain.divinare.hands import holding
from tablelog.domain.divinare.legality import check
from tablelog.domain.divinare.scoring import close_round as close_round
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import Step
from tablelog.domain.rules.effects import Effect, Effects
from tablelog.domain.rules.faults import Fault


def open_round(table: Table, number: int, effects: Effects) -> None:
    table.clear(number)
    if effects is not None:
        effects.append(Effect("starts", table.conditions.players[table.start], {"round": number}))


def take(table: Table, step: Step, strict: bool, effects: Effects) -> Sequence[Fault]:
    faults = check(table, step, strict)
    apply(table, step, effects)
    return faults


def apply(table: Table, step: Step, effects: Effects) -> None:
    if isinstance(step, Play):
        _play(table, step, effects)
    elif isinstance(step, Give):
        if table.to_give and table.gifts[step.seat] is None:
            if not table.begun:
                holding.fill_in_deals(table)
            holding.give(table, step, effects)
    elif isinstance(step, Dealt) and step.seat in table.undealt:
        holding.deal(table, step.seat, step.cards)


def _play(table: Table, step: Play, effects: Effects) -> None:
    if table.to_give or not table.begun:
        holding.fill_in_deals(table)
        holding.fill_in_gives(table, effects)
    seat, colour = step.seat, step.colour
    hand = table.hands[seat]
    if hand[colour]:
        hand[colour] -= 1
        table.history += ((movements.PLAY, seat, (colour,)),)
    else:
        holding.take_from_hand(table, step)
    table.counts[colour] += 1
    table.plays[seat] += 1
    table.played += 1
    _move_token(table, step, effects)
    if seat == table.turn and not table.upset_at:
        table.turn = (seat + 1) % table.seats
    else:
        _restore_turn(table)
    if table.played == table.seating.plays:
        close_round(table, effects)
    elif table.played in table.seating.exchanges:
        table.to_give = table.seating.exchanges[table.played]
        table.gifts = [None] * table.seats


def _move_token(table: Table, step: Play, effects: Effects) -> None:
    seat, colour, space = step.seat, step.colour, step.space
    if space is not None and space not in table.figures.boards[colour].spaces:
        space = None
        table.strayed |= {(colour, seat)}
    elif table.strayed:
        table.strayed -= {(colour, seat)}
    tokens = table.tokens[colour]
    if effects is not None:
        count = table.counts[colour]
        facts = {"board": COLOURS[colour], "from": tokens[seat], "to": space, "count": count}
        effects.append(Effect("moved", table.conditions.players[seat], facts))
    tokens[seat] = space


def _restore_turn(table: Table) -> None:
    order = [(table.start + offset) % table.seats for offset in range(table.seats)]
    table.turn = min(order, key=table.plays.__getitem__)
    full, extra = divmod(table.played, table.seats)
    in_order = all(table.plays[seat] == full + (place < extra) for place, seat in enumerate(order))
    table.upset_at = 0 if in_order else table.upset_at or table.played
