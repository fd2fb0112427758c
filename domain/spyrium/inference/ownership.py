"""What a player may own, where holes have left that partly unknown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tablelog.domain.spyrium.components.cards import BUILDING, PATENT, Card
from tablelog.domain.spyrium.state.player import Player, without
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import OWNS, PossibleCards


def copies_dealt(table: Table, card: Card) -> int:
    return sum(card.copies.get(deck, 0) for deck in set(table.figures.decks[: table.round]))


def _copies_free(table: Table, player: Player, card: Card) -> int:
    """Those dealt by now that are not known to lie elsewhere."""
    free = copies_dealt(table, card)
    for other in table.players:
        if other is player or not other.unknown.cards_presumed:
            free -= copies_owned(other, card)
    for slot, laid in enumerate(table.market):
        if laid and laid.card == card.id and slot not in table.unknown.slots:
            free -= 1
    return max(free, 0)


def copies_owned(player: Player, card: Card) -> int:
    """Those that the player surely owns."""
    if card.kind == PATENT:
        return [patent.id for patent in player.patents].count(card.id)
    return player.buildings.count(card.id)


def possible_patents(table: Table, player: Player) -> list[Card]:
    """Those that the player may own beside the ones that they surely do."""
    if OWNS not in player.unknown.parts:
        return []
    allowed = player.unknown.cards.patents
    patents = [card for card in table.figures.cards.values() if card.kind == PATENT]
    if allowed is not None:
        patents = [patent for patent in patents if patent.id in allowed]
    return [patent for patent in patents if _copies_free(table, player, patent)]


def possible_buildings(table: Table, player: Player) -> list[Card]:
    """Each copy that the player may own beside the ones that they surely do."""
    cards = table.figures.cards
    if OWNS not in player.unknown.parts:
        return []
    if player.unknown.cards.buildings is not None:
        return [cards[name] for name in player.unknown.cards.buildings]
    buildings = (card for card in cards.values() if card.kind == BUILDING)
    return [card for card in buildings for _ in range(_copies_free(table, player, card))]


def may_have_use_left(table: Table, player: Player, power: str) -> bool:
    """As `Player.has_use_left`, but also counting the patents that holes may have brought."""
    patents = (*player.patents, *possible_patents(table, player))
    uses = sum(patent.uses for patent in patents if patent.power.kind == power)
    return player.powers_used.count(power) < uses


def most_copies(player: Player, building: str) -> int | None:
    """None where nothing limits them."""
    if OWNS not in player.unknown.parts:
        return player.buildings.count(building)
    others = player.unknown.cards.buildings
    return None if others is None else (*player.buildings, *others).count(building)


def is_elsewhere(table: Table, player: Player, card: Card) -> bool:
    """Whether no hole can have brought it: each copy is still to be dealt, or seen elsewhere."""
    return not _copies_free(table, player, card)


def all_copies_used(table: Table, player: Player, building: str) -> bool:
    """By this player in this round, so that no hole can have brought them a fresh one."""
    used = player.copies_used(building)
    return (
        table.unknown.has_holes and 0 < copies_dealt(table, table.figures.cards[building]) <= used
    )


def site_counts(table: Table, player: Player) -> range:
    """How many buildings the player can have."""
    sure, limits = len(player.buildings), player.unknown.cards
    if OWNS not in player.unknown.parts:
        return range(sure, sure + 1)
    least, most = max(sure, limits.least_sites), limits.most_sites
    if most is None:
        most = sure + len(possible_buildings(table, player))
    return range(least, max(least, most) + 1)


def note_owned(player: Player, building: str) -> None:
    """It was used, so it has not been built over."""
    others = player.unknown.cards.buildings
    if (
        OWNS in player.unknown.parts
        and building in (others or ())
        and building not in player.buildings
    ):
        player.buildings += (building,)
        limits = player.unknown.cards._replace(buildings=without(others or (), building))
        player.unknown = player.unknown._replace(cards=limits)


def note_built_over(player: Player, replaced: Sequence[str | None], sites_after: range) -> None:
    """A new building takes the site of one of these, or with None a new one."""
    known = OWNS not in player.unknown.parts
    limits = PossibleCards((), frozenset()) if known else player.unknown.cards
    others = limits.buildings
    if len(replaced) == 1 and replaced[0]:
        if replaced[0] in player.buildings:
            player.buildings = without(player.buildings, replaced[0])
        elif others is not None:
            others = without(others, replaced[0])
    else:
        in_doubt = tuple(old for old in replaced if old and old in player.buildings)
        for old in in_doubt:
            player.buildings = without(player.buildings, old)
        others = None if others is None else (*others, *in_doubt)
    if not known or others:
        player.mark_unknown(OWNS)
        limits = PossibleCards(others, limits.patents, sites_after[0], sites_after[-1])
        player.unknown = player.unknown._replace(cards=limits)


def can_own_exactly(table: Table, player: Player, names: Sequence[str]) -> bool:
    """Whether these can be all of the player's buildings and patents."""
    cards, limits = table.figures.cards, player.unknown.cards
    sure = Counter((*player.buildings, *(patent.id for patent in player.patents)))
    if sure - Counter(names):
        return False
    more = Counter(names) - sure
    if OWNS not in player.unknown.parts:
        return not more
    buildings = Counter({name: n for name, n in more.items() if cards[name].kind == BUILDING})
    patents = {name for name in more if cards[name].kind == PATENT}
    count = len(player.buildings) + buildings.total()
    return (
        (limits.patents is None or patents <= limits.patents)
        and (limits.buildings is None or not buildings - Counter(limits.buildings))
        and count >= limits.least_sites
        and (limits.most_sites is None or count <= limits.most_sites)
    )
