"""The checks that a record with holes does not allow, and the lines that would settle them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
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
    """One for each line that would settle something, and last what no line would."""
    by_line: dict[str, list[Unchecked]] = {}
    for each in sorted(skipped, key=lambda each: (not each.need.line, each.need)):
        by_line.setdefault(each.need.line, []).append(each)
    said = []
    for line, own in by_line.items():
        questions = (
            f"{need.question.format(who=_who(own, names, need))} ({need.rule})"
            for need in dict.fromkeys(each.need for each in own)
        )
        seats = {each.seat for each in own if each.seat is not None}
        filled = line.format(who=write_name(names[seats.pop()]) if len(seats) == 1 else "NAME")
        remedy = (
            f"A line `{filled}` would settle it" if line else "Only the missing steps would tell"
        )
        said.append(
            f"In {in_rounds({each.round for each in own})}, {'; '.join(questions)}. {remedy}."
        )
    return said


def _who(skipped: Collection[Unchecked], names: Sequence[str], need: Need) -> str:
    seats = sorted({each.seat for each in skipped if each.need == need and each.seat is not None})
    return "the players" if len(seats) == len(names) else listed(names[seat] for seat in seats)
