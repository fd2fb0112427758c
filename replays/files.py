"""Records and editions on disk."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from tablelog.domain import limits
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import (
    NotFoundError,
    Problem,
    StoreError,
    TablelogError,
    UnreadableError,
)
from tablelog.domain.notation.header import EditionFinder, OtherEdition
from tablelog.domain.notation.reader import read_record
from tablelog.domain.record.record import Record
from tablelog.domain.registry import GAMES
from tablelog.domain.text.typed import decode

# What lies beside records in a tournament's folder, and is plainly no record.
_NO_RECORDS = re.compile(
    r"(^\..*|~|\.(toml|jsonl?|html|md|csv|pdf|png|jpe?g|heic|zip|xlsx|docx|py|pem|bak|ini)"
    r"|\.(db|sqlite3?)(-wal|-shm)?)$",
    re.IGNORECASE,
)


_IRREPLACEABLE = (b"SQLite format 3\0", b"-----BEGIN PRIVATE KEY")


def read_stream(stream: BinaryIO, source: str) -> str:
    return decode(stream.read(limits.FILE_BYTES + 1), source)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except FileNotFoundError:
        raise NotFoundError(f"there is no file {path}") from None
    except OSError as error:
        message = f"this cannot be read: {error.strerror}"
        raise UnreadableError([Problem(1, 1, message)], str(path)) from None


def parse_record(
    text: str,
    source: str = "<text>",
    find_edition: EditionFinder = None,
    instead: OtherEdition = None,
) -> Record:
    return read_record(text, GAMES, source, find_edition, instead)


def read_file(path: Path) -> Record:
    return parse_record(read_text(path), str(path), partial(_edition_beside, path))


def read_edition(path: Path) -> AnyEdition:
    return GAMES.editions.parse(read_text(path), str(path))


def _edition_beside(record: Path, name: str) -> AnyEdition:
    folder = record.absolute().parent.resolve()
    for candidate in (name, f"{name}.toml"):
        path = Path(os.path.realpath(folder / candidate.replace("\\", "/")))
        if not path.is_relative_to(folder):
            raise TablelogError(f"the edition '{name}' must lie in the record's own folder")
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an overlong name
            return GAMES.editions.parse(read_text(path), candidate)
    shipped = ", ".join(GAMES.editions.names)
    raise NotFoundError(f"'{name}' is neither a file beside the record nor one of: {shipped}")


def files_in(folder: Path) -> Iterator[Path]:
    """Whatever may be a record, at any depth, in order of name."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(names)):
            if not _NO_RECORDS.search(path.name) and (path.is_file() or not path.exists()):
                yield path


def check_writable(path: Path) -> None:
    if path.is_dir() or not path.absolute().parent.is_dir():
        reason = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise TablelogError(f"cannot write {path}: {reason}")
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                if stream.read(32).startswith(_IRREPLACEABLE):
                    raise TablelogError(f"{path} is a database or a key, and is not overwritten")


def write_file(path: Path, content: str | bytes) -> None:
    """Afterwards the file is wholly old or wholly new, whenever the process dies."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    check_writable(path)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device, which must not be replaced
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise StoreError(f"cannot write {path}: {error.strerror}; it is as it was") from None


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
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def data_folder() -> Path:
    """Where the default store and the organiser's key are kept."""
    chosen = os.environ.get("XDG_DATA_HOME") or os.environ.get("LOCALAPPDATA")
    # The first release used this folder on every system, so what it left there is still found.
    first = Path(chosen or Path.home() / ".local" / "share") / "tablelog"
    if chosen or first.is_dir():
        return first
    from platformdirs import user_data_path  # slow, and most commands never need the folder

    return user_data_path("tablelog", appauthor=False)
