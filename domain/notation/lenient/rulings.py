"""Translates what a ruling decides: the part between `ruling` and the reason."""

from __future__ import annotations

from collections.abc import Callable

from tablelog.domain.events.refs import Ref, match_ref
from tablelog.domain.events.rulings import (
    Adjust,
    Amended,
    Assign,
    Correct,
    Insert,
    OnLine,
    Overturn,
    Repay,
    Replace,
    Rewind,
    SeatRuling,
)
from tablelog.domain.notation.lenient.places import PLACES
from tablelog.domain.notation.strict import rulings as strict
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.events_before import EventsBefore
from tablelog.domain.text.normalising import fold
from tablelog.domain.text.typed_line import TypedLine
from tablelog.domain.text.words import SEPARATORS, quote

# Gives the canonical text of the line that a correction quotes.
TranslateQuoted = Callable[[Setup, str, EventsBefore], str]


def translate_ruling(setup: Setup, line: TypedLine, translate_quoted: TranslateQuoted) -> None:
    _translate_decision(setup, line, translate_quoted)
    if line.copy_if("for"):
        _copy_ref(line)
    if line.copy_if("answers"):
        line.write(" ".join(map(str, strict.read_answers(line))) or "none")
    line.expect("by")
    line.write(f"by {quote(line.name(line.stop, strict.OFFICIAL))}")


def _translate_decision(setup: Setup, line: TypedLine, translate_quoted: TranslateQuoted) -> None:
    def copy_quoted(target: Ref | None) -> None:
        """It is read by the position in which it is to stand."""
        with strict.quoted_line(line) as text:
            line.write(quote(translate_quoted(setup, text, lambda _: line.before(target))))

    kind = strict.KINDS[line.copy_word(strict.KIND, strict.KINDS)]
    if kind is Replace:
        target = _copy_ref(line)
        line.expect("with")
        line.write("with")
        copy_quoted(target)
    elif kind is Insert:
        copy_quoted(match_ref(line.peek(2) or ""))
        line.expect("before")
        line.write("before")
        _copy_ref(line)
    elif kind is Adjust:
        line.copy_player(setup)
        line.write(f"{strict.read_adjustment(line):+}")
        line.skip("points")
    elif kind is Correct:
        _copy_ref(line)
        _translate_right_totals(setup, line)
    elif kind is Repay:
        _copy_ref(line, step_only=True)
        if strict.take_due(line):
            line.skip("£")
            line.write(f"due {line.number(strict.SUM_DUE)}")
    elif kind is Assign:
        line.write(", ".join(f"{percent}% {name}" for percent, name in strict.read_shares(line)))
    elif kind is Amended:
        line.write(f"from {quote(strict.read_what_it_was(line))}")
    elif kind is Overturn:
        line.copy_number(strict.RULING_NUMBER)
    elif issubclass(kind, OnLine):
        _copy_ref(line, step_only=kind is Rewind)
    elif issubclass(kind, SeatRuling):
        line.copy_player(setup)


def _copy_ref(line: TypedLine, *, step_only: bool = False) -> Ref:
    """The kind of line in a reference may have any spelling, as in `r2.Stand`."""
    line.skip("at")
    written = line.take(strict.REFERENCE)
    round_part, dot, kind = fold(written).rpartition(".")
    if keyword := line.spellings.meaning(kind, line.spellings.keywords):
        written = round_part + dot + ("place" if keyword == PLACES else keyword)
    ref = strict.checked_ref(line, written, step_only=step_only)
    line.write(written)
    return ref


def _translate_right_totals(setup: Setup, line: TypedLine) -> None:
    line.skip("with", "at")
    while strict.another_total_follows(setup, line):
        line.copy_player(setup)
        line.skip("=", "at")
        line.copy_number(strict.RIGHT_TOTAL, signed=True)
        line.skip("points", "and")
        line.maybe(*SEPARATORS)
