"""A real table's lines, as its recorder can undo and edit them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from tablelog.domain.aggregate.edit_history import EditHistory
from tablelog.domain.aggregate.what_may_be_edited import (
    fixed_part,
    index_to_edit,
    is_signed,
    next_redo,
    next_undo,
    why_locked,
)
from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError
from tablelog.domain.events.lines import Event, Note, Round, Skip, StepEvent
from tablelog.domain.events.refs import STEP
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.audit.plain_words import line_in_words
from tablelog.replays.position import position_at
from tablelog.replays.workbench.line_forms import filled_form, new_forms


def recording(judgement: Judgement, history: EditHistory) -> Json:
    record = judgement.record
    locked = why_locked(record)
    return {
        "locked": locked,
        "fixed": fixed_part(record).why,
        "signed": is_signed(record),
        "can_undo": not locked and next_undo(record, history) is not None,
        "can_redo": not locked and next_redo(record, history) is not None,
        "lines": [] if locked else list(_lines(judgement)),
    }


def stored_line(judgement: Judgement, number: int) -> Json:
    """The line in its form, and the forms for another line in its place or above it."""
    record = judgement.record
    if reason := why_locked(record):
        raise ConflictError(reason)
    # Below the last ruling, each entry is one moment.
    from_the_end = len(record.entries) - index_to_edit(record, number)
    index = len(judgement.line_of_play.moments) - from_the_end
    before = position_at(judgement, index, going_on=True)
    event = judgement.line_of_play.moments[index].event
    offered = new_forms(before)
    # A result signs the game, so it is only ever added at the end.
    forms = [form for form in offered["forms"] if form["head"] != "result "]
    return {**offered, "forms": forms, "number": number, "filled": filled_form(before.run, event)}


def _lines(judgement: Judgement) -> Iterator[Json]:
    """Those that can be edited. Claims and rulings have numbers too."""
    record = judgement.record
    chained = (index for index, e in enumerate(record.entries) if not isinstance(e.event, Note))
    numbers = {index: number for number, index in enumerate(chained, 1)}
    fixed = fixed_part(record).end
    moments = [m for m in judgement.line_of_play.moments if not isinstance(m.event, Note)]
    alike, so_far = Counter(moment.ref for moment in moments), Counter[object]()
    for moment in moments:
        if (ref := moment.ref) is None:
            continue
        so_far[ref] += 1
        if moment.order < fixed:
            continue
        if ref.kind != STEP and alike[ref] > 1:
            ref = ref._replace(number=so_far[ref])
        kind, words = _kind(moment.event), line_in_words(record.setup, moment.event)
        number = numbers[moment.order]
        yield {"number": number, "ref": str(ref), "round": ref.round, "kind": kind, "words": words}


def _kind(event: Event) -> str:
    if isinstance(event, StepEvent):
        return "step"
    if isinstance(event, Round):
        return "round"
    return "skip" if isinstance(event, Skip) else "seen"
