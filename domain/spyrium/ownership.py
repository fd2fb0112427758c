"""What a player may own, where holes have left that partly unknown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tablelog.domain.spyrium.components.cards import BUILDING, PATENT, Card
from tablelog.domain.spyrium.state import OWNS, Perhaps, Player, Table, without


def copies_dealt(table: Table, card: Card) -> int:
    return sum(card.copies.get(deck, 0) for deck in set(table.figures.decks[: table.round]))


def _copies_free(table: Table, player: Player, card: Card) -> int:
    """Those dealt by now that are known to lie nowhere else."""
    owners = (other for other in table.players if other is player or not other.presumed)
    owned = sum(other.buildings.count(card.id) + other.patents.count(card) for other in owners)
    lying = [laid.card for n, laid in enumerate(table.market) if laid and n not in table.thinned]
    return max(copies_dealt(table, card) - owned - lying.count(card.id), 0)


def possible_patents(table: Table, player: Player) -> list[Card]:
    """Those that the player may own beside the ones that they surely do."""
    if OWNS not in player.unknown:
        return []
    allowed = player.perhaps.patents
    return [
        card
        for card in table.figures.cards.values()
        if card.kind == PATENT and (allowed is None or card.id in allowed)
        if _copies_free(table, player, card)
    ]


def possible_buildings(table: Table, player: Player) -> list[Card]:
    """Each copy that the player may own beside the ones that they surely do."""
    cards = table.figures.cards
    if OWNS not in player.unknown:
        return []
    if player.perhaps.buildings is not None:
        return [cards[name] for name in player.perhaps.buildings]
    buildings = (card for card in cards.values() if card.kind == BUILDING)
    return [card for card in buildings for _ in range(_copies_free(table, player, card))]


def may_invoke(table: Table, player: Player, power: str) -> bool:
    """Whether the player can have a patent of this kind with a use left this round."""
    patents = (*player.patents, *possible_patents(table, player))
    uses = sum(patent.uses for patent in patents if patent.power.kind == power)
    return player.powers_used.count(power) < uses


def most_copies(player: Player, building: str) -> int | None:
    """None where nothing limits them."""
    if OWNS not in player.unknown:
        return player.buildings.count(building)
    others = player.perhaps.buildings
    return None if others is None else (*player.buildings, *others).count(building)


def is_elsewhere(table: Table, player: Player, card: Card) -> bool:
    """Whether no hole can have brought it: each copy is still to be dealt, or seen elsewhere."""
    is_unknown = OWNS in player.unknown and card.id not in player.buildings
    return is_unknown and not _copies_free(table, player, card)


def all_copies_used(table: Table, player: Player, building: str) -> bool:
    """By this player in this round, so that no hole can have brought them a fresh one."""
    used = player.copies_used(building)
    return table.holed and 0 < copies_dealt(table, table.figures.cards[building]) <= used


def sites(table: Table, player: Player) -> range:
    """How many buildings the player can have."""
    sure, perhaps = len(player.buildings), player.perhaps
    if OWNS not in player.unknown:
        return range(sure, sure + 1)
    least, most = max(sure, perhaps.least_sites), perhaps.most_sites
    if most is None:
        most = sure + len(possible_buildings(table, player))
    return range(least, max(least, most) + 1)


def note_owned(player: Player, building: str) -> None:
    """It was used, so it has not been built over."""
    others = player.perhaps.buildings
    if OWNS in player.unknown and building in (others or ()) and building not in player.buildings:
        player.buildings += (building,)
        player.perhaps = player.perhaps._replace(buildings=without(others or (), building))


def note_built_over(player: Player, replaced: Sequence[str | None], sites_after: range) -> None:
    """A new building takes the site of one of these, or with None a new one."""
    known = OWNS not in player.unknown
    others, patents = ((), frozenset[str]()) if known else player.perhaps[:2]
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
        player.unknown |= {OWNS}
        player.perhaps = Perhaps(others, patents, sites_after[0], sites_after[-1])


def can_own_exactly(table: Table, player: Player, names: Sequence[str]) -> bool:
    """Whether these can be all of the player's buildings and patents."""
    cards, perhaps = table.figures.cards, player.perhaps
    sure = Counter((*player.buildings, *(patent.id for patent in player.patents)))
    if sure - Counter(names):
        return False
    more = Counter(names) - sure
    if OWNS not in player.unknown:
        return not more
    buildings = Counter({name: n for name, n in more.items() if cards[name].kind == BUILDING})
    patents = {name for name in more if cards[name].kind == PATENT}
    count = len(player.buildings) + buildings.total()
    return (
        (perhaps.patents is None or patents <= perhaps.patents)
        and (perhaps.buildings is None or not buildings - Counter(perhaps.buildings))
        and count >= perhaps.least_sites
        and (perhaps.most_sites is None or count <= perhaps.most_sites)
    )
