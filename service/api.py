"""The functions of the Python API that take or give a whole game."""

from __future__ import annotations

import os
from typing import Self

from tablelog.domain.notation.chain import Receipt
from tablelog.domain.text.typed import decode
from tablelog.replays.audit.audit import Audit, Checks, audit_of
from tablelog.replays.diff import Difference, compare
from tablelog.replays.files import parse_record
from tablelog.replays.recorded_game import Game, Origin
from tablelog.service.sources import Source, Sources

_Address = str | os.PathLike[str]


def _game(source: Source) -> Game:
    # The links cover the hidden cards, so they say nothing of a record without them.
    links = source.stored_links if source.seen is source.whole else ()
    return Game(source.seen, Origin(source.name, source.viewer, links), source.branch)


def load(source: _Address) -> Game:
    """Read a file, or a game of the default store; `"final.tlog@safer"` is one of its branches.

    Raises `UnreadableError`, which lists every line that is not well formed.
    """
    with Sources() as sources:
        return _game(sources.open(os.fspath(source)))


def loads(text: str | bytes) -> Game:
    """Read a record from its text."""
    return Game(parse_record(text if isinstance(text, str) else decode(text, "<text>")), Origin())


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
        return _game(self._sources.open(game_id, seat, reveal))

    def save(self, *games: Game) -> list[str]:
        """Store the games with all their branches, all or none, and give their ids."""
        from tablelog.service.importing import import_records  # brings the event library

        return [done.id for done in import_records(self._sources.store, [g._record for g in games])]

    def close(self) -> None:
        self._sources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
