"""The state of a game of Spyrium."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from itertools import compress
from typing import NamedTuple, Self, TypeVar

from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.unchecked import Need, Unchecked
from tablelog.domain.spyrium.actions import UNKNOWN_CARD, UNKNOWN_TOKEN, Laid
from tablelog.domain.spyrium.components.cards import (
    CHARACTER,
    MONEY,
    POINTS,
    SPYRIUM,
    WORKERS,
    Card,
)
from tablelog.domain.spyrium.components.figures import Figures
from tablelog.domain.spyrium.components.grid import GAPS, GAPS_OF_SLOT, SLOTS, SLOTS_OF_GAP

# What became of the first bonus, other than a choice of worker or money.
LAPSED, UNSTATED = "lapsed", "unstated"

# What can be unknown of a player, beside the resources, where WORKERS are those owned.
AVAILABLE, TOKENS, OWNS, PHASE, PASSED = "available", "tokens", "owns", "phase", "passed"
SPENT = "spent"  # how many workers are not available
USED = "used"  # buildings, patents and the event: at least those noted are used
MAY_HAVE_PASSED = "may have passed"  # in a hole, with workers in the market or not
STOCK = frozenset((MONEY, SPYRIUM, WORKERS, AVAILABLE, POINTS))
# And of the table: whose turn it is, and whether a skip has taken the place of an event's line.
TURN, CURRENT = "turn", "current"
_GAP_NUMBERS = range(len(GAPS))
_MOST_PURSES = 200  # past so many possible amounts of money, any is taken to be possible

V = TypeVar("V")


class Gain(NamedTuple):
    """A line of the score sheet."""

    round: int
    seat: int
    why: str
    points: int


class Perhaps(NamedTuple):
    """The limits on what a player owns beside the cards that they surely do. None is no limit."""

    buildings: tuple[str, ...] | None = None
    patents: frozenset[str] | None = None
    least_sites: int = 0  # of all their buildings, the sure ones too
    most_sites: int | None = None


class Player:
    """Every attribute holds an immutable value, so a shallow copy is a whole one."""

    def __init__(self, seat: int, figures: Figures) -> None:
        self.seat = seat
        self.money = figures.money
        self.spyrium = figures.spyrium
        self.owned_workers = figures.workers
        self.workers = figures.workers  # those available
        self.points = 0
        self.residence = 0  # the space on the track, not its value
        self.bonus: str | None = None
        self.second_bonus = False
        self.tokens = 0
        self.buildings: tuple[str, ...] = ()
        self.patents: tuple[Card, ...] = ()
        self.actions = 0
        self.moved_house = False  # has had a residence effect
        # The edition values that have shaped this player's game, by their keys.
        self.relied_on: frozenset[str] = frozenset()
        self.discounted_by: frozenset[str] = frozenset()  # symbols behind a sum that no line states
        self.track_shaped: frozenset[str] = frozenset()  # resources that a middle space has changed
        # While what a player owns is unknown, `buildings` and `patents` are those surely owned.
        self.unknown: frozenset[str] = frozenset()
        # After rounds with no steps, they are instead what a `holds` line without `owns` means.
        self.presumed = False
        self.perhaps = Perhaps()
        # While the money is unknown: all that the true amount can differ by, if that is limited.
        self.money_off_by: frozenset[int] | None = None
        self.ready()

    def ready(self) -> None:
        self.workers = self.owned_workers
        self.second_phase = self.passed = self.event_used = False
        self.used: tuple[str, ...] = ()
        self.used_earlier: tuple[str, ...] = ()  # those that may have been built over since
        self.powers_used: tuple[str, ...] = ()
        if self.unknown:
            self.unknown -= {AVAILABLE, SPENT, USED, PHASE, PASSED, MAY_HAVE_PASSED}
            self.unknown |= {AVAILABLE} if WORKERS in self.unknown else set()

    def knows(self, resource: str) -> bool:
        """Of a cost or a gain, where WORKERS are the available ones."""
        return (AVAILABLE if resource == WORKERS else resource) not in self.unknown

    def lose_track_of(self, parts: Collection[str]) -> None:
        self.unknown = self.unknown.union(parts)
        if MONEY in parts:
            self.money_off_by = None
        if OWNS in parts:
            sites = 0 if self.presumed else max(len(self.buildings), self.perhaps.least_sites)
            self.perhaps = Perhaps(least_sites=sites)
            self.unknown |= {USED} if self.used else set()
            self.used_earlier += self.used
            self.patents = () if self.presumed else self.patents
            self.buildings, self.used, self.presumed = (), (), False

    def possible_money(self) -> list[int] | None:
        """In rising order; None if it can be any amount."""
        if MONEY not in self.unknown:
            return [self.money]
        if self.money_off_by is None:
            return None
        return sorted(self.money + off for off in self.money_off_by)

    def change_money_by_one_of(self, amounts: Collection[int]) -> None:
        so_far = self.money_off_by if MONEY in self.unknown else {0}
        self.lose_track_of([MONEY])
        if so_far and len(so_far) <= _MOST_PURSES:
            self.money_off_by = frozenset(off + amount for off in so_far for amount in amounts)

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        return other

    def with_power(self, kind: str) -> list[Card]:
        return [p for p in self.patents if p.power.kind == kind] if self.patents else []

    def may_invoke(self, kind: str) -> bool:
        """Whether `lobbying`, `taylorism` or `as` may still be said this round."""
        if OWNS in self.unknown:
            return True
        uses = 0
        for patent in self.patents:
            uses += patent.uses if patent.power.kind == kind else 0
        return uses > 0 and self.powers_used.count(kind) < uses

    def copies_used(self, building: str) -> int:
        """This round, with those that may have been built over since."""
        return self.used.count(building) + self.used_earlier.count(building)

    def unused(self, building: str) -> int:
        return self.buildings.count(building) - self.used.count(building)


class Table:
    def __init__(self, conditions: Conditions[Figures]) -> None:
        self.conditions = conditions
        self.figures = conditions.figures
        self.last_round = len(self.figures.decks)
        self.players = [Player(seat, self.figures) for seat in range(len(conditions.players))]
        seats = range(len(self.players))
        self.turns_after = [(*seats[seat + 1 :], *seats[: seat + 1]) for seat in seats]
        self.gains: tuple[Gain, ...] = ()
        self.past_events: tuple[str, ...] = ()
        self.past_cards: tuple[tuple[str, str], ...] = ()  # deck and card
        self.tokens_drawn: tuple[int, ...] = ()
        self.unchecked: frozenset[Unchecked] = frozenset()
        self.holed = False  # whether the record has left anything unknown yet
        self.round = 0
        self.future: Laid | None = None
        self.clear(0)
        self.over = True

    def clear(self, number: int) -> None:
        follows = number == self.round + 1 and self.future != UNKNOWN_CARD
        self.announced = self.future if follows else None
        self.round = number
        self.over = False
        self.start = self.turn = (self.conditions.starter + max(number - 1, 0)) % len(self.players)
        self.current: Laid | None = None
        self.future = None
        self.market_laid = self.begun = False
        self.market: list[Laid | None] = [None] * len(SLOTS)
        self.gaps: list[tuple[int, ...]] = [()] * len(GAPS)  # the seats of the workers in each
        # Who must choose before play goes on, and how many residence effects they have left.
        self.chooser: int | None = None
        self.residence_effects = 0
        self.clear_holes()

    def clear_holes(self) -> None:
        """What the round's holes have left open on the table."""
        self.skipped = False
        self.unknown: frozenset[str] = frozenset()
        self.may_choose: frozenset[int] = frozenset()  # seats of whom a choice may be due
        self.unsure: frozenset[tuple[int, int]] = frozenset()  # gap and seat: there may be more
        # Gap and seat: a worker may have stayed there, against the rules, at an unwritten pass.
        self.left_behind: frozenset[tuple[int, int]] = frozenset()
        # By slot and seat: the least and most workers around it, after single unknown steps.
        self.around: Mapping[tuple[int, int], tuple[int, int]] = {}
        self.thinned: frozenset[int] = frozenset()  # slots whose card or tokens may be gone

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        other.players = [player.copy() for player in self.players]
        other.market = self.market[:]
        other.gaps = self.gaps[:]
        return other

    @property
    def deck(self) -> str:
        return self.figures.decks[self.round - 1]

    @property
    def partly_unknown(self) -> bool:
        """Whether the round's holes have left anything on the table unknown."""
        if self.unknown - {CURRENT} or self.may_choose or self.unsure or self.thinned:
            return True
        laid = [self.current, *self.market] if self.holed else []
        return any(c == UNKNOWN_CARD or UNKNOWN_TOKEN in c.tokens for c in laid if c)

    @property
    def hazy(self) -> bool:
        """Whether anything that decides a move is unknown."""
        return self.holed and (self.partly_unknown or any(p.unknown for p in self.players))

    def movers(self) -> list[int]:
        """All who may have the next step."""
        if self.to_move() is None or self.chooser is not None:
            return [self.chooser] if self.chooser is not None and not self.over else []
        return list(dict.fromkeys([*self.in_line(), *sorted(self.may_choose)]))

    def leave_unchecked(self, need: Need, seat: int | None = None, where: str = "") -> None:
        self.holed = True
        self.unchecked |= {Unchecked(need, self.round, seat, where)}

    @property
    def event(self) -> Card | None:
        """The round's event; None while it is not laid out, or not known."""
        return self.figures.events.get(self.current.card) if self.current else None

    def most_at_home(self, player: Player) -> int:
        """All the workers that a player can own, less those that surely stand in the market."""
        owned = self.figures.most_workers if WORKERS in player.unknown else player.owned_workers
        return owned - sum(there.count(player.seat) for there in self.gaps)

    def surely_touches_card(self, gap: int) -> bool:
        return any(
            laid not in (None, UNKNOWN_CARD)
            and (slot not in self.thinned or self.figures.cards[laid.card].kind == CHARACTER)
            for slot in SLOTS_OF_GAP[gap]
            if (laid := self.market[slot])
        )

    def in_line(self) -> list[int]:
        """Whose action can be next: the player in turn, and after any who may have passed."""
        found = []
        for seat in self.turns_after[self.turn - 1]:
            if not self.players[seat].passed:
                found.append(seat)
                if TURN not in self.unknown and PASSED not in self.players[seat].unknown:
                    break
        return found

    def crowd(self, slot: int, seat: int, gap: int) -> int:
        """The workers around a slot, less the one that the seat takes back from the gap."""
        gaps, around = self.gaps, GAPS_OF_SLOT[slot]
        workers = 0
        for other in around:
            workers += len(gaps[other])
        return workers - (gap in around and seat in gaps[gap])

    def touches_card(self, gap: int) -> bool:
        first, second = SLOTS_OF_GAP[gap]
        return bool(self.market[first] or self.market[second])

    def gaps_of(self, seat: int) -> list[int]:
        found = []
        for gap in compress(_GAP_NUMBERS, self.gaps):
            if seat in self.gaps[gap]:
                found.append(gap)
        return found

    def to_move(self) -> int | None:
        if self.over or not (self.begun or (self.market_laid and self.current)):
            return None
        return self.turn if self.chooser is None else self.chooser


def without(items: tuple[V, ...], item: V) -> tuple[V, ...]:
    """With one copy of the item taken out, if there is one."""
    if item not in items:
        return items
    place = items.index(item)
    return items[:place] + items[place + 1 :]
