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

from tablelog.domain.errors import ConflictError, NotFoundError, TablelogError, UnreadableError
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.record import MAIN, Entry, Record
from tablelog.domain.record.seeds import is_running
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.domain.text.phrases import nearest
from tablelog.domain.text.typed import fold
from tablelog.projections.open_branches import with_open_branches
from tablelog.projections.seat_record import record_as_seen
from tablelog.projections.withheld_words import with_open_words
from tablelog.replays.additions import with_line
from tablelog.replays.audit.audit import Audit, Checks, audit_of
from tablelog.service.additions import judged
from tablelog.service.files.data_folder import data_folder
from tablelog.service.files.locks import file_lock
from tablelog.service.files.reading import (
    files_in,
    game_in_file,
    names_of_games,
    parse_record,
    read_file,
    read_stream,
    write_game,
)
from tablelog.service.logs import log

# The store brings the event library, which is slow to import, and which files do without.
if TYPE_CHECKING:
    from tablelog.domain.aggregate.game import StoredGame
    from tablelog.service.application import GameStore

STDIN = "-"


class Source:
    """One line of one game, and who is looking at it."""

    def __init__(
        self,
        name: str,
        whole: Record,
        branch: str = MAIN,
        *,
        path: Path | None = None,
        number: int | None = None,
        stored: StoredGame | None = None,
        seat: str | None = None,
        reveal: bool = False,
        in_store: bool = False,  # though there is no `stored` game, since that is damaged
        by_an_official: bool = False,
    ) -> None:
        self.name = name
        self.whole = whole  # with every hidden card: to be sealed or stored, never shown
        self.path, self.number = path, number  # the number of one of the file's several games
        self.stored = stored
        self.stored_links = tuple(stored.links) if stored else ()
        self._asked, self._by_an_official = (seat, reveal), by_an_official
        self.secret = (in_store or stored is not None) and is_running(whole.entries) and not reveal
        everyone = PUBLIC if self.secret else EVERYTHING
        self.viewer = everyone if seat is None else whole.setup.seat(seat)
        self._open = with_open_branches(whole, self.viewer)
        self.branch = self._spelling_of(branch)

    def _spelling_of(self, branch: str) -> str:
        """Another's branch is never offered in a "did you mean". Named, it is called private."""
        known = self.secret and fold(branch) in self.whole.branches
        return (self.whole if known else self._open).spelling_of(branch)

    def with_record(self, whole: Record, branch: str | None = None) -> Source:
        """The same game for the same viewer, after a change."""
        seat, reveal = self._asked
        branch = branch or self.branch
        return Source(
            self.name,
            whole,
            branch,
            path=self.path,
            number=self.number,
            stored=self.stored,
            seat=seat,
            reveal=reveal,
            by_an_official=self._by_an_official,
        )

    def for_officials(self) -> Source:
        """With the words that the seats still wait for, and no more cards. A seat's view stays."""
        source = self.with_record(self.whole)
        source._by_an_official = self.viewer == PUBLIC
        return source

    def on_main(self) -> Source:
        """Claims, rulings and seals belong to the game itself, whichever branch was named."""
        return self.with_record(self.whole, MAIN)

    def previewing(self, entry: Entry) -> Source:
        """The game as one more line would leave it, if it were then sealed again."""
        if self.stored:
            whole = judged(self.stored, entry, viewer=self.viewer).record
        else:
            whole = with_line(self.whole, entry).record
        return self.with_record(whole._replace(header=whole.header._replace(seals=())))

    def overwrite(self, record: Record) -> None:
        """Its own file, unless that has changed since it was read."""
        assert self.path
        with file_lock(self.path):
            if write_record(read_file(self.path, self.number)) != write_record(self.whole):
                raise ConflictError(f"{self.path} has changed meanwhile, so nothing was written")
            write_game(self.path, write_record(record), self.path, self.number)

    def audit(self) -> Audit:
        checks = Checks(stored_links=self.stored_links)
        return audit_of(self.judgement, self.name, checks, whole=self.whole, viewer=self.viewer)

    @cached_property
    def seen(self) -> Record:
        """The record with unknowns in place of whatever the viewer has not seen."""
        return record_as_seen(self.whole, self.viewer, by_an_official=self._by_an_official)

    @cached_property
    def record(self) -> Record:
        """What may be worked on: no other seat's branch, no withheld words and, while a hosted
        game runs, only what the viewer has seen."""
        return self.seen if self.secret else with_open_words(self._open, self.viewer)

    @cached_property
    def judgement(self) -> Judgement:
        return self._judged(self.record)

    @cached_property
    def seen_judgement(self) -> Judgement:
        return self.judgement if self.seen is self.record else self._judged(self.seen)

    def _judged(self, record: Record) -> Judgement:
        if self.branch != MAIN and fold(self.branch) not in record.branches:
            maker = (self.whole.branch(self.branch).meta or {}).get("seat")
            whose = f"is private to {maker}" if maker else "may show hidden cards"
            flags = f"give {f'--seat {maker} or ' * bool(maker)}--reveal"
            raise NotFoundError(f"'{self.branch}' {whose}").on_the_command_line(flags)
        try:
            return Judgement(record, self.branch)
        except UnreadableError as error:
            raise UnreadableError(error.problems, self.name, self.whole) from None


