"""What a card or a move gives, in the words of the product's other messages."""

from __future__ import annotations

from tablelog.domain.messages import Message, listed, plural
from tablelog.domain.spyrium.components.cards import MONEY, POINTS, RESIDENCE, SPYRIUM, WORKERS
from tablelog.domain.spyrium.components.grid import SLOTS
from tablelog.domain.spyrium.components.names import card_name
from tablelog.domain.spyrium.engine.cards import BUILDING, PATENT, Card
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.scoring import patent_points
from tablelog.domain.spyrium.engine.table import Table
from tablelog.domain.spyrium.engine.terms import Terms
from tablelog.domain.spyrium.messages.amounts import amount_text
from tablelog.domain.spyrium.messages.card_texts import power_text
from tablelog.domain.spyrium.reasons.case import Case

# Rough rates in points. They only decide which of several true things is said.
_POUND, _SPYRIUM, _WORKER, _RESIDENCE_EFFECT, _POWER = 0.8, 1.5, 3, 3, 1.5


def gains(terms: Terms) -> list[Message]:
    return _amounts(
        (POINTS, terms.points_gained),
        (MONEY, terms.money_gained),
        (SPYRIUM, terms.spyrium_gained),
        (WORKERS, terms.workers_gained),
        (RESIDENCE, terms.residence_effects),
    )


def costs(terms: Terms) -> list[Message]:
    return _amounts(
        (WORKERS, terms.workers_paid),
        (MONEY, terms.money_paid),
        (SPYRIUM, terms.spyrium_paid),
        (POINTS, terms.points_paid),
    )


def _amounts(*amounts: tuple[str, int]) -> list[Message]:
    return [amount_text(resource, amount) for resource, amount in amounts if amount]


def exchange(terms: Terms) -> Message:
    """Such as "3 points for 1 worker and 1 spyrium"."""
    if paid := costs(terms):
        return Message("{gains:and} for {costs:and}", gains=gains(terms), costs=paid)
    return listed(gains(terms))


def tenths(share: float) -> int:
    """Only what never or always happens is given as 0 or 10."""
    return round(share * 10) if share in (0, 1) else min(max(round(share * 10), 1), 9)


def cases(share: float) -> Message:
    if share == 1:
        return Message("in every case")
    return plural("in {count} case of 10", "in {count} cases of 10", count=tenths(share))


def cases_against(share: float, otherwise: float) -> Message:
    if not otherwise:
        return cases(share)
    if share == 1:
        return Message("in every case rather than {cases}", cases=cases(otherwise))
    return Message("{cases} rather than {count}", cases=cases(share), count=tenths(otherwise))


def the_card(card: Card) -> Message:
    """To begin a sentence."""
    if card.kind == BUILDING:
        return Message("The building {card}", card=card_name(card.name))
    if card.kind == PATENT:
        return Message("The patent {card}", card=card_name(card.name))
    return Message("The character {card}", card=card_name(card.name))


def rounds(count: int) -> Message:
    return plural("the last round", "the {count} rounds to come", count=count)


def worth(terms: Terms) -> float:
    """Of what is gained."""
    return (
        int(terms.points_gained)
        + _POUND * int(terms.money_gained)
        + _SPYRIUM * int(terms.spyrium_gained)
        + _WORKER * int(terms.workers_gained)
        + _RESIDENCE_EFFECT * int(terms.residence_effects)
    )


def best_use(player: Player, building: Card) -> Terms:
    uses = [Terms() for _ in building.options]
    for option, terms in enumerate(uses):
        terms.add_use(player, building, option)
    return max(uses, key=worth, default=Terms())


def slots_of(table: Table, card: Card) -> list[int]:
    return [slot for slot, number in enumerate(table.market.cards) if number == card.number]


class Offer:
    """What a card in the market would give one player, with its best token."""

    def __init__(self, case: Case, player: Player, card: Card, slot: int) -> None:
        self._case, self.card, self.slot = case, card, slot
        market = case.table.market
        tokens = [market.token(slot, index) for index in range(market.token_counts[slot])]
        choices = [Terms() for _ in tokens or [0]]
        for token, terms in zip(tokens or [0], choices, strict=True):
            terms.add_trade(player, card.once, token)
        self.once = max(choices, key=lambda terms: (worth(terms), -terms.money_paid))
        self.use = best_use(player, card)
        self.end_points: int = patent_points(player, card) if card.kind == PATENT else card.points

    @property
    def worth(self) -> float:
        each_round = _POWER if self.card.kind == PATENT else worth(self.use) / 2
        return worth(self.once) + self.end_points + each_round * (self._case.rounds_left + 1)

    @property
    def name(self) -> Message:
        return Message("{card} ({slot})", card=card_name(self.card.name), slot=SLOTS[self.slot])

    def gives(self, once: Terms | None = None) -> Message:
        """To follow "gives". `once` is that of a move which names its token."""
        parts = gains(once or self.once)
        if self.card.kind not in (BUILDING, PATENT):
            return listed(parts)
        if use := gains(self.use):
            parts.append(self._by_use(use))
        points = amount_text(POINTS, self.end_points)
        if self.card.kind == PATENT:
            patent = self._case.comparison.conditions.figures.cards[self.card.name]
            if self._case.rounds_left or not self.end_points:
                parts.append(Message("its power ({power})", power=power_text(patent)))
            if self.end_points:
                parts.append(Message("{points} at the end as things stand", points=points))
        elif self.end_points:
            parts.append(Message("{points} at the end", points=points))
        return listed(parts)

    def _by_use(self, use: list[Message]) -> Message:
        if not self._case.rounds_left:
            return Message("up to {gains:and} by one use", gains=use)
        count = self._case.rounds_left + 1
        return Message("up to {gains:and} in each of {count} rounds", gains=use, count=count)
