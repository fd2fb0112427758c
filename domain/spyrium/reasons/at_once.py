"""Reasons that follow from the two moves themselves, with no play after them."""

from __future__ import annotations

from tablelog.domain.messages import Message, plural
from tablelog.domain.spyrium.components.cards import POINTS
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.engine import move as packed
from tablelog.domain.spyrium.engine.grid import NO_SLOT
from tablelog.domain.spyrium.messages.amounts import amount_text
from tablelog.domain.spyrium.reasons.case import Case, Move, Reason
from tablelog.domain.spyrium.reasons.outcomes import ACTIVATED, KEPT
from tablelog.domain.spyrium.reasons.phrases import (
    Offer,
    best_use,
    cases,
    costs,
    exchange,
    gains,
    rounds,
)


def choice(case: Case) -> Reason | None:
    if case.better.kind != packed.CHOOSE:
        return None
    figures, player = case.table.figures, case.player
    if case.better.option in (packed.TAKE_WORKER, packed.TAKE_MONEY):
        return Reason(_bonus(case), is_at_once=True)
    now, then = player.residence_value(), figures.residence[player.residence + 1]
    facts = {"player": case.name, "now": now, "then": then, "points": amount_text(POINTS, now)}
    if not case.rounds_left and case.better.option == packed.SCORE:
        sentence = Message("Scoring gives {points}, and no income is left to raise.", **facts)
    elif not case.rounds_left:
        sentence = Message("Advancing raises {player}'s residence from {now} to {then}.", **facts)
    elif case.better.option == packed.SCORE:
        sentence = Message(
            "Scoring gives {points} now, where advancing adds £{total} of income in {rounds}.",
            total=(then - now) * case.rounds_left,
            rounds=rounds(case.rounds_left),
            **facts,
        )
    else:
        sentence = Message(
            "Advancing raises {player}'s income from £{now} to £{then} for {rounds}, and a later "
            "scoring with it, where scoring now gives {points} once.",
            rounds=rounds(case.rounds_left),
            **facts,
        )
    return Reason(sentence, is_at_once=True, says_all=case.rounds_left > 0)


def _bonus(case: Case) -> Message:
    figures = case.table.figures
    facts = {
        "player": case.name,
        "money": figures.bonus_money,
        "second": figures.second_bonus_points,
    }
    if case.better.option == packed.TAKE_WORKER:
        return Message(
            "The worker can be put to work from now on, and the £{money} still comes at {second} "
            "points.",
            **facts,
        )
    if case.player.owned_workers >= figures.most_workers:
        return Message("{player} can have no more workers, so only the £{money} counts.", **facts)
    return Message(
        "{player} has £{held} and gets £{money} more now, and the worker still comes at {second} "
        "points.",
        held=case.player.money,
        **facts,
    )


def early_pass(case: Case) -> Reason | None:
    better = case.better
    if case.played.kind != packed.PASS:
        return None
    if better.places:
        sentence = plural(
            "Passing leaves {count} worker idle that could still go to {gap}.",
            "Passing leaves {count} workers idle, and one could still go to {gap}.",
            count=case.player.workers,
            gap=GAPS[better.gap],
        )
        return Reason(sentence)
    if better.kind == packed.USE and better.building:
        sentence = Message(
            "Passing gives up a use of {building}, which is {exchange}.",
            building=card_name(better.building.name),
            exchange=exchange(better.terms),
        )
    else:
        sentence = Message(
            "Passing leaves the event {card} unused, which is {exchange}.",
            card=card_name(case.table.event_card().name),
            exchange=exchange(better.terms),
        )
    return Reason(sentence, is_at_once=True)


def event_trade(case: Case) -> Reason | None:
    """A move's own words do not name the round's event."""
    better = case.better
    if better.kind != packed.USE_EVENT_CARD or not gains(better.terms):
        return None
    if case.played.kind in (packed.PASS, packed.USE_EVENT_CARD):
        return None  # `early_pass` and `same_trade` name it.
    sentence = Message(
        "The better move uses the event {card}, which is {exchange}.",
        card=card_name(case.table.event_card().name),
        exchange=exchange(better.terms),
    )
    return Reason(sentence, is_at_once=True)


def bigger_cash(case: Case) -> Reason | None:
    better, played = case.better, case.played
    if not better.kind == played.kind == packed.CASH or better.slot == NO_SLOT:
        return None
    more, less = better.terms.money_gained, played.terms.money_gained
    # Between two workers, the order of cashing may come to the same in the end.
    if more <= less or (better.gap != played.gap and case.own.more.cashed < (more - less) / 2):
        return None
    facts = {"slot": SLOTS[better.slot], "more": more, "less": less}
    bought = [deed for deed in case.own.won if deed.kind == ACTIVATED and case.card(deed).price]
    if bought and better.gap == played.gap:
        deed = max(bought, key=case.own.lead)
        sentence = Message(
            "Cashing at {slot} brings £{more}, not £{less}, which pays for {card} {cases}.",
            card=card_name(case.card(deed).name),
            cases=cases(case.own.better.share(deed)),
            **facts,
        )
        return Reason(sentence, deed)
    return Reason(
        Message("Cashing at {slot} brings £{more}, not £{less}.", **facts), is_at_once=True
    )


