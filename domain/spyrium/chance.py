"""The events and the market: checking, laying out and drawing them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from tablelog.domain.events.lines import StepEvent, TableStep
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.luck import Luck, pick
from tablelog.domain.spyrium import rulebook
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Current,
    Future,
    Laid,
    Market,
)
from tablelog.domain.spyrium.components.cards import CHARACTER, TOKEN, Card
from tablelog.domain.spyrium.components.grid import SLOTS
from tablelog.domain.spyrium.messages import card_label
from tablelog.domain.spyrium.state import CURRENT, Table
from tablelog.domain.text.phrases import counted, listed

_LINES = {Current: "current", Future: "future", Market: "market"}


_ORDER = list(_LINES.values())


def _lines_so_far(table: Table) -> list[str]:
    written = bool(table.current) and CURRENT not in table.unknown
    events = ["current"] * written + ["future"] * bool(table.future)
    return events + ["market"] * table.market_laid


def tokens_due(table: Table, card: Card) -> int:
    return card.token * (len(table.players) - 1 if card.kind == CHARACTER else 1)


def check_chance(table: Table, step: TableStep) -> list[Fault]:
    line, so_far = _LINES[type(step)], _lines_so_far(table)
    if table.skipped and not isinstance(step, Market):
        # The line may say what the skip above it left out, or repeat what is known.
        known = table.current if isinstance(step, Current) else table.future
        assert isinstance(step, Current | Future)
        if (
            known is None
            or known == UNKNOWN_CARD
            or (line == "current" and CURRENT in table.unknown)
        ):
            return _event_faults(table, step)
        return (
            []
            if _may_be(step.event, known)
            else [Fault("spyrium/setup", "doubled", {"line": line})]
        )
    if line in so_far:
        return [Fault("spyrium/setup", "doubled", {"line": line})]
    faults = []
    if table.begun or (so_far and _ORDER.index(so_far[-1]) > _ORDER.index(line)):
        trace = (("setup", table.round),)
        facts = {"line": line, "after": "an action" if table.begun else f"`{so_far[-1]}`"}
        faults.append(Fault("spyrium/setup", "late", facts, (), trace, trace))
    if isinstance(step, Market):
        faults += deck_faults(table, step.cards)
        return faults + token_faults(table, table.figures.cards, step.cards)
    assert isinstance(step, Current | Future)
    return faults + _event_faults(table, step)


def _may_be(one: Laid, other: Laid) -> bool:
    """Whether the two can be the same event, with what each leaves unknown."""
    tokens = {one.tokens, other.tokens}
    same_token = len(tokens) == 1 or (UNKNOWN_TOKEN,) in tokens
    return UNKNOWN_CARD in (one, other) or (one.card == other.card and same_token)


def with_unknown_tokens(table: Table, known: Mapping[str, Card], laid: Laid) -> Laid:
    """After a skip, a card's tokens may be left out."""
    left_out = table.skipped and not laid.tokens and laid.card in known and known[laid.card].token
    return laid._replace(tokens=(UNKNOWN_TOKEN,)) if left_out else laid


def _event_faults(table: Table, step: Current | Future) -> list[Fault]:
    event = with_unknown_tokens(table, table.figures.events, step.event)
    misplaced = [] if event == UNKNOWN_CARD else _event_deck_faults(table, step, event)
    return misplaced + token_faults(table, table.figures.events, [event])


def _event_deck_faults(table: Table, step: Current | Future, event: Laid) -> list[Fault]:
    trace = (("event", event.card),)
    if isinstance(step, Current) and table.announced and not _may_be(event, table.announced):
        facts = {"event": event, "announced": table.announced}
        leaves = (*trace, ("event", table.announced.card))
        return [Fault("spyrium/event-deck", "not-announced", facts, (), leaves, trace)]
    if event.card in table.past_events or (table.future and table.future.card == event.card):
        return [Fault("spyrium/event-deck", "event-twice", {"event": event.card}, (), trace, trace)]
    return []


def deck_faults(table: Table, cards: Iterable[Laid | None]) -> list[Fault]:
    deck, figures = table.deck, table.figures
    names = [laid.card for laid in cards if laid and laid != UNKNOWN_CARD]
    seen = names + [card for past, card in table.past_cards if past == deck]
    named = map(figures.cards.__getitem__, dict.fromkeys(names))
    over = [card for card in named if seen.count(card.id) > card.copies.get(deck, 0)]
    if not over:
        return []

    def held(card: Card) -> str:
        copies = card.copies.get(deck, 0)
        name = card_label(table.conditions, card.id)
        return f"only {copies} of {name}, not {seen.count(card.id)}" if copies else f"no {name}"

    facts = {"deck": deck, "cards": [held(card) for card in over]}
    return [Fault("spyrium/deck", "deck", facts, tuple(card.key("copies") for card in over))]


