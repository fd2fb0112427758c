from __future__ import annotations

from collections import Counter
from itertools import starmap
from typing import TYPE_CHECKING

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, warn, with_progress
from tablelog.domain.errors import SheetError, StoreError, TablelogError, UnreadableError
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, joined, listed, plural, template
from tablelog.projections.standings.names import source_id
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
    from tablelog.service.scorebook.confirmations import Confirmation
    from tablelog.service.scorebook.importing import Imported

_OUTCOMES = {
    "stored": template("{source}: stored as {id}."),
    "extended": template("{source}: already stored as {id}; appended {events} more."),
    "unchanged": template("{source}: already stored as {id}; nothing new."),
    "replaced": template("{source}: replaced the earlier result; the game is {id}."),
}
_IN_A_LIST = {
    "stored": template("stored: {entry}"),
    "extended": template("extended: {entry}"),
    "unchanged": template("unchanged: {entry}"),
    "replaced": template("replaced: {entry}"),
}
_MOST_TOLD = 10  # of the games of one file


@click.command("import", cls=options.Command)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--game", metavar="GAMENAME", help="For a spreadsheet that does not say.")
@click.option("--tournament", help="For a spreadsheet or a record that does not say.")
@click.option("--stage", help="The round, likewise.")
@options.column_option
@click.option("--bye", metavar="POINTS", help="What a bye in a spreadsheet gives.")
@click.option("--replace", is_flag=True, help="Correct the stored results that these differ from.")
@click.option("--by", metavar="NAME", help="The official who corrects them.")
@click.option("--reason", metavar="TEXT", help="Why.")
@options.json_option
def command(
    files: tuple[str, ...],
    game: str | None,
    tournament: str | None,
    stage: str | None,
    columns: tuple[str, ...],
    bye: str | None,
    replace: bool,
    by: str | None,
    reason: str | None,
    as_json: bool,
) -> int:
    """Take records, spreadsheets and tournaments into the store.

    A game is stored once; a longer record is appended. A second result of a person in one round
    is refused. A file is stored whole or not at all.

    \b
    Examples:
      tablelog import final.tlog
      tablelog import round-1.xlsx --game spyrium --tournament "Winter Open" --stage 1
      tablelog import table-3.tlog --replace --by Kim --reason "A score was misread"
    """
    # slow: the event library
    from tablelog.service.scorebook.arrivals import ImportOptions
    from tablelog.service.scorebook.confirmations import Outcome
    from tablelog.service.scorebook.correcting import Official
    from tablelog.service.scorebook.importing import (
        NothingReplacedError,
        import_results,
    )

    official = None
    if replace and by and reason:
        official = Official(by, reason)
    elif replace or by or reason:
        raise TablelogError(Message("--replace, --by and --reason go together"))
    defaults = Defaults(game, tournament, stage, columns)
    how = ImportOptions(tournament, stage, official)
    outcomes: set[Outcome] = set()
    names, status = files_to_import(files), 0
    for name in with_progress(names, len(names), Message("Importing")):
        try:
            delivery = _read(name, defaults).with_bye_points(bye)
            # Only now, so that no store is made for files that cannot be read.
            book = options.sources().scorebook
            imported = import_results(book, delivery.records, delivery.tournaments, how)
        except StoreError:
            raise
        except TablelogError as error:
            status = error.exit_status
            _report_error(name, error, as_json)
        else:
            outcomes |= imported.outcomes
            _report(name, delivery, imported, as_json)
    if official and not status and Outcome.REPLACED not in outcomes:
        raise NothingReplacedError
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
        return
    if not isinstance(error, UnreadableError | SheetError | FileError):  # these name the file
        message = _of_file(name, message)
    say(Message("Error: {message}", message=message), err=True, fg="red")


def _of_file(name: str, remark: str) -> Message:
    return Message("{file}: {remark}", file=name, remark=remark)


def _report(name: str, delivery: Delivery, imported: Imported, as_json: bool) -> None:
    """A spreadsheet gets one line for all its games, and more only where there is more to know."""
    in_one_line = is_sheet_or_tournament(name)
    for remark in (*delivery.remarks, *imported.remarks):
        warn(_of_file(name, remark))
    for (source, _), game in zip(delivery.games, imported.games, strict=True):
        if as_json:
            emit({"source": source_id(source), **game._asdict()})
        elif not in_one_line:
            done = Message(_OUTCOMES[game.outcome], source=source, id=game.id, events=game.events)
            say(joined([done, _in_words(game)]))
        if game.resembles:
            warn(
                Message(
                    "Warning: {source} begins like {id}, but differs from it.",
                    source=source,
                    id=game.resembles,
                )
            )
    if in_one_line and not as_json:
        say(_of_file(name, _summary(imported)))
        notable = [each for each in (*imported.games, *imported.byes) if each.is_notable]
        lines = [
            Message(_IN_A_LIST[each.outcome], entry=_in_words(each))
            for each in notable[:_MOST_TOLD]
        ]
        if more := len(notable) - len(lines):
            lines.append(
                plural(
                    "and {count} more, which --json lists",
                    "and {count} more, which --json lists",
                    count=more,
                )
            )
        for line in lines:
            say("  " + shown(line))


def _in_words(entry: Confirmation) -> Message:
    read = Message("{game}: {totals}.", game=entry.title, totals=entry.totals)
    return joined([read, entry.why, *entry.remarks])


def _summary(imported: Imported) -> Message:
    games = Counter(game.outcome for game in imported.games)
    byes = Counter(bye.outcome for bye in imported.byes)
    parts = [*starmap(_games, games.items()), *starmap(_byes, byes.items())]
    return listed(parts, "commas") or Message("decisions taken")


def _games(outcome: str, count: int) -> Message:
    match outcome:
        case "stored":
            return plural("{count} game stored", "{count} games stored", count=count)
        case "extended":
            return plural("{count} game extended", "{count} games extended", count=count)
        case "replaced":
            return plural("{count} game replaced", "{count} games replaced", count=count)
    return plural("{count} game unchanged", "{count} games unchanged", count=count)


def _byes(outcome: str, count: int) -> Message:
    match outcome:
        case "stored":
            return plural("{count} bye stored", "{count} byes stored", count=count)
        case "replaced":
            return plural("{count} bye replaced", "{count} byes replaced", count=count)
    return plural("{count} bye unchanged", "{count} byes unchanged", count=count)
