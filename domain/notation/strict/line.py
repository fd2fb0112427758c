"""Reads one canonical line below the header."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial

from tablelog.domain import limits
from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.events.lines import (
    Claim,
    Comment,
    Earned,
    Event,
    Note,
    Places,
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
from tablelog.domain.messages import Message, template
from tablelog.domain.notation.strict.rulings import read_ruling
from tablelog.domain.record.record import Entry
from tablelog.domain.rules.game import AnyRules
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.normalising import tidy
from tablelog.domain.text.places import impossible_places
from tablelog.domain.text.totals import read_totals
from tablelog.domain.text.words import (
    SKIP,
    MalformedError,
    TokenStream,
    UnknownWordError,
    names_of,
    unknown_player,
)

TOTALS = ("score", "earned", "result")  # lines that give a number for some players
FREE_TEXT = ("note", "claim", "ruling")  # lines that end in free text, where `#` is no comment
KEYWORDS = ("round", "turn", *TOTALS, *FREE_TEXT, "meta", "branch")

# What messages call the parts of a line.
ROUND_NUMBER = template("the round's number")
TOTAL = template("the total")
PLACE = template("the place")


def read_entry(setup: Setup, text: str, line: int | None = None) -> Entry:
    """Any line but `meta` and `branch`, which are about other lines."""
    check_length(text)
    tokens = TokenStream(text)
    if not tokens.keys:
        return Entry(Comment(tokens.comment), line)
    seat, label = take_speaker(setup, tokens), None
    if seat is None and (label := take_label(tokens)):
        seat = take_speaker(setup, tokens)
    event: Event
    if seat is not None:
        event = _read_action(setup.rules, setup.edition, seat, tokens)
    elif not label and (keyword := tokens.maybe(*FREE_TEXT)):
        return Entry(_read_free_text(setup, keyword, text, tokens.tokens[0].end), line)
    else:
        event = _read_keyword_line(setup, tokens)
    tokens.end()
    if label and not isinstance(event, StepEvent):
        raise tokens.error(Message("only a step takes a label"), 0)
    return Entry(event, line, None, tokens.comment, label)


def read_step(rules: AnyRules, edition: AnyEdition, seat: int, text: str) -> PlayerStep:
    """The step that follows `NAME:`."""
    tokens = TokenStream(text)
    step = _read_action(rules, edition, seat, tokens)
    tokens.end()
    return step


# For the store of the first release, which holds each step as its text.
remembered_action = lru_cache(maxsize=limits.REMEMBERED_STEPS)(read_step)


def check_length(text: str) -> None:
    if len(text) > limits.LINE_CHARACTERS:
        most = limits.LINE_CHARACTERS
        raise MalformedError(1, Message("a line may have at most {most:,} characters", most=most))


def take_speaker(setup: Setup, tokens: TokenStream) -> int | None:
    """The seat whose name stands before the line's first colon, if one does."""
    if ":" not in tokens.keys:
        return None
    colon = tokens.find(":")
    if not tokens.at < colon < tokens.stop:
        return None
    seat = setup.find_seat(tokens.string(tokens.at, colon))
    if seat is not None:
        tokens.at = colon + 1
    return seat


def match_label(word: str | None) -> Ref | None:
    label = match_ref(word) if word and "." in word else None
    return label if label and label.kind == STEP else None


def take_label(tokens: TokenStream) -> Ref | None:
    label = match_label(tokens.peek())
    if label:
        tokens.at += 1
    return label


def _read_action(
    rules: AnyRules, edition: AnyEdition, seat: int, tokens: TokenStream
) -> PlayerStep:
    if tokens.maybe("?"):
        return UnknownStep(seat)
    return rules.notation.read_action(edition.figures, seat, tokens)


