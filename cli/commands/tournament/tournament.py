from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import click

from tablelog.cli import options
from tablelog.cli.render.output import emit, say, say_wrapped, warn
from tablelog.domain.data import Json
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.tournament.notation import decision_from, tournament_as_json
from tablelog.domain.tournament.points import SCHEMES

# By option: the kind of decision, and the fields that its values fill.
_REPEATABLE = {
    "points": ("points", "points"),
    "merge": ("merge", "name", "to"),
    "rename": ("rename", "name", "to"),
    "distinct": ("distinct", "name", "other"),
    "withdraw": ("withdraw", "name"),
    "disqualify": ("disqualify", "name"),
    "reinstate": ("reinstate", "name"),
    "give_bye": ("bye", "name", "stage"),
    "no_bye": ("no-bye", "name", "stage"),
    "no_result": ("no-result", "game"),
    "undo": ("undo", "number"),
    "replace": ("replace", "game", "correction"),
}
_SETTINGS = {
    "scheme": ("scheme", "scheme"),
    "bye": ("bye-points", "points"),
    "cut": ("cut", "size"),
}


@click.command("tournament", cls=options.Command)
@click.argument("name")
@click.option("--scheme", type=click.Choice(SCHEMES), help="How it is scored.")
@click.option("--points", multiple=True, metavar="5,3,1", help="At one size of table.")
@click.option("--bye", metavar="POINTS", help="What a bye gives.")
@click.option("--cut", type=click.IntRange(0, 999_999), metavar="N", help="How many go on.")
@click.option("--merge", nargs=2, multiple=True, metavar="NAME INTO", help="They are one person.")
@click.option("--rename", nargs=2, multiple=True, metavar="NAME TO", help="Correct a name.")
@click.option("--distinct", nargs=2, multiple=True, metavar="NAME NAME", help="They are two.")
@click.option("--withdraw", multiple=True, metavar="NAME", help="The cut skips this player.")
@click.option("--disqualify", multiple=True, metavar="NAME", help="This player gets no rank.")
@click.option("--reinstate", multiple=True, metavar="NAME", help="Undo either.")
@click.option("--give-bye", nargs=2, multiple=True, metavar="NAME STAGE", help="Give a bye.")
@click.option("--no-bye", nargs=2, multiple=True, metavar="NAME STAGE", help="Take a bye back.")
@click.option("--no-result", multiple=True, metavar="ID", help="Take a result back.")
@click.option("--undo", multiple=True, type=int, metavar="N", help="Take decision N back.")
@click.option(
    "--replace",
    nargs=2,
    multiple=True,
    metavar="ID ID",
    help="Two records of a game: the second counts.",
)
@click.option("--move", metavar="ID", help="Move this game, as the next three say.")
@click.option("--to-table")
@click.option("--to-stage")
@click.option("--to-tournament")
@click.option("--by", metavar="NAME", default="", help="The official.")
@click.option("--reason", metavar="TEXT", default="", help="Why.")
@options.json_option
def command(name: str, by: str, reason: str, as_json: bool, **given: Any) -> None:
    """Decide a tournament's scoring, names, withdrawals and cut.

    It then lists all that is decided. The NAME "" is that of the games which name none.

    \b
    Examples:
      tablelog tournament "Winter Open" --scheme 5321 --points 5,3,1 --cut 8
      tablelog tournament "Winter Open" --merge "Joerg Mueller" "Jörg Müller" --by Kim
      tablelog tournament "Winter Open" --move 3f9a1c0b77de --to-table 4
      tablelog tournament "Winter Open" --undo 3 --by Kim --reason "They are sisters"
    """
    # slow: the event library
    from tablelog.service.scorebook.deciding import decide
    from tablelog.service.scorebook.register import Register

    decided = [decision_from({**data, "by": by, "reason": reason}) for data in _decisions_in(given)]
    sources = options.sources()
    if decided:
        tournament, idle = decide(sources.scorebook, name, decided)
        for decision in idle:
            warn(
                Message(
                    "This changes nothing, so it is not kept: {decision}",
                    decision=decision.sentence,
                )
            )
    elif sources.store_exists:
        tournament = Register(sources.store).tournaments.named(name)
    else:
        raise TablelogError(Message("there is no store yet, so nothing is decided"))
    if as_json:
        emit(tournament_as_json(tournament))
        return
    say(tournament.name or Message("Games that name no tournament"), bold=True)
    for number, decision in enumerate(tournament.decisions, 1):
        sentence = decision.sentence
        if number in tournament.undone:
            sentence = Message("{decision} [taken back]", decision=sentence)
        say_wrapped(sentence, f"  {number}. ", 4)
    if not tournament.decisions:
        say_wrapped(Message("Nothing is decided yet."), "  ", 4)


def _decisions_in(given: Json) -> Iterator[Json]:
    """The options, written as the decisions of a request."""
    for option, (kind, key) in _SETTINGS.items():
        if given[option] is not None:
            yield {"kind": kind, key: given[option]}
    for option, (kind, *keys) in _REPEATABLE.items():
        for value in given[option]:
            values = value if len(keys) > 1 else [value]
            yield {"kind": kind, **dict(zip(keys, values, strict=True))}
    destination = {key: given[f"to_{key}"] for key in ("tournament", "stage", "table")}
    has_destination = any(label is not None for label in destination.values())
    if has_destination != (given["move"] is not None):
        raise TablelogError(Message("--move goes with --to-table, --to-stage or --to-tournament"))
    if given["move"]:
        yield {"kind": "move", "game": given["move"], **destination}
