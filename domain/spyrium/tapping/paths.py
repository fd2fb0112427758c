"""The questions that lead to a legal move, with each answer named by what it does."""

from __future__ import annotations

from collections.abc import Iterator

from tablelog.domain.events.lines import PlayerStep
from tablelog.domain.rules.tapping import Choice
from tablelog.domain.spyrium import prices
from tablelog.domain.spyrium.actions import Activate, Cash, Choose, PlaceWorker, Use, UseEvent
from tablelog.domain.spyrium.components.cards import BUILDING, Card
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.messages import card_label, trade_in_words
from tablelog.domain.spyrium.state import Table
from tablelog.domain.text.phrases import counted

_WHAT = "What next?"


def path(table: Table, step: PlayerStep) -> list[Choice]:
    match step:
        case PlaceWorker():
            return [Choice(_WHAT, "Place a worker"), _gap("In which gap?", step.gap)]
        case Cash():
            beside = [] if step.slot is None else [_slot(table, "Beside which card?", step.slot)]
            return [Choice(_WHAT, "Take money"), _gap("With which worker?", step.gap), *beside]
        case Activate():
            return [Choice(_WHAT, "Take a card"), *_activation(table, step)]
        case Use():
            again = "Use again, by taylorism" if step.taylorism else "Use it"
            return [Choice(_WHAT, "Use a building"), *_use(table, step), Choice("How?", again)]
        case UseEvent():
            return [Choice(_WHAT, "Use the event", "current"), *_event(table, step)]
        case Choose() if table.chooser is None:  # After a hole, it is one move among the others.
            return [Choice(_WHAT, "Make a choice"), Choice("Which?", _choice(table, step))]
        case Choose():
            return [Choice("Which?", _choice(table, step))]
    return [Choice(_WHAT, "Pass")]


def _gap(question: str, gap: int) -> Choice:
    return Choice(question, GAPS[gap], GAPS[gap])


def _slot(table: Table, question: str, slot: int) -> Choice:
    laid, name = table.market[slot], SLOTS[slot]
    card = table.figures.cards.get(laid.card) if laid else None
    return Choice(question, f"{name} {card.id} £{card.price}" if card else name, name)


def _activation(table: Table, step: Activate) -> Iterator[Choice]:
    yield _slot(table, "Which card?", step.slot)
    yield _gap("With which worker?", step.gap)
    if step.replacing:
        old = f"In place of {'the unused ' * step.unused}{step.replacing}"
        yield Choice("Where is it built?", old)
    elif step.card and table.figures.cards[step.card].kind == BUILDING:
        yield Choice("Where is it built?", "On a new site")
    if step.token is not None:
        yield Choice("Which token?", f"Token {step.token}")
    yield _counted_as(step.counted_as)
    yield Choice("And the crowd?", "Pay nothing, by lobbying" if step.lobbying else "Pay for it")


def _counted_as(value: int | None) -> Choice:
    return Choice("The token counts as?", "What it shows" if value is None else f"As a {value}")


def _use(table: Table, step: Use | UseEvent) -> Iterator[Choice]:
    card = table.figures.cards[step.building or ""]
    label = card_label(table.conditions, card.id, brief=True)
    yield Choice("Which building?", label, f"p{step.seat + 1} {card.id}")
    yield from _option(table, step, card)


def _option(table: Table, step: Use | UseEvent, card: Card) -> Iterator[Choice]:
    if step.option:
        trade, _ = prices.use_terms(table.players[step.seat], card, card.options[step.option - 1])
        yield Choice("For what?", trade_in_words(trade))


def _event(table: Table, step: UseEvent) -> Iterator[Choice]:
    if step.gap is not None:
        yield _gap("In which gap?", step.gap)
    elif step.building:
        yield from _use(table, step)
    elif event := table.event:
        yield from _option(table, step, event)
    yield _counted_as(step.counted_as)
    yield Choice("And then?", "End Phase I" if step.switch else "Stay in this phase")


def _choice(table: Table, step: Choose) -> str:
    figures, space = table.figures, table.players[step.seat].residence
    track = figures.residence
    if table.chooser is None:  # after a hole, when the residence may be unknown
        return step.choice.capitalize()
    return {
        "advance": f"Move the residence up to {track[min(space + 1, len(track) - 1)]}",
        "score": f"Score the residence: {counted(track[space], 'point')}",
        "worker": "Take a new worker",
        "money": f"Take £{figures.bonus_money}",
    }[step.choice]
