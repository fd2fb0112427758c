"""The legal moves."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product
from operator import le

from tablelog.domain.divinare.actions import (
    COLOURS,
    UNKNOWN,
    UNKNOWN_SPACE,
    Cards,
    Dealt,
    Give,
    Play,
    card_names,
    cards_of,
)
from tablelog.domain.divinare.effects import apply
from tablelog.domain.divinare.hands import holding
from tablelog.domain.divinare.legality import check
from tablelog.domain.divinare.state import Table
from tablelog.domain.events.lines import PlayerStep, StepEvent
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.play import Terms


def legal(table: Table, strict: bool) -> Sequence[StepEvent]:
    if table.unknown.after_skip and not table.over:
        return _after_a_skip(table)
    if table.over or (strict and table.cards.undealt):
        return []
    if table.cards.undealt:
        table = table.copy()
        holding.fill_in_deals(table)
    if not table.cards.to_give:
        return plays(table)
    steps: list[StepEvent] = []
    for seat, gift in enumerate(table.cards.gifts):
        if gift is None:
            steps += gives(table, seat)
    if not strict:
        table = table.copy()
        holding.fill_in_gives(table, None)
        steps += plays(table)
    return steps


def _after_a_skip(table: Table) -> list[StepEvent]:
    """No hand is known, and any exchange that is still to come may be open."""
    steps: list[StepEvent] = []
    for seat in table.to_move():
        for colour, board in enumerate(table.figures.boards):
            every_play = _plays_on(seat, colour, board.spaces).values()
            steps += [play for play in every_play if not check(table, play, False)]
    if table.may_be_at_start():
        sizes = {size for at, size in table.seating.exchanges.items() if at >= table.played}
        for seat, size in product(range(table.seats), sorted(sizes)):
            steps += _gives_from(seat, (size,) * len(COLOURS), size)
    return steps


def _fits(table: Table, step: Give | Play) -> bool:
    return holding.overflow(table, step) == frozenset()


def gives(table: Table, seat: int) -> Sequence[Give]:
    hand = table.cards.hands[seat]
    if not hand[UNKNOWN]:
        return _gives_from(seat, tuple(hand), table.cards.to_give)
    anything = _gives_from(seat, (table.cards.to_give,) * len(COLOURS), table.cards.to_give)
    return [give for give in anything if _fits(table, give)]


@lru_cache(maxsize=8192)
def _gives_from(seat: int, hand: Cards, size: int) -> tuple[Give, ...]:
    choices = map(cards_of, combinations_with_replacement(range(len(COLOURS)), size))
    return tuple(Give(seat, cards) for cards in choices if all(map(le, cards, hand)))


def plays(table: Table) -> list[Play]:
    seat, found = table.turn, list[Play]()
    hand = table.cards.hands[seat]
    for colour, board in enumerate(table.figures.boards):
        if hand[colour] or (hand[UNKNOWN] and _fits(table, Play(seat, colour, None))):
            tokens, free = table.tokens[colour], _plays_on(seat, colour, board.spaces).copy()
            for space in tokens:
                if space in free and (space is not None or tokens[seat] is None):
                    del free[space]
            found += free.values()
    return found


@lru_cache(maxsize=1024)
def _plays_on(seat: int, colour: int, spaces: tuple[int, ...]) -> dict[int | None, Play]:
    return {space: Play(seat, colour, space) for space in (*spaces, None)}


def certain(table: Table, seat: int | None = None) -> bool:
    if table.over:
        return True
    if table.unknown.after_skip or table.cards.undealt or _has_unknown_token(table):
        return False
    movers = [mover for mover in table.to_move() if seat in (None, mover)]
    return not any(table.cards.hands[mover][UNKNOWN] for mover in movers)


def _has_unknown_token(table: Table) -> bool:
    return any(UNKNOWN_SPACE in tokens for tokens in table.tokens)


def terms(table: Table, step: PlayerStep) -> Terms | None:
    """Cards leave the hand, and a round's last play scores. What a give brings is still hidden."""
    effects: list[Effect] = []
    if isinstance(step, Play):
        may_score = table.unknown.after_skip or table.played + 1 == table.seating.plays
        if may_score and (any(table.unknown.extra_cards) or _has_unknown_token(table)):
            return None
        apply(table.copy(), step, effects)
    name = table.conditions.players[step.seat]
    points = sum(e.facts["points"] for e in effects if e.kind == "scored" and e.player == name)
    spent = [(card, -1) for card in cards_meant(table, step)]
    return Terms.of([*spent, ("points", points)])


def cards_meant(table: Table, step: StepEvent) -> list[str]:
    if not isinstance(step, Dealt | Give | Play):
        return []
    return [COLOURS[step.colour]] if isinstance(step, Play) else card_names(step.cards[:UNKNOWN])


def portable(step: StepEvent) -> StepEvent:
    return step


def sum_word(step: StepEvent) -> None:
    return None


def sum_stated(step: StepEvent) -> int | None:
    return None


def spelt_out(table: Table, step: StepEvent) -> StepEvent:
    return step
