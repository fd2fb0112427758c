"""What the runs after one move come to for one player, at the round's end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tablelog.domain.spyrium.engine.cards import NO_CARD
from tablelog.domain.spyrium.engine.player import Player
from tablelog.domain.spyrium.engine.scoring import end_points
from tablelog.domain.spyrium.engine.table import Table

ACTIVATED, USED, EVENT_USED = "activated", "used", "event used"
KEPT = "kept"  # a building, to the round's end


class Deed(NamedTuple):
    """Something that a player does in the round."""

    kind: str
    card: int = NO_CARD
    earlier: int = 0  # how often they have done the same before it


class Stock(NamedTuple):
    points: float
    end_points: float  # of buildings and patents, as things stand
    money: float
    spyrium: float
    workers: float
    income: float
    cashed: float


def deeds_of(player: Player, before: Table) -> frozenset[Deed]:
    """`before` has the market, which the round's end clears."""
    return _deeds(_traces(player), before)


class Outcomes:
    def __init__(self, before: Table, ends: Sequence[Table], seat: int) -> None:
        self._before = before
        self.players = [end.players[seat] for end in ends]

    @cached_property
    def deeds(self) -> list[frozenset[Deed]]:
        """By run. Most runs are alike, so each kind is worked out once."""
        traces = list(map(_traces, self.players))
        known = {trace: _deeds(trace, self._before) for trace in set(traces)}
        return [known[trace] for trace in traces]

    @cached_property
    def shares(self) -> dict[Deed, float]:
        """Of the runs in which each deed is done."""
        runs = Counter[Deed]()
        for deeds, count in Counter(self.deeds).items():
            for deed in deeds:
                runs[deed] += count
        return {deed: count / len(self.players) for deed, count in sorted(runs.items())}

    def share(self, deed: Deed) -> float:
        return self.shares.get(deed, 0)

    def activations(self, slot: int) -> int:
        """In all runs."""
        return sum(player.activations[slot] for player in self.players)

    @cached_property
    def stock(self) -> Stock:
        """On average."""
        by_part = zip(*map(_stock, self.players), strict=True)
        return Stock(*(sum(amounts) / len(self.players) for amounts in by_part))


def _stock(player: Player) -> tuple[int, ...]:
    return (
        player.points,
        end_points(player),
        player.money,
        player.spyrium,
        player.owned_workers,
        player.residence_value(),
        player.money_cashed,
    )


# The activations by slot; the buildings, their copies and uses; whether the event card is used.
_Traces = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...], tuple[int, ...], bool]


def _traces(player: Player) -> _Traces:
    held = player.buildings
    count = held.count
    return (
        tuple(player.activations),
        tuple(held.cards[:count]),
        tuple(held.copies[:count]),
        tuple(held.used[:count]),
        player.event_card_used,
    )


def _deeds(traces: _Traces, before: Table) -> frozenset[Deed]:
    activations, buildings, copies, uses, event_card_used = traces
    cards: list[int] = []
    deeds = [Deed(EVENT_USED)] if event_card_used else []
    for slot, count in enumerate(activations):
        for _ in range(count):
            card = before.market.cards[slot]
            deeds.append(Deed(ACTIVATED, card, cards.count(card)))
            cards.append(card)
    for building, kept, used in zip(buildings, copies, uses, strict=True):
        deeds += [Deed(KEPT, building, earlier) for earlier in range(kept)]
        deeds += [Deed(USED, building, earlier) for earlier in range(used)]
    return frozenset(deeds)
