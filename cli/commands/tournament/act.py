from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, warn
from tablelog.domain.errors import IllegalMoveError, TablelogError
from tablelog.domain.notation.chain import Receipt, links
from tablelog.domain.notation.lines import read_typed, write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.text.typed import tidy
from tablelog.replays.additions import above_in
from tablelog.replays.audit.sentences import totals
from tablelog.service.hosting import is_hosted


@click.command("act", cls=options.Command)
@options.game_argument
@click.argument("line", nargs=-1, required=True)
@click.option("--as-played", is_flag=True, help="Keep an illegal move of a real table, and warn.")
@click.option("--by", metavar="NAME", help="Who makes this move for the player.")
@options.viewer_options
@options.json_option
def command(
    game: str,
    line: tuple[str, ...],
    as_played: bool,
    by: str | None,
    seat: str | None,
    reveal: bool,
    as_json: bool,
) -> None:
    """Add a step, a declaration or a note to a stored game.

    An illegal move is refused with its rule, and exits 1.

    \b
    Examples:
      tablelog act k7m2x9q4ab "Ada: play red 4"
      tablelog act k7m2x9q4ab "Ben: play red 4" --as-played
    """
    source = options.open_game(game, seat, reveal)
    if source.stored is None:
        raise TablelogError(f"act is for stored games; type the line into {game}, or import it")
    setup, store = source.whole.setup, options.sources().store
    entry = read_typed(setup, " ".join(line), above=above_in(source.record, source.branch))
    entry = entry._replace(meta={"by": tidy(by)} if by else None)
    try:
        done = store.act(
            source.stored.game_id, entry, source.branch, as_played=as_played, viewer=source.viewer
        )
    except IllegalMoveError as error:
        if not is_hosted(source.whole):
            error.message += " If this is what happened at the table, add --as-played."
        raise
    after = source.with_record(done.record)
    text = write_event(setup, seen_at_the_time(setup, entry.event, after.viewer))
    receipt, end = str(Receipt.of(links(done.record))), after.judgement
    for finding in done.findings:
        warn(f"Warning: kept as played, but it breaks {finding.rule}. {finding.message}")
    if as_json:
        findings = [finding.as_json() for finding in done.findings]
        taken = {"id": source.stored.game_id, "step": done.ref, "text": text, "findings": findings}
        emit({**taken, "finished": end.finished, "receipt": receipt})
        return
    say(f"{done.ref or ''} {text}".strip())
    if end.finished and None not in end.scores.values():
        say(f"The game is over: {totals(end.scores)}. Receipt: {receipt}")
