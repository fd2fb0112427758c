"""The lines of a record that a reader can follow: the game, withdrawn steps, and branches."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.refs import Ref
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.projections.timeline import Frame


@dataclass(frozen=True)
class Variation:
    name: str
    kind: Literal["game", "withdrawn", "branch"]
    title: str
    parent: str | None = None
    fork: Ref | None = None  # its first step of its own
    last: Ref | None = None  # the last step that was withdrawn

    def judge(self, record: Record, game: Judgement | None = None) -> Judgement:
        """`game` is that of the game itself, for whoever has it: each rewind makes it slower."""
        if self.kind == "branch":
            return Judgement(record, self.name)
        game = game or Judgement(record)
        return game.up_to(self.last) if self.last else game

    def shared(self, judgement: Judgement, own: Sequence[Frame], parents: Sequence[int]) -> int:
        """How many of its frames are also its parent's, given the `index` of each of those."""
        fork = (
            judgement.line_of_play.fork
            if self.kind == "branch"
            else len(judgement.line_of_play.moments)
        )
        pairs = zip(own, parents, strict=False)
        return len(list(takewhile(lambda pair: pair[0].index == pair[1] < fork, pairs)))


def variations(record: Record) -> dict[str, Variation]:
    """By name, parents first."""
    withdrawn: dict[int, list[Ref]] = {}
    for moment in line_of_play(record).moments:
        if moment.withdrawn_by and moment.ref and isinstance(moment.event, StepEvent):
            withdrawn.setdefault(moment.withdrawn_by, []).append(moment.ref)
    found = [Variation(MAIN, "game", "the game")]
    for ruling, refs in withdrawn.items():
        # No branch can have a colon in its name.
        name, title = f"withdrawn:{ruling}", f"steps withdrawn by ruling {ruling}"
        found.append(Variation(name, "withdrawn", title, MAIN, refs[0], refs[-1]))
    for branch in record.branches.values():
        parent = record.spelling_of(branch.parent)
        found.append(Variation(branch.name, "branch", f"branch {branch.name}", parent, branch.fork))
    return {variation.name: variation for variation in found}


def ref_of(frame: Frame) -> str:
    ref = frame.moment.ref
    return str(ref._replace(number=frame.nth) if ref and frame.nth > 1 else ref or "start")


def refs_of(frame: Frame, *, withdrawn: bool = True) -> list[str]:
    """Every reference that leads to a frame, its own first."""
    below = [*frame.remarks, *(frame.withdrawn if withdrawn else ())]
    others = (remark.moment.ref for remark in below if remark.moment.ref)
    opened = [f"r{frame.opens}.round"] if frame.opens else []
    return list(dict.fromkeys([ref_of(frame), *opened, *map(str, others)]))


def end_scoring(frame: Frame) -> list[str]:
    """The points that are added when the game is over, which no step's effects hold."""
    run = frame.run
    if not run.finished:
        return []
    during, in_all = (run.rules.scoring.score_sheet(run.table, final) for final in (False, True))
    return frame.sentences(in_all[len(during) :])
