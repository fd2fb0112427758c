"""A script's game, or one from a file that is not to be changed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tablelog.domain.record.record import Record
from tablelog.service.repositories.repository import T

if TYPE_CHECKING:
    from tablelog.domain.aggregate.game import GameAggregate


class MemoryRepository:
    kept_in = None

    def __init__(self, record: Record, stored_links: Sequence[str] = ()) -> None:
        """With `stored_links` it is a copy of a stored game, and goes on with the store's chain."""
        self._record, self._stored_links = record, stored_links
        self.is_store = bool(stored_links)
        self._last_changed: GameAggregate | None = None

    def load(self) -> GameAggregate:
        from tablelog.domain.aggregate.game import GameAggregate

        game = GameAggregate.holding(self._record)
        if self.is_store:
            game.links = list(self._stored_links)
        if self._last_changed:
            game.remember(self._last_changed)
        return game

    def update(self, command: Callable[[GameAggregate], T], *, is_move: bool = False) -> T:
        game = self.load()
        result = command(game)
        self._record, self._last_changed = game.record, game
        self._stored_links = game.links
        return result
