"""Using a building, or the round's event."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.spyrium import ownership, prices, rulebook
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Use,
    UseEvent,
)
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import POINTS, WORKERS, Card, Trade
from tablelog.domain.spyrium.plans.leeway import Leeway
from tablelog.domain.spyrium.plans.plan import Plan, empty_gap_fault
from tablelog.domain.spyrium.state import AVAILABLE, OWNS, SPENT, USED, Table

_EVENT_FORMS = {
    cards.PLACE: "event at GAP",
    cards.USE_AGAIN: "event on BUILDING",
    cards.TRADE: "event",
}


class UsePlan(Plan):
    def __init__(self, table: Table, step: Use | UseEvent, leeway: Leeway) -> None:
        super().__init__(table, step.seat, leeway)
        if isinstance(step, UseEvent):
            self._event(step)
        else:
            again = step.taylorism or self._needs_unsaid_taylorism(step.building)
            self._use(step.building, step.option, again=again)
            if again:
                self._invoke(cards.USE_AGAIN)
        self._check_funds()

    def _needs_unsaid_taylorism(self, building: str) -> bool:
        player = self.player
        if not self.leeway.unsaid:
            return False
        most = ownership.most_copies(player, building)
        all_used = most is not None and 0 < most <= player.used.count(building)
        all_used |= ownership.all_copies_used(self.table, player, building)
        return all_used and ownership.may_invoke(self.table, player, cards.USE_AGAIN)

    def _use(self, building: str, option: int | None, again: bool) -> None:
        player, card = self.player, self.table.figures.cards[building]
        self.why = building
        if not self._may_own(building):
            self._not_owned("no-building", building)
            self.void = True
            return
        if ownership.is_elsewhere(self.table, player, card):
            trace = (("building", player.seat, building),)
            self.fault(
                "building",
                "building-elsewhere",
                {"building": building},
                (card.key("copies"),),
                trace,
            )
            self.void = True
            return
        self.relied_on.append(card.key("use"))
        if not card.options:
            self.fault("building", "no-use", {"building": building}, (card.key("use"),))
            self.void = True
            return
        was_used = player.copies_used(building) > 0
        is_fresh = self._may_own(building, unused=True)
        if is_fresh and was_used and not again:
            is_fresh = self._may_be_another_copy(card)
        unsure = self._lacks(USED, rulebook.USED)
        if not (was_used or unsure if again else is_fresh):
            self.fault("building-used", "not-yet-used" if again else "used", {"building": building})
        options = self._options(card, option, "use")
        if not options:
            return
        if is_fresh and not (again and was_used):
            self.used = building
        trades = []
        for written in options:
            trade, patents = prices.use_terms(player, card, written)
            if OWNS in player.unknown:
                trade = self._whatever_the_patents(card, trade)
            if patents:
                self.relied_on += [*(p.key("effect") for p in patents), card.key("symbols")]
            trades.append(trade)
        self._trade_one_of(trades)

    def _may_be_another_copy(self, card: Card) -> bool:
        player = self.player
        if ownership.all_copies_used(self.table, player, card.id):
            return False
        used = player.copies_used(card.id)
        if card.id in player.used_earlier and player.buildings.count(card.id) <= used:
            self._need(rulebook.SECOND_COPY)
        return True

    def _whatever_the_patents(self, building: Card, trade: Trade) -> Trade:
        for patent in ownership.possible_patents(self.table, self.player):
            if patent.power.symbol in building.symbols:
                if patent.power.kind == cards.NO_WORKERS and WORKERS in dict(trade.pay):
                    self.lost += (AVAILABLE, SPENT)
                    trade = trade._replace(pay=tuple(p for p in trade.pay if p[0] != WORKERS))
                elif patent.power.kind == cards.WORKER_POINTS:
                    self.lost += (POINTS,)
        return trade

    def _trade_one_of(self, trades: Sequence[Trade], token: int = 0) -> None:
        if len(trades) == 1:
            self._trade(trades[0], token)
            return
        self._need(rulebook.OPTION)
        for trade in trades:
            for resource, _ in trade.gain:
                self._lose(resource)
            for resource, _ in trade.pay:
                self.lost += (AVAILABLE, SPENT) if resource == WORKERS else (resource,)
                costs = [dict(other.pay).get(resource, 0) for other in trades]
                least = min(cost if isinstance(cost, int) else 0 for cost in costs)
                self.pay_at_least[resource] = self.pay.get(resource, 0) + least

    def _event(self, step: UseEvent) -> None:
        laid, unsaid = self.table.current or UNKNOWN_CARD, self.leeway.unsaid
        if self.player.event_used:
            self.fault("event-used", "event-used", {})
        self._lacks(USED, rulebook.USED)
        names_no_target = step.gap is None and step.building is None
        if laid == UNKNOWN_CARD:
            self._lose_all(rulebook.EVENT)
            self.placed, self.placed_anywhere = step.gap, unsaid and names_no_target
            return
        event = self.table.figures.events[laid.card]
        kind = event.power.kind
        self.relied_on.append(event.key("effect"))
        tokens = self._tokens(event, laid, None, step.counted_as, step.without)
        token = tokens[0].value if len(tokens) == 1 else UNKNOWN_TOKEN
        self._trade(event.once, token)
        if unsaid and names_no_target and kind != cards.TRADE:
            self._lose_all(rulebook.OPTION)
            self.placed_anywhere = kind == cards.PLACE
        elif (step.gap is None, step.building is None) != (
            kind != cards.PLACE,
            kind != cards.USE_AGAIN,
        ):
            facts = {"card": event.id, "form": _EVENT_FORMS[kind]}
            unplaced = () if step.gap is None else (("worker", self.table.round, step.seat),)
            self.fault("option", "event-form", facts, (event.key("effect"),), unplaced)
            self.void = True
        elif step.building:
            self._use(step.building, step.option, again=True)
        elif not (options := self._options(event, step.option, "effect")):
            pass
        elif step.gap is not None:
            self._place(step.gap)
        else:
            self._trade_one_of(options, token)
        self.why = event.id if step.building is None else step.building

    def _place(self, gap: int) -> None:
        self.why, self.placed = "place", gap
        self.pay[WORKERS] = self.pay.get(WORKERS, 0) + 1
        if not self.table.touches_card(gap):
            self.faults.append(empty_gap_fault(gap))
        elif self.table.holed and not self.table.surely_touches_card(gap):
            self._need(rulebook.MARKET)

    def _options(self, card: Card, number: int | None, part: str) -> Sequence[Trade]:
        """Those that can be meant; none if the line is at fault."""
        options = card.options or (Trade(),)
        if number is None and (len(options) == 1 or self.leeway.unsaid):
            return options
        if number is not None and 1 <= number <= len(options):
            return [options[number - 1]]
        facts = {"card": card.id, "option": number, "options": list(range(1, len(options) + 1))}
        case = "option-unnamed" if number is None else "no-option"
        self.fault("option", case, facts, (card.key(part),))
        self.void = True
        return ()
