"""Reasons that the runs show: what is got or missed in the rest of the round."""

from __future__ import annotations

from tablelog.domain.messages import Message, plural
from tablelog.domain.spyrium.actions import Activate
from tablelog.domain.spyrium.components.cards import MONEY, SPYRIUM, WORKERS
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.engine import move as packed
from tablelog.domain.spyrium.engine.cards import CHARACTER, NO_CARD
from tablelog.domain.spyrium.engine.grid import NO_SLOT
from tablelog.domain.spyrium.engine.prices import price_due
from tablelog.domain.spyrium.messages.amounts import amount_text
from tablelog.domain.spyrium.reasons.case import Case, Contrast, Reason
from tablelog.domain.spyrium.reasons.outcomes import ACTIVATED, EVENT_USED, USED, Deed, Outcomes
from tablelog.domain.spyrium.reasons.phrases import (
    Offer,
    best_use,
    cases,
    cases_against,
    costs,
    exchange,
    gains,
    slots_of,
    the_card,
    worth,
)

_LEAST_CASH = 2  # pounds; a smaller difference is no reason


def card_taken_now(case: Case) -> Reason | None:
    """The better move takes a card that the other's runs mostly miss."""
    better, card = case.better, case.better.card
    if not card:
        return None
    deed = next((deed for deed in case.own.won if deed[:2] == (ACTIVATED, card.number)), None)
    if deed is None or case.own.better.share(deed) < 1:
        return None
    gives = Offer(case, case.player, card, better.slot).gives(better.terms)
    if paid := costs(better.terms):
        gives = Message("{gives}, for {paid:and}", gives=gives, paid=paid)
    facts = {"player": case.name, "card": the_card(card), "gives": gives}
    steps = case.comparison.next_steps
    takers = [step for step in steps if isinstance(step, Activate) and step.slot == better.slot]
    if takers and takers[0].seat != case.own.seat and card.kind != CHARACTER:
        facts["rival"] = case.comparison.conditions.players[takers[0].seat]
        if takers[0] is next(step for step in steps if step.seat == takers[0].seat):
            sentence = Message("{card} gives {gives}. In the game, {rival} takes it next.", **facts)
        else:
            sentence = Message(
                "{card} gives {gives}. In the game, {rival} takes it later.", **facts
            )
    elif share := case.own.played.share(deed):
        sentence = Message(
            "{card} gives {gives}, and after the move played {player} gets that only {cases}.",
            cases=cases(share),
            **facts,
        )
    else:
        sentence = Message("{card} gives {gives}, and the move played lets that go.", **facts)
    return Reason(sentence, deed)


def use_made_now(case: Case) -> Reason | None:
    better = case.better
    if better.kind == packed.USE and better.building:
        wanted, card = (USED, better.building.number), card_name(better.building.name)
    elif better.kind == packed.USE_EVENT_CARD and not better.places:
        wanted = EVENT_USED, NO_CARD
        card = Message("the event {card}", card=card_name(case.table.event_card().name))
    else:
        return None
    deed = next((deed for deed in case.own.won if deed[:2] == wanted), None)
    if deed is None or case.own.better.share(deed) < 1:
        return None
    sentence = Message(
        "Using {card} gives {exchange}, and after the move played that use is lost {cases}.",
        card=card,
        exchange=exchange(better.terms),
        cases=cases(1 - case.own.played.share(deed)),
    )
    return Reason(sentence, deed)


def deed_made_possible(case: Case) -> Reason | None:
    """The weightiest thing that is won later in the round, of those with a plain cause."""
    for deed in _weightiest_first(case):
        if cause := _cause(case, deed):
            return Reason(_later_deed(case, deed, cause), deed)
    return None


def deed_that_follows(case: Case) -> Reason | None:
    """The same, where it comes of how everyone plays on."""
    for deed in _weightiest_first(case):
        return Reason(_later_deed(case, deed, Message("After the better move")), deed)
    return None


def _weightiest_first(case: Case) -> list[Deed]:
    def weight(deed: Deed) -> float:
        if deed.kind == USED:
            return case.own.lead(deed) * worth(best_use(case.player, case.card(deed)))
        return case.own.lead(deed) * _own_offer(case, deed).worth

    deeds = [deed for deed in case.own.won if deed.kind in (ACTIVATED, USED)]
    return sorted(deeds, key=weight, reverse=True)


def _own_offer(case: Case, deed: Deed) -> Offer:
    return _offer(case, case.own, case.own.better, deed)


def _offer(case: Case, contrast: Contrast, outcomes: Outcomes, deed: Deed) -> Offer:
    """Of several copies, the one that these outcomes have more often than the others."""
    others = contrast.played if outcomes is contrast.better else contrast.better
    slots = slots_of(case.table, case.card(deed))
    if len(slots) > 1:
        slots.sort(key=lambda slot: others.activations(slot) - outcomes.activations(slot))
    return Offer(case, contrast.player, case.card(deed), slots[0])


