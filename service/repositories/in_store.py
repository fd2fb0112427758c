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
        # These bring the event library, which files do without.
        from tablelog.service.application import retrying
        from tablelog.service.scorebook.rulings import run_checked

        def attempt() -> T:
            """On the game as it then is, whenever another writer was first."""
            game = self.load()
            result, events = run_checked(self._store, game, command)
            self._store.save(game, *events)
            return result

        return retrying(attempt)
