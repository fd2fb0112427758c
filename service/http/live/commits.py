"""Moves that arrive while the disk is busy share its next commit, which is most of their cost."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple
from uuid import UUID

from eventsourcing.domain import CanMutateAggregate
from eventsourcing.persistence import IntegrityError

from tablelog.service.application import GameStore

# While moves crowd, the next commit waits for more of them, however quick the disk is.
_GATHERING_SECONDS = 0.01

Events = Sequence[CanMutateAggregate[UUID]]


class _Waiting(NamedTuple):
    events: Events
    checked_at: int | None
    done: Future[None]


class Commits:
    def __init__(self, store: GameStore) -> None:
        self._store, self._writer = store, ThreadPoolExecutor(1)
        self._waiting: deque[_Waiting] = deque()
        self.outside = store.database.outside_commits()  # as it was last seen

    def look_outside(self) -> int | None:
        self.outside = outside = self._store.database.outside_commits()
        return outside

    def is_latest(self, outside: int | None) -> bool:
        """Whether no other process is known to have committed since."""
        return outside is not None and outside == self.outside

    def save(self, events: Events, checked_at: int | None = None) -> Future[None]:
        """As `GameStore.save`. It is a conflict too if another process has committed since
        `checked_at`, which is the store's `outside_commits` before the game was last checked."""
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()  # It is committed even if its request is given up.
        self._waiting.append(_Waiting(events, checked_at, done))
        self._writer.submit(self._commit_waiting)
        return done

    def _commit_waiting(self) -> None:
        if batch := [self._waiting.popleft() for _ in range(len(self._waiting))]:
            self._commit(batch)
            if len(batch) > 1:
                time.sleep(_GATHERING_SECONDS)

    def _commit(self, batch: Sequence[_Waiting]) -> None:
        try:
            assumed = {waiting.checked_at for waiting in batch} - {None}
            if assumed and assumed != {self.look_outside()}:
                raise IntegrityError
            self._store.save(*(event for waiting in batch for event in waiting.events))
        except Exception as error:
            for waiting in batch:
                if isinstance(error, IntegrityError) and len(batch) > 1:
                    self._commit([waiting])  # One game's conflict is not the others'.
                else:
                    waiting.done.set_exception(error)
        else:
            for waiting in batch:
                waiting.done.set_result(None)
