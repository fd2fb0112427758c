"""What -o and --write mean, and how a command says where its change is kept."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from tablelog.cli.options import is_forced
from tablelog.cli.render.output import say
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message, in_context, listed
from tablelog.service.open_game import OpenGame
from tablelog.service.outputs.content import Content
from tablelog.service.outputs.guard import check_output
from tablelog.service.record_copies import check_copy, write_copy

NOT_SAVED = Message("Nothing was saved. Add --write to keep this in the file itself, or -o FILE.")


def guard_output(output: Path, content: Content = None, inputs: Iterable[Path | None] = ()) -> None:
    """Every command asks this before it writes what -o names."""
    check_output(output, content, filter(None, inputs), force=is_forced())


def guard_record(output: Path, game: OpenGame, *, is_whole: bool) -> None:
    check_copy(game, output, is_whole=is_whole, force=is_forced())


def check_destination(game: OpenGame, output: Path | None, write: bool) -> None:
    """Before any work is done, and before the store takes a change that would seem to fail."""
    if write and game.path is None:
        raise TablelogError(
            Message("--write is for a game in a file; -o writes a file of any game")
        )
    if output:
        guard_record(output, game, is_whole=not game.secret)


def check_destination_of_a_line(game: OpenGame, output: Path | None, write: bool) -> None:
    """Which file a game may replace depends on its claims and rulings, the new one included.

    So where nothing is kept until the output is written, that is when it is checked.
    """
    check_destination(game, output if game.is_stored else None, write)


def write_output(game: OpenGame, output: Path | None) -> str | None:
    """Gives every place that has the changed game, as JSON names them; None if there is none."""
    if output:
        write_copy(game, output, force=is_forced())
    return str(where_saved(game, output)) if output or game.repository.kept_in else None


def where_saved(game: OpenGame, output: Path | None) -> Message:
    """The places that `write_output` gives, in words that follow "saved in"."""
    store = Message(in_context("saved in", "the store"))
    places = [store if game.is_stored else game.repository.kept_in, output]
    return listed(filter(None, places))


def say_saved(game: OpenGame, output: Path | None) -> None:
    say(Message("Saved to {where}.", where=where_saved(game, output)))
