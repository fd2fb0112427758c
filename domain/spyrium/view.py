"""What a viewer may see. Only the order of the decks is hidden, and the table does not hold it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, TypedDict, TypeVar

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event
from tablelog.domain.messages import Message, in_context
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium import choices
from tablelog.domain.spyrium.actions import BONUS_CHOICES, UNKNOWN_CARD, UNKNOWN_TOKEN, Laid
from tablelog.domain.spyrium.components.cards import MONEY, RESIDENCE, SPYRIUM, WORKERS, Card
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, SLOTS
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.inference.possible import movers
from tablelog.domain.spyrium.messages.card_texts import what_it_does
from tablelog.domain.spyrium.messages.wordings import Wording
from tablelog.domain.spyrium.state.player import UNSTATED, Player
from tablelog.domain.spyrium.state.table import Table
from tablelog.domain.spyrium.state.unknowns import AVAILABLE, OWNS, PASSED, PHASE, TOKENS, USED
from tablelog.domain.spyrium.trades import known_token

HIDES_HANDS = False
ABSENT = {
    "market.*": Message("empty"),
    "current": Message(in_context("no value", "none")),
    "future": Message(in_context("no value", "none")),
    "players.*.bonus": Message(in_context("no value", "none")),
}

Phase = Literal["deal", "play", "choice", "over"]
ShownToken = int | Literal["?"]
V = TypeVar("V")
Ordered = TypeVar("Ordered", str, int)

_AMOUNTS = ("money", "spyrium", "workers", "available", "residence", "tokens")
# What can be unknown of a player, in the order of `_player_identity`.
_PARTS = (MONEY, SPYRIUM, WORKERS, AVAILABLE, RESIDENCE, TOKENS, PHASE, PASSED)


class CardFace(TypedDict):
    id: str
    name: str
    kind: str
    price: int | None
    points: int | None
    symbols: list[str]
    does: str


class Abridged(TypedDict):
    """`does` for a narrow card, as `Wording` shows."""

    in_symbols: str
    in_letters: str


class Picture(CardFace, Abridged):
    pass


class MarketCard(Picture):
    tokens: list[ShownToken]


class OwnedCard(CardFace):
    used: bool | None


class EventCard(Abridged):
    id: str
    name: str
    does: str
    tokens: list[ShownToken]


class PlayerState(TypedDict):
    """None is unknown, except for `bonus`, where it is no bonus and "?" is unknown."""

    money: int | None
    spyrium: int | None
    workers: int | None
    available: int | None
    residence: int | None
    bonus: str | None
    tokens: int | None
    buildings: list[OwnedCard] | None
    patents: list[OwnedCard] | None
    owns_at_least: list[OwnedCard]
    phase: int | None
    passed: bool | None
    event_used: bool | None


class State(TypedDict):
    round: int
    phase: Phase
    start: str
    to_move: list[str]
    choices: list[str]
    current: EventCard | None
    future: EventCard | None
    market: dict[str, MarketCard | None]
    unsure_slots: list[str]
    unsure_gaps: list[str]
    gaps: dict[str, list[str]]
    players: dict[str, PlayerState]


_UNKNOWN_PICTURE = Picture(
    id=UNKNOWN_CARD.card,
    name=UNKNOWN_CARD.card,
    kind="unknown",
    price=None,
    points=None,
    symbols=[],
    does="",
    in_symbols="",
    in_letters="",
)


def state(table: Table, viewer: int, *rivals: Table) -> State:
    """A table here holds every reading of its holes, so it has no rivals."""
    names = table.conditions.players
    return {
        "round": table.round,
        "phase": _phase(table),
        "start": names[table.start],
        "to_move": [names[seat] for seat in movers(table)],
        "choices": list(choices.due(table)),
        "current": _event_card(table, table.current),
        "future": _event_card(table, table.future),
        "market": {
            slot: _market_card(table, laid) for slot, laid in zip(SLOTS, table.market, strict=True)
        },
        "unsure_slots": [SLOTS[slot] for slot in sorted(table.unknown.slots) if table.market[slot]],
        "unsure_gaps": [GAPS[gap] for gap in sorted({gap for gap, _ in table.unknown.workers})],
        "gaps": {
            gap: [names[seat] for seat in sorted(workers)]
            for gap, workers in zip(GAPS, table.gaps, strict=True)
        },
        "players": {names[player.seat]: _player(table, player) for player in table.players},
    }


def holdings(shown: State, name: str) -> Json:
    player: Json = dict(shown["players"][name])
    found = {key: player[key] for key in _AMOUNTS}
    for key in ("buildings", "patents"):
        cards = player[key]
        found[key] = None if cards is None else " ".join(sorted(card["id"] for card in cards))
    return found


def identity(table: Table, viewer: int) -> Hashable:
    """Everything is sorted whose order means nothing, such as that of a player's buildings."""
    dealt, unknown = table.dealt, table.unknown
    return (
        table.round,
        _phase(table),
        frozenset(movers(table)),
        choices.due(table),
        table.residence_effects,
        tuple(map(_laid_identity, (table.current, table.future, *table.market))),
        tuple([_in_order(gap) if len(gap) > 1 else gap for gap in table.gaps]),
        frozenset([slot for slot in unknown.slots if table.market[slot]]),
        frozenset([gap for gap, _ in unknown.workers]),
        tuple([_player_identity(table, player) for player in table.players]),
        _in_order(dealt.event_cards),
        _in_order([card for _, card in dealt.cards]),
        _in_order(dealt.tokens),
    )


