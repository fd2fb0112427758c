"""Reads what a ruling decides: the part between `ruling` and the reason."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tablelog.domain.events.lines import Event, Places, Round, Score, Sighting, Skip, StepEvent
from tablelog.domain.events.refs import STEP, Ref, match_ref
from tablelog.domain.events.rulings import (
    RULINGS,
    WHOLE,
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
    Ruling,
    SeatRuling,
    Share,
)
from tablelog.domain.messages import Message, template
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.normalising import fold
from tablelog.domain.text.totals import Totals, named_twice
from tablelog.domain.text.words import SEPARATORS, MalformedError, TokenStream

ReadEvent = Callable[[str], Event]

KINDS = {kind.KIND: kind for kind in RULINGS}
ONLY_BY_CORRECTING = Message("this ruling is written only by correcting a stored game")
_PERCENTAGE = re.compile(r"([0-9]{1,3})(%?)")

# What messages call the parts of a ruling.
KIND = template("kind of ruling")
OFFICIAL = template("the official's name")
REFERENCE = template("the reference")
RIGHT_TOTAL = template("the right total")
RULING_NUMBER = template("the ruling's number")
SUM_DUE = template("the sum that was due")


def read_ruling(setup: Setup, tokens: TokenStream, reason: str, read_event: ReadEvent) -> Ruling:
    """`read_event` reads the line that a correction quotes."""
    ruling = _read_decision(setup, tokens, read_event)
    for_ref = _read_ref(tokens) if tokens.maybe("for") else None
    answers = read_answers(tokens) if tokens.maybe("answers") else None
    tokens.expect("by")
    by = tokens.name(tokens.stop, OFFICIAL)
    return replace(ruling, by=by, reason=reason, for_ref=for_ref, answers=answers)


def _read_decision(setup: Setup, tokens: TokenStream, read_event: ReadEvent) -> Ruling:
    kind = KINDS[tokens.word(KIND, KINDS)]
    if kind is Replace:
        target = _read_ref(tokens)
        tokens.expect("with")
        return Replace(target, _read_quoted_event(tokens, read_event))
    if kind is Insert:
        event = _read_quoted_event(tokens, read_event)
        tokens.expect("before")
        return Insert(_read_ref(tokens), event)
    if kind is Adjust:
        return Adjust(tokens.leading_player(setup), read_adjustment(tokens))
    if kind is Correct:
        return Correct(_read_ref(tokens), _read_right_totals(setup, tokens))
    if kind is Repay:
        target = _read_ref(tokens, step_only=True)
        return Repay(target, tokens.number(SUM_DUE) if take_due(tokens) else None)
    if kind is Assign:
        return Assign(read_shares(tokens))
    if kind is Amended:
        return Amended(read_what_it_was(tokens))
    if kind is Overturn:
        return Overturn(tokens.number(RULING_NUMBER))
    if issubclass(kind, OnLine):
        return kind(_read_ref(tokens, step_only=kind is Rewind))
    if issubclass(kind, SeatRuling):
        return kind(tokens.leading_player(setup))
    return kind()


def read_what_it_was(tokens: TokenStream) -> str:
    if tokens.peek() != "from" or tokens.peek(1) != "":
        raise tokens.error(ONLY_BY_CORRECTING, tokens.at - 1)
    tokens.at += 1
    return tokens.name(tokens.at + 1)


def read_answers(tokens: TokenStream) -> tuple[int, ...]:
    if tokens.maybe("none"):
        return ()
    if not tokens.at_number():
        message = Message("name the claims by number, as `answers 1 2`, or write `answers none`")
        raise tokens.error(message)
    numbers = set()
    while tokens.at_number():
        numbers.add(tokens.number(template("the claim's number")))
        tokens.maybe(*SEPARATORS)
    return tuple(sorted(numbers))


def read_adjustment(tokens: TokenStream) -> int:
    if tokens.at_number() and tokens.keys[tokens.at].isdigit():
        raise tokens.error(Message("say whether the points are added or taken off, as +2 or -2"))
    return tokens.number(template("the amount"), signed=True)


def _read_right_totals(setup: Setup, tokens: TokenStream) -> Totals:
    totals: dict[int, int] = {}
    while another_total_follows(setup, tokens):
        seat = tokens.leading_player(setup)
        if seat in totals:
            raise tokens.error(named_twice(setup, seat), tokens.at - 1)
        totals[seat] = tokens.number(RIGHT_TOTAL, signed=True)
        tokens.maybe(*SEPARATORS)
    return tuple(sorted(totals.items()))


def another_total_follows(setup: Setup, tokens: TokenStream) -> bool:
    """Rather than the ruling's next clause. A player may bear such a word as a name."""
    if any(tokens.at_number(end - tokens.at) for end in tokens.name_ends(setup)):
        return True
    return bool(tokens) and not tokens.sees("for", "answers", "by")


def take_due(tokens: TokenStream) -> bool:
    if tokens.at_number():
        raise tokens.error(Message("write the sum that was due, not the difference, as `due 9`"))
    return bool(tokens.maybe("due"))


def _read_ref(tokens: TokenStream, *, step_only: bool = False) -> Ref:
    written = tokens.take(REFERENCE)
    return checked_ref(tokens, written, step_only=step_only)


def checked_ref(tokens: TokenStream, written: str, *, step_only: bool) -> Ref:
    """`written` is what the last token said."""
    ref = match_ref(written)
    if ref and ref.names_a_line and (ref.kind == STEP or not step_only):
        return ref
    if step_only:
        text = template("'{ref}' names no line; write a step as r2.14")
    else:
        text = template(
            "'{ref}' names no line; write a step as r2.14, or another line as r2.score or result"
        )
    raise tokens.error(Message(text, ref=written), tokens.at - 1)


@contextmanager
def quoted_line(tokens: TokenStream) -> Iterator[str]:
    """Takes a line in quotes. An error in it gets its column in the ruling."""
    if tokens.peek() != "":
        message = Message('the corrected line should stand here in quotes, as "Ada: ..."')
        raise tokens.error(message)
    column = tokens.column(tokens.at)
    text = tokens.name(tokens.at + 1, template("the corrected line"))
    try:
        yield text
    except MalformedError as error:
        error.column += column
        raise


def _read_quoted_event(tokens: TokenStream, read_event: ReadEvent) -> Event:
    with quoted_line(tokens) as text:
        event = read_event(text)
    if not isinstance(event, StepEvent | Skip | Round | Score | Places | Sighting):
        message = Message("only a step, a round line or a declaration can be put in")
        raise tokens.error(message, tokens.at - 1)
    return event


def read_shares(tokens: TokenStream) -> tuple[Share, ...]:
    first = tokens.at
    shares: dict[str, Share] = {}
    while True:
        percent = _read_percentage(tokens)
        name = tokens.take(template("the branch's name"))
        if fold(name) in shares or percent == 0:
            raise tokens.error(Message("each branch stands once, with more than 0%"), tokens.at - 1)
        shares[fold(name)] = Share(percent, name)
        if not tokens.maybe(*SEPARATORS):
            break
    total = sum(share.percent for share in shares.values())
    if total != WHOLE:
        raise tokens.error(Message("the shares add up to {total}%, not 100%", total=total), first)
    return tuple(shares.values())


def _read_percentage(tokens: TokenStream) -> int:
    """A branch without one has the whole result."""
    found = _PERCENTAGE.fullmatch(tokens.peek() or "")
    if not found or not (found[2] or tokens.peek(1) == "%"):
        return WHOLE
    tokens.at += 1
    tokens.maybe("%")
    return int(found[1])
