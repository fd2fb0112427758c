"""Everything that reaches the terminal passes through here, so users' text stays text."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from shutil import get_terminal_size
from textwrap import fill
from typing import TYPE_CHECKING, TypedDict, TypeVar, Unpack

import click

from tablelog.domain.languages import reader_language, shown, shown_json
from tablelog.domain.messages import ENGLISH, Message, joined
from tablelog.domain.text.normalising import printable

if TYPE_CHECKING:
    from rich.console import RenderableType

T = TypeVar("T")

OUTPUT_IS_TAKEN = "output is taken"  # by `-o -`, so that all else goes to standard error
_FEWEST_FOR_A_BAR = 20  # fewer items are done before a progress bar could be read
_CONTROL_IN_JSON = {code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)}
_LOOK_ALIKES = dict(zip("─┌┐└┘→", "-++++>", strict=True))  # each as wide as its original
_SPELT_OUT = {
    **dict(zip("äöüÄÖÜß…", ("ae", "oe", "ue", "Ae", "Oe", "Ue", "ss", "..."), strict=True)),
    **dict(zip("„“\u2013\u00a0", '""- ', strict=True)),
}


class Style(TypedDict, total=False):
    fg: str
    bold: bool
    dim: bool


def say(text: str = "", *, err: bool = False, **style: Unpack[Style]) -> None:
    text = showable(text)
    if style and not os.environ.get("NO_COLOR"):
        text = click.style(text, **style)
    click.echo(text, err=err or _output_is_taken())


def say_written(path: Path, advice: Message | None = None) -> None:
    if not _output_is_taken():
        say(joined([Message("Wrote {path}.", path=str(path)), advice]))


def _output_is_taken() -> bool:
    context = click.get_current_context(silent=True)
    return bool(context and context.meta.get(OUTPUT_IS_TAKEN))


def can_show(characters: str) -> bool:
    """Whether the output's encoding has them all. Others would be written as escapes."""
    stream = sys.stderr if _output_is_taken() else sys.stdout
    try:
        characters.encode(stream.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def showable(text: str) -> str:
    """In the reader's language, with no control characters, and with ASCII for the lines,
    arrows and letters of that language that cannot be shown."""
    text = printable(shown(text))
    if not (text.isascii() or can_show(text)):
        letters = {} if reader_language() is ENGLISH else _SPELT_OUT
        for sign, look_alike in (_LOOK_ALIKES | letters).items():
            text = text if can_show(sign) else text.replace(sign, look_alike)
    return text


def text_width() -> int:
    return min(max(get_terminal_size().columns, 40), 100)


def say_wrapped(
    text: str, first: str = "", indent: int | None = None, **style: Unpack[Style]
) -> None:
    """Wrapped for a terminal; one line for a pipe, so that it can be searched."""
    text, first = shown(text), shown(first)
    if sys.stdout.isatty():
        hang = " " * (len(first) if indent is None else indent)
        text = fill(
            text, text_width(), initial_indent=first, subsequent_indent=hang, break_on_hyphens=False
        )
        say(text, **style)
    else:
        say(first + text, **style)


def say_after(
    label: str, text: str, margin: str = "", indent: int | None = None, **style: Unpack[Style]
) -> None:
    """Wrapped, with further lines below the text's first word unless `indent` is given."""
    say_wrapped(text, f"{margin}{showable(label)} ", indent, **style)


def width_of(*labels: str) -> int:
    """Of the widest, as it is shown."""
    return max(len(showable(label)) for label in labels)


def say_drawing(drawing: RenderableType) -> None:
    """What rich draws. Users' text in it must have gone through `showable`."""
    from rich.console import Console

    screen = Console(
        stderr=_output_is_taken(), width=text_width(), markup=False, emoji=False, highlight=False
    )
    screen.print(drawing)


def warn(text: str) -> None:
    say(text, err=True, fg="yellow")


def emit(data: Mapping[str, object]) -> None:
    """One JSON object on a line, in UTF-8 whatever the locale."""
    try:
        line = shown_json(data)
    except TypeError:  # a file name that is not Unicode
        line = json.dumps(data).encode()
    if not line.isascii() or b"\x7f" in line:
        line = line.decode().translate(_CONTROL_IN_JSON).encode()
    click.echo(line, err=_output_is_taken())


def emit_record(text: str) -> None:
    """A pipe gets the exact bytes of the file."""
    if sys.stdout.isatty():
        say(text.removesuffix("\n"))
    else:
        click.echo(text.encode(), nl=False)


def say_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Columns that line up. Nothing is cut off or folded, so an id can be copied."""
    from rich.cells import cell_len  # its `Table` takes many times as long

    columns = []
    for column in zip(headings, *rows, strict=True):
        cells = [showable(cell).replace("\n", "\\n") for cell in column]
        widths = [len(cell) if cell.isascii() else cell_len(cell) for cell in cells]
        widest = max(widths)
        columns.append([cell + " " * (widest - n) for cell, n in zip(cells, widths, strict=True)])
    heading, *lines = ("  ".join(row).rstrip() for row in zip(*columns, strict=True))
    say(heading, bold=True)
    if lines:
        say("\n".join(lines))


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that is told how much is done, and of how much."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task(showable(label), visible=False)
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True)


def with_progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    if total < _FEWEST_FOR_A_BAR:
        yield from items
        return
    with progress(label) as report:
        for done, item in enumerate(items):
            report(done, total)
            yield item