def _in_order(items: Sequence[Ordered]) -> tuple[Ordered, ...]:
    return tuple(sorted(items))


def _laid_identity(laid: Laid | None) -> Hashable:
    return (laid.card, _in_order(laid.tokens)) if laid and len(laid.tokens) > 1 else laid


def _used_buildings(player: Player) -> list[str]:
    """One that was used twice counts once."""
    found: list[str] = []
    for name in player.used:
        if found.count(name) < player.buildings.count(name):
            found.append(name)
    return found


def _player_identity(table: Table, player: Player) -> Hashable:
    parts: tuple[int | None, ...] = (
        player.money,
        player.spyrium,
        player.owned_workers,
        player.workers,
        player.residence,
        player.tokens,
        player.second_phase,
        player.passed,
    )
    cards: tuple[object, ...] = (
        player.buildings and _in_order(player.buildings),
        player.used and _in_order(_used_buildings(player)),
        player.patents and _in_order([patent.id for patent in player.patents]),
    )
    unknown = player.unknown.parts
    if unknown:
        parts = tuple(
            None if part in unknown else own for part, own in zip(_PARTS, parts, strict=True)
        )
        if OWNS in unknown:
            cards = OWNS, ((), (), ()) if player.unknown.cards_presumed else cards
    return (
        parts,
        cards,
        USED in unknown and not table.over,
        player.event_card_used,
        _bonus(player),
        player.second_bonus,
        player.powers_used and _in_order(player.powers_used),
    )


def components(figures: Figures) -> Json:
    every = (*figures.cards.values(), *figures.event_cards.values())
    return {
        "cards": [
            {**card_face(card), "copies": card.copies, "token": card.token} for card in every
        ],
        "residence": list(figures.residence),
    }


def as_seen(
    conditions: Conditions[Figures], events: Sequence[Event], viewer: int
) -> Sequence[Event]:
    return events


def _phase(table: Table) -> Phase:
    if table.over:
        return "over"
    if table.to_move() is None:
        return "deal"
    return "play" if table.chooser is None else "choice"


def _event_card(table: Table, laid: Laid | None) -> EventCard | None:
    if laid is None:
        return None
    face = _picture_of(laid, table.figures.event_cards)
    return {
        "id": face["id"],
        "name": face["name"],
        "does": face["does"],
        "in_symbols": face["in_symbols"],
        "in_letters": face["in_letters"],
        "tokens": _tokens(laid),
    }


def _market_card(table: Table, laid: Laid | None) -> MarketCard | None:
    if laid is None:
        return None
    face = _picture_of(laid, table.figures.cards)
    return {**face, "symbols": face["symbols"].copy(), "tokens": _tokens(laid)}


def _picture_of(laid: Laid, cards: Mapping[str, Card]) -> Picture:
    if laid.card == UNKNOWN_CARD.card:
        return _UNKNOWN_PICTURE
    return card_picture(cards[laid.card], known_token(laid))


def _tokens(laid: Laid) -> list[ShownToken]:
    return ["?" if token == UNKNOWN_TOKEN else token for token in laid.tokens]


def card_face(card: Card, token: int | None = None) -> CardFace:
    return {
        "id": card.id,
        "name": card_name(card.id),
        "kind": card.kind,
        "price": card.price,
        "points": card.points,
        "symbols": sorted(card.symbols),
        "does": what_it_does(card, token),
    }


@lru_cache(maxsize=1024)  # Every view has eleven.
def card_picture(card: Card, token: int | None = None) -> Picture:
    """Copy it before handing it on."""
    return {
        **card_face(card, token),
        "in_symbols": what_it_does(card, token, Wording.SYMBOLS),
        "in_letters": what_it_does(card, token, Wording.LETTERS),
    }


def _player(table: Table, player: Player) -> PlayerState:
    unknown = player.unknown.parts

    def if_known(part: str, value: V) -> V | None:
        return None if part in unknown else value

    def used(surely: bool) -> bool | None:
        """What a hole may have used up is not known to be unused."""
        return None if not surely and USED in unknown and not table.over else surely

    buildings: list[OwnedCard] = []
    for index, name in enumerate(player.buildings):
        is_used = player.buildings[:index].count(name) < player.used.count(name)
        buildings.append({**card_face(table.figures.cards[name]), "used": used(is_used)})
    patents: list[OwnedCard] = []
    for patent in player.patents:
        is_used = OWNS not in unknown and not player.has_use_left(patent.power.kind)
        patents.append({**card_face(patent), "used": used(is_used)})
    may_own_more = OWNS in unknown and not player.unknown.cards_presumed
    return {
        "money": if_known(MONEY, player.money),
        "spyrium": if_known(SPYRIUM, player.spyrium),
        "workers": if_known(WORKERS, player.owned_workers),
        "available": if_known(AVAILABLE, player.workers),
        "residence": if_known(RESIDENCE, table.figures.residence[player.residence]),
        "bonus": _bonus(player),
        "tokens": if_known(TOKENS, player.tokens),
        "buildings": if_known(OWNS, buildings),
        "patents": if_known(OWNS, patents),
        "owns_at_least": buildings + patents if may_own_more else [],
        "phase": if_known(PHASE, 2 if player.second_phase else 1),
        "passed": if_known(PASSED, player.passed),
        "event_used": used(player.event_card_used),
    }


def _bonus(player: Player) -> str | None:
    if player.bonus == UNSTATED:
        return "?"
    return player.bonus if player.bonus in BONUS_CHOICES else None
