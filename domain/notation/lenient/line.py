"""Translates one typed line below the header, and has the strict reader read the outcome."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablelog.domain import limits
from tablelog.domain.events.lines import Claim, Event, Note
from tablelog.domain.events.own_phrases import A_PLAYER
from tablelog.domain.events.refs import Ref
from tablelog.domain.messages import Message
from tablelog.domain.notation.lenient.game_spellings import typed_line
from tablelog.domain.notation.lenient.openings import (
    AFTER_NAME,
    AFTER_ROUND,
    after_marker,
    take_round_keyword,
    take_typed_speaker,
    without_marker,
)
from tablelog.domain.notation.lenient.places import sees_places, translate_places
from tablelog.domain.notation.lenient.rulings import translate_ruling
from tablelog.domain.notation.lenient.several_steps import spans_of_lines
from tablelog.domain.notation.strict.line import (
    FREE_TEXT,
    ROUND_NUMBER,
    TOTAL,
    TOTALS,
    check_length,
    cut_off_free_text,
    read_entry,
    take_label,
    unknown_opening,
)
from tablelog.domain.record.record import Entry
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.events_before import EventsBefore, no_events
from tablelog.domain.text.normalising import tail_with_marks, without_marks
from tablelog.domain.text.spellings import header_key
from tablelog.domain.text.typed_line import CanonicalLine, TypedLine
from tablelog.domain.text.typed_totals import translate_totals
from tablelog.domain.text.words import SKIP, MalformedError, quote


def read_typed_line(
    setup: Setup,
    text: str,
    number: int | None = None,
    before: EventsBefore = no_events,
    *,
    kept: bool = False,
) -> list[Entry]:
    """A line in any spelling, which may hold several steps. Errors have the user's own columns.

    In a `kept` record, whose chain must not change, every canonical line stays as it is.
    """
    entries: list[Entry] = []

    def events_before(ref: Ref | None) -> Sequence[Event]:
        if ref:
            return before(ref)
        return [*before(None), *(entry.event for entry in entries)]

    for canonical in translate(setup, text, events_before, kept=kept):
        with canonical.typed_columns():
            entries.append(read_entry(setup, canonical.text, number))
    return entries


def translate(
    setup: Setup, typed: str, before: EventsBefore = no_events, *, kept: bool = False
) -> Iterator[CanonicalLine]:
    """One at a time, since the cards that a step names may depend on the step before it."""
    check_length(typed)
    text = without_marks(typed)
    if _stays_as_it_is(setup, typed, kept=kept) or _is_too_long_to_translate(setup, text):
        yield CanonicalLine(typed)
        return
    for start, stop in spans_of_lines(setup, text):
        line = without_marker(setup, text[:stop], start, before)
        tail = _translate(setup, line)
        yield line.canonical(tail_with_marks(typed, len(tail)))


def _stays_as_it_is(setup: Setup, text: str, *, kept: bool) -> bool:
    """A canonical line has its canonical meaning, even if a player is called `Stand`."""
    try:
        event = read_entry(setup, text).event
    except MalformedError:
        return False
    if kept:
        return True
    # Typed, `note:` loses its colon, and a claim's author may be a player's short name.
    if isinstance(event, Claim):
        return event.by in setup.players or len(setup.called(event.by)) != 1
    return not (type(event) is Note and event.text.startswith(":"))


def _is_too_long_to_translate(setup: Setup, text: str) -> bool:
    if len(text) <= limits.TYPED_LINE_CHARACTERS:
        return False
    line = typed_line(setup, text[: limits.TYPED_LINE_CHARACTERS], after_marker(text))
    return not line.sees(*FREE_TEXT) or bool(line.name_ends(setup))


def _translate(setup: Setup, line: TypedLine) -> str:
    """Gives the comment or free text in which the line ends."""
    if not line:
        return line.comment
    first = line.at
    seat, label = take_typed_speaker(setup, line), None
    if seat is None and (label := take_label(line)):
        line.write(label)
        line.skip(":", ".", ")")
        first = line.at
        seat = take_typed_speaker(setup, line)
    if seat is not None:
        _translate_line_of_player(setup, seat, line, first)
    elif not label and (keyword := line.copy_if(*FREE_TEXT)):
        return _translate_free_text(setup, keyword, line)
    else:
        _translate_keyword_line(setup, line)
    line.end()
    return line.comment


def _translate_line_of_player(setup: Setup, seat: int, line: TypedLine, first: int) -> None:
    """`first` is where the name began."""
    notation = setup.rules.notation
    line.skip(*AFTER_NAME)
    keyword = (
        None if line.sees(*notation.FIRST_WORDS) else line.copy_if("turn", *notation.OF_A_PLAYER)
    )
    if keyword:  # `Ada to move`, `Ada holds ...`
        line.write_seat(seat, first)
        if keyword != "turn":
            line.skip(":")
            notation.translate_table_line(setup, keyword, seat, line)
        return
    line.write_seat(seat, first)
    line.write(":")
    if not line.copy_if("?"):
        notation.translate_action(setup.figures, seat, line)


def _translate_keyword_line(setup: Setup, line: TypedLine) -> None:
    notation = setup.rules.notation
    if line.copy_if(*SKIP):
        return
    if line.copy_if(*TOTALS):
        line.skip(":", "*")
        translate_totals(line, setup, TOTAL)
    elif (number_at := take_round_keyword(line)) is not None:
        _translate_round(line, number_at)
    elif keyword := line.copy_if(*notation.KEYWORDS):
        line.skip(":")
        seat = line.copy_player(setup) if keyword in notation.OF_A_PLAYER else None
        line.skip(":")
        notation.translate_table_line(setup, keyword, seat, line)
    elif line.copy_if("turn"):
        line.skip(":", "*")
        line.copy_player(setup)
    elif sees_places(setup, line):
        translate_places(setup, line)
    else:
        raise _unknown_opening(setup, line)


def _translate_round(line: TypedLine, number_at: int) -> None:
    after_keyword, line.at = line.at, number_at
    line.write("round")
    line.copy_number(ROUND_NUMBER)
    line.at = max(line.at, after_keyword)
    line.skip(*AFTER_ROUND)


def _unknown_opening(setup: Setup, line: TypedLine) -> MalformedError:
    verbs, colon = setup.rules.notation.FIRST_WORDS, line.find(":")
    if line.at < colon < line.stop and not line.sees(*verbs, "?", ahead=colon + 1 - line.at):
        key = line.written(line.at, colon)
        if header_key(key):
            message = Message("'{key}' belongs in the header, above the first round", key=key)
            return line.error(message)
    return unknown_opening(setup, line, verbs)


def _translate_free_text(setup: Setup, keyword: str, line: TypedLine) -> str:
    """Gives the free text."""
    rest = line.text[line.tokens[line.at - 1].end :]
    has_colon = rest.startswith(":")
    if has_colon:
        line.at += 1
        rest = rest[1:]
    if keyword == "note":
        return rest
    line.keep_comment_as_words()
    names_nobody = line.find(":") == line.stop and not line.sees("by")
    if keyword == "claim" and has_colon and line and names_nobody:
        line.write(f"by {A_PLAYER}:")
        return rest
    free_text = cut_off_free_text(keyword, line)
    if keyword == "ruling":
        translate_ruling(setup, line, _translate_quoted)
    else:
        _translate_claimant(setup, line)
    line.write(":")
    return free_text


def _translate_claimant(setup: Setup, line: TypedLine) -> None:
    if not line.name_ends(setup):
        line.expect("by")
    name = line.name(line.stop)
    seats = setup.called(name)
    line.write(f"by {quote(setup.players[seats[0]] if len(seats) == 1 else name)}")


def _translate_quoted(setup: Setup, text: str, before: EventsBefore) -> str:
    """The one line that a correction quotes."""
    if _stays_as_it_is(setup, text, kept=True):
        return text
    line = typed_line(setup, text, 0, before)
    canonical = line.canonical(_translate(setup, line))
    with canonical.typed_columns():
        read_entry(setup, canonical.text)  # Once it is quoted again, an error's column is lost.
    return canonical.text
