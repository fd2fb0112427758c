"""The legal moves, each in its canonical form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product

from tablelog.domain.events.lines import PlayerStep, StepEvent
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.play import Terms
from tablelog.domain.spyrium import choices
from tablelog.domain.spyrium.actions import (
    BONUS_CHOICES,
    CASH,
    COMMERCE,
    LOBBYING,
    RESIDENCE_CHOICES,
    UNKNOWN_CARD,
    Activate,
    Cash,
    Choose,
    Current,
    Future,
    Laid,
    Market,
    Pass,
    PlaceWorker,
    Purchase,
    Use,
    UseEventCard,
)
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import MONEY, RESIDENCE, WORKERS, Amounts, Card
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS, SLOTS_OF_GAP
from tablelog.domain.spyrium.effects import apply
from tablelog.domain.spyrium.inference import ownership
from tablelog.domain.spyrium.inference.possible import (
    has_unknowns,
    movers,
    next_to_act,
    table_has_unknowns,
)
from tablelog.domain.spyrium.legality import check
from tablelog.domain.spyrium.partial.best_case import at_best
from tablelog.domain.spyrium.price.amount_due import known_price_terms, total
from tablelog.domain.spyrium.state.player import Player
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.trades import amount_of, with_patents

# Steps are immutable and slow to make, so each is made once.
_place = lru_cache(maxsize=None)(PlaceWorker)
_cash = lru_cache(maxsize=None)(Cash)
_pass = lru_cache(maxsize=None)(Pass)
_choose = lru_cache(maxsize=None)(Choose)
_use = lru_cache(maxsize=4096)(Use)
_use_event_card = lru_cache(maxsize=4096)(UseEventCard)
_activate = lru_cache(maxsize=65536)(Activate)


# What may follow `token` and `as`, and the value that comes of it.
_TokenChoices = tuple[tuple[int | None, int | None, int], ...]


_CHOICES = RESIDENCE_CHOICES + BONUS_CHOICES
_FULL = (True,) * len(SLOTS)
_NO_TOKEN: _TokenChoices = ((None, None, 0),)


def legal(table: Table, strict: bool) -> Sequence[StepEvent]:
    seat = table.to_move()
    if seat is None:
        return []
    if table.chooser is not None:
        return [_choose(seat, choice) for choice in choices.due(table)]
    return _possible(table) if has_unknowns(table) else _actions(table, seat)


def _possible(table: Table) -> list[StepEvent]:
    """What no known fact rules out."""
    tried: list[StepEvent] = []
    for seat in sorted(table.unknown.may_choose):
        tried += [_choose(seat, word) for word in _CHOICES]
    for seat in next_to_act(table):
        tried += _candidates(table, table.players[seat])
    return [step for step in dict.fromkeys(tried) if not check(table, step, False)]


def _candidates(table: Table, player: Player) -> Iterator[StepEvent]:
    """Every action that the unknowns may allow, and more."""
    seat, gaps = player.seat, range(len(GAPS))
    for step in _actions(at_best(table, seat), seat):
        if not (isinstance(step, Activate) and step.unused and step.replacing not in player.used):
            yield step
    for gap in gaps:
        if seat in table.gaps[gap] or (gap, seat) in table.unknown.workers:
            yield _cash(seat, gap)
            yield from (_cash(seat, gap, slot) for slot in SLOTS_OF_GAP[gap])
            unknown = [slot for slot in SLOTS_OF_GAP[gap] if table.market[slot] == UNKNOWN_CARD]
            yield from (_activate(seat, gap, slot) for slot in unknown)
    yield from (_place(seat, gap) for gap in gaps)
    if table.event_card and table.event_card.power.kind == cards.PLACE:
        switches = (False,) if player.second_phase else (False, True)
        yield from (
            UseEventCard(seat, gap, switch=switch) for gap, switch in product(gaps, switches)
        )
    if table.current == UNKNOWN_CARD:
        yield _use_event_card(seat)
    yield _pass(seat)


def _actions(table: Table, seat: int) -> list[StepEvent]:
    player, market = table.players[seat], table.market
    found: list[StepEvent] = []
    if not player.second_phase and player.workers > 0:
        found += _placements(seat, tuple(map(bool, market)) if None in market else _FULL)
    if table.current and not player.event_card_used:
        _add_event_card_moves(found, table, player, table.current)
    gaps = table.gaps_of(seat)
    for gap in gaps:
        first, second = slots = SLOTS_OF_GAP[gap]
        if not (market[first] or market[second]):
            found.append(_cash(seat, gap))
        for slot in slots:
            if laid := market[slot]:
                found.append(_cash(seat, gap, slot))
                _add_activations(found, table, player, gap, slot, laid)
    if player.buildings:
        _add_uses(found, table, player)
    if not gaps:
        found.append(_pass(seat))
    return found


@cache
def _placements(seat: int, filled: tuple[bool, ...]) -> tuple[PlaceWorker, ...]:
    touching = (gap for gap, (a, b) in enumerate(SLOTS_OF_GAP) if filled[a] or filled[b])
    return tuple(_place(seat, gap) for gap in touching)


def _money_left(player: Player, costs: Amounts, token: int = 0) -> int:
    """The money that is left after these costs; below zero if they cannot be met."""
    needs: dict[str, int] = {}
    for resource, amount in costs:
        if type(amount) is not int:
            amount = amount_of(amount, token, player)
        need = needs[resource] = needs.get(resource, 0) + amount
        if need and need > getattr(player, resource):
            return -1
    # A cost of nothing can be met even in debt.
    return player.money - needs.get(MONEY, 0) if player.money > 0 else 0


def _options(player: Player, card: Card, besides: Amounts = (), token: int = 0) -> list[int | None]:
    """Those of a building's or an event card's options that the player can pay for."""
    found: list[int | None] = []
    for number, trade in enumerate(card.options, 1):
        if player.patents:
            trade = with_patents(player, card, trade)
        if _money_left(player, besides + trade.pay, token) >= 0:
            found.append(number if len(card.options) > 1 else None)
    return found


def _add_uses(found: list[StepEvent], table: Table, player: Player) -> None:
    may_repeat = player.used and player.has_use_left(cards.USE_AGAIN)
    for name in dict.fromkeys(player.buildings):
        card = table.figures.cards[name]
        if not card.options:
            continue
        used = name in player.used
        fresh = not used or player.unused(name) > 0
        again = may_repeat and used
        if not (fresh or again):
            continue
        for option in _options(player, card):
            if fresh:
                found.append(_use(player.seat, name, option))
            if again:
                found.append(_use(player.seat, name, option, True))


def _token_choices(table: Table, player: Player, card: Card, laid: Laid) -> _TokenChoices:
    others = table.figures.token_values if player.has_use_left(cards.KEEP_TOKENS) else ()
    return _counted_as(laid.tokens, card.kind == cards.CHARACTER, others)


@lru_cache(maxsize=4096)
def _counted_as(tokens: tuple[int, ...], named: bool, others: tuple[int, ...]) -> _TokenChoices:
    """A character's token is `named`; any other card has just the one."""
    found = []
    takeable = sorted(set(tokens)) if named else list(tokens[:1] or (0,))
    for token in takeable:
        for value in dict.fromkeys((token, *others)):
            found.append((token if named else None, None if value == token else value, value))
    return tuple(found)


