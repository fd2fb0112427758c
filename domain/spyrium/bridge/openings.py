"""A round's chance steps: from a record into the engine's script, and from a deal back."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from librt.vecs import vec

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules.bridge import Script
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Current,
    Future,
    Laid,
    Market,
)
from tablelog.domain.spyrium.bridge.figures import resolved
from tablelog.domain.spyrium.checks.round_opening import token_faults
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import SLOTS
from tablelog.domain.spyrium.engine.cards import NO_CARD
from tablelog.domain.spyrium.engine.opening import UNKNOWN, Opening
from tablelog.domain.spyrium.engine.state import SpyriumState
from tablelog.domain.spyrium.state.table import Table

_ORDER: Sequence[type[StepEvent]] = (Current, Future, Market)


def openings(conditions: Conditions[Figures], script: Script) -> vec[Opening]:
    """By round, from 0."""
    rounds = range(min(max(script, default=-1), len(conditions.figures.decks)) + 1)
    return _openings(conditions, tuple(tuple(script.get(number, ())) for number in rounds))


# A review asks for the same script at every step of a round.
@lru_cache(maxsize=64)
def _openings(
    conditions: Conditions[Figures], rounds: tuple[tuple[StepEvent, ...], ...]
) -> vec[Opening]:
    found = [_opening(Table(conditions), steps) for steps in rounds]
    for opening, following in pairwise(found):
        # A future event card that the record leaves out is the one that became current.
        if opening.future == UNKNOWN:
            opening.future = following.current
        if opening.future == following.current and opening.future_token == UNKNOWN:
            opening.future_token = following.current_token
    return vec[Opening](found)


def _opening(table: Table, steps: Sequence[StepEvent]) -> Opening:
    """Up to the first step that is out of order or has wrong tokens. The engine checks the rest."""
    opening, numbers, due = Opening(), resolved(table.conditions), list(_ORDER)
    for step in steps:
        if type(step) not in due:
            break
        del due[: due.index(type(step)) + 1]
        if isinstance(step, Market):
            if not token_faults(table, table.figures.cards, step.cards):
                _record_market(opening, step, numbers.cards)
        elif isinstance(step, Current | Future) and step.event != UNKNOWN_CARD:
            laid = step.event
            # Below a skip, a line may leave an event card's token out.
            if laid.tokens and token_faults(table, table.figures.event_cards, [laid]):
                break
            card = numbers.event_cards[laid.card]
            token = laid.tokens[0] if laid.tokens and UNKNOWN_TOKEN not in laid.tokens else UNKNOWN
            if isinstance(step, Current):
                opening.current, opening.current_token = card, token
            else:
                opening.future, opening.future_token = card, token
    return opening


def _record_market(opening: Opening, step: Market, numbers: dict[str, int]) -> None:
    for slot, laid in enumerate(step.cards):
        if laid is None:
            opening.market.lay(slot, NO_CARD)
        elif laid != UNKNOWN_CARD:
            opening.market.lay(slot, numbers[laid.card])
            for token in () if UNKNOWN_TOKEN in laid.tokens else laid.tokens:
                opening.market.add_token(slot, token)


def steps_dealt(table: Table, state: SpyriumState) -> list[StepEvent]:
    if table.over or table.begun or table.market_laid:
        return []
    steps: list[StepEvent] = []
    if table.current is None and state.current != NO_CARD:
        steps.append(Current(_event_card(state, state.current, state.current_token)))
    if table.future is None and state.future != NO_CARD:
        steps.append(Future(_event_card(state, state.future, state.future_token)))
    return [*steps, Market(tuple(_laid(state, slot) for slot in range(len(SLOTS))))]


def _event_card(state: SpyriumState, number: int, token: int) -> Laid:
    card = state.figures.event_cards[number]
    return Laid(card.name, (token,) if card.has_token else ())


def _laid(state: SpyriumState, slot: int) -> Laid | None:
    market = state.market
    if market.cards[slot] == NO_CARD:
        return None
    tokens = [market.token(slot, index) for index in range(market.token_counts[slot])]
    return Laid(state.card_in(slot).name, tuple(tokens))
