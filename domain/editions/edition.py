"""An edition, checked and ready for the rules."""

from __future__ import annotations

import pkgutil
import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any

from tablelog.domain.editions.overlay import laid_over, misspelt_tables
from tablelog.domain.editions.values import ASSUMED, Values, one_of
from tablelog.domain.errors import EditionError
from tablelog.domain.events import Event
from tablelog.domain.games import GAMES, game_named
from tablelog.domain.text import fold, listed, plain, split_lines, unknown

FORMAT = 1
_ABOUT = ("format", "game", "name", "credit")


class Edition:
    """`data` is the file as plain values; a record or the store can hold it as JSON."""

    def __init__(self, written: dict[str, Any], source: str) -> None:
        self.data = written
        self.base: Edition | None = None
        if "base" in written:
            self.base = shipped_edition(*base_of(written, source))
        data = laid_over(self.base.data, written, source) if self.base else written
        _check_heading(data, source)
        self.credit = str(data.get("credit", ""))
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
        if values.mistakes and self.base:
            values.mistakes[:0] = misspelt_tables(self.base.data, written)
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

    def assumptions(self, keys: Sequence[str]) -> list[str]:
        """The assumed values with these keys, as a few short sentences."""
        if not keys:
            return []
        ties = ["Equal totals are taken to share a place."] * ("ties" in keys)
        return game_named(self.game).assumptions(self.figures, keys) + ties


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


def shipped_text(game: str, name: str | None = None) -> str:
    file = f"{name or game_named(game).EDITIONS[0]}.toml"
    return (pkgutil.get_data(f"tablelog.domain.{game}", file) or b"").decode()


def shipped_edition(game: str, name: str | None = None) -> Edition:
    """One that comes with tablelog. Its figures never change; a correction is a new one."""
    return _shipped(game, name or game_named(game).EDITIONS[0])


@cache
def _shipped(game: str, name: str) -> Edition:
    return parse_edition(shipped_text(game, name), name)


def base_of(overlay: dict[str, Any], source: str) -> tuple[str, str]:
    """The game and the shipped edition that an overlay starts from."""
    name, named = fold(str(overlay["base"])), fold(str(overlay.get("game", "")))
    games = [named] if named in GAMES else list(GAMES)
    fitting = [game for game in games if name in game_named(game).EDITIONS]
    if not fitting:
        known = {edition: None for game in games for edition in game_named(game).EDITIONS}
        raise EditionError([("base", unknown("edition", str(overlay["base"]), known))], source)
    if len(fitting) > 1:
        tables = overlay.keys() - {"base", *_ABOUT}
        fitting = [game for game in fitting if tables & shipped_edition(game, name).data.keys()]
    if len(fitting) != 1:
        raise EditionError([("game", f"say which game's {name}: {listed(GAMES, 'or')}")], source)
    return fitting[0], name
