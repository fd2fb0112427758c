from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, say_wrapped, warn
from tablelog.cli.saving import NOT_SAVED, save
from tablelog.domain.events.refs import Ref
from tablelog.replays.audit.sentences import totals
from tablelog.replays.branches.branch import make_branch, with_new_branch


@click.command("branch", cls=options.Command)
@options.game_argument
@click.argument("name")
@click.option("--before", type=options.REF, required=True, help="The step that is replaced.")
@options.do_option
@click.option("--carry", is_flag=True, help="Play the later steps on until one no longer fits.")
@options.viewer_options
@options.output_option
@options.write_option
@options.json_option
def command(
    game: str,
    name: str,
    before: Ref,
    lines: tuple[str, ...],
    carry: bool,
    seat: str | None,
    reveal: bool,
    output: Path | None,
    write: bool,
    as_json: bool,
) -> None:
    """Make a what-if that takes the place of one step and all after it.

    A stored game keeps the branch. A file is changed only with -o or --write.

    \b
    Examples:
      tablelog branch final.tlog safer --before r2.15 --do "Ben: play green 7" --carry --write
      tablelog branch final.tlog@safer bolder --before r2.19 --do "Ben: play red 2" -o more.tlog
    """
    source = options.open_game(game, seat, reveal)
    branch, carried = make_branch(
        source.seen, name, before, lines, parent=source.branch, carrying=carry, viewer=source.viewer
    )

    add = partial(with_new_branch, branch=branch)
    saved = save(source, add, output, write)
    end = source.with_record(source.whole.with_branch(branch), name).judgement
    luck = (branch.meta or {})["luck"]
    if as_json:
        made = {"branch": name, "parent": branch.parent, "before": str(branch.fork), "luck": luck}
        ending = {"finished": end.finished, "scores": end.scores, "winners": end.winners}
        emit({**made, "carried": carried and carried.as_json(), **ending, "saved": saved})
        return
    say(f"Branch {name} leaves {branch.parent} before {branch.fork}, with {luck} luck.", bold=True)
    if carried:
        say(f"Carried {carried.steps} of the {carried.of} later steps.")
        if stop := carried.stopped:
            verdict = f"no longer fits ({stop.rule})" if stop.rule else "is not carried"
            say_wrapped(f"{stop.step} `{stop.text}` {verdict}. {stop.reason}")
    say_wrapped(totals(end.scores), "At its end: " if end.finished else "Unfinished, at: ")
    say(f"Saved to {saved}.") if saved else warn(NOT_SAVED)
