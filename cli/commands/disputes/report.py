from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output_files import guard_output
from tablelog.cli.render.output import emit, say_written
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import reading
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import Receipt
from tablelog.domain.record.record import MAIN
from tablelog.replays.audit.integrity import Checks
from tablelog.service.files.writing import write_file
from tablelog.service.reproducing import reproducing_commands


@click.command("report", cls=options.Command)
@options.game_argument
@click.option("-o", "--output", type=options.FILE, required=True, help="The HTML file to write.")
@options.force_option
@click.option("--handout", is_flag=True, help="Write the players' one-page handout instead.")
@click.option("--receipt", metavar="TEXT", help="Check the record against a player's receipt.")
@click.option("--signer", metavar="FINGERPRINT", help="Expect a seal by this key.")
@options.viewer_options
@options.json_option
def command(
    game: str,
    output: Path,
    handout: bool,
    receipt: str | None,
    signer: str | None,
    seat: str | None,
    reveal: bool,
    as_json: bool,
) -> None:
    """Write the dispute report: one HTML file that prints on A4.

    \b
    Examples:
      tablelog report final.tlog -o report.html
      tablelog report final.tlog --handout -o handout.html
      tablelog report final.tlog --seat Ada -o for-ada.html
    """
    from tablelog.replays.pages.handout import handout_html
    from tablelog.replays.pages.report import report_html

    if handout and (seat is not None or reveal):
        raise TablelogError(
            Message("the handout is the same for every player, so it takes no --seat or --reveal")
        )
    source = options.open_game(game, seat, reveal).on(MAIN)
    guard_output(output, inputs=[source.path])
    checks = Checks(
        None if receipt is None else Receipt.parse(receipt), signer, source.stored_links
    )
    with reading(options.language_of_a_page()):
        if handout:
            page = handout_html(source.whole, checks)
        else:
            store = options.sources().store if source.is_stored else None
            commands = reproducing_commands(source, store, checks)
            page = report_html(source.whole, commands, viewer=source.viewer, checks=checks)
    write_file(output, page)
    if as_json:
        emit({"saved": str(output)})
    else:
        say_written(output)
