from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say
from tablelog.domain.text.phrases import counted


@click.command("restore", cls=options.Command)
@click.argument("file", type=options.FILE)
@click.option(
    "--replace", is_flag=True, help="Even if the store is not empty; a copy of it is kept."
)
@options.json_option
def command(file: Path, replace: bool, as_json: bool) -> None:
    """Put a backup into a store of either kind. Links go on working.

    \b
    Examples:
      tablelog restore round-2.sqlite --store winter-open.sqlite --replace
      tablelog restore round-2.sqlite --store postgresql://tablelog@db/winter
    """
    from tablelog.service.backups import restore  # slow: the event library

    events, kept = restore(file, options.sources().address, replace=replace)
    if as_json:
        emit({"events": events, "kept": kept and str(kept)})
    else:
        say(
            f"Restored {counted(events, 'event')}."
            + f" What the store held is in {kept}." * bool(kept)
        )
