"""Where a new building can have gone, and how many buildings its player had."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablelog.domain.spyrium.actions import Activate
from tablelog.domain.spyrium.components.cards import BUILDING, Card
from tablelog.domain.spyrium.inference import ownership
from tablelog.domain.spyrium.plan import Plan, PurchasePlan
from tablelog.domain.spyrium.state.player import without
from tablelog.domain.spyrium.state.unknowns import OWNS

UNNAMED = "?"  # a building that was built over, and that no line names


class Site(NamedTuple):
    replaced: str | None = None  # None for a new site
    shares_symbol: bool = False  # the old building and the new one


NEW = Site()  # also for a card that takes no site


def possible_sites(plan: PurchasePlan, step: Activate, card: Card) -> Sequence[Site]:
    if plan.replaced:
        return (_site_of(plan, plan.replaced, card),)
    is_open = plan.leeway.unsaid_is_unknown and not (step.new_site or step.replacing)
    if card.kind != BUILDING or not is_open:
        return (NEW,)
    every = [NEW, *_old_sites(plan, card)]
    return [site for site in every if _fitting_counts(plan, card, site.replaced)] or every


def buildings_before(plan: Plan, card: Card, replaced: str | None) -> Sequence[int]:
    """How many the player can have had, if the card took that building's site or a new one."""
    if OWNS not in plan.player.unknown.parts:
        return (len(plan.player.buildings),)
    return _fitting_counts(plan, card, replaced) or ownership.site_counts(plan.table, plan.player)


def buildings_after(plan: Plan, card: Card, sites: Sequence[str | None]) -> range:
    """How many the player can have, once the card has taken one of these sites."""
    counts = []
    for replaced in sites:
        added = 1 if replaced is None else 0
        counts += [count + added for count in buildings_before(plan, card, replaced)]
    return range(min(counts), max(counts) + 1)


def _site_of(plan: Plan, old: str, card: Card) -> Site:
    return Site(old, card.shares_symbol_with(plan.table.figures.cards[old]))


def _seen_later(plan: Plan, card: Card) -> Counter[str]:
    """The buildings, other than the new one, that the player is known to have after the step."""
    after = plan.leeway.owned_after
    return Counter(without(after.buildings, card.id) if after else ())


def _old_sites(plan: Plan, card: Card) -> Iterator[Site]:
    player = plan.player
    others = player.unknown.cards.buildings if OWNS in player.unknown.parts else ()
    kept = _seen_later(plan, card)
    for old in dict.fromkeys((*player.buildings, *(others or ()))):
        # If it is seen again, only a second copy can be gone, and no line names that.
        stays = kept[old] >= player.buildings.count(old)
        if others is not None or not stays:
            yield _site_of(plan, old, card)
    if others is None and ownership.site_counts(plan.table, player)[-1] > len(player.buildings):
        yield Site(UNNAMED)
        if card.symbols:
            yield Site(UNNAMED, shares_symbol=True)


def _fitting_counts(plan: Plan, card: Card, replaced: str | None) -> range:
    """As `buildings_before`, but empty if what is seen below the step rules the site out."""
    player, needed = plan.player, _seen_later(plan, card)
    if replaced is not None and replaced != UNNAMED:
        needed[replaced] += 1
    for name, count in needed.items():
        most_copies = ownership.most_copies(player, name)
        if most_copies is not None and count > most_copies:
            return range(0)
    least = (needed | Counter(player.buildings)).total()
    if replaced == UNNAMED:
        least += 1
    known = ownership.site_counts(plan.table, player)
    most = known[-1]
    if after := plan.leeway.owned_after:
        most = min(most, after.most_sites - 1 if replaced is None else after.most_sites)
    return range(max(least, known[0]), most + 1)
