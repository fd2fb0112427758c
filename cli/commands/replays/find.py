from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, warn
from tablelog.cli.render.steps import say_frame
from tablelog.domain.messages import Message, joined
from tablelog.replays.search import find


@click.command("find", cls=options.Command)
@options.game_argument
@click.argument("words", nargs=-1)
@click.option("--player", metavar="NAME", help="Steps of this player.")
@click.option("--round", "round_number", type=int, metavar="N", help="Steps of this round.")
@click.option("--card", help="Steps about this card; `mine` finds mine-1 and mine-2.")
@options.viewer_options
@options.json_option
def command(
    game: str,
    words: tuple[str, ...],
    player: str | None,
    round_number: int | None,
    card: str | None,
    seat: str | None,
    reveal: bool,
    as_json: bool,
) -> None:
    """Find steps from a description, each with its arithmetic.

    \b
    Examples:
      tablelog find final.tlog --card mine
      tablelog find final.tlog "round 3, when Cleo bought the mine"
    """
    source = options.open_game(game, seat, reveal)
    found = find(
        source.judgement,
        source.viewer,
        player=player,
        round_number=round_number,
        card=card,
        description=" ".join(words),
    )
    for frame in found.frames:
        if as_json:
            emit(frame.as_json())
        else:
            say_frame(frame, alone=True)
    if not found.frames:
        warn(joined([Message("No step fits that."), *source.judgement.run.gaps]))
    elif found.unused_words:
        unused = list(map(repr, found.unused_words))
        warn(Message("These fit best, but none fits {words:or}.", words=unused))
