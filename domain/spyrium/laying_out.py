"""Puts a round's event cards and market on the table, as their lines give them."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.events.lines import TableStep
from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Current,
    Future,
    Laid,
    Market,
    is_partly_unknown,
)
from tablelog.domain.spyrium.components.cards import CHARACTER, Card
from tablelog.domain.spyrium.components.grid import SLOTS
from tablelog.domain.spyrium.state.table import Table


def tokens_due(table: Table, card: Card) -> int:
    if not card.token:
        return 0
    return len(table.players) - 1 if card.kind == CHARACTER else 1


def may_be_the_same(one: Laid, other: Laid) -> bool:
    """Of two event cards, with what each leaves unknown."""
    if UNKNOWN_CARD in (one, other):
        return True
    same_token = one.tokens == other.tokens or (UNKNOWN_TOKEN,) in (one.tokens, other.tokens)
    return one.card == other.card and same_token


def with_unknown_token(table: Table, laid: Laid) -> Laid:
    """After a skip, an event card's token may be left out."""
    if table.unknown.skipped and not laid.tokens:
        card = table.figures.event_cards.get(laid.card)
        if card and card.token:
            return Laid(laid.card, (UNKNOWN_TOKEN,))
    return laid


def lay_out(table: Table, step: TableStep) -> None:
    if isinstance(step, Market) and not table.market_laid:
        table.market, table.market_laid = list(step.cards), True
        note_dealt(table, step.cards)
    elif isinstance(step, (Current, Future)):
        laid = with_unknown_token(table, step.event)
        if isinstance(step, Current):
            if _adds_to_current(table, laid):
                _make_current(table, laid)
        elif table.future is None or (table.unknown.skipped and table.future == UNKNOWN_CARD):
            table.future = laid
            table.dealt = table.dealt.plus(tokens=_known_tokens(laid))
        if is_partly_unknown(laid):
            table.leave_unchecked(rulebook.WHICH_EVENT_CARD)


def _adds_to_current(table: Table, laid: Laid) -> bool:
    known = table.current
    if known is None or table.unknown.current_unwritten:
        return True
    if not table.unknown.skipped or laid == UNKNOWN_CARD:
        return False
    return is_partly_unknown(known) and may_be_the_same(laid, known)


def _make_current(table: Table, laid: Laid) -> None:
    announced = table.dealt.announced
    if announced and is_partly_unknown(laid) and may_be_the_same(laid, announced):
        laid = announced
    table.current = laid
    if table.unknown.current_unwritten:
        table.unknown = table.unknown._replace(current_unwritten=False)
    # The token of an announced card was drawn in the last round.
    tokens = () if announced else _known_tokens(laid)
    table.dealt = table.dealt.plus(event_cards=(laid.card,), tokens=tokens)


def begin_play(table: Table) -> None:
    """The event card and the market now lie there, whether or not a line gives them."""
    table.begun = True
    if table.current is None:
        table.current = table.dealt.announced or UNKNOWN_CARD
        table.unknown = table.unknown._replace(has_holes=True, current_unwritten=True)
    if not table.market_laid:
        table.market = [UNKNOWN_CARD] * len(SLOTS)
        table.leave_unchecked(rulebook.MARKET)


def note_dealt(table: Table, market: Sequence[Laid | None]) -> None:
    deck, names = table.deck, []
    tokens: tuple[int, ...] = ()
    for laid in market:
        if laid and laid != UNKNOWN_CARD:
            names.append((deck, laid.card))
            tokens += laid.tokens
    if UNKNOWN_TOKEN in tokens or UNKNOWN_CARD in market:
        table.leave_unchecked(rulebook.MARKET)
        tokens = tuple(token for token in tokens if token != UNKNOWN_TOKEN)
    table.dealt = table.dealt.plus(cards=tuple(names), tokens=tokens)


def _known_tokens(laid: Laid) -> tuple[int, ...]:
    return tuple(token for token in laid.tokens if token != UNKNOWN_TOKEN)
