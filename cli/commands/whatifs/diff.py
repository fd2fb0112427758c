from __future__ import annotations

from fnmatch import fnmatchcase

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, say_after, say_wrapped
from tablelog.cli.render.state_words import path_in_words, value_in_words
from tablelog.cli.render.steps import named_in, say_cards
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, in_context, listed, plural
from tablelog.domain.rules.setup import Setup
from tablelog.replays.audit.sentences import totals
from tablelog.replays.diff import Difference, compare

_NONE = Message(in_context("no value", "none"))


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
        say(
            plural(
                "The two are the same, in all {count} step.",
                "The two are the same, in all {count} steps.",
                count=found.shared_steps,
            )
        )
        return
    for key, (one, other) in found.header.items():
        say_wrapped(f"{shown(one or _NONE)} | {shown(other or _NONE)}", f"{key}: ")
    say(_shared_steps(found))
    setups = [game.record.setup for game in (first, second)]
    mentioned: list[object] = []
    for side, name in enumerate(games):
        say(name, bold=True)
        _say_side(found, side)
        if line := found.parting[side]:
            mentioned += named_in(setups[side], line["text"])
    if found.state and all(found.finished):
        say(Message("On the table at the end"), bold=True)
        players = [*setups[0].players, *setups[1].players]
        for key, values in found.state.items():
            both = " | ".join(shown(_value_text(setups[0], key, value)) for value in values)
            say_wrapped(both, f"  {path_in_words(key, players)}: ", indent=4)
            mentioned += values
    say_cards(setups[0], mentioned)


def _shared_steps(found: Difference) -> Message:
    count = found.shared_steps
    if any(found.parting):
        return plural(
            "The two part after {count} step.", "The two part after {count} steps.", count=count
        )
    return plural("They share all {count} step.", "They share all {count} steps.", count=count)


def _say_side(found: Difference, side: int) -> None:
    if any(found.parting):
        line = found.parting[side]
        say_wrapped(f"{line['step']} {line['text']}" if line else Message("ends there"), "  ")
    label = Message("Ends:") if found.finished[side] else Message("Stops at:")
    say_after(label, totals(found.scores[side]), "  ")
    if found.official[side] != found.scores[side]:
        official = totals(found.official[side]) or Message("no single result")
        say_after(Message("Official:"), official, "  ")
    if found.winners[side]:
        say_after(Message("Won by:"), listed(found.winners[side]), "  ")


def _value_text(setup: Setup, key: str, value: object) -> str:
    if value is None:
        # It means "unknown", unless the game gives it another meaning under this key.
        absent = setup.rules.view.ABSENT
        return next((absent[path] for path in absent if fnmatchcase(key, path)), "?")
    items = value if isinstance(value, list) else [value]
    return " ".join(value_in_words(item, setup.players) for item in items) or _NONE
