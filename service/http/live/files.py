"""A file that `tablelog open` serves. Its name stands in the place of a game's id."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.errors import ConflictError, Problem, TablelogError, UnreadableError
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Record
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import LeftOut, Reason
from tablelog.projections.summaries import DAMAGED, Listed
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.listing import listed_game
from tablelog.service.open_game import OpenGame
from tablelog.service.outputs.records import is_same_game
from tablelog.service.repositories.in_file import FileRepository
from tablelog.service.repositories.repository import T
from tablelog.service.scorekeeping.standings import candidate


class LiveFile(FileRepository):
    """It is read for each request, since an editor or a command may have changed it."""

    stream = None

    def __init__(
        self,
        name: str,
        path: Path,
        number: int | None,
        with_boards: Callable[[Record], Record] = lambda record: record,
    ) -> None:
        super().__init__(path, number, with_boards)
        self.name = name
        self._shares_its_file = number is not None
        self._last_read: Record | None = None
        game = self.load()
        self._listed, self.snapshot = self._as_listed(game), Snapshot.of(name, game)

    def load(self) -> GameAggregate:
        try:
            game = super().load()
        except UnreadableError as error:
            raise _unreadable(self.name, error.problems[0]) from None
        # Among several games it is found by its number, which an edit can give to another.
        known = self._last_read
        if self._shares_its_file and known and not _is_still(known, game.record):
            raise ConflictError(
                Message(
                    "{name} is now another game than the one that was opened. Stop tablelog, and "
                    "open the file again.",
                    name=self.name,
                )
            )
        self._last_read = game.record
        return game

    def current(self) -> Snapshot:
        self.snapshot = Snapshot.of(self.name, self.load())
        return self.snapshot

    def fingerprint(self) -> None:
        """It has none, since its boards may lie in other files."""

    def update(self, command: Callable[[GameAggregate], T], *, is_move: bool = False) -> T:
        result = super().update(command)
        self.current()
        return result

    def _write(self, record: Record, newly_sealed: bool) -> None:
        super()._write(record, newly_sealed)
        self._last_read = record  # However much an edit has changed, it is the same game.

    def listed(self) -> Listed:
        """A file that can no longer be read is set aside, as a damaged game of the store is."""
        try:
            self._listed = self._as_listed(self.load())
        except TablelogError:
            summary = self._listed.summary._replace(verdict=DAMAGED, finished=False, winners=[])
            return Listed(summary, None, ())
        return self._listed

    def candidate(self) -> Candidate | LeftOut:
        try:
            return candidate(OpenGame.loaded(self.name, self))
        except TablelogError as error:
            return LeftOut(self.name, Reason.UNREADABLE, error.message)

    def _as_listed(self, game: GameAggregate) -> Listed:
        listed = listed_game(game)
        return listed._replace(summary=listed.summary._replace(id=self.name, hosted=False))


def _is_still(known: Record, now: Record) -> bool:
    return known.setup.players == now.setup.players and is_same_game(known, now)


def _unreadable(name: str, problem: Problem) -> ConflictError:
    return ConflictError(
        Message(
            "{name} cannot be read at line {line}: {problem}. Mend the file, and reload this page.",
            name=name,
            line=problem.line,
            problem=problem.message,
        )
    )
