"""Turns frames into what the viewer shows at each step, storing what is the same only once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import orjson

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Claim, StepEvent
from tablelog.domain.events.refs import STEP
from tablelog.domain.events.rulings import OnLine, Rewind, Ruling
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Record
from tablelog.projections.board import Board
from tablelog.projections.scores import end_scoring
from tablelog.projections.timeline import Frame, Transition
from tablelog.replays.audit.decisions import rulings_in_words
from tablelog.replays.drawings.boards import badges_of, draw_board
from tablelog.replays.pages.environment import viewer_parts
from tablelog.replays.pages.fragments import Fragments
from tablelog.replays.reviews.story import Mark

_MOST_ON_THE_TIMELINE = 8  # of a review's marks, so that they do not crowd out the findings


def _ruled_on(ruling: Transition) -> str | None:
    """The reference of the line that a ruling is about, if it names one."""
    event = ruling.moment.event
    ref = event.target if isinstance(event, OnLine) else getattr(event, "for_ref", None)
    if ref is None:
        return None
    return str(ref if ref.kind == STEP else ref._replace(number=0))


class StepTable:
    """Its methods return an index of `steps`, or for `remarks` one of `fragments.table`."""

    def __init__(self, record: Record, viewers: Sequence[int], marks: Sequence[Mark]) -> None:
        """`marks` are a review's, the worst first."""
        setup = record.setup
        self.decided = {viewer: rulings_in_words(record, viewer) for viewer in viewers}
        self._worst_steps = {mark.step for mark in marks[:_MOST_ON_THE_TIMELINE]}
        self.fragments = Fragments()
        self.steps: list[Json] = []
        self._rules = setup.rules.rulebook
        self._seats, self._parts = badges_of(setup.players), viewer_parts()
        self._boards: dict[bytes, int] = {}
        self._numbers: dict[bytes, int] = {}

    def start(self, board: Board, summary: Sequence[Message]) -> int:
        caption = self._parts.caption("start", None, Message("Before the first step."))
        welcome = self._parts.welcome(self._seats, summary)
        step = {"refs": ["start"], "round": board.state["round"], "marks": []}
        return self._add(step, board, board, caption=caption, notes="", detail=welcome)

    def frame(
        self, frame: Frame, before: Board, rulings: Sequence[Transition], review: Mark | None
    ) -> int:
        """`rulings` are all that bear on this line; `review` is this step's mark, if it has one."""
        parts, refs, decided = self._parts, frame.all_refs(), self.decided[frame.viewer]
        # A ruling is shown at the step that it is about, as well as where it was made.
        about = [r for r in rulings if _ruled_on(r) in refs]
        made_here = [remark.moment for remark in frame.remarks]
        remarks = frame.remarks + [r for r in about if r.moment not in made_here]
        marked = about + [r for r in frame.remarks if not _ruled_on(r)]
        step = {
            "refs": refs,
            "round": frame.run.table.round,
            "marks": list(self._marks(frame, marked, review)),
        }
        return self._add(
            step,
            frame.board,
            before,
            caption=parts.caption(frame.ref, self._seats.get(frame.player or ""), frame.words),
            notes=parts.notes(frame, [r for r in frame.remarks if not r.moment.ref], decided),
            detail=parts.detail(
                frame, end_scoring(frame.run), remarks, review, self._rules, decided
            ),
        )

    def remarks(self, remarks: Sequence[Transition], viewer: int) -> int:
        return self.fragments.add("".join(self._card(remark, viewer) for remark in remarks))

    def _card(self, remark: Transition, viewer: int) -> str:
        html: str = self._parts.remark(remark, self._rules, self.decided[viewer])
        return html

    def _marks(
        self, frame: Frame, remarks: Sequence[Transition], review: Mark | None
    ) -> Iterator[Json]:
        def mark(kind: str, ref: str, label: str, card: str) -> Json:
            return {"kind": kind, "ref": ref, "label": label, "card": self.fragments.add(card)}

        here, parts = frame.ref, self._parts
        found = [(here, finding) for finding in frame.all_findings()]
        for remark in frame.withdrawn:
            can_be_visited = remark.moment.withdrawn_by and isinstance(
                remark.moment.event, StepEvent
            )
            found += [
                (str(remark.moment.ref) if can_be_visited else here, f) for f in remark.findings
            ]
        for ref, finding in found:
            yield mark("finding", ref, finding.rule, parts.finding(finding, self._rules))
        for remark in remarks:
            event, card = remark.moment.event, self._card(remark, frame.viewer)
            if isinstance(event, Ruling):
                ref = str(event.target) if isinstance(event, Rewind) else here
                yield mark(
                    "ruling", ref, Message("ruling {number}", number=remark.moment.ruling), card
                )
            elif isinstance(event, Claim):
                yield mark("claim", here, Message("claim"), card)
        if review:
            card = parts.better(review, frame.run.rules.view.HIDES_HANDS)
            better = mark("review", here, Message("a better move"), card)
            yield better | {"minor": review.step not in self._worst_steps}

    def _add(self, step: Json, board: Board, before: Board, **html: str) -> int:
        step |= {name: self.fragments.add(part) for name, part in html.items()}
        step |= {"scores": list(board.scores.values()), "board": self._board(board, before)}
        number = self._numbers.setdefault(orjson.dumps(step), len(self.steps))
        if number == len(self.steps):
            self.steps.append(step)
        return number

    def _board(self, board: Board, before: Board) -> int:
        key = orjson.dumps([board.state, board.scores, before.state, before.scores])
        if key not in self._boards:
            self._boards[key] = self.fragments.add(draw_board(board, before))
        return self._boards[key]
