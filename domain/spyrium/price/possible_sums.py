"""Every sum that a cash or an activation can come to.

Each input of `amount_due` is a range of values here. One that is known is a range of one, so a
step of a complete record has exactly one possible sum.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from tablelog.domain.spyrium.actions import LOBBYING, Activate, Cash
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import BUILDING, MONEY, WORKERS, Card
from tablelog.domain.spyrium.components.grid import SLOTS_OF_GAP
from tablelog.domain.spyrium.inference import ownership
from tablelog.domain.spyrium.inference.crowds import possible_crowds
from tablelog.domain.spyrium.inference.possible import surely_touches_card
from tablelog.domain.spyrium.inference.sites import NEW, Site, buildings_before
from tablelog.domain.spyrium.plan import Plan
from tablelog.domain.spyrium.price.amount_due import (
    Term,
    cash_terms,
    new_site_terms,
    price_terms,
    total,
)
from tablelog.domain.spyrium.state.unknowns import OWNS
from tablelog.domain.spyrium.trades import amount_of

_MOST_SUPPOSED_PATENTS = 4  # of one power, since every subset of them is tried


class NumberToken(NamedTuple):
    value: int = 0
    by_commerce: bool = False  # it has this value only if the player used that patent


NO_TOKEN = NumberToken()
_NO_SITE_COST = ((0, 0, (), ()),)


@dataclass(slots=True)
class PossibleSum:
    """A sum, with the values that give it. Of several sets of values, it has the plainest."""

    due: int
    terms: list[Term]
    slot: int | None
    crowd: int
    supposed_patents: tuple[Card, ...]  # they change the sum, and are not known to be owned
    site: Site = NEW
    buildings: int = 0  # those owned before, where a new site is paid for
    lobbying: bool = False
    token: NumberToken = NO_TOKEN
    own_cost: int = 0


def cash_sums(plan: Plan, step: Cash) -> list[PossibleSum]:
    table, found = plan.table, []
    for slot in _cashed_slots(plan, step):
        crowds = (0,) if slot is None else possible_crowds(table, slot, step.seat, step.gap)
        amounts = set()
        for patents in _supposed_patents(plan, cards.CASH_BONUS):
            for crowd in crowds:
                terms = cash_terms(crowd, plan.player.patents + patents)
                if (due := total(terms)) not in amounts:
                    amounts.add(due)
                    found.append(PossibleSum(due, terms, slot, crowd, patents))
    return found


def activation_sums(
    plan: Plan, step: Activate, card: Card, sites: Sequence[Site], tokens: Sequence[NumberToken]
) -> list[PossibleSum]:
    """For each thing that the player can have decided: the site, lobbying, and the token."""
    found: list[PossibleSum] = []
    for site in sites:
        for lobbying in _lobbying(plan, step):
            for token in tokens:
                found += _sums_of_one_decision(plan, step, card, site, lobbying, token)
    return found


def _sums_of_one_decision(
    plan: Plan, step: Activate, card: Card, site: Site, lobbying: bool, token: NumberToken
) -> Iterable[PossibleSum]:
    """For each way in which the table can have lain."""
    crowds = possible_crowds(plan.table, step.slot, step.seat, step.gap)
    if lobbying:
        crowds = crowds[:1]
    takes_new_site = card.kind == BUILDING and not site.replaced
    site_costs = _new_site_costs(plan, card) if takes_new_site else _NO_SITE_COST
    by_amount: dict[int, PossibleSum] = {}
    tried = set()
    for own_cost in _own_costs(plan, card, token):
        for crowd in crowds:
            for site_cost, buildings, patents, new_site in site_costs:
                # A pound less of crowd and a pound more of site give the same sum again.
                if (extras := own_cost + crowd + site_cost) in tried:
                    continue
                tried.add(extras)
                terms = price_terms(
                    plan.table.conditions,
                    card,
                    crowd=crowd,
                    lobbying=lobbying,
                    shares_symbol=site.shares_symbol,
                    new_site=new_site,
                    own_cost=own_cost,
                )
                if (due := total(terms)) not in by_amount:
                    by_amount[due] = PossibleSum(
                        due,
                        terms,
                        step.slot,
                        crowd,
                        patents,
                        site,
                        buildings,
                        lobbying,
                        token,
                        own_cost,
                    )
    return by_amount.values()


def _cashed_slots(plan: Plan, step: Cash) -> Sequence[int | None]:
    if step.slot is not None or not plan.leeway.unsaid_is_unknown:
        return (step.slot,)
    beside = [slot for slot in SLOTS_OF_GAP[step.gap] if plan.table.market[slot]]
    return beside if surely_touches_card(plan.table, step.gap) else [*beside, None]


def _lobbying(plan: Plan, step: Activate) -> Sequence[bool]:
    is_open = plan.leeway.unsaid_is_unknown and not step.lobbying and LOBBYING not in step.without
    if is_open and ownership.may_have_use_left(plan.table, plan.player, cards.NO_CROWD):
        return False, True
    return (step.lobbying,)


def _own_costs(plan: Plan, card: Card, token: NumberToken) -> Sequence[int]:
    """The money that a character asks for its effect."""
    for resource, amount in card.once.pay:
        if resource != MONEY:
            continue
        if amount == WORKERS and WORKERS in plan.player.unknown.parts:
            return range(plan.table.figures.workers, plan.table.figures.most_workers + 1)
        return (amount_of(amount, token.value, plan.player),)
    return (0,)


def _new_site_costs(
    plan: Plan, card: Card
) -> Sequence[tuple[int, int, tuple[Card, ...], Sequence[Term]]]:
    """Each cost, with the number of buildings and the supposed patents behind it, and its terms."""
    counts, found = buildings_before(plan, card, None), []
    for patents in _supposed_patents(plan, cards.SITE_DISCOUNT):
        for buildings in counts:
            terms = new_site_terms(plan.table.figures, buildings, plan.player.patents + patents)
            found.append((total(terms), buildings, patents, terms))
    return found


def _supposed_patents(plan: Plan, power: str) -> Sequence[tuple[Card, ...]]:
    """Each set of such patents that the player may own beside their sure ones, smallest first."""
    if OWNS not in plan.player.unknown.parts:
        return ((),)
    every = ownership.possible_patents(plan.table, plan.player)
    patents = [patent for patent in every if patent.power.kind == power][:_MOST_SUPPOSED_PATENTS]
    return [some for size in range(len(patents) + 1) for some in combinations(patents, size)]
