from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import orjson

from tablelog.cli import options
from tablelog.cli.output import emit, emit_record, say, say_table, say_wrapped, warn
from tablelog.domain.errors import TablelogError

if TYPE_CHECKING:
    from tablelog.domain.editions.edition import Edition

_INSTRUCTIONS = """\
# Your edition. With the box beside you, go down this file and compare each value,
# first of all those with source = "assumed". Put in what is printed on the component
# and change its source to "box". Then run `tablelog edition check` on the file, keep it
# beside your records, and name it in their header: `edition: {file}`.
#
"""


@click.group("edition")
def command() -> None:
    """Look at component data, and make it match your box.

    EDITION is a game's name, for the estimates that come with tablelog, or a TOML file.

    \b
    Examples:
      tablelog edition show spyrium --assumed
      tablelog edition init spyrium -o box.toml
      tablelog edition check box.toml
      tablelog edition diff spyrium box.toml
    """


def _open(name: str, game: str | None = None) -> Edition:
    from tablelog.domain.editions.edition import SHIPPED
    from tablelog.domain.games import GAMES
    from tablelog.domain.text import fold
    from tablelog.replays.files import read_edition
    from tablelog.replays.headers import named_edition

    if fold(name) in GAMES:
        return named_edition(name, None)[0]
    if game:
        return named_edition(game, name)[0]
    if fold(name) in SHIPPED:
        raise TablelogError(f"each game has an {name}; name the game: {', '.join(GAMES)}")
    return read_edition(Path(name))


def _share_assumed(edition: Edition) -> str:
    return f"{len(edition.assumed(edition.values))} of {len(edition.values)} values are assumed."


def _shown(value: Any) -> str:
    return re.sub(r"([:,])", r"\1 ", orjson.dumps(value).decode().replace('"', ""))


@command.command("show", cls=options.Command)
@click.argument("names", nargs=-1, metavar="[EDITION]")
@click.option("--assumed", is_flag=True, help="Only the values that have no source.")
@options.json_option
def show(names: tuple[str, ...], assumed: bool, as_json: bool) -> None:
    """List an edition's values, and which of them are assumed."""
    from tablelog.domain.games import GAMES

    if len(names) > 2:
        raise TablelogError("name one edition")
    editions = (
        [_open(names[-1], names[0] if len(names) == 2 else None)] if names else map(_open, GAMES)
    )
    for edition in editions:
        estimates = edition.assumed(edition.values)
        values = {k: v for k, v in edition.values.items() if k in estimates or not assumed}
        if as_json:
            listed = {key: value._asdict() for key, value in values.items()}
            emit(
                {"game": edition.game, "name": edition.name, "values": listed, "assumed": estimates}
            )
            continue
        say_table(
            ("Key", "Source", "Value"), [(k, v.source, _shown(v.value)) for k, v in values.items()]
        )
        say(f"{edition.game} {edition.name}: {_share_assumed(edition)}")


@command.command("init", cls=options.Command)
@click.argument("game", metavar="GAMENAME")
@options.output_option
@options.json_option
def init(game: str, output: Path | None, as_json: bool) -> None:
    """Write a copy of the estimates, to be corrected from the box."""
    from tablelog.domain.editions.edition import DEFAULT
    from tablelog.domain.editions.shipped import shipped_text
    from tablelog.domain.games import game_named
    from tablelog.domain.text import printable, tidy
    from tablelog.replays.files import write_file

    file = printable(tidy(output.name)) if output else "box.toml"
    name = orjson.dumps(file.removesuffix(".toml") or "box").decode()
    copy = shipped_text(game_named(game).NAME).replace(f'name = "{DEFAULT}"', f"name = {name}")
    text = _INSTRUCTIONS.format(file=file) + copy
    if output and output.is_file() and output.stat().st_size:
        raise TablelogError(
            f"{output} is there already, and may hold someone's work; remove it first"
        )
    if output:
        write_file(output, text)
    if as_json:
        emit({"saved": str(output)} if output else {"edition": text})
    elif output:
        say(f"Wrote {output}. Its first lines say what to do.")
    else:
        emit_record(text)


@command.command("check", cls=options.Command)
@click.argument("name", metavar="FILE")
@options.json_option
def check(name: str, as_json: bool) -> None:
    """Name each mistake by its key, and compare the totals with the published ones."""
    from tablelog.domain.games import game_named

    edition = _open(name)
    totals = game_named(edition.game).compare_with_box(edition.figures)
    estimates = edition.assumed(edition.values)
    if as_json:
        counts = [{"of": what, "here": here, "published": box} for what, here, box in totals]
        emit({"game": edition.game, "name": edition.name, "totals": counts, "assumed": estimates})
        return
    rows = [(what, str(here), str(box), "differs" * (here != box)) for what, here, box in totals]
    say_table(("", "Here", "Published", ""), rows)
    say(f"{name} has no mistakes. {_share_assumed(edition)}")
    if any(here != box for _, here, box in totals):
        warn("Warning: some totals are not the published ones; count those components again.")


@command.command("diff", cls=options.Command)
@click.argument("names", nargs=2, metavar="EDITION EDITION")
@options.json_option
def diff(names: tuple[str, str], as_json: bool) -> None:
    """List the values and sources in which two editions differ."""
    from tablelog.domain.editions.edition import SHIPPED

    known = _open(names[names[0] in SHIPPED])
    first, second = (_open(name, known.game) for name in names)
    if first.game != second.game:
        raise TablelogError(f"one is an edition of {first.game}, the other of {second.game}")
    pairs = {
        key: (first.values.get(key), second.values.get(key)) for key in first.values | second.values
    }
    differing = {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}
    for key, pair in differing.items():
        if as_json:
            emit({"key": key, "values": [value and value._asdict() for value in pair]})
        else:
            sides = (f"{_shown(v.value)} ({v.source})" if v else "not there" for v in pair)
            say_wrapped(" | ".join(sides), f"{key}: ", indent=4)
    if not differing and not as_json:
        say("The two have the same values.")
