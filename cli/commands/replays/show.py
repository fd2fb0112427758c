from __future__ import annotations

from itertools import groupby

import click

from tablelog.cli import options
from tablelog.cli.moments import chosen_position
from tablelog.cli.render.odds import odds_of, say_odds
from tablelog.cli.render.output import emit, say, say_after, say_wrapped
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import Ref
from tablelog.domain.messages import Message
from tablelog.domain.referee.run import Run
from tablelog.replays.audit.plain_words import ref_label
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
        raise TablelogError(
            Message("--odds needs --seat: the odds depend on what that player has seen")
        )
    source = options.open_game(game, seat, reveal)
    position, step = chosen_position(source.judgement, before, after, source.viewer)
    run, board = position.run, position.board
    found = {"step": step, "state": board.state, "scores": board.scores, "finished": board.finished}
    if odds:
        seen = chosen_position(source.seen_judgement, before, after, source.viewer)[0]
        found["odds"] = chances = odds_of(seen, source.viewer)
    if as_json:
        emit({**found, "score_sheet": position.score_sheet()})
        return
    from tablelog.cli.render.boards import console, draw_board

    screen = console()
    name = source.name
    if before:
        say(Message("{game}, before {ref}", game=name, ref=ref_label(before)))
    elif not after and run.table.round in run.omissions.rounds_with_holes:
        # That may lie well past its last written step.
        say(Message("{game}, at the end of the record", game=name))
    elif after or step:
        say(Message("{game}, after {ref}", game=name, ref=ref_label(after or step)))
    else:
        say(Message("{game}, after the start", game=name))
    screen.print(draw_board(board, screen.width))
    if sheet:
        _say_score_sheet(run)
    label = Message("Final totals:") if board.finished else Message("Totals:")
    say_after(label, totals(board.scores), bold=True)
    if odds:
        say_odds(chances)


def _say_score_sheet(run: Run) -> None:
    items = run.rules.scoring.score_sheet(run.table, run.finished)
    for number, of_the_round in groupby(items, key=lambda item: item.facts["round"]):
        if number:
            say(Message("Points of round {round}", round=number), bold=True)
        else:
            say(Message("Points at the end"), bold=True)
        for item in of_the_round:
            say_wrapped(run.rules.messages.describe(run.setup, item), "  ")
