"""The protocols of play. Each is met by the module of a game that `Rules` names beside it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, Protocol, Self, TypeVar

from tablelog.domain.events.lines import PlayerStep, Sighting, StepEvent
from tablelog.domain.rules.bounds import Anchor, Bounds, PossibleTotal
from tablelog.domain.rules.effects import Effect, Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.rules.luck import Luck
from tablelog.domain.rules.unchecked import Unchecked, Unknown


class Table(Protocol):
    """A game's state. `apply` changes it in place; `copy` is shallow and cheap."""

    round: int  # 0 before the first
    over: bool  # no round is open
    unchecked: frozenset[Unchecked]

    @property
    def last_round(self) -> int: ...

    def copy(self) -> Self: ...


T = TypeVar("T", bound=Table, contravariant=True)
S = TypeVar("S", bound=Table)  # for a protocol that also gives tables


class Judge(Protocol[T]):
    def check(self, table: T, step: StepEvent, strict: bool, /) -> Sequence[Fault]:
        """The rules that a step breaks. Unless `strict`, secret lines may have been left out."""

    def unsettled(self, table: T, /) -> tuple[Hashable, ...]:
        """Traces of faults that still upset the round's length."""


class Applier(Protocol[T]):
    def open_round(self, table: T, number: int, effects: Effects, /) -> None: ...

    def close_round(self, table: T, effects: Effects, /) -> None:
        """End the open round as it lies."""

    def apply(self, table: T, step: StepEvent, effects: Effects, /) -> None:
        """Carry a step out as written, legal or not."""

    def take(self, table: T, step: StepEvent, strict: bool, effects: Effects, /) -> Sequence[Fault]:
        """`check`, then `apply`."""

    def repay(self, table: T, seat: int, amount: int, effects: Effects, /) -> int | None:
        """The player pays that now, or gets it back if it is negative.

        If they cannot, nothing changes, and it gives the most that they have.
        """


class Terms(NamedTuple):
    """What a move would take from its player and give them, as amounts by resource."""

    cost: dict[str, int]
    gain: dict[str, int]

    @classmethod
    def of(cls, changes: Iterable[tuple[str, int]]) -> Terms:
        """What is paid and what is gained are summed apart, even of one resource."""
        terms = cls({}, {})
        for resource, amount in changes:
            if amount:
                side = terms.gain if amount > 0 else terms.cost
                side[resource] = side.get(resource, 0) + abs(amount)
        return terms


class MoveList(Protocol[T]):
    def legal(self, table: T, strict: bool, /) -> Sequence[StepEvent]:
        """Every decision that `check` passes, once each, in its canonical form."""

    def certain(self, table: T, seat: int | None = None, /) -> bool:
        """Whether those moves, or one seat's, are legal for sure, not merely possible."""

    def terms(self, table: T, step: PlayerStep, /) -> Terms | None:
        """Of a legal move, from only what its player sees; None if the table cannot tell."""

    def cards_meant(self, table: T, step: StepEvent, /) -> Sequence[str]:
        """The cards that a step is about, whether or not its line names them."""

    def portable(self, step: StepEvent, /) -> StepEvent:
        """The decision alone, without what merely happened with it, such as a sum paid."""

    def sum_word(self, step: StepEvent, /) -> str | None:
        """The word with which this step's line may end in the sum that changed hands."""

    def sum_stated(self, step: StepEvent, /) -> int | None: ...

    def spelt_out(self, table: T, step: StepEvent, /) -> StepEvent:
        """A legal move, saying what below a hole would otherwise be left open."""


class Dealer(Protocol[T]):
    def draw(self, table: T, luck: Luck, /) -> StepEvent | None:
        """The chance step that is due, if one is, drawn from what is left."""


class Scorer(Protocol[T]):
    def totals(self, table: T, final: bool, /) -> Sequence[int | None]:
        """Points by seat, with the end scoring if `final`; None where unknown."""

    def score_sheet(self, table: T, final: bool, /) -> list[Effect]: ...

    def rests_on(self, table: T, seat: int | None, /) -> Iterable[str]:
        """Keys of the edition values behind one seat's total, or behind the whole game."""


class PartialRecords(Protocol[S]):
    def compare(self, table: S, sighting: Sighting, effects: Effects, /) -> Sequence[Fault]:
        """Hold a sighting against the table, taking from it what the table does not know."""

    def take_in_hindsight(
        self, table: S, step: StepEvent, hindsight: Hindsight, strict: bool, effects: Effects, /
    ) -> Sequence[Fault]:
        """`Applier.take`, with what is seen below the step, where no hole can have changed it."""

    def skip(self, table: S, /) -> None:
        """Any number of steps went by within the round."""

    def readings(self, table: S, seat: int, /) -> Sequence[tuple[S, Sequence[Fault]]]:
        """The tables that one unknown step of a seat can lead to, each with the rules broken."""

    def may_be_over(self, table: S, /) -> bool:
        """Whether the open round can have been played to its end in its holes."""

    def forget(self, table: S, /) -> None:
        """One round or more went by that the record does not show."""

    def take_as_stated(
        self, table: S, sightings: Sequence[Sighting], effects: Effects, /
    ) -> list[list[Fault]]:
        """End a round that has no steps, giving the faults of each of its sightings."""

    def possible_total(self, table: S, seat: int, final: bool, since: Anchor, /) -> PossibleTotal:
        """What a total that is unknown can be."""

    def round_points(self, table: S, seat: int, /) -> PossibleTotal:
        """What the latest round alone can have given, without any end scoring."""

    def whatever_the_estimates(self, table: S, seat: int, since: Anchor, /) -> Bounds:
        """What a total can be, however the edition's assumed values are corrected."""

    def trust_total(self, table: S, seat: int, total: int, /) -> None: ...

    def unknowns(self, table: S, /) -> Sequence[Unknown]:
        """What the record has left unknown so far."""

    def omits_lines(self, table: S, /) -> bool:
        """Whether play has gone on without secret lines that were due."""
