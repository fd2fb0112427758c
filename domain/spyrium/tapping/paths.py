"""The questions that lead to a legal move, with each answer named by what it does."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from tablelog.domain.events.lines import PlayerStep
from tablelog.domain.messages import Message, in_context
from tablelog.domain.rules.tapping import Choice
from tablelog.domain.spyrium.actions import Activate, Cash, Choose, PlaceWorker, Use, UseEventCard
from tablelog.domain.spyrium.components.cards import BUILDING, POINTS, Card
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.messages.amounts import amount_text
from tablelog.domain.spyrium.messages.card_texts import card_label, trade_text
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.trades import known_token, with_patents, with_token

_WHAT = Message("What next?")
_WHICH = Message("Which?")
_IN_WHICH_GAP = Message("In which gap?")
_WHICH_WORKER = Message("With which worker?")
_WHERE_BUILT = Message("Where is it built?")
PLAIN_CHOICES = {
    "advance": Message(in_context("choice", "Advance")),
    "score": Message(in_context("choice", "Score")),
    "worker": Message("Worker"),
    "money": Message("Money"),
}


def path(table: Table, step: PlayerStep) -> list[Choice]:
    match step:
        case PlaceWorker():
            return [Choice(_WHAT, Message("Place a worker")), _gap(_IN_WHICH_GAP, step.gap)]
        case Cash():
            # A tap on a card that is too dear to take must not come to mean this.
            return [Choice(_WHAT, Message("Take money"), always_asked=True), *_cash(table, step)]
        case Activate():
            return [Choice(_WHAT, Message("Take a card")), *_activation(table, step)]
        case Use():
            again = Message("Use again, by taylorism") if step.taylorism else Message("Use it")
            how = Choice(Message("How?"), again, always_asked=step.taylorism)
            return [Choice(_WHAT, Message("Use a building")), *_use(table, step), how]
        case UseEventCard():
            return [Choice(_WHAT, Message("Use the event"), "current"), *_event_card(table, step)]
        case Choose() if table.chooser is None:
            # After a hole it is one move among the others, and the residence may be unknown.
            which = Choice(_WHICH, PLAIN_CHOICES[step.choice])
            return [Choice(_WHAT, Message("Make a choice")), which]
        case Choose():
            return [Choice(_WHICH, choice_label(table, step))]
    return [Choice(_WHAT, Message("Pass"))]


@lru_cache(maxsize=64)
def _gap(question: Message, gap: int) -> Choice:
    return Choice(question, GAPS[gap], GAPS[gap])


def slot_label(table: Table, slot: int) -> str:
    card, name = table.card_in(slot), SLOTS[slot]
    if card is None:
        return name
    return Message("{slot} {card} £{price}", slot=name, card=card_name(card.id), price=card.price)


def _cash(table: Table, step: Cash) -> Iterator[Choice]:
    yield _gap(_WHICH_WORKER, step.gap)
    if step.slot is not None:
        # With no price, which would be read as the money that is taken.
        card, name = table.card_in(step.slot), SLOTS[step.slot]
        label = Message("{slot} {card}", slot=name, card=card_name(card.id)) if card else name
        yield Choice(Message("Beside which card?"), label, name)


def _activation(table: Table, step: Activate) -> Iterator[Choice]:
    yield Choice(Message("Which card?"), slot_label(table, step.slot), SLOTS[step.slot])
    yield _gap(_WHICH_WORKER, step.gap)
    if step.replacing:
        old = table.figures.cards[step.replacing]
        yield Choice(_WHERE_BUILT, _in_place_of(old, unused=step.unused), always_asked=True)
    elif step.card and table.figures.cards[step.card].kind == BUILDING:
        yield Choice(_WHERE_BUILT, Message("On a new site"))
    if step.token is not None:
        yield Choice(Message("Which token?"), Message("Token {value}", value=step.token))
    yield _counted_as(step.counted_as)
    crowd = Message("Pay nothing, by lobbying") if step.lobbying else Message("Pay for it")
    yield Choice(Message("And the crowd?"), crowd, always_asked=step.lobbying)


def _in_place_of(old: Card, *, unused: bool) -> Message:
    name = card_name(old.id)
    if unused:
        name = Message("the unused {old}", old=name)
    if not old.points:
        return Message("In place of {old}", old=name)
    points = amount_text(POINTS, old.points)
    return Message("In place of {old}, losing {points}", old=name, points=points)


@lru_cache(maxsize=64)
def _counted_as(value: int | None) -> Choice:
    label = Message("What it shows") if value is None else Message("As a {value}", value=value)
    return Choice(Message("The token counts as?"), label, always_asked=value is not None)


def _use(table: Table, step: Use | UseEventCard) -> Iterator[Choice]:
    card = table.figures.cards[step.building or ""]
    label = card_label(table.conditions, card.id, brief=True)
    yield Choice(Message("Which building?"), label, f"p{step.seat + 1} {card.id}")
    yield from _option(table, step, card)


def _option(
    table: Table, step: Use | UseEventCard, card: Card, token: int | None = None
) -> Iterator[Choice]:
    if step.option:
        trade = with_patents(table.players[step.seat], card, card.options[step.option - 1])
        yield Choice(Message("For what?"), trade_text(with_token(trade, token)))


def _event_card(table: Table, step: UseEventCard) -> Iterator[Choice]:
    yield _counted_as(step.counted_as)  # First, since the amounts of the options follow from it.
    if step.gap is not None:
        yield _gap(_IN_WHICH_GAP, step.gap)
    elif step.building:
        yield from _use(table, step)
    elif card := table.event_card:
        yield from _option(table, step, card, step.counted_as or known_token(table.current))
    phase = Message("End Phase I") if step.switch else Message("Stay in this phase")
    yield Choice(Message("And then?"), phase)


def choice_label(table: Table, step: Choose) -> Message:
    track, space = table.figures.residence, table.players[step.seat].residence
    if step.choice == "advance":
        return Message(
            "Move the residence up to {value}", value=track[min(space + 1, len(track) - 1)]
        )
    if step.choice == "score":
        return Message("Score the residence: {points}", points=amount_text(POINTS, track[space]))
    if step.choice == "worker":
        return Message("Take a new worker")
    return Message("Take £{amount}", amount=table.figures.bonus_money)
