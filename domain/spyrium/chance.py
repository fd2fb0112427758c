"""Draws a round's event cards and market from what is left."""

from __future__ import annotations

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.rules.luck import Luck, pick
from tablelog.domain.spyrium.actions import UNKNOWN_TOKEN, Current, Future, Laid, Market
from tablelog.domain.spyrium.components.cards import Card
from tablelog.domain.spyrium.components.grid import SLOTS
from tablelog.domain.spyrium.laying_out import tokens_due
from tablelog.domain.spyrium.state.table import Table


def draw(table: Table, luck: Luck) -> StepEvent | None:
    if table.over or table.begun or table.market_laid:
        return None
    figures, announced = table.figures, table.dealt.announced
    bag = _TokenBag(table, luck)
    if table.current is None and announced:
        if UNKNOWN_TOKEN in announced.tokens:
            return Current(bag.lay(figures.event_cards[announced.card]))
        return Current(announced)
    event_cards = sorted(figures.event_cards.keys() - table.dealt.event_cards)
    if event_cards and (table.current is None or table.future is None):
        laid = bag.lay(figures.event_cards[pick(event_cards, 1, luck)[0]])
        return Current(laid) if table.current is None else Future(laid)
    deck = table.deck
    left = list(figures.piles[deck])
    for its_deck, name in table.dealt.cards:
        if its_deck == deck and name in left:
            left.remove(name)
    names = pick(left, len(SLOTS), luck)
    return Market(tuple(bag.lay(figures.cards[name]) for name in names))


class _TokenBag:
    def __init__(self, table: Table, luck: Luck) -> None:
        self.table, self.luck = table, luck
        self.drawn = list(table.dealt.tokens)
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
