from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output_files import guard_output
from tablelog.cli.render.output import (
    emit,
    progress,
    say,
    say_table,
    say_wrapped,
    say_written,
    warn,
    with_progress,
)
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import reading, shown
from tablelog.domain.messages import ENGLISH, Message
from tablelog.domain.tournament.points import SCHEMES
from tablelog.projections.standings.by_tournament import Tables, rank
from tablelog.projections.standings.counting import Reason
from tablelog.projections.standings.notices import tournament_name
from tablelog.projections.standings.table import Scoring, Standings
from tablelog.projections.summaries import Selection
from tablelog.replays.pages import standings as pages
from tablelog.replays.pages.made import now
from tablelog.service.files.writing import write_file
from tablelog.service.headers import editions_by_game
from tablelog.service.scorekeeping.standings import Gathering, files_to_rank
from tablelog.service.sheets.results import Defaults
from tablelog.service.sheets.writing import standings_csv, standings_xlsx
from tablelog.service.sources import file_of

_ALTERED = 3  # the exit status, as that of `audit`


def _json_file(found: Tables) -> str:
    return json.dumps(_in_words(found.as_json(now()))) + "\n"


def _in_words(data: object) -> object:
    """`shown_json` would refuse a file's name that is not Unicode."""
    if isinstance(data, dict):
        return {key: _in_words(value) for key, value in data.items()}
    return list(map(_in_words, data)) if isinstance(data, list | tuple) else shown(data)


_FORMS: dict[str, Callable[[Tables], str | bytes]] = {
    ".html": pages.standings_html,
    ".csv": standings_csv,
    ".xlsx": standings_xlsx,
    ".json": _json_file,
}


@click.command("standings", cls=options.Command)
@options.games_argument
@click.option("--scheme", type=click.Choice(SCHEMES), help="By default the tournament's own.")
@click.option("--tournament", help="Only the games of this tournament.")
@click.option("--add-up", is_flag=True, help="One table for all tournaments, not one for each.")
@click.option("--stage", help="Only the games of this stage.")
@click.option("--game", metavar="GAMENAME", help="For a spreadsheet that does not say.")
@options.column_option
@click.option(
    "--points", multiple=True, metavar="5,3,1", help="5321's points at one size of table."
)
@click.option("--bye", metavar="POINTS", help="What a bye gives.")
@click.option("--cut", type=click.IntRange(0, 999_999), metavar="N", help="How many go on.")
@click.option(
    "--edition", "editions", multiple=True, metavar="FILE", help="Judge its game under this."
)
@click.option("-o", "--output", type=options.FILE, help="Write .html, .xlsx, .csv or .json.")
@options.force_option
@options.json_option
def command(
    games: tuple[str, ...],
    scheme: str | None,
    tournament: str | None,
    add_up: bool,
    stage: str | None,
    game: str | None,
    columns: tuple[str, ...],
    points: tuple[str, ...],
    bye: str | None,
    cut: int | None,
    editions: tuple[str, ...],
    output: Path | None,
    as_json: bool,
) -> int:
    """A table for each tournament, from records, spreadsheets or the store.

    With no GAME it takes the whole store. It lists what it did not count, and why. The exit
    status is 2 if a table is incomplete or cannot be ranked, and 3 if a game was altered.

    \b
    Examples:
      tablelog standings results.xlsx --game spyrium --scheme 5321 --points 5,3,1 --cut 8
      tablelog standings --tournament "Winter Open" -o table.html
    """
    stated = Scoring.read(scheme, points, bye, cut, add_up=add_up)
    if output and output.suffix.lower() not in _FORMS:
        raise TablelogError(
            Message(
                "{output} must end in .html, .xlsx, .csv or .json, which picks the form",
                output=output,
            )
        )
    names = files_to_rank(games)
    if output:
        guard_output(output, inputs=map(file_of, (*names, *editions)))
    if not games and not options.sources().store_exists:
        raise TablelogError(Message("there is no store yet; name the records, or their folder"))
    wanted = Selection(tournament, stage)
    remarks: Sequence[Message] = ()
    try:
        if games or editions:  # The stored results are those under each game's own edition.
            defaults = Defaults(game, tournament, stage, columns)
            gathering = _gathered(games, names, editions, defaults)
            remarks = gathering.remarks
            found = rank(gathering.games, gathering.tournaments(), stated, wanted)
        else:
            found = _of_the_store(stated, wanted)
        _put_out(found, output, as_json)
    finally:  # last, since the games that are left out come first
        for remark in remarks:
            warn(remark)
    return _exit_status(found)


