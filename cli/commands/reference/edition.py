from __future__ import annotations

import re
import textwrap
from pathlib import Path

import click
import orjson

from tablelog.cli import options
from tablelog.cli.output_files import guard_output
from tablelog.cli.render.audit import say_assumed
from tablelog.cli.render.output import (
    emit,
    emit_record,
    say,
    say_after,
    say_table,
    say_wrapped,
    say_written,
    warn,
)
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import TablelogError
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, in_context, joined, plural, template
from tablelog.domain.registry import GAMES
from tablelog.domain.text.normalising import fold, printable, tidy
from tablelog.service.default_editions import edition_in_force
from tablelog.service.files.edition_files import read_edition
from tablelog.service.files.writing import write_file
from tablelog.service.headers import named_edition

# Each is written as a comment above an edition file.
_OVERLAY = template(
    "Your edition. With the box beside you, correct the lines below, and delete any that you\n"
    "cannot check. Hold `tablelog edition show {file}` against the box, keep the file beside\n"
    "your records, and name it in their header: `edition: {file}`."
)
_COPY = template(
    "Your edition. With the box beside you, go down this file and compare each value,\n"
    'first of all those with source = "assumed". Put in what is printed on the component\n'
    'and change its source to "box". Then run `tablelog edition check` on the file, keep it\n'
    "beside your records, and name it in their header: `edition: {file}`.\n"
    "`tablelog edition init {game} --short` gives just the few values that need checking."
)
# As a shipped edition has it. A user's own credit stays as it is.
_SHIPPED_CREDIT = Message(
    "The cards are from Board Game Arena's help page for Spyrium (Gamehelpspyrium on "
    "en.doc.boardgamearena.com)."
)


@click.group("edition")
def command() -> None:
    """Look at component data, and make it match your box.

    EDITION is a game's name, for the edition that your games get by default; the name of one
    that comes with tablelog; or a TOML file.

    \b
    Examples:
      tablelog edition show spyrium
      tablelog edition init divinare --short -o box.toml
      tablelog edition show box.toml
      tablelog edition diff divinare box.toml
      tablelog edition default divinare --set box.toml
    """


def _open(name: str, game: str | None = None) -> AnyEdition:
    if fold(name) in GAMES:
        return edition_in_force(name)
    if game:
        return named_edition(game, name)[0]
    owners = GAMES.editions.games_with(name)
    if len(owners) > 1:
        raise TablelogError(
            Message(
                "each game has an edition called {name}; name the game: {owners:commas}",
                name=name,
                owners=owners,
            )
        )
    if owners:
        return named_edition(owners[0], name)[0]
    return read_edition(Path(name))


def _share_assumed(edition: AnyEdition) -> Message:
    return plural(
        "{count} of {values} values is assumed.",
        "{count} of {values} values are assumed.",
        count=len(edition.estimates),
        values=len(edition.values),
    )


def _written(value: object) -> str:
    return re.sub(r"([:,])", r"\1 ", orjson.dumps(value).decode().replace('"', ""))


@command.command("show", cls=options.Command)
@click.argument("names", nargs=-1, metavar="[EDITION]")
@click.option("--assumed", is_flag=True, help="Only the values that have no source.")
@click.option("--values", "every", is_flag=True, help="Every value, by its key in the file.")
@options.json_option
def show(names: tuple[str, ...], assumed: bool, every: bool, as_json: bool) -> None:
    """Draw an edition's boards or cards, to be held beside the box, or list its values."""
    if len(names) > 2:
        raise TablelogError(Message("name one edition"))
    if len(names) == 2:
        editions = [_open(names[1], game=names[0])]
    else:
        editions = [_open(name) for name in names or GAMES]
    for edition in editions:
        estimates = edition.estimates
        values = edition.values
        if assumed:
            values = {key: value for key, value in values.items() if key in estimates}
        if as_json:
            by_key = {key: value._asdict() for key, value in values.items()}
            emit(
                {"game": edition.game, "name": edition.name, "values": by_key, "assumed": estimates}
            )
            continue
        if assumed or every:
            rows = [(key, value.source, _written(value.value)) for key, value in values.items()]
            say_table(
                (Message(in_context("in a file", "Key")), Message("Source"), Message("Value")), rows
            )
        else:
            _draw(edition)
        say(f"{edition.game} {edition.name}: {shown(_share_assumed(edition))}")


def _draw(edition: AnyEdition) -> None:
    from tablelog.cli.render.boards import components, console

    game = GAMES.named(edition.game)
    console().print(components(edition.game, game.view.components(edition.figures)))
    if edition.credit:
        say_wrapped(
            _SHIPPED_CREDIT if edition.credit == _SHIPPED_CREDIT else edition.credit, dim=True
        )
    if edition.base:
        own = [k for k, value in edition.values.items() if value != edition.base.values.get(k)]
        label = Message("Laid over {edition}:", edition=edition.base.name)
        say_after(label, ", ".join(own) or Message("nothing"), indent=4)
    say_assumed(game.in_sentences(edition.figures, edition.estimates))


