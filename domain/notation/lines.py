"""Reads and writes one line below the header."""

from __future__ import annotations

import re
from functools import lru_cache, partial

import orjson

from tablelog.domain import limits
from tablelog.domain.data import Json
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import Problem, UnreadableError
from tablelog.domain.events.lines import (
    Claim,
    Comment,
    Event,
    Note,
    PlayerStep,
    Result,
    Round,
    Score,
    Skip,
    Step,
    TurnSeen,
    UnknownStep,
)
from tablelog.domain.events.refs import STEP, Ref, match_ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation import rulings
from tablelog.domain.record.record import Entry
from tablelog.domain.rules.game import AnyRules
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import listed, nearest, unknown
from tablelog.domain.text.typed import plain, split_lines, tidy
from tablelog.domain.text.words import SKIP, MalformedError, Words, write_name

KEYWORDS = ("round", "turn", "score", "result", "note", "claim", "ruling", "meta", "branch")
META = re.compile(r"\s*meta\s*(?=\{)", re.IGNORECASE)
_DEEPEST_META = 20


def check_length(text: str) -> None:
    if len(text) > limits.LINE_CHARACTERS:
        raise MalformedError(1, f"a line may have at most {limits.LINE_CHARACTERS:,} characters")


def read_meta(text: str, start: int) -> Json:
    text = text[start:].replace("\u00a0", " ")
    try:
        try:
            meta: Json = orjson.loads(text)
        except orjson.JSONDecodeError:
            meta = orjson.loads(plain(text))
    except orjson.JSONDecodeError as error:
        raise MalformedError(start + error.colno, f"meta is not JSON: {error.msg}") from None
    level: list[object] = [meta]
    for _ in range(_DEEPEST_META):
        level = [v for item in level if isinstance(item, dict) for v in item.values()] + [
            v for item in level if isinstance(item, list) for v in item
        ]
    if level:
        raise MalformedError(start + 1, f"meta may nest at most {_DEEPEST_META} deep")
    return meta


def write_meta(meta: Json) -> str:
    return "meta " + orjson.dumps(meta).decode()


def take_speaker(setup: Setup, words: Words) -> int | None:
    """The seat whose name stands before the line's first colon, if one does."""
    colon = words.find(":")
    if not words.at < colon < words.stop:
        return None
    seat = setup.find_seat(words.string(words.at, colon))
    if seat is not None:
        words.at = colon + 1
    return seat


def read_entry(setup: Setup, text: str, line: int | None = None) -> Entry:
    """Any line but `meta` and `branch`, which are about other lines."""
    check_length(text)
    words = Words(text)
    if not words:
        return Entry(Comment(words.comment), line)
    seat, label = take_speaker(setup, words), None
    if seat is None and (label := _take_label(words)):
        seat = take_speaker(setup, words)
    keyword, first = words.peek(), words.at
    if seat is None and keyword in ("note", "claim", "ruling") and not label:
        return Entry(_read_free_text(setup, keyword, text, words.tokens[0].end), line)
    event = _read_event(setup, seat, words)
    words.end()
    if label and not isinstance(event, Step):
        raise words.error("only a step takes a label", first - 1)
    return Entry(event, line, None, words.comment, label)


def read_typed(setup: Setup, text: str, source: str = "<line>") -> Entry:
    """One line that was typed on its own, as an argument."""
    lines = [line for line in split_lines(text) if line.strip()]
    try:
        if len(lines) != 1:
            raise MalformedError(1, f"give exactly one line, not {len(lines)}")
        entry = read_entry(setup, lines[0].replace("\0", "\ufffd"))
        if isinstance(entry.event, Comment):
            raise MalformedError(1, "this is only a comment")
    except MalformedError as error:
        raise UnreadableError([Problem(1, error.column, str(error))], source) from None
    return entry


def _take_label(words: Words) -> Ref | None:
    word = words.peek() or ""
    label = match_ref(word) if "." in word else None
    if label is None or label.kind != STEP:
        return None
    words.at += 1
    return label


def _read_action(rules: AnyRules, edition: AnyEdition, seat: int, words: Words) -> PlayerStep:
    if words.maybe("?"):
        return UnknownStep(seat)
    return rules.notation.read_action(edition.figures, seat, words)


