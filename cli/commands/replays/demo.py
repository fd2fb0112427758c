from __future__ import annotations

import shlex
from contextlib import chdir
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import tablelog
from tablelog.cli import options
from tablelog.cli.main import tablelog as program
from tablelog.cli.render.output import say, say_wrapped
from tablelog.domain.messages import Message, joined
from tablelog.domain.registry import GAMES
from tablelog.replays.samples import sample
from tablelog.service.files.writing import make_folder, write_file


@click.command("demo", cls=options.Command)
@click.argument("games", nargs=-1, metavar="[GAMENAME]")
@click.option("-o", "--output", type=options.FILE, metavar="FOLDER", help="Keep the samples here.")
@options.json_option
def command(games: tuple[str, ...], output: Path | None, as_json: bool) -> None:
    """Audit, replay and branch a disputed sample game of each kind.

    \b
    Examples:
      tablelog demo
      tablelog demo spyrium -o samples
    """
    names = [GAMES.named(game).name for game in games or GAMES]
    files = [sample(name, kind) for name in names for kind in ("clean", "disputed")]
    if output:
        make_folder(output)
    with TemporaryDirectory() as scratch:
        for path in files:
            write_file(Path(scratch, path.name), path.read_bytes())
        with chdir(scratch):
            for name in names:
                for why, arguments in _tour(name, sample(name, "disputed").name):
                    _run(why, arguments, as_json)
        kept = _keep([Path(scratch, path.name) for path in files], output)
    if not as_json:
        say()
        say_wrapped(joined([kept, Message("`tablelog --help` lists the commands.")]))


def _keep(files: list[Path], folder: Path | None) -> Message:
    """Copies the samples as the tour left them, over no file, and says what became of them."""
    if folder is None:
        return Message("This ran on copies, which are gone; `demo -o FOLDER` keeps them.")
    there = [path.name for path in files if (folder / path.name).exists()]
    for path in files:
        if path.name not in there:
            write_file(folder / path.name, path.read_bytes())
    if there:
        return Message(
            "This ran on copies. Already in `{folder}`, and left unchanged: {files:and}.",
            folder=str(folder),
            files=there,
        )
    return Message(
        "The samples are in `{folder}`, the disputed ones with the branch `legal`.",
        folder=str(folder),
    )


def _tour(name: str, file: str) -> list[tuple[str, list[str]]]:
    """Each stop's reason, and its command."""
    game = tablelog.load(file)
    fault = tablelog.audit(game).findings[0]
    step, offender = fault.step or "", fault.player or ""

    def total_after(move: tablelog.Move) -> float:
        end = game.branch("legal", before=step, do=move, carry=True).after("end")
        return (end.scores[offender] or 0) if end.finished else -inf

    best = str(max(game.before(step).moves(), key=total_after))
    opening = Message(
        "A generated game of {game}, in dispute. Is there a fault? Did it matter?",
        game=name.title(),
    )
    return [
        (opening, ["audit", file, "--damage"]),
        (Message("The step, in words."), ["replay", file, "--from", step, "--to", step]),
        (Message("The table just before it."), ["show", file, "--before", step, "--no-sheet"]),
        (
            Message(
                "What if {player} had made the best legal move, and all else had been the same?",
                player=offender,
            ),
            ["branch", file, "legal", "--before", step, "--do", best, "--carry", "--write"],
        ),
        (Message("The two lines side by side."), ["diff", file, f"{file}@legal"]),
    ]


def _run(why: str, arguments: list[str], as_json: bool) -> None:
    if as_json:
        arguments = [*arguments, "--json"]
    else:
        say()
        say_wrapped(why, "# ", dim=True)
        say(f"$ tablelog {shlex.join(arguments)}", fg="cyan", bold=True)
    with program.make_context("tablelog", arguments) as context:
        program.invoke(context)
