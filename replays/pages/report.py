"""The dispute report: one page of HTML that prints on A4."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.record import Record
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.official_result import Totals, places_by
from tablelog.domain.referee.ruling_effect_in_words import consequence
from tablelog.domain.rules.faults import Rule
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.seat_record import record_as_seen
from tablelog.projections.timeline import frames
from tablelog.projections.withheld_words import with_open_words
from tablelog.replays.audit import sentences
from tablelog.replays.audit.audit import Audit, audit_of
from tablelog.replays.audit.damage import Damage, damage_of
from tablelog.replays.audit.decisions import change_of_places, decision_in_words, local_time
from tablelog.replays.audit.integrity import Checks, Integrity
from tablelog.replays.audit.reckoning import reckoning
from tablelog.replays.audit.repair import Proposal, RepairSearch
from tablelog.replays.audit.revelations import Learned, learned_since
from tablelog.replays.drawings.boards import board_css, draw_board
from tablelog.replays.pages.environment import asset, render
from tablelog.replays.position import position_at
from tablelog.replays.remedies import before_ruling, remedies

_FAULTS_IN_FULL = 10  # the later ones are named and explained, but not drawn or weighed
_PROPOSALS = 3


@dataclass
class _Section:
    """What the report says about one fault."""

    finding: Finding
    rule: Rule
    knock_ons: list[Message]
    step: Sequence[str] = ()
    reckoning: Sequence[str] = ()  # of a total
    boards: Sequence[tuple[Message, Markup]] = ()
    damage: Damage | None = None
    learned: Learned | None = None
    proposals: Sequence[Proposal] = ()
    remedies: Sequence[tuple[str, Audit]] = ()


class _Decision(NamedTuple):
    words: Message
    ruling: Ruling
    at: str | None
    effect: Message


class _Column(NamedTuple):
    title: Message
    scores: Totals | None
    places: dict[str, int]


def report_html(
    record: Record, source: str, *, viewer: int = EVERYTHING, checks: Checks | None = None
) -> str:
    """The verdict and results are the whole record's. All else is worked out from the record
    as the viewer has seen it, so that it cannot give a card away."""
    judgement, checks = Judgement(with_open_words(record, viewer)), checks or Checks()
    audit = audit_of(judgement, source, checks, whole=record, viewer=viewer)
    seen, setup = record_as_seen(record, viewer), record.setup
    chain = audit.chain or Integrity(record, checks).summary()
    seat = setup.players[viewer] if viewer >= 0 else None
    sections = [
        _Section(audit.findings[index], setup.rules.rulebook[audit.findings[index].rule], knock_ons)
        for index, knock_ons in sentences.knock_ons(audit.findings).items()
    ]
    for section in sections[:_FAULTS_IN_FULL]:
        _add_details(section, seen, viewer)
    return render(
        "report.html",
        audit=audit,
        header=record.header,
        seat=seat,
        masked=viewer != EVERYTHING,
        decisions=_decisions(judgement, seen, viewer),
        places_change=change_of_places(audit),
        local_time=local_time,
        chain=chain,
        # Without salts, a fingerprint would confirm a guess at the hidden cards.
        shows_receipt=_steps(seen) == _steps(record) or bool(judgement.seed_commitments),
        hosted=bool(judgement.seed_commitments),
        faults=sections,
        columns=_result_columns(audit),
        commands=_commands(source, checks, seat),
        version=version("tablelog"),
        wording=sentences,
        css=asset("page.css") + board_css() + asset("report.css"),
    )


def _steps(record: Record) -> list[StepEvent]:
    return [entry.event for entry in record.entries if isinstance(entry.event, StepEvent)]


def _add_details(section: _Section, seen: Record, viewer: int) -> None:
    """As the official found the game who ruled on the fault."""
    finding = section.finding
    if finding.excuse in (Excuse.CORRECTED, Excuse.SEATING):
        return
    then, ref = before_ruling(seen, finding.ruling), str(finding.ref)
    section.remedies = [] if finding.excuse else remedies(then, ref)
    key = attrgetter("ref", "rule", "player")
    same = (n for n, other in enumerate(then.findings) if key(other) == key(finding))
    if (found := next(same, None)) is not None:
        section.damage = None if finding.excuse else damage_of(then, then.faults[found])
        section.reckoning = reckoning(then, then.faults[found])
        search = RepairSearch(then)
        if viewer == EVERYTHING and found in search.open_faults():
            section.proposals = search.proposals(found)[:_PROPOSALS]
    if finding.excuse:
        return
    if frame := next((f for f in frames(then, viewer) if f.step and f.step == finding.step), None):
        sums = frame.sentences([e for e in frame.effects if finding.player in (None, e.player)])
        boards = _boards(then, frame.index, viewer)
        if frame.step == ref:
            section.step, section.boards = [frame.words, *sums], boards
            section.learned = learned_since(then, parse_ref(ref))
        else:
            section.step, section.boards = sums, boards[1:]


def _boards(judgement: Judgement, index: int, viewer: int) -> list[tuple[Message, Markup]]:
    ref = str(judgement.line_of_play.moments[index].ref)
    before, after = (position_at(judgement, at, viewer).board for at in (index, index + 1))
    return [
        (Message("Before {ref}", ref=ref), draw_board(before)),
        (Message("After {ref}", ref=ref), draw_board(after, before)),
    ]


def _result_columns(audit: Audit) -> list[_Column]:
    signed, scores = audit.declared, sentences.recomputed(audit)
    weighted = [
        _Column(Message("Official, {weight:.0%}", weight=o["weight"]), o["scores"], o["places"])
        for o in audit.outcomes
    ]
    return [
        _Column(Message("Signed"), signed, sentences.signed_places(audit)),
        _Column(Message("Recomputed"), scores, places_by(scores) if audit.finished else {}),
        *(weighted or [_Column(Message("Official"), audit.official, audit.places)]),
    ]


def _decisions(judgement: Judgement, seen: Record, viewer: int) -> list[_Decision]:
    """The rulings in force."""
    decisions = []
    for moment in judgement.disputes:
        ruling = seen_at_the_time(seen.setup, moment.event, viewer)
        if moment.live and isinstance(ruling, Ruling):
            at, effect = (moment.entry.meta or {}).get("at"), consequence(judgement, moment).words
            decisions.append(_Decision(decision_in_words(seen, ruling), ruling, at, effect))
    return decisions


def _commands(source: str, checks: Checks, seat: str | None) -> list[str]:
    options = {"--receipt": checks.receipt, "--signer": checks.signer, "--seat": seat}
    given = []
    for flag, value in options.items():
        if value:
            given += [flag, str(value)]
    detail = [] if seat else ["--damage", "--repair"]
    return [
        shlex.join(["tablelog", "audit", source, *given, *detail]),
        shlex.join(["tablelog", "report", source, *given, "-o", "report.html"]),
    ]
