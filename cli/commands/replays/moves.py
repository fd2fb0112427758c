from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.moments import chosen_position
from tablelog.cli.render.output import emit, say, warn
from tablelog.cli.render.steps import say_cards
from tablelog.domain.events.refs import Ref
from tablelog.domain.messages import Message, joined
from tablelog.replays.position import Position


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
    if judged.run.omissions.skipped_to_end and not (before or after):
        line = judged.line_of_play
        before = line.step_at(len(line.moments))  # where `act` would go on
    position, _ = chosen_position(judged, before, after, source.viewer)
    moves = position.moves(seat)
    certain = position.is_certain_for(None if seat is None else source.viewer)
    if as_json:
        found = {"moves": list(map(str, moves)), "certain": certain, "to_move": position.to_move}
        emit({**found, "details": [move.as_json() for move in moves]})
        return
    for move in moves:
        say(move.text)
    named = [value for move in moves for value in move.fields.values()]
    say_cards(position.run.setup, named, err=True)
    if not moves:
        warn(_why_no_move(position))
    elif not certain:
        advice = (
            Message("Give --seat NAME for a player's own.") if source.secret and not seat else None
        )
        warn(joined([_why_only_possible(position), advice]))


def _why_no_move(position: Position) -> Message:
    if position.finished:
        return Message("The game is over.")
    if position.to_move:
        return Message("No move: waiting for {players:commas}.", players=position.to_move)
    return Message("No move: waiting for a chance line or a new round.")


def _why_only_possible(position: Position) -> Message:
    if position.run.omissions.rounds_with_holes:
        return Message("These moves are only possible: not all of the position is known.")
    return Message("These moves are only possible: not every card is known.")
