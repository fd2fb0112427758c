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
    Space,
    shown_space,
)
from tablelog.domain.divinare.hands import holding
from tablelog.domain.divinare.legality import check
from tablelog.domain.divinare.scoring import close_round as close_round
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules.effects import Effect, Effects
from tablelog.domain.rules.faults import Fault


def open_round(table: Table, number: int, effects: Effects) -> None:
    table.begin_round(number)
    if effects is not None:
        effects.append(Effect("starts", table.conditions.players[table.start], {"round": number}))


def take(table: Table, step: StepEvent, strict: bool, effects: Effects) -> Sequence[Fault]:
    faults = check(table, step, strict)
    apply(table, step, effects)
    return faults


def repay(table: Table, seat: int, amount: int, effects: Effects) -> int | None:
    """Nobody has any money."""
    return 0 if amount > 0 else None


def apply(table: Table, step: StepEvent, effects: Effects) -> None:
    if isinstance(step, Play):
        _play(table, step, effects)
    elif isinstance(step, Give):
        _give(table, step, effects)
    elif isinstance(step, Dealt) and step.seat in table.cards.undealt:
        holding.deal(table, step.seat, step.cards)


def _give(table: Table, step: Give, effects: Effects) -> None:
    cards = table.cards
    if table.unknown.after_skip:
        cards.begun = True
        table.leave_unchecked(rulebook.HANDS, step.seat)
    elif cards.to_give and cards.gifts[step.seat] is None:
        if not cards.begun:
            holding.fill_in_deals(table)
        holding.give(table, step, effects)


def _play(table: Table, step: Play, effects: Effects) -> None:
    seat, colour, cards = step.seat, step.colour, table.cards
    if table.unknown.has_holes or step.space == UNKNOWN_SPACE:
        _note_unchecked(table, step)
        if table.unknown.after_skip:
            _play_after_skip(table, step, effects)
            return

    if cards.to_give or not cards.begun:
        holding.fill_in_deals(table)
        holding.fill_in_gives(table, effects)
    hand = cards.hands[seat]
    if colour != UNKNOWN and hand[colour]:
        hand[colour] -= 1
        cards.history.append((movements.PLAY, seat, (colour,)))
    else:
        holding.take_from_hand(table, step)
    cards.spaces.append(step.space)

    _put_on_board(table, step, effects)

    if seat == table.turn and not table.traces.turn_upset_at:
        table.turn = (seat + 1) % table.seats
    else:
        _restore_turn(table)
    seating = table.seating
    if table.played == seating.plays:
        close_round(table, effects)
    elif table.played in seating.exchanges:
        cards.to_give = seating.exchanges[table.played]
        cards.gifts = [None] * table.seats


def _play_after_skip(table: Table, step: Play, effects: Effects) -> None:
    """No hand is known, and nothing tells when an exchange opens."""
    table.cards.begun = True
    if step.colour != UNKNOWN and table.counts[step.colour] >= table.figures.deck[step.colour]:
        table.traces.overfull |= {step.colour}
    _put_on_board(table, step, effects)
    out_of_turn = step.seat != table.turn and not table.unknown.turn
    if out_of_turn and not table.traces.turn_upset_at:
        table.traces.turn_upset_at = table.played
    table.turn = table.left_of(step.seat)
    table.unknown.turn = out_of_turn
    if table.played == table.seating.plays:
        close_round(table, effects)


def _note_unchecked(table: Table, step: Play) -> None:
    table.unknown.has_holes = True
    if table.unknown.turn:
        table.leave_unchecked(rulebook.TURN, step.seat)
    if table.unknown.after_skip:
        table.leave_unchecked(rulebook.HANDS, step.seat)
    if step.colour == UNKNOWN:
        return
    tokens = table.tokens[step.colour]
    if step.space == UNKNOWN_SPACE:
        table.leave_unchecked(rulebook.SPACE, step.seat, step.colour)
    elif tokens[step.seat] == UNKNOWN_SPACE or (step.space and UNKNOWN_SPACE in tokens):
        table.leave_unchecked(rulebook.TOKENS, step.seat, step.colour)


def _put_on_board(table: Table, step: Play, effects: Effects) -> None:
    """Counts the card, and moves its player's token."""
    seat, colour, space = step.seat, step.colour, step.space
    table.plays[seat] += 1
    table.played += 1
    if colour == UNKNOWN:
        table.unknown.extra_cards = tuple(extra + 1 for extra in table.unknown.extra_cards)
        for tokens in table.tokens:
            tokens[seat] = UNKNOWN_SPACE
        return
    table.counts[colour] += 1
    if space is None or table.has_space(colour, space) or space == UNKNOWN_SPACE:
        if table.traces.off_board:
            table.traces.off_board -= {(colour, seat)}
    else:
        space = None
        table.traces.off_board |= {(colour, seat)}
    if effects is not None:
        effects.append(_moved(table, seat, colour, space))
    table.tokens[colour][seat] = space


def _moved(table: Table, seat: int, colour: int, space: Space) -> Effect:
    facts = {
        "board": COLOURS[colour],
        "from": shown_space(table.tokens[colour][seat]),
        "to": shown_space(space),
        "count": None if table.unknown.extra_cards[colour] else table.counts[colour],
    }
    return Effect("moved", table.conditions.players[seat], facts)


def _restore_turn(table: Table) -> None:
    """The turn goes to the first of those who have played the fewest cards."""
    order = [(table.start + offset) % table.seats for offset in range(table.seats)]
    table.turn = min(order, key=lambda seat: table.plays[seat])
    if table.plays == table.plays_if_in_turn():
        table.traces.turn_upset_at = 0
    elif not table.traces.turn_upset_at:
        table.traces.turn_upset_at = table.played
