"""A step as a sentence."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message, template
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    Activate,
    Cash,
    Choose,
    Current,
    Future,
    Market,
    Pass,
    PlaceWorker,
    Purchase,
    Use,
    UseEventCard,
)
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.messages.card_texts import card_label, laid_name, what_it_does
from tablelog.domain.spyrium.messages.purchases import narrate_purchase
from tablelog.domain.spyrium.trades import known_token

_CHOICES = {
    "advance": template("{player} chooses to advance."),
    "score": template("{player} chooses to score."),
    "worker": template("{player} chooses the worker."),
    "money": template("{player} chooses the money."),
}


def narrate(conditions: Conditions[Figures], step: StepEvent) -> Message:
    if isinstance(step, Current | Future):
        return _event_card_shown(conditions, step)
    if isinstance(step, Market):
        return _market(conditions, step)
    player = conditions.name(step.seat)
    match step:
        case PlaceWorker():
            return Message("{player} places a worker in {gap}.", player=player, gap=GAPS[step.gap])
        case Cash() if step.slot is not None:
            gap, slot = GAPS[step.gap], SLOTS[step.slot]
            return Message(
                "{player} cashes the worker in {gap} at {slot}.", player=player, gap=gap, slot=slot
            )
        case Cash():
            return Message(
                "{player} cashes the worker in {gap}.", player=player, gap=GAPS[step.gap]
            )
        case Activate():
            return _activation(conditions, step)
        case Purchase():
            return narrate_purchase(conditions, step)
        case Use():
            return _use(conditions, step)
        case UseEventCard():
            return _use_of_the_event_card(conditions, step)
        case Choose():
            return Message(_CHOICES[step.choice], player=player)
        case Pass():
            return Message("{player} passes.", player=player)
    return Message("{player} takes a step that is not known.", player=player)


def _event_card_shown(conditions: Conditions[Figures], step: Current | Future) -> Message:
    if step.event == UNKNOWN_CARD:
        if isinstance(step, Current):
            return Message("This round's event is not known.")
        return Message("The next event is not known.")
    does = what_it_does(conditions.figures.event_cards[step.event.card], known_token(step.event))
    if isinstance(step, Current):
        return Message(
            "This round's event is {card}: {does}.", card=laid_name(step.event), does=does
        )
    return Message("The next event is {card}: {does}.", card=laid_name(step.event), does=does)


def _market(conditions: Conditions[Figures], step: Market) -> Message:
    if all(laid == UNKNOWN_CARD for laid in step.cards):
        return Message("The market is not known.")
    slots = []
    for slot, laid in zip(SLOTS, step.cards, strict=True):
        if laid is None:
            slots.append(Message("{slot} empty", slot=slot))
        elif laid == UNKNOWN_CARD:
            slots.append(Message("{slot} not known", slot=slot))
        else:
            card = card_label(conditions, laid, brief=True)
            slots.append(Message("{slot} {card}", slot=slot, card=card))
    return Message("The market is {slots:commas}.", slots=slots)


def _activation(conditions: Conditions[Figures], step: Activate) -> Message:
    details = []
    if step.replacing:
        details.append(Message("replacing {building}", building=card_name(step.replacing)))
    if step.new_site:
        details.append(Message("on a new site"))
    if step.token is not None:
        details.append(Message("with the token {value}", value=step.token))
    if step.counted_as is not None:
        details.append(Message("counting the token as {value}", value=step.counted_as))
    if step.lobbying:
        details.append(Message("by lobbying"))
    facts = {
        "player": conditions.name(step.seat),
        "card": card_label(conditions, step.card) if step.card else Message("the card"),
        "slot": SLOTS[step.slot],
        "gap": GAPS[step.gap],
    }
    if details:
        return Message(
            "{player} activates {card} in {slot} from {gap}, {details:commas}.",
            details=details,
            **facts,
        )
    return Message("{player} activates {card} in {slot} from {gap}.", **facts)


def _use(conditions: Conditions[Figures], step: Use) -> Message:
    details = []
    if step.option is not None:
        details.append(Message("option {number}", number=step.option))
    if step.taylorism:
        details.append(Message("by taylorism"))
    return _uses(conditions.name(step.seat), card_label(conditions, step.building), details)


def _use_of_the_event_card(conditions: Conditions[Figures], step: UseEventCard) -> Message:
    gap = None if step.gap is None else GAPS[step.gap]
    building = card_label(conditions, step.building) if step.building else None
    if gap and building:
        card = Message("the event at {gap} on {building}", gap=gap, building=building)
    elif gap:
        card = Message("the event at {gap}", gap=gap)
    elif building:
        card = Message("the event on {building}", building=building)
    else:
        card = Message("the event")
    details = []
    if step.option is not None:
        details.append(Message("option {number}", number=step.option))
    if step.counted_as is not None:
        details.append(Message("counting the token as {value}", value=step.counted_as))
    player = conditions.name(step.seat)
    if not step.switch:
        return _uses(player, card, details)
    if details:
        return Message(
            "{player} uses {card}, {details:commas}, and enters Phase II.",
            player=player,
            card=card,
            details=details,
        )
    return Message("{player} uses {card}, and enters Phase II.", player=player, card=card)


def _uses(player: str | None, card: Message, details: Sequence[Message]) -> Message:
    if details:
        return Message(
            "{player} uses {card}, {details:commas}.", player=player, card=card, details=details
        )
    return Message("{player} uses {card}.", player=player, card=card)
