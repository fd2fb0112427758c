"""The handout: one page that tells the players what happened and what was decided."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

from markupsafe import Markup

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.rulings import Amended, Overturn
from tablelog.domain.messages import Message, joined, template
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import is_hosted
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.domain.tournament.labels import date_title, table_title
from tablelog.projections.seat_record import record_as_seen
from tablelog.projections.withheld_words import with_open_words, withholds_words
from tablelog.replays.audit import sentences
from tablelog.replays.audit.answers import answers
from tablelog.replays.audit.audit import Audit, audit_of
from tablelog.replays.audit.decisions import Decision, change_of_places, decisions_of
from tablelog.replays.audit.disputes import ClaimSummary
from tablelog.replays.audit.integrity import Checks, Integrity
from tablelog.replays.audit.plain_words import (
    finding_in_words,
    line_in_words,
    ref_in_words,
    without_refs,
)
from tablelog.replays.audit.reckoning import reckoning
from tablelog.replays.audit.seal_status import may_show_receipt, seal_status
from tablelog.replays.pages.environment import asset, render
from tablelog.replays.pages.made import made_on, now
from tablelog.replays.pages.results import result_columns
from tablelog.replays.quick_checks.kept import check_number
from tablelog.replays.remedies import before_ruling, index_of

_PRINT = Markup('document.getElementById("print").onclick = () => print();')
_PRINT_HASH = b64encode(sha256(_PRINT.encode()).digest()).decode()


class _Fit(NamedTuple):
    """One way to set the page. What is left out is counted, and is in the full report."""

    points: float  # the size of the type
    most: int  # of the findings, and of the claims and the rulings
    characters: int  # of a claim or a reason
    items: int  # of a sum


# From the roomiest to the tightest. The first that fits is taken.
_FITS = (
    *(_Fit(points, 6, 2000, 60) for points in (11, 10, 9, 8)),
    _Fit(8, 5, 600, 20),
    _Fit(8, 3, 400, 12),
    _Fit(8, 2, 300, 0),
    _Fit(7, 1, 200, 0),
)
# What A4 and Letter both have inside the margins, in points.
_WIDTH, _HEIGHT = 510, 705
_LINE_HEIGHT = 1.35  # as in handout.css
_LETTER_WIDTH = 0.62  # of the type's size: a wide sans-serif, with room for ragged lines


class _Incident(NamedTuple):
    where: Message
    step: Message | None
    message: Message
    reckoning: Sequence[Message] = ()
    assumptions: Sequence[Message] = ()


def handout_html(record: Record, checks: Checks | None = None) -> str:
    """It is for the whole table, so while hands are hidden it has only what all have seen."""
    viewer = PUBLIC if withholds_words(record) else EVERYTHING
    # Words can name a card. At a real table, no hand is held between two rounds.
    withholds = viewer == PUBLIC and (
        is_hosted(record.entries) or not Judgement(record).run.table.over
    )
    judgement = Judgement(with_open_words(record, viewer) if withholds else record)
    audit = audit_of(judgement, checks=checks, whole=record, viewer=viewer)
    seen = record_as_seen(record, viewer, by_an_official=not withholds)
    chain = audit.chain or Integrity(record, checks).summary()
    page = partial(
        render,
        "handout.html",
        audit=audit,
        header=record.header,
        withholds=withholds,
        claims=_claims(audit),
        incidents=_findings(audit, seen) or _answers(audit, seen),
        decisions=_decisions(audit, seen, viewer),
        table=table_title(record.header.get("stage"), record.header.get("table")),
        day=date_title(record.header.get("date")),
        places=_places(audit),
        totals_so_far=_totals_so_far(audit),
        columns=[each for each in result_columns(audit) if each.has_totals or each.places],
        unchecked=_unchecked(audit),
        receipt=chain["receipt"] if may_show_receipt(record, seen) else None,
        seal=seal_status(audit),
        made=made_on(now()),
        wording=sentences,
        script=_PRINT,
        script_hash=_PRINT_HASH,
        css=asset("page.css") + asset("handout.css") + asset("result-table.css"),
    )
    for fit in _FITS:
        html = page(fit=fit)
        if _height(html, fit.points) <= _HEIGHT:
            break
    return html


def _height(html: str, points: float) -> float:
    """An estimate from above. The template has each block of text on a line of its own."""
    per_line = _WIDTH / (points * _LETTER_WIDTH)
    lines = 0.0
    for block in html.partition("<main>")[2].partition("</main>")[0].splitlines():
        if text := Markup(block).striptags():
            width = sum(_width(letter) for letter in text)
            lines += ceil(width / per_line) + (1 if block.startswith("<h") else 0.4)
    return lines * points * _LINE_HEIGHT


def _width(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 2
    return 1.5 if letter.isupper() or letter in "mw" else 1


def _decisions(audit: Audit, seen: Record, viewer: int) -> list[Decision]:
    """In a dispute, how the record came to be as it is belongs in the full report."""
    decisions = [each for each in decisions_of(audit.judgement, seen, viewer) if each.in_force]
    if not (audit.claims or audit.findings):
        return decisions
    hidden = _about_the_record(audit)
    return [each for each in decisions if each.number not in hidden]


def _claims(audit: Audit) -> list[ClaimSummary]:
    """Without those that went with a check that was taken out."""
    taken_out = {m.ruling for m in audit.judgement.disputes if m.ruling and check_number(m.entry)}
    return [claim for claim in audit.claims if taken_out.isdisjoint(claim["answered_by"])]


def _about_the_record(audit: Audit) -> set[int]:
    """The numbers of the rulings that only entered the game anew, or took something back."""
    return {
        moment.ruling
        for moment in audit.judgement.disputes
        if moment.ruling
        and (isinstance(moment.event, Amended | Overturn) or check_number(moment.entry))
    }


def _findings(audit: Audit, seen: Record) -> list[_Incident]:
    """The latest ruling's come last, and so are the last to be left out."""
    setup, incidents = seen.setup, []
    found = zip(audit.findings, audit.judgement.faults, strict=True)
    own = [(finding, located) for finding, located in found if finding.cause is None]
    own = [each for each in own if each[0].ruling not in _about_the_record(audit)]
    own.sort(key=lambda each: each[0].ruling or 0)
    for number, (finding, located) in enumerate(own):
        step, items = None, []
        if isinstance(located.moment.event, StepEvent) and finding.excuse is not Excuse.CORRECTED:
            step = line_in_words(setup, seen_at_the_time(setup, located.moment.event, audit.viewer))
        if not step and len(own) - number <= _FITS[0].most:
            then = before_ruling(seen, finding.ruling)
            if (index := index_of(then, finding)) is not None:
                items = reckoning(then, then.faults[index])
        where, message = ref_in_words(finding.ref), finding_in_words(finding, located)
        incidents.append(_Incident(where, step, message, items, finding.assumptions))
    return incidents


