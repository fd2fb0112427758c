from __future__ import annotations

from collections.abc import Collection

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, say_after, say_wrapped
from tablelog.domain.errors import NotFoundError
from tablelog.domain.messages import Message
from tablelog.domain.registry import GAMES
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.normalising import fold


@click.command("rules", cls=options.Command)
@click.argument("game", metavar="GAMENAME")
@click.argument("rule_id", required=False, metavar="[ID]")
@options.json_option
def command(game: str, rule_id: str | None, as_json: bool) -> None:
    """Give each rule's text and source.

    \b
    Examples:
      tablelog rules divinare
      tablelog rules spyrium payment
    """
    rules = GAMES.named(game).rulebook
    wanted = list(rules) if rule_id is None else _matching(rules, rule_id)
    for name in wanted:
        if as_json:
            emit({"rule": name, **rules[name]._asdict()})
            continue
        say(name, bold=True)
        say_wrapped(rules[name].text, "  ")
        say_after(Message("Play goes on with:"), rules[name].play_goes_on, "  ", indent=4)
        say_after(Message("Source:"), rules[name].source, "  ", indent=4, dim=True)


def _matching(rule_ids: Collection[str], typed: str) -> list[str]:
    """A rule's id may be typed in full, as `spyrium/payment`, or as `payment`."""
    short_ids = {rule_id: rule_id.partition("/")[2] for rule_id in rule_ids}
    found = [full for full, short in short_ids.items() if fold(typed) in (full, short)]
    if not found:
        problem = Message("unknown rule '{word}'", word=typed[:80])
        valid = rule_ids if "/" in typed else short_ids.values()
        raise NotFoundError(unknown_word(problem, typed, valid))
    return found
