"""The protocol of a quick check: a few questions to a judge, and one of the three answers.

A check is one function from the answers so far to a reply. It asks as it goes, so the questions
that it has asked are the ones that matter. A page and a terminal only show them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.editions.edition import F
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event
from tablelog.domain.messages import Message, in_context, shortened
from tablelog.domain.rules.bounds import Bounds
from tablelog.domain.rules.conditions import Conditions
from tablelog.domain.text.normalising import fold, tidy

Answer = Literal["right", "wrong", "unknown"]
DONT_KNOW = "?"
NONE = "none"  # the answer to a question for several things, if there is not one
YES, NO = "yes", "no"  # An option of a terminal that takes no value gives YES.
# As the judge may also type them.
ANSWER_WORDS = {
    YES: Message(in_context("typed answer", "yes")),
    NO: Message(in_context("typed answer", "no")),
    NONE: Message(in_context("typed answer", "none")),
    "new": Message(in_context("typed answer", "new")),
    "old": Message(in_context("typed answer", "old")),
}
_MOST = 999
_COUNTED = re.compile(r"\s*(?:([0-9]) ?[x\u00d7] *)?([^,\s][^,]*)")  # `mine-1` or `2x mine-1`
_MOST_LISTED = 12


class Option(NamedTuple):
    value: str  # as a terminal takes it
    label: str  # a message, unless it is a number or a name
    picture: Json | None = None  # what the game's `picture-GAME.html` draws, and its `name`
    group: str = ""  # options that follow one another in a group stand under this heading
    most: int = 1  # how often it can be chosen, where several are

    @property
    def typed(self) -> str:
        """What a terminal tells the judge to type. In English it is `value`."""
        name: str | None = (self.picture or {}).get("name")
        return name or ANSWER_WORDS.get(self.value, self.value)


class Question(NamedTuple):
    name: str  # of its option in a terminal
    text: Message
    options: Sequence[Option] = ()
    seat: int | None = None  # if it is asked for each player
    numbers: range | None = None  # any of these is an answer too
    several: bool = False  # the values are then joined by commas
    respell: Callable[[str], str] = str  # turns what was typed into an option's value

    @property
    def key(self) -> str:
        return self.name if self.seat is None else f"{self.name}.{self.seat}"


def number_question(
    name: str,
    text: Message,
    usual: Sequence[int],
    seat: int | None = None,
    possible: range = range(_MOST + 1),
) -> Question:
    """The `usual` numbers take one tap, and the other possible ones are typed."""
    return Question(name, text, [Option(str(n), str(n)) for n in usual], seat, possible)


class Interview:
    """The judge's answers by the questions' keys. One that is not given is None, like `?`."""

    def __init__(self, typed: Mapping[str, str], shown: Callable[[str], str] = str) -> None:
        """`shown` gives a message as the judge reads it, who may answer in those words."""
        self._shown = shown
        self._typed = {key: tidy(text) for key, text in typed.items() if tidy(text)}
        self.asked: list[Question] = []
        self.answers: dict[str, str] = {}  # to those that were asked, as the options spell them

    @property
    def unused(self) -> list[str]:
        """The keys of answers to questions that did not come up."""
        asked = {question.key for question in self.asked}
        return [key for key in self._typed if key not in asked]

    def one(self, question: Question) -> str | None:
        self.asked.append(question)
        typed = self._typed.get(question.key, "")
        if typed == DONT_KNOW:
            self.answers[question.key] = DONT_KNOW
        if typed in ("", DONT_KNOW):
            return None
        read = _read_several if question.several else _read_one
        self.answers[question.key] = read(question, typed, self._shown)
        return self.answers[question.key]

    def number(self, question: Question) -> int | None:
        answer = self.one(question)
        return None if answer is None else int(answer)

    def several(self, question: Question) -> list[str] | None:
        answer = self.one(question)
        if answer is None:
            return None
        return [] if answer == NONE else answer.split(",")


def _read_one(question: Question, typed: str, shown: Callable[[str], str]) -> str:
    named = [option for option in question.options if fold(typed) in _names_of(option, shown)]
    value = named[0].value if len(named) == 1 else question.respell(fold(typed))
    if any(option.value == value for option in question.options):
        return value
    if question.numbers is None:
        values = [option.typed for option in question.options]
        raise TablelogError(
            Message(
                "'{typed}' is no answer to \"{question}\" It can be {options:or}.",
                typed=typed,
                question=question.text,
                options=shortened(values, _MOST_LISTED),
            )
        )
    try:
        number = int(value.strip("£ "))
        if number in question.numbers:
            return str(number)
    except ValueError:
        pass
    raise TablelogError(
        Message(
            "'{typed}' is no answer to \"{question}\" It is a whole number from {least} to {most}.",
            typed=typed,
            question=question.text,
            least=question.numbers[0],
            most=question.numbers[-1],
        )
    )


def _names_of(option: Option, shown: Callable[[str], str]) -> set[str]:
    return {fold(shown(option.label)), fold(shown(option.typed))}


def _read_several(question: Question, typed: str, shown: Callable[[str], str]) -> str:
    if fold(typed) in (NONE, fold(shown(ANSWER_WORDS[NONE]))):
        return NONE
    values = []
    for times, name in _COUNTED.findall(typed):
        values += [_read_one(question, name.strip(), shown)] * int(times or 1)
    for option in question.options:
        if values.count(option.value) > option.most:
            raise TablelogError(
                Message(
                    "{option} is named more often than the game has it, over all players.",
                    option=option.label,
                )
            )
    return ",".join(values) or NONE


class Item(NamedTuple):
    """One row of a sum."""

    why: str  # for programs
    label: Message
    amount: Bounds


class Sum(NamedTuple):
    """What the rules give, beside what the table paid or wrote."""

    seat: int | None
    items: Sequence[Item]
    total: Bounds
    stated: int | None

    @property
    def answer(self) -> Answer:
        if self.stated is None:
            return "unknown"
        if not self.total.allows(self.stated):
            return "wrong"
        return "unknown" if self.total.exact is None else "right"


class Reply(NamedTuple):
    headline: Message  # begins with the answer; "cannot tell" names what would settle it
    sums: Sequence[Sum]
    lines: Callable[[Sequence[int]], list[Event]]  # for a record, given each player's seat in it
    remarks: Sequence[Message] = ()

    @property
    def answer(self) -> Answer:
        answers = {each.answer for each in self.sums}
        if "wrong" in answers:
            return "wrong"
        return "right" if answers == {"right"} else "unknown"


class Flag(NamedTuple):
    """A question as an option of `tablelog check`."""

    name: str
    metavar: str
    help: str
    each_player: bool = False  # It is then given as NAME=VALUE, or bare for the only player.
    implies: Mapping[str, str] = {}  # answers to other questions
    answers: str = ""  # the name of its question, where that is not its own


class QuickCheck(NamedTuple, Generic[F]):
    name: str
    title: Message  # on its button
    about: Message  # what it answers
    flags: Sequence[Flag]
    ask: Callable[[Conditions[F], Interview], Reply]
    stated_label: Message  # heads what the table paid or wrote
    most_players: int = 1  # With more, it is first asked how many are checked.
    moment: Literal["in a round", "end of a round", "end of the game"] = "in a round"
    unit: str = ""
    # What is left of an older sighting that a new one of its kind corrects, given the table's size.
    left_of: Callable[[Any, Any, int], Event | None] = lambda old, new, seats: old
