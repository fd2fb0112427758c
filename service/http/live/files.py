"""A file that `tablelog open` serves. Its name stands in the place of a game's id."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.errors import TablelogError
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.summaries import DAMAGED, Listed
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.listing import listed_game
from tablelog.service.open_game import OpenGame
from tablelog.service.repositories.in_file import FileRepository
from tablelog.service.repositories.repository import T
from tablelog.service.scorekeeping.standings import candidate


class LiveFile(FileRepository):
    """It is read for each request, since an editor or a command may have changed it."""

    stream = None

    def __init__(self, name: str, path: Path, number: int | None) -> None:
        super().__init__(path, number)
        self.name = name
        self._listed = self._as_listed(self.load())
        self.current()

    def current(self) -> Snapshot:
        self.snapshot = Snapshot(self.name, self.load())
        return self.snapshot

    def update(self, command: Callable[[GameAggregate], T], *, is_move: bool = False) -> T:
        result = super().update(command)
        self.current()
        return result

    def listed(self) -> Listed:
        """A file that can no longer be read is set aside, as a damaged game of the store is."""
        try:
            self._listed = self._as_listed(self.load())
        except TablelogError:
            summary = self._listed.summary._replace(verdict=DAMAGED, finished=False, winners=[])
            return Listed(summary, None, ())
        return self._listed

    def candidate(self) -> Candidate:
        try:
            return candidate(OpenGame.loaded(self.name, self))
        except TablelogError:
            return Candidate.of(self.listed())

    def _as_listed(self, game: GameAggregate) -> Listed:
        listed = listed_game(game)
        return listed._replace(summary=listed.summary._replace(id=self.name, hosted=False))
