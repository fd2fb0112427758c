from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from tablelog.cli import options
from tablelog.cli.output_files import write_output
from tablelog.cli.questions import put_question
from tablelog.cli.render.checks import say_checked
from tablelog.cli.render.output import emit, say, warn
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.notation.strict.options import add_option
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.quick_checks import DONT_KNOW, YES, Flag, QuickCheck
from tablelog.domain.text.normalising import fold, tidy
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
    answers, players = _answers(check, given)
    stated: dict[str, str] = {}
    opened = options.sources().open(into, write_back=output is None) if into else None
    if edition:
        chosen, _ = named_edition(game, edition)
    elif opened and opened.whole.setup.rules.name == game:
        chosen, stated = opened.whole.setup.edition, {**opened.whole.setup.stated_options}
    else:
        chosen = options.sources().edition_in_force(game, given["tournament"])
    for reading in readings:
        add_option(GAMES[game], stated, reading)

    run = partial(run_check, name, chosen, players=players, options=stated)
    checked = run(answers)
    if not answers:
        while question := checked.next_question:
            answers[question.key] = put_question(question)
            checked = run(answers)

    kept: dict[str, str | None] = {}
    if opened or output:
        keeping = _keeping(checked, players, given)
        if opened is None:
            opened = _new_game(game, edition, readings, given)
        after, ref = opened.keep_check(keeping, given["by"] or "")
        kept = {"saved": write_output(after, output), "ref": ref}
    if as_json:
        emit(checked.as_json() | kept)
    else:
        say_checked(checked)
        if kept:
            say(f"Saved to {kept['saved']}. The line to rule on is {kept['ref']}.")
    _warn_of_unused_options(checked, given)
    return _EXIT_STATUSES[checked.reply.answer]


def _answers(check: QuickCheck[Any], given: Mapping[str, Any]) -> tuple[dict[str, str], list[str]]:
    """By the questions' keys; and the players that the options name."""
    values: list[tuple[Flag, str, str]] = []
    for flag in check.flags:
        typed = given[_parameter(flag)]
        for text in [YES] * typed if isinstance(typed, bool) else typed:
            player, _, value = text.rpartition("=") if flag.each_player else ("", "", text)
            values.append((flag, tidy(player), tidy(value) or DONT_KNOW))
    players = {fold(player): player for _, player, _ in reversed(values) if player}
    seats = list(dict.fromkeys(fold(player) for _, player, _ in values if player))
    if len(seats) > check.most_players:
        raise TablelogError(
            Message(
                "{players:and} are more players than a table has.",
                players=[players[seat] for seat in seats],
            )
        )
    answers: dict[str, str] = {}
    for flag, player, value in values:
        key = flag.answers or flag.name
        if flag.each_player and not player and len(seats) > 1:
            raise TablelogError(
                Message("Say whose --{flag} this is, as NAME={value}.", flag=key, value=value)
            )
        if flag.each_player:
            key += f".{seats.index(fold(player)) if player else 0}"
        # The check refuses two answers to a question that takes one.
        answers[key] = f"{answers[key]},{value}" if key in answers else value
    for flag, _, _ in values:
        for key, value in flag.implies.items():
            if fold(answers.setdefault(key, value)) != value:
                raise TablelogError(
                    Message("--{one} and --{other} contradict each other.", one=flag.name, other=key)
                )
    return answers, [players[seat] for seat in seats]


def _warn_of_unused_options(checked: Checked, given: Mapping[str, Any]) -> None:
    names = {key.partition(".")[0] for key in checked.interview.unused}
    typed = [flag for flag in checked.check.flags if given[_parameter(flag)] and not flag.implies]
    if unused := [f"--{flag.name}" for flag in typed if flag.name in names]:
        warn(f"Not used, since the other answers do not call for it: {', '.join(unused)}.")


def _keeping(checked: Checked, players: Sequence[str], given: Mapping[str, Any]) -> Keeping:
    who = typed_names(given["who"]) if given["who"] else players
    if not who:
        raise TablelogError(Message("To keep a check, say who was checked, as --who Ada."))
    signed = {}
    for text in given.get("others", ()):
        player, _, total = text.rpartition("=")
        signed[player] = click.IntRange(0, 999).convert(total, None, None)
    return Keeping(checked, who, given.get("round"), signed)


def _new_game(
    game: str, edition: str | None, readings: Sequence[str], given: Mapping[str, Any]
) -> OpenGame:
    from tablelog.domain.record.record import Record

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
    return OpenGame.in_memory("the check", Record(header, ()))


def _parameter(flag: Flag) -> str:
    return f"answer_{flag.name.replace('-', '_')}"


def _subcommand(name: str, game: str, check: QuickCheck[Any]) -> click.Command:
    def callback(**given: Any) -> int:
        return _check(name, game, check, **given)

    decorators = [_question_option(flag) for flag in check.flags]
    decorators += [
        click.option("--edition", metavar="FILE", help="Check under this edition."),
        click.option(
            "--option", "readings", multiple=True, metavar="NAME=VALUE", help="A rule's reading."
        ),
        options.json_option,
        click.option("--into", metavar="GAME", help="Keep it in this file or stored game."),
        options.output_option,
        click.option("--who", metavar="NAME,...", help="To keep it: who was checked."),
        click.option("--by", metavar="NAME", help="To keep it above a game's end: your name."),
    ]
    if check.moment == "end of the game":
        text = "To keep it: the signed total of each other player."
        decorators.append(click.option("--others", multiple=True, metavar="NAME=POINTS", help=text))
    else:
        decorators.append(click.option("--round", type=int, help="To keep it: the game's round."))
    decorators.append(
        click.option("--players", metavar="A,B,C", help="For a new record; clockwise.")
    )
    decorators += [click.option(f"--{key}") for key in ("tournament", "stage", "table")]
    for decorator in reversed(decorators):
        callback = decorator(callback)
    text = _HELP.format(about=f"{game.capitalize()}. {check.about}")
    return click.command(name, cls=options.Command, help=text, short_help=text.partition("\n")[0])(
        callback
    )


def _question_option(flag: Flag) -> Any:
    names = f"--{flag.name}", _parameter(flag)
    if not flag.metavar:
        return click.option(*names, is_flag=True, help=flag.help)
    metavar = f"[NAME=]{flag.metavar}" if flag.each_player else flag.metavar
    return click.option(*names, multiple=True, metavar=metavar, help=flag.help)


for _name, (_game, _each) in every_check().items():
    command.add_command(_subcommand(_name, _game, _each))
