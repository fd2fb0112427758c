"""The engine's states that a table may be, and the table that one of them is."""

from __future__ import annotations

from tablelog.domain.divinare import effects, legality, movements
from tablelog.domain.divinare.actions import COLOURS, UNKNOWN, UNKNOWN_SPACE, Dealt
from tablelog.domain.divinare.bridge.figures import figures_of
from tablelog.domain.divinare.bridge.packing import (
    cards_in,
    history_of,
    movements_in,
    pile_of,
    spot_of,
)
from tablelog.domain.divinare.bridge.unseen import check_boards_known, has_unknowns, tracked
from tablelog.domain.divinare.engine.piles import MOST_CARDS, without
from tablelog.domain.divinare.engine.state import DivinareState, DrawnWorlds
from tablelog.domain.divinare.state import Table
from tablelog.domain.engine.state import OnlyWorld, State, Worlds
from tablelog.domain.rules.bridge import Script


def worlds(table: Table, script: Script) -> Worlds:
    check_boards_known(table)
    state = _state_of(table)
    _write_script(table, script, state)
    if not has_unknowns(table):
        return OnlyWorld(state)
    promised = sum(state.script[table.round * table.seats + seat] for seat in table.cards.undealt)
    return DrawnWorlds(state, tracked(table, state.history, without(state.figures.deck, promised)))


def _state_of(table: Table) -> DivinareState:
    """Its hands and gifts may have blanks."""
    figures = figures_of(table)
    state = DivinareState(figures)
    state.open_round(min(table.round, figures.rounds))
    state.round, state.over = table.round, table.over
    for seat, total in enumerate(table.scores.totals):
        state.totals[seat] = total or 0
    for colour in range(len(COLOURS)):
        for seat, space in enumerate(table.tokens[colour]):
            if space not in (None, UNKNOWN_SPACE):
                state.move_token(seat, spot_of(figures.boards, colour, space))
    state.counts = pile_of([min(count, MOST_CARDS) for count in table.counts])
    state.played = table.played
    state.undealt = state.givers = state.gift_size = 0
    if not table.over:
        _write_open_round(table, state)
    return state


def _write_open_round(table: Table, state: DivinareState) -> None:
    cards = table.cards
    state.history = history_of(table, state.figures)
    state.memory.recall(state.history, state.gifts)
    state.turn, state.is_turn_upset = table.turn, table.traces.turn_upset_at > 0
    state.gift_size = cards.to_give
    for seat in range(table.seats):
        state.plays[seat] = table.plays[seat]
        state.hands[seat] = pile_of(cards.hands[seat])
        if seat in cards.undealt:
            state.undealt |= 1 << seat
        if cards.to_give and cards.gifts[seat] is None:
            state.givers |= 1 << seat


def _write_script(table: Table, script: Script, state: DivinareState) -> None:
    """A round's deals do not depend on earlier play, so which of them fit is known now."""
    for number, steps in script.items():
        is_open = number == table.round and not table.over
        if not (is_open or table.round < number <= table.last_round):
            continue
        dealing = table.copy()
        if not is_open:
            effects.open_round(dealing, number, None)
        for step in steps:
            if not isinstance(step, Dealt) or legality.check(dealing, step, True):
                break
            effects.apply(dealing, step, None)
            state.script[number * table.seats + step.seat] = pile_of(step.cards[:UNKNOWN])


def filled_in(table: Table, state: State) -> Table:
    assert isinstance(state, DivinareState)
    filled = table.copy()
    if not has_unknowns(table):
        return filled
    cards = filled.cards
    cards.history = movements_in(state.history)[: len(cards.history)]
    for kind, seat, gift in cards.history:
        if kind == movements.GIVE and cards.gifts[seat] is not None:
            cards.gifts[seat] = gift
    in_the_round = state.counts
    for seat in range(table.seats):
        if seat not in cards.undealt:
            cards.hands[seat] = list(cards_in(state.hands[seat]))
            in_the_round += state.hands[seat] + state.gifts[seat]
    cards.dealt, filled.unknown.all_hands = cards_in(in_the_round), False
    return filled
