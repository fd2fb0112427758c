"""Every way in which a purchase or a cash can have gone, where the record leaves it open."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from tablelog.domain.spyrium import ownership, prices
from tablelog.domain.spyrium.actions import LOBBYING, Activate, Cash
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, WORKERS, Card
from tablelog.domain.spyrium.components.grid import SLOTS_OF_GAP
from tablelog.domain.spyrium.crowds import crowds
from tablelog.domain.spyrium.plans.leeway import Leeway
from tablelog.domain.spyrium.prices import Term
from tablelog.domain.spyrium.state import OWNS, Player, Table

UNNAMED = "?"  # a building that was built over, and that no line names


class Site(NamedTuple):
    """Where a building goes."""

    replaced: str | None = None  # None for a new site
    shared: bool = False  # whether the two have a symbol in common


class Token(NamedTuple):
    value: int = 0
    by_commerce: bool = False


class Way(NamedTuple):
    """What the player decided."""

    site: Site = Site()
    lobbying: bool = False
    token: Token = Token()
    slot: int | None = None  # of a cash


class Filling(NamedTuple):
    """A way, with a value for all that is unknown of the table."""

    way: Way
    crowd: int
    buildings: int = 0  # those owned, where a new site is paid for
    patents: tuple[Card, ...] = ()  # those that change the sum, and are not known to be owned
    own_cost: int = 0


# For each way, every sum that it can come to, with the plainest filling that gives it.
Sums = dict[Way, dict[int, Filling]]


def _patent_sets(table: Table, player: Player, power: str) -> list[tuple[Card, ...]]:
    own = [p for p in ownership.possible_patents(table, player) if p.power.kind == power][:4]
    return [some for size in range(len(own) + 1) for some in combinations(own, size)]


def cash_sums(table: Table, step: Cash, slots: Sequence[int | None]) -> Sums:
    player, sums = table.players[step.seat], Sums()
    for slot in slots:
        found = sums[Way(slot=slot)] = {}
        around = range(1) if slot is None else crowds(table, slot, step.seat, step.gap)
        for patents, crowd in product(_patent_sets(table, player, cards.CASH_BONUS), around):
            filling = Filling(Way(slot=slot), crowd, patents=patents)
            found.setdefault(prices.total(cash_terms(player, filling)), filling)
    return sums


def cash_slots(table: Table, gap: int) -> list[int | None]:
    """For a cash that names no card."""
    beside: list[int | None] = [slot for slot in SLOTS_OF_GAP[gap] if table.market[slot]]
    return beside if table.surely_touches_card(gap) else [*beside, None]


def cash_terms(player: Player, filling: Filling) -> list[Term]:
    bonuses = [(patent.id, patent.power.amount) for patent in filling.patents]
    return [*prices.cash_terms(player, filling.crowd), *bonuses]


class Purchase:
    """One activation, of a card that is known."""

    def __init__(self, table: Table, step: Activate, card: Card, leeway: Leeway) -> None:
        self.table, self.step, self.card, self.leeway = table, step, card, leeway
        self.player = table.players[step.seat]
        self._sites_before = ownership.sites(table, self.player)

    def sums(self, replaced: str | None, tokens: Sequence[Token]) -> Sums:
        """`replaced` is the building that the line names, if the player can have had it."""
        ways = product(self._sites(replaced), self._lobbying(), tokens)
        return {Way(*way): self.sums_of(Way(*way)) for way in ways}

    def terms(self, filling: Filling) -> list[Term]:
        return self._terms(filling, self._site_terms(filling))

    def _terms(self, filling: Filling, site: list[Term]) -> list[Term]:
        way = filling.way
        asked = self.card, filling.crowd, way.site.replaced, way.lobbying, filling.own_cost
        return prices.price_terms(self.table, self.player, *asked, way.site.shared, site)

    def _site_terms(self, filling: Filling) -> list[Term]:
        patents = (*self.player.with_power(cards.SITE_DISCOUNT), *filling.patents)
        return prices.site_terms(self.table.figures, filling.buildings, patents)

    def sums_of(self, way: Way) -> dict[int, Filling]:
        step, found = self.step, dict[int, Filling]()
        around = crowds(self.table, step.slot, step.seat, step.gap)
        site_costs = self._site_costs(way)
        for own_cost, crowd in product(
            self._own_costs(way), around[:1] if way.lobbying else around
        ):
            rest = prices.total(self._terms(Filling(way, crowd, own_cost=own_cost), []))
            for cost, (buildings, patents) in site_costs.items():
                if rest + cost not in found:
                    found[rest + cost] = Filling(way, crowd, buildings, patents, own_cost)
        return found

    def _site_costs(self, way: Way) -> dict[int, tuple[int, tuple[Card, ...]]]:
        if self.card.kind != cards.BUILDING or way.site.replaced:
            return {0: (0, ())}
        found: dict[int, tuple[int, tuple[Card, ...]]] = {}
        patent_sets = _patent_sets(self.table, self.player, cards.SITE_DISCOUNT)
        for patents, count in product(patent_sets, self.sites_before(None) or self._sites_before):
            cost = prices.total(self._site_terms(Filling(way, 0, count, patents)))
            found.setdefault(cost, (count, patents))
        return found

    def _own_costs(self, way: Way) -> Sequence[int]:
        amount, figures = dict(self.card.once.pay).get(MONEY, 0), self.table.figures
        if amount == WORKERS and WORKERS in self.player.unknown:
            return range(figures.workers, figures.most_workers + 1)
        return [prices.resolve(amount, way.token.value, self.player)]

    def _lobbying(self) -> list[bool]:
        step = self.step
        is_open = self.leeway.unsaid and not step.lobbying and LOBBYING not in step.without
        if is_open and ownership.may_invoke(self.table, self.player, cards.NO_CROWD):
            return [False, True]
        return [step.lobbying]

    def _sites(self, replaced: str | None) -> list[Site]:
        if replaced:
            return [self._over(replaced)]
        step = self.step
        is_open = self.leeway.unsaid and not (step.new_site or step.replacing)
        if self.card.kind != cards.BUILDING or not is_open:
            return [Site()]
        every = [Site(), *self._old_sites()]
        return [site for site in every if self.sites_before(site.replaced)] or every

    def _old_sites(self) -> Iterator[Site]:
        player = self.player
        others = player.perhaps.buildings if OWNS in player.unknown else ()
        after = self.leeway.owned_after
        kept = Counter(after.buildings if after else ()) - Counter([self.card.id])
        for old in dict.fromkeys((*player.buildings, *(others or ()))):
            # If it is seen again, only a second copy can be gone, and no line names that.
            stays = kept[old] >= player.buildings.count(old)
            if others is not None or not stays:
                yield self._over(old)
        if others is None and self._sites_before[-1] > len(player.buildings):
            yield Site(UNNAMED)
            if self.card.symbols:
                yield Site(UNNAMED, shared=True)

    def _over(self, old: str) -> Site:
        return Site(old, bool(self.card.symbols & self.table.figures.cards[old].symbols))

    def sites_after(self, replaced: Sequence[str | None]) -> range:
        """How many buildings the player has, once the card has taken one of these sites."""
        counts = [
            count + (old is None)
            for old in replaced
            for count in self.sites_before(old) or self._sites_before
        ]
        return range(min(counts), max(counts) + 1)

    def sites_before(self, replaced: str | None) -> range:
        """How many buildings the player can have had, if the card took that one's site or a new
        one. Empty if what is seen below the step rules that out."""
        after, player, known = self.leeway.owned_after, self.player, self._sites_before
        needed = Counter(after.buildings if after else ()) - Counter([self.card.id])
        if replaced not in (None, UNNAMED):
            needed[replaced] += 1
        for name, count in needed.items():
            if (most := ownership.most_copies(player, name)) is not None and count > most:
                return range(0)
        least = (needed | Counter(player.buildings)).total() + (replaced == UNNAMED)
        most = known[-1] if after is None else after.most_sites - (replaced is None)
        return range(max(least, known[0]), min(most, known[-1]) + 1)
