"""Cards and event cards, as an edition describes them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.editions.values import Values, each, flag, one_of, table, whole
from tablelog.domain.messages import Message, in_context

CHARACTER, BUILDING, PATENT, EVENT_CARD = "character", "building", "patent", "event"
MONEY, SPYRIUM, WORKERS, POINTS, RESIDENCE = "money", "spyrium", "workers", "points", "residence"
STOCKS = (MONEY, SPYRIUM, WORKERS, POINTS)
TOKEN = "token"

NO_WORKERS, CASH_BONUS, NO_CROWD = "no-workers", "cash-bonus", "no-crowd"
SITE_DISCOUNT, USE_AGAIN = "site-discount", "use-again"
WORKER_POINTS, KEEP_TOKENS = "worker-points", "keep-tokens"
TRADE, PLACE = "trade", "place"

_PATENT_FIGURES = {
    NO_WORKERS: ("symbol",),
    CASH_BONUS: (MONEY,),
    NO_CROWD: (),
    SITE_DISCOUNT: (MONEY,),
    USE_AGAIN: (),
    WORKER_POINTS: ("symbol", POINTS),
    KEEP_TOKENS: (),
}
_END_KEYS = ("count", "per", POINTS, "symbol")
_END_COUNTS = (SPYRIUM, MONEY, RESIDENCE, "buildings", WORKERS, "tokens", "printed")
_PARTS_ON_ACTIVATING = {
    CHARACTER: ("price", "effect"),
    BUILDING: ("price", "built"),
    PATENT: ("price",),
}
_ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_RESERVED = ("from", "nothing", "none")

# Resources with their amounts: a number, TOKEN, or WORKERS for as many as the player owns.
Amounts = tuple[tuple[str, int | str], ...]


class Trade(NamedTuple):
    pay: Amounts = ()
    gain: Amounts = ()


class Power(NamedTuple):
    """What a patent or an event card does, other than trading."""

    kind: str = TRADE
    symbol: str = ""
    amount: int = 0


class Ending(NamedTuple):
    counts: str = SPYRIUM
    per: int = 1
    points: int = 1
    symbol: str = ""


# Not a named tuple, whose fields take three times as long to read.
@dataclass(frozen=True)
class Card:
    id: str
    kind: str
    copies: dict[str, int] = field(hash=False)  # by deck
    price: int = 0
    token: bool = False
    once: Trade = Trade()  # a character's effect, a building's when built, an event card's cost
    options: tuple[Trade, ...] = ()  # a building's use, or an event card's trades
    points: int = 0
    symbols: frozenset[str] = frozenset()
    power: Power = Power()
    uses: int = 0
    ending: Ending = Ending()
    keys_on_activating: tuple[str, ...] = ()  # of the values that an activation rests on

    def key(self, part: str) -> str:
        return f"{self.kind}s.{self.id}.{part}"

    def shares_symbol_with(self, other: Card) -> bool:
        return not self.symbols.isdisjoint(other.symbols)


def read_cards(values: Values, kind: str, decks: tuple[str, ...]) -> list[Card]:
    cards = []
    for name in values.names_under(f"{kind}s"):
        card = Card(name, kind, {})
        if not _ID.fullmatch(name) or name in _RESERVED:
            reason = Message(
                "an id is lower-case letters, digits and hyphens, and no word of the notation"
            )
            values.mistake(f"{kind}s.{name}", reason)
        if kind != EVENT_CARD:
            copies: dict[str, int] = values.get(card.key("copies"), partial(_copies, decks), {})
            card = replace(card, copies=copies, price=values.get(card.key("price"), whole, 0))
        if kind != PATENT:
            card = replace(card, token=values.get(card.key(TOKEN), flag, False, optional=True))
        card = _READERS[kind](values, card)
        if not card.token and _counts_a_token(card):
            reason = Message('its effect counts a "token", so this must be true')
            values.mistake(card.key(TOKEN), reason)
        parts = _PARTS_ON_ACTIVATING.get(kind, ())
        cards.append(replace(card, keys_on_activating=tuple(map(card.key, parts))))
    return cards


def _counts_a_token(card: Card) -> bool:
    trades = (card.once, *card.options)
    return any(amount == TOKEN for trade in trades for _, amount in trade.pay + trade.gain)


def _copies(decks: tuple[str, ...], value: object) -> dict[str, int]:
    return {deck: whole(n, most=40) for deck, n in table(value, dict.fromkeys(decks)).items()}


def _amounts(value: object, resources: tuple[str, ...] = STOCKS, token: bool = True) -> Amounts:
    named = (TOKEN, WORKERS) if token else (WORKERS,)
    given = table(value, resources)
    amounts: list[tuple[str, int | str]] = []
    for resource in (r for r in (WORKERS, MONEY, SPYRIUM, POINTS, RESIDENCE) if r in given):
        amount = given[resource]
        try:
            if isinstance(amount, str) and resource != RESIDENCE:
                amounts.append(
                    (
                        resource,
                        one_of(amount, named, Message(in_context("in an edition", "amount"))),
                    )
                )
            elif whole(amount, most=9 if resource == RESIDENCE else 999):
                amounts.append((resource, amount))
        except ValueError as error:
            reason = Message("{resource}: {reason}", resource=resource, reason=error.args[0])
            raise ValueError(reason) from None
    return tuple(amounts)


def _trade(written: object, token: bool = True) -> Trade:
    value = table(written, Trade._fields)
    pay = _amounts(value.get("pay", {}), STOCKS, token)
    return Trade(pay, _amounts(value.get("gain", {}), (*STOCKS, RESIDENCE), token))


def _symbol(value: object) -> str:
    if not isinstance(value, str) or not _ID.fullmatch(value):
        raise ValueError(
            Message('a symbol is a lower-case word such as "mine", not {value}', value=repr(value))
        )
    return value


def _character(values: Values, card: Card) -> Card:
    return replace(card, once=values.get(card.key("effect"), _trade, Trade()))


def _building(values: Values, card: Card) -> Card:
    def uses(value: object) -> tuple[Trade, ...]:
        return each(value, partial(_trade, token=False), most=9)

    built = values.get(card.key("built"), lambda v: _trade({"gain": v}), Trade(), optional=True)
    symbols: tuple[str, ...]
    symbols = values.get(card.key("symbols"), lambda v: each(v, _symbol), (), optional=True)
    return replace(
        card,
        points=values.get(card.key(POINTS), whole, 0),
        symbols=frozenset(symbols),
        once=built,
        options=values.get(card.key("use"), uses, (), optional=True),
    )


def _kind_of(value: object, figures: dict[str, tuple[str, ...]]) -> tuple[str, Json]:
    if not isinstance(value, dict) or "kind" not in value:
        example = f'{{ kind = "{next(iter(figures))}", ... }}'
        raise ValueError(Message("must name its kind, as {example}", example=example))
    kind = one_of(value["kind"], figures, Message(in_context("in an edition", "kind")))
    table(value, ("kind", *figures[kind]), [key for key in figures[kind] if key != "pay"])
    return kind, value


def _patent(values: Values, card: Card) -> Card:
    def power(written: object) -> Power:
        kind, value = _kind_of(written, _PATENT_FIGURES)
        symbol = _symbol(value["symbol"]) if "symbol" in value else ""
        return Power(kind, symbol, whole(value.get(MONEY, value.get(POINTS, 0))))

    def ending(written: object) -> Ending:
        value = table(written, _END_KEYS, ["count"])
        count = one_of(value["count"], _END_COUNTS, Message(in_context("in an edition", "count")))
        if "symbol" in value and count not in ("printed", "buildings"):
            raise ValueError(Message('a symbol goes only with "printed" or "buildings"'))
        symbol = _symbol(value["symbol"]) if "symbol" in value else ""
        return Ending(count, whole(value.get("per", 1), 1), whole(value.get(POINTS, 1)), symbol)

    return replace(
        card,
        power=values.get(card.key("effect"), power, Power()),
        uses=values.get(card.key("uses"), partial(whole, least=1), 1, optional=True),
        ending=values.get(card.key("end"), ending, Ending()),
    )


def _event_card(values: Values, card: Card) -> Card:
    def effect(written: object) -> Card:
        kind, value = _kind_of(written, {TRADE: ("options",), USE_AGAIN: ("pay",), PLACE: ("pay",)})
        options = each(value["options"], _trade, 1, 9) if kind == TRADE else ()
        once = Trade(_amounts(value.get("pay", {})))
        return replace(card, power=Power(kind), options=options, once=once)

    return values.get(card.key("effect"), effect, card)


_READERS = {CHARACTER: _character, BUILDING: _building, PATENT: _patent, EVENT_CARD: _event_card}


def family_of(card: str) -> str:
    """A card's id without its number."""
    return re.sub(r"-[0-9]+$", "", card)
