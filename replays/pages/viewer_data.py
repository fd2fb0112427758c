"""All that the viewer's script reads: every line of play, worked out for each seat on offer."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence

from tablelog.domain.data import Json
from tablelog.domain.events.refs import START, parse_ref
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.scores import round_scores
from tablelog.projections.timeline import Frame, frames, visible_findings
from tablelog.replays.audit.audit import Audit, audit_of
from tablelog.replays.drawings.boards import badges_of
from tablelog.replays.pages.environment import macros
from tablelog.replays.pages.viewer_steps import StepTable
from tablelog.replays.position import position_before
from tablelog.replays.reviews.review import Mark, Review
from tablelog.replays.variations import Variation, ref_of, variations


class ViewerData:
    """A line holds only its own steps, and how many positions it shares with its parent."""

    def __init__(
        self, record: Record, audit: Audit, viewers: Sequence[int], review: Review | None
    ) -> None:
        self._record, self._audit, self._viewers = record, audit, viewers
        self._marks = _by_line_and_step(record, review) if review else {}
        self._table = StepTable(record.setup)
        self._paths: dict[str, list[int]] = {}  # by line: where each of its frames stands
        self._closing: dict[str, list[tuple[int, Frame]]] = {}
        game = self._game = Judgement(record)
        self._starts = {viewer: position_before(game, START, viewer).board for viewer in viewers}
        self._frames = {viewer: list(frames(game, viewer)) for viewer in viewers}
        self._rulings = {
            viewer: [r for frame in own for r in frame.remarks if r.moment.ruling]
            for viewer, own in self._frames.items()
        }

    def without_scripts(self) -> str:
        """The result, the findings and the steps, for a mail preview."""
        viewer, game, parts = self._viewers[0], self._game, macros("viewer-parts.html")
        findings = [finding for _, finding in visible_findings(game, viewer)]
        result = parts.result(game, sum(not finding.ruling for finding in findings))
        status = self._status(variations(self._record)[MAIN], game, viewer)
        rules = self._record.setup.rules.rulebook
        html: str = parts.plain(result, status, findings, self._frames[viewer], rules)
        return html

    def as_json(self) -> Json:
        lines = [self._line(variation) for variation in variations(self._record).values()]
        return {
            "letters": [seat.letter for seat in badges_of(self._record.setup.players).values()],
            "lines": lines,
            "steps": self._table.steps,
            "fragments": self._table.fragments.table,
        }

    def _line(self, variation: Variation) -> Json:
        judgement = variation.judge(self._record, self._game)
        parents = self._paths.get(variation.parent or "", [])
        # Of what a branch shares with its parent, only the last frames bear on its own.
        fork = judgement.line_of_play.fork
        if variation.kind == "withdrawn" and variation.fork:
            live = zip(
                judgement.line_of_play.moments, self._game.line_of_play.moments, strict=False
            )
            fork = next(n for n, (then, now) in enumerate(live) if then.live != now.live)
        skipped = max(bisect_left(parents, fork) - 2, 0)
        start = parents[skipped] if skipped else 0
        seen = {viewer: list(frames(judgement, viewer, start)) for viewer in self._viewers}
        own = seen[self._viewers[0]]
        above = self._closing.get(variation.parent or "", [])
        # Of the frames that are not told again, those that close a round are enough for its score.
        numbered = [(n, f) for n, f in above if n <= skipped] + list(enumerate(own, skipped + 1))
        rounds = round_scores(numbered)
        self._closing[variation.name] = [
            (n, f) for n, f in numbered if n in {r.last for r in rounds}
        ]
        self._paths[variation.name] = parents[:skipped] + [frame.index for frame in own]
        shared = variation.shared(judgement, own, parents[skipped:])
        parts, add = macros("viewer-parts.html"), self._table.fragments.add
        meta = self._record.branch(variation.name).meta if variation.kind == "branch" else None
        unruled = sum(not f.ruling for _, f in visible_findings(judgement, self._viewers[0]))
        return {
            "name": variation.name,
            "kind": variation.kind,
            "parent": variation.parent,
            "shared": skipped + shared + 1 if variation.parent else 0,  # with the start
            "title": add(parts.line_title(variation, (meta or {}).get("luck"))),
            "result": add(
                "" if variation.kind == "withdrawn" else parts.result(judgement, unruled)
            ),
            "rounds": [[score.last, add(parts.round_rows(score))] for score in rounds],
            "seats": [
                self._seat(variation, judgement, viewer, seen[viewer], shared)
                for viewer in self._viewers
            ],
        }

    def _seat(
        self,
        variation: Variation,
        judgement: Judgement,
        viewer: int,
        seen: list[Frame],
        shared: int,
    ) -> Json:
        table, start = self._table, self._starts[viewer]
        boards = [start, *(frame.board for frame in seen)]
        rulings = [] if variation.kind == "branch" else self._rulings[viewer]
        steps = [] if variation.parent else [table.start(start)]
        for frame, before in zip(seen[shared:], boards[shared:], strict=False):
            mark = self._marks.get((variation.name, ref_of(frame)))
            steps.append(table.frame(frame, before, rulings, mark))
        # What a branch says above its first step hangs on a frame that belongs to its parent.
        own = {
            id(m)
            for m in judgement.line_of_play.moments[judgement.line_of_play.fork :]
            if judgement.line_of_play.fork
        }
        intro = [r for frame in seen[:shared][-1:] for r in frame.remarks if id(r.moment) in own]
        status = table.fragments.add(self._status(variation, judgement, viewer))
        return {"steps": steps, "intro": table.remarks(intro), "status": status}

    def _status(self, variation: Variation, judgement: Judgement, viewer: int) -> str:
        status: Callable[..., str] = macros("viewer-parts.html").status
        if viewer != EVERYTHING:
            # A verdict, and what the record leaves unknown, may rest on cards the seat never saw.
            return status(None, judgement.run.gaps)
        if variation.kind == "withdrawn":
            return ""
        audit = self._audit if variation.kind == "game" else audit_of(judgement)
        leading = [answer.message for answer in audit.disputed]
        return status(audit.verdict, [*leading, *(unknown.words for unknown in audit.unchecked)])


def _by_line_and_step(record: Record, review: Review) -> dict[tuple[str, str], Mark]:
    """The review of a branch also marks steps above its fork, which are its parent's."""

    def line_of(mark: Mark) -> str:
        upwards = reversed(record.ancestry(review.branch))
        return next((b.name for b in upwards if b.fork <= parse_ref(mark.step)), MAIN)

    return {(line_of(mark), mark.step): mark for mark in review.marks}
