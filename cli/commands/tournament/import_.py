from __future__ import annotations

from typing import TYPE_CHECKING

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, warn, with_progress
from tablelog.domain.errors import StoreError, TablelogError, UnreadableError
from tablelog.service.sources import expanded, is_folder

if TYPE_CHECKING:
    from tablelog.service.importing import Imported

_SAID = {
    "stored": "stored as {id}",
    "extended": "already stored as {id}; appended {events} more",
    "unchanged": "already stored as {id}; nothing new",
}


@click.command("import", cls=options.Command)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.json_option
def command(files: tuple[str, ...], as_json: bool) -> int:
    """Take records into the store. A game is stored once; a longer record is appended.

    \b
    Examples:
      tablelog import final.tlog
      tablelog import round-1/ round-2/ --store winter-open.sqlite
    """
    names, status = list(expanded(files)), 0
    for name in with_progress(names, len(names), "Importing"):
        try:
            done = _import(name)
        except StoreError:
            raise
        except TablelogError as error:
            status = error.exit_status
            if as_json:
                failure = {"code": error.code, "message": str(error), **error.details()}
                emit({"source": name, "error": failure})
            else:
                located = isinstance(error, UnreadableError)
                say(f"Error: {error}" if located else f"Error: {name}: {error}", err=True, fg="red")
            continue
        if as_json:
            emit({"source": name, **done._asdict()})
        else:
            say(f"{name}: {_SAID[done.outcome].format(id=done.id, events=done.events)}")
        if done.resembles:
            warn(f"Warning: {name} begins like {done.resembles}, but differs from it.")
    return status


def _import(name: str) -> Imported:
    from tablelog.service.importing import import_records  # slow: the event library

    if is_folder(name):
        raise TablelogError("this folder holds no records")
    source = options.open_game(name)
    try:
        (done,) = import_records(options.sources().store, [source.whole])
    except UnreadableError as error:
        raise UnreadableError(error.problems, name) from None
    return done
