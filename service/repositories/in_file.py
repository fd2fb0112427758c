"""A game in a file, which is written again, whole, at each change."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tablelog.domain.notation.writer import portable_text, write_record
from tablelog.domain.record.record import Record
from tablelog.service.files.locks import file_lock
from tablelog.service.files.reading import read_file
from tablelog.service.files.several_games import write_game
from tablelog.service.repositories.repository import T

if TYPE_CHECKING:
    from tablelog.domain.aggregate.game import GameAggregate


class FileRepository:
    is_store = False

    def __init__(
        self,
        path: Path,
        number: int | None = None,
        with_boards: Callable[[Record], Record] = lambda record: record,
    ) -> None:
        """`number` picks one of the file's several games. `with_boards` is that of `Sources`."""
        self._path, self._number, self._with_boards = path, number, with_boards
        self.kept_in = str(path)
        # A file has no room for answered requests or for undoing, so those last for this process.
        self._last_changed: GameAggregate | None = None

    def load(self) -> GameAggregate:
        from tablelog.domain.aggregate.game import GameAggregate

        game = GameAggregate.holding(self._with_boards(read_file(self._path, self._number)))
        if self._last_changed:
            game.remember(self._last_changed)
        return game

    def update(self, command: Callable[[GameAggregate], T], *, is_move: bool = False) -> T:
        with file_lock(self._path):
            game = self.load()
            before = game.record
            result = command(game)
            if game.record != before:
                self._write(game.record, newly_sealed=game.header.seals != before.header.seals)
            self._last_changed = game
        return result

    def _write(self, record: Record, newly_sealed: bool) -> None:
        # A later edit of an edition's own file must not break a seal, so the edition moves in.
        text = portable_text(record) if newly_sealed else write_record(record)
        write_game(self._path, text, self._path, self._number)
