"""Asks a recorder what a player did at a real table.

A game's `ask_move` is run afresh after each tap, and stops at the first question that is open.
It leaves a question out only where a real table allows one answer, whatever the rules allow.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event
from tablelog.domain.messages import Message

V = TypeVar("V")
V_co = TypeVar("V_co", covariant=True)
DONT_KNOW = Message("Don't know")


class Answer(NamedTuple, Generic[V_co]):
    key: str  # the `data-spot` that gives it on the board, or else any name with a colon
    label: str  # a message, unless it is a name or a number
    value: V_co
    folded: bool = False  # It is illegal, or an `unknown` answer to its question covers it.
    unknown: bool = False  # It says nothing, so it is legal if any other answer is.
    picture: Json | None = None


class OpenQuestion(Exception):  # noqa: N818 (no error: it ends an interview early)
    def __init__(self, text: Message, answers: Sequence[Answer[Any]]) -> None:
        self.text, self.answers = text, answers


class MoveInterview:
    def __init__(self, said: Sequence[str], past: Sequence[Event], *, below_a_hole: bool) -> None:
        self._said = said  # the keys that were tapped, in any order; the latest counts
        self.past = past  # the record so far, which shows what its recorder writes down
        self.below_a_hole = below_a_hole
        self.answered: list[Answer[Any]] = []

    def ask(self, text: Message, answers: Sequence[Answer[V]]) -> V:
        by_key = {answer.key: answer for answer in answers}
        for key in reversed(self._said):
            if key in by_key:
                self.answered.append(by_key[key])
                return by_key[key].value
        raise OpenQuestion(text, answers)

    def if_it_can_be_unsaid(self, topic: str, value: V) -> list[Answer[V]]:
        """Only below a hole can a line leave a part unknown. Above one, it did not happen."""
        return [dont_know(topic, value)] if self.below_a_hole else []


def dont_know(topic: str, value: V) -> Answer[V]:
    return Answer(f"{topic}:?", DONT_KNOW, value, unknown=True)
