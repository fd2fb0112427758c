"""Reads and writes what a ruling decides: the part between `ruling` and the reason."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from tablelog.domain.events import RULING_KINDS, Event, Round, Ruling, Score, Sighting, Step
from tablelog.domain.notation.words import SEPARATORS, MalformedError, Words, quote, write_name
from tablelog.domain.refs import STEP, Ref, match_ref
from tablelog.domain.setup import Setup
from tablelog.domain.text import fold

_SHARE = re.compile(r"([0-9]{1,3})(%?)")
WHOLE = 100


def read(setup: Setup, words: Words, reason: str, read_line: Callable[[str], Event]) -> Ruling:
    ruling = Ruling(words.word("kind of ruling", RULING_KINDS), "", reason)
    match ruling.kind:
        case "stands" | "strike":
            ruling = replace(ruling, target=take_ref(words))
        case "rewind":
            ruling = replace(ruling, target=take_ref(words, step_only=True))
        case "replace":
            target = take_ref(words)
            words.expect("with")
            ruling = replace(ruling, target=target, line=_take_line(words, read_line))
        case "insert":
            line = _take_line(words, read_line)
            words.expect("before")
            ruling = replace(ruling, target=take_ref(words), line=line)
        case "adjust":
            seat = words.leading_player(setup)
            if words.at_number() and (words.peek() or "").isdigit():
                raise words.error("say whether the points are added or taken off, as +2 or -2")
            ruling = replace(ruling, seat=seat, amount=words.number("the amount", signed=True))
        case "warn" | "forfeit":
            ruling = replace(ruling, seat=words.leading_player(setup))
        case "assign":
            ruling = replace(ruling, shares=_take_shares(words))
        case "overturn":
            ruling = replace(ruling, amount=words.number("the ruling's number"))
    if words.maybe("for"):
        ruling = replace(ruling, for_ref=take_ref(words))
    words.expect("by")
    return replace(ruling, by=words.name(words.stop, "the official's name"))


def take_ref(words: Words, *, step_only: bool = False) -> Ref:
    written = words.take("the reference")
    ref = match_ref(written)
    if ref is None or not ref.names_a_line or (step_only and ref.kind != STEP):
        others = "" if step_only else ", or another line as r2.score or result"
        raise words.error(f"'{written}' names no line; write a step as r2.14{others}", words.at - 1)
    return ref


def _take_line(words: Words, read_line: Callable[[str], Event]) -> Event:
    if words.peek() != "":
        raise words.error('the corrected line should stand here in quotes, as "Ada: ..."')
    first = words.at
    text = words.name(first + 1, "the corrected line")
    try:
        event = read_line(text)
    except MalformedError as error:
        raise MalformedError(words.tokens[first].start + 1 + error.column, str(error)) from None
    if not isinstance(event, Step | Round | Score | Sighting):
        raise words.error("only a step, a round line or a declaration can be put in", first)
    return event


def _take_shares(words: Words) -> tuple[tuple[int, str], ...]:
    first = words.at
    shares: dict[str, tuple[int, str]] = {}
    while True:
        share, weight = _SHARE.fullmatch(words.peek() or ""), WHOLE
        if share and (share[2] or words.peek(1) == "%"):
            weight = int(share[1])
            words.at += 1
            words.maybe("%")
        name = words.take("the branch's name")
        if fold(name) in shares or weight == 0:
            raise words.error("each branch stands once, with more than 0%", words.at - 1)
        shares[fold(name)] = (weight, name)
        if not words.maybe(*SEPARATORS):
            break
    if (total := sum(weight for weight, _ in shares.values())) != WHOLE:
        raise words.error(f"the shares add up to {total}%, not 100%", first)
    return tuple(shares.values())


def write(setup: Setup, ruling: Ruling, line: str) -> str:
    player = write_name(setup.name(ruling.seat) or "")
    shares = ", ".join(name if n == WHOLE else f"{n}% {name}" for n, name in ruling.shares)
    arguments = {
        "replace": f"{ruling.target} with {quote(line)}",
        "insert": f"{quote(line)} before {ruling.target}",
        "adjust": f"{player} {ruling.amount:+}",
        "overturn": str(ruling.amount),
    }.get(ruling.kind, str(ruling.target or player or shares))
    concerning = f"for {ruling.for_ref}" if ruling.for_ref else ""
    return " ".join(filter(None, (ruling.kind, arguments, concerning)))
