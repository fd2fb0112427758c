from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, warn, with_progress
from tablelog.domain.errors import SheetError, StoreError, TablelogError, UnreadableError
from tablelog.domain.messages import Message, plural
from tablelog.service.files.several_games import names_of_games
from tablelog.service.scorekeeping.deliveries import (
    Delivery,
    FileError,
    delivery_in,
    files_to_import,
    is_sheet_or_tournament,
)
from tablelog.service.sheets.results import Defaults
from tablelog.service.sources import is_folder

if TYPE_CHECKING:
    from tablelog.service.scorekeeping.importing import Imported

_OUTCOMES = {
    "stored": "stored as {id}",
    "extended": "already stored as {id}; appended {events} more",
    "unchanged": "already stored as {id}; nothing new",
    "replaced": "stored as {id}, in the place of the earlier record of its table",
}


@click.command("import", cls=options.Command)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--game", metavar="GAMENAME", help="For a spreadsheet that does not say.")
@click.option("--tournament", help="The same.")
@click.option("--stage", help="The same.")
@click.option("--bye", metavar="POINTS", help="What a bye in a spreadsheet gives.")
@click.option("--replace", is_flag=True, help="Correct stored games of the same tables.")
@click.option("--by", metavar="NAME", help="The official who corrects them.")
@click.option("--reason", metavar="TEXT", help="Why.")
@options.json_option
def command(
    files: tuple[str, ...],
    game: str | None,
    tournament: str | None,
    stage: str | None,
    bye: str | None,
    replace: bool,
    by: str | None,
    reason: str | None,
    as_json: bool,
) -> int:
    """Take records, spreadsheets and tournaments into the store.

    A game is stored once; a longer record is appended. A file is stored whole or not at all.

    \b
    Examples:
      tablelog import final.tlog
      tablelog import round-1.xlsx --game spyrium --tournament "Winter Open" --stage 1
      tablelog import table-3.tlog --replace --by Kim --reason "A score was misread"
    """
    # slow: the event library
    from tablelog.service.scorekeeping.importing import Importer
    from tablelog.service.scorekeeping.tables import Replacement

    correction = None
    if replace and by and reason:
        correction = Replacement(by, reason)
    elif replace or by or reason:
        raise TablelogError(Message("--replace, --by and --reason go together"))
    importer, status = None, 0
    names = files_to_import(files)
    for name in with_progress(names, len(names), "Importing"):
        try:
            delivery = _read(name, Defaults(game, tournament, stage)).with_bye_points(bye)
            # Only now, so that no store is made for files that cannot be read.
            importer = importer or Importer(options.sources().store, correction)
            imported = importer.run(delivery.records, delivery.tournaments)
        except StoreError:
            raise
        except TablelogError as error:
            status = error.exit_status
            _report_error(name, error, as_json)
        else:
            _report(name, delivery, imported, as_json)
    return status


def _read(name: str, defaults: Defaults) -> Delivery:
    if is_folder(name):
        raise TablelogError(Message("this folder holds no records"))
    if is_sheet_or_tournament(name):
        return delivery_in(name, defaults)
    sources = [options.open_game(each) for each in names_of_games(name)]
    for source in sources:
        _ = source.judgement  # so that a ruling which cannot be carried out is told with its file
    return Delivery([(source.name, source.whole) for source in sources])


def _report_error(name: str, error: TablelogError, as_json: bool) -> None:
    message = error.with_advice()
    if as_json:
        emit({"source": name, "error": {"code": error.code, "message": message, **error.details()}})
    elif isinstance(error, UnreadableError | SheetError | FileError):  # these name the file
        say(f"Error: {message}", err=True, fg="red")
    else:
        say(f"Error: {name}: {message}", err=True, fg="red")


def _report(name: str, delivery: Delivery, imported: list[Imported], as_json: bool) -> None:
    """A spreadsheet gets one line for all its games."""
    in_one_line = is_sheet_or_tournament(name)
    for remark in delivery.remarks:
        warn(f"{name}: {remark}")
    for (source, _), game in zip(delivery.games, imported, strict=True):
        if as_json:
            emit({"source": source, **game._asdict()})
        elif not in_one_line:
            say(f"{source}: {_OUTCOMES[game.outcome].format(id=game.id, events=game.events)}")
        if game.resembles:
            warn(f"Warning: {source} begins like {game.resembles}, but differs from it.")
    if in_one_line and not as_json:
        say(f"{name}: {_summary(delivery, imported)}")


def _summary(delivery: Delivery, imported: list[Imported]) -> str:
    parts = [
        plural("{count} game {outcome}", "{count} games {outcome}", count=count, outcome=outcome)
        for outcome, count in Counter(game.outcome for game in imported).items()
    ]
    if byes := len(delivery.players_with_byes):
        parts.append(plural("{count} bye", "{count} byes", count=byes))
    return ", ".join(parts) or "decisions taken"
