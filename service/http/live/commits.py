"""Moves that arrive while the disk is busy share its next commit, which is most of their cost."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from uuid import UUID

from eventsourcing.domain import CanMutateAggregate
from eventsourcing.persistence import IntegrityError

from tablelog.service.application import GameStore

_Events = Sequence[CanMutateAggregate[UUID]]
_Waiting = tuple[_Events, Future[None]]


class Commits:
    def __init__(self, store: GameStore) -> None:
        self._store, self._writer = store, ThreadPoolExecutor(1)
        self._waiting: deque[_Waiting] = deque()

    def save(self, events: _Events) -> None:
        """As `GameStore.save`: it returns once they are committed."""
        done: Future[None] = Future()
        self._waiting.append((events, done))
        self._writer.submit(self._commit_waiting)
        done.result()

    def _commit_waiting(self) -> None:
        self._commit([self._waiting.popleft() for _ in range(len(self._waiting))])

    def _commit(self, batch: Sequence[_Waiting]) -> None:
        try:
            self._store.save(*(event for events, _ in batch for event in events))
        except Exception as error:
            for waiting in batch:
                if isinstance(error, IntegrityError) and len(batch) > 1:
                    self._commit([waiting])  # One game's conflict is not the others'.
                else:
                    waiting[1].set_exception(error)
        else:
            for _, done in batch:
                done.set_result(None)
