"""Spyrium's steps and sightings. Cards and event cards are named by their ids in the edition."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from tablelog.domain.events.lines import PlayerStep, Sighting, TableStep, UnknownStep
from tablelog.domain.spyrium.components.grid import GAPS

RESIDENCE_CHOICES = ("advance", "score")
BONUS_CHOICES = ("worker", "money")
NEW_SITE = "on a new site"
# The patents that a line can deny with `without`.
LOBBYING, COMMERCE = "lobbying", "commerce"
CASH = "cash"  # in the place of a purchase's card
SOME_BUILDING = "?"  # one was built over, and nobody knows which


class Laid(NamedTuple):
    """A card or an event card, with the number tokens on it."""

    card: str
    tokens: tuple[int, ...] = ()

    def __str__(self) -> str:
        tokens = ",".join("?" if token == UNKNOWN_TOKEN else str(token) for token in self.tokens)
        return f"{self.card}({tokens})" if tokens else self.card


UNKNOWN_TOKEN = -1  # on a character, it stands for any tokens or none
UNKNOWN_CARD = Laid("?")  # in the market, it may also be an empty slot


def is_partly_unknown(laid: Laid | None) -> bool:
    return laid is not None and (laid == UNKNOWN_CARD or UNKNOWN_TOKEN in laid.tokens)


@dataclass(frozen=True)
class Current(TableStep):
    TOPIC = "spyrium.event-made-current"
    event: Laid


@dataclass(frozen=True)
class Future(TableStep):
    TOPIC = "spyrium.future-event-shown"
    event: Laid


@dataclass(frozen=True)
class Market(TableStep):
    TOPIC = "spyrium.market-laid-out"
    cards: tuple[Laid | None, ...]

    def after_a_hole(self) -> MarketSeen:
        return MarketSeen(self.cards)


class Action(PlayerStep):
    """What a player does with a turn."""


@dataclass(frozen=True)
class PlaceWorker(Action):
    TOPIC = "spyrium.worker-placed"
    gap: int


@dataclass(frozen=True)
class Cash(Action):
    TOPIC = "spyrium.worker-cashed"
    gap: int
    slot: int | None = None
    got: int | None = None


@dataclass(frozen=True)
class Activate(Action):
    TOPIC = "spyrium.card-activated"
    gap: int
    slot: int
    card: str | None = None
    replacing: str | None = None
    unused: bool = False
    token: int | None = None
    counted_as: int | None = None
    lobbying: bool = False
    paid: int | None = None
    # These two matter only below a hole, where what a line leaves out is unknown.
    new_site: bool = False
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class Purchase(UnknownStep):
    """An activation or a cash of which only the makings of the sum are known. None is unknown.

    Its sum is checked. For the table it is an unknown step, since it names no slot and no gap.
    """

    TOPIC = "spyrium.purchase-described"
    card: str | None = None  # or CASH
    crowd: int | None = None
    new_site: bool = False
    buildings: int | None = None  # owned before
    replacing: str | None = None
    shared: bool | None = None  # whether the old and the new building share a symbol
    patents: tuple[str, ...] | None = None  # those that counted
    token: int | None = None  # what it counted as
    amount: int | None = None  # paid or got


@dataclass(frozen=True)
class Use(Action):
    TOPIC = "spyrium.building-used"
    building: str
    option: int | None = None
    taylorism: bool = False


@dataclass(frozen=True)
class UseEventCard(Action):
    TOPIC = "spyrium.event-used"
    gap: int | None = None
    building: str | None = None
    option: int | None = None
    counted_as: int | None = None
    switch: bool = False
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class Choose(PlayerStep):
    TOPIC = "spyrium.choice-made"
    FOLLOW_UP = True
    choice: str


@dataclass(frozen=True)
class Pass(Action):
    TOPIC = "spyrium.player-passed"


@dataclass(frozen=True)
class Holds(Sighting):
    """None stands for a part that the line does not state."""

    TOPIC = "spyrium.holdings-seen"
    KIND = "holds"
    seat: int
    money: int | None = None
    spyrium: int | None = None
    workers: int | None = None
    residence: int | None = None
    bonus: str | None = None
    tokens: int | None = None
    owns: tuple[str, ...] | None = None
    available: int | None = None
    phase: int | None = None
    passed: bool | None = None


@dataclass(frozen=True)
class MarketSeen(Sighting):
    """The market as it lies in the middle of a round."""

    TOPIC = "spyrium.market-seen"
    KIND = "market"
    cards: tuple[Laid | None, ...]


@dataclass(frozen=True)
class WorkersSeen(Sighting):
    TOPIC = "spyrium.workers-seen"
    KIND = "workers"
    gaps: tuple[tuple[int, tuple[int, ...]], ...]  # each gap that is named, and the seats in it
    whole: bool  # the other gaps are empty; if not, nothing is said of them

    def by_gap(self) -> dict[int, tuple[int, ...]]:
        """The seats in every gap of which the line says something."""
        if self.whole:
            return dict.fromkeys(range(len(GAPS)), ()) | dict(self.gaps)
        return dict(self.gaps)


HOLDS_PARTS = (
    "money",
    "spyrium",
    "workers",
    "available",
    "residence",
    "bonus",
    "tokens",
    "phase",
    "passed",
    "owns",
)


EVENTS = (
    Current,
    Future,
    Market,
    PlaceWorker,
    Cash,
    Activate,
    Purchase,
    Use,
    UseEventCard,
    Choose,
    Pass,
    Holds,
    MarketSeen,
    WorkersSeen,
)
