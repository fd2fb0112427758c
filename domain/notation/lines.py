"""Reads and writes one line below the header."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial

from tablelog.domain import limits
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
    TurnSeen,
    UnknownStep,
)
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation import rulings
from tablelog.domain.notation.free_text.hints import with_hint
from tablelog.domain.notation.free_text.pieces import (
    FREE_TEXT,
    cuts,
    starts,
)
from tablelog.domain.notation.grammar import check_length, read_action, read_words
from tablelog.domain.record.record import Entry
from tablelog.domain.rules.game import AnyRules
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.spellings import spellings_of
from tablelog.domain.text.typed import split_lines, without_marks
from tablelog.domain.text.words import (
    SKIP,
    Above,
    MalformedError,
    Words,
    nothing_above,
    write_name,
)


def read_entry(setup: Setup, text: str, line: int | None = None) -> Entry:
    """A line in the canonical words. Any but `meta` and `branch`, which are about other lines."""
    check_length(text)
    return read_words(setup, Words(text), line)


def read_spelt(
    setup: Setup, text: str, line: int | None = None, above: Above = nothing_above
) -> list[Entry]:
    """A line in any spelling, which may hold several steps."""
    check_length(text)
    with suppress(MalformedError):
        entry = read_entry(setup, text, line)
        if not _says_otherwise_spelt(setup, entry.event):
            return [entry]
    spellings = spellings_of(setup.rules.name)
    if len(text) > limits.SPELT_CHARACTERS:
        words = Words(text[: limits.SPELT_CHARACTERS], starts(text)[-1], spellings=spellings)
        if not words.sees(*FREE_TEXT) or words.name_ends(setup):
            return [read_entry(setup, text, line)]
    entries: list[Entry] = []

    def read_span(start: int, stop: int) -> Entry:
        def earlier(ref: Ref | None) -> Sequence[Event]:
            return [*above(ref), *(entry.event for entry in entries if ref is None)]

        errors = []
        for place in starts(text[:stop], start):
            try:
                words = Words(text[:stop], place, spellings=spellings, above=earlier)
                return read_words(setup, words, line)
            except MalformedError as error:
                errors.append(error)
        raise max(reversed(errors), key=lambda error: error.column)

    try:
        return [read_span(0, len(text))]
    except MalformedError:
        spans = cuts(setup, Words(text, spellings=spellings))
        if len(spans) == 1:
            raise
    for span in spans:
        entries.append(read_span(*span))
    return entries


def _says_otherwise_spelt(setup: Setup, event: Event) -> bool:
    """In canonical words, `note:` keeps its colon, and a claim its author's short name."""
    if isinstance(event, Claim):
        return event.by not in setup.players and len(setup.called(event.by)) == 1
    return type(event) is Note and event.text.startswith(":")


def explained(setup: Setup, error: MalformedError, text: str, above: Above) -> MalformedError:
    """The error of `read_spelt`, with a hint if one would serve."""
    read = partial(read_spelt, setup, above=above)
    return with_hint(error, text, spellings_of(setup.rules.name), read)


def read_typed(
    setup: Setup, text: str, source: str = "<line>", above: Above = nothing_above
) -> Entry:
    """One line that was typed on its own, as an argument."""
    lines = [line.replace("\0", "\ufffd") for line in split_lines(text) if line.strip()]
    try:
        if len(lines) != 1:
            raise MalformedError(1, f"give exactly one line, not {len(lines)}")
        entry, *more = _read_pasted(setup, lines[0], above)
        if more:
            raise MalformedError(1, f"give exactly one step, not {len(more) + 1}")
        if isinstance(entry.event, Comment):
            raise MalformedError(1, "this is only a comment")
    except MalformedError as error:
        raise UnreadableError([Problem(1, error.column, str(error))], source) from None
    return entry


def _read_pasted(setup: Setup, text: str, above: Above) -> list[Entry]:
    try:
        return read_spelt(setup, text, None, above)
    except MalformedError as error:
        if without_marks(text) != text:
            return _read_pasted(setup, without_marks(text), above)
        raise explained(setup, error, text, above) from None


# A game has few different moves. Remembering them doubles the speed of reading and of the chain.
@lru_cache(maxsize=limits.REMEMBERED_STEPS)
def remembered_action(rules: AnyRules, edition: AnyEdition, seat: int, text: str) -> PlayerStep:
    """The step that follows `NAME:`, in canonical words, whose meaning no position changes."""
    words = Words(text)
    step = read_action(rules, edition, seat, words)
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
