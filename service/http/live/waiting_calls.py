"""Finds the games in which a call waits, without reading the many that only have new moves."""

from __future__ import annotations

from contextlib import suppress
from threading import Lock
from uuid import UUID

from eventsourcing.persistence import Notification

from tablelog.domain.errors import DamagedError, NotFoundError, UnreadableError
from tablelog.domain.events.lines import Claim
from tablelog.domain.events.rulings import Overturn
from tablelog.service.application import GameStore
from tablelog.service.calls import calls_in
from tablelog.service.http.live.games import LiveGames
from tablelog.service.http.live.snapshot import Snapshot

_OPENS_A_CLAIM = Claim.TOPIC, Overturn.TOPIC
_BATCH = 1_000
_SET_ASIDE = DamagedError, NotFoundError, UnreadableError


class WaitingCalls:
    def __init__(self, store: GameStore, games: LiveGames) -> None:
        self._store, self._games, self._lock = store, games, Lock()
        self._last_read: Notification | None = None
        self._candidates: dict[UUID, str] = {}  # each game's id, by its stream

    def games(self) -> list[Snapshot]:
        with self._lock:
            self._follow_the_log()
            found = []
            for stream, game_id in list(self._candidates.items()):
                snapshot = None
                with suppress(*_SET_ASIDE):
                    snapshot = self._games.open(game_id).snapshot
                if snapshot and any(not call.answered_by for call in calls_in(snapshot.line)):
                    found.append(snapshot)
                else:
                    del self._candidates[stream]
            return found

    def _follow_the_log(self) -> None:
        newest = self._store.newest_position()
        last = self._last_read
        # A restore puts other events in the places that were read.
        position = last.id if last and self._store.notification_at(last.id) == last else 0
        new_last = self._store.notification_at(newest)
        while position < newest and (batch := self._claims_between(position, newest)):
            for stream in {UUID(str(each.originator_id)) for each in batch}:
                with suppress(*_SET_ASIDE):
                    if game := self._store.get(stream):
                        self._candidates[stream] = game.game_id
            position = batch[-1].id
        self._last_read = new_last

    def _claims_between(self, position: int, newest: int) -> list[Notification]:
        with self._store.database.failures():
            select = self._store.recorder.select_notifications
            return list(select(position + 1, _BATCH, newest, _OPENS_A_CLAIM))
