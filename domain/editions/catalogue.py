"""Makes editions: the shipped ones, which never change, and users' own from their files."""

from __future__ import annotations

import pkgutil
import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from tablelog.domain.data import Json
from tablelog.domain.editions.boards import keys_of, values_read_off
from tablelog.domain.editions.edition import AnyEdition, Board, Components, Edition
from tablelog.domain.editions.overlay import HEADING, laid_over, misspelt_tables
from tablelog.domain.editions.values import Values, one_of
from tablelog.domain.errors import EditionError, TablelogError
from tablelog.domain.messages import Message, in_context
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold, plain, split_lines
from tablelog.domain.text.parser_reasons import toml_mistake

FORMAT = 1


class Catalogue:
    def __init__(self, games: Sequence[str], components: Callable[[str], Components[Any]]) -> None:
        self._games, self._components = games, components

    @property
    def names(self) -> list[str]:
        names = (name for game in self._games for name in self._components(game).EDITIONS)
        return list(dict.fromkeys(names))

    def games_with(self, name: str) -> list[str]:
        """Those that ship an edition of this name."""
        return [game for game in self._games if fold(name) in self._components(game).EDITIONS]

    def text(self, game: str, name: str | None = None) -> str:
        """A shipped file; by default the newest edition."""
        components = self._components(game)
        file = f"{name or components.EDITIONS[0]}.toml"
        return (pkgutil.get_data(components.__name__, file) or b"").decode()

    def shipped(self, game: str, name: str | None = None) -> AnyEdition:
        return shipped(game, self._components(game), name or self._components(game).EDITIONS[0])

    def parse(self, text: str, source: str) -> AnyEdition:
        try:
            data = _parse_toml("\n".join(split_lines(text)))
        except (ValueError, RecursionError) as error:
            raise EditionError([_toml_mistake(error)], source) from None
        return self.build(data, source)

    def build(self, written: Json, source: str) -> AnyEdition:
        base = self._base_of(written, source) if "base" in written else None
        data = laid_over(base.data, written, source) if base else written
        self._check_heading(data, source)
        game = fold(data["game"])
        values = Values({key: item for key, item in data.items() if key not in HEADING})
        options = {
            name: values.get(f"options.{name}", partial(one_of, valid=[usual, *others]), usual)
            for name, (usual, *others) in self._components(game).OPTIONS.items()
        }
        values.get("ties", partial(one_of, valid=["shared"]), "")
        figures = self._components(game).read_figures(values)
        values.report_leftovers()
        if values.mistakes:
            hints = misspelt_tables(base.data, written) if base else ()
            raise EditionError([*hints, *values.mistakes], source)
        credit = str(data.get("credit", ""))
        return Edition(game, data["name"], credit, written, base, options, values.found, figures)

    def boards_of(self, edition: AnyEdition) -> Mapping[str, Board]:
        return self._components(edition.game).settable_boards(edition.figures)

    def boards_alone(self, edition: AnyEdition, name: str) -> AnyEdition:
        """Its boards over its base, written in one way. Refuses one that changes anything else."""
        base, boards = edition.base or self.shipped(edition.game), self.boards_of(edition)
        if not boards:
            raise TablelogError(Message("{game} has no boards to set.", game=edition.game.title()))
        ours, theirs = (
            {key: each.value for key, each in values.items() if key not in keys_of(boards)}
            for values in (edition.values, base.values)
        )
        if others := [key for key in ours | theirs if ours.get(key) != theirs.get(key)]:
            reason = Message("only the boards' spaces and marks can be a default")
            raise EditionError([(key, reason) for key in others], edition.name)
        # A corrected value that is still marked as an estimate would be dropped.
        if unsure := [key for key in edition.estimates if edition.values[key] != base.values[key]]:
            reason = Message('this differs from the estimate, so give it the source "box"')
            raise EditionError([(key, reason) for key in unsure], edition.name)
        tables = values_read_off(edition, boards)
        if not tables:
            raise TablelogError(Message("None of these boards was read off the box."))
        return self.build({"game": edition.game, "name": name, "base": base.name, **tables}, name)

    def _base_of(self, overlay: Json, source: str) -> AnyEdition:
        name, named = fold(str(overlay["base"])), fold(str(overlay.get("game", "")))
        games = self.games_with(name)
        if named in self._games:
            games = [game for game in games if game == named]
        if not games:
            known = self._components(named).EDITIONS if named in self._games else self.names
            typed = str(overlay["base"])
            problem = Message("unknown edition '{edition}'", edition=typed[:80])
            raise EditionError([("base", unknown_word(problem, typed, known))], source)
        if len(games) > 1:
            tables = overlay.keys() - {"base", *HEADING}
            games = [game for game in games if tables & self.shipped(game, name).data.keys()]
        if len(games) != 1:
            reason = Message(
                "say which game's {edition}: {games:or}", edition=name, games=self._games
            )
            raise EditionError([("game", reason)], source)
        return self.shipped(games[0], name)

    def _check_heading(self, data: Json, source: str) -> None:
        mistakes, games = [], self._games
        version = data.get("format", FORMAT)
        if type(version) is not int or version != FORMAT:
            reason = Message(
                "this release reads format {known}, not {stated}",
                known=FORMAT,
                stated=repr(version),
            )
            mistakes.append(("format", reason))
        if "game" not in data:
            reason = Message("this value is missing; it is one of: {games:commas}", games=games)
            mistakes.append(("game", reason))
        elif not isinstance(data["game"], str) or fold(data["game"]) not in games:
            typed = str(data["game"])
            problem = Message("unknown game '{game}'", game=typed[:80])
            mistakes.append(("game", unknown_word(problem, typed, games)))
        if not isinstance(data.get("name"), str) or not data["name"].strip():
            mistakes.append(("name", Message('give the edition a name, as name = "club-box"')))
        if mistakes:
            raise EditionError(mistakes, source)


@cache
def shipped(game: str, components: Components[Any], name: str) -> AnyEdition:
    catalogue = Catalogue([game], lambda _: components)
    return catalogue.parse(catalogue.text(game, name), name)


def _toml_mistake(error: Exception) -> tuple[str, Message]:
    if found := toml_mistake(error):
        where, reason = found
        return where, Message("not TOML: {reason}", reason=reason)
    where = Message(in_context("place of a mistake", "file"))
    return where, Message("not TOML: a value is too long or too deep")


def _parse_toml(text: str) -> Json:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # Word processors put in typographic quotes and non-breaking spaces, which TOML forbids.
        return tomllib.loads(plain(text).replace("\u00a0", " "))
