from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output import emit, emit_record, say


@click.command("fmt", cls=options.Command)
@click.argument("file")
@options.output_option
@options.write_option
@options.json_option
def command(file: str, output: Path | None, write: bool, as_json: bool) -> None:
    """Write a record in its canonical spelling. Comments are kept.

    \b
    Examples:
      tablelog fmt typed.txt -o final.tlog
      tablelog fmt final.tlog --write
    """
    from tablelog.cli.saving import check_destination
    from tablelog.domain.notation.writer import write_record
    from tablelog.replays.files import write_file

    source = options.open_game(file)
    check_destination(source, output, write)
    text, target = write_record(source.record), source.path if write else output
    if target:
        write_file(target, text)
    if as_json:
        emit({"saved": str(target)} if target else {"record": text})
    elif target:
        say(f"Wrote {target}.")
    else:
        emit_record(text)
