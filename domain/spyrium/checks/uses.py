"""Using a building, or the round's event card."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import UNKNOWN_CARD, UNKNOWN_TOKEN, Use, UseEventCard
from tablelog.domain.spyrium.checks.funds import add_one_of, add_trade, check_funds
from tablelog.domain.spyrium.checks.owned_cards import invoke_patent, may_own, not_owned_fault
from tablelog.domain.spyrium.checks.placing_and_passing import empty_gap_fault
from tablelog.domain.spyrium.checks.tokens import check_token
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import POINTS, WORKERS, Card, Trade
from tablelog.domain.spyrium.inference import ownership
from tablelog.domain.spyrium.inference.possible import surely_touches_card
from tablelog.domain.spyrium.leeway import Leeway
from tablelog.domain.spyrium.plan import Plan, UsePlan
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import AVAILABLE, OWNS, SPENT, USED
from tablelog.domain.spyrium.trades import patents_for, with_patents, without_cost

_FORMS_OF_THE_LINE = {
    cards.PLACE: "event at GAP",
    cards.USE_AGAIN: "event on BUILDING",
    cards.TRADE: "event",
}


def plan_use(table: Table, step: Use, leeway: Leeway) -> UsePlan:
    plan = UsePlan(table, step.seat, leeway)
    again = step.taylorism or (leeway.unsaid_is_unknown and _needs_taylorism(plan, step.building))
    _use_building(plan, step.building, step.option, again=again)
    if again:
        invoke_patent(plan, cards.USE_AGAIN)
    check_funds(plan)
    return plan


def plan_event_card(table: Table, step: UseEventCard, leeway: Leeway) -> UsePlan:
    plan = UsePlan(table, step.seat, leeway)
    if plan.player.event_card_used:
        plan.fault("event-used", "event-used", {})
    if USED in plan.player.unknown.parts:
        plan.leave_unchecked(rulebook.USED)
    target_is_unknown = leeway.unsaid_is_unknown and step.gap is None and step.building is None
    laid = table.current
    if laid is None or laid == UNKNOWN_CARD:
        plan.leave_unchecked(rulebook.WHICH_EVENT_CARD)
        plan.forget_stock()
        plan.placed, plan.unknown.placed_anywhere = step.gap, target_is_unknown
        return plan
    card = table.figures.event_cards[laid.card]
    plan.relied_on.append(card.key("effect"))
    tokens = check_token(plan, card, laid, None, step.counted_as, step.without)
    token = tokens[0].value if len(tokens) == 1 else UNKNOWN_TOKEN
    if card.once.pay:
        add_trade(plan, card.once, token)
    if target_is_unknown and card.power.kind != cards.TRADE:
        plan.leave_unchecked(rulebook.OPTION)
        plan.forget_stock()
        plan.unknown.placed_anywhere = card.power.kind == cards.PLACE
    else:
        _use_event_card(plan, step, card, token)
    plan.why = card.id if step.building is None else step.building
    check_funds(plan)
    return plan


def _use_event_card(plan: UsePlan, step: UseEventCard, card: Card, token: int) -> None:
    kind = card.power.kind
    gap_fits = (step.gap is not None) == (kind == cards.PLACE)
    building_fits = (step.building is not None) == (kind == cards.USE_AGAIN)
    if not (gap_fits and building_fits):
        facts = {"card": card.id, "form": _FORMS_OF_THE_LINE[kind]}
        unplaced = () if step.gap is None else (("worker", plan.table.round, step.seat),)
        plan.fault("option", "event-form", facts, (card.key("effect"),), unplaced)
        plan.void = True
    elif step.building:
        _use_building(plan, step.building, step.option, again=True)
    elif options := _options_meant(plan, card, step.option, "effect"):
        if step.gap is None:
            add_one_of(plan, options, token)
        else:
            _place_worker(plan, step.gap)


def _place_worker(plan: UsePlan, gap: int) -> None:
    plan.placed = gap
    plan.pay[WORKERS] = plan.pay.get(WORKERS, 0) + 1
    if not plan.table.touches_card(gap):
        plan.faults.append(empty_gap_fault(gap))
    elif plan.table.unknown.has_holes and not surely_touches_card(plan.table, gap):
        plan.leave_unchecked(rulebook.MARKET)


def _needs_taylorism(plan: Plan, building: str) -> bool:
    """Whether every copy is used, and the player may have the patent to use one again."""
    table, player = plan.table, plan.player
    most = ownership.most_copies(player, building)
    own_are_used = most is not None and 0 < most <= player.used.count(building)
    if not own_are_used and not ownership.all_copies_used(table, player, building):
        return False
    return ownership.may_have_use_left(table, player, cards.USE_AGAIN)


def _use_building(plan: UsePlan, building: str, option: int | None, *, again: bool) -> None:
    player, card = plan.player, plan.table.figures.cards[building]
    plan.why = building
    if not _check_usable(plan, card):
        plan.void = True
        return
    was_used = player.copies_used(building) > 0
    has_unused = may_own(plan, building, unused=True)
    if has_unused and was_used and not again:
        has_unused = _may_be_another_copy(plan, building)
    use_is_unknown = USED in player.unknown.parts
    if use_is_unknown:
        plan.leave_unchecked(rulebook.USED)
    if again and not (was_used or use_is_unknown):
        plan.fault("building-used", "not-yet-used", {"building": building})
    elif not again and not has_unused:
        plan.fault("building-used", "used", {"building": building})
    options = _options_meant(plan, card, option, "use")
    if not options:
        return
    if has_unused and not (again and was_used):
        plan.used = building
    if patents := patents_for(player, card):
        plan.relied_on += [patent.key("effect") for patent in patents]
        plan.relied_on.append(card.key("symbols"))
        options = [with_patents(player, card, trade) for trade in options]
    if OWNS in player.unknown.parts:
        options = [_allow_for_unknown_patents(plan, card, trade) for trade in options]
    add_one_of(plan, options)


def _check_usable(plan: Plan, card: Card) -> bool:
    """Whether the player can own the building, and it has a use."""
    if not may_own(plan, card.id):
        not_owned_fault(plan, card.id)
        return False
    if card.id not in plan.player.buildings and ownership.is_elsewhere(
        plan.table, plan.player, card
    ):
        keys, trace = (card.key("copies"),), (("building", plan.player.seat, card.id),)
        plan.fault("building", "building-elsewhere", {"building": card.id}, keys, trace)
        return False
    plan.relied_on.append(card.key("use"))
    if not card.options:
        plan.fault("building", "no-use", {"building": card.id}, (card.key("use"),))
        return False
    return True


def _may_be_another_copy(plan: Plan, building: str) -> bool:
    player = plan.player
    if ownership.all_copies_used(plan.table, player, building):
        return False
    sure_ones_are_used = player.buildings.count(building) <= player.copies_used(building)
    if sure_ones_are_used and building in player.unknown.used_earlier:
        plan.leave_unchecked(rulebook.SECOND_COPY)
    return True


def _allow_for_unknown_patents(plan: Plan, building: Card, trade: Trade) -> Trade:
    for patent in ownership.possible_patents(plan.table, plan.player):
        if patent.power.symbol not in building.symbols:
            continue
        if patent.power.kind == cards.NO_WORKERS and WORKERS in dict(trade.pay):
            plan.forget(AVAILABLE, SPENT)
            trade = without_cost(trade, WORKERS)
        elif patent.power.kind == cards.WORKER_POINTS:
            plan.forget(POINTS)
    return trade


def _options_meant(plan: Plan, card: Card, number: int | None, part: str) -> Sequence[Trade]:
    """Empty if the line is at fault. `part` is the edition's value that gives the options."""
    options = card.options or (Trade(),)
    if number is None and (len(options) == 1 or plan.leeway.unsaid_is_unknown):
        return options
    if number is not None and 1 <= number <= len(options):
        return [options[number - 1]]
    facts = {"card": card.id, "option": number, "options": list(range(1, len(options) + 1))}
    case = "option-unnamed" if number is None else "no-option"
    plan.fault("option", case, facts, (card.key(part),))
    plan.void = True
    return ()
