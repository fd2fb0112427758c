"""Reads the header's list of players."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.events.lines import PlayerStep, Score
from tablelog.domain.record.record import Record
from tablelog.domain.text.spellings import spellings_of
from tablelog.domain.text.words import SEPARATORS, MalformedError, Words

MIXED = (
    "`,` and `;` are mixed here, and the lines below do not tell whether `,` parts two players "
    'or two parts of a name; put each name in quotes, as "Roth, Ben"'
)


def read_names(text: str, start: int = 0, separators: Sequence[str] = SEPARATORS) -> list[str]:
    words = Words(text, start, comments=False)
    names = [words.name(words.find(*separators), "a player's name")]
    while words.maybe(*separators):
        names.append(words.name(words.find(*separators), "a player's name"))
    if marks := [place for place, token in enumerate(words.tokens) if token.key in ("#", ":")]:
        raise words.error('a name that holds # or : is written in quotes, as "A#1"', marks[0])
    return names


def is_mixed(text: str, start: int = 0) -> bool:
    return set(SEPARATORS) <= set(Words(text, start, comments=False).keys)


def name_lists(text: str, start: int) -> list[list[str]]:
    """Each way in which a freely typed line could list the players, the most players first."""
    slash = () if any(mark in text[start:] for mark in SEPARATORS) else ("/",)
    ways = [(*SEPARATORS, *slash, "and", *spellings_of().others("and")), SEPARATORS]
    lists = []
    for separators in ways + [(";",)] * is_mixed(text, start):
        try:
            names = read_names(text.rstrip(",; \t"), start, separators)
        except MalformedError:
            continue
        lists += [names] if names not in lists else []
    return lists


def names_everyone(record: Record) -> bool:
    seats = set()
    for entry in record.entries:
        if isinstance(entry.event, Score):
            seats |= {seat for seat, _ in entry.event.totals}
        elif isinstance(entry.event, PlayerStep):
            seats.add(entry.event.seat)
    return len(seats) == len(record.setup.players)
