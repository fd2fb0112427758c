"""What the stepper says about the position, most important first, since room is short."""

from __future__ import annotations

from collections.abc import Iterator

from rich.text import Text

from tablelog.cli.render.boards import text
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.text.phrases import counted, listed
from tablelog.projections.timeline import Frame
from tablelog.replays.audit.sentences import heading, totals
from tablelog.replays.branches.draft import Draft
from tablelog.replays.cursor import Cursor
from tablelog.replays.variations import end_scoring


def on_draft(draft: Draft) -> Iterator[Text]:
    if draft.steps:
        words, *sums = draft.said()
        yield text(words, "bold")
        yield from map(text, sums)


def on_cursor(cursor: Cursor, *, in_full: bool) -> Iterator[Text]:
    frame = cursor.frame
    yield text(frame.words or frame.text if frame else "Before the first step.", "bold")
    if frame:
        for finding in frame.all_findings() + [f for r in frame.withdrawn for f in r.findings]:
            yield _finding(finding)
            if in_full:
                rule = cursor.record.setup.rules.rulebook[finding.rule]
                yield text(f"  The rule: {rule.text} Source: {rule.source}", "dim")
    if cursor.at_end and cursor.variation.kind != "withdrawn":
        yield from map(text, _ending(cursor.judgement, cursor.viewer))
    if forks := cursor.forks_here():
        yield text(f"From here: {listed(line.title for line in forks)} (b enters).", "cyan")
    if frame:
        yield from _on_frame(frame, in_full)


def _finding(finding: Finding) -> Text:
    kind = "knock-on, " * (finding.cause is not None) + "doubtful, " * finding.doubtful
    kind = f"{heading(finding).lower()}, " if finding.excuse else kind
    ruled = f" Dealt with by ruling {finding.ruling}." if finding.ruling else ""
    said = f"! {finding.ref} ({kind}{finding.rule}): {finding.message}{ruled}"
    return text(said, "yellow" if finding.ruling or finding.doubtful or finding.excuse else "red")


def _on_frame(frame: Frame, in_full: bool) -> Iterator[Text]:
    if frame.acted_by:
        yield text(f"Entered by {frame.acted_by}, not by the player.")
    if frame.moment.written_by:
        yield text(f"As corrected by ruling {frame.moment.written_by}.")
    for remark in frame.remarks:
        if not remark.moment.ref:
            overturned = f" (overturned by ruling {remark.moment.struck_by})"
            yield text(remark.text + overturned * bool(remark.moment.struck_by), "cyan")
    if frame.withdrawn:
        yield text(f"A ruling took out {counted(len(frame.withdrawn), 'line')} here.")
        yield from (text(f"  {r.moment.ref} {r.text}", "dim") for r in frame.withdrawn if in_full)
    sums = frame.sentences(frame.opening + frame.all_effects()) + end_scoring(frame)
    yield from map(text, sums if in_full else filter(None, [" ".join(sums)]))
    yield from (text(remark.text, "dim") for remark in frame.remarks if remark.moment.ref)


def _ending(judgement: Judgement, viewer: int) -> Iterator[str]:
    if judgement.void:
        yield "The game is void."
    elif not judgement.finished:
        yield "This line is not played to the end."
    for ranking in judgement.outcomes if judgement.finished else ():
        weight = "" if ranking.percent == 100 else f" ({ranking.percent}%)"
        first = [name for name, place in ranking.places.items() if place == 1]
        winners = f" First: {listed(first)}." if first else ""
        yield f"Result{weight}: {totals(ranking.scores)}.{winners}"
    yield from map(str, judgement.unknowns if viewer == EVERYTHING else judgement.run.gaps)
