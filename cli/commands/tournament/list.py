from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, progress, say, say_table
from tablelog.projections.summaries import GameResult, Selection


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
    from tablelog.service.listing import listing  # slow: the event library

    sources = options.sources()
    with progress("Reading events") as report:
        games = listing(sources.store, report) if sources.store_exists else []
    games = [game for game in games if not Selection(tournament, stage).excludes(game.summary)]
    if as_json:
        for game in games:
            emit(game.as_json())
    elif not games:
        say("No games are stored. `tablelog import` and `tablelog new` add some.")
    else:
        say_table(
            ("Id", "Game", "Table", "Players", "Verdict", "Won by"),
            [
                (
                    *(game.id or "", game.game),
                    " / ".join(filter(None, (game.tournament, game.stage, game.table))),
                    ", ".join(game.players),
                    game.verdict
                    + ("" if game.finished else f" (round {game.round})")
                    + ", open claim" * bool(claims),
                    ", ".join(game.winners) or _no_winner(result),
                )
                for game, result, _, claims, _ in games
            ],
        )


def _no_winner(result: GameResult | None) -> str:
    if result is None or len(result.outcomes) == 1:
        return ""
    return "(weighted)" if result.outcomes else "(void)"
