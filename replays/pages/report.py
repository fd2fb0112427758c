"""The dispute report: one page of HTML that prints on A4 and on Letter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version

from markupsafe import Markup

from tablelog.domain.events.lines import Score, Sighting
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.messages import Message, plural
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.record import Record
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.faults import Rule
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.tournament.labels import date_title
from tablelog.projections.seat_record import record_as_seen
from tablelog.projections.timeline import Frame, frames
from tablelog.projections.withheld_words import with_open_words
from tablelog.replays.audit import sentences
from tablelog.replays.audit.audit import Audit, audit_of
from tablelog.replays.audit.damage import Damage, damage_of
from tablelog.replays.audit.decisions import change_of_places, decisions_of, local_time
from tablelog.replays.audit.disputes import withdrawn_in_words
from tablelog.replays.audit.integrity import Checks, Integrity
from tablelog.replays.audit.plain_words import (
    finding_in_words,
    line_in_words,
    ref_in_words,
    without_refs,
)
from tablelog.replays.audit.reckoning import reckoning
from tablelog.replays.audit.repair import RepairSearch
from tablelog.replays.audit.revelations import Learned, learned_since
from tablelog.replays.audit.seal_status import may_show_receipt, seal_status
from tablelog.replays.audit.slips import Slip
from tablelog.replays.drawings.boards import board_css, draw_board
from tablelog.replays.pages.environment import asset, render
from tablelog.replays.pages.made import made_on, now
from tablelog.replays.pages.results import result_columns
from tablelog.replays.position import position_at
from tablelog.replays.remedies import before_ruling, index_of, remedies

_FAULTS_IN_FULL = 10  # the later ones are named and explained, but not drawn or weighed
_PROPOSALS = 3
_FIELD_NAMES = {
    "id": Message("Id"),
    "tournament": Message("Tournament"),
    "stage": Message("Stage"),
    "table": Message("Table"),
    "date": Message("Date"),
    "generated": Message("Generated"),
}


@dataclass
class _Section:
    """What the report says about one fault."""

    finding: Finding
    words: Message
    rule: Rule
    knock_ons: list[Finding]
    step: Sequence[str] = ()
    reckoning: Sequence[str] = ()  # of a total
    boards: Sequence[tuple[Message, Markup]] = ()
    damage: Damage | None = None
    learned: Learned | None = None
    slips: Sequence[Message] = ()
    remedies: Sequence[tuple[Message, Audit]] = ()


def report_html(
    record: Record,
    commands: Sequence[str] = (),
    *,
    viewer: int = EVERYTHING,
    checks: Checks | None = None,
) -> str:
    """The verdict and results are the whole record's. All else is worked out from the record
    as the viewer has seen it, so that it cannot give a card away. `commands` reproduce it."""
    judgement, checks = Judgement(with_open_words(record, viewer)), checks or Checks()
    audit = audit_of(judgement, checks=checks, whole=record, viewer=viewer)
    seen, setup = record_as_seen(record, viewer), record.setup
    chain = audit.chain or Integrity(record, checks).summary()
    seat = setup.players[viewer] if viewer >= 0 else None
    sections = [
        _Section(
            finding,
            finding_in_words(finding, judgement.faults[index]),
            setup.rules.rulebook[finding.rule],
            [other for other in audit.findings if other.cause == index],
        )
        for index, finding in enumerate(audit.findings)
        if finding.cause is None
    ]
    for section in sections[:_FAULTS_IN_FULL]:
        _add_details(section, seen, viewer)
    return render(
        "report.html",
        audit=audit,
        header=record.header,
        fields=_fields(record),
        seat=seat,
        masked=viewer != EVERYTHING,
        decisions=decisions_of(judgement, seen, viewer),
        withdrawn=list(zip(audit.withdrawn, withdrawn_in_words(judgement, viewer), strict=True)),
        places_change=change_of_places(audit),
        local_time=local_time,
        decisions_made=_decisions_made,
        chain=chain,
        shows_receipt=may_show_receipt(record, seen),
        seal=seal_status(audit),
        hosted=bool(judgement.seed_commitments),
        faults=sections,
        columns=result_columns(audit),
        commands=commands,
        plain=without_refs,
        ref_in_words=ref_in_words,
        version=version("tablelog"),
        made=made_on(now()),
        wording=sentences,
        css=asset("page.css") + board_css() + asset("report.css") + asset("result-table.css"),
    )


def _fields(record: Record) -> list[tuple[str, str]]:
    """The header's. A key that tablelog does not know is the user's own word."""
    return [
        (_FIELD_NAMES.get(key, key.capitalize()), date_title(value) if key == "date" else value)
        for key, value in record.header.fields
    ]


def _decisions_made(learned: Learned) -> Message:
    refs = [ref_in_words(decision.step) for decision in learned.decisions]
    count = len(refs)
    span = {"first": refs[0], "last": refs[-1]} if refs else {}
    if learned.unwritten and count > 1:
        return plural(
            "At least {count} decision, from {first} to {last}.",
            "At least {count} decisions, from {first} to {last}.",
            count=count,
            **span,
        )
    if learned.unwritten:
        return plural("At least {count} decision.", "At least {count} decisions.", count=count)
    if count > 1:
        return plural(
            "{count} decision, from {first} to {last}.",
            "{count} decisions, from {first} to {last}.",
            count=count,
            **span,
        )
    return plural("{count} decision.", "{count} decisions.", count=count)


def _add_details(section: _Section, seen: Record, viewer: int) -> None:
    """As the official found the game who ruled on the fault."""
    finding = section.finding
    if finding.excuse in (Excuse.CORRECTED, Excuse.SEATING):
        return
    then, ref = before_ruling(seen, finding.ruling), str(finding.ref)
    section.remedies = [] if finding.excuse else remedies(then, ref)
    if (found := index_of(then, finding)) is None:
        return
    located = then.faults[found]
    section.damage = None if finding.excuse else damage_of(then, located)
    section.reckoning = reckoning(then, located)
    search = RepairSearch(then)
    is_ruled_real = then.findings[found].excuse and not finding.excuse
    if viewer == EVERYTHING and found in search.open_faults() and not is_ruled_real:
        proposals = search.proposals(found)[:_PROPOSALS]
        section.slips = [_slip_in_words(then, each.slip) for each in proposals]
    if finding.excuse:
        return
    above = [frame for frame in frames(then, viewer) if _has_line(frame, located.moment)]
    if not above:
        return
    frame = above[0]
    sums = frame.sentences([e for e in frame.effects if finding.player in (None, e.player)])
    if frame.step == ref:
        section.step, section.boards = [frame.words, *sums], _boards(then, frame.index, viewer)
        section.learned = learned_since(then, parse_ref(ref))
    else:
        section.step = sums if frame.step else ()
        section.boards = _board_at_a_declaration(then, frame, located.moment)


def _has_line(frame: Frame, moment: Moment) -> bool:
    return any(line.moment.key == moment.key for line in (frame.transition, *frame.remarks))


def _board_at_a_declaration(
    judgement: Judgement, frame: Frame, moment: Moment
) -> list[tuple[Message, Markup]]:
    """The table that the line was checked against, if anything is known of it."""
    if not (frame.step or any(isinstance(line.seen, Sighting) for line in frame.remarks)):
        return []
    if isinstance(moment.event, Score):
        board = frame.board  # What was seen may be written below the totals too.
    else:
        index = [each.key for each in judgement.line_of_play.moments].index(moment.key)
        board = position_at(judgement, index, frame.viewer).board
    return [(Message("The table that this finding rests on"), draw_board(board))]


def _boards(judgement: Judgement, index: int, viewer: int) -> list[tuple[Message, Markup]]:
    ref = ref_in_words(judgement.line_of_play.moments[index].ref)
    before, after = (position_at(judgement, at, viewer).board for at in (index, index + 1))
    return [
        (Message("Before {ref}", ref=ref), draw_board(before)),
        (Message("After {ref}", ref=ref), draw_board(after, before)),
    ]


def _slip_in_words(judgement: Judgement, slip: Slip) -> Message:
    setup, written = judgement.record.setup, judgement.line_of_play.moments[slip.at]
    where = ref_in_words(written.ref)
    if slip.kind == "total":
        return Message("The total was added up wrongly.")
    if slip.kind == "doubled":
        return Message("The record has {where} twice.", where=where)
    if slip.kind == "swapped":
        return Message("The record has {where} and the next in the wrong order.", where=where)
    meant = line_in_words(setup, slip.events[0])
    if slip.kind == "missing":
        return Message("This was left out before {where}: {meant}", where=where, meant=meant)
    if slip.kind == "sum":
        return Message(
            "At {where}, a wrong sum changed hands: {meant} That would be a fault of the play; "
            "ask the table.",
            where=where,
            meant=meant,
        )
    return Message("In place of {where}, this was meant: {meant}", where=where, meant=meant)
