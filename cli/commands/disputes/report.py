from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output_files import guard_output
from tablelog.cli.render.output import emit, say_written
from tablelog.domain.notation.chain import Receipt
from tablelog.domain.record.record import MAIN
from tablelog.replays.audit.integrity import Checks
from tablelog.service.files.writing import write_file


@click.command("report", cls=options.Command)
@options.game_argument
@click.option("-o", "--output", type=options.FILE, required=True, help="The HTML file to write.")
@options.force_option
@click.option("--receipt", metavar="TEXT", help="Check the record against a player's receipt.")
@click.option("--signer", metavar="FINGERPRINT", help="Expect a seal by this key.")
@options.viewer_options
@options.json_option
def command(
    game: str,
    output: Path,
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
      tablelog report final.tlog --seat Ada -o for-ada.html
    """
    from tablelog.replays.pages.report import report_html

    source = options.open_game(game, seat, reveal).on(MAIN)
    guard_output(output, inputs=[source.path])
    checks = Checks(
        None if receipt is None else Receipt.parse(receipt), signer, source.stored_links
    )
    write_file(output, report_html(source.whole, source.name, viewer=source.viewer, checks=checks))
    if as_json:
        emit({"saved": str(output)})
    else:
        say_written(output)
