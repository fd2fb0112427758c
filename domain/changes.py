"""Turns a stored game's changed record into the events that must be appended."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from uuid import UUID

from tablelog.domain.aggregate import (
    CREATED,
    FORKED,
    SEALED,
    Change,
    Fact,
    Private,
    StoredGame,
    stream_of,
)
from tablelog.domain.data import Json
from tablelog.domain.events.lines import Note, PlayerStep
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation.chain import links, next_link
from tablelog.domain.notation.header_writer import write_header
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.record import FIRST_EDITION, Entry, Record
from tablelog.domain.rules.setup import Setup


def facts_of(game: StoredGame | None, change: Change) -> list[Fact]:
    """What must be appended. The changed record holds each stored entry itself, in order."""
    record = change.record
    facts: list[Fact] = []
    game_id = record.header.get("id") or ""

    def append(stream: UUID, version: int, events: Iterable[Private]) -> None:
        facts.extend(Fact(stream, n, *event) for n, event in enumerate(events, version + 1))

    own: list[Private] = []
    if game is None:
        head, pinned = links(record)[0], record.header.implied_edition not in (None, FIRST_EDITION)
        header = write_header(record.header._replace(seals=(), comments=(), pinned=pinned))
        own.append((CREATED, {"header": header, "link": head.hex()}))
        game = StoredGame(Record(record.header._replace(seals=()), ()), 0, (head.hex(),))
    head = bytes.fromhex(game.links[-1])
    for entry, data in _new_lines(record.setup, game.record.entries, record.entries):
        if not isinstance(entry.event, Note):
            head = next_link(record, head, entry)
            data["link"] = head.hex()
        own.append((_topic(entry), data))
    own += [(SEALED, seal) for seal in record.header.seals[len(game.record.header.seals) :]]
    append(stream_of(game_id), game.version, [*own, *change.private])
    for number, (key, branch) in enumerate(record.branches.items(), 1):
        old = game.record.branches.get(key)
        if old is not branch:
            fork = {"name": branch.name, "parent": branch.parent, "before": str(branch.fork)}
            forked = [] if old else [(FORKED, {**fork, "line": branch.line, "meta": branch.meta})]
            new = _new_lines(record.setup, old.entries if old else (), branch.entries)
            lines = [(_topic(entry), data) for entry, data in new]
            append(stream_of(game_id, number), game.branch_versions.get(key, 0), forked + lines)
    return facts


def _new_lines(
    setup: Setup, old: Sequence[Entry], new: Sequence[Entry]
) -> Iterator[tuple[Entry, Json]]:
    kept = 0
    for place, entry in enumerate(new):
        if kept < len(old) and entry is old[kept]:
            kept += 1
            continue
        event = entry.event
        if isinstance(event, PlayerStep):
            data: Json = {"seat": event.seat, "text": setup.rules.notation.write_action(event)}
        else:
            data = {"text": write_event(setup, event)}
        if kept < len(old):
            assert isinstance(event, Note), "only a note can go in above a stored line"
            data["place"] = place
        data |= {key: v for key, v in (("line", entry.line), ("meta", entry.meta)) if v}
        yield entry, data


def _topic(entry: Entry) -> str:
    return "record.ruling-made" if isinstance(entry.event, Ruling) else entry.event.TOPIC
