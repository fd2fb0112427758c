from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output_files import NOT_SAVED, check_destination_of_a_line, write_output
from tablelog.cli.render.output import emit, say, warn
from tablelog.domain.errors import IllegalMoveError
from tablelog.domain.messages import Message, joined
from tablelog.domain.record.seeds import is_hosted
from tablelog.replays.audit.sentences import totals


@click.command("act", cls=options.Command)
@options.game_argument
@click.argument("line", nargs=-1, required=True)
@click.option("--as-played", is_flag=True, help="Keep an illegal move of a real table, and warn.")
@click.option("--by", metavar="NAME", help="Who makes this move for the player.")
@options.viewer_options
@options.output_option
@options.write_option
@options.json_option
def command(
    game: str,
    line: tuple[str, ...],
    as_played: bool,
    by: str | None,
    seat: str | None,
    reveal: bool,
    output: Path | None,
    write: bool,
    as_json: bool,
) -> None:
    """Add a step, a declaration or a note to a game.

    An illegal move is refused with its rule, and exits 1. A file is changed only with -o or
    --write.

    \b
    Examples:
      tablelog act k7m2x9q4ab "Ada: play red 4"
      tablelog act k7m2x9q4ab "Ben: play red 4" --as-played
    """
    opened = options.open_game(game, seat, reveal)
    check_destination_of_a_line(opened, output, write)
    try:
        after, added = opened.act(" ".join(line), by=by, as_played=as_played)
    except IllegalMoveError as error:
        if not is_hosted(opened.whole.entries):
            advice = Message("If this is what happened at the table, add --as-played.")
            error.message = joined([error.message, advice])
        raise
    saved = write_output(after, output)
    text, receipt = after.last_added_text(), str(after.receipt(added.version))
    findings, end = after.findings_since(opened), after.judgement
    for finding in findings:
        warn(
            Message(
                "Warning: kept as played, but it breaks {rule}. {fault}",
                rule=finding.rule,
                fault=finding.message,
            )
        )
    if as_json:
        emit(
            {
                "id": after.whole.header.get("id"),
                "step": added.step,
                "text": text,
                "findings": [finding.as_json() for finding in findings],
                "finished": end.finished,
                "receipt": receipt,
                "saved": saved,
            }
        )
    else:
        say(f"{added.step} {text}" if added.step else text)
        if end.finished and None not in end.scores.values():
            say(
                Message(
                    "The game is over: {totals}. Receipt: {receipt}",
                    totals=totals(end.scores),
                    receipt=receipt,
                )
            )
    if not saved:
        warn(NOT_SAVED)
