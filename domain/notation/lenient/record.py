"""The lenient pass over a whole record. It lists every line that cannot be read."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tablelog.domain import limits
from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.messages import Message
from tablelog.domain.notation.lenient import other_keys, players
from tablelog.domain.notation.lenient.branches import translate_branch_line
from tablelog.domain.notation.lenient.header import read_typed_header
from tablelog.domain.notation.lenient.hints import with_hint
from tablelog.domain.notation.lenient.line import read_typed_line
from tablelog.domain.notation.lenient.lists import with_continuation
from tablelog.domain.notation.lenient.openings import is_horizontal_rule
from tablelog.domain.notation.strict.body import BodyReader, is_meta_line, read_body
from tablelog.domain.notation.strict.header import HeaderReader, ParsedHeader
from tablelog.domain.notation.strict.line import check_length
from tablelog.domain.record.record import Record
from tablelog.domain.text.normalising import without_marks
from tablelog.domain.text.words import MalformedError

_MOST_PROBLEMS = 1_000
_WORD_AFTER_THE_NAME = re.compile(r"(?<=[\s,;:])\w++(?!:)")


def read_typed_record(
    lines: Sequence[str], read_header: HeaderReader, canonical: ParsedHeader | None
) -> Record:
    """`canonical` is the header as the strict reader has it, if that found nothing wrong."""
    if canonical and (canonical.header.is_kept or _first_release_read(lines, canonical)):
        try:
            record = _read_typed_body(lines, canonical, kept=True)
            return players.with_warning_of_commas(record, canonical)
        except UnreadableError:
            if not players.is_ambiguous(canonical):
                raise
    lines = [without_marks(text) for text in lines]

    def read_with(names: Sequence[str] | None) -> Record:
        top = read_typed_header(lines, read_header, names)
        return _read_typed_body(lines, top, kept=top.header.is_kept)

    return players.read_with_the_right_names(lines, read_with)


def _first_release_read(lines: Sequence[str], top: ParsedHeader) -> bool:
    """It took a few German words as canonical, and a store may hold the chain that it found."""
    meanings = top.header.setup.rules.notation.FIRST_RELEASE_WORDS
    if not meanings:
        return False

    def respell(word: re.Match[str]) -> str:
        return meanings.get(word[0].casefold(), word[0])

    respelt = [_WORD_AFTER_THE_NAME.sub(respell, text) for text in lines]
    if respelt == list(lines):
        return False
    try:
        read_body(respelt, top)
    except UnreadableError:
        return False
    return True


def _read_typed_body(lines: Sequence[str], top: ParsedHeader, *, kept: bool) -> Record:
    body, problems = BodyReader(top), list(top.problems)
    number = top.length
    while number < len(lines):
        number += 1
        if not is_horizontal_rule(lines[number - 1].strip()):
            number = _add_typed_line(body, lines, number, problems, kept=kept)
        if body.is_over_the_limit or len(problems) > _MOST_PROBLEMS:
            message = Message(
                "reading stops here: a game may have at most {lines:,} lines, "
                "and at most {problems:,} problems are listed",
                lines=limits.LINES_OF_ONE_GAME,
                problems=_MOST_PROBLEMS,
            )
            problems.append(Problem(number, 1, message))
            break
    if problems:
        raise UnreadableError(problems, partial=body.record())
    return other_keys.with_result_below_the_play(body.finish(), top)


def _add_typed_line(
    body: BodyReader, lines: Sequence[str], number: int, problems: list[Problem], *, kept: bool
) -> int:
    """Gives the number of the last line that this took."""
    try:
        if _add_meta_or_branch(body, lines[number - 1], number):
            return number
    except MalformedError as error:
        problems.append(Problem(number, error.column, error.message))
        return number
    setup, before = body.setup, body.events_before
    joined = with_continuation(setup, lines, number, before)
    try:
        for entry in read_typed_line(setup, joined.text, number, before, kept=kept):
            body.add_entry(entry)
    except MalformedError as error:
        line, column = joined.locate(error.column)
        problems.append(Problem(line, column, with_hint(setup, error, joined.text, before)))
    return joined.parts[-1].line


def _add_meta_or_branch(body: BodyReader, text: str, number: int) -> bool:
    check_length(text)
    if is_meta_line(body.setup, text):
        body.add_line(text, number)
        return True
    branch = translate_branch_line(body.setup, text)
    if branch is None:
        return False
    with branch.typed_columns():
        body.open_branch(branch.text, number)
    return True
