"""All that the viewer's script reads: every line of play, worked out for each seat on offer."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from tablelog.domain.data import Json
from tablelog.domain.events.refs import START, parse_ref
from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING, sees
from tablelog.domain.text.normalising import printable
from tablelog.projections.scores import RoundScore, round_scores
from tablelog.projections.timeline import Frame, Transition, frames, visible_findings
from tablelog.replays.audit.audit import Audit, audit_of
from tablelog.replays.drawings.boards import badges_of
from tablelog.replays.pages.environment import viewer_parts
from tablelog.replays.pages.viewer_steps import StepTable
from tablelog.replays.position import position_before
from tablelog.replays.reviews.quick_graph import knowledge_of
from tablelog.replays.reviews.story import Mark, Review
from tablelog.replays.variations import Variation, variations

_OVERLAP = 2  # of the frames that a variation shares with its parent, these last bear on its own


class ViewerData:
    """A variation holds only its own steps, and how many positions it shares with its parent.

    The page opens with the first of `viewers`.
    """

    def __init__(
        self, record: Record, audit: Audit, viewers: Sequence[int], review: Review | None
    ) -> None:
        self._record, self._audit, self._viewers = record, audit, viewers
        self._review = review
        self._marks = _by_branch_and_step(record, review) if review else {}
        self._table = StepTable(record, viewers, review.marks if review else ())
        self._game = game = Judgement(record)
        self._starts = {viewer: position_before(game, START, viewer).board for viewer in viewers}
        self._game_frames = {viewer: list(frames(game, viewer)) for viewer in viewers}
        # What each variation leaves for its children, by its name.
        self._frame_indexes: dict[str | None, list[int]] = {None: []}
        self._closing_frames: dict[str | None, list[tuple[int, Frame]]] = {None: []}

    def without_scripts(self) -> str:
        """The result, the findings and the steps, for a mail preview."""
        viewer, game, parts = self._viewers[0], self._game, viewer_parts()
        findings = [finding for _, finding in visible_findings(game, viewer)]
        status = self._status(variations(self._record)[MAIN], game, viewer)
        rulebook, steps = self._record.setup.rules.rulebook, self._game_frames[viewer]
        decided = self._table.decided[viewer]
        html: str = parts.plain(self._result(game), status, findings, steps, rulebook, decided)
        return html

    def as_json(self) -> Json:
        lines = [self._variation(variation) for variation in variations(self._record).values()]
        badges = badges_of(self._record.setup.players).values()
        return {
            "players": [
                {"name": printable(badge.name), "letter": badge.letter} for badge in badges
            ],
            "lines": lines,
            "steps": self._table.steps,
            "fragments": self._table.fragments.table,
        }

    def _variation(self, variation: Variation) -> Json:
        """Its parent must have had its turn."""
        judgement = variation.judge(self._record, self._game)
        parents = self._frame_indexes[variation.parent]
        skipped = max(bisect_left(parents, self._fork_index(variation, judgement)) - _OVERLAP, 0)
        start = parents[skipped] if skipped else 0
        seen = self._game_frames
        if variation.parent:
            seen = {viewer: list(frames(judgement, viewer, start)) for viewer in self._viewers}
        own = seen[self._viewers[0]]
        self._frame_indexes[variation.name] = parents[:skipped] + [frame.index for frame in own]
        rounds = self._round_scores(variation, own, skipped)
        shared = variation.shared_frames(judgement, own, parents[skipped:])
        parts, add = viewer_parts(), self._table.fragments.add
        return {
            "name": variation.name,
            "kind": variation.kind,
            "parent": variation.parent,
            "shared": skipped + shared + 1 if variation.parent else 0,  # with the start
            "title": add(parts.line_title(variation, self._luck(variation))),
            "result": add("" if variation.kind == "withdrawn" else self._result(judgement)),
            "rounds": [[score.last_frame, add(parts.round_rows(score))] for score in rounds],
            "seats": [
                self._seat(variation, judgement, viewer, seen[viewer], shared)
                for viewer in self._viewers
            ],
        }

    def _fork_index(self, variation: Variation, judgement: Judgement) -> int:
        """That of the first moment that is not as in its parent."""
        if variation.kind != "withdrawn":
            return judgement.line_of_play.fork
        pairs = zip(judgement.line_of_play.moments, self._game.line_of_play.moments, strict=False)
        return next(index for index, (then, now) in enumerate(pairs) if then.live != now.live)

    def _round_scores(
        self, variation: Variation, own: list[Frame], skipped: int
    ) -> list[RoundScore]:
        """Of the parent's `skipped` frames, those that close a round are enough."""
        closing = self._closing_frames[variation.parent]
        numbered = [(number, frame) for number, frame in closing if number <= skipped]
        numbered += enumerate(own, skipped + 1)
        rounds = round_scores(numbered)
        last_frames = {score.last_frame for score in rounds}
        self._closing_frames[variation.name] = [
            (number, frame) for number, frame in numbered if number in last_frames
        ]
        return rounds

    def _luck(self, variation: Variation) -> object:
        if variation.kind != "branch":
            return None
        return (self._record.branch(variation.name).meta or {}).get("luck")

    def _result(self, judgement: Judgement) -> str:
        findings = visible_findings(judgement, self._viewers[0])
        unruled = sum(not finding.ruling for _, finding in findings)
        html: str = viewer_parts().result(judgement, unruled)
        return html

    def _seat(
        self,
        variation: Variation,
        judgement: Judgement,
        viewer: int,
        seen: list[Frame],
        shared: int,
    ) -> Json:
        table, start = self._table, self._starts[viewer]
        rulings = [] if variation.kind == "branch" else _rulings_in(self._game_frames[viewer])
        steps = [] if variation.parent else [table.start(start, self._summary(viewer))]
        before = seen[shared - 1].board if shared else start
        for frame in seen[shared:]:
            mark = self._marks.get((variation.name, frame.ref))
            if mark and not self._may_see(viewer, mark):
                mark = None
            steps.append(table.frame(frame, before, rulings, mark))
            before = frame.board
        status = table.fragments.add(self._status(variation, judgement, viewer))
        intro = _said_by_the_branch(judgement, seen[shared - 1]) if shared else []
        return {"steps": steps, "intro": table.remarks(intro, viewer), "status": status}

    def _summary(self, viewer: int) -> Sequence[Message]:
        """A review's figures rest on what the first view knows."""
        first, own = (knowledge_of(self._record, each) for each in (self._viewers[0], viewer))
        return self._review.summary if self._review and own == first else ()

    def _may_see(self, viewer: int, mark: Mark) -> bool:
        return sees(knowledge_of(self._record, viewer), self._record.setup.seat(mark.player))

    def _status(self, variation: Variation, judgement: Judgement, viewer: int) -> str:
        html: str = ""
        if viewer != EVERYTHING:
            # A verdict, and what the record leaves unknown, may rest on cards the seat never saw.
            html = viewer_parts().status(None, judgement.run.gaps)
        elif variation.kind != "withdrawn":
            audit = self._audit if variation.kind == "game" else audit_of(judgement)
            disputed = [answer.message for answer in audit.disputed]
            unchecked = [unknown.words for unknown in audit.unchecked]
            html = viewer_parts().status(audit.verdict, disputed + unchecked)
        return html


def _rulings_in(game: Sequence[Frame]) -> list[Transition]:
    return [remark for frame in game for remark in frame.remarks if remark.moment.ruling]


def _said_by_the_branch(judgement: Judgement, last_shared: Frame) -> list[Transition]:
    """What a branch says above its first step hangs on a frame that belongs to its parent."""
    line = judgement.line_of_play
    if not line.fork:
        return []
    own = {id(moment) for moment in line.moments[line.fork :]}
    return [remark for remark in last_shared.remarks if id(remark.moment) in own]


def _by_branch_and_step(record: Record, review: Review) -> dict[tuple[str, str], Mark]:
    """The review of a branch also marks steps above its fork, which are its parent's."""

    def branch_of(mark: Mark) -> str:
        upwards = reversed(record.ancestry(review.branch))
        return next((b.name for b in upwards if b.fork <= parse_ref(mark.step)), MAIN)

    return {(branch_of(mark), mark.step): mark for mark in review.marks}
