"""Taking a worker back, to activate a card or for cash."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import UNKNOWN_CARD, UNKNOWN_TOKEN, Activate, Cash, Laid
from tablelog.domain.spyrium.checks.funds import add_trade, check_funds
from tablelog.domain.spyrium.checks.owned_cards import invoke_patent, may_own, not_owned_fault
from tablelog.domain.spyrium.checks.tokens import check_token
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import BUILDING, MONEY, PATENT, Card
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, SLOTS_OF_GAP
from tablelog.domain.spyrium.inference.possible import surely_touches_card
from tablelog.domain.spyrium.inference.sites import UNNAMED, Site, buildings_after, possible_sites
from tablelog.domain.spyrium.leeway import Leeway
from tablelog.domain.spyrium.plan import Plan, PurchasePlan
from tablelog.domain.spyrium.price.check_payment import check_payment
from tablelog.domain.spyrium.price.possible_sums import (
    NumberToken,
    PossibleSum,
    activation_sums,
    cash_sums,
)
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import OWNS, TOKENS
from tablelog.domain.spyrium.trades import without_cost


def plan_cash(table: Table, step: Cash, leeway: Leeway) -> PurchasePlan:
    plan = PurchasePlan(table, step.seat, leeway)
    plan.why = "cash"
    _take_worker_back(plan, step)
    if step.slot is not None:
        _find_card(plan, step.gap, step.slot, None)
    elif surely_touches_card(table, step.gap) and not leeway.unsaid_is_unknown:
        _card_fault(plan, "slot-unnamed", step.gap, {})
        plan.void = True
    if not plan.void:
        plan.rely_on_patents(cards.CASH_BONUS)
        check_payment(plan, step, cash_sums(plan, step))
    return plan


def plan_activation(table: Table, step: Activate, leeway: Leeway) -> PurchasePlan:
    plan = PurchasePlan(table, step.seat, leeway)
    _take_worker_back(plan, step)
    laid = _find_card(plan, step.gap, step.slot, step.card)
    if laid is None:
        return plan
    if laid == UNKNOWN_CARD:
        plan.leave_unchecked(rulebook.CARD, SLOTS[step.slot])
        plan.forget_stock()
        plan.forget(OWNS, TOKENS)
        return plan
    card = plan.card = table.figures.cards[laid.card]
    plan.why = card.id
    plan.relied_on += card.keys_on_activating
    if step.replacing:
        _check_replacing(plan, card, step.replacing, unused=step.unused)
    elif card.kind == BUILDING:
        plan.rely_on_patents(cards.SITE_DISCOUNT)
    if step.lobbying:
        invoke_patent(plan, cards.NO_CROWD)
    _pay_and_gain(plan, step, card, laid)
    check_funds(plan, plan.discount_keys)
    return plan


def _pay_and_gain(plan: PurchasePlan, step: Activate, card: Card, laid: Laid) -> None:
    tokens = check_token(plan, card, laid, step.token, step.counted_as, step.without)
    sites = possible_sites(plan, step, card)
    if len(sites) > 1 or sites[0].replaced:
        _rely_on_symbols(plan, step, card, sites, tokens)
    has_holes = plan.table.unknown.has_holes
    if not has_holes:
        # Only for the order in which the costs are listed: the card's own come before its price.
        for resource, _ in card.once.pay:
            plan.pay[resource] = 0

    fitting = check_payment(plan, step, activation_sums(plan, step, card, sites, tokens))

    token = fitting[0].token.value
    if has_holes:
        _learn_from_the_sum(plan, step, card, fitting)
        if any(each.token.value != token for each in fitting):
            token = UNKNOWN_TOKEN
    if card.once.pay:
        add_trade(plan, without_cost(card.once, MONEY), token)  # Its money is part of the price.
    elif card.once.gain:
        add_trade(plan, card.once, token)


def _learn_from_the_sum(
    plan: PurchasePlan, step: Activate, card: Card, fitting: Sequence[PossibleSum]
) -> None:
    """What the line leaves unsaid is known after all if every sum that fits agrees on it."""
    if not step.lobbying and all(each.lobbying for each in fitting):
        plan.powers += (cards.NO_CROWD,)
    if all(each.token.by_commerce for each in fitting):
        plan.powers += (cards.KEEP_TOKENS,)
    sites = list(dict.fromkeys(each.site.replaced for each in fitting))
    if card.kind == BUILDING:
        plan.unknown.sites = sites
        plan.unknown.sites_after = buildings_after(plan, card, sites)
    if len(sites) == 1 and sites != [UNNAMED]:
        plan.replaced = sites[0]


def _rely_on_symbols(
    plan: PurchasePlan,
    step: Activate,
    card: Card,
    sites: Sequence[Site],
    tokens: Sequence[NumberToken],
) -> None:
    """Where two cards' symbols decide the sum, it rests on what the edition says of them."""
    figures = plan.table.figures
    for site in sites:
        old = figures.cards.get(site.replaced or "")
        if old is None or not (figures.guessed or (card.symbols and old.symbols)):
            continue
        keys = card.key("symbols"), old.key("symbols")
        if figures.guessed and plan.replaced:
            plan.relied_on += keys
        elif step.paid is None:
            plan.discount_keys += keys
        else:
            # Other symbols excuse only a sum that they would give.
            otherwise = Site(site.replaced, not site.shares_symbol)
            sums = activation_sums(plan, step, card, [otherwise], tokens)
            if any(each.due == step.paid for each in sums):
                plan.relied_on += keys


