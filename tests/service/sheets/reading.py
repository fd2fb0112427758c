"""Reads a sheet, and gives what it holds in short."""

import pytest

from tablelog.domain.errors import SheetError
from tablelog.domain.events.lines import Places, Result
from tablelog.service.sheets.results import Defaults, read_results

HEADER = ["table", "player", "score"]
TABLE_1 = [[1, "Ada", 61], [1, "Ben", 58], [1, "Cleo", 55], [1, "Dev", 40]]
TABLE_2 = [[2, "Eva", 44], [2, "Finn", 60], [2, "Gus", 63], [2, "Hana", 52]]
GAME_1 = {"Ada": 61, "Ben": 58, "Cleo": 55, "Dev": 40}
GAME_2 = {"Eva": 44, "Finn": 60, "Gus": 63, "Hana": 52}


def csv(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def read(data, *columns, **defaults):
    data = csv(data) if isinstance(data, list) else data
    data = data.encode() if isinstance(data, str) else data
    return read_results(data, "", Defaults("spyrium", columns=columns, **defaults))


def refusal(data, *columns, **defaults):
    with pytest.raises(SheetError) as refused:
        read(data, *columns, **defaults)
    return refused.value


def _lines(results, kind):
    found = []
    for _, record in results.records:
        events = [entry.event for entry in record.entries if isinstance(entry.event, kind)]
        pairs = [] if not events else events[0].totals if kind is Result else events[0].places
        found.append({record.header.setup.players[seat]: value for seat, value in pairs})
    return found


def totals(results):
    return _lines(results, Result)


def places(results):
    return _lines(results, Places)


def field(results, key):
    return [dict(record.header.fields).get(key) for _, record in results.records]


def remarks(results):
    return " ".join(results.remarks)
