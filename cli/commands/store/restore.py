from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, say_wrapped
from tablelog.domain.text.phrases import counted, listed


@click.command("restore", cls=options.Command)
@click.argument("file", type=options.FILE)
@click.option(
    "--replace", is_flag=True, help="Even if the store is not empty; a copy of it is kept."
)
@options.json_option
def command(file: Path, replace: bool, as_json: bool) -> None:
    """Put a backup into a store of either kind.

    Links go on working, and one that the store has since replaced stays replaced. Running games
    deal from a new seed.

    \b
    Examples:
      tablelog restore round-2.sqlite --store winter-open.sqlite --replace
      tablelog restore round-2.sqlite --store postgresql://tablelog@db/winter
    """
    from tablelog.service.restoring import restore  # slow: the event library

    done = restore(file, options.sources().address, replace=replace)
    if as_json:
        emit({**done._asdict(), "kept": done.kept and str(done.kept)})
        return
    say(f"Restored {counted(done.events, 'event')}.")
    if done.kept:
        say(f"What the store held is in {done.kept}.")
    if done.running:
        say(f"{counted(len(done.running), 'running game')} will deal from a new seed.")
    if done.dealt_afresh:
        say_wrapped(
            f"The open round is dealt afresh in {listed(done.dealt_afresh)}, since the lost moves "
            "had shown its hands."
        )
    if done.links_revoked:
        say_wrapped(
            f"The players of {listed(done.links_revoked)} need new links from the officials' "
            "page: the store was too damaged to tell which links had been replaced."
        )
    if done.official_token_revoked:
        say_wrapped(
            "The officials need a new token, which the service shows at its next start: the "
            "store was too damaged to tell whether theirs had been replaced."
        )
    if done.running and not done.kept:
        say_wrapped(
            "The links are those of the backup. If you replaced one since it was made, replace "
            "it again."
        )
