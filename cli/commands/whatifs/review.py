from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.commands.whatifs.whatif import RUNS, SEED, cores_option
from tablelog.cli.options import Command
from tablelog.cli.output_files import check_destination, where_saved, write_output
from tablelog.cli.render.output import emit, say, say_wrapped, with_progress
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import Ref
from tablelog.domain.messages import Message
from tablelog.replays.reviews.better_lines import better_lines
from tablelog.replays.reviews.review import StepRange, review
from tablelog.replays.reviews.story import Review
from tablelog.service.open_game import OpenGame
from tablelog.service.workers import Workers


@click.command("review", cls=Command)
@options.game_argument
@click.option("--seat", metavar="NAME", help="Review one player, by what they knew.")
@click.option("--from", "first", type=options.REF, help="Begin with this step or round.")
@click.option("--to", "last", type=options.REF, help="Stop after this step or round.")
@click.option("--all", "in_full", is_flag=True, help="Explain every mark, with its board.")
@click.option("--runs", type=RUNS, metavar="N", help="Playouts that measure each loss.")
@click.option("--seed", type=SEED, default=0, metavar="N", help="For other random numbers.")
@options.output_option
@click.option("--write", is_flag=True, help="Add the better lines to the game itself.")
@cores_option
@options.json_option
def command(
    game: str,
    seat: str | None,
    first: Ref | None,
    last: Ref | None,
    in_full: bool,
    runs: int | None,
    seed: int,
    output: Path | None,
    write: bool,
    cores: int | None,
    as_json: bool,
) -> None:
    """Tell the story of a game: winning chances, turning points and costly decisions.

    Each decision is weighed with only what its player knew at the time. With -o or --write, each
    better line becomes a branch, in the place of an earlier review's.

    \b
    Examples:
      tablelog review final.tlog
      tablelog review final.tlog --seat Ben --all
      tablelog review final.tlog --seat Ben --from r3 --to r4 -o reviewed.tlog
    """
    from tablelog.cli.render.review import say_review

    source = options.open_game(game, seat)
    check_reviewable(source)
    keeping = write or output is not None
    if write and source.is_stored:
        write = False  # a stored game is saved in the store
    check_destination(source, output, write)
    if keeping and source.secret:
        raise TablelogError(
            Message("better lines would show this seat's cards; write them after the game")
        )
    with Workers(cores) as workers:
        found = review(
            source.judgement.record,
            seat,
            viewer=source.viewer,
            branch=source.branch,
            source=game,
            steps=StepRange(first, last),
            seed=seed,
            runs=runs,
            map_jobs=workers.map,
            progress=partial(with_progress, label=Message("Reviewing")),
        )
    saved = None
    try:
        if keeping:
            edits, found = better_lines(source.whole, found)
            if edits or output:
                saved = write_output(source.edit_branches(*edits), output)
    finally:
        if not as_json:
            say_review(source.judgement, source.viewer, found, in_full=in_full)
    if as_json:
        emit({**found.as_json(), "saved": saved})
    elif saved:
        _say_saved(found, where_saved(source, output))


def check_reviewable(source: OpenGame) -> None:
    if source.secret and source.seat is None:
        raise TablelogError(
            Message(
                "this game is still running, so only a player's own review is possible; "
                "name them with --seat"
            )
        )


def _say_saved(found: Review, where: Message) -> None:
    say()
    if names := [mark.branch for mark in found.marks]:
        say_wrapped(Message("Saved in {where}, with {names:and}.", where=where, names=names))
    else:
        say_wrapped(Message("Saved in {where}, with no new branch.", where=where))
