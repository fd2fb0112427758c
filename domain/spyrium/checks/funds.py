"""What an action pays and gains, and whether its player can meet the cost."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import UNKNOWN_TOKEN
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, WORKERS, Trade
from tablelog.domain.spyrium.inference.possible import most_to_spend
from tablelog.domain.spyrium.plan import Plan
from tablelog.domain.spyrium.scoring import stock_rests_on
from tablelog.domain.spyrium.state.player import Player
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import AVAILABLE, SPENT
from tablelog.domain.spyrium.trades import amount_of


class Shortfall(NamedTuple):
    resource: str
    cost: int
    may_cost_more: bool
    stock: int
    may_have_less: bool


def add_trade(plan: Plan, trade: Trade, token: int = 0) -> None:
    for side, amounts in ((plan.pay, trade.pay), (plan.gain, trade.gain)):
        for resource, amount in amounts:
            if isinstance(amount, int):
                side[resource] = side.get(resource, 0) + amount
            elif amount == cards.TOKEN and token == UNKNOWN_TOKEN:
                _forget(plan, resource)
            elif amount == WORKERS and WORKERS in plan.player.unknown.parts:
                plan.leave_unchecked(rulebook.HEADCOUNT)
                _forget(plan, resource)
            else:
                side[resource] = side.get(resource, 0) + amount_of(amount, token, plan.player)


def add_one_of(plan: Plan, trades: Sequence[Trade], token: int = 0) -> None:
    """If there are several, the line does not say which option was taken."""
    if len(trades) == 1:
        add_trade(plan, trades[0], token)
        return
    plan.leave_unchecked(rulebook.OPTION)
    for trade in trades:
        for resource, _ in trade.gain:
            _forget(plan, resource)
        for resource, _ in trade.pay:
            if resource == WORKERS:
                plan.forget(AVAILABLE, SPENT)
            else:
                plan.forget(resource)
            costs = [dict(other.pay).get(resource, 0) for other in trades]
            least = min(cost if isinstance(cost, int) else 0 for cost in costs)
            plan.costs_at_least(resource, plan.pay.get(resource, 0) + least)


def _forget(plan: Plan, resource: str) -> None:
    if resource == WORKERS:
        plan.forget(WORKERS, AVAILABLE, SPENT)
    else:
        plan.forget(resource)


def check_funds(plan: Plan, discount_keys: Sequence[str] = ()) -> None:
    """`discount_keys` are those of the symbols that the money to pay rests on."""
    table, player, least_costs = plan.table, plan.player, plan.unknown.least_costs
    costs = {**plan.pay, **least_costs} if least_costs else plan.pay
    unmet = {}
    for resource, cost in costs.items():
        if cost <= 0:
            continue
        most = most_to_spend(table, player, resource)
        if most is not None and cost > most:
            unmet[resource] = cost
        elif player.unknown.parts and not player.knows(resource):
            plan.leave_unchecked(rulebook.FUNDS[resource])
    if unmet and not plan.void:
        keys = [*plan.relied_on, *discount_keys] if MONEY in unmet else plan.relied_on
        plan.faults.append(funds_fault(table, player, unmet, keys, least_costs))


def funds_fault(
    table: Table,
    player: Player,
    unmet: Mapping[str, int],
    keys: Sequence[str] = (),
    may_cost_more: Collection[str] = (),
) -> Fault:
    """`unmet` has each cost that the player cannot meet, by resource."""
    shortfalls = []
    for resource, cost in unmet.items():
        stock = most_to_spend(table, player, resource) or 0
        shortfalls.append(
            Shortfall(resource, cost, resource in may_cost_more, stock, not player.knows(resource))
        )
    rests_on = (*keys, *stock_rests_on(table, player.seat, unmet))
    debts = tuple(("debt", player.seat, resource) for resource in unmet)
    follows = debts if all(shortfall.stock < 0 for shortfall in shortfalls) else ()
    return Fault("spyrium/funds", "funds", {"shortfalls": shortfalls}, rests_on, debts, follows)