def same_card(case: Case) -> Reason | None:
    """The two moves take one card in different ways."""
    better, played = case.better, case.played
    if not better.card or better.card is not played.card:
        return None
    facts = {"card": card_name(better.card.name), "price": better.terms.money_paid}
    saved = played.terms.money_paid - better.terms.money_paid
    is_other_site = played.building is not better.building
    if played.building and is_other_site and saved <= 0 and _built_over(case, played):
        sentence = Message(
            "Building over {old} gives up {lost:and}, and saves {saved}.",
            old=card_name(played.building.name),
            lost=_built_over(case, played),
            saved=Message("only £{amount}", amount=-saved) if saved else Message("nothing"),
        )
    elif saved > 0 and better.building and is_other_site:
        sentence = Message(
            "Built over {old}, {card} costs £{price}, not £{paid}.",
            old=card_name(better.building.name),
            paid=played.terms.money_paid,
            **facts,
        )
    elif saved > 0 and better.lobbying and not played.lobbying:
        sentence = Message("Lobbying saves £{saved} on {card}.", saved=saved, **facts)
    elif gains(better.terms) != gains(played.terms):
        sentence = Message(
            "With that token, {card} gives {better}, not {played}.",
            better=exchange(better.terms),
            played=exchange(played.terms),
            **facts,
        )
    elif saved > 0:
        sentence = Message(
            "That way {card} costs £{price}, not £{paid}.", paid=played.terms.money_paid, **facts
        )
    else:
        return None
    return Reason(sentence, is_at_once=True)


def _built_over(case: Case, move: Move) -> list[Message]:
    assert move.building
    lost = []
    if move.building.points:
        points = amount_text(POINTS, move.building.points)
        lost.append(Message("{points} at the end", points=points))
    if move.building.options:
        use = best_use(case.player, move.building)
        lost.append(Message("its use ({exchange})", exchange=exchange(use)))
    return lost


def same_trade(case: Case) -> Reason | None:
    """The two moves use one building, or the event card, in different ways."""
    better, played = case.better, case.played
    if better.kind != played.kind or better.kind not in (packed.USE, packed.USE_EVENT_CARD):
        return None
    if better.places or (better.kind == packed.USE and better.building is not played.building):
        return None
    facts = {"better": exchange(better.terms), "played": exchange(played.terms)}
    if facts["better"] == facts["played"]:
        return None
    if better.kind == packed.USE and better.building:
        sentence = Message(
            "Used that way, {card} gives {better}, not {played}.",
            card=card_name(better.building.name),
            **facts,
        )
    else:
        sentence = Message(
            "Used that way, the event {card} gives {better}, not {played}.",
            card=card_name(case.table.event_card().name),
            **facts,
        )
    return Reason(sentence, is_at_once=True)


def early_second_phase(case: Case) -> Reason | None:
    stays = not (case.player.second_phase or case.better.is_of_second_phase)
    if not (stays and case.played.is_of_second_phase):
        return None
    idle = [player.workers for player in case.own.played.players]
    if min(idle) < 1 or sum(idle) <= sum(player.workers for player in case.own.better.players):
        return None
    sentence = Message(
        "The move played begins Phase II, which leaves {count} of {player}'s workers idle.",
        count=min(idle),
        player=case.name,
    )
    return Reason(sentence)


def building_over(case: Case) -> Reason | None:
    """The move played gives up a building that the better move's runs keep."""
    old, new = case.played.building, case.played.card
    if not (old and new) or not any(deed[:2] == (KEPT, old.number) for deed in case.own.won):
        return None
    if not (lost := _built_over(case, case.played)):
        return None
    sentence = Message(
        "Building {card} over {old} gives up {lost:and}.",
        card=card_name(new.name),
        old=card_name(old.name),
        lost=lost,
    )
    return Reason(sentence)


def poor_purchase(case: Case) -> Reason | None:
    """The move played takes a card that the better move's runs mostly do without."""
    played, card = case.played, case.played.card
    if not card or not any(deed[:2] == (ACTIVATED, card.number) for deed in case.own.lost):
        return None
    facts = {
        "card": card_name(card.name),
        "gives": Offer(case, case.player, card, played.slot).gives(played.terms),
        "paid": costs(played.terms),
        "cash": case.table.crowd(played.slot) + case.player.cash_bonus,
    }
    cashes_another = case.better.kind == packed.CASH and case.better.gap != played.gap
    if facts["cash"] and facts["paid"] and not cashes_another:
        sentence = Message(
            "The move played spends {paid:and} on {card} for {gives}, where cashing that worker "
            "brings £{cash}.",
            **facts,
        )
    elif facts["paid"]:
        sentence = Message("The move played spends {paid:and} on {card} for {gives}.", **facts)
    else:
        sentence = Message("The move played spends a worker on {card} for {gives}.", **facts)
    return Reason(sentence)


def poor_trade(case: Case) -> Reason | None:
    """The move played pays a building or the event card what the better move's runs keep."""
    played, terms, more = case.played, case.played.terms, case.own.more
    if played.kind not in (packed.USE, packed.USE_EVENT_CARD) or played.places:
        return None
    if costs(case.better.terms) == costs(terms):
        return None
    paid_and_kept = (terms.money_paid, more.money), (terms.spyrium_paid, more.spyrium)
    if not any(0 < paid <= round(2 * kept) for paid, kept in paid_and_kept):
        return None
    sentence = Message(
        "The move played spends {paid:and} for {gains:and}.", paid=costs(terms), gains=gains(terms)
    )
    return Reason(sentence)
