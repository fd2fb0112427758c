"""Reads the records in a file or a text."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from tablelog.domain import limits
from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.messages import Message, template
from tablelog.domain.notation.reader import read_record
from tablelog.domain.notation.strict.edition import EditionFinder, OtherEdition
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.registry import GAMES
from tablelog.service.files.edition_files import edition_beside
from tablelog.service.files.several_games import (
    GameText,
    game_text,
    split_games,
)
from tablelog.service.files.text_files import read_text


def parse_record(
    text: str,
    source: str = "<text>",
    find_edition: EditionFinder = None,
    instead: OtherEdition = None,
) -> Record:
    """A text that holds one game."""
    try:
        return read_record(text, GAMES, source, find_edition, instead)
    except UnreadableError:
        games = split_games(text) if len(text) <= limits.FILE_BYTES else []
        if len(games) < 2:
            raise
    if source.startswith("<"):
        problem = template(
            "there are {count} games here; "
            "save them in a file, and name one as FILE#1 to FILE#{count}"
        )
    else:
        problem = template("there are {count} games here; name one, as {file}#1 to {file}#{count}")
    message = Message(problem, count=len(games), file=source)
    raise UnreadableError([Problem(games[1].lines_above + 1, 1, message)], source)


def read_file(path: Path, number: int | None = None, instead: OtherEdition = None) -> Record:
    """`number` picks one of several games, counted from 1."""
    find_edition = partial(edition_beside, path)
    if number is None:
        return parse_record(read_text(path), str(path), find_edition, instead)
    return _read_one_of_several(game_text(path, number), str(path), find_edition, instead)


def records_in(text: str, source: str) -> list[tuple[str, Record]]:
    """Every game of a text that lies in no folder, each with its name."""
    games = split_games(text)
    if len(games) < 2:
        return [(source, parse_record(text, source))]
    return [
        (f"{source}#{number}", _read_one_of_several(game, source))
        for number, game in enumerate(games, 1)
    ]


def _read_one_of_several(
    game: GameText, source: str, find_edition: EditionFinder = None, instead: OtherEdition = None
) -> Record:
    """With the line numbers of the whole file."""
    offset = game.lines_above
    try:
        return _shifted(read_record(game.text, GAMES, source, find_edition, instead), offset)
    except UnreadableError as error:
        read = _shifted(error.partial, offset) if isinstance(error.partial, Record) else None
        raise UnreadableError(_shifted_problems(error.problems, offset), source, read) from None


def _shifted(record: Record, offset: int) -> Record:
    def shifted(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        return tuple(entry._replace(line=(entry.line or 0) + offset) for entry in entries)

    branches = {
        key: branch._replace(entries=shifted(branch.entries), line=(branch.line or 0) + offset)
        for key, branch in record.branches.items()
    }
    warnings = _shifted_problems(record.warnings, offset)
    return Record(record.header, shifted(record.entries), branches, warnings)


def _shifted_problems(problems: Iterable[Problem], offset: int) -> tuple[Problem, ...]:
    return tuple(problem._replace(line=problem.line + offset) for problem in problems)
