"""A game in the store."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tablelog.service.repositories.repository import T

if TYPE_CHECKING:
    from tablelog.domain.aggregate.game import GameAggregate
    from tablelog.service.application import GameStore


class StoreRepository:
    is_store = True
    kept_in = "the store"

    def __init__(self, store: GameStore, game_id: str) -> None:
        self._store, self._game_id = store, game_id

    def load(self) -> GameAggregate:
        return self._store.load(self._game_id)

    def update(self, command: Callable[[GameAggregate], T], *, is_move: bool = False) -> T:
        return self._store.update(self._game_id, command)
