from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.commands.whatifs.whatif import RUNS, SEED, cores_option, say_assumptions
from tablelog.cli.options import Command
from tablelog.cli.render.output import emit, say, say_wrapped, with_progress
from tablelog.cli.render.steps import named_in, say_cards
from tablelog.cli.saving import check_destination, save
from tablelog.domain.errors import TablelogError
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import counted, listed
from tablelog.replays.simulation.review import Review, review, with_better_lines


@click.command("review", cls=Command)
@options.game_argument
@click.option("--seat", required=True, metavar="NAME", help="Whose decisions to go through.")
@click.option("--runs", type=RUNS, metavar="N", help="Playouts that measure each loss.")
@click.option("--seed", type=SEED, default=0, metavar="N", help="For other random numbers.")
@options.output_option
@click.option("--write", is_flag=True, help="Add the better lines to the game itself.")
@cores_option
@options.json_option
def command(
    game: str,
    seat: str,
    runs: int | None,
    seed: int,
    output: Path | None,
    write: bool,
    cores: int | None,
    as_json: bool,
) -> None:
    """Find one player's costly decisions.

    Each is weighed with only what the player knew at the time. With -o or --write, each better
    move becomes a branch with a note.

    \b
    Examples:
      tablelog review final.tlog --seat Ben
      tablelog review final.tlog --seat Ben -o reviewed.tlog
    """
    source = options.open_game(game, seat)
    keeping = write or output is not None
    if write and source.stored:
        write = False  # a stored game is saved in the store
    check_destination(source, output, write)
    if keeping and source.secret:
        raise TablelogError("better lines would show this seat's cards; write them after the game")
    found = review(
        source.judgement.record,
        seat,
        branch=source.branch,
        seed=seed,
        runs=runs,
        cores=cores,
        progress=partial(with_progress, label="Weighing decisions"),
    )
    saved = None
    try:
        if output or (keeping and found.marks):
            saved = save(source, lambda record: with_better_lines(record, found), output, write)
    finally:
        if not as_json:
            _say_review(source.whole.setup, found, saved)
    if as_json:
        emit({**found.as_json(), "saved": saved})


def _say_review(setup: Setup, found: Review, saved: str | None) -> None:
    weighed = counted(found.weighed, "decision")
    costly = len(found.marks)
    say(f"{found.seat}: {weighed} weighed, {costly} costly (seed {found.seed})", bold=True)
    for mark in found.marks:
        say()
        say(f"{mark.step:<7}{mark.played}")
        say(f"{'':7}loses {mark.loss:.1f} ± {mark.margin:.1f} points against {mark.better}")
        say_cards(setup, named_in(setup, mark.played, mark.better))
    for reason in dict.fromkeys(found.skipped.values()):
        steps = [step for step, why in found.skipped.items() if why == reason]
        say()
        say_wrapped(f"Not weighed, because {reason}: {listed(steps)}.")
    say_assumptions(found.assumptions)
    if saved:
        names = listed([mark.branch for mark in found.marks]) if found.marks else "no new branch"
        say()
        say_wrapped(f"Saved in {saved}, with {names}.")
