from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, warn
from tablelog.cli.saving import NOT_SAVED, check_destination, save_copy, save_file
from tablelog.domain.errors import TablelogError
from tablelog.domain.notation.header.writer import self_contained
from tablelog.domain.record.record import Record
from tablelog.domain.text.phrases import listed
from tablelog.replays.audit.integrity import Integrity, sealed

if TYPE_CHECKING:
    from tablelog.domain.aggregate.game import StoredGame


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

    source = options.open_game(game, reveal=reveal).on_main()
    if source.secret and output:
        raise TablelogError(
            "a sealed file holds every card, and this game is still running: add --reveal, "
            "or leave out -o to seal it in the store"
        )
    check_destination(source, output, write)

    def seal(game: StoredGame) -> Record:
        for new in sealed(game.record, organiser_key(key_path(key)), game.links).header.seals:
            if new not in game.header.seals:
                game.seal(new)
        return game.record

    if source.stored:
        record = options.sources().store.update(source.stored.game_id, seal)
        saved: str | None = save_copy(source, record, output)
    else:
        record = sealed(source.judgement.record, organiser_key(key_path(key)))
        # A later edit of the edition's file must not break the seal.
        record = record._replace(header=self_contained(record.header))
        saved = save_file(source, record, output, write)
    chain = Integrity(record).summary()
    receipt = chain["receipt"]
    signer = fingerprint(organiser_key(key_path(key)).public_key().public_bytes_raw())
    others = list({seal["signer"]: None for seal in chain["seals"] if seal["signer"] != signer})
    if as_json:
        emit({"receipt": receipt, "signer": signer, "other_signers": others, "saved": saved})
    else:
        say(f"Receipt: {receipt}", bold=True)
        say(f"Signer:  {signer}")
        if others:
            say(f"Also sealed by {listed(others)}. Each seal stays and is checked on its own.")
        if saved:
            say(f"Saved to {saved}.")
    if not saved:
        warn(NOT_SAVED)
