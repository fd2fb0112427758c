"""Works back from a `holds` line to the cards that its player had at a step above it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tablelog.domain.events.lines import Event, Round, Skip, StepEvent, UnknownStep
from tablelog.domain.spyrium import ownership
from tablelog.domain.spyrium.actions import Action, Activate, Holds, Pass
from tablelog.domain.spyrium.components.cards import BUILDING, PATENT, Card
from tablelog.domain.spyrium.plans.leeway import OwnedLater
from tablelog.domain.spyrium.state import OWNS, Perhaps, Player, Table, without

# An activation with its card; None where the player may have taken any card.
_Taken = tuple[Activate, Card] | None


def learn_cards(
    table: Table, step: Action, below: Sequence[Event], *, unsaid: bool
) -> OwnedLater | None:
    """Adds to what is known of the acting player, and gives what they own after the step."""
    player = table.players[step.seat]
    if OWNS not in player.unknown and not isinstance(step, Activate):
        return None
    looks = (
        (place, line.owns)
        for place, line in enumerate(below)
        if type(line) is Holds and line.seat == step.seat and line.owns is not None
    )
    if (look := next(looks, None)) is None:
        return None
    after: OwnedLater | None = _as_seen(table, look[1])
    for each in reversed(_taken_in(table, step, below[: look[0]])):
        after = after and _undone(after, each, unsaid)
    before = after
    if after and isinstance(step, Activate):
        before = _undone(after, _with_card(table, step, same_round=True), unsaid)
    if before is None or not _agrees(table, player, before):
        return None  # The `holds` line is found at fault when it comes.
    if OWNS in player.unknown:
        _adopt(table, player, before)
    return after


def rule_out_patents(table: Table, player: Player, below: Sequence[Event]) -> None:
    """Nobody loses a patent, so the only copy that is seen with another was never this player's."""
    if OWNS not in player.unknown or player.presumed:
        return
    looks = [line for line in below if type(line) is Holds and line.owns]
    own = {name for look in looks if look.seat == player.seat for name in look.owns or ()}
    elsewhere = {name for look in looks for name in look.owns or ()} - own
    if elsewhere:
        possible = ownership.possible_patents(table, player)
        left = (p.id for p in possible if p.id not in elsewhere or sum(p.copies.values()) > 1)
        player.perhaps = player.perhaps._replace(patents=frozenset(left))


def _with_card(table: Table, step: Activate, *, same_round: bool) -> _Taken:
    laid = table.market[step.slot] if same_round else None
    card = table.figures.cards.get(laid.card) if laid else None
    card = card or table.figures.cards.get(step.card or "")
    return (step, card) if card else None


def _taken_in(table: Table, step: Action, lines: Sequence[Event]) -> list[_Taken]:
    """By the step's player, in the lines that follow it."""
    taken: list[_Taken] = []
    same_round, has_steps, passed = True, True, isinstance(step, Pass)
    for line in lines:
        if isinstance(line, Round):
            # A round may end, or pass, without its steps.
            if not (passed and has_steps):
                taken.append(None)
            same_round = has_steps = passed = False
        elif isinstance(line, Skip):
            has_steps = True
            if not passed:
                taken.append(None)
        elif isinstance(line, StepEvent):
            has_steps = True
            if line.seat != step.seat:
                continue
            if isinstance(line, UnknownStep):
                taken.append(None)
            elif isinstance(line, Activate):
                taken.append(_with_card(table, line, same_round=same_round))
            passed |= isinstance(line, Pass)
    return taken if has_steps else [*taken, None]


def _as_seen(table: Table, names: Sequence[str]) -> OwnedLater:
    buildings = tuple(name for name in names if table.figures.cards[name].kind == BUILDING)
    patents = tuple(name for name in names if table.figures.cards[name].kind == PATENT)
    return OwnedLater(buildings, len(buildings), patents, frozenset(patents))


def _undone(owned: OwnedLater, taken: _Taken, unsaid: bool) -> OwnedLater | None:
    """None if the card cannot have been taken. Nobody ever loses a patent or a site."""
    if taken is None:
        return owned._replace(buildings=(), patents=())
    step, card = taken
    if card.kind == PATENT:
        if card.id not in owned.possible_patents:
            return None
        others = owned.possible_patents - {card.id}
        if sum(card.copies.values()) > 1:
            others = owned.possible_patents
        return owned._replace(patents=without(owned.patents, card.id), possible_patents=others)
    if card.kind != BUILDING:
        return owned
    buildings = without(owned.buildings, card.id)
    if len(buildings) >= owned.most_sites:
        return None
    if step.replacing:
        return owned._replace(buildings=(*buildings, step.replacing))
    surely_new = step.new_site or not unsaid
    return owned._replace(buildings=buildings, most_sites=owned.most_sites - surely_new)


def _agrees(table: Table, player: Player, owned: OwnedLater) -> bool:
    if player.presumed:
        return True
    buildings = Counter(owned.buildings) | Counter(player.buildings)
    limits = {name: ownership.most_copies(player, name) for name in buildings}
    sure_patents = {patent.id for patent in player.patents}
    possible = sure_patents | {patent.id for patent in ownership.possible_patents(table, player)}
    sites = ownership.sites(table, player)
    return (
        all(most is None or buildings[name] <= most for name, most in limits.items())
        and max(buildings.total(), sites[0]) <= min(owned.most_sites, sites[-1])
        and sure_patents <= owned.possible_patents
        and set(owned.patents) <= possible
    )


def _adopt(table: Table, player: Player, owned: OwnedLater) -> None:
    """What is owned still counts as unknown, so that the `holds` line is checked when it comes."""
    if player.presumed:
        player.lose_track_of([OWNS])
    known, sites = player.perhaps, ownership.sites(table, player)
    learned = Counter(owned.buildings) - Counter(player.buildings)
    player.buildings += tuple(learned.elements())
    new_patents = (table.figures.cards[name] for name in owned.patents)
    player.patents += tuple(patent for patent in new_patents if patent not in player.patents)
    most_sites, others = min(owned.most_sites, sites[-1]), known.buildings
    if len(player.buildings) == most_sites:
        others = ()
    elif others is not None:
        others = tuple((Counter(others) - learned).elements())
    patents = owned.possible_patents
    if known.patents is not None:
        patents &= known.patents
    player.perhaps = Perhaps(others, patents, sites[0], most_sites)