def _read_event(setup: Setup, seat: int | None, words: Words) -> Event:
    if seat is not None:
        return _read_action(setup.rules, setup.edition, seat, words)
    if words.maybe(*SKIP):
        return Skip()
    if words.maybe("turn"):
        return TurnSeen(words.player(setup, words.stop))
    if words.peek() in setup.rules.notation.KEYWORDS:
        return setup.rules.notation.read_table_line(setup, words)
    if words.maybe("round"):
        number = words.number("the round's number")
        if number == 0:
            raise words.error("rounds count from 1", words.at - 1)
        return Round(number)
    if words.maybe("score"):
        return Score(words.numbers_by_player(setup, "the total"))
    if words.maybe("result"):
        totals = words.numbers_by_player(setup, "the total")
        if missing := [name for s, name in enumerate(setup.players) if s not in dict(totals)]:
            raise words.error(f"a result needs every player's total, and lacks {listed(missing)}")
        return Result(totals)
    raise _unknown_start(setup, words)


def _unknown_start(setup: Setup, words: Words) -> MalformedError:
    if not words:
        return words.error("the step is missing after its label")
    keywords = (*KEYWORDS, *setup.rules.notation.KEYWORDS)
    first, colon, verb = words.at, words.find(":"), words.find(*setup.rules.notation.VERBS)
    word = words.written(first, first + 1)
    if words.peek() in ("meta", "branch"):
        return words.error(f"this is not a {word} line that can stand here")
    if first == verb:
        return words.error(
            f"a step begins with its player's name, as `{setup.players[0]}: {word} ...`"
        )
    if first < verb < colon and setup.find_seat(words.string(first, verb)) is not None:
        return words.error("a colon is missing after the player's name", verb)
    if first < colon < words.stop and (verb == colon + 1 or not nearest(word, keywords, 1, 0.7)):
        return words.error(unknown("player", words.string(first, colon), setup.players))
    return words.error(unknown("word", word, (*keywords, *setup.players)))


def _read_free_text(setup: Setup, keyword: str, text: str, start: int) -> Event:
    if keyword == "note":
        if not (note := tidy(text[start:])):
            raise MalformedError(start + 1, "the note's text is missing")
        return Note(note)
    words = Words(text, start, comments=False)
    colon = words.find(":")
    free_text = tidy(text[words.tokens[colon].end :]) if colon < words.stop else ""
    if not free_text:
        form = "claim by NAME: TEXT" if keyword == "claim" else "ruling KIND by NAME: REASON"
        raise MalformedError(len(text.rstrip()) + 1, f"the text is missing; write `{form}`")
    words.stop = colon
    if keyword == "ruling":
        return rulings.read(setup, words, free_text, lambda line: read_entry(setup, line).event)
    words.expect("by")
    by = words.name(colon)
    return Claim(setup.name(setup.find_seat(by)) or by, free_text)


# A game has few different moves. Remembering them doubles the speed of reading and of the chain.
@lru_cache(maxsize=limits.REMEMBERED_STEPS)
def remembered_action(rules: AnyRules, edition: AnyEdition, seat: int, text: str) -> PlayerStep:
    """The step that follows `NAME:`."""
    words = Words(text)
    step = _read_action(rules, edition, seat, words)
    words.end()
    return step


@lru_cache(maxsize=limits.REMEMBERED_STEPS)
def _action_text(rules: AnyRules, step: PlayerStep) -> str:
    return "?" if isinstance(step, UnknownStep) else rules.notation.write_action(step)


def write_event(setup: Setup, event: Event) -> str:
    """The canonical line."""
    if isinstance(event, PlayerStep):
        return f"{write_name(setup.players[event.seat])}: {_action_text(setup.rules, event)}"
    if isinstance(event, Round):
        return f"round {event.number}"
    if isinstance(event, Skip):
        return SKIP[0]
    if isinstance(event, TurnSeen):
        return f"turn {write_name(setup.players[event.seat])}"
    if isinstance(event, Score):
        totals = ", ".join(f"{write_name(setup.players[s])} {n}" for s, n in event.totals)
        return f"{'result' if isinstance(event, Result) else 'score'} {totals}"
    if isinstance(event, Note):
        return event.text if isinstance(event, Comment) else f"note {event.text}"
    if isinstance(event, Claim):
        return f"claim by {write_name(event.by)}: {event.text}"
    if isinstance(event, Ruling):
        decision = write_decision(setup, event) + rulings.write_answers(event)
        return f"ruling {decision} by {write_name(event.by)}: {event.reason}"
    return setup.rules.notation.write_table_line(setup, event)


def write_decision(setup: Setup, ruling: Ruling) -> str:
    """A ruling's kind and arguments."""
    return rulings.write(setup, ruling, partial(write_event, setup))
