"""What a card does. The real cards print no names, so a label gives the price and the effect."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, reduce

from tablelog.domain.messages import Message, in_context, listed, plural
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.spyrium.actions import UNKNOWN_TOKEN, Laid
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import (
    BUILDING,
    CHARACTER,
    EVENT_CARD,
    MONEY,
    PATENT,
    POINTS,
    RESIDENCE,
    TOKEN,
    WORKERS,
    Amounts,
    Card,
    Ending,
    Trade,
)
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.names import card_name, symbol_name
from tablelog.domain.spyrium.messages.amounts import amount_text
from tablelog.domain.spyrium.messages.wordings import Wording, amount_in
from tablelog.domain.spyrium.trades import with_token


def card_label(
    conditions: Conditions[Figures], name: str | Laid, *, brief: bool = False
) -> Message:
    """A `brief` label does not say what a building does."""
    figures, laid = conditions.figures, name if isinstance(name, Laid) else Laid(name)
    card = figures.cards.get(laid.card) or figures.event_cards.get(laid.card)
    if card is None:
        return Message("{card}", card=str(name))
    return _label(card, laid, brief)


# A view or a form describes dozens of cards, and does so again after every step.
@lru_cache(maxsize=2048)
def _label(card: Card, laid: Laid, brief: bool) -> Message:
    printed = []
    if card.price:
        printed.append(amount_text(MONEY, card.price))
    if card.points:
        printed.append(amount_text(POINTS, card.points))
    parts = [] if brief and card.kind == BUILDING else _in_play(card, Wording.LABEL)
    if printed:
        parts.insert(0, listed(printed, "commas"))
    if not parts:
        return Message("{card}", card=laid_name(laid))
    return Message("{card} ({parts:semicolons})", card=laid_name(laid), parts=parts)


@lru_cache(maxsize=1024)
def what_it_does(card: Card, token: int | None = None, wording: Wording = Wording.FACE) -> Message:
    """All of it, as the card's face, with the amounts that the token on it gives."""
    if token is not None:
        options = tuple(with_token(option, token) for option in card.options)
        card = replace(card, once=with_token(card.once, token), options=options)
    if card.kind == PATENT:
        return _patent(card, wording)
    parts = _in_play(card, wording)
    return listed(parts, "semicolons") if parts else Message("points only")


def _in_play(card: Card, wording: Wording) -> list[Message]:
    if card.kind == PATENT:
        return [power_text(card, wording)]
    if card.kind == CHARACTER:
        return [trade_text(card.once, wording)]
    if card.kind == EVENT_CARD:
        return [_event_card(card, wording)]
    parts = []
    if card.once.gain:
        gain = trade_text(card.once, wording)
        is_bare = wording is Wording.LETTERS and bool(card.options)
        parts.append(gain if is_bare else Message("built: {gain}", gain=gain))
    if card.options:
        options = _options(card.options, wording)
        is_bare = wording is not Wording.FACE
        parts.append(options if is_bare else Message("use: {options}", options=options))
    return parts


def trade_text(trade: Trade, wording: Wording = Wording.FACE) -> Message:
    return _for(trade.pay, _amounts(trade.gain, wording), wording)


def _for(pay: Amounts, gain: Message, wording: Wording) -> Message:
    if not pay:
        return gain
    if wording is Wording.LETTERS:
        return Message("{pay}\u2192{gain}", pay=_amounts(pay, wording), gain=gain)
    return Message("{pay} \u2192 {gain}", pay=_amounts(pay, wording), gain=gain)


def _amounts(amounts: Amounts, wording: Wording) -> Message:
    texts = []
    for resource, amount in amounts:
        if amount == WORKERS:
            each = amount_in(wording, resource, 1)
            texts.append(Message("{amount} for each worker", amount=each))
        else:
            texts.append(amount_in(wording, resource, amount if isinstance(amount, int) else TOKEN))
    if texts and wording is Wording.LETTERS:
        return reduce(lambda one, other: Message("{one}+{other}", one=one, other=other), texts)
    if texts and wording is Wording.SYMBOLS:
        return reduce(lambda one, other: Message("{one} + {other}", one=one, other=other), texts)
    return listed(texts)