@command.command("default", cls=options.Command)
@click.argument("game", metavar="GAMENAME")
@click.option("--set", "file", type=options.FILE, help="Take the boards of this edition file.")
@click.option("--clear", is_flag=True, help="Drop the boards that are set.")
@click.option("--tournament", help="This tournament's boards, which go before your own.")
@options.json_option
def default(
    game: str, file: Path | None, clear: bool, tournament: str | None, as_json: bool
) -> None:
    """Show, set or clear the boards of the games that name no edition."""
    from tablelog.service.scorekeeping import default_boards

    game, sources = GAMES.named(game).name, options.sources()
    if not GAMES[game].has_settable_boards:
        problem = Message("{game} has no boards to set", game=game.title())
        advice = Message("name an edition file with --edition")
        raise TablelogError(problem).on_the_command_line(advice)
    if file and clear:
        raise TablelogError(Message("give --set or --clear, not both"))
    if file or clear:
        edition = named_edition(game, str(file))[0] if file else None
        if tournament is None:
            default_boards.set_own_boards(game, edition)
        else:
            default_boards.set_tournament_boards(sources.scorebook, tournament, game, edition)
    in_force = sources.edition_in_force(game, tournament)
    if as_json:
        values = {key: value._asdict() for key, value in in_force.values.items()}
        origin = default_boards.origin_of(in_force)
        emit({"game": game, "origin": origin, "values": values, "assumed": in_force.estimates})
        return
    say_wrapped(default_boards.what_is_in_force(in_force, tournament))
    if file or clear:
        say_wrapped(Message("Stored and sealed games keep the boards that they have."))
    if file:
        say_wrapped(
            Message(
                "To move a stored game from the estimate to these, import its file again with "
                "--replace --by NAME --reason TEXT."
            )
        )
    _draw(in_force)


@command.command("init", cls=options.Command)
@click.argument("game", metavar="GAMENAME")
@click.option("--short", is_flag=True, help="Only what no source gave, to be read off the box.")
@options.output_option
@options.json_option
def init(game: str, short: bool, output: Path | None, as_json: bool) -> None:
    """Write an edition file, to be corrected from the box."""
    file = printable(tidy(output.name)) if output else "box.toml"
    name = orjson.dumps(file.removesuffix(".toml") or "box").decode()
    shipped = GAMES.editions.text(GAMES.named(game).name, "overlay" if short else None)
    text = re.sub('(?m)^name = ".*"', lambda _: f"name = {name}", shipped)
    heading = _OVERLAY if short else _COPY
    steps = shown(Message(heading, file=file, game=GAMES.named(game).name))
    text = textwrap.indent(steps, "# ") + ("\n\n" if short else "\n#\n") + text
    if output:
        guard_output(output)
        write_file(output, text)
    if as_json:
        emit({"saved": str(output)} if output else {"edition": text})
    elif output:
        say_written(output, Message("Its first lines say what to do."))
    else:
        emit_record(text)


@command.command("check", cls=options.Command)
@click.argument("name", metavar="FILE")
@options.json_option
def check(name: str, as_json: bool) -> None:
    """Name each mistake by its key, and compare the totals with the published ones."""
    edition = _open(name)
    totals = GAMES.named(edition.game).components.compare_with_box(edition.figures)
    estimates = edition.estimates
    if as_json:
        counts = [{"of": what, "here": here, "published": box} for what, here, box in totals]
        emit({"game": edition.game, "name": edition.name, "totals": counts, "assumed": estimates})
        return
    rows = [
        (what, str(here), str(published), "" if here == published else Message("differs"))
        for what, here, published in totals
    ]
    say_table(("", Message("Here"), Message("Published"), ""), rows)
    say(joined([Message("{edition} has no mistakes.", edition=name), _share_assumed(edition)]))
    if any(here != box for _, here, box in totals):
        warn(
            Message(
                "Warning: some totals are not the published ones; count those components again."
            )
        )


@command.command("diff", cls=options.Command)
@click.argument("names", nargs=2, metavar="EDITION EDITION")
@options.json_option
def diff(names: tuple[str, str], as_json: bool) -> None:
    """List the values and sources in which two editions differ."""
    # A shipped edition's name may belong to both games, so the other name tells the game.
    game = _open(names[1] if names[0] in GAMES.editions.names else names[0]).game
    first, second = (_open(name, game) for name in names)
    if first.game != second.game:
        raise TablelogError(
            Message(
                "one is an edition of {first}, the other of {second}",
                first=first.game,
                second=second.game,
            )
        )
    pairs = {
        key: (first.values.get(key), second.values.get(key))
        for key in {**first.values, **second.values}
    }
    differing = {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}
    for key, pair in differing.items():
        if as_json:
            emit({"key": key, "values": [value._asdict() if value else None for value in pair]})
        else:
            absent = shown(Message("not there"))
            sides = (f"{_written(v.value)} ({v.source})" if v else absent for v in pair)
            say_wrapped(" | ".join(sides), f"{key}: ", indent=4)
    if not differing and not as_json:
        say(Message("The two have the same values."))
