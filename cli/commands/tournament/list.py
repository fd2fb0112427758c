from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, progress, say, say_table
from tablelog.domain.tournament.labels import table_title
from tablelog.projections.summaries import Listed, Selection


@click.command("list", cls=options.Command)
@click.option("--tournament", help="Only the games of this tournament.")
@click.option("--stage", help="Only the games of this stage.")
@options.json_option
def command(tournament: str | None, stage: str | None, as_json: bool) -> None:
    """List the stored games, oldest first.

    \b
    Examples:
      tablelog list
      tablelog list --tournament "Winter Open" --json
    """
    # slow: the event library
    from tablelog.service.listing import listing
    from tablelog.service.scorebook.register import Register, games_as_shown

    sources, games = options.sources(), []
    if sources.store_exists:
        with progress("Reading events") as report:
            stored = listing(sources.store, report)
        games = games_as_shown(stored, Register(sources.store).tournaments)
    wanted = Selection(tournament, stage)
    games = [game for game in games if wanted.includes(game.summary)]
    if as_json:
        for game in games:
            emit(game.as_json())
    elif not games:
        say("No games are stored. `tablelog import` and `tablelog new` add some.")
    else:
        say_table(("Id", "Game", "Table", "Players", "Verdict", "Won by"), list(map(_cells, games)))


def _cells(game: Listed) -> list[str]:
    summary = game.summary
    labels = [summary.tournament, table_title(summary.stage, summary.table), summary.date]
    return [
        summary.id or "",
        summary.game,
        ", ".join(filter(None, labels)),
        ", ".join(summary.players),
        _verdict(game),
        _winners(game),
    ]


def _verdict(game: Listed) -> str:
    verdict = game.summary.verdict
    if not game.summary.finished:
        verdict = f"{verdict} (round {game.summary.round})"
    return f"{verdict}, open claim" if game.open_claims else verdict


def _winners(game: Listed) -> str:
    if game.taken_back:
        return "(taken back)"
    if game.summary.winners:
        return ", ".join(game.summary.winners)
    if game.result is None or len(game.result.outcomes) == 1:
        return ""
    return "(weighted)" if game.result.outcomes else "(void)"
