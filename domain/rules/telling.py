"""The protocols by which a game is written down, told in words, and shown."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from tablelog.domain.data import Json
from tablelog.domain.editions.edition import F
from tablelog.domain.events.lines import Event, PlayerStep, Sighting, StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.play import T
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.words import TokenStream

Field = str | int | bool | list[str]


class Parts(NamedTuple):
    """A player's step as data: its verb, and what its line says after that, by name."""

    verb: str
    fields: dict[str, Field]


class Notation(Protocol[F]):
    @property
    def VERBS(self) -> Sequence[str]:
        """What may follow `NAME:`."""

    @property
    def FIRST_WORDS(self) -> Sequence[str]:
        """The verbs, and what else may follow the name where people leave the verb out."""

    @property
    def KEYWORDS(self) -> Sequence[str]:
        """What may begin a line of the table, or a sighting."""

    @property
    def OF_A_PLAYER(self) -> Sequence[str]:
        """The keywords that a name follows, which people also put after the name."""

    @property
    def LIST_ITEMS(self) -> Mapping[str, Sequence[str]]:
        """By a line's verb or keyword, the items of its list that could be taken for a new line."""

    @property
    def FIRST_RELEASE_WORDS(self) -> Mapping[str, str]:
        """The spellings that the first release read as canonical words, each with its meaning."""

    def translate_action(self, figures: F, seat: int, line: TypedLine, /) -> None:
        """Makes canonical what follows the player's name."""

    def translate_table_line(
        self, conditions: Conditions[F], keyword: str, seat: int | None, line: TypedLine, /
    ) -> None:
        """Makes canonical what follows the keyword and, for one of `OF_A_PLAYER`, the name."""

    def read_action(self, figures: F, seat: int, words: TokenStream, /) -> PlayerStep: ...

    def read_table_line(self, conditions: Conditions[F], words: TokenStream, /) -> Event: ...

    def parts(self, step: PlayerStep, /) -> Parts: ...

    def write_action(self, step: PlayerStep, /) -> str:
        """The canonical line, without the player's name."""

    def write_table_line(self, conditions: Conditions[F], event: Event, /) -> str: ...


class Narrator(Protocol[F]):
    def explain(self, conditions: Conditions[F], fault: Fault, player: str | None, /) -> Message:
        """A fault against one of this game's own rules."""

    def narrate(self, conditions: Conditions[F], step: StepEvent, /) -> Message: ...

    def describe_sighting(self, conditions: Conditions[F], seen: Sighting, /) -> Message: ...

    def describe(self, conditions: Conditions[F], effect: Effect, /) -> Message: ...

    def card_label(self, conditions: Conditions[F], name: str, /) -> Message:
        """A card's id, with whatever tells it from the others on the table."""


class Viewpoint(Protocol[F, T]):
    @property
    def ABSENT(self) -> Mapping[str, Message]:
        """Where a null in `state` is no unknown: the path, as `market.*`, and what it means."""

    @property
    def HIDES_HANDS(self) -> bool:
        """Whether a seat holds anything that the others may not see."""

    def state(self, table: T, viewer: int, /, *rivals: T) -> Mapping[str, Any]:
        """The table as a viewer may see it, from which the boards are drawn.

        `rivals` are other ways in which it may lie; what they differ in is unknown.
        """

    def identity(self, table: T, viewer: int, /) -> Hashable:
        """What the viewer sees and what bears on the rest of the game, less scores and edition."""

    def holdings(self, state: Any, player: str, /) -> Json:
        """What a `state` shows that the player holds, as flat values; None where it is unknown."""

    def components(self, figures: F, /) -> Json:
        """What is printed on the boards and cards, for a drawing."""

    def as_seen(
        self, conditions: Conditions[F], events: Sequence[Event], viewer: int, /
    ) -> Sequence[Event]:
        """Consecutive lines, with unknowns for what the viewer has not seen by the last."""
