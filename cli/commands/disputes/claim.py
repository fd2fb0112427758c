from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output_files import (
    NOT_SAVED,
    check_destination_of_a_line,
    where_saved,
    write_output,
)
from tablelog.cli.render.output import emit, say, warn
from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN


@click.command("claim", cls=options.Command)
@options.game_argument
@click.argument("text")
@click.option("--by", required=True, metavar="NAME", help="Who protests.")
@options.output_option
@options.write_option
@options.json_option
def command(game: str, text: str, by: str, output: Path | None, write: bool, as_json: bool) -> None:
    """Record a protest. A file is changed only with -o or --write.

    \b
    Example:
      tablelog claim final.tlog "Ben's token shared red 4 in round 2" --by Ada --write
    """
    opened = options.open_game(game).on(MAIN)
    check_destination_of_a_line(opened, output, write)
    after, _ = opened.claim(text, by)
    saved = write_output(after, output)
    claim = after.for_officials().audit().claims[-1]
    if as_json:
        filed = {"number": claim["number"], "by": claim["by"], "text": claim["text"]}
        emit({**filed, "at": claim["at"], "saved": saved})
    elif saved:
        say(
            Message(
                "Claim {number}, by {player}, is saved to {where}.",
                number=claim["number"],
                player=claim["by"],
                where=where_saved(after, output),
            )
        )
    if not saved:
        warn(NOT_SAVED)
