"""Holds the sum of a `Purchase` against those that can be due. The table plays no part in it."""

from __future__ import annotations

from tablelog.domain.messages import template
from tablelog.domain.rules.bounds import Bounds
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault, WrongSum
from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import CASH, Purchase
from tablelog.domain.spyrium.components.cards import Card
from tablelog.domain.spyrium.price.purchase_sums import (
    OPTIONAL_POWERS,
    fact_to_settle,
    possible_sums,
)
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.stock import report

# By the names that `fact_to_settle` gives: the fact in words, and as a record writes it.
MISSING_FACTS = {
    "card": (template("which card it was"), "CARD"),
    "crowd": (template("how many other workers stood around the card"), "... crowd N"),
    "site": (
        template("whether it went on a new site or over an old building"),
        "... on a new site | replacing BUILDING",
    ),
    "buildings": (template("how many buildings the player had before"), "... buildings N"),
    "shared": (
        template("whether the old and the new building share a symbol"),
        "... symbol yes|no",
    ),
    "patents": (template("whether a patent counted"), "... patent NAME|none"),
    "token": (template("what the number token counted as"), "... token N"),
    "workers": (template("how many workers the player has"), ""),
}


def purchase_faults(table: Table, purchase: Purchase) -> list[Fault]:
    used = table.players[purchase.seat].powers_used
    faults = [
        Fault(
            "spyrium/patent", "patent-again", {"word": patent.id}, (patent.key("uses"),), firm=True
        )
        for patent in _patents_invoked(table, purchase)
        if used.count(patent.power.kind) >= patent.uses * sum(patent.copies.values())
    ]
    return [*faults, *_wrong_sum(table, purchase)]


def _patents_invoked(table: Table, purchase: Purchase) -> list[Card]:
    patents = (table.figures.cards[name] for name in purchase.patents or ())
    return [patent for patent in patents if patent.power.kind in OPTIONAL_POWERS]


def _wrong_sum(table: Table, purchase: Purchase) -> list[Fault]:
    sums, stated = possible_sums(table.conditions, purchase), purchase.amount
    if stated is None or stated in sums:
        return []
    due = Bounds.of(sums)
    facts = {"purchase": purchase, "sums": sums, "amount": stated, "due": due}
    card = table.figures.cards.get(purchase.card or "")
    wrong = WrongSum(stated, due, received=purchase.card == CASH)
    rests_on = card.keys_on_activating if card else ()
    return [Fault("spyrium/payment", "purchase", facts, rests_on, firm=True, wrong_sum=wrong)]


def note_purchase(table: Table, purchase: Purchase, effects: Effects) -> None:
    """Reports its sum, or what keeps that from being known."""
    for patent in _patents_invoked(table, purchase):
        table.players[purchase.seat].powers_used += (patent.power.kind,)
    sums = possible_sums(table.conditions, purchase)
    if len(sums) == 1 and purchase.card:
        ((due, terms),) = sums.items()
        facts = {
            "for": purchase.card,
            "terms": [{"why": why, "amount": amount} for why, amount in terms],
            "due": due,
            "amount": due if purchase.amount is None else purchase.amount,
            "seen": purchase.amount is not None,
        }
        kind = "takings" if purchase.card == CASH else "payment"
        report(table, table.players[purchase.seat], effects, kind, **facts)
    elif purchase.amount in sums:
        fact, line = MISSING_FACTS[fact_to_settle(table.conditions, purchase)[0]]
        need = rulebook.need_of_a_sum(1, fact, f"{{who}}: purchase {line}" if line else "")
        table.leave_unchecked(need, purchase.seat)