def _gathered(
    games: Sequence[str], names: Sequence[str], editions: Sequence[str], defaults: Defaults
) -> Gathering:
    gathering = Gathering(options.sources(), editions_by_game(editions), defaults)
    if not games:
        names = gathering.whole_store()
    named = set(games)
    for name in with_progress(names, len(names), Message("Reading")):
        gathering.take(name, named=name in named)
    gathering.settle_boards()
    return gathering


def _of_the_store(stated: Scoring, wanted: Selection) -> Tables:
    # slow: the event library
    from tablelog.service.listing import listing
    from tablelog.service.scorekeeping.stored_standings import stored_candidates, stored_standings

    with progress(Message("Reading events")) as report:
        store = options.sources().store
        games = stored_candidates(store, listing(store, report))
        return stored_standings(store, games, stated, wanted)


def _exit_status(found: Tables) -> int:
    reasons = {each.game.reason for omission in found.omissions for each in omission.games}
    if Reason.ALTERED in reasons:
        return _ALTERED
    if reasons or any(table.trouble for table in found.tables):
        return TablelogError.exit_status
    return 0


def _put_out(found: Tables, output: Path | None, as_json: bool) -> None:
    if not (output or as_json):
        _show(found)
        return
    for headline, games in found.omissions:
        say(headline, err=True, fg="red")
        for each in games:
            say("  " + shown(each.line(with_ids=True)), err=True, fg="red")
    if output:
        _write(found, output)
    if as_json:
        for table in found.tables:
            _emit(table)
    elif output:
        say_written(output)
    _warn_about(found)


def _write(found: Tables, output: Path) -> None:
    """A JSON file is for scripts, so like --json it is in English unless --lang is given."""
    suffix, asked = output.suffix.lower(), click.get_current_context().meta.get("language")
    with reading((asked or ENGLISH) if suffix == ".json" else options.language_of_a_page()):
        content = _FORMS[suffix](found)
    write_file(output, content)


def _emit(table: Standings) -> None:
    if trouble := table.trouble:
        error = {"code": trouble.code, "message": trouble.with_advice()}
        emit({"tournament": table.tournament_name, "error": error})
    for row in table.rows_as_json():
        emit(row)


def _show(found: Tables) -> None:
    omissions = found.omissions
    for headline, games in omissions:
        say_wrapped(headline, "! ", fg="red", bold=True)
        for each in games:
            say_wrapped(each.line(with_ids=True), "  ", 4, fg="red")
    for index, table in enumerate(found.tables):
        if index or omissions:
            say()
        if table.incomplete and len(found.tables) > 1:
            say_wrapped(pages.SEE_THE_TOP, "! ", fg="red")
        _show_table(table)
    _show_section(pages.unplaced_section(found, with_ids=True))


def _show_table(table: Standings) -> None:
    say(table.title, bold=True)
    for alert in table.alerts:
        say_wrapped(alert, "! ", fg="yellow")
    if table.trouble:
        say_wrapped(pages.why_not_ranked(table.trouble.with_advice()), "! ", fg="red")
    elif table.rows:
        say_table(*pages.cells_of(table))
    else:
        say(Message("No game counts yet."))
    for section in (pages.ties_section(table), *pages.sections_of(table, with_ids=True)):
        _show_section(section)


def _show_section(section: pages.Section) -> None:
    if section.lines:
        say("\n" + shown(section.heading), bold=True)
    for line in section.lines:
        say_wrapped(line, "  ", 4)


def _warn_about(found: Tables) -> None:
    unplaced = pages.unplaced_section(found, with_ids=True)
    for line in unplaced.headed_lines:
        warn(line)
    for table in found.tables:
        prefix = f"{shown(tournament_name(table.tournament))}: " if len(found.tables) > 1 else ""
        for notice in _notices(table):
            warn(prefix + shown(notice))


def _notices(table: Standings) -> Iterator[str]:
    if table.trouble:
        yield pages.why_not_ranked(table.trouble.with_advice())
    yield from table.alerts
    # The warnings come last, where they are seen.
    for section in reversed(pages.sections_of(table, with_ids=True)):
        if section.needs_attention:
            yield from section.headed_lines