class Sources:
    def __init__(self, address: str | None = None, only_stored: bool = False) -> None:
        self.only_stored = only_stored  # so that no file can stand in for a stored game
        self._chosen = address or os.environ.get("TABLELOG_STORE") or ""
        if "://" not in self._chosen and re.search(r"^postgres\w*:|password=", self._chosen):
            # As a file's name it would be printed, password and all.
            raise TablelogError("the store's address is mistyped: write postgresql://HOST/DATABASE")
        self._store: GameStore | None = None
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
            self._store = None

    @property
    def store_exists(self) -> bool:
        exists = "://" in self.address or os.path.lexists(self.address)
        if self._chosen and not exists and not self._warned:
            self._warned = True
            self.warn(f"the store {self.address} does not exist, so it holds no games")
        return exists

    @property
    def store(self) -> GameStore:
        """Made if it is not there, so whoever only reads asks `store_exists` first."""
        if self._store is None:
            from tablelog.service.application import GameStore

            self._store = GameStore(self.address)
        return self._store

    def stored_ids(self) -> list[str]:
        from tablelog.service.listing import listing

        games = listing(self.store) if self.store_exists else []
        return [game.summary.id or "" for game in games]

    def open(self, name: str, seat: str | None = None, reveal: bool = False) -> Source:
        base, branch = name, MAIN
        if "@" in name and (self.only_stored or not game_in_file(name)):
            base, _, branch = name.rpartition("@")
        path = number = stored = None
        if self.only_stored:
            if not self.store_exists:
                raise NotFoundError(f"there is no store {self.address}")
            stored = self.store.load(base)
            record = stored.record
        elif base.lstrip() == STDIN:
            record = parse_record(read_stream(sys.stdin.buffer, "<stdin>"), "<stdin>")
        elif is_folder(base):
            raise TablelogError(f"{base} is a folder; this command takes one game")
        elif in_file := game_in_file(base):
            path, number = in_file
            record = read_file(path, number)
        elif self.store_exists and (stored := self.store.find(base)):
            record = stored.record
        else:
            raise NotFoundError(f"there is no file or stored game '{name}'{_near_file(base)}")
        log("game opened", source=name, lines=len(record.entries))
        return Source(
            name, record, branch, path=path, number=number, stored=stored, seat=seat, reveal=reveal
        )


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


def _near_file(name: str) -> str:
    path = Path(name)
    try:
        close = nearest(path.name, (other.name for other in path.parent.iterdir()), 1, 0.8)
    except (OSError, ValueError):
        return ""
    return f"; did you mean '{path.parent / close[0]}'?" if close else ""
