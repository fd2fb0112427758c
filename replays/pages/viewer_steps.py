"""Turns frames into what the viewer shows at each step, storing what is the same only once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import orjson

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Claim, StepEvent
from tablelog.domain.events.rulings import OnLine, Rewind, Ruling
from tablelog.domain.rules.setup import Setup
from tablelog.projections.board import Board
from tablelog.projections.timeline import Frame, Remark
from tablelog.replays.drawings.boards import badges_of, board_html
from tablelog.replays.pages.environment import macros
from tablelog.replays.pages.fragments import Fragments
from tablelog.replays.reviews.review import Mark
from tablelog.replays.variations import end_scoring, ref_of, refs_of


def concerns(ruling: Remark) -> str | None:
    """The line that a ruling is about, if it names one."""
    event = ruling.moment.event
    ref = event.target if isinstance(event, OnLine) else getattr(event, "for_ref", None)
    return ref and str(ref._replace(number=0) if ref.kind else ref)


class StepTable:
    def __init__(self, setup: Setup) -> None:
        self.fragments = Fragments()
        self.steps: list[Json] = []
        self._game, self._rules = setup.rules.name, setup.rules.rulebook
        self._seats, self._parts = badges_of(setup.players), macros("viewer-parts.html")
        self._boards: dict[bytes, int] = {}
        self._numbers: dict[bytes, int] = {}

    def start(self, board: Board) -> int:
        caption = self._parts.caption("start", None, "Before the first step.")
        welcome = self._parts.welcome(self._seats)
        step = {"refs": ["start"], "round": board.state["round"], "marks": []}
        return self._add(step, board, board, caption=caption, notes="", detail=welcome)

    def frame(
        self, frame: Frame, before: Board, rulings: Sequence[Remark], review: Mark | None
    ) -> int:
        """`rulings` are all that bear on this line; `review` is this step's mark, if it has one."""
        parts, refs = self._parts, refs_of(frame)
        # A ruling is shown at the step that it is about, as well as where it was made.
        about = [r for r in rulings if concerns(r) in refs]
        made_here = [remark.moment for remark in frame.remarks]
        remarks = frame.remarks + [r for r in about if r.moment not in made_here]
        marked = about + [r for r in frame.remarks if not concerns(r)]
        step = {
            "refs": refs,
            "round": frame.run.table.round,
            "marks": list(self._marks(frame, marked, review)),
        }
        sums = {
            "opening": frame.sentences(frame.opening),
            "effects": frame.sentences(frame.all_effects()),
            "ending": end_scoring(frame),
        }
        return self._add(
            step,
            frame.board,
            before,
            caption=parts.caption(ref_of(frame), self._seats.get(frame.player or ""), frame.words),
            notes=parts.notes(frame, [r for r in frame.remarks if not r.moment.ref]),
            detail=parts.detail(frame, sums, remarks, review, self._rules),
        )

    def remarks(self, remarks: Sequence[Remark]) -> int:
        return self.fragments.add("".join(self._parts.remark(r, self._rules) for r in remarks))

    def _marks(
        self, frame: Frame, remarks: Sequence[Remark], review: Mark | None
    ) -> Iterator[Json]:
        def mark(kind: str, ref: str, label: str, card: str) -> Json:
            return {"kind": kind, "ref": ref, "label": label, "card": self.fragments.add(card)}

        here, parts = ref_of(frame), self._parts
        found = [(here, finding) for finding in frame.all_findings()]
        for remark in frame.withdrawn:
            walkable = remark.moment.withdrawn_by and isinstance(remark.moment.event, StepEvent)
            found += [(str(remark.moment.ref) if walkable else here, f) for f in remark.findings]
        for ref, finding in found:
            yield mark("finding", ref, finding.rule, parts.finding(finding, self._rules))
        for remark in remarks:
            event, card = remark.moment.event, parts.remark(remark, self._rules)
            if isinstance(event, Ruling):
                ref = str(event.target) if isinstance(event, Rewind) else here
                yield mark("ruling", ref, f"ruling {remark.moment.ruling}", card)
            elif isinstance(event, Claim):
                yield mark("claim", here, "claim", card)
        if review:
            yield mark("review", here, "a better move", parts.better(review))

    def _add(self, step: Json, board: Board, before: Board, **html: str) -> int:
        step |= {name: self.fragments.add(part) for name, part in html.items()}
        step |= {"scores": list(board.scores.values()), "board": self._board(board, before)}
        number = self._numbers.setdefault(orjson.dumps(step), len(self.steps))
        if number == len(self.steps):
            self.steps.append(step)
        return number

    def _board(self, board: Board, before: Board) -> int:
        shown = board.state, board.scores, before.state, before.scores
        key = orjson.dumps(shown)
        if key not in self._boards:
            self._boards[key] = self.fragments.add(board_html(self._game, *shown))
        return self._boards[key]
