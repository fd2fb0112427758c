"""The functions of the Python API that take or give a whole game."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Self

from tablelog.domain.events.lines import Round
from tablelog.domain.notation.chain import Receipt
from tablelog.domain.record.branch_edits import Delete
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.text.typed import decode
from tablelog.replays.audit.audit import Audit, Checks, audit_of
from tablelog.replays.branches.branch import renaming
from tablelog.replays.diff import Difference, compare
from tablelog.service.files.reading import parse_record
from tablelog.service.headers import new_header
from tablelog.service.scripting.game import Game, Origin
from tablelog.service.scripting.store_event import StoreEvent
from tablelog.service.sources import Source, Sources

_Address = str | os.PathLike[str]


def game_of(source: Source) -> Game:
    # The links cover the hidden cards, so they say nothing of a record without them.
    links = source.stored_links if source.seen is source.whole else ()
    return Game(source.seen, Origin(source.name, source.viewer, links), source.branch)


def load(source: _Address) -> Game:
    """Read a file, or a game of the default store; `"final.tlog@safer"` is one of its branches.

    Raises `UnreadableError`, which lists every line that is not well formed.
    """
    with Sources() as sources:
        return game_of(sources.open(os.fspath(source)))


def loads(text: str | bytes) -> Game:
    """Read a record from its text."""
    return Game(parse_record(text if isinstance(text, str) else decode(text, "<text>")), Origin())


def new(
    game: str,
    players: Sequence[str],
    *,
    seed: int | None = None,
    edition: _Address | None = None,
    options: Mapping[str, str] | None = None,
) -> Game:
    """A game whose first round is dealt. `after("end")` is its position."""
    readings = [f"{name} = {value}" for name, value in (options or {}).items()]
    header = new_header(game, players, edition=os.fspath(edition or ""), options=readings)
    return Game(Record(header, (Entry(Round(1)),)), Origin()).draw(seed)


def audit(game: Game, *, receipt: str | None = None, signer: str | None = None) -> Audit:
    """Check a game, and hold it against a receipt or an expected signer if one is given."""
    parsed = None if receipt is None else Receipt.parse(receipt)
    checks = Checks(parsed, signer, game._origin.stored_links)
    return audit_of(game._judgement, game._origin.source, checks)


def diff(first: Game, second: Game) -> Difference:
    """Where two lines of play part, and what differs at their ends."""
    return compare(first._judgement, second._judgement)


class Store:
    """A SQLite file or a `postgresql://` URL; by default the one that the commands use."""

    def __init__(self, address: _Address | None = None) -> None:
        self._sources = Sources(None if address is None else os.fspath(address), only_stored=True)

    def ids(self) -> list[str]:
        """Of every stored game, oldest first."""
        return self._sources.stored_ids()

    def load(self, game_id: str, *, seat: str | None = None, reveal: bool = False) -> Game:
        """With a seat, only what it has seen. A running hosted game hides its cards unless
        `reveal` is set."""
        return game_of(self._sources.open(game_id, seat, reveal))

    def save(self, *games: Game, replace_branches: bool = False) -> list[str]:
        """Store the games with all their branches, all or none, and give their ids.

        With `replace_branches`, a stored game's branches become exactly these.
        """
        from tablelog.service.scorekeeping.importing import (
            import_records,  # brings the event library
        )

        records, store = [game._record for game in games], self._sources.store
        return [done.id for done in import_records(store, records, own_branches=replace_branches)]

    def events(self, after: int = 0, *, reveal: bool = False) -> Iterator[StoreEvent]:
        """The games' own lines, in the order in which they were stored, past a `position`."""
        if self._sources.store_exists:
            from tablelog.service.scripting.following import lines_after  # brings the event library

            yield from lines_after(self._sources.store, after, reveal)

    def rename_branch(self, game_id: str, name: str, to: str) -> None:
        self._sources.store.edit_branches(game_id, [renaming(name, to)])

    def delete_branch(self, game_id: str, name: str) -> None:
        self._sources.store.edit_branches(game_id, [Delete(name)])

    def close(self) -> None:
        self._sources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
