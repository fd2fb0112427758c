"""The checks that a record with holes does not allow, and the facts that would settle them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tablelog.domain.messages import Message, joined, listed, plural
from tablelog.domain.text.words import write_name

SCORING = Message("the scoring")  # the topic of what a total lacks


class Need(NamedTuple):
    """What one kind of check lacked.

    `question`, `fact` and `line` are templates, in which `{who}` stands for the player and
    `{where}` for the gap, slot or board.
    """

    topic: Message  # a word or two, for a list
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

    topic: Message
    words: Message
    line: str = ""  # the line that would settle it, for those who type their records
    question: Message = Message("")  # what cannot be told, where it is about one kind of check
    fact: Message = Message("")  # what that turns on

    def __str__(self) -> Message:
        if not self.line:
            return self.words
        return joined([self.words, Message("A line `{line}` would settle it.", line=self.line)])


def in_rounds(numbers: Collection[int]) -> Message:
    return plural(
        "round {numbers:and}", "rounds {numbers:and}", count=len(numbers), numbers=sorted(numbers)
    )


def unknowns(
    skipped: Collection[Unchecked], names: Sequence[str], *, name_rounds: bool = True
) -> list[Unknown]:
    """One for each kind of check: those about the move itself first, and last what no line
    would settle."""
    by_need: dict[Need, list[Unchecked]] = {}
    for each in sorted(skipped, key=lambda each: _sort_key(each.need)):
        by_need.setdefault(each.need, []).append(each)
    return [_unknown(need, own, names, name_rounds) for need, own in by_need.items()]


def _sort_key(need: Need) -> tuple[bool, bool, int, Need]:
    return need.aside, not need.line, need.rank, need


def _unknown(
    need: Need, skipped: Sequence[Unchecked], names: Sequence[str], name_rounds: bool
) -> Unknown:
    seats = sorted({each.seat for each in skipped if each.seat is not None})
    players = [names[seat] for seat in seats]
    spots = sorted({each.where for each in skipped if each.where})
    who, where = listed(players), listed(spots)
    question = Message(need.question, who=who, where=where)
    fact = Message(need.fact, who=who, where=where)
    if name_rounds:
        rounds = in_rounds({each.round for each in skipped})
        words = Message("Cannot tell {question} in {rounds}.", question=question, rounds=rounds)
    else:
        words = Message("Cannot tell {question}.", question=question)
    if fact:
        words = joined([words, Message("That turns on {fact}.", fact=fact)])
    first_player = write_name(players[0]) if players else "NAME"
    line = need.line.format(who=first_player, where=spots[0] if spots else "")
    return Unknown(need.topic, words, line, question, fact)
