from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.output_files import NOT_SAVED, check_destination, say_saved, write_output
from tablelog.cli.render.output import emit, say, say_after, say_wrapped, warn
from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import Ref
from tablelog.domain.messages import Message, joined, plural
from tablelog.domain.record.record import Branch
from tablelog.replays.audit.sentences import totals
from tablelog.replays.branches.carry import Carried, Carrying
from tablelog.service.open_game import OpenGame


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
        raise TablelogError(
            Message("give --before REF for a new branch, or --extend, --rename or --delete")
        )
    if (before and not lines) or (extend and not plays):
        raise TablelogError(Message("give the step to make with --do"))
    if (plays and not (before or extend)) or (replace and not before):
        raise TablelogError(
            Message("--rename and --delete go alone, and --replace goes with --before")
        )
    opened = options.open_game(game, seat, reveal)
    check_destination(opened, output, write)
    carried = None
    if before:
        after, carried = opened.make_branch(name, before, lines, carrying, replacing=replace)
    elif extend:
        after, carried = opened.on(name).extend_branch(lines, carrying)
    elif new_name is not None:
        after = opened.rename_branch(name, new_name)
    else:
        after = opened.delete_branch(name)
    saved = write_output(after, output)
    if as_json and plays:
        emit({**_as_json(after, carried), "saved": saved})
    elif as_json:
        emit({"branch": name, "renamed": new_name, "deleted": delete, "saved": saved})
    else:
        if plays:
            _say_branch(after, carried)
        elif delete:
            say(Message("Branch {name} is deleted.", name=name), bold=True)
        else:
            say(Message("Branch {name} is now called {new}.", name=name, new=new_name), bold=True)
        if saved:
            say_saved(after, output)
        else:
            warn(NOT_SAVED)


def _luck(branch: Branch) -> str:
    return str((branch.meta or {}).get("luck", "same"))


def _as_json(game: OpenGame, carried: Carried | None) -> Json:
    branch, end = game.whole.branch(game.branch), game.judgement
    return {
        "branch": branch.name,
        "parent": branch.parent,
        "before": str(branch.fork),
        "luck": _luck(branch),
        "carried": carried.as_json() if carried else None,
        "finished": end.finished,
        "scores": end.scores,
        "winners": end.winners,
    }


def _say_branch(game: OpenGame, carried: Carried | None) -> None:
    branch, end = game.whole.branch(game.branch), game.judgement
    facts = {"name": branch.name, "parent": branch.parent, "ref": branch.fork}
    if _luck(branch) == "same":
        title = Message("Branch {name} leaves {parent} before {ref}, with same luck.", **facts)
    else:
        title = Message("Branch {name} leaves {parent} before {ref}, with new luck.", **facts)
    say(title, bold=True)
    if carried:
        _say_carried(carried)
    label = Message("At its end:") if end.finished else Message("Unfinished, at:")
    say_after(label, totals(end.scores))


def _say_carried(carried: Carried) -> None:
    say(
        plural(
            "Carried {steps} of the {count} later step.",
            "Carried {steps} of the {count} later steps.",
            count=carried.of,
            steps=carried.steps,
        )
    )
    if carried.dropped:
        say_wrapped(Message("Dropped, as no longer possible: {steps:and}.", steps=carried.dropped))
    if carried.by_bots:
        say(
            plural(
                "A bot filled in {count} step; the branch marks each.",
                "A bot filled in {count} steps; the branch marks each.",
                count=carried.by_bots,
            )
        )
    if stop := carried.stopped:
        facts = {"step": stop.step, "text": stop.text}
        if stop.rule:
            stopped = Message("{step} `{text}` no longer fits ({rule}).", rule=stop.rule, **facts)
        else:
            stopped = Message("{step} `{text}` is not carried.", **facts)
        say_wrapped(joined([stopped, stop.reason]))
