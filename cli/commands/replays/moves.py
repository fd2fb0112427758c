from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.moments import chosen_position
from tablelog.cli.render.output import emit, say, warn
from tablelog.cli.render.steps import say_cards
from tablelog.domain.events.refs import Ref


@click.command("moves", cls=options.Command)
@options.game_argument
@options.moment_options
@options.viewer_options
@options.json_option
def command(
    game: str, before: Ref | None, after: Ref | None, seat: str | None, reveal: bool, as_json: bool
) -> None:
    """List the legal moves, as lines that act and --do accept.

    \b
    Examples:
      tablelog moves final.tlog --before r2.14
      tablelog moves k7m2x9q4ab --seat Ben
    """
    source = options.open_game(game, seat, reveal)
    judged = source.seen_judgement
    if judged.run.skipped_to_end and not (before or after):
        before = judged.line_of_play.step_at(
            len(judged.line_of_play.moments)
        )  # where `act` would go on
    position, _ = chosen_position(judged, before, after, source.viewer)
    moves = position.moves(seat)
    certain = position.is_certain_for(None if seat is None else source.viewer)
    if as_json:
        found = {"moves": list(map(str, moves)), "certain": certain, "to_move": position.to_move}
        emit({**found, "details": [move.as_json() for move in moves]})
        return
    for move in moves:
        say(move.text)
    say_cards(
        position.run.setup, (value for move in moves for value in move.fields.values()), err=True
    )
    if moves and not certain:
        why = "Give --seat NAME for a player's own." if source.secret and not seat else ""
        lacking = "all of the position" if position.run.holed else "every card"
        warn(f"These moves are only possible: not {lacking} is known. {why}".strip())
    elif not moves:
        waiting = ", ".join(position.to_move) or "a chance line or a new round"
        warn("The game is over." if position.finished else f"No move: waiting for {waiting}.")
