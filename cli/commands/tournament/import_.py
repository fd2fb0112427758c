from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, warn, with_progress
from tablelog.domain.errors import SheetError, StoreError, TablelogError, UnreadableError
from tablelog.domain.text.phrases import counted
from tablelog.service.files.reading import names_of_games
from tablelog.service.scorekeeping.deliveries import (
    TOURNAMENT_FILE,
    Delivery,
    delivery_in,
    files_named,
    is_no_record,
)
from tablelog.service.sheets.results import Defaults
from tablelog.service.sources import is_folder

if TYPE_CHECKING:
    from tablelog.service.scorekeeping.importing import Imported

_SAID = {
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
    from tablelog.service.scorekeeping.importing import (  # slow: the event library
        Correction,
        Importer,
    )

    if replace != bool(by and reason) or (not replace and (by or reason)):
        raise TablelogError("--replace, --by and --reason go together")
    correction = Correction(by, reason) if by and reason else None
    importer, status = None, 0
    # A tournament's file comes first, since it says which of two records counts.
    names = sorted(files_named(files), key=lambda name: not name.endswith(TOURNAMENT_FILE))
    for name in with_progress(names, len(names), "Importing"):
        try:
            delivery = _read(name, Defaults(game, tournament, stage)).with_bye_points(bye)
            importer = importer or Importer(options.sources().store, correction)
            done = importer.run([record for _, record in delivery.games], delivery.tournaments)
        except StoreError:
            raise
        except TablelogError as error:
            status = error.exit_status
            _refuse(name, error, as_json)
        else:
            _tell(name, delivery, done, as_json)
    return status


def _read(name: str, defaults: Defaults) -> Delivery:
    if is_folder(name):
        raise TablelogError("this folder holds no records")
    if is_no_record(name):
        return delivery_in(name, defaults)
    sources = [options.open_game(each) for each in names_of_games(name)]
    for source in sources:
        _ = source.judgement  # so that a ruling which cannot be carried out is told with its file
    return Delivery([(source.name, source.whole) for source in sources])


def _refuse(name: str, error: TablelogError, as_json: bool) -> None:
    message = f"{error}: {error.flags}" if error.flags else str(error)
    if as_json:
        emit({"source": name, "error": {"code": error.code, "message": message, **error.details()}})
    else:
        located = isinstance(error, UnreadableError | SheetError) or message.startswith(name)
        say(f"Error: {message}" if located else f"Error: {name}: {message}", err=True, fg="red")


def _tell(name: str, delivery: Delivery, done: list[Imported], as_json: bool) -> None:
    for remark in delivery.remarks:
        warn(f"{name}: {remark}")
    for (source, _), each in zip(delivery.games, done, strict=True):
        if as_json:
            emit({"source": source, **each._asdict()})
        elif not is_no_record(name):
            say(f"{source}: {_SAID[each.outcome].format(id=each.id, events=each.events)}")
        if each.resembles:
            warn(f"Warning: {source} begins like {each.resembles}, but differs from it.")
    if is_no_record(name) and not as_json:
        outcomes = Counter(each.outcome for each in done)
        said = [f"{counted(number, 'game')} {outcome}" for outcome, number in outcomes.items()]
        byes = sum(len(tournament.byes) for tournament in delivery.tournaments)
        say(f"{name}: {', '.join(said + [counted(byes, 'bye')] * bool(byes)) or 'decisions taken'}")
