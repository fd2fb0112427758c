"""One line of play at a glance: its steps, disputes, scores and the record's variations."""

from __future__ import annotations

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Claim, StepEvent
from tablelog.domain.record.branch_edits import is_assigned
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.record import Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.projections.scores import round_scores
from tablelog.projections.timeline import Frame
from tablelog.replays.audit import sentences
from tablelog.replays.audit.audit import Audit
from tablelog.replays.audit.decisions import rulings_in_words
from tablelog.replays.audit.plain_words import finding_in_words, without_refs
from tablelog.replays.audit.seal_status import seal_status
from tablelog.replays.branches.intentions import is_by_a_bot
from tablelog.replays.cursor import Cursor
from tablelog.replays.drawings.boards import badges_of
from tablelog.replays.pages.environment import viewer_parts
from tablelog.replays.variations import Variation


def outline(cursor: Cursor, audit: Audit) -> Json:
    """`audit` is the game's own, whichever variation the cursor is on."""
    record, frames, parts = cursor.record, cursor.frames, viewer_parts()
    setup = record.setup
    decided = rulings_in_words(record, cursor.viewer)
    unruled = sum(not finding.ruling for finding in cursor.judgement.findings)
    rounds = round_scores(enumerate(frames, 1))
    badges = badges_of(setup.players).values()
    return {
        "game": setup.rules.name,
        "players": setup.players,
        "letters": [badge.letter for badge in badges],
        "hidden_hands": setup.rules.view.HIDES_HANDS,
        "verdict": audit.verdict,
        "headline": sentences.headline(audit),
        "seal": seal_status(audit)._asdict(),
        "meaning": without_refs(sentences.meaning(audit)),
        "finished": audit.finished,
        "remarks": _remarks(audit),
        "disputed": [
            {**answer.as_json(), "also_open": sentences.also_open(answer)}
            for answer in audit.disputed
        ],
        "unchecked": [unknown.words for unknown in audit.unchecked],
        "findings": [
            {
                **finding.as_json(),
                "heading": sentences.heading(finding),
                "message": finding_in_words(finding, located),
            }
            for finding, located in zip(audit.findings, audit.judgement.faults, strict=True)
        ],
        "claims": audit.claims,
        "rulings": [
            {**summary, "words": words, "effect": without_refs(summary["effect"])}
            for summary, words in zip(audit.rulings, decided, strict=True)
        ],
        "steps": [_step(cursor.judgement.line_of_play, frame) for frame in frames],
        "result": str(parts.result(cursor.judgement, unruled)),
        "rounds": str(parts.rounds(rounds, badges)),
        "lines": [_variation(record, variation) for variation in cursor.variations.values()],
    }


def _remarks(audit: Audit) -> list[str]:
    remarks = [
        sentences.seating(audit),
        sentences.signed_holds(audit),
        sentences.without_a_total(audit),
    ]
    if audit.chain and audit.chain["problems"]:
        remarks += sentences.chain_sentences(audit.chain)
    return [remark for remark in (*remarks, *audit.warnings) if remark]


def _step(line: LineOfPlay, frame: Frame) -> Json:
    event = frame.moment.event
    seat = event.seat if isinstance(event, StepEvent) and not event.CHANCE else None
    return {
        "ref": frame.ref,
        "round": frame.run.table.round,
        "is_step": frame.step is not None,
        "player": None if seat is None else frame.run.setup.name(seat),
        "text": frame.text,
        "words": frame.words,
        "reckoning": frame.transition.reckoning(),
        "acted_by": frame.acted_by,
        "by_a_bot": is_by_a_bot(frame.moment.entry),
        "signs": _signs(frame),
        "declarations": [
            {"ref": _own_ref(line, remark.moment), "text": remark.text}
            for remark in frame.remarks
            if remark.moment.ref
        ],
    }


def _signs(frame: Frame) -> list[str]:
    signs = []
    if frame.all_findings():
        signs.append("finding")
    if any(isinstance(remark.seen, Claim) for remark in frame.remarks):
        signs.append("claim")
    if any(remark.moment.ruling for remark in frame.remarks):
        signs.append("ruling")
    return signs


def _own_ref(line: LineOfPlay, moment: Moment) -> str:
    """Of several lines of one kind in a round, a ruling must name one."""
    assert moment.ref
    alike = [other.order for other in line.moments if other.ref == moment.ref]
    number = alike.index(moment.order) + 1 if len(alike) > 1 else 0
    return str(moment.ref._replace(number=number))


def _variation(record: Record, variation: Variation) -> Json:
    about = {
        "name": variation.name,
        "kind": variation.kind,
        "title": variation.title,
        "parent": variation.parent or "",
        "fork": str(variation.fork or ""),
    }
    if variation.kind != "branch":
        return about
    end = Judgement(record, variation.name)
    entries = (entry for branch in record.ancestry(variation.name) for entry in branch.entries)
    return {
        **about,
        "finished": end.finished,
        "totals": sentences.placed(end.scores, end.places),
        "by_bots": sum(map(is_by_a_bot, entries)),
        "assigned": is_assigned(record, variation.name),
    }
