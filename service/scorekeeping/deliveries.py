"""What one file brings to an import or to the standings: games, byes, or a tournament."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message, listed
from tablelog.domain.record.record import Record
from tablelog.domain.text.normalising import decode, fold
from tablelog.domain.tournament.decisions import ByePoints
from tablelog.domain.tournament.notation import read_tournament
from tablelog.domain.tournament.tournament import Tournament
from tablelog.service.files.reading import records_in
from tablelog.service.files.record_folders import files_in
from tablelog.service.files.system_reasons import system_reason
from tablelog.service.files.text_files import read_bytes
from tablelog.service.files.writing import file_name_for
from tablelog.service.sheets.cells import SUFFIXES, is_sheet
from tablelog.service.sheets.results import Defaults, read_results
from tablelog.service.sources import is_folder

TOURNAMENT_FILE = "tournament.toml"  # the name, or how it ends
_OTHER_ENDINGS = (*SUFFIXES, TOURNAMENT_FILE)  # of the files that are not records


class FileError(TablelogError):
    """A file cannot be taken. The message begins with its name."""

    def __init__(self, name: str, reason: Message) -> None:
        self.reason = reason
        super().__init__(Message("{name}: {reason}", name=name, reason=reason))


class Delivery(NamedTuple):
    games: list[tuple[str, Record]]  # each with the name of its source
    tournaments: Sequence[Tournament] = ()
    remarks: Sequence[Message] = ()

    @property
    def records(self) -> list[Record]:
        return [record for _, record in self.games]

    def with_bye_points(self, points: str | None) -> Delivery:
        if points is not None:
            for tournament in self.tournaments:
                tournament.take(ByePoints(points))
        return self


def is_sheet_or_tournament(name: str) -> bool:
    return name.lower().endswith(_OTHER_ENDINGS) and os.path.lexists(name)


def tournament_file_name(tournament: Tournament) -> str:
    stem = file_name_for(tournament.name.lower().replace(" ", "-")).removesuffix("tlog")
    return f"{stem}{TOURNAMENT_FILE}".lstrip(".")


def files_named(names: Iterable[str]) -> Iterator[str]:
    """Each folder is replaced by its records, spreadsheets and tournaments, unless it has none."""
    for name in names:
        paths = list(files_in(Path(name), _OTHER_ENDINGS)) if is_folder(name) else []
        if paths:
            yield from map(str, paths)
        else:
            yield name


def files_to_import(names: Iterable[str]) -> list[str]:
    """Tournaments come first, since they say which of two records counts."""
    return sorted(files_named(names), key=lambda name: not name.endswith(TOURNAMENT_FILE))


def delivery_in(name: str, defaults: Defaults) -> Delivery:
    try:
        data = read_bytes(Path(name))
    except OSError as error:
        reason = Message("it cannot be read: {why}", why=system_reason(error))
        raise FileError(name, reason) from None
    return delivery_of(data, name, defaults)


def delivery_of(data: bytes, name: str, defaults: Defaults) -> Delivery:
    if name.lower().endswith(".toml"):
        return _of_tournament(decode(data, name), name, defaults)
    if is_sheet(data, name):
        return _of_sheet(data, name, defaults)
    return Delivery(records_in(decode(data, name), name))


def _of_tournament(text: str, name: str, defaults: Defaults) -> Delivery:
    try:
        tournament = read_tournament(text)
    except TablelogError as error:
        raise FileError(name, error.message) from None
    tournament.name = tournament.name or defaults.tournament or ""
    return Delivery([], [tournament])


def _of_sheet(data: bytes, name: str, defaults: Defaults) -> Delivery:
    results = read_results(data, name, defaults)
    games: list[tuple[str, Record]] = []
    for location, record in results.records:
        games.append((listed([name, location], "commas") if name else location, record))
    tournaments: dict[str, Tournament] = {}
    for tournament, bye in results.byes:
        tournaments.setdefault(fold(tournament), Tournament(tournament)).take(bye)
    return Delivery(games, list(tournaments.values()), results.remarks)
