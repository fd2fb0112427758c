"""Works out what an action would cost and do as written, and which rules it breaks on the way.

Judging and applying both start from the plan, so they cannot disagree about a price.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.unchecked import Need
from tablelog.domain.spyrium import prices, rulebook
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Action,
    Activate,
    Cash,
    Laid,
    Place,
    Use,
    UseEvent,
)
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE, WORKERS, Card, Trade
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, SLOTS_OF_GAP
from tablelog.domain.spyrium.messages import card_label
from tablelog.domain.spyrium.prices import Term
from tablelog.domain.spyrium.rulebook import HEADCOUNT
from tablelog.domain.spyrium.scoring import stock_rests_on
from tablelog.domain.spyrium.state import AVAILABLE, OWNS, SPENT, STOCK, TOKENS, USED, Table

_EVENT_FORMS = {
    cards.PLACE: "event at GAP",
    cards.USE_AGAIN: "event on BUILDING",
    cards.TRADE: "event",
}
_SAID = {cards.NO_CROWD: "lobbying", cards.USE_AGAIN: "taylorism", cards.KEEP_TOKENS: "as"}


class Plan:
    def __init__(self, table: Table, step: Action) -> None:
        self.table = table
        self.player = table.players[step.seat]
        self.faults: list[Fault] = []
        self.void = False  # the turn is taken, with no effect beyond a worker taken back
        self.why = ""
        self.pay: dict[str, int] = {}
        self.gain: dict[str, int] = {}
        self.bill: tuple[list[Term], int] | None = None  # the arithmetic, and the sum as written
        self.taken_back: int | None = None  # the gap that a worker leaves
        self.placed: int | None = None  # the gap that a worker enters
        self.card: Card | None = None  # the card that is activated
        self.token: int | None = None  # the token taken from it
        self.replaced: str | None = None
        self.used: str | None = None  # the building that becomes used
        self.powers: tuple[str, ...] = ()
        self.relied_on: list[str] = []  # keys of edition values
        self.discounted_by: tuple[str, ...] = ()  # keys of the symbols that the sum paid rests on
        self.lost: tuple[str, ...] = ()  # what becomes unknown of the player
        self.needs: tuple[Need, ...] = ()  # what a check lacked
        self.revealed: Laid | None = None  # the card that the step names in an unknown slot
        if type(step) is Cash:
            self._cash(step)
        elif type(step) is Activate:
            self._activate(step)
        elif type(step) is Use:
            self._use(step.building, step.option, again=step.taylorism)
            if step.taylorism:
                self._invoke(cards.USE_AGAIN)
        elif type(step) is UseEvent:
            self._event(step)
        elif type(step) is Place:
            self._place(step.gap)
        else:
            self._pass(step.seat)
        if self.pay and not self.void:
            self._check_funds()

    def fault(
        self,
        rule: str,
        case: str,
        facts: Mapping[str, object],
        rests_on: tuple[str, ...] = (),
        trace: tuple[Hashable, ...] = (),
    ) -> None:
        self.faults.append(Fault(f"spyrium/{rule}", case, facts, rests_on, trace, trace))

    def _lacks(self, part: str, need: Need) -> bool:
        if part in self.player.unknown:
            self.needs += (need,)
        return part in self.player.unknown

    def _rely_on(self, power: str) -> None:
        for patent in self.player.patents:
            if patent.power.kind == power:
                self.relied_on.append(patent.key("effect"))

    def _trade(self, trade: Trade, token: int = 0) -> None:
        for side, amounts in ((self.pay, trade.pay), (self.gain, trade.gain)):
            for resource, amount in amounts:
                if isinstance(amount, int):
                    side[resource] = side.get(resource, 0) + amount
                elif (
                    token == UNKNOWN_TOKEN
                    if amount == cards.TOKEN
                    else self._lacks(WORKERS, HEADCOUNT)
                ):
                    self._lose(resource)
                else:
                    side[resource] = side.get(resource, 0) + prices.resolve(
                        amount, token, self.player
                    )

    def _lose(self, resource: str) -> None:
        self.lost += (WORKERS, AVAILABLE, SPENT) if resource == WORKERS else (resource,)

    def _lose_all(self, need: Need) -> None:
        """The step did something, and nobody knows what."""
        self.needs += (need,)
        self.lost += (*STOCK, SPENT, RESIDENCE)

    def _place(self, gap: int) -> None:
        self.why, self.placed = "place", gap
        self.pay[WORKERS] = self.pay.get(WORKERS, 0) + 1
        if not self.table.touches_card(gap):
            self.fault("empty-gap", "empty-gap", {"gap": GAPS[gap]})
        elif self.table.unchecked or self.table.thinned:
            self.needs += (rulebook.MARKET,) * (not self.table.surely_touches_card(gap))

    def _pass(self, seat: int) -> None:
        if gaps := self.table.gaps_of(seat):
            facts = {"gaps": [GAPS[gap] for gap in gaps]}
            self.fault("pass", "pass", facts, trace=(("worker", self.table.round, seat),))
        elif any(owner == seat for _, owner in self.table.unsure):
            self.needs += (rulebook.WORKER,)

    def _take_back(self, step: Cash | Activate) -> Laid | None:
        """Take the worker back, and find the card that it is taken back from."""
        table, slot = self.table, step.slot
        if step.seat in table.gaps[step.gap]:
            self.taken_back = step.gap
        elif (step.gap, step.seat) in table.unsure:
            self.needs += (rulebook.WORKER,)
        else:
            facts = {"gap": GAPS[step.gap], "gaps": [GAPS[g] for g in table.gaps_of(step.seat)]}
            case = "no-worker" if facts["gaps"] else "no-worker-at-all"
            self.fault("no-worker", case, facts, trace=(("worker", table.round, step.seat),))
        laid = None if slot is None else table.market[slot]
        named = step.card if isinstance(step, Activate) else None
        if laid == UNKNOWN_CARD or slot in table.thinned:
            self.needs += (rulebook.MARKET,)
        if laid == UNKNOWN_CARD and named:
            laid = self.revealed = Laid(named, (UNKNOWN_TOKEN,) * table.figures.cards[named].token)
        if slot is None:
            case = "slot-unnamed" if table.surely_touches_card(step.gap) else ""
        elif laid is None:
            case = "slot-empty"
        elif named not in (None, laid.card):
            case = "slot-other"
        else:
            case = "" if slot in SLOTS_OF_GAP[step.gap] else "slot-far"
        if case:
            near = [
                f"{card_label(table.conditions, c.card)} in {SLOTS[s]}"
                for s in SLOTS_OF_GAP[step.gap]
                if (c := table.market[s])
            ]
            where = {
                "gap": GAPS[step.gap],
                "slot": slot is not None and SLOTS[slot],
                "near": near or ["no card"],
            }
            self.fault("card", case, {**where, "named": named, "card": laid and laid.card})
            self.void = laid is None
        return laid

    def _cash(self, step: Cash) -> None:
        self.why = "cash"
        self._take_back(step)
        if not self.void:
            crowd = 0 if step.slot is None else self.table.crowd(step.slot, step.seat, step.gap)
            if self.player.patents:
                self._rely_on(cards.CASH_BONUS)
            terms = prices.cash_terms(self.player, crowd)
            known = (step.slot is None or self._crowd_known(step.slot)) and not self._owns_unknown()
            self.gain[MONEY] = self._settle(terms, step.got, "got", known)

    def _crowd_known(self, slot: int) -> bool:
        known = not self.table.unsure or self.table.crowd_known(slot)
        self.needs += () if known else (rulebook.CROWD,)
        return known

    def _owns_unknown(self) -> bool:
        return self._lacks(OWNS, rulebook.OWNED)

    def _activate(self, step: Activate) -> None:
        laid = self._take_back(step)
        if laid is None:
            return
        table, player = self.table, self.player
        if laid == UNKNOWN_CARD:
            self._lose_all(rulebook.MARKET)
            self.lost += (OWNS, TOKENS)
            return
        card = self.card = table.figures.cards[laid.card]
        self.why = card.id
        self.relied_on += card.keys_on_activating
        if step.replacing:
            self._replace(step, card, step.replacing)
        elif card.kind == cards.BUILDING:
            self._rely_on(cards.SITE_DISCOUNT)
        if step.lobbying:
            self._invoke(cards.NO_CROWD)
        token = self._token(card, laid, step.token, step.counted_as)
        if card.once.pay or card.once.gain:
            self._trade(card.once, token)
        crowd = table.crowd(step.slot, step.seat, step.gap)
        own_cost = self.pay.get(MONEY, 0)
        terms = prices.price_terms(
            table, player, card, crowd, self.replaced, step.lobbying, own_cost
        )
        if step.paid is not None and self.discounted_by:
            # Other symbols excuse only the one sum that they would give.
            shared = any(why == prices.SYMBOL for why, _ in terms)
            asked = table, player, card, crowd, self.replaced, step.lobbying, own_cost
            if step.paid == prices.total(prices.price_terms(*asked, shared=not shared)):
                self.relied_on += self.discounted_by
            self.discounted_by = ()
        known = MONEY not in self.lost and (step.lobbying or self._crowd_known(step.slot))
        if card.kind == cards.BUILDING and not self.replaced and self._owns_unknown():
            known = False
        if step.paid is not None and self.lost:
            self.lost = tuple(
                part for part in self.lost if part != MONEY or MONEY in dict(card.once.gain)
            )
        self.pay[MONEY] = self._settle(terms, step.paid, "paid", known)

    def _replace(self, step: Activate, card: Card, old: str) -> None:
        player, facts = self.player, {"building": old, "card": card.id}
        owned = player.unused(old) if step.unused else player.buildings.count(old)
        if card.kind != cards.BUILDING:
            self.fault("building", "replace-kind", {**facts, "kind": card.kind})
        elif owned > 0 or self._owns_unknown():
            self.replaced = old
            self._weigh_symbols(card, self.table.figures.cards[old])
        else:
            self._not_owned("no-unused" if old in player.buildings else "no-building", old)

    def _weigh_symbols(self, new: Card, old: Card) -> None:
        keys = new.key("symbols"), old.key("symbols")
        if self.table.figures.guessed:
            self.relied_on += keys
        elif new.symbols and old.symbols:
            self.discounted_by = keys

    def _not_owned(self, case: str, building: str) -> None:
        facts = {"building": building, "owned": self.player.buildings}
        case = case if self.player.buildings else "no-building-at-all"
        self.fault("building", case, facts, trace=(("building", self.player.seat, building),))

    def _invoke(self, power: str) -> None:
        patents = self.player.with_power(power)
        self.powers += (power,)
        self._rely_on(power)
        if not self._owns_unknown():
            self._lacks(USED, rulebook.USED)
        if not self.player.may_invoke(power):
            keys = tuple(patent.key("uses") for patent in patents) or tuple(
                patent.key("effect") for patent in self.player.patents
            )
            case = "patent-again" if patents else "no-patent"
            self.fault("patent", case, {"word": _SAID[power]}, keys)

    def _token(self, card: Card, laid: Laid, named: int | None, counted_as: int | None) -> int:
        """The value that the card's token has in this action."""
        if counted_as is not None:
            self._invoke(cards.KEEP_TOKENS)
        elif named is None and not card.token:
            return 0
        if card.token and UNKNOWN_TOKEN in laid.tokens:
            self.needs += (rulebook.EVENT if card.kind == cards.EVENT else rulebook.MARKET,)
            any_token = self.table.figures.token_values
            laid = laid._replace(tokens=(named,) if named and named in any_token else laid.tokens)
        there = laid.tokens if card.kind == cards.CHARACTER else laid.tokens[:1]
        if named is None and there and card.kind != cards.CHARACTER:
            token: int | None = there[0]
        else:
            token = named
        if card.token and counted_as is None and token is not None and token in there:
            self.token = token
            return token
        shown = self.table.figures.token_values if UNKNOWN_TOKEN in there else sorted(set(there))
        facts = {"card": card.id, "token": named, "tokens": shown, "as": counted_as}
        values = self.table.figures.token_values
        if not card.token:
            self.fault("token", "token-needless", facts, (card.key(cards.TOKEN),))
            return 0
        if token in there:
            self.token = token
        if token not in there and (token is not None or card.kind == cards.CHARACTER):
            case = "token-none" if not there else "token-unnamed" if token is None else "no-token"
            self.fault("token", case, facts, (card.key(cards.TOKEN),) if token is None else ())
        elif counted_as is not None and counted_as not in values:
            self.fault("token", "token-as", {**facts, "values": values}, ("board.tokens",))
        return counted_as if counted_as is not None else token or 0

    def _settle(self, terms: list[Term], written: int | None, verb: str, known: bool) -> int:
        """The sum that changes hands. Unless `known`, the terms are only a part of it."""
        if not known:
            self.lost += (MONEY,) * (written is None)
            return written or 0
        due = prices.total(terms)
        amount = due if written is None else written
        self.bill = terms, amount
        if amount != due:
            why = self.why if self.card else prices.CASHING
            facts = {"terms": prices.Arithmetic(terms), "verb": verb, "amount": amount, "why": why}
            self.faults.append(
                Fault("spyrium/payment", "payment", facts, tuple(self.relied_on), firm=True)
            )
        return amount

    def _option(self, card: Card, number: int | None, count: int, part: str) -> int | None:
        """The index of the option that is meant."""
        if count == 1 if number is None else 1 <= number <= count:
            return (number or 1) - 1
        facts = {"card": card.id, "option": number, "options": list(range(1, count + 1))}
        case = "option-unnamed" if number is None else "no-option"
        self.fault("option", case, facts, (card.key(part),))
        self.void = True
        return None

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
        if player.unused(building) > 0 and not (again and was_used):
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

    def _check_funds(self) -> None:
        player, short = self.player, []
        for resource, cost in self.pay.items():
            if cost > 0 and player.unknown and not player.knows(resource):
                self.needs += (rulebook.OF_PLAYERS[resource],)
            elif cost > 0 and cost > getattr(player, resource):
                short.append(resource)
        if short:
            facts = {
                "needs": [prices.Amount(r, self.pay[r]) for r in short],
                "has": [prices.Amount(r, getattr(player, r)) for r in short],
            }
            keys = (*self.relied_on, *stock_rests_on(self.table, player.seat, short))
            keys += self.discounted_by if MONEY in short else ()
            debts = tuple(("debt", player.seat, resource) for resource in short)
            in_debt = all(getattr(player, resource) < 0 for resource in short)
            self.faults.append(
                Fault("spyrium/funds", "funds", facts, keys, debts, debts if in_debt else ())
            )
