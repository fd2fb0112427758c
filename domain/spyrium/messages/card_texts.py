"""What a card does. The real cards print no names, so a label gives the price and the effect."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from tablelog.domain.messages import Message, plural
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.actions import Laid
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import (
    BUILDING,
    CHARACTER,
    EVENT_CARD,
    MONEY,
    PATENT,
    POINTS,
    RESIDENCE,
    SPYRIUM,
    WORKERS,
    Amounts,
    Card,
    Ending,
    Trade,
)
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.messages.amounts import amount_text
from tablelog.domain.spyrium.trades import with_token

# As a card's face gives it, and as a label does, which is in brackets already.
_TOKEN_AMOUNTS = {
    MONEY: (Message("£(token)"), Message("£ by token")),
    SPYRIUM: (Message("(token) spyrium"), Message("spyrium by token")),
    POINTS: (Message("(token) points"), Message("points by token")),
    WORKERS: (Message("(token) workers"), Message("workers by token")),
}


def card_label(
    conditions: Conditions[Figures], name: str | Laid, *, brief: bool = False
) -> Message:
    """A `brief` label does not say what a building does."""
    figures = conditions.figures
    card_id = name.card if isinstance(name, Laid) else name
    card = figures.cards.get(card_id) or figures.event_cards.get(card_id)
    if card is None:
        return Message("{card}", card=str(name))
    return _label(card, str(name), brief)


# A view or a form describes dozens of cards, and does so again after every step.
@lru_cache(maxsize=2048)
def _label(card: Card, name: str, brief: bool) -> Message:
    printed = []
    if card.price:
        printed.append(amount_text(MONEY, card.price))
    if card.points:
        printed.append(amount_text(POINTS, card.points))
    parts = [] if brief and card.kind == BUILDING else _what_it_does_in_play(card)
    if printed:
        parts.insert(0, Message("{printed:commas}", printed=printed))
    if not parts:
        return Message("{card}", card=name)
    return Message("{card} ({parts:semicolons})", card=name, parts=parts)


def _what_it_does_in_play(card: Card) -> list[Message]:
    if card.kind == PATENT:
        return [power_text(card)]
    if card.kind == CHARACTER:
        return [trade_text(card.once, in_label=True)]
    if card.kind == EVENT_CARD:
        return [_event_card(card, in_label=True)]
    parts = []
    if card.once.gain:
        parts.append(Message("built: {gain}", gain=trade_text(card.once, in_label=True)))
    if card.options:
        parts.append(_options(card.options, in_label=True))
    return parts


@lru_cache(maxsize=1024)
def what_it_does(card: Card, token: int | None = None) -> Message:
    """All of it, as the card's face, with the amounts that the token on it gives."""
    if token is not None:
        options = tuple(with_token(option, token) for option in card.options)
        card = replace(card, once=with_token(card.once, token), options=options)
    if card.kind == PATENT:
        points = amount_text(POINTS, card.ending.points)
        facts = {"power": power_text(card), "points": points, "counted": _counted(card.ending)}
        if card.ending.symbol:
            return Message(
                "{power}; end: {points} per {counted} ({symbol})",
                symbol=card.ending.symbol,
                **facts,
            )
        return Message("{power}; end: {points} per {counted}", **facts)
    if card.kind == CHARACTER:
        return trade_text(card.once)
    if card.kind == EVENT_CARD:
        return _event_card(card, in_label=False)
    parts = []
    if card.once.gain:
        parts.append(Message("built: {gain}", gain=trade_text(card.once)))
    if card.options:
        parts.append(Message("use: {options}", options=_options(card.options, in_label=False)))
    return Message("{parts:semicolons}", parts=parts) if parts else Message("points only")


def trade_text(trade: Trade, *, in_label: bool = False) -> Message:
    pay, gain = _amounts(trade.pay, in_label), _amounts(trade.gain, in_label)
    if pay:
        return Message("{pay:and} \u2192 {gain:and}", pay=pay, gain=gain)
    return Message("{gain:and}", gain=gain)


def _amounts(amounts: Amounts, in_label: bool) -> list[Message]:
    texts = []
    for resource, amount in amounts:
        if isinstance(amount, int):
            texts.append(amount_text(resource, amount))
        elif amount == WORKERS:
            texts.append(Message("{amount} for each worker", amount=amount_text(resource, 1)))
        else:
            on_face, for_label = _TOKEN_AMOUNTS[resource]
            texts.append(for_label if in_label else on_face)
    return texts


def _options(options: Sequence[Trade], *, in_label: bool) -> Message:
    first = trade_text(options[0], in_label=in_label)
    if len(options) == 1:
        return first
    others = _options(options[1:], in_label=in_label)
    return Message("{option}, or {others}", option=first, others=others)


def _event_card(card: Card, *, in_label: bool) -> Message:
    if card.options:
        return _options(card.options, in_label=in_label)
    if card.power.kind == cards.PLACE:
        action = Message("place a worker, in either phase")
    else:
        action = Message("use a used building again, in either phase")
    if not card.once.pay:
        return action
    return Message(
        "{pay:and} \u2192 {action}", pay=_amounts(card.once.pay, in_label), action=action
    )


def power_text(patent: Card) -> Message:
    kind, symbol, amount = patent.power
    if kind == cards.NO_WORKERS:
        return Message("{symbol} buildings take no workers", symbol=symbol)
    if kind == cards.CASH_BONUS:
        return Message("each cash gives £{amount} more", amount=amount)
    if kind == cards.SITE_DISCOUNT:
        return Message("a new site costs £{amount} less", amount=amount)
    if kind == cards.WORKER_POINTS:
        return plural(
            "{count} point more for each worker paid to a {symbol} building",
            "{count} points more for each worker paid to a {symbol} building",
            count=amount,
            symbol=symbol,
        )
    often = plural("once a round", "{count} times a round", count=patent.uses)
    if kind == cards.NO_CROWD:
        return Message("{often}, pay nothing for the crowd", often=often)
    if kind == cards.USE_AGAIN:
        return Message("{often}, use a used building again", often=often)
    return Message("keep tokens; {often}, count one as another value", often=often)


def _counted(ending: Ending) -> Message:
    if ending.counts == RESIDENCE:
        return Message("{count} of residence", count=ending.per)
    if ending.counts == "buildings":
        return plural("{count} building", "{count} buildings", count=ending.per)
    if ending.counts == "tokens":
        return plural("{count} token kept", "{count} tokens kept", count=ending.per)
    if ending.counts == "printed":
        return Message("{count} printed on buildings", count=ending.per)
    return amount_text(ending.counts, ending.per)
