"""What can be said of a sum that rests on unknowns: when it is right, and what it turns on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablelog.domain.rules.unchecked import Need
from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import Activate, Cash
from tablelog.domain.spyrium.components.grid import GAPS, GAPS_OF_SLOT, SLOTS
from tablelog.domain.spyrium.notation.card_names import family_of
from tablelog.domain.spyrium.plans.ways import UNNAMED, Filling, Site, Sums
from tablelog.domain.spyrium.state import Table
from tablelog.domain.text.phrases import counted, listed


class OpenSum:
    def __init__(self, table: Table, step: Activate | Cash, sums: Sums) -> None:
        self._table, self._step, self._sums = table, step, sums
        self._name = table.conditions.players[step.seat]
        self._fillings = [filling for own in sums.values() for filling in own.values()]

    def plainest(self, amount: int) -> Filling:
        """Of the fillings that give this sum, the one that supposes least."""
        return min(self._giving(amount), key=self._supposed)

    def supposes_something(self, amount: int) -> bool:
        """Whether the sum would be wrong if nothing had happened but what the record says."""
        return any(self._supposed(self.plainest(amount)))

    def _giving(self, amount: int) -> list[Filling]:
        return [own[amount] for own in self._sums.values() if amount in own]

    def _supposed(self, filling: Filling) -> tuple[int, bool, int]:
        way = filling.way
        patents = way.lobbying + way.token.by_commerce + len(filling.patents)
        return patents, bool(way.site.replaced), self._unseen_workers(filling)

    def _slot(self, filling: Filling) -> int | None:
        return filling.way.slot if isinstance(self._step, Cash) else self._step.slot

    def _unseen_workers(self, filling: Filling) -> int:
        slot, step = self._slot(filling), self._step
        return 0 if slot is None else filling.crowd - self._table.crowd(slot, step.seat, step.gap)

    def _open_gaps(self, fillings: Sequence[Filling]) -> list[str]:
        slots = {self._slot(filling) for filling in fillings if not filling.way.lobbying}
        around = {gap for slot in slots if slot is not None for gap in GAPS_OF_SLOT[slot]}
        return [GAPS[gap] for gap in sorted(around & {gap for gap, _ in self._table.unsure})]

    def needs(self) -> Iterator[tuple[Need, str]]:
        """Each fact that is missing, with its place."""
        ways = list(self._sums)
        if len({way.slot for way in ways}) > 1:
            yield rulebook.CASHED_CARD, ""
        if any(map(self._unseen_workers, self._fillings)):
            for gap in self._open_gaps(self._fillings):
                yield rulebook.CROWD, gap
        if self._holdings_matter():
            yield rulebook.HOLDINGS, ""
        if len({way.site.replaced for way in ways}) > 1:
            yield rulebook.SITE, ""
        if len({way.lobbying for way in ways}) > 1:
            yield rulebook.LOBBYING, ""
        if len({filling.own_cost for filling in self._fillings}) > 1:
            yield rulebook.TOKEN, ""

    def _holdings_matter(self) -> bool:
        on_new_sites = [filling for filling in self._fillings if not filling.way.site.replaced]
        counts = {filling.buildings for filling in on_new_sites}
        return len(counts) > 1 or any(filling.patents for filling in self._fillings)

    def conditions(self, amount: int) -> list[str]:
        """What would make this the right sum, as clauses that follow "if"."""
        filling, name = self.plainest(amount), self._name
        way, ways, said = filling.way, list(self._sums), []
        if len({other.slot for other in ways}) > 1:
            beside = "no card" if way.slot is None else f"the card in {SLOTS[way.slot]}"
            said.append(f"it was cashed beside {beside}")
        if len({other.site for other in ways}) > 1:
            said.append(self._built(filling, amount))
        if self._holdings_matter() and isinstance(self._step, Activate) and not way.site.replaced:
            count = counted(filling.buildings, "building") if filling.buildings else "no building"
            said.append(f"{name} had {count} before")
        said += [f"{name} has the {patent.id} patent" for patent in filling.patents]
        if way.lobbying and not all(other.lobbying for other in ways):
            said.append(f"{name} used the lobbying patent")
        if len({other.own_cost for other in self._fillings}) > 1:
            how = "was counted by commerce as" if way.token.by_commerce else "was a"
            said.append(f"the token {how} {way.token.value}")
        if gaps := self._open_gaps([filling]):
            said.append(_more_workers(self._unseen_workers(filling), gaps))
        return said

    def _built(self, filling: Filling, amount: int) -> str:
        if not filling.way.site.replaced:
            return "it was built on a new site"
        alike = (
            other.way.site
            for other in self._giving(amount)
            if other.way.site.replaced and self._supposed(other) == self._supposed(filling)
        )
        return f"it was built over {listed(dict.fromkeys(map(self._old, alike)), 'or')}"

    def _old(self, site: Site) -> str:
        if site.replaced in (None, UNNAMED):
            symbol = "that shares a symbol with it" if site.shared else "with no shared symbol"
            return f"an old building {symbol}"
        family = family_of(site.replaced)
        named = {way.site.replaced for way in self._sums if way.site.replaced}
        if sum(family_of(other) == family for other in named) > 1:
            return f"the £{self._table.figures.cards[site.replaced].price} {family}"
        return f"the {family}"


def _more_workers(count: int, gaps: Sequence[str]) -> str:
    if not count:
        return f"nobody else stood in {listed(gaps, 'or')}"
    workers = "one more worker" if count == 1 else f"{count} more workers"
    return f"{workers} stood in {listed(gaps, 'or')}"
