"""Keeps a changed record: in the store if it came from there, in a file only if told to."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tablelog.cli.options import sources
from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.notation.header import self_contained
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record import Record
from tablelog.replays.files import read_file, write_file
from tablelog.service.sources import Source

NOT_SAVED = "Nothing was saved. Add --write to keep this in the file itself, or -o FILE."


def portable_text(record: Record) -> str:
    return write_record(record._replace(header=self_contained(record.header)))


def save(
    source: Source, change: Callable[[Record], Record], output: Path | None, write: bool
) -> str | None:
    """Where the change was kept, or None for a file with neither `output` nor `write`.

    For a stored game `change` may add branches and notes, and may be called more than once.
    """
    check_destination(source, output, write)
    if source.stored is None:
        return save_file(source, change(source.whole), output, write)
    from tablelog.domain.aggregate import Change

    record = sources().store.update(source.stored.id, lambda g: Change(change(g.record))).record
    return save_copy(source, record, output)


def check_destination(source: Source, output: Path | None, write: bool) -> None:
    if write and output:
        raise TablelogError("give -o or --write, not both")
    if write and source.path is None:
        raise TablelogError("--write is for a game in a file; -o writes a file of any game")


def save_copy(source: Source, stored: Record, output: Path | None) -> str:
    """After a change to a stored game, `output` gets what the viewer may see of it."""
    if output:
        write_file(output, portable_text(source.with_record(stored).record))
    return f"the store and {output}" if output else "the store"


def save_file(source: Source, record: Record, output: Path | None, write: bool) -> str | None:
    if write and source.path:
        if write_record(read_file(source.path)) != write_record(source.whole):
            raise ConflictError(f"{source.path} has changed meanwhile, so nothing was written")
        write_file(source.path, write_record(record))
        return str(source.path)
    if output:
        write_file(output, portable_text(record))
    return str(output) if output else None
