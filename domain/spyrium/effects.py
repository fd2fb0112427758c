"""Carries a step out as it is written, legal or not; and opens and closes rounds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tablelog.domain.events.lines import StepEvent, TableStep
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium import choices, ownership
from tablelog.domain.spyrium.actions import (
    UNKNOWN_TOKEN,
    Action,
    Activate,
    Choose,
    Laid,
    PlaceWorker,
    UseEvent,
)
from tablelog.domain.spyrium.chance import lay_out, lay_out_unseen
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE, WORKERS, Card
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.legality import action_faults, check, plan_of
from tablelog.domain.spyrium.plans.inference import note_unknowns
from tablelog.domain.spyrium.plans.leeway import AS_WRITTEN, Leeway
from tablelog.domain.spyrium.plans.plan import Plan, most_to_spend
from tablelog.domain.spyrium.plans.ways import UNNAMED
from tablelog.domain.spyrium.state import (
    CURRENT,
    OWNS,
    SPENT,
    TOKENS,
    Player,
    Table,
    without,
)
from tablelog.domain.spyrium.stock import change, recruit, report


def open_round(table: Table, number: int, effects: Effects) -> None:
    table.clear(number)
    report(table, table.players[table.start], effects, "starts", round=number)
    for player in table.players:
        if RESIDENCE in player.unknown:
            player.lose_track_of([MONEY])
        else:
            change(
                table, player, MONEY, table.figures.residence[player.residence], "income", effects
            )
        shown = None if SPENT in player.unknown else effects
        change(table, player, WORKERS, player.owned_workers - player.workers, "new round", shown)
        if RESIDENCE in player.track_shaped:
            player.track_shaped |= {MONEY}
        player.ready()


def close_round(table: Table, effects: Effects) -> None:
    choices.lapse(table, effects)
    if table.announced and (table.current is None or CURRENT in table.unknown):
        # It was this round's event, though no line says so, and cannot come again.
        table.past_events += (table.announced.card,)
    table.over = True
    table.current = None
    table.market = [None] * len(SLOTS)
    table.gaps = [()] * len(GAPS)
    table.clear_holes()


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
            lay_out_unseen(table)
        _act(table, step, plan_of(table, step, leeway), effects, leeway)
    elif isinstance(step, Choose):
        choices.choose(table, step, effects)
    elif isinstance(step, TableStep):
        lay_out(table, step)


def repay(table: Table, seat: int, amount: int, effects: Effects) -> int | None:
    player = table.players[seat]
    most = most_to_spend(table, player, MONEY)
    if most is not None and amount > max(most, 0):
        return most
    change(table, player, MONEY, -amount, "ruling", effects)
    return None


def _act(table: Table, step: Action, plan: Plan | None, effects: Effects, leeway: Leeway) -> None:
    seat = step.seat
    player = table.players[seat]
    player.actions += 1
    if table.holed:
        note_unknowns(table, player, step, plan, leeway)
    if plan:
        _follow(table, player, step, plan, effects)
    elif isinstance(step, PlaceWorker):
        change(table, player, WORKERS, -1, "place", effects)
        table.gaps[step.gap] += (seat,)
    else:
        player.passed = player.second_phase = True
    pass_turn(table, seat, effects)


def _follow(table: Table, player: Player, step: Action, plan: Plan, effects: Effects) -> None:
    if plan.taken_back is not None:
        table.gaps[plan.taken_back] = without(table.gaps[plan.taken_back], player.seat)
    # With other figures, a step that has no effect here might have had one.
    if plan.relied_on and not player.relied_on.issuperset(plan.relied_on):
        player.relied_on = player.relied_on.union(plan.relied_on)
    if plan.discounted_by:
        player.discounted_by = player.discounted_by.union(plan.discounted_by)
    if type(step) is not UseEvent or step.switch:
        player.second_phase = True
    if plan.void:
        return
    _carry_out(table, player, step, plan, effects)
    if plan.money_changes:
        player.change_money_by_one_of(plan.money_changes)
    if plan.lost:
        # A residence effect that may have come changes nothing until it is chosen, or scores.
        player.lose_track_of({POINTS if part == RESIDENCE else part for part in plan.lost})
        table.may_choose |= {player.seat} if RESIDENCE in plan.lost else set()
    if POINTS in plan.gain or RESIDENCE in plan.gain or POINTS in plan.lost:
        choices.allow_for_bonuses(table, player)
        choices.settle(table, player, effects)


def pass_turn(table: Table, seat: int, effects: Effects) -> None:
    for turn in table.turns_after[seat]:
        table.turn = turn
        if not table.players[turn].passed:
            return
    close_round(table, effects)


def _carry_out(table: Table, player: Player, step: Action, plan: Plan, effects: Effects) -> None:
    if effects is not None and plan.bill:
        terms, amount = plan.bill
        facts = {
            "for": plan.why,
            "terms": [{"why": why, "amount": n} for why, n in terms],
            "due": sum(n for _, n in terms),
            "amount": amount,
        }
        if plan.leeway.unsaid:
            facts["seen"] = plan.sum_seen
        report(table, player, effects, "payment" if plan.card else "takings", **facts)
    if plan.open_sum:
        report(table, player, effects, "sum-unknown", **plan.open_sum)
    for resource, amount in plan.pay.items():
        change(table, player, resource, -amount, plan.why, effects)
    if plan.placed is not None:
        table.gaps[plan.placed] += (player.seat,)
    if plan.card and isinstance(step, Activate):
        _take_card(table, player, step, plan, plan.card, effects)
    if plan.used:
        player.used += (plan.used,)
        ownership.note_owned(player, plan.used)
    if type(step) is UseEvent:
        player.event_used = True
    if plan.powers:
        player.powers_used += plan.powers
    for resource, amount in plan.gain.items():
        if resource == WORKERS:
            recruit(table, player, amount, plan.why, effects)
        elif resource == RESIDENCE:
            table.residence_effects = amount
        else:
            change(table, player, resource, amount, plan.why, effects)


def _take_card(
    table: Table, player: Player, step: Activate, plan: Plan, card: Card, effects: Effects
) -> None:
    laid = table.market[step.slot]
    if plan.token is not None and player.patents and player.with_power(cards.KEEP_TOKENS):
        player.tokens += 1
    elif card.token and OWNS in player.unknown:
        player.lose_track_of([TOKENS])
    if card.kind == cards.CHARACTER:
        if plan.token == UNKNOWN_TOKEN:
            table.thinned |= {step.slot}
        elif laid and plan.token is not None:
            table.market[step.slot] = Laid(laid.card, without(laid.tokens, plan.token))
        return
    table.market[step.slot] = None
    table.thinned -= {step.slot}
    if card.kind == cards.PATENT:
        player.patents += (card,)
    else:
        if plan.sites:
            ownership.note_built_over(player, plan.sites, plan.sites_after)
        elif plan.replaced:
            player.buildings = without(player.buildings, plan.replaced)
        if plan.leeway.unsaid and not step.unused:
            _doubt_what_was_used(player, plan, card)
        elif plan.replaced and not step.unused:
            player.used = without(player.used, plan.replaced)
        player.buildings += (card.id,)
    if effects is not None:
        report(table, player, effects, "acquired", card=card.id, replaced=plan.replaced)


def _doubt_what_was_used(player: Player, plan: Plan, built: Card) -> None:
    """A note does not say whether the building that went was a used one."""
    # Of a named one that only may be gone, that matters only if the new one is of its kind.
    gone = Counter([plan.replaced or built.id] if plan.replaced or built.id in plan.sites else [])
    if UNNAMED in plan.sites:
        gone |= Counter(player.used) - Counter(player.buildings)
    for name in (gone & Counter(player.used)).elements():
        player.used, player.used_earlier = without(player.used, name), (*player.used_earlier, name)
