"""What the lenient pass needs of a game's notation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, cast

from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.telling import Notation
from tablelog.domain.text.events_before import EventsBefore, no_events
from tablelog.domain.text.spellings import spellings_of
from tablelog.domain.text.typed_line import TypedLine


class LenientNotation(Notation[Any], Protocol):
    # By a line's verb or keyword, the items of its list that could be taken for a new line.
    LIST_ITEMS: Mapping[str, Sequence[str]]
    # The spellings that the first release read as canonical words, each with its meaning.
    FIRST_RELEASE_WORDS: Mapping[str, str]

    def translate_action(self, figures: Any, seat: int, line: TypedLine, /) -> None:
        """What follows the player's name."""

    def translate_table_line(
        self, conditions: Conditions[Any], keyword: str, seat: int | None, line: TypedLine, /
    ) -> None:
        """What follows the keyword and, for one of `OF_A_PLAYER`, the name."""


def notation_of(setup: Setup) -> LenientNotation:
    return cast(LenientNotation, setup.rules.notation)


def typed_line(
    setup: Setup, text: str, start: int = 0, before: EventsBefore = no_events
) -> TypedLine:
    return TypedLine(text, start, spellings_of(setup.rules.name), before)
