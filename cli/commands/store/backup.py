from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.messages import Message, plural
from tablelog.service.files.writing import is_standard_output


@click.command("backup", cls=options.Command)
@click.argument("file", type=options.FILE, required=False)
@click.option("-o", "--output", type=options.FILE, metavar="FILE", help="The same as FILE.")
@options.json_option
def command(file: Path | None, output: Path | None, as_json: bool) -> None:
    """Copy the whole store into a new file, even while games run.

    The file holds every hand, seed and token's hash. Keep it as safe as the store.

    \b
    Example:
      tablelog backup round-2.sqlite --store winter-open.sqlite
    """
    from tablelog.service.backups.backing_up import back_up  # slow: the event library

    path = file or output
    if path is None or (file and output) or is_standard_output(path):
        raise TablelogError(Message("name one new file for the backup"))
    sources = options.sources()
    if not sources.store_exists:
        raise NotFoundError(Message("there is no store to back up"))
    events = back_up(sources.store, path)
    if as_json:
        emit({"saved": str(path), "events": events})
    else:
        say(
            plural(
                "Wrote {path}, with {count} event.",
                "Wrote {path}, with {count} events.",
                count=events,
                path=str(path),
            )
        )
