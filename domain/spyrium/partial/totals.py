"""What a total can be where the track, the cards owned or what they count are not known."""

from __future__ import annotations

from tablelog.domain.messages import Message, listed, template
from tablelog.domain.rules.bounds import Anchor, Bounds, PossibleTotal
from tablelog.domain.spyrium.components.cards import (
    MONEY,
    POINTS,
    RESIDENCE,
    SPYRIUM,
    WORKERS,
    Card,
)
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.inference import ownership
from tablelog.domain.spyrium.scoring import (
    TRUSTED,
    least_count,
    patent_points,
    points_for_count,
    rests_on,
)
from tablelog.domain.spyrium.state.player import Player
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import OWNS, TOKENS

_PARTS_OF_A_TOTAL = (
    template("{points} on the track"),
    template("{points} in buildings"),
    template("{points} for patents"),
)
_COUNTED = {
    MONEY: Message("money"),
    SPYRIUM: Message("spyrium"),
    WORKERS: Message("workers"),
    RESIDENCE: Message("residence"),
    TOKENS: Message("tokens"),
}


def possible_total(table: Table, seat: int, final: bool, since: Anchor) -> PossibleTotal:
    """The track keeps what was last known of it, so of the anchor only the shift matters."""
    player, keys = table.players[seat], tuple(rests_on(table, seat))
    if POINTS in player.unknown.parts and _points_can_be_lost(table.figures):
        return PossibleTotal(Bounds())
    points = player.points + since.shift
    on_track = Bounds(points, None if POINTS in player.unknown.parts else points)
    if not final:
        return PossibleTotal(on_track, Message("points are never lost"), keys)
    buildings, patents = _building_points(table, player), _patents_points(table, player)
    parts = (on_track, buildings, patents)
    least = sum(part.least or 0 for part in parts)
    most = None if on_track.most is None else sum(part.most or 0 for part in parts)
    said = [
        Message(text, points=_span(part))
        for text, part in zip(_PARTS_OF_A_TOTAL, parts, strict=True)
        if part.most != 0
    ]
    in_words = listed(said)
    return PossibleTotal(Bounds(least, most), in_words, keys, _turns_on(table, player))


def round_points(table: Table, seat: int) -> PossibleTotal:
    gains = [gain for gain in table.gains if (gain.round, gain.seat) == (table.round, seat)]
    known = sum(gain.points for gain in gains if gain.why != TRUSTED)
    keys = tuple(rests_on(table, seat))
    if not table.players[seat].unknown.round_points_open:
        return PossibleTotal(Bounds(known, known), rests_on=keys)
    if _points_can_be_lost(table.figures):
        return PossibleTotal(Bounds())
    return PossibleTotal(Bounds(known, None), rests_on=keys)


def whatever_the_estimates(table: Table, seat: int, since: Anchor) -> Bounds:
    """Another residence track can move a total by any amount."""
    return Bounds()


def _points_can_be_lost(figures: Figures) -> bool:
    every = (*figures.cards.values(), *figures.event_cards.values())
    return any(POINTS in dict(trade.pay) for card in every for trade in (card.once, *card.options))


def _span(bounds: Bounds) -> Message | int:
    if bounds.most is None:
        return Message("at least {least}", least=bounds.least)
    if bounds.exact is not None:
        return bounds.exact
    return Message("{least} to {most}", least=bounds.least, most=bounds.most)


def _building_points(table: Table, player: Player) -> Bounds:
    sure = sum(table.figures.cards[name].points for name in player.buildings)
    others = sorted(card.points for card in ownership.possible_buildings(table, player))
    sites, known = ownership.site_counts(table, player), len(player.buildings)
    least = 0 if player.unknown.cards_presumed else sure + sum(others[: sites[0] - known])
    return Bounds(least, sure + sum(others[::-1][: sites[-1] - known]))


def _patents_points(table: Table, player: Player) -> Bounds:
    spans = [_patent_span(table.figures, player, patent) for patent in player.patents]
    least = 0 if player.unknown.cards_presumed else sum(low for low, _ in spans)
    others = len(ownership.possible_patents(table, player)) * table.figures.most_patent_points
    return Bounds(least, sum(high for _, high in spans) + others)


def _patent_span(figures: Figures, player: Player, patent: Card) -> tuple[int, int]:
    if not _counts_unknown(player, patent):
        points = patent_points(figures, player, patent)
        return points, points
    least = points_for_count(figures, patent, least_count(figures, patent))
    return least, figures.most_patent_points


def _counts_unknown(player: Player, patent: Card) -> bool:
    counts = patent.ending.counts
    return (OWNS if counts in ("buildings", "printed") else counts) in player.unknown.parts


def _turns_on(table: Table, player: Player) -> Message:
    """Empty if the record gives neither the points nor the cards."""
    name, unknown = table.conditions.players[player.seat], player.unknown.parts
    if POINTS in unknown and OWNS in unknown:
        return Message("")
    if POINTS in unknown:
        return Message("the points of {player} on the track", player=name)
    if OWNS in unknown:
        return Message("which buildings and patents {player} owns", player=name)
    counted = [p.ending.counts for p in player.patents if _counts_unknown(player, p)]
    parts = [_COUNTED[part] for part in dict.fromkeys(counted)]
    return Message("the {parts:and} that {player} has at the end", parts=parts, player=name)
