from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output_files import guard_output, guard_record
from tablelog.cli.render.output import emit, emit_record, say, say_written, warn, with_progress
from tablelog.domain.errors import DamagedError, StoreError, TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.notation.writer import portable_text
from tablelog.domain.record.record import Record
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.tournament.notation import write_tournament
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.tournaments import Tournaments
from tablelog.replays.anonymous import Pseudonyms
from tablelog.service.files.several_games import write_game
from tablelog.service.files.writing import file_name_for, make_folder, write_file
from tablelog.service.open_game import OpenGame
from tablelog.service.outputs.content import Series
from tablelog.service.outputs.guard import OverwriteError
from tablelog.service.scorekeeping.deliveries import tournament_file_name


@click.command("export", cls=options.Command)
@click.argument("game", required=False)
@click.option("--all", "whole_store", is_flag=True, help="Every stored game, into the folder -o.")
@click.option("--anonymous", is_flag=True, help="Fit to publish: no names, and no free text.")
@options.viewer_options
@options.output_option
@options.json_option
def command(
    game: str | None,
    whole_store: bool,
    anonymous: bool,
    seat: str | None,
    reveal: bool,
    output: Path | None,
    as_json: bool,
) -> int:
    """Write a game as a record that can be checked on any machine.

    \b
    Examples:
      tablelog export k7m2x9q4ab -o final.tlog
      tablelog export --all -o winter-open/ --reveal
      tablelog export --all -o public/ --anonymous
    """
    if whole_store == (game is not None):
        raise TablelogError(Message("name one GAME, or give --all"))
    if game is not None:
        return _export(game, seat, reveal, Pseudonyms() if anonymous else None, output, as_json)
    if output is None or seat is not None or output.is_file():
        raise TablelogError(Message("--all needs -o FOLDER, and does not go with --seat"))
    return _export_all(output, reveal, anonymous, as_json)


def _export_all(folder: Path, reveal: bool, anonymous: bool, as_json: bool) -> int:
    from tablelog.service.listing import listing  # slow: the event library
    from tablelog.service.scorebook.register import Register

    sources, status = options.sources(), 0
    sources.only_stored = True
    games, tournaments = [], Tournaments()
    if sources.store_exists:
        games = [game.summary for game in listing(sources.store)]
        tournaments = Register(sources.store).tournaments
    names = None
    if anonymous:
        names = Pseudonyms(lambda tournament, name: tournaments.named(tournament).person(name))
    make_folder(folder)
    for number, game in enumerate(with_progress(games, len(games), Message("Exporting")), 1):
        if anonymous and tournaments.set_aside(game):
            continue
        game_id = game.id or ""
        path = folder / file_name_for(f"game-{number:05}" if anonymous else game_id)
        try:
            status = _export(game_id, None, reveal, names, path, as_json) or status
        except OverwriteError as refusal:
            status = _passed_over(refusal)
    if anonymous:  # decisions hold names
        return status
    for tournament in tournaments:
        try:
            _export_tournament(tournament, folder / tournament_file_name(tournament), as_json)
        except OverwriteError as refusal:
            status = _passed_over(refusal)
    return status


def _export_tournament(tournament: Tournament, path: Path, as_json: bool) -> None:
    guard_output(path, tournament)
    write_file(path, write_tournament(tournament))
    written = Message("Wrote {path}.", path=str(path))
    if as_json:
        warn(written)
    else:
        say(written)


def _passed_over(refusal: OverwriteError) -> int:
    """One file that is in the way does not keep the other games from being exported."""
    warn(Message("Error: {message}", message=refusal.with_advice()))
    return refusal.exit_status


def _export(
    name: str,
    seat: str | None,
    reveal: bool,
    names: Pseudonyms | None,
    output: Path | None,
    as_json: bool,
) -> int:
    status = 0
    try:
        source = options.open_game(name, seat, reveal)
    except DamagedError as error:
        if not isinstance(error.partial, Record):
            warn(Message("Warning: {text}.", text=error.message))
            return StoreError.exit_status
        warn(Message("Warning: {text}. The lines above the damage follow.", text=error.message))
        readable = replace(OpenGame.in_memory(name, error.partial), is_stored=True)
        source = readable.seen_by(seat, reveal)
        status = error.exit_status
    if source.stored_links and (chain := source.audit().chain) and chain["problems"]:
        warn(
            Message(
                "Warning: {name} is altered. {problem}", name=name, problem=chain["problems"][0]
            )
        )
    if output and names:
        guard_output(output, Series.ANONYMOUS, [source.path])
    elif output:
        guard_record(output, source, is_whole=source.viewer == EVERYTHING and not status)
    record = names.record(source.seen) if names else source.seen
    text = portable_text(record)
    if source.secret:
        warn(
            Message(
                "{name} is still running, so what is hidden is left out; --reveal keeps it.",
                name=name,
            )
        )
    if output:
        write_game(output, text, source.path, source.number)
    if as_json:
        content = {"saved": str(output)} if output else {"record": text}
        emit({"id": record.header.get("id"), **content})
    elif output:
        say_written(output)
    else:
        emit_record(text)
    return status
