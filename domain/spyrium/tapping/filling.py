"""A stored line of Spyrium as its form, filled with what it says."""

from __future__ import annotations

from tablelog.domain.events.lines import Event, PlayerStep
from tablelog.domain.rules.tapping import NOTHING, Form, seat_key
from tablelog.domain.spyrium.actions import (
    CASH,
    LOBBYING,
    NEW_SITE,
    UNKNOWN_TOKEN,
    Activate,
    Cash,
    Choose,
    Current,
    Future,
    Holds,
    Laid,
    Market,
    MarketSeen,
    PlaceWorker,
    Purchase,
    Use,
    UseEventCard,
    WorkersSeen,
)
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.tapping.forms import (
    NO_CARD,
    NOBODY,
    OWNS_NOTHING,
    UNKNOWN,
    current_form,
    future_form,
    holdings_form,
    market_form,
    move_forms,
    workers_form,
)


def filled_form(table: Table, event: Event) -> Form:
    match event:
        case PlayerStep():
            return move_forms(table)[type(event)].filled(seat_key(event.seat), *_move(event))
        case Current():
            return current_form(table).filled(*_card(table, event.event))
        case Future():
            return future_form(table).filled(*_card(table, event.event))
        case Market() | MarketSeen():
            values = [value for laid in event.cards for value in _card(table, laid)]
            return market_form(table).filled(*values)
        case WorkersSeen():
            named = {gap: [*map(seat_key, seats)] or NOBODY for gap, seats in event.gaps}
            others = NOTHING if event.whole else None
            return workers_form(table).filled(*map(named.get, range(len(GAPS))), others)
    assert isinstance(event, Holds)
    return holdings_form(table, event.seat).filled(
        event.money,
        event.spyrium,
        event.workers,
        event.available,
        event.residence,
        event.bonus,
        event.tokens,
        event.phase,
        "passed" if event.passed else None,
        None if event.owns is None else list(event.owns) or OWNS_NOTHING,
    )


def _card(table: Table, laid: Laid | None) -> list[object]:
    if laid is None:
        return [NO_CARD, None]
    if laid.tokens:
        return [laid.card, [UNKNOWN if token == UNKNOWN_TOKEN else token for token in laid.tokens]]
    card = table.figures.cards.get(laid.card) or table.figures.event_cards.get(laid.card)
    return [laid.card, NOTHING if card and card.token else None]


def _move(step: PlayerStep) -> list[object]:
    match step:
        case PlaceWorker():
            return [GAPS[step.gap]]
        case Cash():
            return [None if step.slot is None else SLOTS[step.slot], GAPS[step.gap], step.got]
        case Activate():
            return [
                SLOTS[step.slot],
                step.card,
                GAPS[step.gap],
                step.paid,
                _site(step) or NOTHING,
                "unused" if step.unused else None,
                step.token,
                step.counted_as,
                LOBBYING if step.lobbying else None,
                list(step.without),
            ]
        case Purchase():
            return [
                step.card or UNKNOWN,
                step.crowd,
                _site(step),
                step.buildings,
                {True: "yes", False: "no", None: None}[step.shared],
                None if step.patents is None else list(step.patents) or "none",
                step.token,
                None if step.card == CASH else step.amount,
                step.amount if step.card == CASH else None,
            ]
        case Use():
            return [step.building, step.option, "taylorism" if step.taylorism else None]
        case UseEventCard():
            return [
                None if step.gap is None else GAPS[step.gap],
                step.building,
                step.option,
                step.counted_as,
                list(step.without),
                "switch" if step.switch else None,
            ]
        case Choose():
            return [step.choice]
    return []


def _site(step: Activate | Purchase) -> str | None:
    if step.replacing:
        return f"replacing {step.replacing}"
    return NEW_SITE if step.new_site else None
