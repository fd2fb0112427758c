"""The checks that a record with holes does not allow, and the facts that would settle them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tablelog.domain.text.phrases import listed
from tablelog.domain.text.words import write_name

SCORING = "the scoring"  # the topic of what a total lacks


class Need(NamedTuple):
    """What one kind of check lacked. `{who}` stands for the player, `{where}` for the place."""

    topic: str  # a word or two, for a list
    question: str
    fact: str  # what would settle it; empty where that is the question itself
    line: str  # how to write that down; empty where only the missing steps would tell
    aside: bool = False  # it is not about the move itself, but about the right to make one
    rank: int = 9  # of several facts that one check lacks, the lowest is asked for first


class Unchecked(NamedTuple):
    need: Need
    round: int
    seat: int | None
    where: str = ""  # a gap, slot or board


class Unknown(NamedTuple):
    """Something that an audit cannot tell."""

    topic: str
    words: str
    line: str = ""  # the line that would settle it, for those who type their records
    question: str = ""  # what cannot be told, where it is about one kind of check
    fact: str = ""  # what that turns on

    def __str__(self) -> str:
        return f"{self.words} A line `{self.line}` would settle it." if self.line else self.words


def in_rounds(numbers: Collection[int]) -> str:
    noun = "rounds" if len(numbers) > 1 else "round"
    return f"{noun} {listed(sorted(numbers))}"


def unknowns(
    skipped: Collection[Unchecked], names: Sequence[str], *, name_rounds: bool = True
) -> list[Unknown]:
    """One for each kind of check: those about the move itself first, and last what no line
    would settle."""
    by_need: dict[Need, list[Unchecked]] = {}
    for each in sorted(skipped, key=lambda each: _place_in_a_list(each.need)):
        by_need.setdefault(each.need, []).append(each)
    return [_unknown(need, own, names, name_rounds) for need, own in by_need.items()]


def _place_in_a_list(need: Need) -> tuple[bool, bool, int, Need]:
    return need.aside, not need.line, need.rank, need


def _unknown(
    need: Need, skipped: Sequence[Unchecked], names: Sequence[str], name_rounds: bool
) -> Unknown:
    players = [names[seat] for seat in sorted({e.seat for e in skipped if e.seat is not None})]
    places = sorted({each.where for each in skipped if each.where})
    facts = {"who": listed(players), "where": listed(places)}
    question, fact = need.question.format(**facts), need.fact.format(**facts)
    words = f"Cannot tell {question}"
    if name_rounds:
        words += f" in {in_rounds({each.round for each in skipped})}"
    words += "."
    if fact:
        words += f" That turns on {fact}."
    who = write_name(players[0]) if players else "NAME"
    line = need.line.format(who=who, where=next(iter(places), ""))
    return Unknown(need.topic, words, line, question, fact)
