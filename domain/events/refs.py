"""References: the names of moments in a game, such as `r2.14`."""

from __future__ import annotations

import re
from typing import NamedTuple

from tablelog.domain.errors import TablelogError

STEP = ""
WHOLE_ROUND = "whole"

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

    def in_words(self) -> str:
        """For a player who knows no notation."""
        if self.kind == STEP:
            return f"step {self.number}{self.suffix} of round {self.round}"
        return f"a {self.kind} line of round {self.round}" if self.round else f"the {self.kind}"

    @property
    def names_a_line(self) -> bool:
        return self.kind not in (WHOLE_ROUND, "start", "end")


START = Ref(0, kind="start")
END = Ref(0, kind="end")
RESULT = Ref(0, kind="result")


def match_ref(word: str) -> Ref | None:
    word = word.strip().lower()
    if word in ("start", "end", "result"):
        return Ref(0, kind=word)
    if nth := re.fullmatch(r"result\.([0-9]{1,6})", word):
        return RESULT._replace(number=int(nth[1]))
    found = _PATTERN.fullmatch(word)
    if not found or found["kind"] in (WHOLE_ROUND, "start", "end", "result"):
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
            f"'{word}' is not a reference; write a step as r2.14, a round as r2, or start or end"
        )
    return ref
