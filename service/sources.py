"""Finds the game that a name stands for: a file, standard input, or a game in the store."""

from __future__ import annotations

import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.record.implied_edition import under_boards
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.text.nearest import did_you_mean, nearest
from tablelog.service.default_editions import edition_in_force
from tablelog.service.files.data_folder import data_folder
from tablelog.service.files.reading import parse_record, read_file
from tablelog.service.files.record_folders import files_in
from tablelog.service.files.several_games import game_in_file, names_of_games
from tablelog.service.files.text_files import read_stream
from tablelog.service.logs import log
from tablelog.service.open_game import OpenGame
from tablelog.service.repositories.in_file import FileRepository
from tablelog.service.repositories.in_memory import MemoryRepository
from tablelog.service.repositories.in_store import StoreRepository
from tablelog.service.repositories.repository import Repository

# The store brings the event library, which is slow to import, and which files do without.
if TYPE_CHECKING:
    from tablelog.service.application import GameStore
    from tablelog.service.scorebook.book import Scorebook

STDIN = "-"


class Sources:
    def __init__(self, address: str | None = None, only_stored: bool = False) -> None:
        self.only_stored = only_stored  # so that no file can stand in for a stored game
        self._chosen = address or os.environ.get("TABLELOG_STORE") or ""
        if "://" not in self._chosen and re.search(r"^postgres\w*:|password=", self._chosen):
            # As a file's name it would be printed, password and all.
            raise TablelogError(
                Message("the store's address is mistyped: write postgresql://HOST/DATABASE")
            )
        self._store: GameStore | None = None
        self._scorebook: Scorebook | None = None
        self._warned = False
        self.warn: Callable[[str], None] = partial(warnings.warn, stacklevel=4)

    @cached_property
    def address(self) -> str:
        return self._chosen or str(data_folder() / "games.sqlite")

    def __reduce__(self) -> tuple[object, ...]:
        return Sources, (self._chosen, self.only_stored)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._store:
            self._store.close()
            self._store = self._scorebook = None

    @property
    def has_a_store(self) -> bool:
        return "://" in self.address or os.path.lexists(self.address)

    @property
    def store_exists(self) -> bool:
        """As `has_a_store`, for whoever needs one: it warns if a named store is missing."""
        exists = self.has_a_store
        if self._chosen and not exists and not self._warned:
            self._warned = True
            self.warn(
                Message(
                    "the store {address} does not exist, so it holds no games", address=self.address
                )
            )
        return exists

    @property
    def store(self) -> GameStore:
        """Made if it is not there, so whoever only reads asks `store_exists` first."""
        if self._store is None:
            from tablelog.service.application import GameStore

            self._store = GameStore(self.address)
        return self._store

    @property
    def scorebook(self) -> Scorebook:
        if self._scorebook is None:
            from tablelog.service.scorebook.book import Scorebook

            self._scorebook = Scorebook(self.store)
        return self._scorebook

    def edition_in_force(self, game: str, tournament: str | None = None) -> AnyEdition:
        store = self.store if tournament and self.has_a_store else None
        return edition_in_force(game, store, tournament)

    def with_boards(self, record: Record) -> Record:
        """Under the boards in force, unless something in it settles its edition."""
        if not record.header.takes_default_boards:
            return record
        game, tournament = record.setup.rules.name, record.header.get("tournament")
        return under_boards(record, self.edition_in_force(game, tournament))

    def stored_ids(self) -> list[str]:
        from tablelog.service.listing import listing

        games = listing(self.store) if self.store_exists else []
        return [game.summary.id or "" for game in games]

    def open(
        self, name: str, seat: str | None = None, reveal: bool = False, *, write_back: bool = False
    ) -> OpenGame:
        """A stored game keeps every change. A file keeps them only with `write_back`."""
        base, branch = name, MAIN
        if "@" in name and (self.only_stored or not game_in_file(name)):
            base, _, branch = name.rpartition("@")
        game = self._find(name, base, write_back)
        log("game opened", source=name, lines=len(game.whole.entries))
        return game.seen_by(seat, reveal).on(branch)

    def _find(self, name: str, base: str, write_back: bool) -> OpenGame:
        if self.only_stored:
            if not self.store_exists:
                raise NotFoundError(Message("there is no store {address}", address=self.address))
            return OpenGame.loaded(name, StoreRepository(self.store, base))
        if base.lstrip() == STDIN:
            record = parse_record(read_stream(sys.stdin.buffer, "<stdin>"), "<stdin>")
            return OpenGame.in_memory(name, self.with_boards(record))
        if is_folder(base):
            raise TablelogError(
                Message("{name} is a folder; this command takes one game", name=base)
            )
        if in_file := game_in_file(base):
            path, number = in_file
            record = self.with_boards(read_file(path, number))
            repository: Repository = MemoryRepository(record)
            if write_back:
                repository = FileRepository(path, number, self.with_boards)
            return OpenGame(name, record, repository=repository, path=path, number=number)
        if self.store_exists and (stored := self.store.find(base)):
            return OpenGame.loaded(name, StoreRepository(self.store, stored.game_id), stored)
        missing = Message("there is no file or stored game '{name}'", name=name)
        raise NotFoundError(_with_a_near_file(missing, Path(base)))


def expanded(names: Iterable[str]) -> Iterator[str]:
    """Folders give way to their files, and files to their games. An empty folder stays."""
    for name in names:
        files = [str(path) for path in files_in(Path(name))] if is_folder(name) else []
        for file in files or [name]:
            yield from names_of_games(file)


def file_of(name: str) -> Path | None:
    """The file that `FILE`, `FILE#2` or `FILE@BRANCH` is read from."""
    in_file = game_in_file(name) or game_in_file(name.rpartition("@")[0])
    return in_file[0] if in_file else None


def is_folder(name: str) -> bool:
    return os.path.isdir(name)  # noqa: PTH112 - Path.is_dir raises on an overlong name


def _with_a_near_file(problem: Message, path: Path) -> Message:
    try:
        close = nearest(path.name, (other.name for other in path.parent.iterdir()), 1, 0.8)
    except (OSError, ValueError):
        return problem
    return did_you_mean(problem, [str(path.parent / close[0])]) if close else problem
