"""What a total can be where the track, the cards owned or what they count are not known."""

from __future__ import annotations

from tablelog.domain.rules.bounds import Anchor, Bounds, PossibleTotal
from tablelog.domain.spyrium import ownership
from tablelog.domain.spyrium.components.cards import POINTS, RESIDENCE, WORKERS, Card
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.scoring import patent_points, rests_on
from tablelog.domain.spyrium.state import OWNS, Player, Table
from tablelog.domain.text.phrases import listed


def possible_total(table: Table, seat: int, final: bool, since: Anchor) -> PossibleTotal:
    """The track keeps what was last known of it, so of the anchor only the shift matters."""
    player, keys = table.players[seat], tuple(rests_on(table, seat))
    if POINTS in player.unknown and _points_can_be_lost(table.figures):
        return PossibleTotal(Bounds())
    points = player.points + since.shift
    on_track = Bounds(points, None if POINTS in player.unknown else points)
    if not final:
        return PossibleTotal(on_track, "points are never lost", keys)
    parts = {
        "on the track": on_track,
        "in buildings": _building_points(table, player),
        "for patents": _patents_points(table, player),
    }
    least = sum(part.least or 0 for part in parts.values())
    most = None if on_track.most is None else sum(part.most or 0 for part in parts.values())
    said = listed(f"{_span(part)} {what}" for what, part in parts.items() if part.most != 0)
    return PossibleTotal(Bounds(least, most), said, keys, _turns_on(table, player))


def whatever_the_estimates(table: Table, seat: int, since: Anchor) -> Bounds:
    """Another residence track can move a total by any amount."""
    return Bounds()


def _points_can_be_lost(figures: Figures) -> bool:
    every = (*figures.cards.values(), *figures.events.values())
    return any(POINTS in dict(trade.pay) for card in every for trade in (card.once, *card.options))


def _span(bounds: Bounds) -> str:
    if bounds.most is None:
        return f"at least {bounds.least}"
    return str(bounds.most) if bounds.exact is not None else f"{bounds.least} to {bounds.most}"


def _building_points(table: Table, player: Player) -> Bounds:
    sure = sum(table.figures.cards[name].points for name in player.buildings)
    others = sorted(card.points for card in ownership.possible_buildings(table, player))
    sites, known = ownership.sites(table, player), len(player.buildings)
    least = 0 if player.presumed else sure + sum(others[: sites[0] - known])
    return Bounds(least, sure + sum(others[::-1][: sites[-1] - known]))


def _patents_points(table: Table, player: Player) -> Bounds:
    spans = [_patent_span(table.figures, player, patent) for patent in player.patents]
    least = 0 if player.presumed else sum(low for low, _ in spans)
    others = len(ownership.possible_patents(table, player)) * table.figures.most_patent_points
    return Bounds(least, sum(high for _, high in spans) + others)


def _patent_span(figures: Figures, player: Player, patent: Card) -> tuple[int, int]:
    if not _counts_unknown(player, patent):
        points = patent_points(figures, player, patent)
        return points, points
    # Everyone has a residence, and the workers that they began with.
    least = {RESIDENCE: figures.residence[0], WORKERS: figures.workers}.get(patent.ending.counts, 0)
    points = least // patent.ending.per * patent.ending.points
    return min(points, figures.most_patent_points), figures.most_patent_points


def _counts_unknown(player: Player, patent: Card) -> bool:
    counts = patent.ending.counts
    return (OWNS if counts in ("buildings", "printed") else counts) in player.unknown


def _turns_on(table: Table, player: Player) -> str:
    name = table.conditions.players[player.seat]
    if POINTS in player.unknown:
        return "" if OWNS in player.unknown else f"the points of {name} on the track"
    if OWNS in player.unknown:
        return f"which buildings and patents {name} owns"
    unknown = (patent.ending.counts for patent in player.patents if _counts_unknown(player, patent))
    return f"the {listed(dict.fromkeys(unknown))} that {name} has at the end"
