"""The ways in which one slip of the pen could have made a record out of another."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from tablelog.domain.events.lines import Event, Hole, PlayerStep, Skip, StepEvent
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.strict.line import read_entry
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.run import Run, round_due
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.domain.text.words import MalformedError

# From the likeliest, since the later ones have more ways to fit by chance.
KINDS = ("doubled", "swapped", "name", "word", "number", "missing", "sum")
_WORD = re.compile(r"(?<![\w-])(?:-?[0-9]+|[a-z][\w-]*)(?![\w-])")
_HIGHEST_SUM = 30
_NEAR = 12  # how far a number may be from the one that was meant


class Slip(NamedTuple):
    """`events` were meant where the record has `length` lines from `at` on."""

    kind: str
    at: int
    length: int
    events: tuple[Event, ...]
    distance: int = 0  # between a written number and the one meant


class Slips:
    def __init__(self, moments: Sequence[Moment]) -> None:
        self.moments = moments
        self._words: dict[type, set[str]] = {}

    def at(self, index: int, run: Run) -> Iterator[Slip]:
        """`run` stands before the line."""
        event = self.moments[index].event
        following = [moment.event for moment in self.moments[index + 1 : index + 2]]
        if following == [event] and not isinstance(event, Skip):
            yield Slip("doubled", index + 1, 1, ())
        elif following and not isinstance(event, Hole) and not isinstance(following[0], Hole):
            yield Slip("swapped", index, 2, (*following, event))
        if isinstance(event, PlayerStep):
            for seat in range(len(run.setup.players)):
                if seat != event.seat:
                    yield Slip("name", index, 1, (replace(event, seat=seat),))
        moves = [] if run.finished else list(run.rules.moves.legal(run.table, run.strict))
        if not isinstance(event, Hole):
            yield from self._misspelt(index, run, moves)
        for missing in (*moves, *_forced(run)):
            # A secret line may be left out, so the lack of one explains no fault.
            if run.strict or seen_at_the_time(run.setup, missing, PUBLIC) == missing:
                yield Slip("missing", index, 0, (missing,))

    def sums(self, index: int, setup: Setup) -> Iterator[Slip]:
        """The same step, with each other sum that could have changed hands."""
        step, moves = self.moments[index].event, setup.rules.moves
        if isinstance(step, StepEvent) and (word := moves.sum_word(step)):
            bare = write_event(setup, moves.portable(step))
            for amount in range(_HIGHEST_SUM + 1):
                if (meant := _read(setup, f"{bare} {word} {amount}")) and meant != step:
                    yield Slip("sum", index, 1, (meant,))

    def _misspelt(self, index: int, run: Run, moves: list[StepEvent]) -> Iterator[Slip]:
        setup, event = run.setup, self.moments[index].event
        text = write_event(setup, event)
        if isinstance(event, StepEvent) and not event.CHANCE:
            alike = (move for move in moves if type(move) is type(event))
            words = {word for move in alike for word in _WORD.findall(write_event(setup, move))}
        else:
            words = self._words_in(type(event), run)
        seen = {event}
        # The line's first word says what it is; another would make it another kind of line.
        verb = _WORD.search(text, text.find(": ") + 1 if isinstance(event, PlayerStep) else 0)
        words = words - {verb[0]} if verb else words
        for found in _WORD.finditer(text, verb.end() if verb else 0):
            others = dict.fromkeys(sorted(words), 0)  # each with its distance
            if is_number := found[0].lstrip("-").isdigit():
                near = range(int(found[0]) - _NEAR, int(found[0]) + _NEAR + 1)
                others = dict.fromkeys(others, _NEAR)
                others |= {str(number): abs(number - int(found[0])) for number in near}
            for word, distance in others.items():
                meant = _read(setup, text[: found.start()] + word + text[found.end() :])
                if meant and type(meant) is type(event) and meant not in seen:
                    seen.add(meant)
                    yield Slip("number" if is_number else "word", index, 1, (meant,), distance)

    def _words_in(self, kind: type, run: Run) -> set[str]:
        if kind not in self._words:
            lines = (write_event(run.setup, m.event) for m in self.moments if type(m.event) is kind)
            self._words[kind] = {w for line in lines for w in _WORD.findall(line) if w[0].isalpha()}
        return self._words[kind]


@lru_cache(maxsize=20_000)
def _read(setup: Setup, text: str) -> Event | None:
    try:
        return read_entry(setup, text).event
    except MalformedError:
        return None


def _forced(run: Run) -> list[Event]:
    """A line that is nobody's decision can be restored only if there was no other."""
    if run.table.over:
        return [opening] if (opening := round_due(run)) else []
    draws = {run.rules.chance.draw(run.table, Random(seed)) for seed in range(8)}
    return [step for step in draws if step and len(draws) == 1]
