from __future__ import annotations

import json
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, progress, say, say_table, warn, with_progress
from tablelog.domain.errors import TablelogError
from tablelog.projections.standings import Reason, Standings, read_scales
from tablelog.projections.summaries import Selection
from tablelog.replays.files import write_file
from tablelog.replays.headers import editions_by_game
from tablelog.replays.pages.standings import (
    cells_of,
    lists_of,
    standings_csv,
    standings_html,
    title_of,
)
from tablelog.service.sources import expanded
from tablelog.service.standings import named_game, standings_of, stored_games


@click.command("standings", cls=options.Command)
@click.argument("games", nargs=-1, metavar="[GAME]...")
@click.option("--scheme", required=True, type=click.Choice(["5321", "wins"]), help="How to score.")
@click.option("--tournament", help="Only the games of this tournament.")
@click.option("--stage", help="Only the games of this stage.")
@click.option(
    "--points", multiple=True, metavar="5,3,1", help="5321's points at one size of table."
)
@click.option(
    "--edition", "editions", multiple=True, metavar="FILE", help="Judge its game under this."
)
@click.option("-o", "--output", type=options.FILE, help="Write a .html, .csv or .json file.")
@options.json_option
def command(
    games: tuple[str, ...],
    scheme: str,
    tournament: str | None,
    stage: str | None,
    points: tuple[str, ...],
    editions: tuple[str, ...],
    output: Path | None,
    as_json: bool,
) -> int:
    """The tournament table, from files, folders or the store.

    With no GAME it takes the whole store. It lists what it did not count, and why.

    \b
    Examples:
      tablelog standings winter-open/ --scheme 5321 --points 5,3,1
      tablelog standings --tournament "Winter Open" --scheme wins -o table.html
    """
    scales, sources, names = read_scales(scheme, points), options.sources(), list(expanded(games))
    if not games and not sources.store_exists:
        raise TablelogError("there is no store yet; name the records, or their folder")
    if not games and editions:  # The stored results are those under each game's own edition.
        sources.only_stored, names = True, sources.stored_ids()
    by_game, reading = editions_by_game(editions), with_progress(names, len(names), "Reading")
    found = [named_game(sources, name, by_game) for name in reading]
    if not games and not editions:
        from tablelog.service.listing import listing  # slow: the event library

        with progress("Reading events") as report:
            found += stored_games(listing(sources.store, report))
    table = standings_of(found, scheme, scales, Selection(tournament, stage))
    lists = lists_of(table)
    if output:
        _save(table, output)
    if as_json:
        for row in table.as_json()["standings"]:
            emit(row)
    elif output:
        say(f"Wrote {output}.")
    else:
        _show(table, lists)
    for heading in ("Not counted", "Warnings") if as_json or output else ():
        for line in lists.get(heading, ()):
            warn(f"{heading}: {line}")
    nothing_read = {game.reason for game in table.left_out} == {Reason.UNREADABLE}
    return TablelogError.exit_status if nothing_read and not table.counted else 0


def _show(table: Standings, lists: dict[str, list[str]]) -> None:
    say(title_of(table), bold=True)
    say_table(*cells_of(table)) if table.rows else say("No game counts yet.")
    for heading, lines in lists.items():
        say(f"\n{heading}", bold=True)
        for line in lines:
            say(f"  {line}")


def _save(table: Standings, output: Path) -> None:

    match output.suffix.lower():
        case ".html":
            write_file(output, standings_html(table))
        case ".csv":
            write_file(output, standings_csv(table))
        case ".json":
            write_file(output, json.dumps(table.as_json()) + "\n")
        case _:
            raise TablelogError(f"{output} must end in .html, .csv or .json, which picks the form")
