"""The header of a game that begins in tablelog, and editions named by a user."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import Problem, TablelogError, UnreadableError
from tablelog.domain.messages import Message
from tablelog.domain.notation.header_writer import self_contained, write_header
from tablelog.domain.notation.strict.header import read_header
from tablelog.domain.notation.strict.options import add_option
from tablelog.domain.notation.strict.players import read_names
from tablelog.domain.record.record import Header
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.normalising import fold, tidy
from tablelog.domain.text.words import MalformedError
from tablelog.service.default_editions import edition_in_force
from tablelog.service.files.edition_files import read_edition

if TYPE_CHECKING:
    from tablelog.service.application import GameStore


def named_edition(game: str, name: str | None) -> tuple[AnyEdition, str]:
    """A shipped edition or a file, and what a record's `edition` line calls it."""
    game, shipped = GAMES.named(game).name, GAMES.named(game).components.EDITIONS
    name = name or shipped[0]
    if fold(name) in shipped:
        return GAMES.editions.shipped(game, fold(name)), fold(name)
    if fold(name) in GAMES.editions.names and not Path(name).exists():
        raise TablelogError(
            Message(
                "{game} has no edition {name}; it has {shipped:and}",
                game=game,
                name=name,
                shipped=shipped,
            )
        )
    edition = read_edition(Path(name))
    edition.check_game(game, name)
    return edition, tidy(Path(name).name)


def editions_by_game(names: Iterable[str]) -> dict[str, str]:
    """Each name is a file or a shipped edition. A game may have only one."""
    found: dict[str, str] = {}
    for name in names:
        games = GAMES.editions.games_with(name)
        for game in games or [read_edition(Path(name)).game]:
            if found.setdefault(game, name) != name:
                raise TablelogError(
                    Message(
                        "{other} and {name} are both editions of {game}",
                        other=found[game],
                        name=name,
                        game=game,
                    )
                )
    return found


def typed_names(text: str) -> list[str]:
    try:
        return read_names(tidy(text))
    except MalformedError as error:
        problem = Problem(1, error.column, error.message)
        raise UnreadableError([problem], Message("<players>")) from None


def option_lines(options: Mapping[str, str] | None) -> list[str]:
    return [f"{name} = {value}" for name, value in (options or {}).items()]


def new_header(
    game: str,
    players: Sequence[str],
    *,
    edition: str | None = None,
    named: bool = True,
    options: Sequence[str] = (),
    fields: Mapping[str, str | None] | None = None,
    result_alone: bool = False,
    store: GameStore | None = None,
) -> Header:
    """Unless the edition is `named` in the header, its estimated figures prove no fault.

    With no `edition`, it gets the one in force. The `store` may hold its tournament's boards.
    """
    if edition or result_alone:  # Every edition reads a result alike.
        chosen, name = named_edition(game, edition)
    else:
        chosen = edition_in_force(game, store, (fields or {}).get("tournament"))
        name = chosen.name
    stated: dict[str, str] = {}
    for option in options:
        add_option(GAMES.named(game), stated, option)
    setup = Setup(GAMES.named(game), chosen, [tidy(player) for player in players], stated)
    if not result_alone:
        setup.check_playable()
    given = tuple((key, tidy(value)) for key, value in (fields or {}).items() if value is not None)
    # Default boards travel in the header even if it names no edition, where receipts cover them.
    has_boards = not edition and chosen.base is not None
    header = self_contained(Header(setup, name if named else None, has_boards, fields=given))
    # What is stored must be readable again.
    if problems := read_header(write_header(header), GAMES).problems:
        raise TablelogError(problems[0].message)
    return header