def token_faults(
    table: Table, known: Mapping[str, Card], cards: Sequence[Laid | None], *, fresh: bool = True
) -> list[Fault]:
    """Unless the cards are `fresh`, a character may have lost some."""
    stated = (laid for laid in cards if laid and UNKNOWN_TOKEN not in laid.tokens)
    pairs = [(known[laid.card], laid) for laid in stated if laid != UNKNOWN_CARD]
    values, miscounted, misvalued = table.figures.token_values, [], []
    for card, laid in pairs:
        count, due = len(laid.tokens), tokens_due(table, card)
        if count > due or (count < due and (fresh or card.kind != CHARACTER)):
            miscounted.append((card, laid))
        if laid.tokens and not all(map(values.__contains__, laid.tokens)):
            misvalued.append((card, laid))
    if not miscounted and not misvalued:
        return []
    wrong = [
        f"{card_label(table.conditions, card.id)} has {counted(len(laid.tokens), 'token')} "
        f"instead of {tokens_due(table, card)}"
        for card, laid in miscounted
    ] + [
        f"{card_label(table.conditions, card.id)} has a token of {token}, "
        f"though each shows {listed(values, 'or')}"
        for card, laid in misvalued
        for token in laid.tokens
        if token not in values
    ]
    facts = {"wrong": list(dict.fromkeys(wrong))}
    keys = ("board.tokens",) if misvalued else tuple(c.key(TOKEN) for c, _ in miscounted)
    trace = (("tokens", pairs[0][1]),) if len(cards) == 1 else ()
    return [Fault("spyrium/token-count", "token-count", facts, keys, trace, trace)]


def lay_out(table: Table, step: TableStep) -> None:
    if isinstance(step, Market) and not table.market_laid:
        table.market, table.market_laid = list(step.cards), True
        note_dealt(table, step.cards)
    elif isinstance(step, Current | Future):
        event = with_unknown_tokens(table, table.figures.events, step.event)
        if isinstance(step, Current) and _may_tell_current(table, event):
            _make_current(table, event)
        elif isinstance(step, Future) and table.future in (None, *[UNKNOWN_CARD] * table.skipped):
            table.future = event
            _note_tokens(table, [event])
        if event == UNKNOWN_CARD or UNKNOWN_TOKEN in event.tokens:
            table.leave_unchecked(rulebook.EVENT)


def _may_tell_current(table: Table, event: Laid) -> bool:
    known = table.current
    if known is None or CURRENT in table.unknown:
        return True
    vague = known == UNKNOWN_CARD or UNKNOWN_TOKEN in known.tokens
    return table.skipped and vague and event != UNKNOWN_CARD and _may_be(event, known)


def _make_current(table: Table, event: Laid) -> None:
    vague = event == UNKNOWN_CARD or UNKNOWN_TOKEN in event.tokens
    if table.announced and vague and _may_be(event, table.announced):
        event = table.announced
    table.current = event
    table.unknown -= {CURRENT}
    table.past_events += (event.card,)
    _note_tokens(table, [] if table.announced else [event])


def lay_out_unseen(table: Table) -> None:
    """Play has begun, so the event and the market lie there, whether or not a line gives them."""
    table.begun = True
    if table.current is None:
        table.current = table.announced or UNKNOWN_CARD
        table.unknown |= {CURRENT}
        table.holed = True
    if not table.market_laid:
        table.market = [UNKNOWN_CARD] * len(SLOTS)
        table.leave_unchecked(rulebook.MARKET)


def note_dealt(table: Table, cards: Sequence[Laid | None]) -> None:
    seen = [laid for laid in cards if laid and laid != UNKNOWN_CARD]
    table.past_cards += tuple([(table.deck, laid.card) for laid in seen])
    _note_tokens(table, seen)
    if UNKNOWN_CARD in cards or any(UNKNOWN_TOKEN in laid.tokens for laid in seen):
        table.leave_unchecked(rulebook.MARKET)


def _note_tokens(table: Table, cards: Sequence[Laid]) -> None:
    table.tokens_drawn += tuple([t for laid in cards for t in laid.tokens if t != UNKNOWN_TOKEN])


def draw(table: Table, luck: Luck) -> StepEvent | None:
    if table.over or table.begun or table.market_laid:
        return None
    figures = table.figures
    bag = _Bag(table, luck)
    if table.current is None and table.announced:
        if UNKNOWN_TOKEN in table.announced.tokens:
            return Current(bag.lay(figures.events[table.announced.card]))
        return Current(table.announced)
    events = sorted(figures.events.keys() - table.past_events)
    if events and (table.current is None or table.future is None):
        event = bag.lay(figures.events[pick(events, 1, luck)[0]])
        return Current(event) if table.current is None else Future(event)
    deck = table.deck
    left = list(figures.piles[deck])
    for past, name in table.past_cards:
        if past == deck and name in left:
            left.remove(name)
    names = pick(left, len(SLOTS), luck)
    return Market(tuple(bag.lay(figures.cards[name]) for name in names))


class _Bag:
    def __init__(self, table: Table, luck: Luck) -> None:
        self.table, self.luck = table, luck
        self.drawn = list(table.tokens_drawn)
        self.left: list[int] = []

    def lay(self, card: Card) -> Laid:
        if not card.token:
            return Laid(card.id)
        return Laid(
            card.id, tuple(sorted([self._draw() for _ in range(tokens_due(self.table, card))]))
        )

    def _draw(self) -> int:
        values, each = self.table.figures.token_values, self.table.figures.tokens_each
        fillings, drawn_of_this = divmod(len(self.drawn), each * len(values))
        if not self.left or not drawn_of_this:
            self.left = []
            for value in values:
                self.left += [value] * (each * (fillings + 1) - self.drawn.count(value))
        token = self.left.pop(self.luck.randrange(len(self.left)))
        self.drawn.append(token)
        return token
