"""The grammar of one line below the header, the same for every spelling of its words."""

from __future__ import annotations

from contextlib import suppress

from tablelog.domain import limits
from tablelog.domain.editions.edition import AnyEdition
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
    StepEvent,
    TurnSeen,
    UnknownStep,
)
from tablelog.domain.events.refs import STEP, Ref, match_ref
from tablelog.domain.notation import rulings
from tablelog.domain.notation.free_text.header_lines import AFTER_ROUND, take_round
from tablelog.domain.notation.free_text.pieces import (
    FREE_TEXT,
    KEYWORDS,
    keyword_at,
)
from tablelog.domain.record.record import Entry
from tablelog.domain.rules.game import AnyRules
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.phrases import listed
from tablelog.domain.text.spellings import header_key
from tablelog.domain.text.totals import read_totals
from tablelog.domain.text.typed import tidy
from tablelog.domain.text.words import (
    SKIP,
    MalformedError,
    UnknownWordError,
    Words,
    names_of,
    unknown_player,
)

UNNAMED_CLAIMANT = "a player"


def check_length(text: str) -> None:
    if len(text) > limits.LINE_CHARACTERS:
        raise MalformedError(1, f"a line may have at most {limits.LINE_CHARACTERS:,} characters")


def take_speaker(setup: Setup, words: Words) -> int | None:
    """The seat whose name stands before the line's first colon, if one does."""
    if not words.spellings and ":" not in words.keys:
        return None
    colon = words.find(":")
    seat = setup.find_seat(words.string(words.at, colon)) if words.at < colon < words.stop else None
    if seat is not None:
        words.at = colon + 1
    elif words.spellings and (ends := words.name_ends(setup)):
        # People leave out the colon, or part of the name. What is also a keyword needs a verb.
        after = ends[0] - words.at + (words.peek(ends[0] - words.at) == ":")
        has_verb = words.sees(*setup.rules.notation.FIRST_WORDS, "?", ahead=after)
        if has_verb or not keyword_at(setup, words):
            seat = words.player(setup, ends[0])
    return seat


def read_words(setup: Setup, words: Words, line: int | None = None) -> Entry:
    """Any line but `meta` and `branch`, which are about other lines."""
    if not words:
        return Entry(Comment(words.comment), line)
    first = words.at
    seat, label = take_speaker(setup, words), None
    if seat is None and (label := _take_label(words)):
        first = words.at
        seat = take_speaker(setup, words)
    if seat is not None and words.spellings and _puts_name_first(setup, words, first):
        seat = None
    if seat is None and not label and (keyword := words.maybe(*FREE_TEXT)):
        return Entry(_read_free_text(setup, keyword, words), line)
    event = _read_event(setup, seat, words)
    words.end()
    if label and not isinstance(event, StepEvent):
        raise words.error("only a step takes a label", 0)
    return Entry(event, line, None, words.comment, label)


def _puts_name_first(setup: Setup, words: Words, first: int) -> bool:
    """Turn `Ada holds ...` or `Ada to move` round."""
    words.skip(":", "-", "*")
    middle = words.at
    if words.sees(*setup.rules.notation.FIRST_WORDS):
        return False
    if not words.maybe("turn", *setup.rules.notation.OF_A_PLAYER):
        return False
    words.bring_forward(first, middle)
    return True


def _take_label(words: Words) -> Ref | None:
    word = words.peek() or ""
    label = match_ref(word) if "." in word else None
    if label is None or label.kind != STEP:
        return None
    words.at += 1
    words.skip(":", ".", ")")
    return label


def read_action(rules: AnyRules, edition: AnyEdition, seat: int, words: Words) -> PlayerStep:
    if words.maybe("?"):
        return UnknownStep(seat)
    return rules.notation.read_action(edition.figures, seat, words)


def _read_event(setup: Setup, seat: int | None, words: Words) -> Event:
    if seat is not None:
        return read_action(setup.rules, setup.edition, seat, words)
    if words.maybe(*SKIP):
        return Skip()
    if take_round(words):
        number = words.number("the round's number")
        if number == 0:
            raise words.error("rounds count from 1", words.at - 1)
        words.skip(*AFTER_ROUND)
        return Round(number)
    if words.sees(*setup.rules.notation.KEYWORDS):
        return setup.rules.notation.read_table_line(setup, words)
    keyword = words.maybe("turn", "score", "result")
    if keyword is None:
        raise _unknown_start(setup, words)
    words.skip(":", "*")
    if keyword == "turn":
        return TurnSeen(words.leading_player(setup))
    totals = read_totals(words, setup, "the total")
    if keyword == "score":
        return Score(totals)
    if missing := [name for s, name in enumerate(setup.players) if s not in dict(totals)]:
        raise words.error(f"a result needs every player's total, and lacks {listed(missing)}")
    return Result(totals)


def _unknown_start(setup: Setup, words: Words) -> MalformedError:
    if not words:
        return words.error("the step is missing after its label")
    notation, first, colon = setup.rules.notation, words.at, words.find(":")
    word, names = words.written(first, first + 1), names_of(setup)
    if words.sees("meta", "branch"):
        return words.error(f"this is not a {word} line that can stand here")
    if words.sees(*notation.FIRST_WORDS):
        return words.error(f"a step begins with its player's name, as `{names[0]}: {word} ...`")
    if not first < colon < words.stop:
        return words.unknown("word", (*KEYWORDS, *notation.KEYWORDS, *names))
    word, column = words.written(first, colon), words.tokens[first].start + 1
    if words.sees(*notation.FIRST_WORDS, "?", ahead=colon + 1 - first):
        return unknown_player(column, word, setup)
    if words.spellings and header_key(word):
        return words.error(f"'{word}' belongs in the header, above the first round")
    return UnknownWordError(column, "word", word, (*KEYWORDS, *notation.KEYWORDS, *names))


def _read_free_text(setup: Setup, keyword: str, line: Words) -> Event:
    text, spellings, start = line.text, line.spellings, line.tokens[line.at - 1].end
    has_colon = bool(spellings) and text[start : start + 1] == ":"
    start += has_colon
    if keyword == "note":
        if not (note := tidy(text[start:])):
            raise MalformedError(start + 1, "the note's text is missing")
        return Note(note)
    words = Words(text, start, comments=False, spellings=spellings)
    colon = words.find(":")
    free_text = tidy(text[words.tokens[colon].end :]) if colon < words.stop else ""
    if has_colon and keyword == "claim" and colon == words.stop and not words.sees("by") and words:
        return Claim(UNNAMED_CLAIMANT, tidy(text[start:]))
    if not free_text:
        form = "claim by NAME: TEXT" if keyword == "claim" else "ruling KIND by NAME: REASON"
        raise MalformedError(len(text.rstrip()) + 1, f"the text is missing; write `{form}`")
    words.stop = colon

    def read_quoted(quoted: str, place: Ref | None) -> Event:
        check_length(quoted)
        if spellings:
            with suppress(MalformedError):
                return read_words(setup, Words(quoted)).event
        within = Words(quoted, spellings=spellings, above=lambda _: line.above(place))
        return read_words(setup, within).event

    if keyword == "ruling":
        return rulings.read(setup, words, free_text, read_quoted)
    if not (spellings and words.name_ends(setup)):
        words.expect("by")
    called = words.seats_called(setup, colon) if words else ()
    by = words.name(colon)
    return Claim(setup.players[called[0]] if len(called) == 1 else by, free_text)
