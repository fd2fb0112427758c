"""The lines of play in a record: the game, withdrawn steps, and branches."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.refs import Ref
from tablelog.domain.messages import Message
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.projections.timeline import Frame


@dataclass(frozen=True)
class Variation:
    name: str
    kind: Literal["game", "withdrawn", "branch"]
    parent: str | None = None
    fork: Ref | None = None  # its first step of its own
    last: Ref | None = None  # the last step that was withdrawn
    ruling: int = 0  # the one that withdrew them

    @property
    def title(self) -> Message:
        if self.kind == "branch":
            return Message("branch {name}", name=self.name)
        if self.kind == "withdrawn":
            return Message("steps withdrawn by ruling {ruling}", ruling=self.ruling)
        return Message("the game")

    def judge(self, record: Record, game: Judgement | None = None) -> Judgement:
        """Pass the judgement of the `game` itself if you have it, to save judging it again."""
        if self.kind == "branch":
            return Judgement(record, self.name)
        game = game or Judgement(record)
        return game.up_to(self.last) if self.last else game

    def shared_frames(
        self, judgement: Judgement, own: Sequence[Frame], parents: Sequence[int]
    ) -> int:
        """How many of its frames are also its parent's, given the `index` of each of those."""
        line = judgement.line_of_play
        fork = line.fork if self.kind == "branch" else len(line.moments)
        count = 0
        for frame, parent_index in zip(own, parents, strict=False):
            if frame.index != parent_index or frame.index >= fork:
                break
            count += 1
        return count


def withdrawn_name(ruling: int) -> str:
    return f"withdrawn:{ruling}"  # no branch can have a colon in its name


def variations(record: Record) -> dict[str, Variation]:
    """By name, parents first."""
    withdrawn: dict[int, list[Ref]] = {}
    for moment in line_of_play(record).moments:
        if moment.withdrawn_by and moment.ref and isinstance(moment.event, StepEvent):
            withdrawn.setdefault(moment.withdrawn_by, []).append(moment.ref)
    found = [Variation(MAIN, "game")]
    for ruling, refs in withdrawn.items():
        name = withdrawn_name(ruling)
        found.append(Variation(name, "withdrawn", MAIN, refs[0], refs[-1], ruling))
    for branch in record.branches.values():
        parent = record.spelling_of(branch.parent)
        found.append(Variation(branch.name, "branch", parent, branch.fork))
    return {variation.name: variation for variation in found}
