"""The `Game` protocol: all that shared code knows about a game."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from tablelog.domain.events import Event, Sighting, Step
from tablelog.domain.outcomes import Effect, Effects, Fault, Json, Rule

if TYPE_CHECKING:
    from tablelog.domain.editions.values import Values
    from tablelog.domain.notation.words import Words
    from tablelog.domain.setup import Setup


class Luck(Protocol):
    """A source of chance. `random.Random` is one; a hosted game's seed gives another."""

    def randrange(self, stop: int, /) -> int: ...


class Table(Protocol):
    """A game's state. `apply` changes it in place; `copy` is shallow and cheap."""

    round: int  # 0 before the first
    over: bool  # no round is open

    def copy(self) -> Self: ...


T = TypeVar("T", bound=Table)


class Game(Protocol[T]):
    """Met by each game's `game` module."""

    NAME: str
    RULES: dict[str, Rule]
    FAULTS: dict[str, str]  # a sentence for each `Fault.case`

    @property
    def OPTIONS(self) -> Mapping[str, Sequence[str]]: ...  # noqa: N802

    @property
    def VERBS(self) -> Sequence[str]:  # noqa: N802
        """What may follow `NAME:`."""

    @property
    def KEYWORDS(self) -> Sequence[str]:  # noqa: N802
        """What may begin a line of the table, or a sighting."""

    # Editions

    @property
    def EDITIONS(self) -> Sequence[str]:  # noqa: N802
        """The shipped ones, newest first."""

    def misfits(self, setup: Setup, events: Iterable[Event], /) -> int:
        """How many of the cards that these lines lay out the edition could not have dealt."""

    def components(self, figures: Any, /) -> Json:
        """What is printed on the boards and cards, for a drawing."""

    def assumptions(self, figures: Any, keys: Sequence[str], /) -> list[str]:
        """What is taken for granted with these edition values, in a few short sentences."""

    def read_figures(self, values: Values, /) -> Any:
        """Turn an edition's values into what the rules use, reporting mistakes to `values`."""

    def compare_with_box(self, figures: Any, /) -> list[tuple[str, int, int]]:
        """Component totals: what, how many in this edition, how many published."""

    def refuse_seats(self, figures: Any, seats: int, /) -> str | None:
        """Why the game cannot be played by so many, if it cannot."""

    # Lines

    def read_line(self, setup: Setup, seat: int | None, words: Words, /) -> Event: ...

    def write_line(self, setup: Setup, event: Any, /) -> str:
        """The canonical line, without the player's name."""

    # Rounds

    def start(self, setup: Setup, /) -> T: ...

    def last_round(self, setup: Setup, /) -> int: ...

    def open_round(self, table: T, number: int, effects: Effects, /) -> None: ...

    def close_round(self, table: T, effects: Effects, /) -> None:
        """End the open round as it lies."""

    # Steps

    def check(self, table: T, step: Step, strict: bool, /) -> Sequence[Fault]:
        """The rules that a step breaks. Unless `strict`, secret lines may have been left out."""

    def apply(self, table: T, step: Step, effects: Effects, /) -> None:
        """Carry a step out as written, legal or not."""

    def take(self, table: T, step: Step, strict: bool, effects: Effects, /) -> Sequence[Fault]:
        """`check`, then `apply`, without working anything out twice."""

    def moves(self, table: T, strict: bool, /) -> Sequence[Step]:
        """Every decision that `check` passes, once each, in its canonical form."""

    def draw(self, table: T, luck: Luck, /) -> Step | None:
        """The chance step that is due, if one is, drawn from what is left."""

    def cards_meant(self, table: T, step: Step, /) -> Sequence[str]:
        """The cards that a step is about, whether or not its line names them."""

    def portable(self, step: Step, /) -> Step:
        """The decision alone, without what merely happened with it, such as a sum paid."""

    def unsettled(self, table: T, /) -> tuple[Hashable, ...]:
        """Traces of faults that still upset the round's length."""

    # Scores

    def totals(self, table: T, final: bool, /) -> Sequence[int | None]:
        """Points by seat, with the end scoring if `final`; None where unknown."""

    def score_sheet(self, table: T, final: bool, /) -> list[Effect]: ...

    def rests_on(self, table: T, seat: int | None, /) -> Iterable[str]:
        """Keys of the edition values behind one seat's total, or behind the whole game."""

    # What is stated, unknown or hidden

    def compare(self, table: T, sighting: Sighting, /) -> Sequence[Fault]:
        """Hold a sighting against the table, taking from it what the table does not know."""

    def forget(self, table: T, /) -> None:
        """Rounds went by that the record does not show."""

    def take_as_stated(
        self, table: T, sightings: Sequence[Sighting], effects: Effects, /
    ) -> list[list[Fault]]:
        """End a round that has no steps, giving the faults of each of its sightings."""

    def trust_total(self, table: T, seat: int, total: int, /) -> None: ...

    def unknowns(self, table: T, /) -> Sequence[str]:
        """What the record has left unknown so far, as sentences."""

    def omits_lines(self, table: T, /) -> bool:
        """Whether play has gone on without secret lines that were due."""

    def certain(self, table: T, seat: int | None = None, /) -> bool:
        """Whether `moves`, or one seat's, are legal for sure, not merely possible."""

    def as_seen(self, setup: Setup, steps: Sequence[Step], viewer: int, /) -> Sequence[Step]:
        """Consecutive steps, with unknowns for what the viewer has not seen by the last."""

    def view(self, table: T, viewer: int, /) -> Json: ...

    # Words

    def narrate(self, setup: Setup, step: Step, /) -> str: ...

    def describe(self, setup: Setup, effect: Effect, /) -> str: ...

    def card_label(self, setup: Setup, name: str, /) -> str:
        """A card's id, with whatever tells it from the others on the table."""

    # Bots

    def analysis(self) -> Analysis[T]:
        """Imported only when asked for, so that an audit does not pay for it."""


class Analysis(Protocol[T]):
    """What bots, what-ifs and reviews need of a game. Met by its `analysis` module."""

    WAVER: float  # `greedy` plays a move rated this much lower e times less often
    ROUNDS_APART: bool  # only the totals carry over from one round to the next
    REVIEW_RUNS: int  # enough to measure a loss
    COSTLY: float  # the least loss worth marking

    def decider(self, table: T, /) -> int | None:
        """Who decides next; of several who choose at once, the first."""

    def rate(self, table: T, seat: int, every: bool, /) -> Sequence[tuple[float, Step]]:
        """Legal moves with their rough worth in points, from only what the seat sees.

        Unless `every` one is asked for, moves that the bot would not make may be left out.
        """

    def facing(self, table: T, step: Step, /) -> T:
        """The table as a step's player faced it. Refuses if their options are not known."""

    def worlds(self, table: T, /) -> Callable[[Luck], T] | None:
        """Draws copies with the unknown cards filled in; None if there are no such cards.

        Refuses, saying what it needs, if the table lacks something that cannot be drawn.
        """

    def odds(self, table: T, /) -> Json | None:
        """The chances that follow from the known cards; None for a game with no hidden hands."""


def pick(pool: list[Any], count: int, luck: Luck) -> list[Any]:
    """Take items out of a pool one by one. Hosted games rest on exactly this order of draws."""
    return [pool.pop(luck.randrange(len(pool))) for _ in range(min(count, len(pool)))]
