"""Carries a step out as it is written, legal or not; and opens and closes rounds."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.events.lines import StepEvent, TableStep
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium import choices
from tablelog.domain.spyrium.actions import (
    UNKNOWN_TOKEN,
    Action,
    Activate,
    Choose,
    Laid,
    PlaceWorker,
    Purchase,
    UseEventCard,
)
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import (
    CHARACTER,
    MONEY,
    PATENT,
    POINTS,
    RESIDENCE,
    WORKERS,
    Card,
)
from tablelog.domain.spyrium.inference import ownership
from tablelog.domain.spyrium.inference.from_actions import (
    doubt_what_was_used,
    note_action,
    note_card_taken,
)
from tablelog.domain.spyrium.inference.possible import most_to_spend
from tablelog.domain.spyrium.laying_out import begin_play, lay_out
from tablelog.domain.spyrium.leeway import AS_WRITTEN, Leeway
from tablelog.domain.spyrium.legality import action_faults, check, plan_of
from tablelog.domain.spyrium.plan import Plan, PlanUnknowns, PurchasePlan, UsePlan
from tablelog.domain.spyrium.price.amount_due import total
from tablelog.domain.spyrium.price.check_purchase import note_purchase
from tablelog.domain.spyrium.state.player import Player, without
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import OWNS, SPENT, TOKENS
from tablelog.domain.spyrium.stock import change, recruit, report


def open_round(table: Table, number: int, effects: Effects) -> None:
    table.begin_round(number)
    report(table, table.players[table.turn], effects, "starts", round=number)
    for player in table.players:
        if RESIDENCE in player.unknown.parts:
            player.forget(MONEY)
        else:
            income = table.figures.residence[player.residence]
            change(table, player, MONEY, income, "income", effects)
        if SPENT not in player.unknown.parts:
            spent = player.owned_workers - player.workers
            change(table, player, WORKERS, spent, "new round", effects)
        player.ready()
    table.reliance = [reliance.after_income() for reliance in table.reliance]


def close_round(table: Table, effects: Effects) -> None:
    choices.lapse(table, effects)
    announced = table.dealt.announced
    if announced and (table.current is None or table.unknown.current_unwritten):
        # It was this round's event card, though no line says so, and cannot come again.
        table.dealt = table.dealt.plus(event_cards=(announced.card,))
    table.over = True
    table.clear_market()


def take(
    table: Table, step: StepEvent, strict: bool, effects: Effects, leeway: Leeway = AS_WRITTEN
) -> Sequence[Fault]:
    if isinstance(step, Action) and table.chooser is None and table.begun:
        # The plan that is judged is the one carried out, which saves a third of an audit.
        plan = plan_of(table, step, leeway)
        faults: Sequence[Fault] = action_faults(table, step, table, plan)
        _act(table, step, plan, effects, leeway)
    else:
        faults = check(table, step, strict, leeway)
        apply(table, step, effects, leeway)
    return faults


def apply(table: Table, step: StepEvent, effects: Effects, leeway: Leeway = AS_WRITTEN) -> None:
    if isinstance(step, Action):
        if table.chooser is not None:
            choices.lapse(table, effects)
        if not table.begun:
            begin_play(table)
        _act(table, step, plan_of(table, step, leeway), effects, leeway)
    elif isinstance(step, Choose):
        choices.choose(table, step, effects)
    elif isinstance(step, TableStep):
        lay_out(table, step)
    elif isinstance(step, Purchase):
        note_purchase(table, step, effects)


def repay(table: Table, seat: int, amount: int, effects: Effects) -> int | None:
    player = table.players[seat]
    most = most_to_spend(table, player, MONEY)
    if most is not None and amount > max(most, 0):
        return most
    change(table, player, MONEY, -amount, "ruling", effects)
    return None


def pass_turn(table: Table, seat: int, effects: Effects) -> None:
    """To the next player after this seat who has not passed. If all have, the round is over."""
    players = table.players
    for _ in players:
        seat = table.turn = (seat + 1) % len(players)
        if not players[seat].passed:
            return
    close_round(table, effects)


def _act(table: Table, step: Action, plan: Plan | None, effects: Effects, leeway: Leeway) -> None:
    seat = step.seat
    player = table.players[seat]
    player.actions += 1
    if table.unknown.has_holes:
        note_action(table, player, step, plan, leeway)
    if plan:
        _follow(table, player, step, plan, effects)
    elif isinstance(step, PlaceWorker):
        change(table, player, WORKERS, -1, "place", effects)
        table.gaps[step.gap] += (seat,)
    else:
        player.passed = player.second_phase = True
    pass_turn(table, seat, effects)


def _follow(table: Table, player: Player, step: Action, plan: Plan, effects: Effects) -> None:
    # Even if the step is void: with other figures it might have had an effect.
    if plan.relied_on:
        table.reliance[player.seat] = table.reliance[player.seat].with_keys(plan.relied_on)
    if type(step) is not UseEventCard or step.switch:
        player.second_phase = True
    purchase = plan if isinstance(plan, PurchasePlan) else None
    if purchase and purchase.taken_back is not None:
        table.gaps[purchase.taken_back] = without(table.gaps[purchase.taken_back], player.seat)
    if plan.void:
        return
    if purchase and effects is not None:
        _report_sum(table, player, purchase, effects)
    for resource, amount in plan.pay.items():
        change(table, player, resource, -amount, plan.why, effects)
    if purchase and purchase.card and isinstance(step, Activate):
        _take_card(table, player, step, purchase, purchase.card, effects)
    elif isinstance(plan, UsePlan):
        _use(table, player, step, plan)
    if plan.powers:
        player.powers_used += plan.powers
    for resource, amount in plan.gain.items():
        if resource == WORKERS:
            recruit(table, player, amount, plan.why, effects)
        elif resource == RESIDENCE:
            table.residence_effects = amount
        else:
            change(table, player, resource, amount, plan.why, effects)
    if table.unknown.has_holes:
        _forget(table, player, plan.unknown)
    if POINTS in plan.gain or RESIDENCE in plan.gain or POINTS in plan.unknown.forgotten:
        choices.allow_for_bonuses(table, player)
        choices.settle(table, player, effects)


def _forget(table: Table, player: Player, unknown: PlanUnknowns) -> None:
    if unknown.money_changes:
        player.change_money_by_one_of(unknown.money_changes)
    parts = set(unknown.forgotten)
    if RESIDENCE in parts:
        # A residence effect that may have come changes nothing until it is chosen, or scores.
        parts = (parts - {RESIDENCE}) | {POINTS}
        choices.allow_for_a_choice(table, player)
    player.forget(*parts)


def _report_sum(table: Table, player: Player, plan: PurchasePlan, effects: Effects) -> None:
    if plan.unknown.open_sum:
        report(table, player, effects, "sum-unknown", **plan.unknown.open_sum)
    if not plan.terms:
        return
    facts = {
        "for": plan.why,
        "terms": [{"why": why, "amount": amount} for why, amount in plan.terms],
        "due": total(plan.terms),
        "amount": plan.pay[MONEY] if plan.card else plan.gain[MONEY],
    }
    if plan.leeway.unsaid_is_unknown:
        facts["seen"] = plan.sum_stated
    report(table, player, effects, "payment" if plan.card else "takings", **facts)


def _use(table: Table, player: Player, step: Action, plan: UsePlan) -> None:
    if plan.placed is not None:
        table.gaps[plan.placed] += (player.seat,)
    if plan.used:
        player.used += (plan.used,)
        if plan.used not in player.buildings:
            ownership.note_owned(player, plan.used)
    if type(step) is UseEventCard:
        player.event_card_used = True


def _take_card(
    table: Table, player: Player, step: Activate, plan: PurchasePlan, card: Card, effects: Effects
) -> None:
    if plan.discount_keys:
        table.reliance[step.seat] = table.reliance[step.seat].with_discount_keys(plan.discount_keys)
    if plan.token is not None and player.with_power(cards.KEEP_TOKENS):
        player.tokens += 1
    elif card.token and OWNS in player.unknown.parts:
        player.forget(TOKENS)
    if table.unknown.has_holes:
        note_card_taken(table, step, plan, card)
    if card.kind == CHARACTER:
        laid = table.market[step.slot]
        if laid and plan.token is not None and plan.token != UNKNOWN_TOKEN:
            table.market[step.slot] = Laid(laid.card, without(laid.tokens, plan.token))
        return
    table.market[step.slot] = None
    if card.kind == PATENT:
        player.patents += (card,)
    else:
        _build(player, step, plan, card)
    if effects is not None:
        report(table, player, effects, "acquired", card=card.id, replaced=plan.replaced)


def _build(player: Player, step: Activate, plan: PurchasePlan, card: Card) -> None:
    if plan.unknown.sites:
        ownership.note_built_over(player, plan.unknown.sites, plan.unknown.sites_after)
    elif plan.replaced:
        player.buildings = without(player.buildings, plan.replaced)
    if plan.leeway.unsaid_is_unknown and not step.unused:
        doubt_what_was_used(plan, card)
    elif plan.replaced and not step.unused:
        player.used = without(player.used, plan.replaced)
    player.buildings += (card.id,)