def _add_activations(
    found: list[StepEvent], table: Table, player: Player, gap: int, slot: int, laid: Laid
) -> None:
    card, seat = table.figures.cards[laid.card], player.seat
    most = max(player.money, 0)
    crowd, pay = table.crowd(slot, seat, gap), card.once.pay
    may_lobby = crowd > 0 and bool(player.patents) and player.has_use_left(cards.NO_CROWD)
    takes_site = card.kind == cards.BUILDING and player.buildings
    # A shortcut for playouts: the least that the card can cost, and with no site or patent to
    # choose, its price.
    discount = table.figures.discount if takes_site and card.symbols else 0
    lowest = card.price + (0 if may_lobby else crowd) - discount
    if lowest > most:
        return
    if may_lobby or takes_site:
        ways = _ways_to_pay(table, player, card, crowd, may_lobby)
    else:
        ways = [(None, False, False, lowest)]
    tokens = _token_choices(table, player, card, laid) if card.token else _NO_TOKEN
    for old, unused, lobbying, due in ways:
        if due > most:
            continue
        for token, counted_as, value in tokens:
            if not pay or _money_left(player, pay, value) >= due:
                found.append(
                    _activate(seat, gap, slot, card.id, old, unused, token, counted_as, lobbying)
                )


def _ways_to_pay(
    table: Table, player: Player, card: Card, crowd: int, may_lobby: bool
) -> list[tuple[str | None, bool, bool, int]]:
    """The building that is replaced, whether an unused one, whether by lobbying, and the sum."""
    ways = []
    sites = (None, *dict.fromkeys(player.buildings)) if card.kind == cards.BUILDING else (None,)
    lobbying_choices = (False, True) if may_lobby else (False,)
    for lobbying in lobbying_choices:
        for old in sites:
            due = total(known_price_terms(table, player, card, crowd, old, lobbying))
            ways.append((old, False, lobbying, due))
            if old and old in player.used and player.unused(old) > 0:
                ways.append((old, True, lobbying, due))
    return ways


