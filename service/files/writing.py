"""Writes what a command puts out: to a file, a pipe or standard output."""

from __future__ import annotations

import os
import re
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.service.files.atomic import atomic_write, write_failed
from tablelog.service.files.system_reasons import system_reason

_IRREPLACEABLE = (b"SQLite format 3\0", b"-----BEGIN PRIVATE KEY")


def file_name_for(game_id: str) -> str:
    """An id is a user's text. It must not name another folder, or another id's file."""
    safe = re.sub(r"[^a-z0-9_-]", "_", game_id.lower())
    if safe == game_id:
        return f"{safe}.tlog"
    return f"{safe}.{sha256(game_id.encode()).hexdigest()[:12]}.tlog"


def database_of(path: Path) -> Path:
    """SQLite keeps a database's newest changes in side files. Any other path is its own answer."""
    return Path(re.sub("-(wal|shm|journal)$", "", str(path)))


def check_writable(path: Path) -> None:
    if is_standard_output(path):
        return
    if path.is_dir():
        raise TablelogError(Message("cannot write {path}: it is a folder", path=str(path)))
    if not path.absolute().parent.is_dir():
        raise TablelogError(
            Message(
                "cannot write {path}: there is no folder {folder}",
                path=str(path),
                folder=str(path.parent),
            )
        )
    if _is_database_or_key(database_of(Path(os.path.realpath(path)))):
        raise TablelogError(
            Message("{path} is a database or a key, and is not overwritten", path=str(path))
        )


def _is_database_or_key(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(32).startswith(_IRREPLACEABLE)
    return False


def is_same_file(path: Path, other: Path) -> bool:
    """Under any name or link. False if either is not there."""
    try:
        return path.samefile(other)
    except (OSError, ValueError):
        return False


def make_folder(path: Path) -> None:
    if is_standard_output(path):
        raise TablelogError(Message("several files cannot go to standard output; name a folder"))
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TablelogError(
            Message(
                "cannot make the folder {path}: {reason}",
                path=str(path),
                reason=system_reason(error),
            )
        ) from None


def write_file(path: Path, content: str | bytes) -> None:
    """Afterwards the file is wholly old or wholly new, whenever the process dies."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    check_writable(path)
    try:
        if is_standard_output(path):
            sys.stdout.flush()
            sys.stdout.buffer.write(data)
        elif is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            with atomic_write(path.resolve()) as draft:
                draft.write_bytes(data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise write_failed(path, error) from None


def is_standard_output(path: Path) -> bool:
    return path.as_posix() in ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


def is_stream(path: Path) -> bool:
    """A pipe, a device or an open descriptor, which must not be replaced."""
    opened = path.as_posix().startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
    return opened or (path.exists() and not path.is_file())
