"""What the stepper says about the position, most important first, since room is short."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from tablelog.cli.render.audit import dealt_with
from tablelog.cli.render.boards import text
from tablelog.cli.render.steps import remark_text
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, in_context, joined, plural
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.scores import end_scoring
from tablelog.projections.timeline import Frame, described
from tablelog.replays.audit.sentences import totals
from tablelog.replays.branches.draft import Draft
from tablelog.replays.cursor import Cursor

_KNOCK_ON = Message("knock-on")
_EXCUSES = {
    Excuse.CORRECTED: Message(in_context("finding", "corrected")),
    Excuse.MISSING: Message("missing line"),
    Excuse.SEATING: Message("seating"),
}


def on_draft(draft: Draft) -> Iterator[Text]:
    """The last move in words, and its arithmetic."""
    if draft.move_count:
        lines = draft.last_move()
        yield text(lines[-1].words, "bold")
        for line in lines:
            yield from map(text, described(line.after.setup, line.effects))


def on_cursor(cursor: Cursor, *, in_full: bool) -> Iterator[Text]:
    frame = cursor.frame
    if frame is None:
        yield text(Message("Before the first step."), "bold")
    else:
        yield text(frame.words or frame.text, "bold")
        for finding in frame.all_findings() + frame.withdrawn_findings():
            yield _finding(finding)
            if in_full:
                rule = cursor.record.setup.rules.rulebook[finding.rule]
                told = Message(
                    "The rule: {text} Source: {source}", text=rule.text, source=rule.source
                )
                yield text(f"  {shown(told)}", "dim")
    if cursor.at_end and cursor.variation.kind != "withdrawn":
        yield from map(text, _ending(cursor.judgement, cursor.viewer))
    if titles := [variation.title for variation in cursor.forks_here()]:
        yield text(Message("From here: {titles:and} (b enters).", titles=titles), "cyan")
    if frame:
        yield from _on_frame(frame, in_full)


def _finding(finding: Finding) -> Text:
    labels = ", ".join(map(shown, [*_labels(finding), finding.rule]))
    told = joined([finding.message, dealt_with(finding.ruling) if finding.ruling else None])
    line = f"! {finding.ref} ({labels}): {shown(told)}"
    return text(line, "yellow" if finding.ruling or finding.doubtful or finding.excuse else "red")


def _labels(finding: Finding) -> Iterator[Message]:
    if finding.excuse:
        # A ruling may have found that no line is missing.
        is_ruled_out = finding.excuse is Excuse.MISSING and finding.ruling
        yield _KNOCK_ON if is_ruled_out and finding.cause is not None else _EXCUSES[finding.excuse]
        return
    if finding.cause is not None:
        yield _KNOCK_ON
    if finding.doubtful:
        yield Message("doubtful")


def _on_frame(frame: Frame, in_full: bool) -> Iterator[Text]:
    if frame.acted_by:
        yield text(Message("Entered by {official}, not by the player.", official=frame.acted_by))
    if frame.moment.written_by:
        yield text(Message("As corrected by ruling {ruling}.", ruling=frame.moment.written_by))
    yield from (text(remark_text(r), "cyan") for r in frame.remarks if not r.moment.ref)
    if frame.withdrawn:
        yield text(
            plural(
                "A ruling took out {count} line here.",
                "A ruling took out {count} lines here.",
                count=len(frame.withdrawn),
            )
        )
    sums = frame.sentences(frame.opening + frame.all_effects()) + end_scoring(frame.run)
    if in_full:
        yield from (text(f"  {line.moment.ref} {line.text}", "dim") for line in frame.withdrawn)
        yield from map(text, sums)
    elif sums:
        yield text(joined(sums))
    yield from (text(remark.text, "dim") for remark in frame.remarks if remark.moment.ref)


def _ending(judgement: Judgement, viewer: int) -> Iterator[str]:
    if judgement.void:
        yield Message("The game is void.")
    elif not judgement.finished:
        yield Message("This line is not played to the end.")
    if judgement.finished:
        for ranking in judgement.outcomes:
            scores = totals(ranking.scores)
            if ranking.percent == 100:
                result = Message("Result: {scores}.", scores=scores)
            else:
                result = Message(
                    "Result ({share}%): {scores}.", share=ranking.percent, scores=scores
                )
            first = [name for name, place in ranking.places.items() if place == 1]
            winners = Message("First: {players:and}.", players=first) if first else None
            yield joined([result, winners])
    yield from map(str, judgement.unknowns if viewer == EVERYTHING else judgement.run.gaps)
