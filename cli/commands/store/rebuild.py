from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, progress, say, warn
from tablelog.domain.messages import Message, plural
from tablelog.projections.summaries import DAMAGED


@click.command("rebuild", cls=options.Command)
@options.json_option
def command(as_json: bool) -> None:
    """Make the store's lists of games and results again from its events.

    \b
    Example:
      tablelog rebuild --store winter-open.sqlite
    """
    from tablelog.service.listing import rebuild  # slow: the event library

    sources = options.sources()
    with progress(Message("Rebuilding")) as report:
        games = rebuild(sources.store, report) if sources.store_exists else []
    results = sum(game.result is not None for game in games)
    damaged = [game.summary.id for game in games if game.summary.verdict == DAMAGED]
    for game_id in damaged:
        warn(
            Message(
                "Warning: {game} is damaged, and set aside. `export` gives what can be read of it.",
                game=game_id,
            )
        )
    if as_json:
        emit({"games": len(games), "results": results, "damaged": damaged})
    else:
        say(
            Message(
                "Rebuilt {games} and {results}.",
                games=plural("{count} game", "{count} games", count=len(games)),
                results=plural("{count} result", "{count} results", count=results),
            )
        )
