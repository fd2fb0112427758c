from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, progress, say, say_table
from tablelog.domain.messages import Message, in_context, listed
from tablelog.domain.tournament.labels import date_title, table_title
from tablelog.projections.summaries import DAMAGED, Listed, Selection
from tablelog.replays.audit.sentences import VERDICTS

_VERDICTS = {**VERDICTS, DAMAGED: Message("damaged")}
_HEADINGS = (
    Message("Id"),
    Message(in_context("kind of game", "Game")),
    Message("Table"),
    Message("Players"),
    Message("Verdict"),
    Message("Won by"),
)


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
        with progress(Message("Reading events")) as report:
            stored = listing(sources.store, report)
        games = games_as_shown(stored, Register(sources.store).tournaments)
    wanted = Selection(tournament, stage)
    games = [game for game in games if wanted.includes(game.summary)]
    if as_json:
        for game in games:
            emit(game.as_json())
    elif not games:
        say(Message("No games are stored. `tablelog import` and `tablelog new` add some."))
    else:
        say_table(_HEADINGS, list(map(_cells, games)))


def _cells(game: Listed) -> list[str]:
    summary = game.summary
    labels = [
        summary.tournament,
        table_title(summary.stage, summary.table),
        date_title(summary.date),
    ]
    return [
        summary.id or "",
        summary.game,
        listed(filter(None, labels), "commas"),
        ", ".join(summary.players),
        _verdict(game),
        _winners(game),
    ]


def _verdict(game: Listed) -> Message:
    verdict = _VERDICTS[game.summary.verdict]
    if not game.summary.finished:
        verdict = Message("{verdict} (round {round})", verdict=verdict, round=game.summary.round)
    return Message("{verdict}, open claim", verdict=verdict) if game.open_claims else verdict


def _winners(game: Listed) -> str:
    if game.taken_back:
        return Message("(taken back)")
    if game.summary.winners:
        return ", ".join(game.summary.winners)
    if game.result is None or len(game.result.outcomes) == 1:
        return ""
    return Message("(weighted)") if game.result.outcomes else Message("(void)")
