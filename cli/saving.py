"""Keeps a changed record: in the store if it came from there, in a file only if told to."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from tablelog.cli.options import is_forced, sources
from tablelog.domain.errors import TablelogError
from tablelog.domain.notation.writer import portable_text
from tablelog.domain.record.branch_edits import Edit, edited
from tablelog.domain.record.record import MAIN, Entry, Record
from tablelog.replays.additions import with_line
from tablelog.service.files.reading import write_game
from tablelog.service.files.writing import is_same_file, write_file
from tablelog.service.outputs.content import Content, GameCopy
from tablelog.service.outputs.guard import check_output
from tablelog.service.sources import Source

NOT_SAVED = "Nothing was saved. Add --write to keep this in the file itself, or -o FILE."


def save_edits(
    source: Source, edits: Sequence[Edit], output: Path | None, write: bool
) -> tuple[Source, str | None]:
    """Gives the game as it then is, and where it was kept: nowhere, for a file by default."""
    check_destination(source, output, write)
    if source.stored is None:
        record = edited(source.whole, *edits)
        saved = save_file(source, record, output, write)
    else:
        record = sources().store.edit_branches(source.stored.game_id, edits)
        saved = save_copy(source, record, output)
    return source.with_record(record, MAIN), saved


def save_line(
    source: Source, entry: Entry, output: Path | None, write: bool
) -> tuple[Source, str | None]:
    """Add a claim or a ruling. Gives the game as it then is, and where it was kept."""
    check_destination(source.with_record(source.whole.extended([entry])), output, write)
    if source.stored is None:
        record = with_line(source.whole, entry).record
        saved = save_file(source, record, output, write)
    else:
        record = sources().store.act(source.stored.game_id, entry, viewer=source.viewer).record
        saved = save_copy(source, record, output)
    return source.with_record(record, MAIN), saved


def check_destination(source: Source, output: Path | None, write: bool) -> None:
    if write and output:
        raise TablelogError("give -o or --write, not both")
    if write and source.path is None:
        raise TablelogError("--write is for a game in a file; -o writes a file of any game")
    if output:
        # Before the store takes a change that would then seem to fail.
        guard_record(output, source, is_whole=not source.secret)


def guard_output(output: Path, content: Content = None, inputs: Iterable[Path | None] = ()) -> None:
    """Every command asks this before it writes what -o names."""
    check_output(output, content, filter(None, inputs), force=is_forced())


def guard_record(output: Path, source: Source, *, is_whole: bool) -> None:
    """A whole game may go back to its own file, where any other games stay as they are."""
    if is_whole and source.path and is_same_file(output, source.path):
        return
    guard_output(output, GameCopy(source.whole, is_whole), [source.path])


def save_copy(source: Source, stored: Record, output: Path | None) -> str:
    """After a change to a stored game, `output` gets what the viewer may see of it."""
    if output:
        write_file(output, portable_text(source.with_record(stored, MAIN).record))
    return f"the store and {output}" if output else "the store"


def save_file(source: Source, record: Record, output: Path | None, write: bool) -> str | None:
    if write and source.path:
        source.overwrite(record)
        return str(source.path)
    if output:
        write_game(output, portable_text(record), source.path, source.number)
    return str(output) if output else None
