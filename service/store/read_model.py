"""The stored list of games, and how far it has followed the notification log."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import orjson
from eventsourcing.persistence import IntegrityError, Tracking, TrackingRecorder

from tablelog.domain.errors import StoreError
from tablelog.domain.messages import Message
from tablelog.projections.summaries import Listed
from tablelog.service.store.database import LOCK_FORMAT_ROW, Database, SqlCursor
from tablelog.service.store.json_values import LOAD_ERRORS, dumps, load

_FOLLOWER = "listing-3"  # a new name makes every row anew, as a change of their shape needs
_PUT_GAME = (
    "INSERT INTO tablelog_listing VALUES (?, ?, ?)"
    " ON CONFLICT (id) DO UPDATE SET game = excluded.game"
)
_GET_POSITION = "SELECT MAX(notification_id) AS reached FROM {tracking} WHERE application_name = ?"
_PUT_POSITION = (
    "INSERT INTO {tracking} VALUES (?, ?)"
    " ON CONFLICT (application_name) DO UPDATE SET notification_id = excluded.notification_id"
)


class Update(NamedTuple):
    position: int  # in the log. The list is ordered by each game's first.
    game: Listed


class ReadModel(TrackingRecorder):
    """Its rows and its position in the library's tracking table change in one transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def position(self) -> int:
        return self.max_tracking_id(_FOLLOWER) or 0

    def games(self) -> list[Listed]:
        rows = self._database.rows("SELECT game FROM tablelog_listing ORDER BY created")
        try:
            return [load(Listed, orjson.loads(row["game"])) for row in rows]
        except LOAD_ERRORS:
            error = StoreError(Message("the store's list of games is damaged"))
            raise error.on_the_command_line(Message("run `tablelog rebuild`")) from None

    def advance(self, start: int, end: int, updates: Iterable[Update]) -> None:
        """Does nothing if another follower has moved on from `start` meanwhile.

        The library's own guard asks only for a later position, so batches could overlap.
        """
        with self._exclusive_transaction() as cursor:
            if (self._read_position(cursor, _FOLLOWER) or 0) == start:
                self._write(cursor, Tracking(_FOLLOWER, end), updates)

    def replace(self, end: int, updates: Iterable[Update]) -> None:
        with self._exclusive_transaction() as cursor:
            self._database.clear_read_model(cursor)
            self._write(cursor, Tracking(_FOLLOWER, end), updates)

    def max_tracking_id(self, application_name: str) -> int | None:
        with self._database.failures(), self._database.transaction() as cursor:
            return self._read_position(cursor, application_name)

    def insert_tracking(self, tracking: Tracking) -> None:
        with self._exclusive_transaction() as cursor:
            reached = self._read_position(cursor, tracking.application_name)
            if reached is not None and reached >= tracking.notification_id:
                raise IntegrityError
            self._write(cursor, tracking, [])

    def _read_position(self, cursor: SqlCursor, follower: str) -> int | None:
        cursor.execute(self._sql(_GET_POSITION), (follower,))
        reached: int | None = cursor.fetchall()[0]["reached"]
        return reached

    def _write(self, cursor: SqlCursor, tracking: Tracking, updates: Iterable[Update]) -> None:
        reached = (tracking.application_name, tracking.notification_id)
        cursor.execute(self._sql(_PUT_POSITION), reached)
        rows = [(game.summary.id, position, dumps(game).decode()) for position, game in updates]
        cursor.executemany(self._sql(_PUT_GAME), rows)

    def _sql(self, statement: str) -> str:
        statement = statement.format(tracking=self._database.TRACKING_TABLE)
        return statement.replace("?", self._database.PLACEHOLDER)

    @contextmanager
    def _exclusive_transaction(self) -> Iterator[SqlCursor]:
        self._database.upgrade()
        with self._database.failures(), self._database.transaction(write=True) as cursor:
            cursor.execute(LOCK_FORMAT_ROW)
            yield cursor
