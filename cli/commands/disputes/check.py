from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from tablelog.cli import options
from tablelog.cli.output_files import write_output
from tablelog.cli.question_options import (
    answers_given,
    players_named,
    question_option,
    unused_options,
)
from tablelog.cli.questions import put_question
from tablelog.cli.render.checks import say_checked
from tablelog.cli.render.output import emit, say, warn
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.notation.strict.options import add_option
from tablelog.domain.record.record import Record
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.quick_checks import QuickCheck
from tablelog.replays.quick_checks.checked import Checked, every_check, run_check
from tablelog.replays.quick_checks.keeping import Keeping
from tablelog.service.headers import named_edition, new_header, typed_names
from tablelog.service.open_game import OpenGame

_EXIT_STATUSES = {"right": 0, "wrong": 1, "unknown": 5}
_HELP = """{about}

With none of the questions' options, it asks them one by one. Otherwise what you leave out is
unknown. The exit status is 0 for right, 1 for wrong, and 5 for cannot tell.
"""


@click.group("check", params=list(options.common_options()))
def command() -> None:
    """Check a purchase, a final total or a round, by a few questions.

    \b
    Examples:
      tablelog check purchase
      tablelog check purchase --card mine-2 --crowd 2 --replacing mine-1 --patent none --paid 7
      tablelog check final --track 33 --buildings luxury-home --patents none --signed 64
    """


def _check(
    name: str,
    game: str,
    check: QuickCheck[Any],
    /,
    edition: str | None,
    readings: Sequence[str],
    into: str | None,
    output: Path | None,
    as_json: bool,
    **given: Any,
) -> int:
    answers, players = answers_given(check, given), players_named(check, given)
    opened = options.sources().open(into, write_back=output is None) if into else None
    chosen, stated = _conditions(
        game, edition, opened, given, is_asked=not answers, is_kept=bool(output)
    )
    for reading in readings:
        add_option(GAMES[game], stated, reading)
    # Before any question, so that no answer is given in vain.
    if output and not opened:
        opened = _new_game(game, edition, readings, given)
    who = _who(check, players, given) if opened else []

    run = partial(run_check, name, chosen, players=players, options=stated)
    checked = run(answers)
    if not answers:
        while question := checked.next_question:
            answers[question.key] = put_question(question)
            checked = run(answers)
    if not as_json:
        say_checked(checked)
        if chosen.base and not edition:
            say()
            say(
                Message(
                    "What you did not give of the components is taken from '{edition}'.",
                    edition=chosen.name,
                )
            )
    if unused := unused_options(check, given, checked.interview.unused):
        warn(
            Message(
                "Not used, since the other answers do not call for it: {options:commas}.",
                options=unused,
            )
        )

    kept: dict[str, str | None] = {}
    if opened:
        after, ref = opened.keep_check(_keeping(checked, who, given), given["by"] or "")
        kept = {"saved": write_output(after, output), "ref": ref}
    if as_json:
        emit(checked.as_json() | kept)
    elif kept:
        say(Message("Saved to {target}.", target=kept["saved"]))
        if checked.reply.answer == "wrong":
            say(Message("The line to rule on is {ref}.", ref=kept["ref"]))
    return _EXIT_STATUSES[checked.reply.answer]


def _conditions(
    game: str,
    edition: str | None,
    into: OpenGame | None,
    given: Mapping[str, Any],
    *,
    is_asked: bool,
    is_kept: bool,
) -> tuple[AnyEdition, dict[str, str]]:
    """The edition, and the readings of unclear rules."""
    if not edition and into and into.whole.setup.rules.name == game:
        return into.whole.setup.edition, dict(into.whole.setup.stated_options)
    if edition or is_asked:  # Questions ask for the marks, whatever boards are set.
        return named_edition(game, edition)[0], {}
    return _edition_in_force(game, given["tournament"], is_kept=is_kept), {}


