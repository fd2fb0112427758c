"""Using a building, or the round's event."""

from __future__ import annotations

from tablelog.domain.spyrium import prices, rulebook
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    Use,
    UseEvent,
)
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import POINTS, WORKERS, Card, Trade
from tablelog.domain.spyrium.plans.plan import Plan, empty_gap_fault
from tablelog.domain.spyrium.state import AVAILABLE, SPENT, USED, Table

_EVENT_FORMS = {
    cards.PLACE: "event at GAP",
    cards.USE_AGAIN: "event on BUILDING",
    cards.TRADE: "event",
}


class UsePlan(Plan):
    def __init__(self, table: Table, step: Use | UseEvent) -> None:
        super().__init__(table, step.seat)
        if isinstance(step, UseEvent):
            self._event(step)
        else:
            self._use(step.building, step.option, again=step.taylorism)
            if step.taylorism:
                self._invoke(cards.USE_AGAIN)
        self._check_funds()

    def _use(self, building: str, option: int | None, again: bool) -> None:
        player, card = self.player, self.table.figures.cards[building]
        self.why = building
        unknown = self._owns_unknown()
        if building not in player.buildings and not unknown:
            self._not_owned("no-building", building)
            self.void = True
            return
        self.relied_on.append(card.key("use"))
        if not card.options:
            self.fault("building", "no-use", {"building": building}, (card.key("use"),))
            self.void = True
            return
        was_used = building in player.used
        unsure = self._lacks(USED, rulebook.USED)
        if not unknown and not (was_used or unsure if again else player.unused(building) > 0):
            self.fault("building-used", "not-yet-used" if again else "used", {"building": building})
        index = self._option(card, option, len(card.options), "use")
        if index is None:
            return
        if (unknown or player.unused(building) > 0) and not (again and was_used):
            self.used = building
        trade, patents = prices.use_terms(player, card, card.options[index])
        if unknown:
            trade = self._whatever_the_patents(card, trade)
        if patents:
            self.relied_on += [*(patent.key("effect") for patent in patents), card.key("symbols")]
        self._trade(trade)

    def _whatever_the_patents(self, building: Card, trade: Trade) -> Trade:
        for patent in self.table.figures.cards.values():
            if patent.power.symbol in building.symbols and patent not in self.player.patents:
                if patent.power.kind == cards.NO_WORKERS and WORKERS in dict(trade.pay):
                    self.lost += (AVAILABLE, SPENT)
                    trade = trade._replace(pay=tuple(p for p in trade.pay if p[0] != WORKERS))
                elif patent.power.kind == cards.WORKER_POINTS:
                    self.lost += (POINTS,)
        return trade

    def _event(self, step: UseEvent) -> None:
        laid = self.table.current or UNKNOWN_CARD
        if self.player.event_used:
            self.fault("event-used", "event-used", {})
        self._lacks(USED, rulebook.USED)
        if laid == UNKNOWN_CARD:
            self._lose_all(rulebook.EVENT)
            self.placed = step.gap
            return
        event = self.table.figures.events[laid.card]
        kind = event.power.kind
        self.relied_on.append(event.key("effect"))
        token = self._token(event, laid, None, step.counted_as)
        self._trade(event.once, token)
        if (step.gap is None, step.building is None) != (
            kind != cards.PLACE,
            kind != cards.USE_AGAIN,
        ):
            facts = {"card": event.id, "form": _EVENT_FORMS[kind]}
            unplaced = () if step.gap is None else (("worker", self.table.round, step.seat),)
            self.fault("option", "event-form", facts, (event.key("effect"),), unplaced)
            self.void = True
        elif step.building:
            self._use(step.building, step.option, again=True)
        elif (index := self._option(event, step.option, len(event.options) or 1, "effect")) is None:
            pass
        elif step.gap is not None:
            self._place(step.gap)
        else:
            self._trade(event.options[index], token)
        self.why = event.id if step.building is None else step.building

    def _place(self, gap: int) -> None:
        self.why, self.placed = "place", gap
        self.pay[WORKERS] = self.pay.get(WORKERS, 0) + 1
        if not self.table.touches_card(gap):
            self.faults.append(empty_gap_fault(gap))
        elif self.table.holed:
            self.needs += (rulebook.MARKET,) * (not self.table.surely_touches_card(gap))

    def _option(self, card: Card, number: int | None, count: int, part: str) -> int | None:
        """The index of the option that is meant."""
        if count == 1 if number is None else 1 <= number <= count:
            return (number or 1) - 1
        facts = {"card": card.id, "option": number, "options": list(range(1, count + 1))}
        case = "option-unnamed" if number is None else "no-option"
        self.fault("option", case, facts, (card.key(part),))
        self.void = True
        return None
