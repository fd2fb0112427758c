from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, progress, say
from tablelog.domain.text.phrases import counted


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
    with progress("Rebuilding") as report:
        games = rebuild(sources.store, report) if sources.store_exists else []
    results = sum(game.result is not None for game in games)
    if as_json:
        emit({"games": len(games), "results": results})
    else:
        say(f"Rebuilt {counted(len(games), 'game')} and {counted(results, 'result')}.")