def _take_worker_back(plan: PurchasePlan, step: Cash | Activate) -> None:
    table = plan.table
    if step.seat in table.gaps[step.gap]:
        plan.taken_back = step.gap
    elif (step.gap, step.seat) in table.unknown.workers:
        plan.leave_unchecked(rulebook.WORKER, GAPS[step.gap])
    else:
        gaps = [GAPS[gap] for gap in table.gaps_of(step.seat)]
        case = "no-worker" if gaps else "no-worker-at-all"
        facts = {"gap": GAPS[step.gap], "gaps": gaps}
        plan.fault("no-worker", case, facts, trace=(("worker", table.round, step.seat),))


def _find_card(plan: PurchasePlan, gap: int, slot: int, named: str | None) -> Laid | None:
    """The card in the slot, whether or not it is the named one and touches the gap."""
    table = plan.table
    laid = table.market[slot]
    if table.unknown.has_holes and (laid == UNKNOWN_CARD or slot in table.unknown.slots):
        plan.leave_unchecked(rulebook.MARKET)
        if named and laid == UNKNOWN_CARD:
            tokens = (UNKNOWN_TOKEN,) if table.figures.cards[named].token else ()
            laid = plan.unknown.revealed = Laid(named, tokens)
    if laid is None:
        _card_fault(plan, "slot-empty", gap, {"slot": SLOTS[slot]})
        plan.void = True
    elif named is not None and named != laid.card:
        facts = {"slot": SLOTS[slot], "named": named, "card": laid.card}
        _card_fault(plan, "slot-other", gap, facts)
    elif slot not in SLOTS_OF_GAP[gap]:
        _card_fault(plan, "slot-far", gap, {"slot": SLOTS[slot]})
    return laid


def _card_fault(plan: Plan, case: str, gap: int, facts: Mapping[str, str]) -> None:
    market = plan.table.market
    touched = [(laid.card, slot) for slot in SLOTS_OF_GAP[gap] if (laid := market[slot])]
    plan.fault("card", case, {**facts, "gap": GAPS[gap], "touched": touched})


def _check_replacing(plan: PurchasePlan, card: Card, old: str, *, unused: bool) -> None:
    if card.kind != BUILDING:
        case = "replace-with-patent" if card.kind == PATENT else "replace-with-character"
        plan.fault("building", case, {"building": old, "card": card.id})
    elif may_own(plan, old, unused=unused):
        plan.replaced = old
    else:
        not_owned_fault(plan, old)
