"""Works back from a `holds` line to the cards that its player had at a step above it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tablelog.domain.events.lines import Event, Round, Skip, StepEvent, UnknownStep
from tablelog.domain.spyrium.actions import Action, Activate, Holds, Pass
from tablelog.domain.spyrium.components.cards import BUILDING, PATENT, Card
from tablelog.domain.spyrium.inference import ownership
from tablelog.domain.spyrium.leeway import OwnedLater
from tablelog.domain.spyrium.state.player import Player, without
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import OWNS, PossibleCards

# An activation with its card; None where the player may have taken any card.
_Taken = tuple[Activate, Card] | None


def learn_cards(
    table: Table, step: Action, below: Sequence[Event], *, unsaid: bool
) -> OwnedLater | None:
    """Adds to what is known of the acting player, and gives what they own after the step."""
    player = table.players[step.seat]
    if OWNS not in player.unknown.parts and not isinstance(step, Activate):
        return None
    look = _next_look(step.seat, below)
    if look is None:
        return None
    index, names = look
    after = _as_seen(table, names)
    for taken in reversed(_taken_in(table, step, below[:index])):
        earlier = _undone(after, taken, unsaid)
        if earlier is None:
            return None
        after = earlier
    before: OwnedLater | None = after
    if isinstance(step, Activate):
        before = _undone(after, _with_card(table, step, same_round=True), unsaid)
    if before is None or not _agrees(table, player, before):
        return None  # The `holds` line is found at fault when it comes.
    if OWNS in player.unknown.parts:
        _adopt(table, player, before)
    return after


def _next_look(seat: int, below: Sequence[Event]) -> tuple[int, tuple[str, ...]] | None:
    """The index of the seat's next `holds` line with `owns`, and the cards that it names."""
    for index, event in enumerate(below):
        if type(event) is Holds and event.seat == seat and event.owns is not None:
            return index, event.owns
    return None


def rule_out_patents(table: Table, player: Player, below: Sequence[Event]) -> None:
    """Nobody loses a patent, so the only copy that is seen with another was never this player's."""
    if OWNS not in player.unknown.parts or player.unknown.cards_presumed:
        return
    looks = [event for event in below if type(event) is Holds and event.owns]
    own = {name for look in looks if look.seat == player.seat for name in look.owns or ()}
    elsewhere = {name for look in looks for name in look.owns or ()} - own
    if elsewhere:
        possible = ownership.possible_patents(table, player)
        left = (p.id for p in possible if p.id not in elsewhere or sum(p.copies.values()) > 1)
        limits = player.unknown.cards._replace(patents=frozenset(left))
        player.unknown = player.unknown._replace(cards=limits)


def _with_card(table: Table, step: Activate, *, same_round: bool) -> _Taken:
    card = table.card_in(step.slot) if same_round else None
    card = card or table.figures.cards.get(step.card or "")
    return (step, card) if card else None


def _taken_in(table: Table, step: Action, events: Sequence[Event]) -> list[_Taken]:
    """By the step's player, in the lines that follow it."""
    taken: list[_Taken] = []
    same_round, has_steps, passed = True, True, isinstance(step, Pass)
    for event in events:
        if isinstance(event, Round):
            # A round may end, or pass, without its steps.
            if not (passed and has_steps):
                taken.append(None)
            same_round = has_steps = passed = False
        elif isinstance(event, Skip):
            has_steps = True
            if not passed:
                taken.append(None)
        elif isinstance(event, StepEvent):
            has_steps = True
            if event.seat != step.seat:
                continue
            if isinstance(event, UnknownStep):
                taken.append(None)
            elif isinstance(event, Activate):
                taken.append(_with_card(table, event, same_round=same_round))
            passed |= isinstance(event, Pass)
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
    if player.unknown.cards_presumed:
        return True
    buildings = Counter(owned.buildings) | Counter(player.buildings)
    limits = {name: ownership.most_copies(player, name) for name in buildings}
    sure_patents = {patent.id for patent in player.patents}
    possible = sure_patents | {patent.id for patent in ownership.possible_patents(table, player)}
    sites = ownership.site_counts(table, player)
    return (
        all(most is None or buildings[name] <= most for name, most in limits.items())
        and max(buildings.total(), sites[0]) <= min(owned.most_sites, sites[-1])
        and sure_patents <= owned.possible_patents
        and set(owned.patents) <= possible
    )


def _adopt(table: Table, player: Player, owned: OwnedLater) -> None:
    """What is owned still counts as unknown, so that the `holds` line is checked when it comes."""
    if player.unknown.cards_presumed:
        player.forget(OWNS)
    known, sites = player.unknown.cards, ownership.site_counts(table, player)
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
    limits = PossibleCards(others, patents, sites[0], most_sites)
    player.unknown = player.unknown._replace(cards=limits)
