"""Steps that the record does not give: what they leave unknown, and how play is found again."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.divinare import movements
from tablelog.domain.divinare.actions import (
    COLOURS,
    UNKNOWN,
    UNKNOWN_SPACE,
    Dealt,
    Give,
    Play,
    face_down,
)
from tablelog.domain.divinare.effects import take
from tablelog.domain.divinare.scoring import close_round
from tablelog.domain.divinare.state import NO_EXTRA_CARDS, Table
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.rules import unchecked
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.unchecked import Unknown

Reading = tuple[Table, Sequence[Fault]]


def skip(table: Table) -> None:
    unknown = table.unknown
    unknown.has_holes = True
    unknown.after_skip = True
    unknown.lines_omitted = True
    unknown.turn = True
    unknown.extra_cards = (table.seating.plays,) * len(COLOURS)
    table.tokens = [[UNKNOWN_SPACE] * table.seats for _ in COLOURS]
    table.cards.to_give = 0
    table.traces.turn_upset_at = 0
    table.traces.off_board = frozenset()


def readings(table: Table, seat: int) -> list[Reading]:
    """Deals and gives may be left out, so where one is due the step may as well be a play."""
    cards = table.cards
    as_play = _read_as(table, Play(seat, UNKNOWN, UNKNOWN_SPACE))
    if table.unknown.after_skip:
        if table.may_be_at_start():
            return [_play_or_give(table, as_play[0], seat)]
    elif seat in cards.undealt and not cards.begun:
        return [as_play, _read_as(table, Dealt(seat, face_down(table.seating.hand)))]
    elif cards.to_give and cards.gifts[seat] is None:
        return [as_play, _read_as(table, Give(seat, face_down(cards.to_give)))]
    return [as_play]


def _read_as(table: Table, step: StepEvent) -> Reading:
    after = table.copy()
    return after, take(after, step, False, None)


def _play_or_give(before: Table, after_play: Table, seat: int) -> Reading:
    """After a skip nothing counts the plays, so one table stands for both readings."""
    if after_play.over:
        return _read_as(before, Give(seat, face_down(1)))
    after_play.played = before.played
    after_play.cards.begun = before.cards.begun
    after_play.unknown.turn = True
    after_play.traces.turn_upset_at = 0
    return after_play, ()


def may_be_over(table: Table) -> bool:
    if not table.unknown.after_skip:
        return False
    return table.may_be_at_start() or table.traces.turn_upset_at > 0


def catch_up(table: Table, effects: Effects) -> None:
    """Once all counts are known, so are the turn, the exchanges and the size of each hand."""
    counted, unknown = sum(table.counts), table.unknown
    most_played = table.played
    if unknown.after_skip:
        most_played = table.seating.plays
        table.played = max(table.played, counted)
        if counted:
            table.cards.begun = True
    if counted == most_played:
        unknown.extra_cards = NO_EXTRA_CARDS
    if unknown.after_skip and not any(unknown.extra_cards):
        _resume(table)
    if table.played == table.seating.plays:
        close_round(table, effects)


def _resume(table: Table) -> None:
    table.plays = table.plays_if_in_turn()
    table.turn = (table.start + table.played) % table.seats
    table.traces.turn_upset_at = 0
    table.unknown.turn = False
    table.unknown.after_skip = False
    table.unknown.all_hands = True

    cards = table.cards
    cards.to_give = table.seating.exchanges.get(table.played, 0)
    cards.gifts = [None] * table.seats
    if cards.begun:
        cards.undealt = frozenset()
    # To the deck it makes no difference who played which card, so seat 0 plays them all.
    cards.history = []
    cards.spaces = [UNKNOWN_SPACE] * sum(table.counts)
    for seat in range(table.seats):
        if seat in cards.undealt:
            continue
        held = table.seating.hand - table.plays[seat]
        cards.hands[seat] = list(face_down(held))
        dealt = (*table.counts, held) if seat == 0 else face_down(held)
        cards.history.append((movements.DEAL, seat, dealt))
    for colour, count in enumerate(table.counts):
        cards.history += [(movements.PLAY, 0, (colour,))] * count


def omits_lines(table: Table) -> bool:
    return table.unknown.lines_omitted


def unknowns(table: Table) -> list[Unknown]:
    skipped = unchecked.unknowns(table.unchecked, table.conditions.players)
    if not table.unknown.rounds_with_unknown_cards:
        return skipped
    words = Message(
        "In {rounds} some cards are not written down, so nobody can prove who held them.",
        rounds=unchecked.in_rounds(table.unknown.rounds_with_unknown_cards),
    )
    return [Unknown(Message("hands"), words), *skipped]
