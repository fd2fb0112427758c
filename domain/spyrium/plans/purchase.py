"""Taking a worker back, for money or for a card. This is where a sum is held against the price."""

from __future__ import annotations

from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium import prices, rulebook
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Activate,
    Cash,
    Laid,
)
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, Card
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, SLOTS_OF_GAP
from tablelog.domain.spyrium.messages import card_label
from tablelog.domain.spyrium.plans.plan import Plan, funds_fault
from tablelog.domain.spyrium.prices import Term
from tablelog.domain.spyrium.state import OWNS, TOKENS, Table


class PurchasePlan(Plan):
    def __init__(self, table: Table, step: Cash | Activate) -> None:
        super().__init__(table, step.seat)
        if isinstance(step, Cash):
            self._cash(step)
        else:
            self._activate(step)
            self._check_funds()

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
        if not known and step.paid is None and player.knows(MONEY):
            self._check_least(terms)

    def _check_least(self, terms: list[Term]) -> None:
        """Whatever is unknown can only add to the sum, except that a site may be free."""
        sure = (prices.PRICE, prices.CROWD, prices.SYMBOL, prices.EFFECT, "lobbying")
        least = sum(amount for why, amount in terms if why in sure)
        if least > max(self.player.money, 0):
            keys = (*self.relied_on, *self.discounted_by)
            self.faults.append(funds_fault(self.table, self.player, {MONEY: least}, keys))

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
        if table.holed and (laid == UNKNOWN_CARD or slot in table.thinned):
            self.needs += (rulebook.MARKET,)
        if named and table.holed and laid == UNKNOWN_CARD:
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

    def _crowd_known(self, slot: int) -> bool:
        known = not self.table.unsure or self.table.crowd_known(slot)
        self.needs += () if known else (rulebook.CROWD,)
        return known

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
