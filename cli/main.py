"""The `tablelog` command: finds the command that is asked for, and reports what goes wrong."""

from __future__ import annotations

import gc
import io
import os
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module

import click

from tablelog.cli.options import common_options, language_of_a_command
from tablelog.cli.render.output import emit, say, say_wrapped
from tablelog.cli.usage_errors import worded
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import reading
from tablelog.domain.messages import Message
from tablelog.domain.text.nearest import unknown_word
from tablelog.service.files.system_reasons import system_reason

_BUG = 70
_INTERRUPTED = 130
_CLOSED_PIPE = 141

# By folder under `commands`: the heading in the help, and the commands below it.
_GROUPS = {
    "replays": ("Check and replay a game", "demo audit replay show moves find view open"),
    "disputes": ("Settle a dispute", "check claim disputes rule report seal"),
    "whatifs": ("Ask what if", "branch diff whatif review selfplay rows"),
    "tournament": ("Keep and host games", "new act list serve import export standings tournament"),
    "store": ("Look after the store", "backup restore rebuild"),
    "reference": ("Look things up", "fmt rules edition"),
}
_FOLDERS = {name: folder for folder, (_, names) in _GROUPS.items() for name in names.split()}


def _command(name: str) -> click.Command:
    module = "import_" if name == "import" else name
    command: click.Command = import_module(
        f"tablelog.cli.commands.{_FOLDERS[name]}.{module}"
    ).command
    return command


class _ClosedPipeError(Exception):
    """Carries a `BrokenPipeError` past click, which would exit with 1, a verdict's status."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_FOLDERS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _FOLDERS:
            if ctx.resilient_parsing:  # shell completion
                return None
            problem = Message("unknown command '{word}'", word=name[:80])
            raise click.UsageError(unknown_word(problem, name, _FOLDERS), ctx)
        return _command(name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise _ClosedPipeError from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in _GROUPS.values():
            rows = [(name, _command(name).get_short_help_str(66)) for name in names.split()]
            with formatter.section(heading):
                formatter.write_dl(rows)


def _say_version(ctx: click.Context, _: click.Parameter, asked: bool) -> None:
    if not asked or ctx.resilient_parsing:
        return
    from importlib.metadata import version  # slow

    from tablelog.domain.engine.compiled import is_compiled

    release = version("tablelog")
    if is_compiled():
        say(Message("tablelog, version {version}, compiled engine", version=release))
    else:
        say(Message("tablelog, version {version}, plain engine", version=release))
        say_wrapped(
            Message(
                "What-ifs, reviews and bots give the same figures many times faster once it is "
                "compiled. Install a C compiler and Python's headers (on Debian or Ubuntu, `apt "
                "install gcc python3-dev`). Then install tablelog again, with pip's "
                "--force-reinstall and --no-cache-dir."
            )
        )
    ctx.exit()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_say_version,
    help="Show the version, and whether the engine is compiled.",
)
def tablelog() -> None:
    """Replay, branch and audit recorded games of Divinare and Spyrium.

    GAME is a file, - for standard input, or the id of a stored game. GAME@NAME is one of its
    branches. REF names a moment: r2.14 is the 14th step of round 2.

    \b
    Examples:
      tablelog demo
      tablelog audit final.tlog
      tablelog show final.tlog --before r2.14 --seat Ben
    """


tablelog.params += common_options()


def run(given: Sequence[str] | None = None) -> int:
    """Carry out a command line, and give its exit status.

    By default it is the process's own, in which click expands `*.tlog` on Windows.
    """
    arguments = sys.argv[1:] if given is None else given
    with reading(language_of_a_command(arguments)):
        return _run(given, arguments)


def _run(given: Sequence[str] | None, arguments: Sequence[str]) -> int:
    try:
        return tablelog.main(given, "tablelog", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        say(error.format_message())
        return error.exit_code
    except click.ClickException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "tablelog")
        problem = worded(error, tablelog.params, arguments)
        message: str = Message(
            "{problem} See `{command} --help`.", problem=problem, command=command
        )
        return _fail(arguments, "usage", message, TablelogError.exit_status)
    except TablelogError as error:
        message = error.with_advice()
        return _fail(arguments, error.code, message, error.exit_status, **error.details())
    except (KeyboardInterrupt, click.Abort):
        return _INTERRUPTED
    except _ClosedPipeError:
        raise BrokenPipeError from None
    except OSError as error:
        return _fail(arguments, "system", _system_error(error), _BUG)
    except Exception as error:
        if "-v" in arguments or "--verbose" in arguments:
            say(traceback.format_exc(), err=True)
        message = Message(
            "a bug in tablelog, which says nothing about the game: {error}; -v shows where",
            error=repr(error),
        )
        return _fail(arguments, "bug", message, _BUG)


def _system_error(error: OSError) -> str:
    """In English it reads as Python has it."""
    if error.args and isinstance(error.args[0], Message):
        return error.args[0]
    if error.errno is None or error.filename2 is not None:
        return str(error)
    facts = {"number": error.errno, "reason": system_reason(error)}
    if error.filename is None:
        return Message("[Errno {number}] {reason}", **facts)
    return Message("[Errno {number}] {reason}: {path}", path=repr(error.filename), **facts)


def _fail(arguments: Sequence[str], code: str, message: str, status: int, **details: object) -> int:
    if "--json" in arguments:
        emit({"error": {"code": code, "message": message, **details}})
    else:
        say(Message("Error: {message}", message=message), err=True, fg="red")
    return status


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = run()
        sys.stdout.flush()
    except OSError as error:
        # Python would report the same failure again while it shuts down.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = _CLOSED_PIPE if isinstance(error, BrokenPipeError) else _BUG
    gc.freeze()  # Collecting everything on the way out would take a tenth of a short command.
    sys.exit(status)
