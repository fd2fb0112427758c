"""`tablelog whatif`, and the options that all commands with bots share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from math import ceil, isfinite

import click

from tablelog.cli import options
from tablelog.cli.options import REF, Command
from tablelog.cli.render.output import emit, say, say_table, say_wrapped, with_progress
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import Ref
from tablelog.domain.rules.bot import UnsettledError
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import counted, listed
from tablelog.replays.position import position_before
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.trial import chosen_seed
from tablelog.replays.simulation.whatif import Played, WhatIf, what_if

SEED = click.IntRange(0, 2**63 - 1)
RUNS = click.IntRange(1, 1_000_000)
cores_option = click.option(
    "--cores", type=click.IntRange(1, 256), metavar="N", help="Use this many; by default all."
)
policy_option = click.option(
    "--policy",
    "policies",
    multiple=True,
    metavar="[NAME=]POLICY",
    help="planner, greedy (the default) or random, for all or for one player. May repeat.",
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
    """
    source = options.open_game(game, seat, reveal)
    try:
        result = what_if(
            position_before(source.judgement, before, source.viewer),
            lines,
            lineup_of(source.record.setup, policies),
            runs=runs,
            seed=chosen_seed(seed),
            luck=luck,
            typical=typical,
            cores=cores,
            progress=partial(with_progress, label="Playing out"),
        )
    except UnsettledError as error:
        if not error.lines:
            raise
        where = "Give each with --do ahead of the move, or write it just above the step."
        raise TablelogError(f"{error}. {where}") from None
    if as_json:
        viewer = None if seat is None else source.record.setup.players[source.viewer]
        emit({"before": str(before), "seat": viewer, **result.as_json()})
    else:
        _say_result(before, result)


def lineup_of(setup: Setup, policies: Iterable[str]) -> Lineup:
    chosen = {name: policy for name, _, policy in (text.rpartition("=") for text in policies)}
    everyone = dict.fromkeys(setup.players, chosen.pop("", "greedy"))
    return Lineup(setup, everyone | chosen)


def say_assumptions(sentences: Iterable[str]) -> None:
    say()
    say("Assumptions", bold=True)
    for sentence in sentences:
        say_wrapped(sentence, "  - ")


def _say_result(before: Ref, result: WhatIf) -> None:
    outcome = result.given.outcome
    say(f"Before {before}: {counted(outcome.runs, 'run')}, seed {outcome.seed}")
    _say_line("What if:" if result.given.moves else "As it stands", result.given)
    if result.real:
        _say_line("Really played:", result.real)
        rows = {name: (*c["win"], *c["mean_score"]) for name, c in result.shifts.items()}
        _say_table("Difference (what if, less really played)", rows, "+")
        say()
        for figure, words in (("win", "chance of winning"), ("mean_score", "mean score")):
            moved = [name for name, c in result.shifts.items() if c[figure].beyond_noise]
            verdict = f"more than noise for {listed(moved)}" if moved else "within the noise"
            say_wrapped(f"The difference in {words} is {verdict}.")
    elif result.given.moves:
        say()
        say("No move really made can be set beside it.")
    if outcome.typical:
        say("\nA typical line, played by bots", bold=True)
        say("\n".join(f"  {line}" for line in outcome.typical))
    say_assumptions(result.assumptions)


def _say_line(title: str, line: Played) -> None:
    players = line.outcome.players.items()
    rows = {name: (c.win, c.win_error, c.mean_score, c.score_error) for name, c in players}
    _say_table(f"{title} {'; '.join(line.moves)}".strip(), rows, "")


def _say_table(title: str, rows: Mapping[str, Sequence[float]], sign: str) -> None:
    cells = [
        [name, f"{win:{sign}7.1%} ± {_error(100 * off)}", f"{score:{sign}6.1f} ± {_error(error)}"]
        for name, (win, off, score, error) in rows.items()
    ]
    say()
    say(title, bold=True)
    say_table(["", "   wins", "  mean score"], cells)


def _error(value: float) -> str:
    """Rounded up, so that a small margin does not read as none."""
    return f"{ceil(round(value * 10, 6)) / 10:.1f}" if isfinite(value) else "?"
