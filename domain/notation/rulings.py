"""Reads and writes what a ruling decides: the part between `ruling` and the reason."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from tablelog.domain.events.lines import Event, Round, Score, Sighting, Skip, StepEvent
from tablelog.domain.events.refs import STEP, Ref, match_ref
from tablelog.domain.events.rulings import (
    RULINGS,
    WHOLE,
    Adjust,
    Assign,
    Correct,
    Insert,
    OnLine,
    Overturn,
    Penalty,
    Repay,
    Replace,
    Rewind,
    Ruling,
    Share,
)
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.typed import fold
from tablelog.domain.text.words import SEPARATORS, MalformedError, Words, quote, write_name

# Reads a quoted line, for the place that it is to take.
ReadLine = Callable[[str, Ref | None], Event]

_SHARE = re.compile(r"([0-9]{1,3})(%?)")
_KINDS = {kind.KIND: kind for kind in RULINGS}


def read(setup: Setup, words: Words, reason: str, read_line: ReadLine) -> Ruling:
    ruling = _decision(setup, words, read_line)
    for_ref = take_ref(words) if words.maybe("for") else None
    answers = _take_answers(words) if words.maybe("answers") else None
    words.expect("by")
    by = words.name(words.stop, "the official's name")
    return replace(ruling, by=by, reason=reason, for_ref=for_ref, answers=answers)


def _take_answers(words: Words) -> tuple[int, ...]:
    if words.maybe("none"):
        return ()
    if not words.at_number():
        raise words.error("name the claims by number, as `answers 1 2`, or write `answers none`")
    numbers = set()
    while words.at_number():
        numbers.add(words.number("the claim's number"))
        words.maybe(*SEPARATORS)
    return tuple(sorted(numbers))


def _decision(setup: Setup, words: Words, read_line: ReadLine) -> Ruling:
    kind = words.lookup("kind of ruling", _KINDS)
    if kind is Replace:
        target = take_ref(words)
        words.expect("with")
        return Replace(target, _take_line(words, read_line, target))
    if kind is Insert:
        line = _take_line(words, read_line, match_ref(words.peek(2) or ""))
        words.expect("before")
        return Insert(take_ref(words), line)
    if kind is Adjust:
        seat = words.leading_player(setup)
        if words.at_number() and (words.peek() or "").isdigit():
            raise words.error("say whether the points are added or taken off, as +2 or -2")
        points = words.number("the amount", signed=True)
        words.skip("points")
        return Adjust(seat, points)
    if kind is Correct:
        return Correct(take_ref(words), _take_totals(setup, words))
    if kind is Repay:
        return Repay(take_ref(words, step_only=True), _take_due(words))
    if kind is Assign:
        return Assign(_take_shares(words))
    if kind is Overturn:
        return Overturn(words.number("the ruling's number"))
    if issubclass(kind, OnLine):
        return kind(take_ref(words, step_only=kind is Rewind))
    return kind(words.leading_player(setup)) if issubclass(kind, Penalty) else kind()


def _take_totals(setup: Setup, words: Words) -> tuple[tuple[int, int], ...]:
    """`NAME N, ...` up to the ruling's next clause. A player may bear such a word as a name."""
    totals: dict[int, int] = {}
    words.skip("with", "at")
    while words and not _is_clause(setup, words):
        seat = words.leading_player(setup)
        if seat in totals:
            raise words.error(f"{setup.players[seat]} is named twice", words.at - 1)
        words.skip("=", "at")
        totals[seat] = words.number("the right total", signed=True)
        words.skip("points", "and")
        words.maybe(*SEPARATORS)
    return tuple(sorted(totals.items()))


def _is_clause(setup: Setup, words: Words) -> bool:
    is_a_total = any(words.at_number(end - words.at) for end in words.name_ends(setup))
    return bool(words.sees("for", "answers", "by")) and not is_a_total


def _take_due(words: Words) -> int | None:
    if words.at_number():
        raise words.error("write the sum that was due, not the difference, as `due 9`")
    if not words.maybe("due"):
        return None
    words.skip("£")
    return words.number("the sum that was due")


def take_ref(words: Words, *, step_only: bool = False) -> Ref:
    words.skip("at")
    written = words.take("the reference")
    if words.spellings:
        step, dot, kind = fold(written).rpartition(".")
        if kind := words.spellings.meaning(kind, words.spellings.keywords) or "":
            written = step + dot + kind
    ref = match_ref(written)
    if ref is None or not ref.names_a_line or (step_only and ref.kind != STEP):
        others = "" if step_only else ", or another line as r2.score or result"
        raise words.error(f"'{written}' names no line; write a step as r2.14{others}", words.at - 1)
    return ref


def _take_line(words: Words, read_line: ReadLine, place: Ref | None) -> Event:
    if words.peek() != "":
        raise words.error('the corrected line should stand here in quotes, as "Ada: ..."')
    first = words.at
    text = words.name(first + 1, "the corrected line")
    try:
        event = read_line(text, place)
    except MalformedError as error:
        error.column += words.tokens[first].start + 1
        raise
    if not isinstance(event, StepEvent | Skip | Round | Score | Sighting):
        raise words.error("only a step, a round line or a declaration can be put in", first)
    return event


def _take_shares(words: Words) -> tuple[Share, ...]:
    first = words.at
    shares: dict[str, Share] = {}
    while True:
        share, weight = _SHARE.fullmatch(words.peek() or ""), WHOLE
        if share and (share[2] or words.peek(1) == "%"):
            weight = int(share[1])
            words.at += 1
            words.maybe("%")
        name = words.take("the branch's name")
        if fold(name) in shares or weight == 0:
            raise words.error("each branch stands once, with more than 0%", words.at - 1)
        shares[fold(name)] = Share(weight, name)
        if not words.maybe(*SEPARATORS):
            break
    if (total := sum(weight for weight, _ in shares.values())) != WHOLE:
        raise words.error(f"the shares add up to {total}%, not 100%", first)
    return tuple(shares.values())


def write(setup: Setup, ruling: Ruling, write_line: Callable[[Event], str]) -> str:
    match ruling:
        case Replace():
            arguments = f"{ruling.target} with {quote(write_line(ruling.line))}"
        case Insert():
            arguments = f"{quote(write_line(ruling.line))} before {ruling.target}"
        case Correct(totals=[_, *_]):
            totals = (f"{write_name(setup.players[seat])} {n}" for seat, n in ruling.totals)
            arguments = f"{ruling.target} {', '.join(totals)}"
        case Repay(due=int()):
            arguments = f"{ruling.target} due {ruling.due}"
        case OnLine():
            arguments = str(ruling.target)
        case Adjust():
            arguments = f"{write_name(setup.players[ruling.seat])} {ruling.points:+}"
        case Penalty():
            arguments = write_name(setup.players[ruling.seat])
        case Assign():
            arguments = ", ".join(b if n == WHOLE else f"{n}% {b}" for n, b in ruling.shares)
        case Overturn():
            arguments = str(ruling.number)
        case _:
            arguments = ""
    concerning = f"for {ruling.for_ref}" if ruling.for_ref else ""
    return " ".join(filter(None, (ruling.KIND, arguments, concerning)))


def write_answers(ruling: Ruling) -> str:
    """With its leading space; empty for a ruling that does not say."""
    if ruling.answers is None:
        return ""
    return f" answers {' '.join(map(str, ruling.answers)) or 'none'}"
