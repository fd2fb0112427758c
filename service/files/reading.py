"""Records and editions on disk."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import BinaryIO

from tablelog.domain import limits
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import (
    NotFoundError,
    Problem,
    TablelogError,
    UnreadableError,
)
from tablelog.domain.notation.header.reader import EditionFinder, OtherEdition
from tablelog.domain.notation.reader import read_record
from tablelog.domain.record.record import Record
from tablelog.domain.registry import GAMES
from tablelog.domain.text.phrases import counted
from tablelog.domain.text.typed import decode, split_lines
from tablelog.service.files.writing import is_same_file, write_file

# What lies beside records in a tournament's folder, and is plainly no record.
_NO_RECORDS = re.compile(
    r"(^\..*|~|\.(toml|jsonl?|html|md|[ct]sv|ods|pdf|png|jpe?g|heic|zip|xlsx|docx|py|pem|bak|ini)"
    r"|\.(db|sqlite3?)(-wal|-shm)?)$",
    re.IGNORECASE,
)


_NOT_ASCII = bytes([0, *range(128, 256)])
_decoded = lru_cache(maxsize=1)(decode)


def read_bytes(path: Path) -> bytes:
    """No more than shows that a file is over the limit."""
    with path.open("rb") as stream:
        return stream.read(limits.FILE_BYTES + 1)


def read_stream(stream: BinaryIO, source: str) -> str:
    return _decoded(stream.read(limits.FILE_BYTES + 1), source)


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
    try:
        return read_record(text, GAMES, source, find_edition, instead)
    except UnreadableError:
        spans = _games_in(text)[1] if len(text) <= limits.FILE_BYTES else []
        if len(spans) < 2:
            raise
    how = (
        f"save them in a file, and name one as FILE#1 to FILE#{len(spans)}"
        if source.startswith("<")
        else f"name one, as {source}#1 to {source}#{len(spans)}"
    )
    message = f"there are {len(spans)} games here; {how}"
    raise UnreadableError([Problem(spans[1].start + 1, 1, message)], source)


def read_file(path: Path, number: int | None = None, instead: OtherEdition = None) -> Record:
    """`number` picks one of several games, counted from 1."""
    beside = partial(_edition_beside, path)
    if number is None:
        return parse_record(read_text(path), str(path), beside, instead)
    return _read_span(*_span_in(path, number), str(path), beside, instead)


def records_in(text: str, source: str) -> list[tuple[str, Record]]:
    """Every game of a text that lies in no folder, each with its name."""
    lines, spans = _games_in(text)
    if len(spans) < 2:
        return [(source, parse_record(text, source))]
    return [(f"{source}#{n}", _read_span(lines, span, source)) for n, span in enumerate(spans, 1)]


def _read_span(
    lines: list[str],
    span: range,
    source: str,
    beside: EditionFinder = None,
    instead: OtherEdition = None,
) -> Record:
    from tablelog.domain.notation.free_text.several_games import moved, moved_down

    text = "\n".join(lines[span.start : span.stop])
    try:
        return moved_down(read_record(text, GAMES, source, beside, instead), span.start)
    except UnreadableError as error:
        read = moved_down(error.partial, span.start) if isinstance(error.partial, Record) else None
        raise UnreadableError(moved(error.problems, span.start), source, read) from None


def game_in_file(name: str) -> tuple[Path, int | None] | None:
    """The file that a name stands for, and the number in `FILE#2`. A file so named comes first."""
    if os.path.lexists(name):
        return Path(name), None
    numbered = re.fullmatch(r"(.+)#([0-9]{1,6})", name, re.DOTALL)
    if numbered and os.path.isfile(numbered[1]):  # noqa: PTH113
        return Path(numbered[1]), int(numbered[2])
    return None


def names_of_games(name: str) -> list[str]:
    """`FILE#1`, `FILE#2` and so on for a file of several games; else the name itself."""
    with suppress(OSError, ValueError, TablelogError):
        if os.path.isfile(name):  # noqa: PTH113 - a pipe can be read only once
            data = read_bytes(Path(name))
            if _may_hold_several(data) and (count := len(_games_in(_decoded(data, name))[1])) > 1:
                return [_unshadowed(name, number) for number in range(1, count + 1)]
    return [name]


def _unshadowed(name: str, number: int) -> str:
    digits = str(number)
    while os.path.lexists(f"{name}#{digits}"):
        digits = f"0{digits}"
    return f"{name}#{digits}"


def _may_hold_several(data: bytes) -> bool:
    """A quick look at the bytes, in any of the encodings, which spares decoding most twice."""
    letters = data.translate(None, _NOT_ASCII).lower()
    return len(re.findall(rb"(?:%b)[^a-z0-9\r\n]*[\r\n]" % "|".join(GAMES).encode(), letters)) > 1


@lru_cache(maxsize=1)  # The games of one file are read one after another.
def _games_in(text: str) -> tuple[list[str], list[range]]:
    from tablelog.domain.notation.free_text.several_games import spans_of_games

    lines = split_lines(text)
    return lines, spans_of_games(lines, GAMES)


def _span_in(path: Path, number: int) -> tuple[list[str], range]:
    lines, spans = _games_in(read_text(path))
    if not 1 <= number <= len(spans):
        raise NotFoundError(f"{path} holds {counted(len(spans), 'game')}, so there is no #{number}")
    return lines, spans[number - 1]


def write_game(target: Path, text: str, path: Path | None, number: int | None) -> None:
    """Write a record that was read from `path`. The other games of that file stay as they are."""
    if path and number and is_same_file(target, path):
        lines, span = _span_in(path, number)
        above, below = (
            "\n".join(part).strip("\n") for part in (lines[: span.start], lines[span.stop :])
        )
        parts = [part for part in (above, text.strip("\n"), below) if part]
        whole = "\n\n".join(parts) + "\n"
        lines, spans = _games_in(whole)
        own = [lines[span.start : span.stop] for span in spans[number - 1 : number]]
        if ["\n".join(game).strip("\n") for game in own] != [text.strip("\n")]:
            raise TablelogError(f"in {path} this game would run into another; write it with -o")
        text = whole
    write_file(target, text)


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


def files_in(folder: Path, also: tuple[str, ...] = ()) -> Iterator[Path]:
    """Whatever may be a record, or has a name that ends as `also`; at any depth, in order."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(names)):
            wanted = path.name.lower().endswith(also) and not path.name.startswith((".", "~$"))
            if (wanted or not _NO_RECORDS.search(path.name)) and (
                path.is_file() or not path.exists()
            ):
                yield path
