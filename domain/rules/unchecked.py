"""The checks that a record with holes does not allow, and the lines that would settle them."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.text.phrases import listed
from tablelog.domain.text.words import write_name


class Need(NamedTuple):
    """What one kind of check lacked. `{who}` stands for the player in both texts."""

    rule: str
    question: str
    line: str  # empty where only the missing steps themselves would tell


class Unchecked(NamedTuple):
    need: Need
    round: int
    seat: int | None


def in_rounds(numbers: Collection[int]) -> str:
    return f"round{'s' * (len(numbers) > 1)} {listed(sorted(numbers))}"


def sentences(skipped: Collection[Unchecked], names: Sequence[str]) -> list[str]:
    by_need: Mapping[Need, list[Unchecked]] = {need: [] for need, _, _ in skipped}
    for each in skipped:
        by_need[each.need].append(each)
    said = []
    for need, own in sorted(by_need.items()):
        seats = sorted({each.seat for each in own if each.seat is not None})
        question = need.question.format(who=listed(names[seat] for seat in seats))
        line = need.line.format(who=write_name(names[seats[0]]) if len(seats) == 1 else "NAME")
        remedy = f"A line `{line}` would settle it" if line else "Only the missing steps would tell"
        where = in_rounds({each.round for each in own})
        said.append(f"In {where}, {question} ({need.rule}). {remedy}.")
    return said
