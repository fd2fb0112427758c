"""One line of play at a glance: its steps, disputes, scores and the record's other lines."""

from __future__ import annotations

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Claim, PlayerStep
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.branch_edits import is_assigned
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.projections.scores import round_scores
from tablelog.projections.timeline import Frame
from tablelog.replays.audit import sentences
from tablelog.replays.audit.audit import Audit
from tablelog.replays.audit.decisions import decision_in_words
from tablelog.replays.branches.intentions import is_by_a_bot
from tablelog.replays.cursor import Cursor
from tablelog.replays.drawings.boards import badges_of
from tablelog.replays.pages.environment import macros
from tablelog.replays.variations import Variation, ref_of

_REMARKS = (sentences.seating, sentences.signed_holds, sentences.without_a_total)


def outline(cursor: Cursor, audit: Audit) -> Json:
    """`audit` is the game's own, whichever line the cursor is on."""
    record, frames, parts = cursor.record, cursor.frames, macros("viewer-parts.html")
    setup, header = record.setup, record.header
    rulings = (seen_at_the_time(setup, ruling, cursor.viewer) for ruling in record.rulings)
    unruled = sum(not finding.ruling for finding in cursor.judgement.findings)
    return {
        "game": setup.rules.name,
        "players": setup.players,
        "about": {key: header.get(key) for key in ("tournament", "stage", "table")},
        "verdict": audit.verdict,
        "meaning": sentences.meaning(audit),
        "finished": audit.finished,
        "remarks": [
            *filter(None, (say(audit) for say in _REMARKS)),
            *(
                sentences.chain_sentences(audit.chain)
                if audit.chain and audit.chain["problems"]
                else ()
            ),
            *audit.warnings,
        ],
        "disputed": [
            {**answer.as_json(), "also_open": sentences.also_open(answer)}
            for answer in audit.disputed
        ],
        "unchecked": [unknown.words for unknown in audit.unchecked],
        "findings": [
            {**finding.as_json(), "heading": sentences.heading(finding)}
            for finding in audit.findings
        ],
        "claims": audit.claims,
        "rulings": [
            {**summary, "words": decision_in_words(record, ruling)}
            for summary, ruling in zip(audit.rulings, rulings, strict=True)
            if isinstance(ruling, Ruling)
        ],
        "steps": [
            _step(cursor.judgement.line_of_play, frame, before)
            for before, frame in zip([None, *frames], frames, strict=False)
        ],
        "result": str(parts.result(cursor.judgement, unruled)),
        "rounds": str(
            parts.rounds(round_scores(enumerate(frames, 1)), badges_of(setup.players).values())
        ),
        "lines": [_line(record, variation) for variation in cursor.variations.values()],
    }


def _step(line: LineOfPlay, frame: Frame, before: Frame | None) -> Json:
    run, event = frame.run, frame.moment.event
    reckoning = []
    if before and isinstance(event, PlayerStep) and frame.opens is None:
        table, hindsight = before.run.table, frame.moment.hindsight
        reckoning = run.rules.tapping.reckoning(table, event, True, hindsight)
    below = [remark.moment for remark in frame.remarks]
    return {
        "ref": ref_of(frame),
        "round": run.table.round,
        "is_step": frame.step is not None,
        "text": frame.text,
        "words": frame.words,
        "reckoning": reckoning,
        "acted_by": frame.acted_by,
        "signs": [
            *["finding"] * any(frame.all_findings()),
            *["claim"] * any(isinstance(moment.event, Claim) for moment in below),
            *["ruling"] * any(moment.ruling for moment in below),
        ],
        "declarations": [
            {"ref": _own_ref(line, remark.moment), "text": remark.text}
            for remark in frame.remarks
            if remark.moment.ref
        ],
    }


def _own_ref(line: LineOfPlay, moment: Moment) -> str:
    """Of several lines of one kind in a round, a ruling must name one."""
    assert moment.ref
    alike = [other.order for other in line.moments if other.ref == moment.ref]
    return str(moment.ref._replace(number=(alike.index(moment.order) + 1) * (len(alike) > 1)))


def _line(record: Record, variation: Variation) -> Json:
    said = {"name": variation.name, "kind": variation.kind, "title": variation.title}
    said |= {"parent": variation.parent or "", "fork": str(variation.fork or "")}
    if variation.kind != "branch":
        return said
    end = Judgement(record, variation.name)
    entries = (entry for branch in record.ancestry(variation.name) for entry in branch.entries)
    return {
        **said,
        "finished": end.finished,
        "totals": sentences.placed(end.scores, end.places),
        "by_bots": sum(map(is_by_a_bot, entries)),
        "assigned": is_assigned(record, variation.name),
    }