def _read_keyword_line(setup: Setup, tokens: TokenStream) -> Event:
    notation = setup.rules.notation
    if tokens.peek() in notation.KEYWORDS:
        return notation.read_table_line(setup, tokens)
    # It is a verb too, and a step that lacks its player has no number after a name.
    if tokens.sees("place") and any(map(str.isdigit, tokens.keys[tokens.at + 2 :])):
        return _read_places(setup, tokens)
    match tokens.maybe("round", "turn", *TOTALS, *SKIP):
        case "round":
            number = tokens.number(ROUND_NUMBER)
            if number == 0:
                raise tokens.error(Message("rounds count from 1"), tokens.at - 1)
            return Round(number)
        case "turn":
            return TurnSeen(tokens.leading_player(setup))
        case "score":
            return Score(read_totals(tokens, setup, TOTAL))
        case "earned":
            return Earned(read_totals(tokens, setup, TOTAL))
        case "result":
            return _read_result(setup, tokens)
        case None:
            raise unknown_opening(setup, tokens, notation.VERBS)
    return Skip()


def _read_result(setup: Setup, tokens: TokenStream) -> Result:
    totals = read_totals(tokens, setup, TOTAL)
    if len(totals) < len(setup.players):
        missing = [name for seat, name in enumerate(setup.players) if seat not in dict(totals)]
        text = template("a result needs every player's total, and lacks {players:and}")
        raise tokens.error(Message(text, players=missing))
    return Result(totals)


def _read_places(setup: Setup, tokens: TokenStream) -> Places:
    first = tokens.at
    tokens.expect("place")
    places = read_totals(tokens, setup, PLACE)
    if problem := impossible_places(setup.players, dict(places)):
        raise tokens.error(problem, first)
    return Places(places)


def unknown_opening(setup: Setup, tokens: TokenStream, verbs: Sequence[str]) -> MalformedError:
    """The error for a line that begins with neither a player's name nor a keyword."""
    if not tokens:
        return tokens.error(Message("the step is missing after its label"))
    first, colon = tokens.at, tokens.find(":")
    word, names = tokens.written(first, first + 1), names_of(setup)
    if tokens.sees("meta", "branch"):
        return tokens.error(Message("this is not a {word} line that can stand here", word=word))
    if tokens.sees(*verbs):
        text = template("a step begins with its player's name, as `{player}: {verb} ...`")
        return tokens.error(Message(text, player=names[0], verb=word))
    valid = (*KEYWORDS, "place", *setup.rules.notation.KEYWORDS, *names)
    if not first < colon < tokens.stop:
        return tokens.unknown(template("word"), valid)
    word, column = tokens.written(first, colon), tokens.column(first)
    if tokens.sees(*verbs, "?", ahead=colon + 1 - first):
        return unknown_player(column, word, setup)
    return UnknownWordError(column, template("word"), word, valid)


def _read_free_text(setup: Setup, keyword: str, text: str, start: int) -> Event:
    if keyword == "note":
        if not (note := tidy(text[start:])):
            raise MalformedError(start + 1, Message("the note's text is missing"))
        return Note(note)
    tokens = TokenStream(text, start, comments=False)
    free_text = tidy(cut_off_free_text(keyword, tokens))
    if keyword == "ruling":
        return read_ruling(setup, tokens, free_text, partial(_read_event, setup))
    tokens.expect("by")
    by = tokens.name(tokens.stop)
    seat = setup.find_seat(by)
    return Claim(by if seat is None else setup.players[seat], free_text)


def cut_off_free_text(keyword: str, tokens: TokenStream) -> str:
    """The text of a claim, or the reason of a ruling. The tokens then end at the colon."""
    colon = tokens.find(":")
    free_text = tokens.text[tokens.tokens[colon].end :] if colon < tokens.stop else ""
    if not tidy(free_text):
        if keyword == "claim":
            message = Message("the text is missing; write `claim by NAME: TEXT`")
        else:
            message = Message("the text is missing; write `ruling KIND by NAME: REASON`")
        raise MalformedError(len(tokens.text.rstrip()) + 1, message)
    tokens.stop = colon
    return free_text


def _read_event(setup: Setup, text: str) -> Event:
    return read_entry(setup, text).event
