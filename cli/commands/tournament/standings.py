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
from tablelog.domain.tournament.points import SCHEMES, read_points, read_scales
from tablelog.domain.tournament.tournament import Tournament
from tablelog.projections.standings.copies import Candidate
from tablelog.projections.standings.counting import Reason
from tablelog.projections.standings.table import Scoring, Standings
from tablelog.projections.summaries import Selection
from tablelog.replays.pages import standings as pages
from tablelog.service.files.writing import is_same_file, write_file
from tablelog.service.headers import editions_by_game
from tablelog.service.scorekeeping.deliveries import files_named
from tablelog.service.scorekeeping.standings import Gathering
from tablelog.service.sheets.kinds import is_table_of_standings
from tablelog.service.sheets.results import Defaults
from tablelog.service.sources import file_of

_FORMS: dict[str, Callable[[Standings], str | bytes]] = {
    ".html": pages.standings_html,
    ".csv": pages.standings_csv,
    ".xlsx": pages.standings_xlsx,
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
    stated = Scoring(
        scheme, read_scales(scheme, points), None if bye is None else read_points(bye), cut
    )
    if output and output.suffix.lower() not in _FORMS:
        raise TablelogError(
            f"{output} must end in .html, .xlsx, .csv or .json, which picks the form"
        )
    names = [name for name in files_named(games) if name in games or not _is_earlier(name, output)]
    if output:
        guard_output(output, inputs=map(file_of, (*names, *editions)))
    table = _gathered(games, names, editions, Defaults(game, tournament, stage), stated)
    lists = pages.lists_of(table)
    if output:
        write_file(output, _FORMS[output.suffix.lower()](table))
    if as_json:
        for row in table.rows:
            emit(table.row_as_json(row))
    elif output:
        say_written(output)
    else:
        _show(table, lists)
    if as_json or output:
        for alert in table.alerts:
            warn(alert)
        for heading in ("Not counted", "Warnings"):
            for line in lists.get(heading, ()):
                warn(f"{heading}: {line}")
    nothing_read = {game.reason for game in table.left_out} == {Reason.UNREADABLE}
    return TablelogError.exit_status if nothing_read and not table.counted else 0


def _is_earlier(name: str, output: Path | None) -> bool:
    """Yesterday's table may well lie in the folder, and is no input."""
    return output is not None and is_same_file(Path(name), output) and is_table_of_standings(output)


def _gathered(
    games: Sequence[str],
    names: Sequence[str],
    editions: Sequence[str],
    given: Defaults,
    stated: Scoring,
) -> Standings:
    sources = options.sources()
    if not games and not sources.store_exists:
        raise TablelogError("there is no store yet; name the records, or their folder")
    if not games and editions:  # The stored results are those under each game's own edition.
        sources.only_stored, names = True, sources.stored_ids()
    gathering, stored = Gathering(sources, editions_by_game(editions), given), list[Tournament]()
    for name in with_progress(names, len(names), "Reading"):
        gathering.take(name, named=name in games)
    if not games or gathering.has_stored:
        from tablelog.service.listing import listing  # slow: the event library
        from tablelog.service.scorekeeping.tournaments import Register

        stored += Register(sources.store).tournaments
        with progress("Reading events") as report:
            gathering.games += map(
                Candidate.of, () if games or editions else listing(sources.store, report)
            )
    for remark in gathering.remarks:
        warn(remark)
    wanted = Selection(given.tournament, given.stage)
    return Standings(gathering.games, gathering.tournaments(stored), stated, wanted)


def _show(table: Standings, lists: dict[str, list[str]]) -> None:
    say(table.title, bold=True)
    for alert in table.alerts:
        say_wrapped(alert, "! ", fg="yellow")
    say_table(*pages.cells_of(table)) if table.rows else say("No game counts yet.")
    ties = {
        "Ties": list(
            dict.fromkeys(table.why[r.player] for r in table.rows if r.player in table.why)
        )
    }
    for heading, lines in (ties | lists).items():
        if lines:
            say(f"\n{heading}", bold=True)
        for line in lines:
            say_wrapped(line, "  ", 4)
