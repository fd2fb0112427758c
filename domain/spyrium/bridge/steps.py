"""The engine's moves as the referee's steps."""

from __future__ import annotations

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.spyrium import actions
from tablelog.domain.spyrium.engine import move as packed
from tablelog.domain.spyrium.engine.cards import CHARACTER, NO_CARD, Card
from tablelog.domain.spyrium.engine.grid import NO_GAP, NO_SLOT
from tablelog.domain.spyrium.engine.state import SpyriumState

_CHOICES = {
    packed.ADVANCE: "advance",
    packed.SCORE: "score",
    packed.TAKE_WORKER: "worker",
    packed.TAKE_MONEY: "money",
}


def step_of_move(state: SpyriumState, move: int) -> StepEvent:
    seat, gap, slot = packed.seat_of(move), packed.gap_of(move), packed.slot_of(move)
    match packed.kind_of(move):
        case packed.PLACE_WORKER:
            return actions.PlaceWorker(seat, gap)
        case packed.CASH:
            return actions.Cash(seat, gap, None if slot == NO_SLOT else slot)
        case packed.ACTIVATE:
            return _activation(state, move)
        case packed.USE:
            building = state.figures.cards[packed.building_of(move)]
            again = packed.has_flag(move, packed.TAYLORISM)
            return actions.Use(seat, building.name, _option(building, move), again)
        case packed.USE_EVENT_CARD:
            return _event_card_use(state, move)
        case packed.CHOOSE:
            return actions.Choose(seat, _CHOICES[packed.option_of(move)])
    return actions.Pass(seat)


def _activation(state: SpyriumState, move: int) -> actions.Activate:
    card, replaced = state.card_in(packed.slot_of(move)), _building(state, move)
    return actions.Activate(
        packed.seat_of(move),
        packed.gap_of(move),
        packed.slot_of(move),
        card.name,
        replacing=replaced.name if replaced else None,
        unused=packed.has_flag(move, packed.OVER_UNUSED),
        token=packed.token_of(move) if card.kind == CHARACTER and card.has_token else None,
        counted_as=_counted_as(move),
        lobbying=packed.has_flag(move, packed.LOBBYING),
    )


def _event_card_use(state: SpyriumState, move: int) -> actions.UseEventCard:
    gap, building = packed.gap_of(move), _building(state, move)
    return actions.UseEventCard(
        packed.seat_of(move),
        gap=None if gap == NO_GAP else gap,
        building=building.name if building else None,
        option=_option(building or state.event_card(), move),
        counted_as=_counted_as(move),
        switch=packed.has_flag(move, packed.SWITCH),
    )


def _building(state: SpyriumState, move: int) -> Card | None:
    number = packed.building_of(move)
    return None if number == NO_CARD else state.figures.cards[number]


def _option(card: Card, move: int) -> int | None:
    return packed.option_of(move) + 1 if len(card.options) > 1 else None


def _counted_as(move: int) -> int | None:
    value = packed.value_of(move)
    return None if value == packed.token_of(move) else value