def _edition_in_force(game: str, tournament: str | None, *, is_kept: bool) -> AnyEdition:
    sources = options.sources()
    # A mistyped name would silently give other boards. A new record may begin a tournament.
    if (
        tournament
        and not is_kept
        and not (sources.has_a_store and sources.store.find_tournament(tournament))
    ):
        raise NotFoundError(
            Message(
                "The tournament '{name}' has set no boards; leave it out, or check its name.",
                name=tournament,
            )
        )
    return sources.edition_in_force(game, tournament)


def _who(check: QuickCheck[Any], players: Sequence[str], given: Mapping[str, Any]) -> Sequence[str]:
    """Also refuses a check that could not be kept for want of its round."""
    if given["who"] and players:
        raise TablelogError(Message("The options name their players already, so leave out --who."))
    if not (given["who"] or players):
        raise TablelogError(Message("To keep a check, say who was checked, as --who Ada."))
    if check.moment != "end of the game" and given["round"] is None:
        raise TablelogError(Message("To keep a check, give the round of the game, as --round 3."))
    return players or typed_names(given["who"])


def _keeping(checked: Checked, who: Sequence[str], given: Mapping[str, Any]) -> Keeping:
    signed = {}
    for text in given.get("others", ()):
        player, _, total = text.rpartition("=")
        if not re.fullmatch("[0-9]{1,3}", total.strip()):
            raise TablelogError(
                Message(
                    "--others takes NAME=POINTS, from 0 to 999, not '{given}'.", given=text[:80]
                )
            )
        signed[player] = int(total)
    return Keeping(
        checked,
        who,
        given.get("round"),
        signed,
        earlier=given["earlier"],
        overturn=given["overturn"],
    )


def _new_game(
    game: str, edition: str | None, readings: Sequence[str], given: Mapping[str, Any]
) -> OpenGame:
    if not given["players"]:
        raise TablelogError(
            Message("A new record needs all players of the table, as --players Ada,Ben,Cleo.")
        )
    sources = options.sources()
    header = new_header(
        game,
        typed_names(given["players"]),
        edition=edition,
        named=bool(edition),
        options=readings,
        fields={key: given[key] for key in ("tournament", "stage", "table")},
        store=sources.store if given["tournament"] and sources.has_a_store else None,
    )
    return OpenGame.in_memory(Message("the check"), Record(header, ()))


def _subcommand(name: str, game: str, check: QuickCheck[Any]) -> click.Command:
    about = f"{game.capitalize()}. {check.about}"
    if check.moment == "end of the game":
        text = "To keep it: the signed total of each other player."
        when = click.Option(["--others"], multiple=True, metavar="NAME=POINTS", help=text)
    else:
        when = click.Option(["--round"], type=int, help="To keep it: the game's round.")

    @click.command(
        name,
        cls=options.Command,
        help=_HELP.format(about=about),
        short_help=about,
        params=[*map(question_option, check.flags), when],
    )
    @click.option("--who", metavar="NAME,...", help="To keep it: who was checked.")
    @click.option("--into", metavar="GAME", help="Keep it in this file or stored game.")
    @click.option("--by", metavar="NAME", help="Your name, if that corrects a finished game.")
    @click.option(
        "--earlier",
        type=click.Choice(["replace", "keep"]),
        help="If that has a check of the same thing.",
    )
    @click.option("--overturn", is_flag=True, help="If a ruling there would cover the new fault.")
    @options.output_option
    @click.option("--players", metavar="A,B,C", help="For a new record: all, clockwise.")
    @click.option("--tournament")
    @click.option("--stage")
    @click.option("--table")
    @click.option("--edition", metavar="FILE", help="Check under this edition.")
    @click.option(
        "--option", "readings", multiple=True, metavar="NAME=VALUE", help="A rule's reading."
    )
    @options.json_option
    def subcommand(**given: Any) -> int:
        return _check(name, game, check, **given)

    return subcommand


for _name, (_game, _each) in every_check().items():
    command.add_command(_subcommand(_name, _game, _each))
