from __future__ import annotations

import shlex
from contextlib import chdir
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output import say, say_wrapped


@click.command("demo", cls=options.Command)
@click.argument("games", nargs=-1, metavar="[GAMENAME]")
@click.option("-o", "--output", type=options.FILE, metavar="FOLDER", help="Keep the samples here.")
def command(games: tuple[str, ...], output: Path | None) -> None:
    """Audit, replay and branch a disputed sample game of each kind.

    \b
    Examples:
      tablelog demo
      tablelog demo spyrium -o samples
    """
    from tempfile import TemporaryDirectory

    from tablelog.domain.games import GAMES, game_named
    from tablelog.replays.files import write_file
    from tablelog.replays.samples import sample

    names = [game_named(game).NAME for game in games or GAMES]
    with TemporaryDirectory() as scratch:
        for folder in (Path(scratch), *filter(None, [output])):
            folder.mkdir(parents=True, exist_ok=True)
            for path in (sample(name, kind) for name in names for kind in ("clean", "disputed")):
                if not (folder / path.name).exists():
                    write_file(folder / path.name, path.read_bytes())
        with chdir(scratch):
            for name in names:
                _show_dispute(name, sample(name, "disputed").name)
    say()
    kept = (
        f"The samples are in {output}."
        if output
        else "`tablelog demo -o FOLDER` keeps the samples."
    )
    say(f"{kept} `tablelog --help` lists the commands.")


def _show_dispute(name: str, file: str) -> None:
    import tablelog

    game = tablelog.load(file)
    fault = tablelog.audit(game).findings[0]
    step, offender = fault.step or "", fault.player or ""
    tries = [game.branch("legal", before=step, do=m, carry=True) for m in game.before(step).moves()]
    ends = [(tablelog.audit(branch), branch) for branch in tries]
    best = max((end for end in ends if end[0].finished), key=lambda e: e[0].scores[offender] or 0)[
        1
    ]
    move = next(taken.text for taken in best.steps() if taken.ref == step)
    say()
    say(f"=== {name.title()}: a generated game with a disputed step ===", bold=True)
    _run("The audit names the fault, and whether it mattered.", "audit", file, "--damage")
    _run("The step, in words.", "replay", file, "--from", step, "--to", step)
    _run("The table just before it.", "show", file, "--before", step, "--no-sheet")
    _run(
        f"What if {offender} had made the best legal move, and all else had been the same?",
        *("branch", file, "legal", "--before", step, "--do", move, "--carry", "--write"),
    )
    _run("The two lines side by side.", "diff", file, f"{file}@legal")


def _run(why: str, *arguments: str) -> None:
    from tablelog.cli.main import tablelog

    say()
    say_wrapped(why, "# ", dim=True)
    say(f"$ tablelog {shlex.join(arguments)}", fg="cyan", bold=True)
    with tablelog.make_context("tablelog", list(arguments)) as context:
        tablelog.invoke(context)
