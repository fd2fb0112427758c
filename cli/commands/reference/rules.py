from __future__ import annotations

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, say_wrapped
from tablelog.domain.errors import NotFoundError
from tablelog.domain.registry import GAMES
from tablelog.domain.text.phrases import unknown
from tablelog.domain.text.typed import fold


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
    wanted = [
        name for name in rules if rule_id is None or fold(rule_id) in (name, name.partition("/")[2])
    ]
    if not wanted:
        alike = rules if "/" in (rule_id or "") else [name.partition("/")[2] for name in rules]
        raise NotFoundError(unknown("rule", rule_id or "", alike))
    for name in wanted:
        if as_json:
            emit({"rule": name, **rules[name]._asdict()})
            continue
        say(name, bold=True)
        say_wrapped(rules[name].text, "  ")
        say_wrapped(rules[name].play_goes_on, "  Play goes on with: ", indent=4)
        say_wrapped(rules[name].source, "  Source: ", indent=4, dim=True)
