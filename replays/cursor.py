"""A reader's spot in a record, and the ways of moving from there."""

from __future__ import annotations

from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.events.lines import Skip
from tablelog.domain.events.refs import END, START, STEP, WHOLE_ROUND, Ref
from tablelog.domain.messages import Message
from tablelog.domain.record.branch_edits import Fork, edited
from tablelog.domain.record.record import MAIN, Branch, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.projections.open_branches import with_open_branches
from tablelog.projections.timeline import Frame, frames
from tablelog.replays.branches.draft import Draft
from tablelog.replays.position import Position, position_before
from tablelog.replays.variations import Variation, variations, withdrawn_name


class Cursor:
    """`at` counts the frames that are behind the reader: 0 is the start.

    A `direction` is 1 for forward and -1 for back.
    """

    def __init__(self, record: Record, branch: str, viewer: int) -> None:
        self.viewer, self.at = viewer, 0
        self.draft: Draft | None = None  # moves that are being tried from here
        self._open(record, branch)

    def _open(self, record: Record, branch: str) -> None:
        self.record = record
        self.variations = variations(with_open_branches(record, self.viewer))
        self._switch_to(self.variations.get(branch) or self.variations[MAIN])

    def _switch_to(self, variation: Variation) -> None:
        self.variation, self.judgement = variation, variation.judge(self.record)
        self.frames = list(frames(self.judgement, self.viewer))
        self.go(self.at)

    @property
    def frame(self) -> Frame | None:
        return self.frames[self.at - 1] if self.at else None

    @property
    def position(self) -> Position:
        return self.draft.position if self.draft else self.position_at(self.at)

    def position_at(self, at: int) -> Position:
        if at:
            return Position.after(self.frames[at - 1])
        return position_before(self.judgement, START, self.viewer)

    @property
    def at_end(self) -> bool:
        return self.at == len(self.frames)

    @property
    def view_name(self) -> Message:
        if self.viewer == EVERYTHING:
            return Message("everything")
        if self.viewer == PUBLIC:
            return Message("the public table")
        return Message("as {player}", player=self.record.setup.players[self.viewer])

    def set_viewer(self, viewer: int) -> None:
        self.viewer = viewer
        self._open(self.record, self.variation.name)

    def go(self, at: int) -> None:
        self.at = min(max(at, 0), len(self.frames))

    def to_end(self) -> None:
        self.go(len(self.frames))

    def back(self) -> None:
        if self.draft and self.draft.move_count:
            self.draft.undo()
        else:
            self.go(self.at - 1)

    def to_round(self, direction: int) -> None:
        """To the first step of a round, or else to the start or the end."""
        openings = [at for at, frame in enumerate(self.frames, 1) if frame.opens]
        if found := self._nearest(openings, direction):
            self.go(found)
        else:
            self.go(len(self.frames) if direction > 0 else 0)

    def to_finding(self, direction: int) -> None:
        stops = [
            at
            for at, frame in enumerate(self.frames, 1)
            if frame.all_findings() or frame.withdrawn_findings()
        ]
        if found := self._nearest(stops, direction):
            self.go(found)
        elif direction > 0:
            raise TablelogError(Message("there is no later finding"))
        else:
            raise TablelogError(Message("there is no earlier finding"))

    def _nearest(self, stops: list[int], direction: int) -> int | None:
        if direction > 0:
            return min((at for at in stops if at > self.at), default=None)
        return max((at for at in stops if at < self.at), default=None)

    def to_ref(self, ref: Ref) -> None:
        """A withdrawn step is shown among those that were withdrawn with it."""
        if ref == START:
            self.go(0)
        elif ref == END:
            self.to_end()
        elif at := self._find(ref):
            self.go(at)
            self._enter_if_withdrawn(self.frames[at - 1], ref)
        elif self.variation.kind == "withdrawn":
            self._to_ref_in_the_game(ref)
        else:
            raise self.judgement.line_of_play.no_such(ref)

    def _find(self, ref: Ref) -> int | None:
        """A live line comes before a withdrawn one with the same reference."""
        wanted = str(ref._replace(kind="round") if ref.kind == WHOLE_ROUND else ref)
        if ref.kind != STEP and ref.number and all(frame.ref != wanted for frame in self.frames):
            wanted = str(ref._replace(number=0))  # only a skip's frame has the number
        for with_withdrawn in (False, True):
            for at, frame in enumerate(self.frames, 1):
                if wanted in frame.all_refs(with_withdrawn=with_withdrawn):
                    return at
        return None

    def _enter_if_withdrawn(self, frame: Frame, ref: Ref) -> None:
        for line in frame.withdrawn:
            if ref.kind == STEP and line.moment.ref == ref and line.moment.withdrawn_by:
                self._switch_to(self.variations[withdrawn_name(line.moment.withdrawn_by)])
                self.to_ref(ref)

    def _to_ref_in_the_game(self, ref: Ref) -> None:
        variation, at = self.variation, self.at
        self._switch_to(self.variations[MAIN])
        try:
            self.to_ref(ref)
        except NotFoundError:
            self._switch_to(variation)
            self.go(at)
            raise

    def enter(self, name: str) -> None:
        """To a variation's first step of its own."""
        if name == MAIN:
            while self.variation.parent:
                self.leave()
            return
        self._switch_to(self.variations[name])
        self.go(self._shared_frames() + 1)

    def leave(self) -> None:
        """To the last position that this variation shares with its parent."""
        if self.variation.parent is None:
            raise TablelogError(Message("this is the game itself, not a branch"))
        self.go(min(self.at, self._shared_frames()))
        self._switch_to(self.variations[self.variation.parent])

    def _shared_frames(self) -> int:
        if self.variation.parent is None:
            return 0
        parents = [frame.index for frame in frames(Judgement(self.record, self.variation.parent))]
        return self.variation.shared_frames(self.judgement, self.frames, parents)

    def other_variations(self) -> list[Variation]:
        """Those that fork here come first."""
        every = dict.fromkeys([*self.forks_here(), *self.variations.values()])
        return [variation for variation in every if variation != self.variation]

    def forks_here(self) -> list[Variation]:
        """The variations that take the place of the next step."""
        refs = [line.moment.ref for line in self.frame.withdrawn] if self.frame else []
        if not self.at_end:
            refs.append(self.frames[self.at].moment.ref)
        return [
            variation
            for variation in self.variations.values()
            if variation.parent == self.variation.name and variation.fork in refs
        ]

    def try_moves(self) -> Draft:
        """The cursor's own draft, which `position` and `back` then follow."""
        self.draft = self.draft or self.new_draft()
        return self.draft

    def new_draft(self) -> Draft:
        """An empty one, in the place of the next step."""
        index = self._index_of_next_step()
        parent = self.variation.name if self.variation.kind == "branch" else MAIN
        judgement = Judgement(self.record, parent)
        while index < judgement.line_of_play.fork:  # above its fork, a branch is its parent
            parent = self.record.branch(parent).parent
            judgement = Judgement(self.record, parent)
        return Draft(judgement, self.judgement.line_of_play.step_at(index), self.viewer)

    def _index_of_next_step(self) -> int:
        if self.at_end:
            if self.variation.kind == "withdrawn":
                raise TablelogError(
                    Message("a branch takes the place of a step, and none was played from here")
                )
            return len(self.judgement.line_of_play.moments)
        following = self.frames[self.at]
        if isinstance(following.moment.event, Skip):
            raise TablelogError(
                Message(
                    "a branch takes the place of a step, and the next ones are not written down"
                )
            )
        return following.index

    def add_branch(self, branch: Branch) -> None:
        """Ends the draft, and goes to the end of the branch."""
        self.draft = None
        self._open(edited(self.record, Fork(branch)), branch.name)
        self.to_end()
