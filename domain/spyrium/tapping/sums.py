"""What a step costs and brings, in a sentence or two."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from tablelog.domain.events.lines import PlayerStep
from tablelog.domain.messages import Message, plural, template
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.rules.play import Terms
from tablelog.domain.spyrium.actions import Action, Activate, Cash, Choose, Pass, PlaceWorker
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE, Card
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.effects import apply
from tablelog.domain.spyrium.messages.amounts import amount_text
from tablelog.domain.spyrium.messages.effects import describe
from tablelog.domain.spyrium.partial import take_in_hindsight
from tablelog.domain.spyrium.price import amount_due
from tablelog.domain.spyrium.state.player import Player
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import PHASE

# Any other term is named by a patent's id.
_TERMS = {
    amount_due.PRINTED_PRICE: template("price {amount}"),
    amount_due.CROWD: template("crowd {amount}"),
    amount_due.SITE: template("site {amount}"),
    amount_due.SHARED_SYMBOL: template("shared symbol {amount}"),
    amount_due.OWN_COST: template("card's effect {amount}"),
}
_POWERS_USED = {
    cards.NO_CROWD: Message("Spends a use of lobbying."),
    cards.USE_AGAIN: Message("Spends a use of taylorism."),
    cards.KEEP_TOKENS: Message("Spends a use of commerce."),
}


def reckoning(
    table: Table, step: PlayerStep, made: bool, hindsight: Hindsight | None
) -> list[Message]:
    if not isinstance(step, Action | Choose) or isinstance(step, PlaceWorker) or table.over:
        return []
    after, effects = table.copy(), list[Effect]()
    if hindsight:
        take_in_hindsight(after, step, hindsight, False, effects)
    else:
        apply(after, step, effects)
    was, now = table.players[step.seat], after.players[step.seat]
    changes = [(e.facts["resource"], e.facts["amount"]) for e in effects if e.kind == "change"]
    if isinstance(step, Action):
        changes.append((RESIDENCE, after.residence_effects))
    cost, gain = Terms.of(changes)
    said: list[Message] = []
    if bill := next((e for e in effects if e.kind in ("payment", "takings")), None):
        (cost if bill.kind == "payment" else gain).pop(MONEY, None)
        said.append(_with_money_in_hand(_sum(bill), table, was, made))
    elif open_sum := next((e for e in effects if e.kind == "sum-unknown"), None):
        return [describe(table.conditions, open_sum)]
    elif isinstance(step, Activate | Cash):
        return [Message("The record does not give enough to work out the sum.")]
    if cost:
        said.append(Message("Costs {costs:and}.", costs=_amounts(cost)))
    said += _losses(table, effects)
    said += [_POWERS_USED[power] for power in now.powers_used[len(was.powers_used) :]]
    if gains := [*_cards_acquired(table, effects), *_amounts(gain)]:
        said.append(Message("Gains {gains:and}.", gains=gains))
    was_in_phase_one = not was.second_phase and PHASE not in was.unknown.parts
    if was_in_phase_one and now.second_phase and not isinstance(step, Pass):
        said.append(Message("Ends Phase I."))
    return said


def income(before: Table, after: Table) -> list[Message]:
    return [
        Message(
            "{player}'s income is {income}: {had} + {income} = {has}.",
            player=after.conditions.players[now.seat],
            income=amount_text(MONEY, now.money - was.money),
            had=amount_text(MONEY, was.money),
            has=amount_text(MONEY, now.money),
        )
        for was, now in zip(before.players, after.players, strict=True)
        if MONEY not in now.unknown.parts
    ]


def _losses(table: Table, effects: Sequence[Effect]) -> Iterator[Message]:
    """What a step loses besides what it pays."""
    for effect in effects:
        if effect.kind == "acquired" and (old := table.figures.cards.get(effect.facts["replaced"])):
            yield _demolition(old)
        elif effect.kind == "recruited" and effect.facts["lost"]:
            yield plural(
                "Loses {count} new worker, since nobody may have more than {most}.",
                "Loses {count} new workers, since nobody may have more than {most}.",
                count=effect.facts["lost"],
                most=table.figures.most_workers,
            )


def _demolition(old: Card) -> Message:
    facts = {"old": card_name(old.id), "points": amount_text(POINTS, old.points)}
    if old.points and old.options:
        return Message("Demolishes {old}, and loses its {points} and its use.", **facts)
    if old.points:
        return Message("Demolishes {old}, and loses its {points}.", **facts)
    if old.options:
        return Message("Demolishes {old}, and loses its use. It has no points.", **facts)
    return Message("Demolishes {old}, which has no points.", **facts)


def _amounts(amounts: Mapping[str, int]) -> list[Message]:
    return [amount_text(resource, amount) for resource, amount in amounts.items()]


def _sum(bill: Effect) -> Message:
    due, amount = bill.facts["due"], bill.facts["amount"]
    terms = [_term(term["why"], term["amount"]) for term in bill.facts["terms"]]
    facts = {"due": due, "amount": amount, "terms": terms}
    if bill.kind == "payment" and amount == due:
        return Message("£{due}: {terms:commas}", **facts)
    if bill.kind == "payment":
        return Message("£{due} (paid £{amount}): {terms:commas}", **facts)
    if amount == due:
        return Message("Gains £{due}: {terms:commas}", **facts)
    return Message("Gains £{due} (took £{amount}): {terms:commas}", **facts)


@lru_cache(maxsize=256)
def _term(why: str, amount: int) -> Message:
    if why in _TERMS:
        return Message(_TERMS[why], amount=amount)
    return Message("{patent} {amount}", patent=card_name(why), amount=amount)


def _with_money_in_hand(bill: Message, table: Table, player: Player, made: bool) -> Message:
    if MONEY in player.unknown.parts:
        return Message("{bill}.", bill=bill)
    money, name = amount_text(MONEY, player.money), table.conditions.players[player.seat]
    if made:
        return Message("{bill}; {player} had {money}.", bill=bill, player=name, money=money)
    return Message("{bill}; you have {money}.", bill=bill, money=money)


def _cards_acquired(table: Table, effects: Sequence[Effect]) -> Iterator[str]:
    for effect in effects:
        if effect.kind != "acquired":
            continue
        card = table.figures.cards[effect.facts["card"]]
        if card.points:
            points = amount_text(POINTS, card.points)
            yield Message("{card} ({points} at the end)", card=card_name(card.id), points=points)
        else:
            yield card_name(card.id)