def _add_event_card_moves(found: list[StepEvent], table: Table, player: Player, laid: Laid) -> None:
    card, seat = table.figures.event_cards[laid.card], player.seat
    switches = (False,) if player.second_phase else (False, True)
    tokens = _token_choices(table, player, card, laid) if card.token else _NO_TOKEN
    for _, counted_as, token in tokens:
        if card.options:
            for option in _options(player, card, (), token):
                for switch in switches:
                    found.append(_use_event_card(seat, None, None, option, counted_as, switch))
            continue
        for gap, building, option in _event_card_targets(table, player, card, token):
            for switch in switches:
                found.append(_use_event_card(seat, gap, building, option, counted_as, switch))


def _event_card_targets(
    table: Table, player: Player, card: Card, token: int
) -> list[tuple[int | None, str | None, int | None]]:
    cost = card.once.pay
    if card.power.kind == cards.PLACE:
        if _money_left(player, (*cost, (WORKERS, 1)), token) < 0:
            return []
        placements = _placements(player.seat, tuple(map(bool, table.market)))
        return [(placement.gap, None, None) for placement in placements]
    targets: list[tuple[int | None, str | None, int | None]] = []
    for name in dict.fromkeys(player.buildings):
        if name in player.used:
            options = _options(player, table.figures.cards[name], cost, token)
            targets += [(None, name, option) for option in options]
    return targets


def certain(table: Table, seat: int | None = None) -> bool:
    players = [table.players[mover] for mover in movers(table) if seat in (None, mover)]
    if not players or table.chooser is not None:
        return True
    return not (table_has_unknowns(table) or any(player.unknown.parts for player in players))


def terms(table: Table, step: PlayerStep) -> Terms | None:
    """A residence effect is gained with the action that brings it, and spent by choosing."""
    if not certain(table):
        return None
    if isinstance(step, PlaceWorker):  # Most moves are these, and a live view asks about them all.
        return Terms.of([(WORKERS, -1)])
    after, effects = table.copy(), list[Effect]()
    apply(after, step, effects)
    changes = [(e.facts["resource"], e.facts["amount"]) for e in effects if e.kind == "change"]
    return Terms.of([*changes, (RESIDENCE, after.residence_effects - table.residence_effects)])


def cards_meant(table: Table, step: StepEvent) -> list[str]:
    lying: Sequence[Laid | None] = ()
    named: Sequence[str | None] = ()
    match step:
        case Activate():
            lying, named = [table.market[step.slot]], [step.card, step.replacing]
        case Cash() if step.slot is not None:
            lying = [table.market[step.slot]]
        case Use():
            named = [step.building]
        case UseEventCard():
            lying, named = [table.current], [step.building]
        case Current() | Future():
            lying = [step.event]
        case Market():
            lying = step.cards
    names = [laid.card for laid in lying if laid and laid != UNKNOWN_CARD]
    return list(dict.fromkeys([*names, *filter(None, named)]))


def portable(step: StepEvent) -> StepEvent:
    if isinstance(step, Activate):
        return replace(step, paid=None, new_site=False, without=())
    if isinstance(step, UseEventCard):
        return replace(step, without=())
    return replace(step, got=None) if isinstance(step, Cash) else step


def sum_word(step: StepEvent) -> str | None:
    if isinstance(step, Purchase):
        return "got" if step.card == CASH else "paid"
    if isinstance(step, Activate):
        return "paid"
    return "got" if isinstance(step, Cash) else None


def sum_stated(step: StepEvent) -> int | None:
    if isinstance(step, Purchase):
        return step.amount
    if isinstance(step, Activate):
        return step.paid
    return step.got if isinstance(step, Cash) else None


def spelt_out(table: Table, step: StepEvent) -> StepEvent:
    if not isinstance(step, Activate | UseEventCard):
        return step
    figures, player, denied = table.figures, table.players[step.seat], []
    if isinstance(step, Activate):
        card = figures.cards.get(step.card or "")
        if not step.lobbying and ownership.may_have_use_left(table, player, cards.NO_CROWD):
            denied.append(LOBBYING)
        if card and card.kind == cards.BUILDING and not step.replacing:
            step = replace(step, new_site=ownership.site_counts(table, player)[-1] > 0)
    else:
        card = table.event_card
    may_count = (
        card and card.token and ownership.may_have_use_left(table, player, cards.KEEP_TOKENS)
    )
    if may_count and step.counted_as is None:
        denied.append(COMMERCE)
    return replace(step, without=tuple(denied))
