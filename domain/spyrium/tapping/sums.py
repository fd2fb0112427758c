"""What a step costs and brings, in a sentence or two."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from tablelog.domain.events.lines import PlayerStep
from tablelog.domain.messages import Message, template
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.rules.play import Terms
from tablelog.domain.spyrium.actions import Action, Activate, Cash, Choose, Pass, PlaceWorker
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE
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
    if gains := [*_cards_acquired(table, effects), *_amounts(gain)]:
        said.append(Message("Gains {gains:and}.", gains=gains))
    was_in_phase_one = not was.second_phase and PHASE not in was.unknown.parts
    if was_in_phase_one and now.second_phase and not isinstance(step, Pass):
        said.append(Message("Ends Phase I."))
    return said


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


def _term(why: str, amount: int) -> Message:
    if why in _TERMS:
        return Message(_TERMS[why], amount=amount)
    return Message("{patent} {amount}", patent=why, amount=amount)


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
            yield Message("{card} ({points} at the end)", card=card.id, points=points)
        else:
            yield card.id
