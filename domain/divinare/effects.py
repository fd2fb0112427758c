"""Carries a step out as it is written, legal or not."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.divinare import movements, rulebook
from tablelog.domain.divinare.actions import (
    COLOURS,
    UNKNOWN,
    UNKNOWN_SPACE,
    Dealt,
    Give,
    Play,
    shown_space,
)
from tablelog.domain.divinare.hands import holding
from tablelog.domain.divinare.legality import check, check_play
from tablelog.domain.divinare.scoring import close_round as close_round
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules.effects import Effect, Effects
from tablelog.domain.rules.faults import Fault


def open_round(table: Table, number: int, effects: Effects) -> None:
    table.clear(number)
    if effects is not None:
        effects.append(Effect("starts", table.conditions.players[table.start], {"round": number}))


def take(table: Table, step: StepEvent, strict: bool, effects: Effects) -> Sequence[Fault]:
    if isinstance(step, Play):
        faults: Sequence[Fault] = check_play(table, step, strict)
        _play(table, step, effects)
    else:
        faults = check(table, step, strict)
        apply(table, step, effects)
    return faults


def repay(table: Table, seat: int, amount: int, effects: Effects) -> int | None:
    """Nobody has any money."""
    return 0 if amount > 0 else None


def apply(table: Table, step: StepEvent, effects: Effects) -> None:
    if isinstance(step, Play):
        _play(table, step, effects)
    elif isinstance(step, Give) and table.lost:
        table.begun = True
        table.leave_unchecked(rulebook.HANDS, step.seat)
    elif isinstance(step, Give):
        if table.to_give and table.gifts[step.seat] is None:
            if not table.begun:
                holding.fill_in_deals(table)
            holding.give(table, step, effects)
    elif isinstance(step, Dealt) and step.seat in table.undealt:
        holding.deal(table, step.seat, step.cards)


def _play(table: Table, step: Play, effects: Effects) -> None:
    seat, colour = step.seat, step.colour
    if table.holed or step.space == UNKNOWN_SPACE:
        _note_unchecked(table, step)
    if table.lost:
        table.begun = True
        if colour != UNKNOWN and table.counts[colour] >= table.figures.deck[colour]:
            table.overfull |= {colour}
    else:
        _spend_card(table, step, effects)
    if colour == UNKNOWN:
        table.slack = tuple(more + 1 for more in table.slack)
        for tokens in table.tokens:
            tokens[seat] = UNKNOWN_SPACE
    else:
        table.counts[colour] += 1
        _move_token(table, step, effects)
    table.plays[seat] += 1
    table.played += 1
    if table.lost:
        in_turn = seat == table.turn or not table.turn_known
        table.upset_at = table.upset_at or table.played * (not in_turn)
        table.turn, table.turn_known = table.left_of(seat), in_turn
    elif seat == table.turn and not table.upset_at:
        table.turn = (seat + 1) % table.seats
    else:
        _restore_turn(table)
    if table.played == table.seating.plays:
        close_round(table, effects)
    elif table.played in table.seating.exchanges and not table.lost:
        table.to_give = table.seating.exchanges[table.played]
        table.gifts = [None] * table.seats


def _note_unchecked(table: Table, step: Play) -> None:
    table.holed = True
    if not table.turn_known:
        table.leave_unchecked(rulebook.TURN, step.seat)
    if table.lost:
        table.leave_unchecked(rulebook.HANDS, step.seat)
    if step.colour == UNKNOWN:
        return
    tokens = table.tokens[step.colour]
    if step.space == UNKNOWN_SPACE:
        table.leave_unchecked(rulebook.SPACE, step.seat, step.colour)
    elif UNKNOWN_SPACE in (tokens if step.space else [tokens[step.seat]]):
        table.leave_unchecked(rulebook.TOKENS, step.seat, step.colour)


def _spend_card(table: Table, step: Play, effects: Effects) -> None:
    if table.to_give or not table.begun:
        holding.fill_in_deals(table)
        holding.fill_in_gives(table, effects)
    hand = table.hands[step.seat]
    if step.colour != UNKNOWN and hand[step.colour]:
        hand[step.colour] -= 1
        table.history += ((movements.PLAY, step.seat, (step.colour,)),)
    else:
        holding.take_from_hand(table, step)


def _move_token(table: Table, step: Play, effects: Effects) -> None:
    seat, colour, space = step.seat, step.colour, step.space
    if space not in table.figures.boards[colour].spaces and space not in (None, UNKNOWN_SPACE):
        space = None
        table.strayed |= {(colour, seat)}
    elif table.strayed:
        table.strayed -= {(colour, seat)}
    tokens = table.tokens[colour]
    if effects is not None:
        facts = {
            "board": COLOURS[colour],
            "from": shown_space(tokens[seat]),
            "to": shown_space(space),
            "count": None if table.slack[colour] else table.counts[colour],
        }
        effects.append(Effect("moved", table.conditions.players[seat], facts))
    tokens[seat] = space


def _restore_turn(table: Table) -> None:
    order = [(table.start + offset) % table.seats for offset in range(table.seats)]
    table.turn = min(order, key=table.plays.__getitem__)
    full, extra = divmod(table.played, table.seats)
    in_order = all(table.plays[seat] == full + (place < extra) for place, seat in enumerate(order))
    table.upset_at = 0 if in_order else table.upset_at or table.played
