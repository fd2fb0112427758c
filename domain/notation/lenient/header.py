"""Translates a typed header, line for line, and has the strict reader read the outcome."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tablelog.domain import limits
from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.notation.lenient.header_lines import (
    ends_header,
    is_claim_or_ruling,
    is_only_game_or_players_line,
    is_step,
    split_field,
    words_of_names,
)
from tablelog.domain.notation.lenient.openings import is_horizontal_rule
from tablelog.domain.notation.lenient.other_keys import with_warnings_of_keys
from tablelog.domain.notation.meta import META
from tablelog.domain.notation.strict.header import STEP_IN_HEADER, HeaderReader, ParsedHeader
from tablelog.domain.notation.strict.header_lines import (
    FIRST_LINE_OF_BODY,
    SINGLE_KEYS,
    Field,
    stored_key,
)
from tablelog.domain.record.ids import looks_derived
from tablelog.domain.text.normalising import tidy
from tablelog.domain.text.typed_line import CanonicalLine, Origin
from tablelog.domain.text.words import write_name


def read_typed_header(
    lines: Sequence[str], read_header: HeaderReader, players: Sequence[str] | None
) -> ParsedHeader:
    """`players` stands in for the list as it was typed."""
    canonical = translate_header(lines, players)

    def located(problems: Iterable[Problem]) -> list[Problem]:
        return [p._replace(column=canonical[p.line - 1].typed_column(p.column)) for p in problems]

    try:
        top = read_header([line.text for line in canonical])
    except UnreadableError as error:
        raise UnreadableError(located(error.problems)) from None
    problems = located(top.problems)
    for field in top.other_fields:
        problem = Problem(field.line, 1, STEP_IN_HEADER)
        if problem not in problems and is_step(top.header.setup, field.key, field.value):
            problems.append(problem)
    return with_warnings_of_keys(top._replace(problems=problems))


def translate_header(lines: Sequence[str], players: Sequence[str] | None) -> list[CanonicalLine]:
    is_sealed = any(META.match(text) and '"seal"' in text for text in lines[: limits.HEADER_LINES])
    fields, length = _find_fields(lines, is_sealed)
    canonical = [CanonicalLine(text) for text in lines[:length]]
    for index in range(fields[0].line if fields else length, length):
        if is_horizontal_rule(lines[index]):
            canonical[index] = CanonicalLine("")
    for field in _with_known_keys(fields, is_sealed):
        value = field.text[field.start :].lstrip()
        if field.key == "players" and players:
            value = ", ".join(map(write_name, players))
        canonical[field.line - 1] = _canonical_field(field, value)
    return canonical


def _find_fields(lines: Sequence[str], is_sealed: bool) -> tuple[list[Field], int]:
    """The fields with their keys as typed, and the number of lines above the game."""
    fields: list[Field] = []
    names, is_chained = words_of_names(lines), is_sealed
    lines_to_search = lines[: limits.HEADER_LINES + 1]  # The strict reader refuses a longer header.
    for index, text in enumerate(lines_to_search):
        if text.lstrip().startswith("#"):
            continue
        # Earlier releases took `Protest: ...` for a header key, and a chain may cover it so.
        is_dispute = not is_chained and is_claim_or_ruling(text)
        if fields and (
            is_dispute or FIRST_LINE_OF_BODY.match(text) or ends_header(lines, index, names)
        ):
            return fields, index
        if field := _field(lines, index, is_first=not fields):
            fields.append(field)
            is_chained = is_chained or (field.key == "id" and looks_derived(field.value))
    return fields, len(lines_to_search)


def _field(lines: Sequence[str], index: int, *, is_first: bool) -> Field | None:
    text = lines[index]
    written, colon, value = text.partition(":")
    if META.match(text) or (colon and FIRST_LINE_OF_BODY.match(text)):
        return None
    if colon and written.strip():
        return Field(stored_key(written), tidy(value), index + 1, text, len(written) + 1)
    # Without a colon, a line above the first field is a title.
    if is_first and not is_only_game_or_players_line(lines, text):
        return None
    if known := split_field(text):
        return Field(known.key, tidy(text[known.start :]), index + 1, text, known.start)
    return None


def _with_known_keys(fields: Sequence[Field], is_sealed: bool) -> list[Field]:
    """A key that stands beside its canonical form is another key, and stays as it is."""
    typed_keys = {field.key for field in fields}
    translated_keys = set()
    translated = []
    for field in fields:
        known = split_field(field.text)
        if known is None or (is_sealed and known.key not in ("game", "players")):
            translated.append(field)  # A seal covers the other keys as they were written.
            continue
        is_taken = known.key in typed_keys and known.key != "option"
        # The strict reader refuses the second of a single key, and options may be many.
        is_repeated = known.key in translated_keys and known.key not in (*SINGLE_KEYS, "option")
        if is_taken or is_repeated:
            translated.append(field)
        else:
            translated.append(field._replace(key=known.key))
            translated_keys.add(known.key)
    return translated


def _canonical_field(field: Field, value: str) -> CanonicalLine:
    """The value keeps its columns, which an error in a list of players needs."""
    opening = f"{field.key}: "
    origins = [
        Origin(1, 1),
        Origin(len(opening), field.start + 1),
        Origin(len(opening) + 1, field.value_column, is_verbatim=True),
    ]
    return CanonicalLine(opening + value, origins)
