"""The stored list of games, and how far it has followed the notification log."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import orjson
from eventsourcing.persistence import Tracking, TrackingRecorder

from tablelog.domain.errors import StoreError
from tablelog.projections.summaries import Listed
from tablelog.service.store.database import Database, SqlCursor
from tablelog.service.store.fields import dumps, load

_FOLLOWER = "listing"
_PUT = (
    "INSERT INTO tablelog_listing VALUES (?, ?, ?)"
    " ON CONFLICT (id) DO UPDATE SET game = excluded.game"
)


class Update(NamedTuple):
    position: int  # in the log. A game's first decides its place in the list.
    game: Listed


class ReadModel:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._tracking: TrackingRecorder = database.factory.tracking_recorder()

    def position(self) -> int:
        with self._database.failures():
            return self._tracking.max_tracking_id(_FOLLOWER) or 0

    def games(self) -> list[Listed]:
        rows = self._database.rows("SELECT game FROM tablelog_listing ORDER BY created")
        try:
            return [load(Listed, orjson.loads(row["game"])) for row in rows]
        except (TypeError, ValueError, LookupError):
            reason = "the store's list of games is damaged, though no event need be"
            raise StoreError(reason).on_the_command_line("run `tablelog rebuild`") from None

    def advance(self, start: int, end: int, updates: Iterable[Update]) -> None:
        """Does nothing if another follower has moved on from `start` meanwhile.

        The library's own guard asks only for a later position, so batches could overlap.
        """
        with self._turn() as cursor:
            # The library's way to track within a transaction: its subclasses call these two.
            if (self._tracking._max_tracking_id(_FOLLOWER, cursor) or 0) == start:  # type: ignore[attr-defined]
                self._put(cursor, end, updates)

    def replace(self, end: int, updates: Iterable[Update]) -> None:
        with self._turn() as cursor:
            cursor.execute(f"DELETE FROM {self._database.TRACKING_TABLE}")
            cursor.execute("DELETE FROM tablelog_listing")
            self._put(cursor, end, updates)

    def _put(self, cursor: SqlCursor, end: int, updates: Iterable[Update]) -> None:
        self._tracking._insert_tracking(cursor, Tracking(_FOLLOWER, end))  # type: ignore[attr-defined]
        rows = [(game.summary.id, position, dumps(game).decode()) for position, game in updates]
        cursor.executemany(_PUT.replace("?", self._database.PLACEHOLDER), rows)

    @contextmanager
    def _turn(self) -> Iterator[SqlCursor]:
        """A transaction that begins with a write to one row, so that followers take turns."""
        self._database.upgrade()
        with self._database.failures(), self._database.transaction(write=True) as cursor:
            cursor.execute("UPDATE tablelog_store SET value = value WHERE name = 'format'")
            yield cursor
