"""Steps that the record does not give: what they leave unknown, and how play is found again."""

from __future__ import annotations

from collections.abc import Sequence
from operator import add

from tablelog.domain.divinare import movements
from tablelog.domain.divinare.actions import UNKNOWN, UNKNOWN_SPACE, Dealt, Give, Play, face_down
from tablelog.domain.divinare.effects import take
from tablelog.domain.divinare.scoring import close_round
from tablelog.domain.divinare.state import NO_SLACK, Table
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules import unchecked
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.unchecked import Unknown


def skip(table: Table) -> None:
    table.holed = table.lost = table.lines_omitted = True
    table.turn_known, table.upset_at, table.to_give = False, 0, 0
    table.slack = (table.seating.plays,) * len(NO_SLACK)
    table.tokens = [[UNKNOWN_SPACE] * table.seats for _ in table.tokens]
    table.strayed = frozenset()


def readings(table: Table, seat: int) -> list[tuple[Table, Sequence[Fault]]]:
    """Deals and gives may be left out, so where one is due the step may as well be a play."""
    steps: list[StepEvent] = [Play(seat, UNKNOWN, UNKNOWN_SPACE)]
    if table.lost:
        steps.append(Give(seat, face_down(1)))
    elif seat in table.undealt and not table.begun:
        steps.append(Dealt(seat, face_down(table.seating.hand)))
    elif table.to_give and table.gifts[seat] is None:
        steps.append(Give(seat, face_down(table.to_give)))
    tables = [table.copy() for _ in steps]
    found = [(own, take(own, step, False, None)) for own, step in zip(tables, steps, strict=True)]
    if table.lost and (not table.turn_known or table.turn == table.start):
        # An exchange may be open, and nothing counts the plays that would tell the two apart.
        tables[0].played, tables[0].turn_known, tables[0].upset_at = table.played, False, 0
        tables[0].begun = table.begun
        return found[1:] if tables[0].over else [(tables[0], ())]
    return found[:1] if table.lost else found


def may_be_over(table: Table) -> bool:
    return table.lost and (not table.turn_known or table.turn == table.start or table.upset_at > 0)


def catch_up(table: Table, effects: Effects) -> None:
    """Once all counts are known, so are the turn, the exchanges and the size of each hand."""
    counted, plays = sum(table.counts), table.seating.plays
    if table.lost:
        table.played = max(table.played, counted)
        table.begun |= counted > 0
    if counted == (plays if table.lost else table.played):
        table.slack = NO_SLACK
    if table.lost and not any(table.slack):
        _resume(table)
    if table.played == plays:
        close_round(table, effects)


def _resume(table: Table) -> None:
    seats, (full, extra) = table.seats, divmod(table.played, table.seats)
    table.plays = [full + ((seat - table.start) % seats < extra) for seat in range(seats)]
    table.turn, table.turn_known = (table.start + extra) % seats, True
    table.lost, table.upset_at = False, 0
    table.to_give, table.gifts = table.seating.exchanges.get(table.played, 0), [None] * seats
    table.undealt = frozenset() if table.begun else table.undealt
    table.blind, table.history = True, ()
    # For the deck it is all one whose the played cards were, so the first seat plays them all.
    played = [(movements.PLAY, 0, (c,)) for c, n in enumerate(table.counts) for _ in range(n)]
    for seat in (seat for seat in range(seats) if seat not in table.undealt):
        held = face_down(table.seating.hand - table.plays[seat])
        dealt = held if seat else tuple(map(add, held, (*table.counts, 0)))
        table.hands[seat] = list(held)
        table.history += ((movements.DEAL, seat, dealt),)
    table.history += tuple(played)


def omits_lines(table: Table) -> bool:
    return table.lines_omitted


def unknowns(table: Table) -> list[Unknown]:
    skipped = unchecked.unknowns(table.unchecked, table.conditions.players)
    if not table.veiled_rounds:
        return skipped
    rounds = unchecked.in_rounds(table.veiled_rounds)
    veiled = f"In {rounds} some cards are not written down, so nobody can prove who held them."
    return [Unknown("hands", veiled), *skipped]
