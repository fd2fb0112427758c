from __future__ import annotations

from fnmatch import fnmatchcase

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, say_wrapped
from tablelog.cli.render.steps import named_in, say_cards
from tablelog.domain.text.phrases import counted, listed
from tablelog.replays.audit.sentences import totals
from tablelog.replays.diff import compare


@click.command("diff", cls=options.Command)
@click.argument("games", nargs=2, metavar="GAME GAME")
@options.viewer_options
@options.json_option
def command(games: tuple[str, str], seat: str | None, reveal: bool, as_json: bool) -> None:
    """Say where two lines of play part, and what differs in the end.

    \b
    Examples:
      tablelog diff final.tlog final.tlog@safer
      tablelog diff sheet-of-ada.tlog sheet-of-ben.tlog
    """
    first, second = (options.open_game(game, seat, reveal) for game in games)
    found = compare(first.seen_judgement, second.seen_judgement)
    if as_json:
        emit(found.as_json())
        return
    if found.same:
        say(f"The two are the same, in all {counted(found.shared_steps, 'step')}.")
        return
    for key, (one, other) in found.header.items():
        say_wrapped(f"{one or 'none'} | {other or 'none'}", f"{key}: ")
    shared = counted(found.shared_steps, "step")
    say(f"The two part after {shared}." if any(found.parting) else f"They share all {shared}.")
    for side, name in enumerate(games):
        say(name, bold=True)
        if any(found.parting):
            line = found.parting[side]
            say_wrapped(f"{line['step']} {line['text']}" if line else "ends there", "  ")
        say_wrapped(
            totals(found.scores[side]), "  Ends: " if found.finished[side] else "  Stops at: "
        )
        if found.official[side] != found.scores[side]:
            say_wrapped(totals(found.official[side]) or "no single result", "  Official: ")
        if found.winners[side]:
            say_wrapped(listed(found.winners[side]), "  Won by: ")
    sides = zip((first, second), found.parting, strict=True)
    shown = [v for game, line in sides if line for v in named_in(game.whole.setup, line["text"])]
    if found.state and all(found.finished):
        say("On the table at the end", bold=True)
        for key, values in found.state.items():
            absent = first.whole.setup.rules.view.ABSENT
            null = next((absent[path] for path in absent if fnmatchcase(key, path)), "?")
            say_wrapped(" | ".join(_shown(value, null) for value in values), f"  {key}: ", indent=4)
            shown += values
    say_cards(first.whole.setup, shown)


def _shown(value: object, null: str) -> str:
    items = value if isinstance(value, list) else [null if value is None else value]
    return " ".join(map(str, items)) or "none"
