from __future__ import annotations

import json
from collections.abc import Callable, Sequence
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
from tablelog.domain.messages import Message
from tablelog.domain.tournament.points import SCHEMES
from tablelog.projections.standings.table import Scoring, Standings, rank
from tablelog.projections.summaries import Selection
from tablelog.replays.pages import standings as pages
from tablelog.service.files.writing import write_file
from tablelog.service.headers import editions_by_game
from tablelog.service.scorekeeping.standings import Gathering, files_to_rank
from tablelog.service.sheets.results import Defaults
from tablelog.service.sheets.writing import standings_csv, standings_xlsx
from tablelog.service.sources import file_of

_FORMS: dict[str, Callable[[Standings], str | bytes]] = {
    ".html": pages.standings_html,
    ".csv": standings_csv,
    ".xlsx": standings_xlsx,
    ".json": lambda table: json.dumps(table.as_json()) + "\n",
}


@click.command("standings", cls=options.Command)
@options.games_argument
@click.option("--scheme", type=click.Choice(SCHEMES), help="By default the tournament's own.")
@click.option("--tournament", help="Only the games of this tournament.")
@click.option("--stage", help="Only the games of this stage.")
@click.option("--game", metavar="GAMENAME", help="For a spreadsheet that does not say.")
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
    stage: str | None,
    game: str | None,
    points: tuple[str, ...],
    bye: str | None,
    cut: int | None,
    editions: tuple[str, ...],
    output: Path | None,
    as_json: bool,
) -> int:
    """The tournament table, from records, spreadsheets or the store.

    With no GAME it takes the whole store. It lists what it did not count, and why.

    \b
    Examples:
      tablelog standings results.xlsx --game spyrium --scheme 5321 --points 5,3,1 --cut 8
      tablelog standings --tournament "Winter Open" -o table.html
    """
    stated = Scoring.read(scheme, points, bye, cut)
    if output and output.suffix.lower() not in _FORMS:
        raise TablelogError(
            Message(
                "{output} must end in .html, .xlsx, .csv or .json, which picks the form",
                output=output,
            )
        )
    names = files_to_rank(games, output)
    if output:
        guard_output(output, inputs=map(file_of, (*names, *editions)))
    if not games and not options.sources().store_exists:
        raise TablelogError(Message("there is no store yet; name the records, or their folder"))
    wanted = Selection(tournament, stage)
    if games or editions:  # The stored results are those under each game's own edition.
        gathering = _gathered(games, names, editions, Defaults(game, tournament, stage))
        table = rank(gathering.games, gathering.tournaments(), stated, wanted)
    else:
        table = _of_the_store(stated, wanted)
    if output:
        write_file(output, _FORMS[output.suffix.lower()](table))
    if as_json:
        for row in table.rows_as_json():
            emit(row)
    elif output:
        say_written(output)
    else:
        _show(table)
    if as_json or output:
        _warn_about(table)
    return TablelogError.exit_status if table.is_all_unreadable else 0


def _gathered(
    games: Sequence[str], names: Sequence[str], editions: Sequence[str], defaults: Defaults
) -> Gathering:
    gathering = Gathering(options.sources(), editions_by_game(editions), defaults)
    if not games:
        names = gathering.whole_store()
    named = set(games)
    for name in with_progress(names, len(names), "Reading"):
        gathering.take(name, named=name in named)
    for remark in gathering.remarks:
        warn(remark)
    return gathering


def _of_the_store(stated: Scoring, wanted: Selection) -> Standings:
    # slow: the event library
    from tablelog.service.scorekeeping.stored_standings import stored_candidates, stored_standings

    with progress("Reading events") as report:
        store = options.sources().store
        return stored_standings(store, stored_candidates(store, progress=report), stated, wanted)


def _show(table: Standings) -> None:
    say(table.title, bold=True)
    for alert in table.alerts:
        say_wrapped(alert, "! ", fg="yellow")
    if table.rows:
        say_table(*pages.cells_of(table))
    else:
        say("No game counts yet.")
    for section in (pages.ties_section(table), *pages.sections_of(table)):
        if section.lines:
            say(f"\n{section.heading}", bold=True)
        for line in section.lines:
            say_wrapped(line, "  ", 4)


def _warn_about(table: Standings) -> None:
    for alert in table.alerts:
        warn(alert)
    for section in reversed(pages.sections_of(table)):  # the warnings last, where they are seen
        if section.needs_attention:
            for line in section.lines:
                warn(f"{section.heading}: {line}")
