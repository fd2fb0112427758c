"""Taking a worker back, for money or for a card. This is where a sum is held against the price."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tablelog.domain.rules.bounds import Bounds
from tablelog.domain.rules.faults import Fault, WrongSum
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
from tablelog.domain.spyrium.plans import ways
from tablelog.domain.spyrium.plans.leeway import Leeway
from tablelog.domain.spyrium.plans.open_sums import OpenSum
from tablelog.domain.spyrium.plans.plan import Plan, most_to_spend
from tablelog.domain.spyrium.plans.ways import Filling, Sums, Way
from tablelog.domain.spyrium.prices import Term
from tablelog.domain.spyrium.state import OWNS, TOKENS, Table
from tablelog.domain.text.phrases import listed


class PurchasePlan(Plan):
    def __init__(self, table: Table, step: Cash | Activate, leeway: Leeway) -> None:
        super().__init__(table, step.seat, leeway)
        self._step = step
        if isinstance(step, Cash):
            self._written, self._side = step.got, self.gain
            self._cash(step)
        else:
            self._written, self._side = step.paid, self.pay
            self._activate(step)
            self._check_funds()
        self.sum_seen = self._written is not None

    def _cash(self, step: Cash) -> None:
        table, self.why = self.table, "cash"
        self._take_back(step)
        if self.void:
            return
        if self.player.patents:
            self._rely_on(cards.CASH_BONUS)
        if table.holed:
            is_open = step.slot is None and self.leeway.unsaid
            slots = ways.cash_slots(table, step.gap) if is_open else [step.slot]
            sums = ways.cash_sums(table, step, slots)
            self._settle_among(sums, partial(ways.cash_terms, self.player))
        else:
            crowd = 0 if step.slot is None else table.crowd(step.slot, step.seat, step.gap)
            self._settle(prices.cash_terms(self.player, crowd))

    def _activate(self, step: Activate) -> None:
        laid = self._take_back(step)
        if laid is None:
            return
        table, player = self.table, self.player
        if laid == UNKNOWN_CARD:
            self._lose_all(rulebook.CARD, SLOTS[step.slot])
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
        if table.holed:
            self._activate_among_unknowns(step, card, laid)
            return
        token = self._token(card, laid, step.token, step.counted_as)
        if card.once.pay or card.once.gain:
            self._trade(card.once, token)
        crowd = table.crowd(step.slot, step.seat, step.gap)
        asked = table, player, card, crowd, self.replaced, step.lobbying, self.pay.get(MONEY, 0)
        terms = prices.price_terms(*asked)
        if step.paid is not None and self.discounted_by:
            # Other symbols excuse only the one sum that they would give.
            shared = any(why == prices.SYMBOL for why, _ in terms)
            if step.paid == prices.total(prices.price_terms(*asked, shared=not shared)):
                self.relied_on += self.discounted_by
            self.discounted_by = ()
        self._settle(terms)

    def _activate_among_unknowns(self, step: Activate, card: Card, laid: Laid) -> None:
        purchase = ways.Purchase(self.table, step, card, self.leeway)
        tokens = self._tokens(card, laid, step.token, step.counted_as, step.without)
        sums = purchase.sums(self.replaced, tokens)
        self._allow_for_symbols(purchase, sums)
        possible = self._settle_among(sums, purchase.terms)
        values = {way.token.value for way in possible}
        other_costs = tuple(cost for cost in card.once.pay if cost[0] != MONEY)
        token = values.pop() if len(values) == 1 else UNKNOWN_TOKEN
        self._trade(card.once._replace(pay=other_costs), token)
        if not step.lobbying and all(way.lobbying for way in possible):
            self.powers += (cards.NO_CROWD,)
        if all(way.token.by_commerce for way in possible):
            self.powers += (cards.KEEP_TOKENS,)
        sites = list(dict.fromkeys(way.site.replaced for way in possible))
        if card.kind == cards.BUILDING:
            self.sites, self.sites_after = sites, purchase.sites_after(sites)
        if len(sites) == 1 and sites != [ways.UNNAMED]:
            self.replaced = sites[0]

    def _allow_for_symbols(self, purchase: ways.Purchase, sums: Sums) -> None:
        """Where two cards' symbols decide the sum, it rests on what the edition says of them."""
        new, known = purchase.card, self.table.figures.cards
        self.discounted_by = ()
        for way in sums:
            old = known.get(way.site.replaced or "")
            if old is None or not (self.table.figures.guessed or (new.symbols and old.symbols)):
                continue
            keys = new.key("symbols"), old.key("symbols")
            otherwise = way._replace(site=way.site._replace(shared=not way.site.shared))
            if self._written is None:
                self.discounted_by += keys
            elif self._written in purchase.sums_of(otherwise):
                self.relied_on += keys

    def _settle(self, terms: list[Term]) -> None:
        due = prices.total(terms)
        amount = self._side[MONEY] = due if self._written is None else self._written
        self.bill = terms, amount
        if amount != due:
            self._wrong_sum("payment", amount, Bounds.of([due]), terms=prices.Arithmetic(terms))

    def _settle_among(self, sums: Sums, terms_of: Callable[[Filling], list[Term]]) -> list[Way]:
        """A sum is wrong only if no way gives it. Gives the ways that the step can have gone."""
        sums = self._believable(sums)
        amounts, written = {due for own in sums.values() for due in own}, self._written
        reasons, bounds = OpenSum(self.table, self._step, sums), Bounds.of(amounts)
        fitting = [way for way, own in sums.items() if written in own] or list(sums)
        if bounds.exact is not None:
            self._settle(terms_of(reasons.plainest(bounds.exact)))
            return fitting
        if written is not None and written not in amounts:
            self._side[MONEY] = written
            nearest = [
                _reckoned(terms_of(reasons.plainest(due)), reasons.conditions(due))
                for due in bounds.nearest(written)
            ]
            bound = bounds.in_words(written, "£")
            self._wrong_sum(
                "payment-bound", written, bounds, bound=bound, nearest=" ".join(nearest)
            )
            return fitting
        needs = list(reasons.needs())
        self.open_sum = {
            "for": self.why,
            "amount": written,
            "seen": written is not None,
            "least": bounds.least,
            "most": bounds.most,
            "right_if": [] if written is None else reasons.conditions(written),
            "supposes": written is not None and reasons.supposes_something(written),
        }
        if written is not None:
            self._side[MONEY] = written
            self.needs = (*needs, *self.needs)
        elif self.card:
            self.money_changes = [-due for due in amounts]
            self.pay_at_least[MONEY] = min(amounts)
        else:
            self.money_changes = amounts
        return fitting

    def _believable(self, sums: Sums) -> Sums:
        """Without what the player could not afford. Nobody has to use a patent, so a sum that is
        right without one is not put in doubt by the sums that it would give."""
        if (written := self._written) is not None:
            if any(written in own for way, own in sums.items() if not self._unsaid_patent(way)):
                return {
                    way: {written: own[written]} if self._unsaid_patent(way) else own
                    for way, own in sums.items()
                    if written in own or not self._unsaid_patent(way)
                }
            return sums
        most = most_to_spend(self.table, self.player, MONEY) if self.card else None
        if most is None:
            return sums
        affordable = {
            way: {due: filling for due, filling in own.items() if due <= max(most, 0)}
            for way, own in sums.items()
        }
        return {way: own for way, own in affordable.items() if own} or sums

    def _unsaid_patent(self, way: Way) -> bool:
        return way.token.by_commerce or way.lobbying != getattr(self._step, "lobbying", False)

    def _wrong_sum(self, case: str, amount: int, due: Bounds, **facts: object) -> None:
        verb, why = ("paid", self.why) if self.card else ("got", prices.CASHING)
        facts |= {"verb": verb, "amount": amount, "why": why}
        wrong = WrongSum(amount, due, received=self.card is None)
        keys = tuple(self.relied_on)
        self.faults.append(Fault("spyrium/payment", case, facts, keys, firm=True, wrong_sum=wrong))

    def _take_back(self, step: Cash | Activate) -> Laid | None:
        """Take the worker back, and find the card that it is taken back from."""
        table, slot = self.table, step.slot
        if step.seat in table.gaps[step.gap]:
            self.taken_back = step.gap
        elif (step.gap, step.seat) in table.unsure:
            self._need(rulebook.WORKER, GAPS[step.gap])
        else:
            facts = {"gap": GAPS[step.gap], "gaps": [GAPS[g] for g in table.gaps_of(step.seat)]}
            case = "no-worker" if facts["gaps"] else "no-worker-at-all"
            self.fault("no-worker", case, facts, trace=(("worker", table.round, step.seat),))
        laid = None if slot is None else table.market[slot]
        named = step.card if isinstance(step, Activate) else None
        if table.holed and (laid == UNKNOWN_CARD or slot in table.thinned):
            self._need(rulebook.MARKET)
        if named and table.holed and laid == UNKNOWN_CARD:
            laid = self.revealed = Laid(named, (UNKNOWN_TOKEN,) * table.figures.cards[named].token)
        if slot is None:
            must_name = table.surely_touches_card(step.gap) and not self.leeway.unsaid
            case = "slot-unnamed" if must_name else ""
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

    def _replace(self, step: Activate, card: Card, old: str) -> None:
        player, facts = self.player, {"building": old, "card": card.id}
        if card.kind != cards.BUILDING:
            self.fault("building", "replace-kind", {**facts, "kind": card.kind})
        elif self._may_own(old, unused=step.unused):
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


def _reckoned(terms: list[Term], conditions: list[str]) -> str:
    if not conditions:
        return f"{str(prices.Arithmetic(terms)).capitalize()}."
    return f"If {listed(conditions)}: {prices.Arithmetic(terms)}."
