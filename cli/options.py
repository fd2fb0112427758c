"""What commands have in common: options, and opening the game that an argument names."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tablelog.cli.render.output import OUTPUT_IS_TAKEN, warn
from tablelog.cli.usage_errors import extra_arguments, worded
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import Ref, parse_ref
from tablelog.domain.languages import (
    language_named,
    language_of_the_locale,
    set_reader_language,
)
from tablelog.domain.messages import ENGLISH, Language, Message
from tablelog.service import logs
from tablelog.service.files.locks import file_lock
from tablelog.service.files.writing import is_standard_output
from tablelog.service.open_game import OpenGame
from tablelog.service.sources import Sources, file_of

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

Function = TypeVar("Function", bound=Callable[..., object])

# A branch of standard input, or a line of a player whose name begins with a hyphen.
_NO_OPTION = re.compile(r"-@|-[^\s=:]*: ")
_SLOW_WRITERS = ("replay", "review")  # they lock the file only to write


def _remember_store(context: click.Context, _: click.Parameter, value: str | None) -> None:
    if value is not None:
        context.meta["store"] = value


def _remember_force(context: click.Context, _: click.Parameter, value: bool) -> None:
    context.meta["force"] = value


def _set_language(context: click.Context, _: click.Parameter, code: str | None) -> None:
    if code is not None:
        context.meta["language"] = language_named(code)
        set_reader_language(context.meta["language"])


def language_of_a_command(arguments: Sequence[str]) -> Language:
    """Found before click reads the arguments, since it may refuse them before it sees --lang."""
    options = takewhile(lambda argument: argument != "--", arguments)
    words = (word for option in options for word in option.split("=", 1))
    if asked := [code for option, code in pairwise(words) if option == "--lang"]:
        with suppress(TablelogError):  # The option itself says so.
            return language_named(asked[-1])
    # A script's output does not change with the locale of whoever runs it.
    return ENGLISH if "--json" in arguments else language_of_the_locale()


def language_of_a_page() -> Language:
    """People read a page, so it follows the locale even where --json keeps the output English."""
    return click.get_current_context().meta.get("language") or language_of_the_locale()


def _turn_on_logs(_: click.Context, __: click.Parameter, value: bool) -> None:
    if value:
        logs.turn_on(verbose=True)


def common_options() -> list[click.Option]:
    return [
        click.Option(
            ["--store"],
            metavar="FILE|URL",
            expose_value=False,
            callback=_remember_store,
            help="A SQLite file or a postgresql:// URL. Also TABLELOG_STORE.",
        ),
        click.Option(
            ["--lang"],
            metavar="CODE",
            is_eager=True,
            expose_value=False,
            callback=_set_language,
            help="The language to answer in, such as de. By default, the locale's.",
        ),
        click.Option(
            ["-v", "--verbose"],
            is_flag=True,
            expose_value=False,
            callback=_turn_on_logs,
            help="Log to standard error.",
        ),
    ]


class Command(click.Command):
    """Takes the common options after its name too. Its function may return an exit status."""

    allow_extra_args = True  # so that they are refused here, in the reader's language

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.params += common_options()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`--do A B` means `--do A --do B`, where B has the space that every line has."""
        spread: list[str] = []
        for argument in args:
            if _NO_OPTION.match(argument):
                argument = f" {argument}"
            is_line = " " in argument and argument[0] != "-" and not os.path.lexists(argument)
            spread += ["--do", argument] if is_line and spread[-2:-1] == ["--do"] else [argument]
        try:
            extra = super().parse_args(ctx, list(spread))
        except (click.BadOptionUsage, click.BadArgumentUsage) as error:
            # These do not say whose parameter it is.
            raise click.UsageError(worded(error, self.params, spread), error.ctx) from None
        if extra and not ctx.resilient_parsing:
            ctx.fail(extra_arguments(extra))
        return extra


class _RefType(click.ParamType):  # type: ignore[type-arg]
    name = "ref"

    def convert(
        self, value: str | Ref, param: click.Parameter | None, ctx: click.Context | None
    ) -> Ref:
        return value if isinstance(value, Ref) else parse_ref(value)


REF = _RefType()


class _FileType(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        path = Path(os.fsdecode(super().convert(value, param, ctx)))
        if ctx and param and param.name == "output" and is_standard_output(path):
            ctx.meta[OUTPUT_IS_TAKEN] = True
        return path


FILE = _FileType(readable=False)


def _files(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
    from click.shell_completion import CompletionItem

    return [CompletionItem(typed, type="file")]


game_argument = click.argument("game", shell_complete=_files)
games_argument = click.argument("games", nargs=-1, metavar="GAME...", shell_complete=_files)
column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="WHAT=HEADING",
    help="Which column of a spreadsheet is which, as score=total_points.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
reveal_option = click.option(
    "--reveal", is_flag=True, help="Show the hidden cards of a hosted game that is still running."
)
force_option = click.option(
    "--force",
    is_flag=True,
    expose_value=False,
    callback=_remember_force,
    help="Let -o replace an input, or another game's record.",
)
write_option = click.option("--write", is_flag=True, help="Write the record back to its own file.")


def output_option(function: Function) -> Function:
    output = click.option("-o", "--output", type=FILE, metavar="FILE", help="Write this file.")
    return output(force_option(function))


def is_forced() -> bool:
    context = click.get_current_context(silent=True)
    return bool(context and context.meta.get("force"))


def viewer_options(function: Function) -> Function:
    seat = click.option("--seat", metavar="NAME", help="Only what this player could see.")
    return seat(reveal_option(function))


def moment_options(function: Function) -> Function:
    before = click.option("--before", type=REF, help="Before this step or round.")
    return before(click.option("--after", type=REF, help="After this step or round.")(function))


def sources() -> Sources:
    """This command's files and store. The store is opened on first use, and closed at the end."""
    context = click.get_current_context()
    if "sources" not in context.meta:
        context.meta["sources"] = context.with_resource(Sources(context.meta.get("store")))
        context.meta["sources"].warn = lambda text: warn(Message("Warning: {text}.", text=text))
    found: Sources = context.meta["sources"]
    return found


def open_game(name: str, seat: str | None = None, reveal: bool = False) -> OpenGame:
    """A file keeps a change if the command has --write."""
    if seat is not None and reveal:
        raise TablelogError(Message("give --seat or --reveal, not both"))
    context = click.get_current_context()
    write = bool(context.params.get("write"))
    if write and context.params.get("output"):
        raise TablelogError(Message("give -o or --write, not both"))
    if write and context.info_name not in _SLOW_WRITERS and (path := file_of(name)):
        # From the reading on, so that each of several such commands reports on its own change.
        context.with_resource(file_lock(path))
    game = sources().open(name, seat, reveal, write_back=write)
    for warning in game.whole.warnings:
        warn(Message("Warning: {text}", text=warning.at(game.name)))
    return game