def _options(options: Sequence[Trade], wording: Wording) -> Message:
    first = trade_text(options[0], wording)
    if len(options) == 1:
        return first
    others = _options(options[1:], wording)
    if wording is Wording.LETTERS:
        return Message("{option}|{others}", option=first, others=others)
    return Message("{option}, or {others}", option=first, others=others)


def _event_card(card: Card, wording: Wording) -> Message:
    if card.options:
        return _options(card.options, wording)
    places = card.power.kind == cards.PLACE
    if wording is Wording.LETTERS:
        action = Message("place a worker") if places else Message("use a used building again")
    elif places:
        action = Message("place a worker, in either phase")
    else:
        action = Message("use a used building again, in either phase")
    return _for(card.once.pay, action, wording)


def patent_scored(conditions: Conditions[Figures], name: str, counted: int) -> Message:
    """What a patent has counted at the end, and its rule for the points."""
    patent = conditions.figures.cards[name]
    return Message(
        "{card} ({counted}; {ending}, at most {most})",
        card=card_name(name),
        counted=_counted(patent.ending._replace(per=counted), Wording.LABEL),
        ending=_ending(patent, Wording.LABEL),
        most=conditions.figures.most_patent_points,
    )


def _patent(card: Card, wording: Wording) -> Message:
    power, ending = power_text(card, wording), _ending(card, wording)
    return Message("{power}; end: {ending}", power=power, ending=ending)


def _ending(card: Card, wording: Wording) -> Message:
    facts = {
        "points": amount_in(wording, POINTS, card.ending.points),
        "counted": _counted(card.ending, wording),
    }
    if card.ending.symbol:
        symbol = symbol_name(card.ending.symbol)
        return Message("{points} per {counted} ({symbol})", symbol=symbol, **facts)
    return Message("{points} per {counted}", **facts)


def power_text(patent: Card, wording: Wording = Wording.FACE) -> Message:
    kind, symbol, amount = patent.power
    if kind == cards.NO_WORKERS:
        return Message("{symbol} buildings take no workers", symbol=symbol_name(symbol))
    if kind == cards.CASH_BONUS:
        return Message("each cash gives £{amount} more", amount=amount)
    if kind == cards.SITE_DISCOUNT:
        return Message("a new site costs £{amount} less", amount=amount)
    if kind == cards.WORKER_POINTS:
        return Message(
            "{points} more for each worker paid to a {symbol} building",
            points=amount_in(wording, POINTS, amount),
            symbol=symbol_name(symbol),
        )
    if wording is Wording.LETTERS and patent.uses == 1:
        return _power_in_brief(kind)
    often = plural("once a round", "{count} times a round", count=patent.uses)
    if kind == cards.NO_CROWD:
        return Message("{often}, pay nothing for the crowd", often=often)
    if kind == cards.USE_AGAIN:
        return Message("{often}, use a used building again", often=often)
    return Message("keep tokens; {often}, count one as another value", often=often)


def _power_in_brief(kind: str) -> Message:
    if kind == cards.NO_CROWD:
        return Message("pay nothing for the crowd")
    if kind == cards.USE_AGAIN:
        return Message("use a used building again")
    return Message("keep tokens; count one as another value")


def _counted(ending: Ending, wording: Wording) -> Message:
    if ending.counts == RESIDENCE:
        return Message("{count} of residence", count=ending.per)
    if ending.counts == "buildings":
        return plural("{count} building", "{count} buildings", count=ending.per)
    if ending.counts == "tokens":
        return plural("{count} token kept", "{count} tokens kept", count=ending.per)
    if ending.counts == "printed":
        return Message("{count} printed on buildings", count=ending.per)
    return amount_in(wording, ending.counts, ending.per)


def laid_name(laid: Laid) -> str:
    """With the number tokens on it."""
    if not laid.tokens:
        return card_name(laid.card)
    values = ["?" if token == UNKNOWN_TOKEN else str(token) for token in laid.tokens]
    return Message("{card}({tokens})", card=card_name(laid.card), tokens=reduce(_beside, values))


def _beside(first: str, second: str) -> str:
    """Where a comma begins the decimals, another sign must part two tokens."""
    return Message(in_context("number tokens", "{first},{second}"), first=first, second=second)
