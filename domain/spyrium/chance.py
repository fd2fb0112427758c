"""The events and the market: checking, laying out and drawing them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from tablelog.domain.events.lines import Event, Round, Step, TableStep
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.luck import Luck, pick
from tablelog.domain.spyrium.actions import Current, Future, Laid, Market
from tablelog.domain.spyrium.components.cards import CHARACTER, TOKEN, Card
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import SLOTS
from tablelog.domain.spyrium.messages import card_label
from tablelog.domain.spyrium.state import Table
from tablelog.domain.text.phrases import counted, listed

_LINES = {Current: "current", Future: "future", Market: "market"}


_ORDER = list(_LINES.values())


def _lines_so_far(table: Table) -> list[str]:
    events = ["current"] * bool(table.current) + ["future"] * bool(table.future)
    return events + ["market"] * table.market_laid


def tokens_due(table: Table, card: Card) -> int:
    return card.token * (len(table.players) - 1 if card.kind == CHARACTER else 1)


def check_chance(table: Table, step: TableStep) -> list[Fault]:
    line, so_far = _LINES[type(step)], _lines_so_far(table)
    if line in so_far:
        return [Fault("spyrium/setup", "doubled", {"line": line})]
    faults = []
    if table.begun or (so_far and _ORDER.index(so_far[-1]) > _ORDER.index(line)):
        trace = (("setup", table.round),)
        facts = {"line": line, "after": "an action" if table.begun else f"`{so_far[-1]}`"}
        faults.append(Fault("spyrium/setup", "late", facts, (), trace, trace))
    if isinstance(step, Market):
        faults += _deck_faults(table, step)
        return faults + _token_faults(table, [(table.figures.cards[c.card], c) for c in step.cards])
    assert isinstance(step, Current | Future)
    faults += _event_faults(table, step)
    return faults + _token_faults(table, [(table.figures.events[step.event.card], step.event)])


def _event_faults(table: Table, step: Current | Future) -> list[Fault]:
    event, trace = step.event, (("event", step.event.card),)
    if isinstance(step, Current) and table.announced and event != table.announced:
        facts = {"event": event, "announced": table.announced}
        leaves = (*trace, ("event", table.announced.card))
        return [Fault("spyrium/event-deck", "not-announced", facts, (), leaves, trace)]
    if event.card in table.past_events or (table.future and table.future.card == event.card):
        return [Fault("spyrium/event-deck", "event-twice", {"event": event.card}, (), trace, trace)]
    return []


def _deck_faults(table: Table, step: Market) -> list[Fault]:
    deck, figures = table.deck, table.figures
    names = [laid.card for laid in step.cards]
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


def _token_faults(table: Table, pairs: list[tuple[Card, Laid]]) -> list[Fault]:
    values, miscounted, misvalued = table.figures.token_values, [], []
    for card, laid in pairs:
        if (card.token or laid.tokens) and len(laid.tokens) != tokens_due(table, card):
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
    trace = (("tokens", pairs[0][1]),) if len(pairs) == 1 else ()
    return [Fault("spyrium/token-count", "token-count", facts, keys, trace, trace)]


def lay_out(table: Table, step: TableStep) -> None:
    if (table.current, table.future, table.market_laid)[_ORDER.index(_LINES[type(step)])]:
        return
    if isinstance(step, Market):
        table.market, table.market_laid = list(step.cards), True
        deck = table.deck
        table.past_cards += tuple([(deck, laid.card) for laid in step.cards])
        table.tokens_drawn += tuple([token for laid in step.cards for token in laid.tokens])
    elif isinstance(step, Current):
        table.current = step.event
        table.past_events += (step.event.card,)
        table.tokens_drawn += () if table.announced else step.event.tokens
    elif isinstance(step, Future):
        table.future = step.event
        table.tokens_drawn += step.event.tokens


def draw(table: Table, luck: Luck) -> Step | None:
    if table.over or table.begun or table.market_laid:
        return None
    figures = table.figures
    bag = _Bag(table, luck)
    if table.current is None and table.announced:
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


def misfits(conditions: Conditions[Figures], events: Iterable[Event]) -> int:
    """Counted in the first market of each round, so that no later line or ruling changes it."""
    table, markets = Table(conditions), dict[int, Market]()
    for event in events:
        if isinstance(event, Round):
            table.round = event.number
        elif isinstance(event, Market) and 0 < table.round <= len(table.figures.decks):
            markets.setdefault(table.round, event)
    left, count = {deck: Counter(pile) for deck, pile in table.figures.piles.items()}, 0
    for table.round, market in markets.items():
        for laid in market.cards:
            left[table.deck][laid.card] -= 1
            takes_tokens = table.figures.cards[laid.card].token
            count += left[table.deck][laid.card] < 0 or takes_tokens != bool(laid.tokens)
    return count
