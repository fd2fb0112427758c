from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output_files import check_destination
from tablelog.cli.render.output import emit, emit_record, say_written
from tablelog.domain.notation.writer import portable_text, write_record
from tablelog.domain.record.implied_edition import under_boards
from tablelog.service.files.several_games import write_game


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
    source = options.open_game(file)
    check_destination(source, output, write)
    target = source.path if write else output
    record, rules = source.record, source.record.setup.rules
    if record.header.takes_default_boards:  # A respelling settles nothing.
        record = under_boards(record, rules.shipped(rules.components.EDITIONS[0]))
    # Away from its folder, a record could not find an edition file that lies beside it.
    if target and source.path and target.resolve().parent != source.path.resolve().parent:
        text = portable_text(record)
    else:
        text = write_record(record)
    if target:
        write_game(target, text, source.path, source.number)
    if as_json:
        emit({"saved": str(target)} if target else {"record": text})
    elif target:
        say_written(target)
    else:
        emit_record(text)
