"""Gives stored lines the notes and comments of another copy of them. None is ever taken away."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from typing import NamedTuple, TypeVar

from tablelog.domain.aggregate.stream import Stream
from tablelog.domain.events.lines import Note
from tablelog.domain.record.record import Entry

T = TypeVar("T", bound=Hashable)


class _Passage(NamedTuple):
    """A line with the notes below it. Those above the first line have none."""

    line: Entry | None
    notes: list[Entry]


def add_remarks(stream: Stream, copy: Sequence[Entry]) -> None:
    """For the lines that both have, which must agree."""
    start = 0  # the index in the stream at which this passage stands
    for own, other in zip(_passages(stream.entries), _passages(copy), strict=False):
        if own.line and other.line:
            stream.comment_line(start, joined_comments(own.line.comment, other.line.comment))
            start += 1
        known, given = [note.event for note in own.notes], [note.event for note in other.notes]
        for index, offset in _insertions(known, given):
            stream.append(other.notes[index], place=start + offset)
            known.insert(offset, given[index])
        start += len(known)


def joined_comments(known: str, given: str) -> str:
    """A line has room for one comment, so two that differ stand side by side in it."""
    if given in known:
        return known
    if known in given:
        return given
    return f"{known}  {given}"


def merged_comments(known: Sequence[T], given: Sequence[T]) -> tuple[T, ...]:
    merged = list(known)
    for index, offset in _insertions(known, given):
        merged.insert(offset, given[index])
    return tuple(merged)


def _insertions(known: Sequence[T], given: Sequence[T]) -> list[tuple[int, int]]:
    """The index of each given item that is new, and where it goes once those before it are in.

    It goes just above the next given item that is known, or else at the end.
    """
    offsets: dict[T, deque[int]] = defaultdict(deque)
    for offset, item in enumerate(known):
        offsets[item].append(offset)
    found: list[tuple[int, int]] = []
    waiting: list[int] = []
    reached = 0

    def insert_waiting(offset: int) -> None:
        for index in waiting:
            found.append((index, offset + len(found)))
        waiting.clear()

    for index, item in enumerate(given):
        if offsets[item]:
            reached = max(reached, offsets[item].popleft())
            insert_waiting(reached)
        else:
            waiting.append(index)
    insert_waiting(len(known))
    return found


def _passages(entries: Sequence[Entry]) -> list[_Passage]:
    passages = [_Passage(None, [])]
    for entry in entries:
        if isinstance(entry.event, Note):
            passages[-1].notes.append(entry)
        else:
            passages.append(_Passage(entry, []))
    return passages
