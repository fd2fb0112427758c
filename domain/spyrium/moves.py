"""The legal moves, each in its canonical form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product

from tablelog.domain.events import Step
from tablelog.domain.spyrium import cards, choices, prices
from tablelog.domain.spyrium.cards import MONEY, POINTS, WORKERS, Amounts, Card
from tablelog.domain.spyrium.grid import GAPS, SLOTS_OF_GAP
from tablelog.domain.spyrium.steps import (
    Activate,
    Cash,
    Choose,
    Current,
    Future,
    Laid,
    Market,
    Pass,
    Place,
    Use,
    UseEvent,
)
from tablelog.domain.spyrium.table import Player, Table

# Steps are immutable and slow to make, so each is made once.
_place = lru_cache(maxsize=None)(Place)
_cash = lru_cache(maxsize=None)(Cash)
_pass = lru_cache(maxsize=None)(Pass)
_use = lru_cache(maxsize=4096)(Use)
_use_event = lru_cache(maxsize=4096)(UseEvent)
_activate = lru_cache(maxsize=65536)(Activate)


def moves(table: Table, strict: bool) -> Sequence[Step]:
    seat = table.to_move()
    if seat is None:
        return []
    if table.chooser is not None:
        return [Choose(seat, choice) for choice in choices.due(table)]
    player = table.players[seat]
    found: list[Step] = []
    if not player.second_phase and _affords(player, ((WORKERS, 1),)):
        found += [_place(seat, gap) for gap in _open_gaps(table)]
    if table.current and not player.event_used:
        found += _event_moves(table, player, table.current)
    gaps = table.gaps_of(seat)
    for gap in gaps:
        if not table.touches_card(gap):
            found.append(_cash(seat, gap))
        for slot in SLOTS_OF_GAP[gap]:
            if laid := table.market[slot]:
                found.append(_cash(seat, gap, slot))
                found += _activations(table, player, gap, slot, laid)
    again = player.may_invoke(cards.USE_AGAIN)
    for name in _buildings(table, player):
        for option in _uses(table, player, name, ()):
            if player.unused(name) > 0 or not player.district_known:
                found.append(_use(seat, name, option))
            if again and (name in player.used or not player.district_known):
                found.append(_use(seat, name, option, True))
    return found if gaps else [*found, _pass(seat)]


def _open_gaps(table: Table) -> list[int]:
    return [gap for gap in range(len(GAPS)) if table.touches_card(gap)]


def _buildings(table: Table, player: Player) -> Sequence[str]:
    """The player's buildings, once each; any building at all if the record does not say."""
    if player.district_known:
        return list(dict.fromkeys(player.buildings))
    return [name for name, card in table.figures.cards.items() if card.kind == cards.BUILDING]


def _affords(player: Player, costs: Amounts, token: int = 0) -> bool:
    if not player.stock_known:
        return True
    needs: dict[str, int] = {}
    for resource, amount in costs:
        need = needs[resource] = needs.get(resource, 0) + prices.resolve(amount, token, player)
        if need > max(getattr(player, resource), 0) and (resource != POINTS or player.points_known):
            return False
    return True


def _numbered(count: int) -> Sequence[int | None]:
    return [None] if count == 1 else range(1, count + 1)


def _uses(
    table: Table, player: Player, name: str, besides: Amounts, token: int = 0
) -> Iterator[int | None]:
    card = table.figures.cards[name]
    for option, trade in zip(_numbered(len(card.options)), card.options, strict=True):
        if _affords(player, besides + prices.use_terms(player, card, trade)[0].pay, token):
            yield option


def _token_choices(
    table: Table, player: Player, card: Card, laid: Laid
) -> list[tuple[int | None, int | None, int]]:
    """What may follow `token` and `as`, and the value that comes of it."""
    if not card.token:
        return [(None, None, 0)]
    named = card.kind == cards.CHARACTER
    tokens = sorted(set(laid.tokens)) if named else laid.tokens[:1] or (0,)
    others = table.figures.token_values if player.may_invoke(cards.KEEP_TOKENS) else ()
    return [
        (token if named else None, None if value == token else value, value)
        for token in tokens
        for value in dict.fromkeys((token, *others))
    ]


def _activations(table: Table, player: Player, gap: int, slot: int, laid: Laid) -> Iterator[Step]:
    card, seat = table.figures.cards[laid.card], player.seat
    crowd = table.crowd(slot, seat, gap)
    sites: list[tuple[str | None, bool]] = [(None, False)]
    if card.kind == cards.BUILDING:
        for name in _buildings(table, player):
            sites.append((name, False))
            if name in player.used and player.unused(name) > 0:
                sites.append((name, True))
    lobbies = (False, True) if crowd and player.may_invoke(cards.NO_CROWD) else (False,)
    tokens = _token_choices(table, player, card, laid)
    for (old, unused), lobbying in product(sites, lobbies):
        terms = prices.price_terms(table, player, card, crowd, old, lobbying, 0)
        costs = ((MONEY, sum([amount for _, amount in terms])), *card.once.pay)
        for token, counted_as, value in tokens:
            if _affords(player, costs, value):
                yield _activate(seat, gap, slot, card.id, old, unused, token, counted_as, lobbying)


def _event_moves(table: Table, player: Player, laid: Laid) -> Iterator[Step]:
    event = table.figures.events[laid.card]
    switches = (False,) if player.second_phase else (False, True)
    for _, counted_as, token in _token_choices(table, player, event, laid):
        for gap, building, option in _event_targets(table, player, event, token):
            for switch in switches:
                yield _use_event(player.seat, gap, building, option, counted_as, switch)


def _event_targets(
    table: Table, player: Player, event: Card, token: int
) -> list[tuple[int | None, str | None, int | None]]:
    cost = event.once.pay
    if event.power.kind == cards.PLACE:
        possible = _affords(player, (*cost, (WORKERS, 1)), token)
        return [(gap, None, None) for gap in _open_gaps(table) if possible]
    if event.power.kind == cards.USE_AGAIN:
        used = [
            n for n in _buildings(table, player) if n in player.used or not player.district_known
        ]
        return [(None, n, option) for n in used for option in _uses(table, player, n, cost, token)]
    options = zip(_numbered(len(event.options)), event.options, strict=True)
    return [(None, None, option) for option, trade in options if _affords(player, trade.pay, token)]


def certain(table: Table, seat: int | None = None) -> bool:
    mover = table.to_move()
    if mover is None or seat not in (None, mover):
        return True
    return table.players[mover].stock_known and table.players[mover].points_known


def cards_meant(table: Table, step: Step) -> list[str]:
    named: list[Laid | str | None] = []
    if isinstance(step, Activate | Cash):
        named = [None if step.slot is None else table.market[step.slot]]
        named += [step.card, step.replacing] if isinstance(step, Activate) else []
    elif isinstance(step, Use | UseEvent):
        named = [table.current if isinstance(step, UseEvent) else None, step.building]
    elif isinstance(step, Current | Future | Market):
        named = list(step.cards) if isinstance(step, Market) else [step.event]
    return list(dict.fromkeys(n.card if isinstance(n, Laid) else n for n in named if n))


def portable(step: Step) -> Step:
    if isinstance(step, Activate):
        return replace(step, paid=None)
    return replace(step, got=None) if isinstance(step, Cash) else step
