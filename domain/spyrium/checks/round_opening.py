"""The lines that open a round: their order, the decks that they come from, and their tokens."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from tablelog.domain.events.lines import TableStep
from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Current,
    Future,
    Laid,
    Market,
)
from tablelog.domain.spyrium.components import cards
from tablelog.domain.spyrium.components.cards import CHARACTER, Card
from tablelog.domain.spyrium.laying_out import may_be_the_same, tokens_due, with_unknown_token
from tablelog.domain.spyrium.state.table import Table

_KEYWORDS = {Current: "current", Future: "future", Market: "market"}
_ORDER = list(_KEYWORDS.values())


def check_opening_line(table: Table, step: TableStep) -> list[Fault]:
    if isinstance(step, (Current, Future)) and table.unknown.skipped:
        return _faults_below_a_skip(table, step)
    keyword, written = _KEYWORDS[type(step)], _keywords_so_far(table)
    if keyword in written:
        return [_doubled_fault(step)]
    faults = []
    if table.begun:
        faults.append(_late_fault(table, "after-action", {"line": keyword}))
    elif written and _ORDER.index(written[-1]) > _ORDER.index(keyword):
        faults.append(_late_fault(table, "late", {"line": keyword, "after": written[-1]}))
    if isinstance(step, Market):
        faults += deck_faults(table, step.cards)
        return faults + token_faults(table, table.figures.cards, step.cards)
    assert isinstance(step, (Current, Future))
    return faults + _event_card_faults(table, step)


def _keywords_so_far(table: Table) -> list[str]:
    written = []
    if table.current and not table.unknown.current_unwritten:
        written.append("current")
    if table.future:
        written.append("future")
    if table.market_laid:
        written.append("market")
    return written


def _faults_below_a_skip(table: Table, step: Current | Future) -> list[Fault]:
    """The line may say what the skip left out, or repeat what is known."""
    known = table.future
    if isinstance(step, Current):
        known = None if table.unknown.current_unwritten else table.current
    if known is None or known == UNKNOWN_CARD:
        return _event_card_faults(table, step)
    return [] if may_be_the_same(step.event, known) else [_doubled_fault(step)]


def _doubled_fault(step: TableStep) -> Fault:
    return Fault("spyrium/setup", "doubled", {"line": _KEYWORDS[type(step)]})


def _late_fault(table: Table, case: str, facts: Mapping[str, str]) -> Fault:
    trace = (("setup", table.round),)
    return Fault("spyrium/setup", case, facts, (), trace, trace)


def _event_card_faults(table: Table, step: Current | Future) -> list[Fault]:
    laid = with_unknown_token(table, step.event)
    if laid == UNKNOWN_CARD:
        return []
    faults, announced, trace = [], table.dealt.announced, (("event", laid.card),)
    if isinstance(step, Current) and announced and not may_be_the_same(laid, announced):
        facts = {"card": laid, "announced": announced}
        leaves = (*trace, ("event", announced.card))
        faults.append(Fault("spyrium/event-deck", "not-announced", facts, (), leaves, trace))
    elif laid.card in table.dealt.event_cards or (table.future and table.future.card == laid.card):
        twice = Fault("spyrium/event-deck", "event-twice", {"card": laid.card}, (), trace, trace)
        faults.append(twice)
    return faults + token_faults(table, table.figures.event_cards, [laid])


def deck_faults(table: Table, market: Iterable[Laid | None]) -> list[Fault]:
    deck = table.deck
    names = [laid.card for laid in market if laid and laid != UNKNOWN_CARD]
    dealt = names + [name for its_deck, name in table.dealt.cards if its_deck == deck]
    too_many, keys = [], []
    for name in dict.fromkeys(names):
        card = table.figures.cards[name]
        count, copies = dealt.count(name), card.copies.get(deck, 0)
        if count > copies:
            too_many.append((name, count, copies))
            keys.append(card.key("copies"))
    if not too_many:
        return []
    return [Fault("spyrium/deck", "deck", {"deck": deck, "too_many": too_many}, tuple(keys))]


def token_faults(
    table: Table, by_id: Mapping[str, Card], laid_out: Sequence[Laid | None], *, fresh: bool = True
) -> list[Fault]:
    """Unless the cards are `fresh`, a character may have lost some tokens."""
    values = table.figures.token_values
    wrong_counts, wrong_values = [], []
    for laid in laid_out:
        if laid is None or laid == UNKNOWN_CARD or UNKNOWN_TOKEN in laid.tokens:
            continue
        card = by_id[laid.card]
        count, due = len(laid.tokens), tokens_due(table, card)
        if count > due or (count < due and (fresh or card.kind != CHARACTER)):
            wrong_counts.append((card.id, count, due))
        for token in laid.tokens:
            if token not in values:
                wrong_values.append((card.id, token))
    if not wrong_counts and not wrong_values:
        return []
    keys = tuple(by_id[name].key(cards.TOKEN) for name, _, _ in wrong_counts)
    if wrong_values:
        keys = ("board.tokens",)
    facts = {"wrong_counts": wrong_counts, "wrong_values": wrong_values}
    trace = (("tokens", laid_out[0]),) if len(laid_out) == 1 else ()
    return [Fault("spyrium/token-count", "token-count", facts, keys, trace, trace)]
