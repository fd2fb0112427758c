"""Games from files, copied into a scratch store to be worked on, and saved only when asked."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from threading import Lock

from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.notation.writer import portable_text, write_record
from tablelog.service.application import GameStore
from tablelog.service.files.data_folder import data_folder
from tablelog.service.files.writing import file_name_for, write_file
from tablelog.service.scorekeeping.importing import import_records
from tablelog.service.sources import Source, Sources


class Desk:
    def __init__(self, scratch: GameStore, home: Sources) -> None:
        """`home` has the user's own store."""
        self._scratch, self._home, self._lock = scratch, home, Lock()
        self._files: dict[str, Source] = {}  # by id: the file as it was read or last saved
        self._saved: dict[str, str] = {}  # by id: the copy's text at that time
        self._stored: set[str] = set()

    def take(self, source: Source) -> str:
        try:
            (done,) = import_records(self._scratch, [source.whole])
        except ConflictError as error:
            raise ConflictError(f"{source.name}: {error}") from None
        if done.id in self._files:
            raise ConflictError(f"{source.name} and {self._files[done.id].name} are the same game")
        self._files[done.id], self._saved[done.id] = source, self._text(done.id)
        return done.id

    def file_of(self, game_id: str) -> str | None:
        source = self._files.get(game_id)
        return source.name if source and source.path else None

    def is_saved(self, game_id: str) -> bool:
        return self._saved.get(game_id) == self._text(game_id)

    def save(self, game_id: str, to: str, name: str | None = None) -> str:
        """To the `store`, or to a `file`: its own, or a new one in the current folder."""
        with self._lock:
            record, source = self._scratch.load(game_id).record, self._files.get(game_id)
            # The store adds an id, which the file does without.
            changed = record._replace(header=source.whole.header) if source else record
            if to == "store":
                import_records(self._home.store, [record], own_branches=game_id in self._stored)
                self._stored.add(game_id)
                where = "the store"
            elif name is None and source and source.path:
                source.overwrite(changed)
                self._files[game_id], where = source.with_record(changed, "main"), source.name
            else:
                path = _new_file(name or "")
                write_file(path, portable_text(changed))
                self._files[game_id], where = self._home.open(str(path)), str(path)
            self._saved[game_id] = write_record(record)
            return where

    def rescue(self, game_ids: Iterable[str]) -> list[Path]:
        """What is unsaved when the server stops goes to the user's data folder."""
        paths = []
        for game_id in (each for each in game_ids if not self.is_saved(each)):
            record = self._scratch.load(game_id).record
            name = file_name_for(f"{game_id}-{len(record.entries)}-{len(record.branches)}")
            paths.append(data_folder() / "unsaved" / name)
            paths[-1].parent.mkdir(parents=True, exist_ok=True)
            write_file(paths[-1], portable_text(record))
        return paths

    def _text(self, game_id: str) -> str:
        return write_record(self._scratch.load(game_id).record)


def _new_file(name: str) -> Path:
    if not name.strip() or Path(name).name != name or "\0" in name or name.startswith("."):
        raise TablelogError("give the file a plain name, such as final.tlog, with no folder")
    path = Path(name if Path(name).suffix else f"{name}.tlog")
    if path.exists():
        raise ConflictError(f"there is already a file {path}; choose another name")
    return path
