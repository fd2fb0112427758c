"""An edition, checked and ready for the rules."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable
from functools import partial
from typing import Any

from tablelog.domain.editions.values import ASSUMED, Values, one_of
from tablelog.domain.errors import EditionError
from tablelog.domain.events import Event
from tablelog.domain.games import GAMES, game_named
from tablelog.domain.text import fold, plain, split_lines, unknown

FORMAT = 1
DEFAULT = "estimated-1"
SHIPPED = (DEFAULT,)
_ABOUT = ("format", "game", "name")


class Edition:
    """`data` is the whole file as plain values; a record or the store can hold it as JSON."""

    def __init__(self, data: dict[str, Any], source: str) -> None:
        _check_heading(data, source)
        self.data = data
        self.game: str = fold(data["game"])
        self.name: str = data["name"]
        game = game_named(self.game)
        values = Values({key: item for key, item in data.items() if key not in _ABOUT})
        self.options = {
            name: values.get(f"options.{name}", partial(one_of, valid=readings), readings[0])
            for name, readings in game.OPTIONS.items()
        }
        values.get("ties", partial(one_of, valid=["shared"]), "")
        self.figures = game.read_figures(values)
        values.report_leftovers()
        if values.mistakes:
            raise EditionError(values.mistakes, source)
        self.values = values.found
        # The reader's table of step texts that it has met, by seat.
        self.vocabulary: dict[tuple[int, str], Event] = {}
        self._estimates = [k for k, value in self.values.items() if value.source == ASSUMED]

    def __reduce__(self) -> tuple[object, ...]:
        return Edition, (self.data, self.name)

    def assumed(self, keys: Iterable[str]) -> list[str]:
        """Those of the keys that have no source, in the edition's order."""
        wanted = set(keys)
        return [key for key in self._estimates if key in wanted] if wanted else []


def _check_heading(data: dict[str, Any], source: str) -> None:
    mistakes = []
    version = data.get("format", FORMAT)
    if type(version) is not int or version != FORMAT:
        mistakes.append(("format", f"this release reads format {FORMAT}, not {version!r}"))
    if "game" not in data:
        mistakes.append(("game", f"this value is missing; it is one of: {', '.join(GAMES)}"))
    elif not isinstance(data["game"], str) or fold(data["game"]) not in GAMES:
        mistakes.append(("game", unknown("game", str(data["game"]), GAMES)))
    if not isinstance(data.get("name"), str) or not data["name"].strip():
        mistakes.append(("name", 'give the edition a name, as name = "club-box"'))
    if mistakes:
        raise EditionError(mistakes, source)


def parse_edition(text: str, source: str) -> Edition:
    text = "\n".join(split_lines(text))
    try:
        data = _parse_toml(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r" \(at (.*)\)$", str(error))
        reason = str(error)[: place.start()] if place else "a value is too long or too deep"
        raise EditionError(
            [(place[1] if place else "file", f"not TOML: {reason}")], source
        ) from None
    return Edition(data, source)


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # Word processors put in typographic quotes and non-breaking spaces, which TOML forbids.
        return tomllib.loads(plain(text).replace("\u00a0", " "))
