"""What a step costs and brings, in a line or two."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablelog.domain.events.lines import PlayerStep
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.rules.play import Terms
from tablelog.domain.spyrium import prices
from tablelog.domain.spyrium.actions import Action, Activate, Cash, Choose, Pass, PlaceWorker
from tablelog.domain.spyrium.components.cards import MONEY, RESIDENCE
from tablelog.domain.spyrium.effects import apply
from tablelog.domain.spyrium.messages import describe
from tablelog.domain.spyrium.partial import take_in_hindsight
from tablelog.domain.spyrium.prices import Amount
from tablelog.domain.spyrium.state import PHASE, Table
from tablelog.domain.text.phrases import counted, listed


def reckoning(table: Table, step: PlayerStep, made: bool, hindsight: Hindsight | None) -> list[str]:
    if not isinstance(step, Action | Choose) or isinstance(step, PlaceWorker) or table.over:
        return []
    after, effects = table.copy(), list[Effect]()
    if hindsight:
        take_in_hindsight(after, step, hindsight, False, effects)
    else:
        apply(after, step, effects)
    was, now = table.players[step.seat], after.players[step.seat]
    changes = [(e.facts["resource"], e.facts["amount"]) for e in effects if e.kind == "change"]
    changes += [(RESIDENCE, after.residence_effects)] * isinstance(step, Action)
    cost, gain = Terms.of(changes)
    said = []
    if bill := next((e for e in effects if e.kind in ("payment", "takings")), None):
        (cost if bill.kind == "payment" else gain).pop(MONEY, None)
        whose = f"{table.conditions.players[step.seat]} had" if made else "you have"
        purse = "" if MONEY in was.unknown else f"; {whose} {Amount(MONEY, was.money)}"
        said.append(f"{_sum(bill)}{purse}.")
    elif open_sum := next((e for e in effects if e.kind == "sum-unknown"), None):
        return [describe(table.conditions, open_sum)]
    elif isinstance(step, Activate | Cash):
        return ["The record does not give enough to work out the sum."]
    brings = [*_cards(table, effects), *(str(Amount(*amount)) for amount in gain.items())]
    said += [f"Costs {listed(Amount(*amount) for amount in cost.items())}."] * bool(cost)
    said += [f"Gains {listed(brings)}."] * bool(brings)
    ends = now.second_phase and not was.second_phase and PHASE not in was.unknown
    return said + ["Ends Phase I."] * (ends and not isinstance(step, Pass))


def _sum(bill: Effect) -> str:
    facts, paying = bill.facts, bill.kind == "payment"
    terms = (f"{t['why'].replace(prices.SITE, 'site')} {t['amount']}" for t in facts["terms"])
    written = f" ({'paid' if paying else 'took'} £{facts['amount']})"
    other = written * (facts["amount"] != facts["due"])
    return f"{'' if paying else 'Gains '}£{facts['due']}{other}: {', '.join(terms)}"


def _cards(table: Table, effects: Sequence[Effect]) -> Iterator[str]:
    for effect in effects:
        if effect.kind == "acquired":
            card = table.figures.cards[effect.facts["card"]]
            yield card.id + f" ({counted(card.points, 'point')} at the end)" * bool(card.points)
