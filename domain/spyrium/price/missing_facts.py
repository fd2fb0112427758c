"""What can be said of a sum that rests on unknowns: when it is right, and what it turns on."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence

from tablelog.domain.messages import Message, plural
from tablelog.domain.rules.unchecked import Need
from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import Activate, Cash
from tablelog.domain.spyrium.components.cards import family_of
from tablelog.domain.spyrium.components.grid import GAPS, GAPS_OF_SLOT, SLOTS
from tablelog.domain.spyrium.components.names import card_name, family_name
from tablelog.domain.spyrium.inference.sites import UNNAMED, Site
from tablelog.domain.spyrium.price.possible_sums import NumberToken, PossibleSum
from tablelog.domain.spyrium.state.table import Table


def plainest(table: Table, step: Activate | Cash, sums: Sequence[PossibleSum]) -> PossibleSum:
    """The one that supposes least."""
    return min(sums, key=lambda each: _supposed(table, step, each))


def _supposed(table: Table, step: Activate | Cash, each: PossibleSum) -> tuple[int, bool, int]:
    """The patents, whether a building is replaced, and the workers that the table does not show."""
    patents = each.lobbying + each.token.by_commerce + len(each.supposed_patents)
    return patents, bool(each.site.replaced), _unseen_workers(table, step, each)


def _unseen_workers(table: Table, step: Activate | Cash, each: PossibleSum) -> int:
    if each.slot is None:
        return 0
    return each.crowd - table.crowd(each.slot, step.seat, step.gap)


class MissingFacts:
    def __init__(self, table: Table, step: Activate | Cash, sums: Sequence[PossibleSum]) -> None:
        self._table, self._step, self._sums = table, step, sums

    def plainest(self, amount: int) -> PossibleSum:
        return plainest(self._table, self._step, self._giving(amount))

    def supposes_something(self, amount: int) -> bool:
        """Whether the sum would be wrong if nothing had happened but what the record says."""
        return any(_supposed(self._table, self._step, self.plainest(amount)))

    def needs(self) -> Iterator[tuple[Need, str]]:
        """Each fact that is missing, with its gap if it has one."""
        sums = self._sums
        if _differ(each.slot for each in sums):
            yield rulebook.CASHED_CARD, ""
        if any(_unseen_workers(self._table, self._step, each) for each in sums):
            for gap in self._unsure_gaps(sums):
                yield rulebook.CROWD, gap
        if self._holdings_matter():
            yield rulebook.HOLDINGS, ""
        if _differ(each.site.replaced for each in sums):
            yield rulebook.SITE, ""
        if _differ(each.lobbying for each in sums):
            yield rulebook.LOBBYING, ""
        if _differ(each.own_cost for each in sums):
            yield rulebook.TOKEN, ""

    def right_if(self, amount: int) -> list[Message]:
        """The conditions under which this is the sum that is due."""
        sums, chosen = self._sums, self.plainest(amount)
        player = self._table.conditions.players[self._step.seat]
        conditions = []
        if _differ(each.slot for each in sums):
            conditions.append(_cashed_beside(chosen.slot))
        if _differ(each.site for each in sums):
            conditions.append(self._built(chosen))
        is_on_new_site = isinstance(self._step, Activate) and not chosen.site.replaced
        if is_on_new_site and self._holdings_matter():
            conditions.append(_had_buildings(player, chosen.buildings))
        for patent in chosen.supposed_patents:
            conditions.append(
                Message(
                    "{player} has the {patent} patent", player=player, patent=card_name(patent.id)
                )
            )
        if chosen.lobbying and _differ(each.lobbying for each in sums):
            conditions.append(Message("{player} used the lobbying patent", player=player))
        if _differ(each.own_cost for each in sums):
            conditions.append(_token_was(chosen.token))
        if gaps := self._unsure_gaps([chosen]):
            conditions.append(_more_workers(_unseen_workers(self._table, self._step, chosen), gaps))
        return conditions

    def _giving(self, amount: int) -> list[PossibleSum]:
        return [each for each in self._sums if each.due == amount]

    def _unsure_gaps(self, sums: Sequence[PossibleSum]) -> list[str]:
        slots = {each.slot for each in sums if not each.lobbying}
        around = {gap for slot in slots if slot is not None for gap in GAPS_OF_SLOT[slot]}
        unsure = {gap for gap, _ in self._table.unknown.workers}
        return [GAPS[gap] for gap in sorted(around & unsure)]

    def _holdings_matter(self) -> bool:
        if any(each.supposed_patents for each in self._sums):
            return True
        return _differ(each.buildings for each in self._sums if not each.site.replaced)

    def _built(self, chosen: PossibleSum) -> Message:
        if not chosen.site.replaced:
            return Message("it was built on a new site")
        supposed = _supposed(self._table, self._step, chosen)
        alike = [
            self._old_building(each.site)
            for each in self._giving(chosen.due)
            if _supposed(self._table, self._step, each) == supposed
        ]
        return Message("it was built over {buildings:or}", buildings=list(dict.fromkeys(alike)))

    def _old_building(self, site: Site) -> Message:
        if site.replaced is None or site.replaced == UNNAMED:
            if site.shares_symbol:
                return Message("an old building that shares a symbol with it")
            return Message("an old building with no shared symbol")
        family = family_of(site.replaced)
        named = {each.site.replaced for each in self._sums if each.site.replaced}
        if sum(family_of(other) == family for other in named) > 1:
            price = self._table.figures.cards[site.replaced].price
            return Message(
                "the £{price} {building}", price=price, building=family_name(site.replaced)
            )
        return Message("the {building}", building=family_name(site.replaced))


def _differ(values: Iterable[Hashable]) -> bool:
    return len(set(values)) > 1


def _cashed_beside(slot: int | None) -> Message:
    if slot is None:
        return Message("it was cashed beside no card")
    return Message("it was cashed beside the card in {slot}", slot=SLOTS[slot])


def _had_buildings(player: str, count: int) -> Message:
    if not count:
        return Message("{player} had no building before", player=player)
    return plural(
        "{player} had {count} building before",
        "{player} had {count} buildings before",
        count=count,
        player=player,
    )


def _token_was(token: NumberToken) -> Message:
    if token.by_commerce:
        return Message("the token was counted by commerce as {value}", value=token.value)
    return Message("the token was a {value}", value=token.value)


def _more_workers(count: int, gaps: Sequence[str]) -> Message:
    if not count:
        return Message("nobody else stood in {gaps:or}", gaps=gaps)
    return plural(
        "one more worker stood in {gaps:or}",
        "{count} more workers stood in {gaps:or}",
        count=count,
        gaps=gaps,
    )
