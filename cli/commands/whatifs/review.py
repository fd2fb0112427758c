from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.commands.whatifs.whatif import RUNS, SEED, cores_option, say_assumptions
from tablelog.cli.options import Command
from tablelog.cli.output_files import check_destination, write_output
from tablelog.cli.render.output import emit, say, say_wrapped, with_progress
from tablelog.cli.render.steps import named_in, say_cards
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import Ref
from tablelog.domain.messages import Message, plural
from tablelog.domain.rules.setup import Setup
from tablelog.replays.reviews.better_lines import better_lines
from tablelog.replays.reviews.review import StepRange, review
from tablelog.replays.reviews.story import Mark, Review
from tablelog.service.workers import Workers

_COSTLIEST = 5
_BOT_STEPS_SHOWN = 12
_INDENT = " " * 7


@click.command("review", cls=Command)
@options.game_argument
@click.option("--seat", required=True, metavar="NAME", help="Whose decisions to go through.")
@click.option("--from", "first", type=options.REF, help="Begin with this step or round.")
@click.option("--to", "last", type=options.REF, help="Stop after this step or round.")
@click.option("--all", "in_full", is_flag=True, help="Explain every mark, not only the costliest.")
@click.option("--runs", type=RUNS, metavar="N", help="Playouts that measure each loss.")
@click.option("--seed", type=SEED, default=0, metavar="N", help="For other random numbers.")
@options.output_option
@click.option("--write", is_flag=True, help="Add the better lines to the game itself.")
@cores_option
@options.json_option
def command(
    game: str,
    seat: str,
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
    """Find one player's costly decisions.

    Each is weighed with only what the player knew at the time. With -o or --write, each better
    line becomes a branch, in the place of an earlier review's.

    \b
    Examples:
      tablelog review final.tlog --seat Ben
      tablelog review final.tlog --seat Ben --from r3 --to r4 -o reviewed.tlog
    """
    source = options.open_game(game, seat)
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
            branch=source.branch,
            source=game,
            steps=StepRange(first, last),
            found=_say_found,
            seed=seed,
            runs=runs,
            map_jobs=workers.map,
            progress=partial(with_progress, label="Weighing decisions"),
        )
    saved = None
    try:
        if keeping:
            edits, found = better_lines(source.whole, found)
            if edits or output:
                saved = write_output(source.edit_branches(*edits), output)
    finally:
        if not as_json:
            _say_review(source.whole.setup, found, saved, in_full)
    if as_json:
        emit({**found.as_json(), "saved": saved})


def _say_found(mark: Mark) -> None:
    say(f"Found: {mark.step} `{mark.played}` loses about {mark.loss:.1f}", err=True, dim=True)


def _say_mark(setup: Setup, mark: Mark) -> None:
    say()
    say(f"{mark.step:<7}{mark.played}", bold=True)
    say_wrapped(f"loses {mark.loss:.1f} ± {mark.margin:.1f} points against {mark.better}", _INDENT)
    if mark.repeats:
        repeated = Message("The same move was better at {steps:and}.", steps=mark.repeats)
        say_wrapped(repeated, _INDENT)
    for reason in mark.why:
        say_wrapped(f"  {reason}", _INDENT)
    if mark.line:
        steps = list(mark.line[:_BOT_STEPS_SHOWN])
        if len(mark.line) > _BOT_STEPS_SHOWN:
            steps.append("...")
        say_wrapped(f"Bots go on: {'; '.join(steps)}", _INDENT)
    say(f"{_INDENT}Check: {mark.check}")
    say_cards(setup, named_in(setup, mark.played, mark.better))


def _say_review(setup: Setup, found: Review, saved: str | None, in_full: bool) -> None:
    title = plural(
        "{player}: {count} decision weighed, {costly} costly (seed {seed})",
        "{player}: {count} decisions weighed, {costly} costly (seed {seed})",
        count=found.weighed,
        player=found.seat,
        costly=len(found.marks),
        seed=found.seed,
    )
    say(title, bold=True)
    shown = len(found.marks) if in_full else _COSTLIEST
    for mark in found.marks[:shown]:
        _say_mark(setup, mark)
    if smaller := [f"{mark.step} ({mark.loss:.1f})" for mark in found.marks[shown:]]:
        say()
        say_wrapped(Message("Smaller, and told with --all: {marks:and}.", marks=smaller))
    for reason in dict.fromkeys(found.skipped.values()):
        steps = [step for step, why in found.skipped.items() if why == reason]
        say()
        say_wrapped(
            Message("Not weighed, because {reason}: {steps:and}.", reason=reason, steps=steps)
        )
    say_assumptions(found.assumptions)
    if saved:
        say()
        if names := [mark.branch for mark in found.marks]:
            say_wrapped(Message("Saved in {where}, with {names:and}.", where=saved, names=names))
        else:
            say_wrapped(f"Saved in {saved}, with no new branch.")
