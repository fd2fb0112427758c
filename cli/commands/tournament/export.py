from __future__ import annotations

import re
from hashlib import sha256
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, emit_record, say, warn, with_progress
from tablelog.domain.errors import TablelogError
from tablelog.domain.notation.writer import portable_text
from tablelog.replays.files import write_game


@click.command("export", cls=options.Command)
@click.argument("game", required=False)
@click.option("--all", "whole_store", is_flag=True, help="Every stored game, into the folder -o.")
@options.viewer_options
@options.output_option
@options.json_option
def command(
    game: str | None,
    whole_store: bool,
    seat: str | None,
    reveal: bool,
    output: Path | None,
    as_json: bool,
) -> None:
    """Write a game as a record that can be checked on any machine.

    \b
    Examples:
      tablelog export k7m2x9q4ab -o final.tlog
      tablelog export --all -o winter-open/ --reveal
    """
    if whole_store == (game is not None):
        raise TablelogError("name one GAME, or give --all")
    if game is not None:
        _export(game, seat, reveal, output, as_json)
        return
    if output is None or seat is not None or output.is_file():
        raise TablelogError("--all needs -o FOLDER, and does not go with --seat")
    options.sources().only_stored = True
    ids = options.sources().stored_ids()
    output.mkdir(parents=True, exist_ok=True)
    for game_id in with_progress(ids, len(ids), "Exporting"):
        _export(game_id, None, reveal, output / _file_name(game_id), as_json)


def _file_name(game_id: str) -> str:
    """An id is a user's text. It must not name another folder, or another id's file."""
    safe = re.sub(r"[^a-z0-9_-]", "_", game_id.lower())
    tail = "" if safe == game_id else f".{sha256(game_id.encode()).hexdigest()[:12]}"
    return f"{safe}{tail}.tlog"


def _export(name: str, seat: str | None, reveal: bool, output: Path | None, as_json: bool) -> None:
    source = options.open_game(name, seat, reveal)
    if source.stored and (chain := source.audit().chain) and chain["problems"]:
        warn(f"Warning: {name} is altered. {chain['problems'][0]}")
    text = portable_text(source.seen)
    if source.secret:
        warn(f"{name} is still running, so its hidden cards are left out; --reveal keeps them.")
    if output:
        write_game(output, text, source.path, source.number)
    if as_json:
        content = {"saved": str(output)} if output else {"record": text}
        emit({"id": source.whole.header.get("id"), **content})
    elif output:
        say(f"Wrote {output}.")
    else:
        emit_record(text)
