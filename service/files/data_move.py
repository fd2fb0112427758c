"""Moves the first release's data folder into the present one, and overwrites nothing.

Files move one by one, and the old folder goes last. So whoever finds it gone finds the move
complete, and a move that was cut short is taken up by the next command.
"""

from __future__ import annotations

import errno
import filecmp
import os
import shutil
import sqlite3
import warnings
from contextlib import closing
from pathlib import Path

from tablelog.domain.errors import StoreError
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message
from tablelog.service.files.atomic import atomic_write
from tablelog.service.files.locks import file_lock
from tablelog.service.files.system_reasons import system_reason
from tablelog.service.files.writing import database_of

_SPARE_FOLDER = "first-release"  # for the files whose names are taken
_LOCK_SECONDS = 5


def move_data(old: Path, new: Path) -> None:
    with file_lock(new):
        if not old.is_dir():
            return  # Another process has moved it meanwhile.
        try:
            for path in old.glob("*.sqlite"):
                _empty_write_ahead_log(path)
            _move_folder(old, new)
        except OSError as error:
            raise StoreError(
                Message(
                    "cannot move your games and key from {old} to {new}: {reason}. Nothing is "
                    "lost; try again, or move the rest by hand",
                    old=str(old),
                    new=str(new),
                    reason=system_reason(error),
                )
            ) from None


def _empty_write_ahead_log(store: Path) -> None:
    """Leaves every game in the store's main file. Refuses a store that a program has open."""
    if not Path(f"{store.resolve()}-wal").exists():
        return
    try:
        with closing(sqlite3.connect(store, timeout=_LOCK_SECONDS)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        # Any other store is damaged or read-only, and moves as it is, with its side files.
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StoreError(
                Message(
                    "the store {store} must move to a new folder, but another program has it "
                    "open; stop that program, and try again",
                    store=str(store),
                )
            ) from None


def _move_folder(old: Path, new: Path) -> None:
    new.mkdir(mode=0o700, parents=True, exist_ok=True)
    # In reverse, a database comes after its side files, so they all find the same folder free.
    for source in sorted(old.iterdir(), reverse=True):
        folder = _folder_with_room(source, new)
        target = folder / source.name
        if source.is_dir() and not source.is_symlink():
            _move_folder(source, target)
        else:
            folder.mkdir(mode=0o700, exist_ok=True)
            _move_file(source, target)
        if folder != new:
            notice = Message(
                "{taken} exists already, so the older {source} is now {target}",
                taken=str(new / source.name),
                source=str(source),
                target=str(target),
            )
            warnings.warn(shown(notice), stacklevel=1)
    if old.is_symlink():
        old.unlink()
    else:
        old.rmdir()


def _folder_with_room(source: Path, new: Path) -> Path:
    folder, number = new, 0
    while not _has_room(folder, source):
        number += 1
        folder = new / f"{_SPARE_FOLDER}-{number}"
    return folder


def _has_room(folder: Path, source: Path) -> bool:
    # A side file must never lie beside another database, since SQLite would apply it to that.
    for path in {source, database_of(source)}:
        target = folder / path.name
        if os.path.lexists(target) and not _may_merge(path, target):
            return False
    return True


def _may_merge(source: Path, target: Path) -> bool:
    """Two folders, or a file and the copy of it that an interrupted move left."""
    if source.is_symlink() or target.is_symlink():
        return source.resolve() == target.resolve()
    if source.is_dir():
        return target.is_dir()
    return source.is_file() and filecmp.cmp(source, target, shallow=False)


def _move_file(source: Path, target: Path) -> None:
    if source.is_symlink():
        if not os.path.lexists(target):
            target.symlink_to(source.resolve())  # A relative link would point elsewhere.
        source.unlink()
        return
    try:
        source.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        with atomic_write(target, private=True) as draft:  # on another file system
            shutil.copyfile(source, draft)
        source.unlink()
