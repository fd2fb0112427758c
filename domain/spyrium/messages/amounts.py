"""Amounts of a resource, and the arithmetic of a sum."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from tablelog.domain.messages import Message, plural, template
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, SPYRIUM, WORKERS
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.price import amount_due
from tablelog.domain.spyrium.price.amount_due import Term, total

_TERMS_ADDED = {
    amount_due.CROWD: template("plus {amount} for the crowd"),
    amount_due.SITE: template("plus {amount} for the new site"),
    amount_due.OWN_COST: template("plus {amount} for the card's effect"),
}
_TERM_LABELS = {
    amount_due.PRINTED_PRICE: Message("Printed price"),
    amount_due.CROWD: Message("Other workers"),
    amount_due.SITE: Message("New site"),
    amount_due.OWN_COST: Message("The card's effect"),
    amount_due.SHARED_SYMBOL: Message("Shared symbol"),
}


def term_label(why: str) -> Message:
    return _TERM_LABELS.get(why) or Message("The patent {patent}", patent=card_name(why))


@lru_cache(maxsize=1024)  # Each move on offer names several.
def amount_text(resource: str, count: int) -> Message:
    if resource == MONEY and count < 0:
        return Message("-£{amount}", amount=-count)
    if resource == MONEY:
        return Message("£{amount}", amount=count)
    if resource == SPYRIUM:
        return Message("{count} spyrium", count=count)
    if resource == WORKERS:
        return plural("{count} worker", "{count} workers", count=count)
    if resource == POINTS:
        # Its own fact's name gives it a translation apart from the points of other games.
        return plural("{victory} point", "{victory} points", count=count, victory=count)
    return plural("{count} residence effect", "{count} residence effects", count=count)


def arithmetic(terms: Sequence[Term]) -> Message:
    """For the middle of a sentence: "price 5, plus 2 for the crowd, makes 7"."""
    why, amount = terms[0]
    if why == amount_due.CROWD:
        start = Message("the crowd gives {amount}", amount=amount)
    else:
        start = Message("price {amount}", amount=amount)
    if len(terms) == 1:
        return start
    others = [_term(*term) for term in terms[1:]]
    return Message(
        "{start}, {others:commas}, makes {due}", start=start, others=others, due=total(terms)
    )


def arithmetic_sentence(terms: Sequence[Term]) -> Message:
    (why, amount), others = terms[0], [_term(*term) for term in terms[1:]]
    facts = {"amount": amount, "others": others, "due": total(terms)}
    if why == amount_due.CROWD and others:
        return Message("The crowd gives {amount}, {others:commas}, makes {due}.", **facts)
    if why == amount_due.CROWD:
        return Message("The crowd gives {amount}.", amount=amount)
    if others:
        return Message("Price {amount}, {others:commas}, makes {due}.", **facts)
    return Message("Price {amount}.", amount=amount)


def _term(why: str, amount: int) -> Message:
    if why in _TERMS_ADDED:
        return Message(_TERMS_ADDED[why], amount=amount)
    if why == amount_due.SHARED_SYMBOL:
        return Message("less {amount} for the shared symbol", amount=-amount)
    if amount < 0:
        return Message("less {amount} for {patent}", amount=-amount, patent=card_name(why))
    return Message("plus {amount} for {patent}", amount=amount, patent=card_name(why))
