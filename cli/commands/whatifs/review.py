from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.commands.whatifs.whatif import RUNS, SEED, cores_option, say_assumptions
from tablelog.cli.options import Command
from tablelog.cli.render.output import emit, say, say_wrapped, with_progress
from tablelog.cli.render.steps import named_in, say_cards
from tablelog.cli.saving import check_destination, save_edits
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import Ref
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import counted, listed
from tablelog.replays.reviews.better_lines import better_lines
from tablelog.replays.reviews.review import Mark, Range, Review, review

_COSTLIEST = 5
_LINE = 12  # steps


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
    if write and source.stored:
        write = False  # a stored game is saved in the store
    check_destination(source, output, write)
    if keeping and source.secret:
        raise TablelogError("better lines would show this seat's cards; write them after the game")
    found = review(
        source.judgement.record,
        seat,
        branch=source.branch,
        source=game,
        steps=Range(first, last),
        found=_say_found,
        seed=seed,
        runs=runs,
        cores=cores,
        progress=partial(with_progress, label="Weighing decisions"),
    )
    saved = None
    try:
        if keeping:
            edits, found = better_lines(source.whole, found)
            saved = save_edits(source, edits, output, write)[1] if edits or output else None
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
    told = [
        f"loses {mark.loss:.1f} ± {mark.margin:.1f} points against {mark.better}",
        *[f"The same move was better at {listed(mark.repeats)}."] * bool(mark.repeats),
        *(f"  {reason}" for reason in mark.why),
        *[f"Bots go on: {'; '.join(mark.line[:_LINE])}{'; ...' * (len(mark.line) > _LINE)}"]
        * bool(mark.line),
    ]
    for sentence in told:
        say_wrapped(sentence, " " * 7)
    say(f"{'':7}Check: {mark.check}")
    say_cards(setup, named_in(setup, mark.played, mark.better))


def _say_review(setup: Setup, found: Review, saved: str | None, in_full: bool) -> None:
    weighed, shown = counted(found.weighed, "decision"), None if in_full else _COSTLIEST
    say(
        f"{found.seat}: {weighed} weighed, {len(found.marks)} costly (seed {found.seed})", bold=True
    )
    for mark in found.marks[:shown]:
        _say_mark(setup, mark)
    if smaller := found.marks[shown or len(found.marks) :]:
        say()
        say_wrapped(
            f"Smaller, and told with --all: {listed(f'{m.step} ({m.loss:.1f})' for m in smaller)}."
        )
    for reason in dict.fromkeys(found.skipped.values()):
        steps = [step for step, why in found.skipped.items() if why == reason]
        say()
        say_wrapped(f"Not weighed, because {reason}: {listed(steps)}.")
    say_assumptions(found.assumptions)
    if saved:
        names = listed([mark.branch for mark in found.marks]) if found.marks else "no new branch"
        say()
        say_wrapped(f"Saved in {saved}, with {names}.")