def _cause(case: Case, deed: Deed) -> Message | None:
    """What the deed needs, and only the better move leaves the player. It begins a sentence."""
    better, played, player = case.better, case.played, case.player
    if deed.kind == USED:
        needs = best_use(player, case.card(deed))
        price = needs.money_paid
    else:
        offer = _own_offer(case, deed)
        if better.places and offer.slot in better.slots_beside:
            return Message("With a worker in {gap}", gap=GAPS[better.gap])
        if played.takes_back and played.gap != better.gap and offer.slot in played.slots_beside:
            return Message("With the worker left in {gap}", gap=GAPS[played.gap])
        needs = offer.once
        price = needs.money_paid + price_due(player, offer.card, 0, NO_CARD)
    ours, theirs = better.terms, played.terms
    money = theirs.money_paid - theirs.money_gained, ours.money_paid - ours.money_gained
    spyrium = theirs.spyrium_paid - theirs.spyrium_gained, ours.spyrium_paid - ours.spyrium_gained
    for resource, held, needed, (spent, instead) in (
        (MONEY, player.money, price, money),
        (SPYRIUM, player.spyrium, needs.spyrium_paid, spyrium),
        (WORKERS, player.workers, needs.workers_paid, (theirs.workers_paid, ours.workers_paid)),
    ):
        if spent > instead and needed > held - spent:
            return _with_more(resource, spent - instead)
    return None


def _with_more(resource: str, count: int) -> Message:
    if resource == WORKERS:
        return plural(
            "With {count} worker more in hand", "With {count} workers more in hand", count=count
        )
    return Message("With {amount} more in hand", amount=amount_text(resource, count))


def _later_deed(case: Case, deed: Deed, cause: Message) -> Message:
    facts = {
        "cause": cause,
        "player": case.name,
        "cases": cases_against(case.own.better.share(deed), case.own.played.share(deed)),
    }
    if deed.kind == USED:
        return Message(
            "{cause}, {player} gets a use of {card} {cases}, for up to {gains:and}.",
            card=card_name(case.card(deed).name),
            gains=gains(best_use(case.player, case.card(deed))),
            **facts,
        )
    offer = _own_offer(case, deed)
    return Message(
        "{cause}, {player} takes {card} {cases}; it gives {gives}.",
        card=_named(offer, deed),
        gives=offer.gives(),
        **facts,
    )


def _named(offer: Offer, deed: Deed) -> Message:
    if not deed.earlier:
        return offer.name
    return Message(
        "{card} a {time:ordinal} time", card=card_name(offer.card.name), time=deed.earlier + 1
    )


def more_cash(case: Case) -> Reason | None:
    """The same cards are got after both moves, but the workers are cashed for more."""
    better, played, more = case.better, case.played, case.own.more
    if round(more.cashed) < _LEAST_CASH:
        return None
    facts = {"player": case.name, "more": round(more.cashed)}
    is_cash = better.kind == packed.CASH and better.slot != NO_SLOT
    if is_cash and better.terms.money_gained > played.terms.money_gained:
        sentence = Message(
            "Cashing at {slot} now brings £{now}, and in all {player} cashes about £{more} more "
            "in the round.",
            slot=SLOTS[better.slot],
            now=better.terms.money_gained,
            **facts,
        )
    elif better.places:
        sentence = Message(
            "With a worker in {gap}, {player} cashes about £{more} more in the round.",
            gap=GAPS[better.gap],
            **facts,
        )
    elif played.kind == packed.CASH:
        sentence = Message(
            "The move played cashes for £{now}, and after the better move {player} cashes "
            "about £{more} more in the round.",
            now=played.terms.money_gained,
            **facts,
        )
    else:
        return None
    others = more.points, more.end_points, more.spyrium, more.workers, more.income
    return Reason(sentence, says_all=not any(map(round, others)))


def card_that_can_wait(case: Case) -> Reason | None:
    played, card = case.played, case.played.card
    if not card or case.better.card is card:
        return None
    # The move played has done the deed in every run.
    deeds = [deed for deed in case.own.played.shares if deed[:2] == (ACTIVATED, card.number)]
    deed = max(deed for deed in deeds if case.own.played.share(deed) == 1)
    if deed in case.own.lost:
        return None
    facts = {
        "card": card_name(card.name),
        "player": case.name,
        "cases": cases(case.own.better.share(deed)),
    }
    crowd = case.table.crowd(played.slot)
    if crowd and not played.lobbying and case.own.more.money > 0:
        sentence = Message(
            "Taking {card} now costs £{crowd} for the crowd, and {player} can wait and still get "
            "it {cases}.",
            crowd=crowd,
            **facts,
        )
    else:
        sentence = Message(
            "There is no hurry for {card}: after the better move {player} still gets it {cases}.",
            **facts,
        )
    return Reason(sentence, deed)


def rivals_card(case: Case, rival: Contrast) -> Reason | None:
    """A card beside one of the moves, which the move played leaves to another player.

    Of the one that the better move takes, `card_taken_now` tells.
    """
    missed = [deed for deed in rival.lost if deed.kind == ACTIVATED]
    offers = {deed: _offer(case, rival, rival.played, deed) for deed in missed}
    missed = [
        deed
        for deed in missed
        if case.is_beside_a_move(offers[deed].slot) and case.card(deed) is not case.better.card
    ]
    if not missed:
        return None
    deed = max(missed, key=lambda deed: -rival.lead(deed) * offers[deed].worth)
    facts = {
        "rival": rival.name,
        "card": _named(offers[deed], deed),
        "cases": cases_against(rival.played.share(deed), rival.better.share(deed)),
    }
    if any(own[:2] == deed[:2] for own in case.own.won):  # Another sentence says what it gives.
        return Reason(Message("After the move played, {rival} takes {card} {cases}.", **facts))
    sentence = Message(
        "After the move played, {rival} takes {card} {cases}; it gives {gives}.",
        gives=offers[deed].gives(),
        **facts,
    )
    return Reason(sentence)
