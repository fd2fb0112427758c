"""Writes a file whole, or not at all."""

from __future__ import annotations

import errno
import os
import re
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from tablelog.domain.errors import (
    StoreError,
    TablelogError,
)

_IRREPLACEABLE = (b"SQLite format 3\0", b"-----BEGIN PRIVATE KEY")


def file_name_for(game_id: str) -> str:
    """An id is a user's text. It must not name another folder, or another id's file."""
    safe = re.sub(r"[^a-z0-9_-]", "_", game_id.lower())
    tail = "" if safe == game_id else f".{sha256(game_id.encode()).hexdigest()[:12]}"
    return f"{safe}{tail}.tlog"


def check_writable(path: Path) -> None:
    if is_standard_output(path):
        return
    if path.is_dir() or not path.absolute().parent.is_dir():
        reason = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise TablelogError(f"cannot write {path}: {reason}")
    # SQLite keeps a store's newest changes in files beside it.
    database = Path(re.sub("-(wal|shm|journal)$", "", os.path.realpath(path)))
    with suppress(OSError):
        if database.is_file():
            with database.open("rb") as stream:
                if stream.read(32).startswith(_IRREPLACEABLE):
                    raise TablelogError(f"{path} is a database or a key, and is not overwritten")


def is_same_file(path: Path, other: Path) -> bool:
    """Under any name or link. False if either is not there."""
    try:
        return path.samefile(other)
    except (OSError, ValueError):
        return False


def make_folder(path: Path) -> None:
    if is_standard_output(path):
        raise TablelogError("several files cannot go to standard output; name a folder")
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TablelogError(f"cannot make the folder {path}: {error.strerror}") from None


def write_file(path: Path, content: str | bytes) -> None:
    """Afterwards the file is wholly old or wholly new, whenever the process dies."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    check_writable(path)
    try:
        if is_standard_output(path):
            sys.stdout.flush()
            sys.stdout.buffer.write(data)
            return
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
            return
        _replace(path.resolve(), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StoreError(f"cannot write {path}: {error.strerror}; it is as it was") from None
    sync_folder_of(path)


def is_standard_output(path: Path) -> bool:
    return path.as_posix() in ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


def is_stream(path: Path) -> bool:
    """A pipe, a device or an open descriptor, which must not be replaced."""
    opened = path.as_posix().startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
    return opened or (path.exists() and not path.is_file())


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".tablelog-{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sync_folder_of(path: Path) -> None:
    try:
        if os.name == "posix":
            folder = os.open(path.resolve().parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EACCES):  # it cannot be asked
            raise StoreError(
                f"{path} was written, but its folder could not be synced ({error.strerror}), "
                "so a power cut may bring the old file back"
            ) from None
