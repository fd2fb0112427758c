from __future__ import annotations

import csv
import io
from collections.abc import Iterable
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output_files import guard_output
from tablelog.cli.render.output import emit, emit_record, say_written, with_progress
from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import reading
from tablelog.domain.messages import ENGLISH, Message
from tablelog.service.files.writing import write_file
from tablelog.service.scripting.game import Game
from tablelog.service.scripting.rows import result_rows, step_rows
from tablelog.service.sheets.writing import escape_formulas
from tablelog.service.sources import expanded, file_of


@click.command("rows", cls=options.Command)
@options.games_argument
@click.option("--all", "whole_store", is_flag=True, help="Every game in the store.")
@click.option("--results", is_flag=True, help="A row for each player, not for each step.")
@options.output_option
@options.json_option
def command(
    games: tuple[str, ...], whole_store: bool, results: bool, output: Path | None, as_json: bool
) -> None:
    """Write the steps or results of many games as CSV.

    \b
    Examples:
      tablelog rows winter-open/ -o steps.csv
      tablelog rows --all --results -o results.csv
    """
    if whole_store == bool(games):
        raise TablelogError(Message("name games or give --all, but not both"))
    if output and as_json:
        raise TablelogError(Message("give -o or --json, not both"))
    options.sources().only_stored = whole_store
    names = options.sources().stored_ids() if whole_store else list(expanded(games))
    if output:
        guard_output(output, inputs=() if whole_store else map(file_of, names))
    counted = with_progress(names, len(names), Message("Reading"))
    opened = (Game.of(options.open_game(name)) for name in counted)
    found = result_rows(opened) if results else step_rows(opened)
    if as_json:
        for row in found:
            with reading(ENGLISH):  # Rows are data, as in the CSV.
                emit(row)
        return
    text = _as_csv(found)
    if output:
        write_file(output, text.encode("utf-8-sig"))
        say_written(output)
    else:
        emit_record(text)


def _as_csv(rows: Iterable[Json]) -> str:
    safe_rows = [
        {
            column: escape_formulas(cell) if isinstance(cell, str) else cell
            for column, cell in row.items()
        }
        for row in rows
    ]
    columns = dict.fromkeys(column for row in safe_rows for column in row)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns), lineterminator="\n")
    writer.writeheader()
    writer.writerows(safe_rows)
    return text.getvalue()
