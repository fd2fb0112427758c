"""The entries that a person's words for a step, a claim or a ruling come to."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from tablelog.domain.errors import TablelogError, UnreadableError
from tablelog.domain.events.lines import Event
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.notation.reader import TYPED_LINE, read_typed
from tablelog.domain.record.numbering import played_before
from tablelog.domain.record.record import MAIN, Entry, Record
from tablelog.domain.text.normalising import tidy
from tablelog.domain.text.words import write_name

_RULING = "ruling "


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def typed_entry(record: Record, text: str, branch: str = MAIN, source: str = TYPED_LINE) -> Entry:
    """A line for the end of the game or of a branch. What was played tells its cards apart."""

    def played(before: Ref | None) -> Sequence[Event]:
        return played_before(record, MAIN if before else branch, before)

    return read_typed(record.setup, text, source, played)


def claim_entry(record: Record, text: str, by: str) -> Entry:
    line = f"claim by {write_name(tidy(by))}: {tidy(text)}"
    return typed_entry(record, line, source=Message("<claim>"))


def ruling_entry(
    record: Record, decision: str, by: str, reason: str, claims: Collection[int] | None = None
) -> Entry:
    """`claims` are those that it answers. If none are named anywhere, `with_ruling` decides."""
    if not tidy(reason) or not tidy(by):
        raise TablelogError(Message("a ruling needs its author and its reason"))
    text = f"{_RULING}{tidy(decision)} by {write_name(tidy(by))}: {tidy(reason)}"
    try:
        entry = typed_entry(record, text)
    except UnreadableError as error:
        # The columns count in what the official typed, which lacks the first word.
        problems = [p._replace(column=max(p.column - len(_RULING), 1)) for p in error.problems]
        raise UnreadableError(problems, Message("<ruling>")) from None
    if not isinstance(entry.event, Ruling) or entry.event.reason != tidy(reason):
        raise TablelogError(Message("give only the ruling's kind and arguments, as `rewind r2.14`"))
    if claims is None:
        return entry
    answers = tuple(sorted({*claims, *(entry.event.answers or ())}))
    return entry._replace(event=replace(entry.event, answers=answers))
