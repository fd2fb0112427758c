"""What one file brings to an import or to the standings: games, byes, or a tournament."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tablelog.domain.errors import TablelogError
from tablelog.domain.record.record import Record
from tablelog.domain.text.typed import decode, fold
from tablelog.domain.tournament.decisions import ByePoints, Decision
from tablelog.domain.tournament.notation import read_tournament
from tablelog.domain.tournament.tournament import Tournament
from tablelog.service.files.reading import files_in, read_bytes, records_in
from tablelog.service.sheets.cells import SUFFIXES, is_sheet
from tablelog.service.sheets.results import Defaults, read_results
from tablelog.service.sources import is_folder

TOURNAMENT_FILE = "tournament.toml"  # the name, or how it ends


class Delivery(NamedTuple):
    games: list[tuple[str, Record]]  # each with the name of its source
    tournaments: Sequence[Tournament] = ()
    remarks: Sequence[str] = ()

    def with_bye_points(self, points: str | None) -> Delivery:
        for tournament in self.tournaments if points is not None else ():
            tournament.take(ByePoints(points or ""))
        return self


def is_no_record(name: str) -> bool:
    """A spreadsheet or a tournament's file."""
    return name.lower().endswith((*SUFFIXES, TOURNAMENT_FILE)) and os.path.lexists(name)


def files_named(names: Iterable[str]) -> Iterator[str]:
    """Folders give way to their records, spreadsheets and tournaments. An empty one stays."""
    for name in names:
        also = (*SUFFIXES, TOURNAMENT_FILE)
        yield from (is_folder(name) and [str(path) for path in files_in(Path(name), also)]) or [
            name
        ]


def delivery_in(name: str, defaults: Defaults) -> Delivery:
    try:
        return delivery_of(read_bytes(Path(name)), name, defaults)
    except OSError as error:
        raise TablelogError(f"{name} cannot be read: {error.strerror}") from None


def delivery_of(data: bytes, name: str, defaults: Defaults) -> Delivery:
    if name.lower().endswith(".toml"):
        tournament = read_tournament(decode(data, name), name)
        tournament.name = tournament.name or defaults.tournament or ""
        return Delivery([], [tournament])
    if not is_sheet(data, name):
        return Delivery(records_in(decode(data, name), name))
    results = read_results(data, name, defaults)
    byes: dict[str, tuple[str, list[Decision]]] = {}
    for tournament_name, bye in results.byes:
        byes.setdefault(fold(tournament_name), (tournament_name, []))[1].append(bye)
    games = [(", ".join(filter(None, (name, place))), record) for place, record in results.records]
    return Delivery(games, [Tournament(*each) for each in byes.values()], results.remarks)
