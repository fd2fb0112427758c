from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output_files import NOT_SAVED, check_destination, say_saved, write_output
from tablelog.cli.render.output import emit, say, showable, warn, width_of
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN
from tablelog.replays.audit.integrity import Integrity


@click.command("seal", cls=options.Command)
@options.game_argument
@click.option("--key", type=options.FILE, help="The organiser's key. Also TABLELOG_KEY.")
@options.reveal_option
@options.output_option
@options.write_option
@options.json_option
def command(
    game: str, key: Path | None, reveal: bool, output: Path | None, write: bool, as_json: bool
) -> None:
    """Sign a record with the organiser's key, and print its receipt.

    The key is made on first use. A stored game keeps its seal.

    \b
    Examples:
      tablelog seal final.tlog -o final-sealed.tlog
      tablelog audit final-sealed.tlog --receipt 170-4Q7ZM-0XK2B-9TRWC-D51HJ-N8VE3
    """
    from tablelog.replays.audit.seals import fingerprint
    from tablelog.service.keys import key_path, organiser_key

    opened = options.open_game(game, reveal=reveal).on(MAIN)
    if opened.secret and output:
        raise TablelogError(
            Message(
                "a sealed file holds every card, and this game is still running: add --reveal, "
                "or leave out -o to seal it in the store"
            )
        )
    check_destination(opened, output, write)
    private_key = organiser_key(key_path(key))
    after = opened.seal(private_key)
    saved = write_output(after, output)
    chain = Integrity(after.whole).summary()
    receipt = chain["receipt"]
    signer = fingerprint(private_key.public_key().public_bytes_raw())
    others = list({seal["signer"]: None for seal in chain["seals"] if seal["signer"] != signer})
    if as_json:
        emit({"receipt": receipt, "signer": signer, "other_signers": others, "saved": saved})
    else:
        labels = Message("Receipt:"), Message("Signer:")
        first, second = (showable(label).ljust(width_of(*labels)) for label in labels)
        say(f"{first} {receipt}", bold=True)
        say(f"{second} {signer}")
        if others:
            say(
                Message(
                    "Also sealed by {others:and}. Each seal stays and is checked on its own.",
                    others=others,
                )
            )
        if saved:
            say_saved(after, output)
    if not saved:
        warn(NOT_SAVED)
