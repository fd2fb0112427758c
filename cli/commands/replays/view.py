from __future__ import annotations

import tempfile
from functools import partial
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.browser import open_in_browser
from tablelog.cli.commands.whatifs.review import check_reviewable
from tablelog.cli.output_files import guard_output
from tablelog.cli.render.output import emit, say_written, warn, with_progress
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import reading
from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN
from tablelog.replays.reviews.review import review
from tablelog.service.files.writing import write_file
from tablelog.service.workers import Workers


@click.command("view", cls=options.Command)
@options.game_argument
@options.output_option
@click.option("--open", "opening", is_flag=True, help="Open the page in a browser.")
@options.viewer_options
@click.option(
    "--review", "reviewing", is_flag=True, help="Add the review of the table, or of --seat."
)
@options.json_option
def command(
    game: str,
    output: Path | None,
    opening: bool,
    seat: str | None,
    reveal: bool,
    reviewing: bool,
    as_json: bool,
) -> None:
    """Write a replay: one HTML file that needs no network.

    With --seat, the file does not contain what that player never saw. With --open and no -o, it
    is written to a temporary folder.

    \b
    Examples:
      tablelog view final.tlog -o final.html
      tablelog view final.tlog --open
      tablelog view final.tlog --seat Ben --review -o for-ben.html
    """
    from tablelog.replays.pages.viewer import viewer_html

    if not (output or opening):
        raise TablelogError(Message("name the page to write with -o FILE, or give --open"))
    source = options.open_game(game, seat, reveal)
    if reviewing:
        check_reviewable(source)
    audit = source.on(MAIN).audit()
    if output:
        guard_output(output, inputs=[source.path])
    found = None
    with Workers() as workers:
        if reviewing:
            found = review(
                source.record,
                seat,
                viewer=source.viewer,
                branch=source.branch,
                source=game,
                map_jobs=workers.map,
                progress=partial(with_progress, label=Message("Reviewing")),
            )
        with reading(options.language_of_a_page()):
            page = viewer_html(
                source.record,
                branch=source.branch,
                viewer=source.viewer,
                review=found,
                audit=audit,
                map_jobs=workers.map,
            )
    path = output or Path(tempfile.mkdtemp(prefix="tablelog-"), "replay.html")
    write_file(path, page)
    if audit.verdict == "altered":
        warn(
            Message(
                "Warning: this record is altered, and the page says so. "
                "`tablelog audit` says where."
            )
        )
    opened = opening and open_in_browser(path)
    if opening and not opened:
        warn(Message("Warning: no browser could be started; open the file in one yourself."))
    if as_json:
        emit({"saved": str(path), "opened": opened})
    else:
        say_written(path)
