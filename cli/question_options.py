"""A quick check's questions as options of the command line."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import click

from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.rules.quick_checks import DONT_KNOW, YES, Flag, QuickCheck
from tablelog.domain.text.normalising import fold, tidy


class _Given(NamedTuple):
    flag: Flag
    player: str  # empty if it names none
    value: str


def question_option(flag: Flag) -> click.Option:
    names = [f"--{flag.name}", _parameter(flag)]
    if not flag.metavar:
        return click.Option(names, is_flag=True, help=flag.help)
    metavar = f"[NAME=]{flag.metavar}" if flag.each_player else flag.metavar
    return click.Option(names, multiple=True, metavar=metavar, help=flag.help)


def players_named(check: QuickCheck[Any], parameters: Mapping[str, Any]) -> list[str]:
    players: dict[str, str] = {}
    for given in _all_given(check, parameters):
        if given.player:
            players.setdefault(fold(given.player), given.player)
    if len(players) > check.most_players:
        raise TablelogError(
            Message("{players:and} are more players than a table has.", players=[*players.values()])
        )
    return list(players.values())


def answers_given(check: QuickCheck[Any], parameters: Mapping[str, Any]) -> dict[str, str]:
    """By the questions' keys."""
    seats = [fold(player) for player in players_named(check, parameters)]

    def key_of(name: str, given: _Given) -> str:
        if not given.flag.each_player:
            return name
        if not given.player and len(seats) > 1:
            text = Message(
                "Say whose --{flag} this is, as NAME={value}.", flag=name, value=given.value
            )
            raise TablelogError(text)
        return f"{name}.{seats.index(fold(given.player)) if given.player else 0}"

    answers: dict[str, str] = {}
    for given in _all_given(check, parameters):
        key = key_of(given.flag.answers or given.flag.name, given)
        # The check refuses two answers to a question that takes one.
        answers[key] = f"{answers[key]},{given.value}" if key in answers else given.value
    implied_by: dict[str, str] = {}
    for given in _all_given(check, parameters):
        for name, value in given.flag.implies.items():
            key = key_of(name, given)
            if key not in answers:
                answers[key], implied_by[key] = value, given.flag.name
            if fold(answers[key]) != value:
                text = Message(
                    "--{one} and --{other} contradict each other.",
                    one=given.flag.name,
                    other=implied_by.get(key, name),
                )
                raise TablelogError(text)
    return answers


def unused_options(
    check: QuickCheck[Any], parameters: Mapping[str, Any], unused_keys: list[str]
) -> list[str]:
    names = {key.partition(".")[0] for key in unused_keys}
    flags = [flag for flag in check.flags if parameters[_parameter(flag)] and not flag.implies]
    return [f"--{flag.name}" for flag in flags if flag.name in names]


def _all_given(check: QuickCheck[Any], parameters: Mapping[str, Any]) -> Iterator[_Given]:
    for flag in check.flags:
        typed = parameters[_parameter(flag)]
        for text in [YES] if typed is True else typed or ():
            player, _, value = text.rpartition("=") if flag.each_player else ("", "", text)
            yield _Given(flag, tidy(player), tidy(value) or DONT_KNOW)


def _parameter(flag: Flag) -> str:
    return f"answer_{flag.name.replace('-', '_')}"
