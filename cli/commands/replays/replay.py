from __future__ import annotations

from pathlib import Path

import click

from tablelog.cli import options
from tablelog.cli.moments import warn_if_withdrawn
from tablelog.cli.render.audit import say_results
from tablelog.cli.render.output import emit, say
from tablelog.cli.render.steps import say_frame
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import END, START, Ref
from tablelog.domain.messages import Message
from tablelog.projections.timeline import frames


@click.command("replay", cls=options.Command)
@options.game_argument
@options.viewer_options
@click.option("--from", "start", type=options.REF, help="Begin with this step or round.")
@click.option("--to", type=options.REF, help="Stop after this step or round.")
@click.option("-i", "--interactive", is_flag=True, help="Step through the game by key.")
@options.output_option
@options.write_option
@options.json_option
def command(
    game: str,
    seat: str | None,
    reveal: bool,
    start: Ref | None,
    to: Ref | None,
    interactive: bool,
    output: Path | None,
    write: bool,
    as_json: bool,
) -> None:
    """Tell a game step by step, with each finding at its step.

    With -i, branches that you make are kept as -o or --write says.

    \b
    Examples:
      tablelog replay final.tlog --from r2 --to r2.20
      tablelog replay final.tlog --seat Ben
      tablelog replay final.tlog -i
    """
    if interactive and (as_json or to):
        raise TablelogError(Message("-i goes with neither --json nor --to"))
    if not interactive and (output or write):
        raise TablelogError(
            Message("-o and --write keep the branches made with -i; replay writes no file")
        )
    source = options.open_game(game, seat, reveal)
    if interactive:
        from tablelog.cli.stepper.app import step_through

        step_through(source, start, output, write)
        return
    line = source.judgement.line_of_play
    for ref in dict.fromkeys((start, to)):
        warn_if_withdrawn(line, ref)
    first = line.index_before(start) if start and start != START else 0
    stop = line.index_after(to or END)
    if start and to and first > stop:
        raise TablelogError(Message("--from {start} lies after --to {to}", start=start, to=to))
    for frame in frames(source.judgement, source.viewer):
        if frame.index >= stop:
            break
        # `--from r2` begins just below the round line, which is the frame of a round with no steps.
        index = frame.index if frame.transition.is_play else frame.index + 1
        if index < first:
            continue
        if as_json:
            emit(frame.as_json())
        else:
            say_frame(frame)
    if not as_json and stop == len(line.moments):
        say()
        say_results(source.audit())
