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

from tablelog.cli.options import Command, common_options
from tablelog.cli.render.output import emit, say
from tablelog.domain.errors import TablelogError
from tablelog.domain.text.phrases import unknown

_BUG = 70
_INTERRUPTED = 130
_CLOSED_PIPE = 141

# By folder under `commands`: the heading in the help, and the commands below it.
_GROUPS = {
    "replays": ("Check and replay a game", "demo audit replay show moves find view"),
    "disputes": ("Settle a dispute", "claim rule report seal"),
    "whatifs": ("Ask what if", "branch diff whatif review selfplay"),
    "tournament": ("Keep and host games", "new act import export list rebuild standings serve"),
    "reference": ("Look things up", "fmt rules edition"),
}
_FOLDERS = {name: folder for folder, (_, names) in _GROUPS.items() for name in names.split()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_FOLDERS)

    def get_command(self, ctx: click.Context, name: str) -> Command:
        if name not in _FOLDERS:
            raise click.UsageError(unknown("command", name, _FOLDERS), ctx)
        module = "import_" if name == "import" else name
        command: Command = import_module(f"tablelog.cli.commands.{_FOLDERS[name]}.{module}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in _GROUPS.values():
            with formatter.section(heading):
                formatter.write_dl(
                    [(n, self.get_command(ctx, n).get_short_help_str(66)) for n in names.split()]
                )


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tablelog")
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


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and give its exit status."""
    try:
        with tablelog.make_context("tablelog", list(arguments)) as context:
            return tablelog.invoke(context) or 0
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        say(error.format_message())
        return error.exit_code
    except click.ClickException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "tablelog")
        message = f"{error.format_message()} See `{command} --help`."
        return _fail(arguments, "usage", message, TablelogError.exit_status)
    except TablelogError as error:
        return _fail(arguments, error.code, str(error), error.exit_status, **error.details())
    except (KeyboardInterrupt, click.Abort):
        return _INTERRUPTED
    except BrokenPipeError:
        raise
    except OSError as error:
        return _fail(arguments, "system", str(error), _BUG)
    except Exception as error:
        if "-v" in arguments or "--verbose" in arguments:
            say(traceback.format_exc(), err=True)
        message = f"a bug in tablelog, which says nothing about the game: {error!r}; -v shows where"
        return _fail(arguments, "bug", message, _BUG)


def _fail(arguments: Sequence[str], code: str, message: str, status: int, **details: object) -> int:
    if "--json" in arguments:
        emit({"error": {"code": code, "message": message, **details}})
    else:
        say(f"Error: {message}", err=True, fg="red")
    return status


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        # Python would report the same failure again while it shuts down.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = _CLOSED_PIPE if isinstance(error, BrokenPipeError) else _BUG
    gc.freeze()  # Collecting everything on the way out would take a tenth of a short command.
    sys.exit(status)
