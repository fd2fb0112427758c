"""`tablelog whatif`, and the options that all commands with bots share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from math import ceil, isfinite

import click

from tablelog.cli import options
from tablelog.cli.options import REF, Command
from tablelog.cli.render.output import (
    emit,
    say,
    say_table,
    say_wrapped,
    showable,
    width_of,
    with_progress,
)
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import Ref
from tablelog.domain.messages import Message, in_context, number, plural, template
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.unsettled import UnsettledError
from tablelog.replays.position import position_before
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.trial import MOST_RUNS, chosen_seed
from tablelog.replays.simulation.whatif import Played, Shift, WhatIf, what_if
from tablelog.service.other_edition import position_under
from tablelog.service.workers import Workers

SEED = click.IntRange(0, 2**63 - 1)
RUNS = click.IntRange(1, MOST_RUNS)
cores_option = click.option(
    "--cores", type=click.IntRange(1, 256), metavar="N", help="Use this many; by default all."
)
policy_option = click.option(
    "--policy",
    "policies",
    multiple=True,
    metavar="[NAME=]POLICY",
    help="greedy (the default), planner, search or random, for all or one player. May repeat.",
)


@click.command("whatif", cls=Command)
@options.game_argument
@click.option("--before", type=REF, required=True, help="The step to play otherwise.")
@click.option(
    "--do",
    "lines",
    multiple=True,
    metavar="LINE",
    help="A move to make instead, or a declaration before it; may repeat.",
)
@click.option("--runs", type=RUNS, default=1000, metavar="N", help="Playouts; 1000 by default.")
@click.option("--seed", type=SEED, metavar="N", help="The same seed gives the same figures.")
@click.option(
    "--luck",
    type=click.Choice(["same", "new"], case_sensitive=False),
    default="same",
    help="Later deals and markets as recorded (the default), or drawn afresh.",
)
@policy_option
@click.option("--edition", metavar="NAME|FILE", help="Other figures, which hold from that step on.")
@click.option("--typical", is_flag=True, help="Give one of the lines that bots played, too.")
@options.viewer_options
@cores_option
@options.json_option
def command(
    game: str,
    before: Ref,
    lines: tuple[str, ...],
    runs: int,
    seed: int | None,
    luck: str,
    policies: tuple[str, ...],
    edition: str | None,
    typical: bool,
    seat: str | None,
    reveal: bool,
    cores: int | None,
    as_json: bool,
) -> None:
    """Weigh another move against the one really made.

    Bots play both out many times, on the same random numbers. Without --do they play on from
    the position itself.

    \b
    Examples:
      tablelog whatif final.tlog --before r2.15 --do "Ben: play green 7"
      tablelog whatif final.tlog --before r2.15 --do "Ben: play green 7" --seat Ben --luck new
      tablelog whatif final.tlog --before r3 --runs 5000 --seed 1
      tablelog whatif final.tlog --before r3 --edition dearer-mines.toml
    """
    source = options.open_game(game, seat, reveal)
    position = position_before(source.judgement, before, source.viewer)
    if edition:
        position = position_under(position, edition)
    setup = position.run.setup
    try:
        with Workers(cores) as workers:
            result = what_if(
                position,
                lines,
                Lineup(setup, policies_of(setup, policies)),
                runs=runs,
                seed=chosen_seed(seed),
                luck=luck,
                typical=typical,
                map_jobs=workers.map,
                progress=partial(with_progress, label=Message("Playing out")),
            )
    except UnsettledError as error:
        if not error.lines:
            raise
        if error.opening:  # --do cannot reach the top of the round.
            advice = template("{problem}. Write those lines into the record.")
        else:
            advice = template(
                "{problem}. Give each with --do ahead of the move, or write it just above the step."
            )
        message = Message(advice, problem=error.message)
        raise TablelogError(message) from None
    if as_json:
        viewer = None if seat is None else setup.players[source.viewer]
        emit({"before": str(before), "seat": viewer, **result.as_json()})
    else:
        _say_result(before, result)


def policies_of(setup: Setup, policies: Iterable[str]) -> dict[str, str]:
    """Each text is `NAME=POLICY`, or `POLICY` for everyone who is not named."""
    chosen = {}
    for text in policies:
        name, _, policy = text.rpartition("=")
        chosen[name] = policy
    everyone = dict.fromkeys(setup.players, chosen.pop("", "greedy"))
    return everyone | chosen


def say_assumptions(sentences: Iterable[str]) -> None:
    say()
    say(Message("Assumptions"), bold=True)
    for sentence in sentences:
        say_wrapped(sentence, "  - ")


def _say_result(before: Ref, result: WhatIf) -> None:
    outcome = result.given.outcome
    say(
        plural(
            "Before {ref}: {count} run, seed {seed}",
            "Before {ref}: {count} runs, seed {seed}",
            count=outcome.runs,
            ref=str(before),
            seed=outcome.seed,
        )
    )
    given = Message("What if: {moves:semicolons}", moves=result.given.moves)
    _say_played(given if result.given.moves else Message("As it stands"), result.given)
    if result.real:
        _say_played(
            Message("Really played: {moves:semicolons}", moves=result.real.moves), result.real
        )
        _say_difference(result.shifts)
    elif result.given.moves:
        say()
        say(Message("No move really made can be set beside it."))
    if outcome.typical:
        say()
        say(Message("A typical line, played by bots"), bold=True)
        say("\n".join(f"  {line}" for line in outcome.typical))
    say_assumptions(result.assumptions)


def _say_played(title: str, played: Played) -> None:
    rows = [
        (
            name,
            _with_error(number(own.win, "7.1%"), 100 * own.win_error),
            _with_error(number(own.mean_score, "6.1f"), own.score_error),
        )
        for name, own in played.outcome.players.items()
    ]
    _say_table(title, rows)


def _say_difference(shifts: Mapping[str, Mapping[str, Shift]]) -> None:
    rows = []
    for name, own in shifts.items():
        win, score = own["win"], own["mean_score"]
        rows.append(
            (
                name,
                _with_error(number(win.mean, "+7.1%"), 100 * win.error),
                _with_error(number(score.mean, "+6.1f"), score.error),
            )
        )
    _say_table(Message("Difference (what if, less really played)"), rows)
    say()
    if names := [name for name, own in shifts.items() if own["win"].beyond_noise]:
        say_wrapped(
            Message(
                "The difference in chance of winning is more than noise for {players:and}.",
                players=names,
            )
        )
    else:
        say_wrapped(Message("The difference in chance of winning is within the noise."))
    if names := [name for name, own in shifts.items() if own["mean_score"].beyond_noise]:
        say_wrapped(
            Message(
                "The difference in mean score is more than noise for {players:and}.", players=names
            )
        )
    else:
        say_wrapped(Message("The difference in mean score is within the noise."))


def _say_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    say()
    say(title, bold=True)
    wins = showable(Message(in_context("heading", "wins"))).rjust(width_of(number(1, "7.1%")))
    say_table(["", wins, "  " + showable(Message("mean score"))], rows)


def _with_error(figure: Message, error: float) -> str:
    """The error is rounded up, so that a small one does not read as none."""
    margin = number(ceil(round(error * 10, 6)) / 10, ".1f") if isfinite(error) else "?"
    return f"{showable(figure)} ± {showable(margin)}"
