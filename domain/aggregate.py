"""A game as streams of stored events: what they are, and the pure fold that reads them.

The game has one stream, and each branch has its own, which points at its fork. An event holds
its line in the canonical notation, so a store and a file cannot disagree about what it means.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID, uuid5

from tablelog.domain.data import Json
from tablelog.domain.errors import StoreError, TablelogError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation.header import read_header
from tablelog.domain.notation.lines import read_entry, remembered_action
from tablelog.domain.record.record import FIRST_EDITION, Branch, Entry, Record
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.typed import fold
from tablelog.domain.text.words import MalformedError

CREATED, SEALED, FORKED = "record.game-created", "record.game-sealed", "record.branch-forked"
# What the host keeps about a game. None of it is part of the record, or is ever exported.
SEED_CHOSEN, TOKEN_ISSUED, REQUEST_ANSWERED = HOST_TOPICS = (
    "host.seed-chosen",
    "host.token-issued",
    "host.request-answered",
)
_NAMESPACE = UUID("6d0f7c1e-5b0a-4f43-9c57-7461626c656c")

Private = tuple[str, Json]


@dataclass(slots=True)
class Fact:
    """A stored event. Its topic is only ever compared, never imported."""

    originator_id: UUID
    originator_version: int
    topic: str
    data: Json


class Change(NamedTuple):
    """A stored game's record with more in it, and what the host keeps besides."""

    record: Record
    private: Sequence[Private] = ()


class StoredGame(NamedTuple):
    record: Record
    version: int  # of the game's own stream
    links: tuple[str, ...]  # the chain as it was when each line was stored
    private: tuple[Private, ...] = ()
    branch_versions: Mapping[str, int] = {}

    @property
    def id(self) -> str:
        return self.record.header.get("id") or ""

    def kept(self, topic: str) -> list[Json]:
        return [data for kind, data in self.private if kind == topic]


def stream_of(game_id: str, branch_number: int = 0) -> UUID:
    game = uuid5(_NAMESPACE, game_id)
    return uuid5(game, f"branch {branch_number}") if branch_number else game


def folded(game: StoredGame | None, facts: Sequence[Fact]) -> StoredGame:
    """The game after more events of its own stream."""
    with _Reading() as reading:
        if game is None:
            reading.fact, *facts = facts
            created = reading.expect(CREATED, 1)
            record = Record(read_header(created["header"], GAMES, unnamed=FIRST_EDITION)[0], ())
            game = StoredGame(record, 1, (created["link"],))
        header, version = game.record.header, game.version
        entries, chain, private = list(game.record.entries), list(game.links), list(game.private)
        for fact in facts:
            reading.fact, data = fact, fact.data
            version += 1
            if fact.originator_version != version:
                reading.expect(fact.topic, version)
            if "text" in data:
                entries.insert(data.get("place", len(entries)), reading.entry(header.setup))
                if "link" in data:
                    chain.append(data["link"])
            elif fact.topic in HOST_TOPICS:
                private.append((fact.topic, data))
            else:
                header = header._replace(seals=(*header.seals, reading.expect(SEALED, version)))
    record = game.record._replace(header=header, entries=tuple(entries))
    return StoredGame(record, version, tuple(chain), tuple(private), game.branch_versions)


def with_branches(game: StoredGame, streams: Iterable[Sequence[Fact]]) -> StoredGame:
    branches, versions = {}, {}
    with _Reading() as reading:
        for reading.fact, *facts in streams:
            fork = reading.expect(FORKED, 1)
            entries: list[Entry] = []
            for version, reading.fact in enumerate(facts, 2):
                place = reading.expect(reading.fact.topic, version).get("place", len(entries))
                entries.insert(place, reading.entry(game.record.setup))
            name, at = fork["name"], parse_ref(fork["before"])
            branch = Branch(name, fork["parent"], at, tuple(entries), fork["line"], fork["meta"])
            branches[fold(name)], versions[fold(name)] = branch, len(facts) + 1
    return game._replace(record=game.record._replace(branches=branches), branch_versions=versions)


class _Reading:
    """Names the event at which a stream turns out to be damaged, or from a newer release."""

    fact: Fact

    def __enter__(self) -> _Reading:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, KeyError | TypeError | ValueError | MalformedError | TablelogError):
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise StoreError(
                f"the stored event '{self.fact.topic}' (number {self.fact.originator_version} of "
                f"its game) is damaged or from a newer tablelog: {cause}"
            ) from None

    def expect(self, topic: str, version: int) -> Json:
        if self.fact.originator_version != version:
            raise ValueError(f"number {version} is missing above it")
        if self.fact.topic != topic:
            raise ValueError("this release does not know such an event")
        return self.fact.data

    def entry(self, setup: Setup) -> Entry:
        data = self.fact.data
        seat, text = data.get("seat"), data["text"]
        if seat is None:
            event = read_entry(setup, text).event
        elif not 0 <= seat < len(setup.players):
            raise ValueError(f"the game has no seat {seat}")
        else:
            event = remembered_action(setup.rules, setup.edition, seat, text)
        self.expect(
            "record.ruling-made" if isinstance(event, Ruling) else event.TOPIC,
            self.fact.originator_version,
        )
        return Entry(event, data.get("line"), data.get("meta"))
