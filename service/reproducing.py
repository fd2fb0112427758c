"""The commands that a report gives for making it again. They run from any folder."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

from tablelog.replays.audit.integrity import Checks
from tablelog.service.files.data_folder import data_folder
from tablelog.service.open_game import OpenGame

if TYPE_CHECKING:
    from tablelog.service.application import GameStore


def reproducing_commands(game: OpenGame, store: GameStore | None, checks: Checks) -> list[str]:
    """There are none for a game that no command can name, such as one that came through a pipe."""
    if game.seat:  # A player's copy does not say where the organiser keeps the games.
        return []
    if game.is_stored and store and (options := _store_option(store)) is not None:
        name = game.whole.header.get("id") or game.name
    elif game.path and game.path.is_file():
        path = game.path.resolve()
        name, options = f"{path}#{game.number}" if game.number else str(path), []
    else:
        return []
    given = {"--receipt": checks.receipt, "--signer": checks.signer}
    for flag, value in given.items():
        if value:
            options += [flag, str(value)]
    if game.reveal:
        options.append("--reveal")
    detail = [] if game.secret else ["--damage", "--repair"]
    return [
        _command("audit", name, [*options, *detail]),
        _command("report", name, [*options, "-o", "report.html"]),
    ]


def _store_option(store: GameStore) -> list[str] | None:
    """None if it has no address that can be given."""
    name = store.database.name  # never with a password
    if "://" in name:
        return ["--store", name]
    path = Path(name).resolve()
    if not path.is_file():
        return None
    if path == (data_folder() / "games.sqlite").resolve():
        return []
    return ["--store", str(path)]


def _command(verb: str, name: str, options: list[str]) -> str:
    if name.startswith("-"):
        return shlex.join(["tablelog", verb, *options, "--", name])
    return shlex.join(["tablelog", verb, name, *options])