def _answers(audit: Audit, seen: Record) -> list[_Incident]:
    """Where nothing was found wrong: the lines in dispute, as the last official found them."""
    answering = [number for claim in audit.claims for number in claim["answered_by"]]
    then = before_ruling(seen, max(answering, default=None))
    # Those that cannot be told come first among the answers, and must not be left out.
    return [
        _Incident(ref_in_words(answer.ref), None, without_refs(answer.message))
        for answer in reversed(answers(then))
    ]


def _totals_so_far(audit: Audit) -> Message | None:
    if audit.finished or all(total is None for total in audit.official.values()):
        return None
    if audit.judgement.rulings:
        sentence = template("Totals so far, after the rulings: {totals}.")
    else:
        sentence = template("Totals so far: {totals}.")
    return Message(sentence, totals=sentences.totals(audit.official))


def _places(audit: Audit) -> Message:
    if not audit.finished:
        return Message("The game has no final result yet, so nobody changes place.")
    if audit.official and not audit.places:
        return sentences.without_a_total(audit) or Message(
            "Not every total is known, so the places cannot be worked out."
        )
    return joined([change_of_places(audit), sentences.by_place(audit)])


def _unchecked(audit: Audit) -> Message | None:
    if audit.claims and not audit.findings:
        return Message("Nothing written down was found wrong. This says nothing of the rest.")
    if audit.judgement.unknowns:
        return Message("Only what is written down was checked. This says nothing of the rest.")
    return None
