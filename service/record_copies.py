"""Writes a game to a file that the user names, unless that would destroy something."""

from __future__ import annotations

from pathlib import Path

from tablelog.domain.notation.writer import portable_text
from tablelog.service.files.several_games import write_game
from tablelog.service.files.writing import is_same_file
from tablelog.service.open_game import OpenGame
from tablelog.service.outputs.content import GameCopy
from tablelog.service.outputs.guard import check_output


def check_copy(game: OpenGame, target: Path, *, is_whole: bool, force: bool) -> None:
    """A whole game may go back to its own file, where any other games stay as they are."""
    if is_whole and game.path and is_same_file(target, game.path):
        return
    inputs = [game.path] if game.path else []
    check_output(target, GameCopy(game.whole, is_whole), inputs, force=force)


def write_copy(game: OpenGame, target: Path, *, force: bool) -> None:
    """The whole record; but of a running hosted game, only what the viewer has seen."""
    check_copy(game, target, is_whole=not game.secret, force=force)
    record = game.seen if game.secret else game.whole
    write_game(target, portable_text(record), game.path, game.number)
