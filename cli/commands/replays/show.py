from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.moments import chosen_position
from tablelog.cli.render.odds import odds_of, say_odds
from tablelog.cli.render.output import emit, say, say_wrapped
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import Ref
from tablelog.replays.audit.sentences import totals


@click.command("show", cls=options.Command)
@options.game_argument
@options.moment_options
@options.viewer_options
@click.option("--odds", is_flag=True, help="With --seat: the chance of each final count.")
@click.option("--sheet/--no-sheet", default=True, help="Itemise the points, or leave that out.")
@options.json_option
def command(
    game: str,
    before: Ref | None,
    after: Ref | None,
    seat: str | None,
    reveal: bool,
    odds: bool,
    sheet: bool,
    as_json: bool,
) -> None:
    """Draw the board and the itemised scores; at the end by default.

    \b
    Examples:
      tablelog show final.tlog --after r2
      tablelog show final.tlog --before r2.14 --seat Ben --odds
    """
    if odds and seat is None:
        raise TablelogError("--odds needs --seat: the odds depend on what that player has seen")
    source = options.open_game(game, seat, reveal)
    position, step = chosen_position(source.judgement, before, after, source.viewer)
    run, state = position.run, position.state(source.viewer)
    found = {"step": step, "state": state, "scores": position.scores, "finished": run.finished}
    if odds:
        seen = chosen_position(source.seen_judgement, before, after, source.viewer)[0]
        found["odds"] = chances = odds_of(seen, source.viewer)
    if as_json:
        emit({**found, "score_sheet": position.score_sheet()})
        return
    from tablelog.cli.render.boards import board, console

    screen = console()
    moment = f"before {before}" if before else f"after {after or step or 'the start'}"
    if not (before or after) and run.table.round in run.holed:
        moment = "at the end of the record"  # which may lie well past its last written step
    say(f"{source.name}, {moment}")
    screen.print(board(run.rules.name, state, position.scores, screen.width))
    heading = None
    for item in run.rules.scoring.score_sheet(run.table, run.finished) if sheet else ():
        if (number := item.facts["round"] or 0) != heading:
            heading = number
            say(f"Points of round {number}" if number else "Points at the end", bold=True)
        say_wrapped(run.rules.messages.describe(run.setup, item), "  ")
    say_wrapped(
        totals(position.scores), "Final totals: " if run.finished else "Totals: ", bold=True
    )
    if odds:
        say_odds(chances)
