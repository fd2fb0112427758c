"""Reads the header."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.data import Json
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import Problem, TablelogError, UnreadableError
from tablelog.domain.notation.free_text.header_lines import (
    ends_header,
    is_claim_or_ruling,
    is_step,
    is_vital,
    name_words,
    split_field,
)
from tablelog.domain.notation.grammar import check_length
from tablelog.domain.notation.header.players import read_names
from tablelog.domain.notation.meta import META, read_meta
from tablelog.domain.record.ids import looks_derived
from tablelog.domain.record.record import FORMAT, PLAIN_KEYS, READ_AS, Header, sealed_under
from tablelog.domain.rules.game import AnyRules, Games
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import nearest, unknown
from tablelog.domain.text.spellings import header_key
from tablelog.domain.text.typed import fold, tidy
from tablelog.domain.text.words import MalformedError

# Given the name in an `edition` line, reads that file. None where a record has no folder.
EditionFinder = Callable[[str], AnyEdition] | None

# Given the game's name, the edition to use in place of the record's own, and what to call it.
OtherEdition = Callable[[str], tuple[AnyEdition, str] | None] | None

_OWN_KEYS = ("format", "game", "edition", "players", "option")
_SINGLE_KEYS = ("format", "game", "edition", "players", "id")
_KNOWN_KEYS = (*_OWN_KEYS, "id", "tournament", "stage", "table", "date")
_NEAR_MISSES = ("name", "title", "time", "place", "section", "session", "location", "state")
_BODY = re.compile(
    r"\s*(?:(?:round|result)\b[^:#\"\u201c\u201e]*(?:$|[#\"\u201c\u201e])"
    r"|(?:claim|ruling\s.*)\sby\s)",
    re.IGNORECASE,
)
_SECOND = "the header has a second '{}' line"
_ID = re.compile(r"[^@]{1,100}")


class _Field(NamedTuple):
    key: str
    value: str
    line: int
    text: str
    start: int  # where the value begins in `text`


class Spelt(NamedTuple):
    """Asks for a header to be read as people type it."""

    players: Sequence[str] | None = None  # one of the ways to read their line


class ReadHeader(NamedTuple):
    header: Header
    length: int  # in lines
    problems: list[Problem]
    warnings: list[Problem]


def read_header(
    lines: Sequence[str],
    games: Games,
    find_edition: EditionFinder = None,
    instead: OtherEdition = None,
    unnamed: str | None = None,
    spelt: Spelt | None = None,
) -> ReadHeader:
    """The top of a record.

    `unnamed` is the shipped edition that holds if the header says nothing of one. Raises if the
    header is too broken to read the rest by. Unless it is `spelt`, only canonical keys count.
    """
    reader = _Reader(games, find_edition, unnamed, spelt)
    length = reader.collect(lines)
    if instead:
        reader.use(instead)
    return ReadHeader(reader.build(), length, reader.problems, reader.warnings)


class _Noting:
    """Notes an error as a problem at a place, and lets the reading go on."""

    def __init__(self, problems: list[Problem], line: int, column: int) -> None:
        self.problems, self.line, self.column = problems, line, column

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, MalformedError):
            self.problems.append(Problem(self.line, error.column, str(error)))
        elif isinstance(error, TablelogError):
            self.problems += [Problem(self.line, self.column, t) for t in str(error).split("\n")]
        else:
            return False
        return True


class _Reader:
    def __init__(
        self, games: Games, find_edition: EditionFinder, unnamed: str | None, spelt: Spelt | None
    ) -> None:
        self.spelt = spelt
        self.games, self.find_edition, self.unnamed = games, find_edition, unnamed
        self.pinned = self.sealed = False
        self.fields: list[_Field] = []
        self.title: list[str] = []
        self.comments: list[tuple[str, str]] = []
        self.seals: list[Json] = []
        self.meta: Json = {}
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []

    def _at(self, line: int, column: int = 1) -> _Noting:
        return _Noting(self.problems, line, column)

    def _at_value(self, field: _Field) -> _Noting:
        return self._at(field.line, len(field.text) - len(field.text[field.start :].lstrip()) + 1)

    def collect(self, lines: Sequence[str]) -> int:
        length, comments = 0, []
        self.sealed = any(
            META.match(text) and '"seal"' in text for text in lines[: limits.HEADER_LINES]
        )
        names = name_words(lines) if self.spelt else set()
        for number, text in enumerate(lines, 1):
            if number > limits.HEADER_LINES:
                message = f"a header may have at most {limits.HEADER_LINES:,} lines"
                raise UnreadableError([*self.problems[:10], Problem(number, 1, message)])
            if text.lstrip().startswith("#"):
                comments.append(text.strip())
            elif self.fields and (
                self._is_a_dispute(text)
                or _BODY.match(text)
                or (self.spelt and ends_header(lines, number - 1, names))
            ):
                break
            elif text.strip():
                with self._at(number):
                    self._collect_line(lines, number)
                key = self.fields[-1].key if self.fields else "format"
                self.comments += [(key, comment) for comment in comments]
                length, comments = number, []
        if self.spelt:
            self._respell_keys()
        return length

    def _is_a_dispute(self, text: str) -> bool:
        """Earlier releases took such a line for a header key, and a chain may cover it so."""
        game_id = self._field("id")
        is_chained = self.sealed or (game_id is not None and looks_derived(game_id.value))
        return not is_chained and is_claim_or_ruling(text)

    def _respell_keys(self) -> None:
        """A key that stands beside its canonical form is another key, and stays as it is."""
        taken = {field.key for field in self.fields} - {"option"}
        for place, field in enumerate(self.fields):
            known = (split_field(field.text) or [None])[0]
            # A seal covers the other keys as they were written.
            if not known or known in taken or (self.seals and known not in ("game", "players")):
                continue
            if known in _SINGLE_KEYS and self._field(known):
                self.problems.append(Problem(field.line, 1, _SECOND.format(known)))
            elif known != "option" and self._field(known):
                continue
            self.fields[place] = field._replace(key=known)
            self.comments = [(known if key == field.key else key, c) for key, c in self.comments]

    def _collect_line(self, lines: Sequence[str], number: int) -> None:
        check_length(text := lines[number - 1])
        key, colon, value = text.partition(":")
        if meta_line := META.match(text):
            meta = read_meta(text, meta_line.end())
            self.seals += [meta.pop("seal")] if "seal" in meta else []
            if READ_AS in meta:
                self.unnamed, self.pinned = str(meta.pop(READ_AS)), True
            self.meta.update(meta)
        elif colon and _BODY.match(text):
            raise MalformedError(1, "this line stands above the header; move it below `round 1`")
        elif colon and key.strip():
            known = fold(key) if fold(key) in _KNOWN_KEYS else tidy(key)
            if known in _SINGLE_KEYS and self._field(known):
                raise MalformedError(1, _SECOND.format(known))
            self.fields.append(_Field(known, tidy(value), number, text, len(key) + 1))
        elif self.spelt and (self.fields or is_vital(lines, text)) and (field := split_field(text)):
            key, start = field
            if key in _SINGLE_KEYS and self._field(key):
                raise MalformedError(1, _SECOND.format(key))
            self.fields.append(_Field(key, tidy(text[start:]), number, text, start))
        elif self.fields and self.spelt and not text.strip("-=_* \t"):
            pass  # a rule drawn under the header
        elif self.fields:
            raise MalformedError(
                1, "a header line reads `key: value`; the game begins with a line such as `round 1`"
            )
        else:
            self.title.append(tidy(text))

    def use(self, other: Callable[[str], tuple[AnyEdition, str] | None]) -> None:
        game = self._field("game")
        if game and fold(game.value) in self.games and (chosen := other(game.value)):
            edition, name = chosen
            self.fields = [field for field in self.fields if field.key != "edition"]
            self.fields.append(game._replace(key="edition", value=name))
            self.meta.pop("edition", None)
            self.find_edition = lambda _: edition

    def _field(self, key: str) -> _Field | None:
        for field in self.fields:
            if field.key == key:
                return field
        return None

    def _required(self, key: str, example: str) -> _Field | None:
        field = self._field(key)
        if field is None:
            typed = nearest(key, [other.key for other in self.fields], 1, 0.7)
            near = self._field(typed[0]) if typed else None
            hint = f"'{near.key}' should be '{key}'" if near else f"write `{key}: {example}`"
            self.problems.append(Problem(near.line if near else 1, 1, f"no '{key}' line; {hint}"))
        return field

    def build(self) -> Header:
        self._check_format()
        setup = self._setup()
        if setup is None:
            raise UnreadableError(self.problems)
        others = [field for field in self.fields if field.key not in _OWN_KEYS]
        for field in others:
            with self._at(field.line):
                self._check_other(setup, field)
        edition = self._field("edition")
        embeds = self.meta.pop("edition", None) is not None
        shipped = edition and fold(edition.value) in setup.rules.components.EDITIONS
        return Header(
            setup,
            edition and (fold(edition.value) if shipped else edition.value),
            embeds,
            tuple((field.key, field.value) for field in others),
            tuple(self.title),
            tuple(self.comments),
            tuple(self.seals),
            self.meta or None,
            self.pinned,
        )

    def _check_format(self) -> None:
        field = self._field("format")
        if field and field.value != str(FORMAT):
            message = f"this release reads format {FORMAT}, not format '{field.value}'"
            advice = "; a newer tablelog is needed" if field.value.isdigit() else ""
            raise UnreadableError([Problem(field.line, field.start + 2, message + advice)])

    def _setup(self) -> Setup | None:
        game_field = self._required("game", next(iter(self.games)))
        players = self._required("players", "Ada, Ben, Cleo, Dev")
        if game_field is None:
            return None
        game = edition = None
        with self._at_value(game_field):
            game = self.games.named(game_field.value)
        if game is None:
            return None
        options: dict[str, str] = {}
        for field in self.fields:
            if field.key == "option":
                with self._at_value(field):
                    add_option(game, options, field.value)
        with self._at_value(self._field("edition") or game_field):
            edition = self._edition(game.name)
        if edition and players:
            with self._at_value(players):
                names = self.spelt and self.spelt.players
                return Setup(
                    game, edition, names or read_names(players.text, players.start), options
                )
        return None

    def _sealed_under(self) -> str | None:
        return sealed_under(self.seals[0]) if self.seals else None

    def _edition(self, game: str) -> AnyEdition:
        field, embedded = self._field("edition"), self.meta.get("edition")
        shipped = self.games.named(game).components.EDITIONS
        name = field.value if field else self._sealed_under() or self.unnamed or shipped[0]
        if not field and name not in shipped:
            raise TablelogError(unknown("edition", name, shipped))
        if fold(name) in shipped:
            if embedded is not None:
                raise TablelogError(f"{name} comes with tablelog, so a record cannot bring its own")
            return self.games.editions.shipped(game, fold(name))
        if isinstance(embedded, dict):
            edition = self.games.editions.build(embedded, name)
        elif embedded is not None:
            raise TablelogError("the edition in the meta line is not a JSON object")
        elif self.find_edition:
            edition = self.find_edition(name)
        else:
            raise TablelogError(
                unknown("edition", name, shipped)
                + " An edition file is found only beside a record that is itself a file."
            )
        if edition.game != game:
            raise TablelogError(f"{name} is an edition of {edition.game}, not of {game}")
        return edition

    def _check_other(self, setup: Setup, field: _Field) -> None:
        if field.key == "id" and not _ID.fullmatch(field.value):
            raise MalformedError(field.start + 1, "an id has 1 to 100 characters, and no @")
        if field.key in _KNOWN_KEYS:
            return
        if is_claim_or_ruling(field.text):
            message = (
                f"'{field.key}' stands in the sealed or stored header, where it has no effect; "
                "make the claim or the ruling anew"
            )
            self.warnings.append(Problem(field.line, 1, message))
            return
        if self._is_step(setup, field):
            raise MalformedError(1, "this step stands above the first round; add a `round 1` line")
        if fold(field.key) in (*_NEAR_MISSES, *PLAIN_KEYS):
            return
        known = header_key(field.key)
        if known and known not in (*_SINGLE_KEYS, "option"):
            return  # `Header.get` finds it
        if close := [known] if known else nearest(field.key, _KNOWN_KEYS, 1, 0.75):
            message = (
                f"'{field.key}' is kept as written, with no effect; did you mean '{close[0]}'?"
            )
            self.warnings.append(Problem(field.line, 1, message))

    def _is_step(self, setup: Setup, field: _Field) -> bool:
        if self.spelt:
            return is_step(setup, field.key, field.value)
        verb = fold(field.value).partition(" ")[0]
        return verb in setup.rules.notation.VERBS and setup.find_seat(field.key) is not None


def add_option(game: AnyRules, options: dict[str, str], text: str) -> None:
    name, equals, value = (fold(part) for part in text.partition("="))
    if not equals:
        raise TablelogError("an option reads NAME = VALUE")
    if name not in game.components.OPTIONS:
        raise TablelogError(unknown("option", name, game.components.OPTIONS))
    if value not in game.components.OPTIONS[name]:
        raise TablelogError(unknown(f"value of {name}", value, game.components.OPTIONS[name]))
    if options.setdefault(name, value) != value:
        raise TablelogError(f"the option {name} is already set to {options[name]}")
