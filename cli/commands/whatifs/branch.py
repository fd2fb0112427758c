from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, say_wrapped, warn
from tablelog.cli.saving import NOT_SAVED, save_edits
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import Ref
from tablelog.domain.text.phrases import counted, listed
from tablelog.replays.audit.sentences import totals
from tablelog.replays.branches.branch import Carrying
from tablelog.replays.branches.carry import Carried
from tablelog.service import branches
from tablelog.service.sources import Source


@click.command("branch", cls=options.Command)
@options.game_argument
@click.argument("name")
@click.option("--before", type=options.REF, help="The step that is replaced.")
@click.option("--do", "lines", multiple=True, metavar="LINE", help="A step; may be repeated.")
@click.option("--carry", is_flag=True, help="Play the later steps on until one no longer fits.")
@click.option("--adapt", is_flag=True, help="Carry, and drop what is no longer possible.")
@click.option("--fill", metavar="POLICY", help="Adapt, and let this bot fill in: planner, greedy.")
@click.option("--replace", is_flag=True, help="Take the place of the branch with this name.")
@click.option("--extend", is_flag=True, help="Play on from the end of the branch.")
@click.option("--rename", "new_name", metavar="NAME", help="Give the branch this name.")
@click.option("--delete", is_flag=True, help="Delete the branch.")
@options.viewer_options
@options.output_option
@options.write_option
@options.json_option
def command(
    game: str,
    name: str,
    before: Ref | None,
    lines: tuple[str, ...],
    carry: bool,
    adapt: bool,
    fill: str | None,
    replace: bool,
    extend: bool,
    new_name: str | None,
    delete: bool,
    seat: str | None,
    reveal: bool,
    output: Path | None,
    write: bool,
    as_json: bool,
) -> None:
    """Make a what-if that takes the place of one step and all after it, or change one.

    A stored game keeps the change. A file is changed only with -o or --write.

    \b
    Examples:
      tablelog branch final.tlog safer --before r2.15 --do "Ben: play green 7" --carry --write
      tablelog branch final.tlog@safer bolder --before r2.19 --do "Ben: play red 2" -o more.tlog
      tablelog branch final.tlog safer --extend --fill planner --write
      tablelog branch final.tlog safer --rename safest --write
    """
    carrying = Carrying.of(carry, adapt, fill)
    plays = bool(lines) or carrying != Carrying()
    if [before is not None, extend, new_name is not None, delete].count(True) != 1:
        raise TablelogError("give --before REF for a new branch, or --extend, --rename or --delete")
    if (before and not lines) or (extend and not plays):
        raise TablelogError("give the step to make with --do")
    if (plays and not (before or extend)) or (replace and not before):
        raise TablelogError("--rename and --delete go alone, and --replace goes with --before")
    source = options.open_game(game, seat, reveal)
    if before:
        change = branches.forked(source, name, before, lines, carrying, replace)
    elif extend:
        change = branches.extended(source, name, lines, carrying)
    elif new_name is not None:
        change = branches.renamed(source, name, new_name)
    else:
        change = branches.deleted(source, name)
    after, saved = save_edits(source, change.edits, output, write)
    if plays:
        _tell(after.with_record(after.whole, name), change.carried, saved, as_json)
    elif as_json:
        emit({"branch": name, "renamed": new_name, "deleted": delete, "saved": saved})
    else:
        say(f"Branch {name} is {'deleted' if delete else f'now called {new_name}'}.", bold=True)
    if not as_json:
        say(f"Saved to {saved}.") if saved else warn(NOT_SAVED)


def _tell(source: Source, carried: Carried | None, saved: str | None, as_json: bool) -> None:
    branch, end = source.whole.branch(source.branch), source.judgement
    name, luck = branch.name, (branch.meta or {}).get("luck", "same")
    if as_json:
        made = {"branch": name, "parent": branch.parent, "before": str(branch.fork), "luck": luck}
        ending = {"finished": end.finished, "scores": end.scores, "winners": end.winners}
        emit({**made, "carried": carried and carried.as_json(), **ending, "saved": saved})
        return
    say(f"Branch {name} leaves {branch.parent} before {branch.fork}, with {luck} luck.", bold=True)
    if carried:
        say(f"Carried {carried.steps} of the {carried.of} later steps.")
        if carried.dropped:
            say_wrapped(f"Dropped, as no longer possible: {listed(carried.dropped)}.")
        if carried.by_bots:
            say(f"A bot filled in {counted(carried.by_bots, 'step')}; the branch marks each.")
        if stop := carried.stopped:
            verdict = f"no longer fits ({stop.rule})" if stop.rule else "is not carried"
            say_wrapped(f"{stop.step} `{stop.text}` {verdict}. {stop.reason}")
    say_wrapped(totals(end.scores), "At its end: " if end.finished else "Unfinished, at: ")
