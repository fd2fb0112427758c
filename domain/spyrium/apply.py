"""Carries a step out as it is written, legal or not; and opens and closes rounds."""

from __future__ import annotations

from tablelog.domain.events import Step, TableStep
from tablelog.domain.outcomes import Effects
from tablelog.domain.spyrium import cards, choices
from tablelog.domain.spyrium.cards import MONEY, POINTS, RESIDENCE, WORKERS, Card
from tablelog.domain.spyrium.chance import lay_out
from tablelog.domain.spyrium.grid import GAPS, SLOTS
from tablelog.domain.spyrium.plans import Plan
from tablelog.domain.spyrium.steps import Action, Activate, Choose, Laid, Pass, Place, UseEvent
from tablelog.domain.spyrium.stock import change, recruit, report
from tablelog.domain.spyrium.table import Player, Table, without

# What these do is the same, whatever rules they break.
NEED_NO_PLAN = frozenset((Place, Pass))


def open_round(table: Table, number: int, effects: Effects) -> None:
    table.clear(number)
    report(table, table.players[table.start], effects, "starts", round=number)
    for player in table.players:
        shown = effects if player.district_known else None
        change(table, player, MONEY, table.figures.residence[player.residence], "income", shown)
        change(table, player, WORKERS, player.owned_workers - player.workers, "new round", shown)
        if RESIDENCE in player.track_shaped:
            player.track_shaped |= {MONEY}
        player.ready()


def close_round(table: Table, effects: Effects) -> None:
    choices.lapse(table, effects)
    if table.announced and table.current is None:
        # It was this round's event, though no line says so, and cannot come again.
        table.past_events += (table.announced.card,)
    table.over = True
    table.current = None
    table.market = [None] * len(SLOTS)
    table.gaps = [()] * len(GAPS)


def apply(table: Table, step: Step, effects: Effects) -> None:
    if isinstance(step, TableStep):
        lay_out(table, step)
    elif isinstance(step, Choose):
        choices.choose(table, step, effects)
    else:
        if table.chooser is not None:
            choices.lapse(table, effects)
        action: Action = step  # type: ignore[assignment]
        act(table, action, None if type(step) in NEED_NO_PLAN else Plan(table, action), effects)


def act(table: Table, step: Action, plan: Plan | None, effects: Effects) -> None:
    seat, players = step.seat, table.players
    player = players[seat]
    table.begun = True
    player.actions += 1
    if not player.district_known:
        player.acted_unseen = player.owns_untold = True
        player.points_known, effects = False, None
    if type(step) is Place:
        if effects is None:
            player.workers -= 1
        else:
            change(table, player, WORKERS, -1, "place", effects)
        table.gaps[step.gap] += (seat,)
    elif type(step) is Pass:
        player.passed = player.second_phase = True
    elif plan:
        if plan.taken_back is not None:
            table.gaps[plan.taken_back] = without(table.gaps[plan.taken_back], seat)
        # With other figures, a step that has no effect here might have had one.
        if plan.relied_on and not player.relied_on.issuperset(plan.relied_on):
            player.relied_on = player.relied_on.union(plan.relied_on)
        if plan.discounted_by:
            player.discounted_by = player.discounted_by.union(plan.discounted_by)
        if not plan.void:
            _carry_out(table, player, step, plan, effects)
        if type(step) is not UseEvent or step.switch:
            player.second_phase = True
    for turn in table.turns_after[seat]:
        table.turn = turn
        if not players[turn].passed:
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
        report(table, player, effects, "payment" if plan.card else "takings", **facts)
    for resource, amount in plan.pay.items():
        change(table, player, resource, -amount, plan.why, effects)
    if plan.placed is not None:
        table.gaps[plan.placed] += (player.seat,)
    if plan.card and isinstance(step, Activate):
        _take_card(table, player, step, plan, plan.card, effects)
    if plan.used:
        player.used += (plan.used,)
    if type(step) is UseEvent:
        player.event_used = True
    if plan.powers:
        player.powers_used += plan.powers
    if not plan.gain:
        return
    for resource, amount in plan.gain.items():
        if resource == WORKERS:
            recruit(table, player, amount, plan.why, effects)
        elif resource == RESIDENCE:
            table.residence_effects = amount
        else:
            change(table, player, resource, amount, plan.why, effects)
    if POINTS in plan.gain or RESIDENCE in plan.gain:
        # Without the points, nobody knows whether the second bonus has just come.
        player.stock_known &= player.points_known
        choices.settle(table, player, effects)


def _take_card(
    table: Table, player: Player, step: Activate, plan: Plan, card: Card, effects: Effects
) -> None:
    laid = table.market[step.slot]
    if plan.token is not None and player.patents and player.with_power(cards.KEEP_TOKENS):
        player.tokens += 1
    if card.kind == cards.CHARACTER:
        if laid and plan.token is not None:
            table.market[step.slot] = Laid(laid.card, without(laid.tokens, plan.token))
        return
    table.market[step.slot] = None
    if card.kind == cards.PATENT:
        player.patents += (card,)
    else:
        if plan.replaced:
            player.buildings = without(player.buildings, plan.replaced)
            player.used = player.used if step.unused else without(player.used, plan.replaced)
        player.buildings += (card.id,)
    if effects is not None:
        report(table, player, effects, "acquired", card=card.id, replaced=plan.replaced)
