"""References: the names of moments in a game, such as `r2.14`."""

from __future__ import annotations

import re
from typing import NamedTuple

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message, template

STEP = ""
WHOLE_ROUND = "whole"

_WHOLE_GAME_NAMES = {
    "start": Message("the start"),
    "end": Message("the end"),
    "result": Message("the result"),
    "place": Message("the places"),
}

# Each has a template of its own, since only English can use a keyword as a word.
_LINES_OF_A_ROUND = {
    "round": template("a round line of round {round}"),
    "score": template("a score line of round {round}"),
    "earned": template("an earned line of round {round}"),
    "skip": template("a skip line of round {round}"),
    "turn": template("a turn line of round {round}"),
    "board": template("a board line of round {round}"),
    "holds": template("a holds line of round {round}"),
    "market": template("a market line of round {round}"),
    "workers": template("a workers line of round {round}"),
}
_PATTERN = re.compile(
    r"r?(?P<round>[0-9]{1,6})"
    r"(?:\.(?:(?P<number>[0-9]{1,6})(?P<suffix>[a-z]*)|(?P<kind>[a-z]+)(?:\.(?P<nth>[0-9]{1,6}))?))?"
)


class Ref(NamedTuple):
    """A step (`r2.14`, or `r2.13a` if inserted), or other lines by kind (`r2.score`).

    Of several lines of one kind in a round, `number` picks one: `r2.board.3`.
    """

    round: int
    number: int = 0
    suffix: str = ""
    kind: str = STEP

    def __str__(self) -> str:
        if self.kind == STEP:
            return f"r{self.round}.{self.number}{self.suffix}"
        if self.kind == WHOLE_ROUND:
            return f"r{self.round}"
        name = f"r{self.round}.{self.kind}" if self.round else self.kind
        return f"{name}.{self.number}" if self.number else name

    def in_words(self) -> Message:
        """For a player who knows no notation."""
        if self.kind == STEP:
            step = f"{self.number}{self.suffix}"
            return Message("step {step} of round {round}", step=step, round=self.round)
        if self.round:
            text = _LINES_OF_A_ROUND.get(self.kind, template("a {kind} line of round {round}"))
            return Message(text, kind=self.kind, round=self.round)
        if self.kind in _WHOLE_GAME_NAMES:
            return _WHOLE_GAME_NAMES[self.kind]
        return Message("the {kind}", kind=self.kind)

    @property
    def names_a_line(self) -> bool:
        return self.kind not in (WHOLE_ROUND, "start", "end")


START = Ref(0, kind="start")
END = Ref(0, kind="end")
RESULT = Ref(0, kind="result")
PLACE = Ref(0, kind="place")


def match_ref(word: str) -> Ref | None:
    word = word.strip().lower()
    if word in _WHOLE_GAME_NAMES:
        return Ref(0, kind=word)
    if nth := re.fullmatch(r"(result|place)\.([0-9]{1,6})", word):
        return Ref(0, int(nth[2]), kind=nth[1])
    found = _PATTERN.fullmatch(word)
    if not found or found["kind"] in (WHOLE_ROUND, *_WHOLE_GAME_NAMES):
        return None
    round_number = int(found["round"])
    if found["number"]:
        return Ref(round_number, int(found["number"]), found["suffix"])
    if found["kind"]:
        return Ref(round_number, int(found["nth"] or 0), kind=found["kind"])
    return Ref(round_number, kind=WHOLE_ROUND) if word.startswith("r") else None


def parse_ref(word: str) -> Ref:
    ref = match_ref(word)
    if ref is None:
        raise TablelogError(
            Message(
                "'{word}' is not a reference; write a step as r2.14, a round as r2, or start "
                "or end",
                word=word,
            )
        )
    return ref
