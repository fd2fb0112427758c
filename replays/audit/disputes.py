"""A game's claims, rulings and withdrawn lines, as `audit --json` gives them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypedDict

from tablelog.domain.events.lines import Event
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_decision, write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.ruling_effect_in_words import consequence
from tablelog.replays.audit.plain_words import line_in_words


class ClaimSummary(TypedDict):
    number: int
    by: str
    text: str
    called: bool  # by a player, from their seat
    about: str | None  # the step that a call names
    open: bool
    answered_by: list[int]
    at: str | None
    line: int | None


class RulingSummary(TypedDict):
    number: int
    decision: str
    answers: list[int]  # none once it is overturned
    by: str
    reason: str
    at: str | None
    line: int | None
    overturned_by: int | None
    effect: Message  # what it has done, where its kind does not say


class WithdrawnLine(TypedDict):
    """A line that a ruling took out or corrected."""

    ref: str
    text: str
    ruling: int


def claim_summaries(judgement: Judgement) -> list[ClaimSummary]:
    return [
        ClaimSummary(
            number=filed.number,
            by=filed.claim.by,
            text=filed.claim.text,
            called=filed.is_a_call,
            about=filed.about,
            open=not filed.answered_by,
            answered_by=filed.answered_by,
            at=filed.at,
            line=filed.moment.entry.line,
        )
        for filed in judgement.claims
    ]


def ruling_summaries(judgement: Judgement, viewer: int) -> list[RulingSummary]:
    setup, claims = judgement.record.setup, judgement.claims
    summaries = []
    for moment in judgement.disputes:
        ruling = seen_at_the_time(setup, moment.event, viewer)
        if isinstance(ruling, Ruling):
            summary = RulingSummary(
                number=moment.ruling,
                decision=write_decision(setup, ruling),
                answers=[claim.number for claim in claims if moment.ruling in claim.answered_by],
                by=ruling.by,
                reason=ruling.reason,
                at=(moment.entry.meta or {}).get("at"),
                line=moment.entry.line,
                overturned_by=moment.struck_by or None,
                effect=consequence(judgement, moment).words,
            )
            summaries.append(summary)
    return summaries


def withdrawn_lines(judgement: Judgement, viewer: int) -> list[WithdrawnLine]:
    setup = judgement.record.setup
    return [
        WithdrawnLine(ref=str(ref), text=write_event(setup, event), ruling=ruling)
        for ref, event, ruling in _withdrawn(judgement, viewer)
    ]


def withdrawn_in_words(judgement: Judgement, viewer: int) -> list[Message]:
    """A sentence for each of the `withdrawn_lines`."""
    setup = judgement.record.setup
    return [line_in_words(setup, event) for _, event, _ in _withdrawn(judgement, viewer)]


def _withdrawn(judgement: Judgement, viewer: int) -> Iterator[tuple[Ref, Event, int]]:
    if not judgement.disputes:
        return
    setup = judgement.record.setup
    for moment in judgement.line_of_play.moments:
        ruling = moment.withdrawn_by or moment.struck_by or moment.written_by
        is_inserted = moment.live and moment.entry.event is moment.event
        if moment.ref and ruling and not is_inserted:
            yield moment.ref, seen_at_the_time(setup, moment.entry.event, viewer), ruling
