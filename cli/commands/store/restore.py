from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, say_wrapped
from tablelog.domain.messages import Message, plural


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
    from tablelog.service.backups.restoring import restore  # slow: the event library

    done = restore(file, options.sources().address, replace=replace)
    if as_json:
        emit({**done._asdict(), "kept": str(done.kept) if done.kept else None})
        return
    say(plural("Restored {count} event.", "Restored {count} events.", count=done.events))
    if done.kept:
        say(Message("What the store held is in {path}.", path=str(done.kept)))
    if done.running:
        say(
            plural(
                "{count} running game will deal from a new seed.",
                "{count} running games will deal from a new seed.",
                count=len(done.running),
            )
        )
    if done.dealt_afresh:
        say_wrapped(
            Message(
                "The open round is dealt afresh in {games:and}, since the lost moves had shown "
                "its hands.",
                games=done.dealt_afresh,
            )
        )
    if done.links_revoked:
        say_wrapped(
            Message(
                "The players of {games:and} need new links from the officials' page: the store "
                "was too damaged to tell which links had been replaced.",
                games=done.links_revoked,
            )
        )
    if done.official_token_revoked:
        say_wrapped(
            Message(
                "The officials need a new token, which the service shows at its next start: the "
                "store was too damaged to tell whether theirs had been replaced."
            )
        )
    if done.running and not done.kept:
        say_wrapped(
            Message(
                "The links are those of the backup. If you replaced one since it was made, replace "
                "it again."
            )
        )
