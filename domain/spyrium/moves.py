"""The legal moves, each in its canonical form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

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
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS_OF_GAP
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

_CHOICES = RESIDENCE_CHOICES + BONUS_CHOICES


def legal(table: Table, strict: bool) -> Sequence[StepEvent]:
    seat = table.to_move()
    if seat is None:
        return []
    if table.chooser is not None:
        return [Choose(seat, choice) for choice in choices.due(table)]
    return _possible(table) if has_unknowns(table) else list(_actions(table, seat))


def _possible(table: Table) -> list[StepEvent]:
    """What no known fact rules out."""
    tried: list[StepEvent] = []
    for seat in sorted(table.unknown.may_choose):
        tried += [Choose(seat, word) for word in _CHOICES]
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
            yield Cash(seat, gap)
            yield from (Cash(seat, gap, slot) for slot in SLOTS_OF_GAP[gap])
            unknown = [slot for slot in SLOTS_OF_GAP[gap] if table.market[slot] == UNKNOWN_CARD]
            yield from (Activate(seat, gap, slot) for slot in unknown)
    yield from (PlaceWorker(seat, gap) for gap in gaps)
    if table.event_card and table.event_card.power.kind == cards.PLACE:
        switches = (False,) if player.second_phase else (False, True)
        yield from (
            UseEventCard(seat, gap, switch=switch) for gap, switch in product(gaps, switches)
        )
    if table.current == UNKNOWN_CARD:
        yield UseEventCard(seat)
    yield Pass(seat)


def _actions(table: Table, seat: int) -> Iterator[StepEvent]:
    player, gaps = table.players[seat], table.gaps_of(seat)
    if not player.second_phase and player.workers > 0:
        yield from (PlaceWorker(seat, gap) for gap in _gaps_beside_cards(table))
    if table.current and not player.event_card_used:
        yield from _event_card_uses(table, player, table.current)
    for gap in gaps:
        if not table.touches_card(gap):
            yield Cash(seat, gap)
        for slot in SLOTS_OF_GAP[gap]:
            if laid := table.market[slot]:
                yield Cash(seat, gap, slot)
                yield from _activations(table, player, gap, slot, laid)
    yield from _uses(table, player)
    if not gaps:
        yield Pass(seat)


def _gaps_beside_cards(table: Table) -> list[int]:
    return [gap for gap in range(len(GAPS)) if table.touches_card(gap)]


def _can_pay(player: Player, costs: Amounts, token: int = 0) -> bool:
    """A cost of nothing can be met even in debt."""
    needs: dict[str, int] = {}
    for resource, amount in costs:
        needs[resource] = needs.get(resource, 0) + amount_of(amount, token, player)
    return all(need <= max(getattr(player, resource), 0) for resource, need in needs.items())


def _options(player: Player, card: Card, besides: Amounts = (), token: int = 0) -> list[int | None]:
    """Those of a building's or an event card's options that the player can pay for."""
    return [
        number if len(card.options) > 1 else None
        for number, trade in enumerate(card.options, 1)
        if _can_pay(player, besides + with_patents(player, card, trade).pay, token)
    ]


def _uses(table: Table, player: Player) -> Iterator[Use]:
    for name in dict.fromkeys(player.buildings):
        for option in _options(player, table.figures.cards[name]):
            if player.unused(name) > 0:
                yield Use(player.seat, name, option)
            if name in player.used and player.has_use_left(cards.USE_AGAIN):
                yield Use(player.seat, name, option, taylorism=True)


class _TokenChoice(NamedTuple):
    """What may follow `token` and `as`, and the value that comes of it."""

    named: int | None = None
    counted_as: int | None = None
    value: int = 0


def _token_choices(table: Table, player: Player, card: Card, laid: Laid) -> list[_TokenChoice]:
    """A character's token is named; any other card has just the one."""
    if not card.token:
        return [_TokenChoice()]
    is_named = card.kind == cards.CHARACTER
    takeable = sorted(set(laid.tokens)) if is_named else laid.tokens[:1] or (0,)
    others = table.figures.token_values if player.has_use_left(cards.KEEP_TOKENS) else ()
    return [
        _TokenChoice(token if is_named else None, None if value == token else value, value)
        for token in takeable
        for value in dict.fromkeys((token, *others))
    ]


def _activations(
    table: Table, player: Player, gap: int, slot: int, laid: Laid
) -> Iterator[Activate]:
    card, seat = table.figures.cards[laid.card], player.seat
    crowd = table.crowd(slot, seat, gap)
    may_lobby = crowd > 0 and player.has_use_left(cards.NO_CROWD)
    tokens = _token_choices(table, player, card, laid)
    for lobbying in (False, True) if may_lobby else (False,):
        for old, unused in _sites(player, card):
            due = total(known_price_terms(table, player, card, crowd, old, lobbying))
            for named, counted_as, value in tokens:
                if _can_pay(player, ((MONEY, due), *card.once.pay), value):
                    yield Activate(
                        seat, gap, slot, card.id, old, unused, named, counted_as, lobbying
                    )


def _sites(player: Player, card: Card) -> Iterator[tuple[str | None, bool]]:
    """The building that is replaced, if one is, and whether the line must say `unused`."""
    yield None, False
    if card.kind == cards.BUILDING:
        for old in dict.fromkeys(player.buildings):
            yield old, False
            if old in player.used and player.unused(old) > 0:
                yield old, True


def _event_card_uses(table: Table, player: Player, laid: Laid) -> Iterator[UseEventCard]:
    card = table.figures.event_cards[laid.card]
    for _, counted_as, value in _token_choices(table, player, card, laid):
        for gap, building, option in _event_card_targets(table, player, card, value):
            for switch in (False,) if player.second_phase else (False, True):
                yield UseEventCard(player.seat, gap, building, option, counted_as, switch)


def _event_card_targets(
    table: Table, player: Player, card: Card, token: int
) -> list[tuple[int | None, str | None, int | None]]:
    """The gap, the building and the option."""
    cost = card.once.pay
    if card.power.kind == cards.TRADE:
        return [(None, None, option) for option in _options(player, card, (), token)]
    if card.power.kind == cards.PLACE:
        can_place = _can_pay(player, (*cost, (WORKERS, 1)), token)
        return [(gap, None, None) for gap in _gaps_beside_cards(table) if can_place]
    return [
        (None, name, option)
        for name in dict.fromkeys(player.buildings)
        if name in player.used
        for option in _options(player, table.figures.cards[name], cost, token)
    ]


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
