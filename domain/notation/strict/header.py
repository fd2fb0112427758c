"""Reads a canonical header."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import Problem, TablelogError, UnreadableError
from tablelog.domain.messages import Message, template
from tablelog.domain.notation.strict.edition import (
    EditionFinder,
    OtherEdition,
    implied_edition,
    named_edition,
)
from tablelog.domain.notation.strict.header_lines import KNOWN_KEYS, SETUP_KEYS, Field, HeaderLines
from tablelog.domain.notation.strict.options import add_option
from tablelog.domain.notation.strict.players import read_names
from tablelog.domain.notation.strict.problems import problems_of
from tablelog.domain.record.record import FORMAT, PLAIN_KEYS, READ_AS, Header
from tablelog.domain.rules.game import Games
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.nearest import nearest
from tablelog.domain.text.normalising import fold
from tablelog.domain.text.words import MalformedError

STEP_IN_HEADER = Message("this step stands above the first round; add a `round 1` line")
_UNDERSTOOD_KEYS = {*KNOWN_KEYS, *PLAIN_KEYS}
_ID = re.compile(r"[^@]{1,100}")


class ParsedHeader(NamedTuple):
    header: Header
    length: int  # in lines
    fields: Sequence[Field]
    problems: Sequence[Problem]
    warnings: Sequence[Problem] = ()

    @property
    def other_fields(self) -> list[Field]:
        """Those whose keys mean nothing to the strict reader."""
        return [field for field in self.fields if field.key not in _UNDERSTOOD_KEYS]


# `read_header`, for one record's games and editions.
HeaderReader = Callable[[Sequence[str]], ParsedHeader]


def read_header(
    text_lines: Sequence[str],
    games: Games,
    find_edition: EditionFinder = None,
    instead: OtherEdition = None,
    unnamed: str | None = None,
) -> ParsedHeader:
    """The top of a record. Raises if it is too broken to read the rest by.

    `unnamed` is the shipped edition that holds if the header says nothing of one.
    """
    lines = HeaderLines(text_lines)
    _check_format(lines)
    if instead:
        find_edition = _replace_edition(lines, games, instead) or find_edition
    setup = _read_setup(lines, games, find_edition, unnamed)
    if setup is None:
        raise UnreadableError(lines.problems)
    problems = [*lines.problems, *_problems_of_fields(setup, lines.fields)]
    return ParsedHeader(_header(setup, lines), lines.length, lines.fields, problems)


def _check_format(lines: HeaderLines) -> None:
    field = lines.field("format")
    if field is None or field.value == str(FORMAT):
        return
    if field.value.isdigit():
        text = template(
            "this release reads format {known}, not format '{found}'; a newer tablelog is needed"
        )
    else:
        text = template("this release reads format {known}, not format '{found}'")
    message = Message(text, known=FORMAT, found=field.value)
    raise UnreadableError([Problem(field.line, field.start + 2, message)])


def _replace_edition(
    lines: HeaderLines, games: Games, instead: Callable[[str], tuple[AnyEdition, str] | None]
) -> EditionFinder:
    """Rewrite the `edition` line, if `instead` has one for this game, and say where that is."""
    game = lines.field("game")
    if not (game and fold(game.value) in games and (chosen := instead(game.value))):
        return None
    edition, name = chosen
    lines.fields = [field for field in lines.fields if field.key != "edition"]
    lines.fields.append(game._replace(key="edition", value=name))
    lines.meta.pop("edition", None)
    return lambda _: edition


@contextmanager
def _noting_errors(lines: HeaderLines, field: Field) -> Iterator[None]:
    """An error becomes a problem at the field's value, and the reading goes on."""
    try:
        yield
    except (MalformedError, TablelogError) as error:
        lines.problems += problems_of(error, field.line, field.value_column)


def _required_field(lines: HeaderLines, key: str, example: str) -> Field | None:
    if field := lines.field(key):
        return field
    close = nearest(key, [other.key for other in lines.fields], 1, 0.7)
    if close and (mistyped := lines.field(close[0])):
        message = Message("no '{key}' line; '{typed}' should be '{key}'", key=key, typed=close[0])
        lines.problems.append(Problem(mistyped.line, 1, message))
    else:
        message = Message("no '{key}' line; write `{key}: {example}`", key=key, example=example)
        lines.problems.append(Problem(1, 1, message))
    return None


def _read_setup(
    lines: HeaderLines, games: Games, find_edition: EditionFinder, unnamed: str | None
) -> Setup | None:
    game = _required_field(lines, "game", next(iter(games)))
    players = _required_field(lines, "players", "Ada, Ben, Cleo, Dev")
    if game is None:
        return None
    rules = edition = None
    with _noting_errors(lines, game):
        rules = games.named(game.value)
    if rules is None:
        return None
    options: dict[str, str] = {}
    for field in lines.fields:
        if field.key == "option":
            with _noting_errors(lines, field):
                add_option(rules, options, field.value)
    named = lines.field("edition")
    with _noting_errors(lines, named or game):
        if named:
            embedded = lines.meta.get("edition")
            edition = named_edition(games, rules.name, named.value, embedded, find_edition)
        else:
            edition = implied_edition(games, rules.name, lines, unnamed)
    if edition and players:
        with _noting_errors(lines, players):
            return Setup(rules, edition, read_names(players.text, players.start), options)
    return None


def _problems_of_fields(setup: Setup, fields: Sequence[Field]) -> Iterator[Problem]:
    for field in fields:
        if field.key == "id" and not _ID.fullmatch(field.value):
            message = Message("an id has 1 to 100 characters, and no @")
            yield Problem(field.line, field.start + 1, message)
        elif field.key not in KNOWN_KEYS and _is_step(setup, field):
            yield Problem(field.line, 1, STEP_IN_HEADER)


def _is_step(setup: Setup, field: Field) -> bool:
    verb = fold(field.value).partition(" ")[0]
    return verb in setup.rules.notation.VERBS and setup.find_seat(field.key) is not None


def _header(setup: Setup, lines: HeaderLines) -> Header:
    named = lines.field("edition")
    edition = named.value if named else None
    if edition and fold(edition) in setup.rules.components.EDITIONS:
        edition = fold(edition)
    meta = {key: value for key, value in lines.meta.items() if key not in ("edition", READ_AS)}
    return Header(
        setup,
        edition,
        embeds_edition=lines.meta.get("edition") is not None,
        fields=tuple((f.key, f.value) for f in lines.fields if f.key not in SETUP_KEYS),
        title=tuple(lines.title),
        comments=tuple(lines.comments),
        seals=tuple(lines.seals),
        meta=meta or None,
        pinned=READ_AS in lines.meta,
        earlier=tuple(lines.earlier.values()),
    )
