"""Where the user stands in a record, and the ways of moving from there."""

from __future__ import annotations

from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.events.refs import END, START, WHOLE_ROUND, Ref
from tablelog.domain.record.branch_edits import Fork, edited
from tablelog.domain.record.record import MAIN, Branch, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.projections.open_branches import with_open_branches
from tablelog.projections.timeline import Frame, frames
from tablelog.replays.branches.draft import Draft
from tablelog.replays.position import Position, position_before
from tablelog.replays.variations import Variation, ref_of, refs_of, variations


class Cursor:
    """`at` counts the frames that are behind the user: 0 is the start."""

    def __init__(self, record: Record, branch: str, viewer: int) -> None:
        self.viewer, self.at = viewer, 0
        self.draft: Draft | None = None  # moves that are being tried from here
        self._read(record, branch)

    def _read(self, record: Record, name: str) -> None:
        self.record, self.variations = record, variations(with_open_branches(record, self.viewer))
        self._load(self.variations.get(name) or self.variations[MAIN])

    def _load(self, variation: Variation) -> None:
        self.variation, self.judgement = variation, variation.judge(self.record)
        self.frames = list(frames(self.judgement, self.viewer))
        self.go(self.at)

    @property
    def frame(self) -> Frame | None:
        return self.frames[self.at - 1] if self.at else None

    @property
    def position(self) -> Position:
        if self.draft:
            return self.draft.position
        return (
            Position.after(self.frame)
            if self.frame
            else position_before(self.judgement, START, self.viewer)
        )

    @property
    def at_end(self) -> bool:
        return self.at == len(self.frames)

    @property
    def seat_name(self) -> str:
        everyone = {EVERYTHING: "everything", PUBLIC: "the public table"}
        return everyone.get(self.viewer) or f"as {self.record.setup.players[self.viewer]}"

    def go(self, at: int) -> None:
        self.at = min(max(at, 0), len(self.frames))

    def back(self) -> None:
        if self.draft and self.draft.steps:
            self.draft.undo()
        else:
            self.go(self.at - 1)

    def try_moves(self) -> Draft:
        ahead = self.frames[self.at :]
        self.draft = self.draft or Draft(self.judgement, self.variation, ahead, self.viewer)
        return self.draft

    def add_branch(self, branch: Branch) -> None:
        """Ends the draft, and goes to the end of the branch."""
        self.draft = None
        self._read(edited(self.record, Fork(branch)), branch.name)
        self.go(len(self.frames))

    def by_round(self, way: int) -> None:
        openings = [at for at, frame in enumerate(self.frames, 1) if frame.opens]
        found = self._nearest(openings, way)
        self.go(found or (len(self.frames) if way > 0 else 0))

    def to_finding(self, way: int) -> None:
        stops = [
            at
            for at, frame in enumerate(self.frames, 1)
            if frame.all_findings() or any(remark.findings for remark in frame.withdrawn)
        ]
        found = self._nearest(stops, way)
        if found is None:
            raise TablelogError(f"there is no {'later' if way > 0 else 'earlier'} finding")
        self.go(found)

    def _nearest(self, stops: list[int], way: int) -> int | None:
        return next((at for at in stops[::way] if (at - self.at) * way > 0), None)

    def to_ref(self, ref: Ref) -> None:
        if ref in (START, END):
            return self.go(len(self.frames) if ref == END else 0)
        wanted = str(ref._replace(kind="round") if ref.kind == WHOLE_ROUND else ref)
        if ref.kind and ref.number and wanted not in map(ref_of, self.frames):
            wanted = str(ref._replace(number=0))
        for withdrawn in (False, True):
            for at, frame in enumerate(self.frames, 1):
                if wanted in refs_of(frame, withdrawn=withdrawn):
                    self.go(at)
                    return self._into_withdrawn(frame, ref)
        if self.variation.kind != "withdrawn":
            raise self.judgement.line_of_play.no_such(ref)
        here = self.variation, self.at
        try:
            self._load(self.variations[MAIN])
            return self.to_ref(ref)
        except NotFoundError:
            self.at = here[1]
            self._load(here[0])
            raise

    def _into_withdrawn(self, frame: Frame, ref: Ref) -> None:
        for remark in frame.withdrawn:
            if remark.moment.ref == ref and remark.moment.withdrawn_by and not ref.kind:
                self._load(self.variations[f"withdrawn:{remark.moment.withdrawn_by}"])
                self.to_ref(ref)

    def sit(self, viewer: int) -> None:
        self.viewer = viewer
        self._read(self.record, self.variation.name)

    def enter(self, name: str) -> None:
        """To a line's first step of its own."""
        if name == MAIN:
            while self.variation.parent:
                self.leave()
            return
        self._load(self.variations[name])
        self.go(self._shared() + 1)

    def leave(self) -> None:
        """To the last position that this line shares with its parent."""
        if self.variation.parent is None:
            raise TablelogError("this is the game itself, not a branch")
        self.go(min(self.at, self._shared()))
        self._load(self.variations[self.variation.parent])

    def _shared(self) -> int:
        if self.variation.parent is None:
            return 0
        parent = Judgement(self.record, self.variation.parent)
        return self.variation.shared(self.judgement, self.frames, [f.index for f in frames(parent)])

    def other_lines(self) -> list[Variation]:
        """Those that fork here come first."""
        lines = dict.fromkeys([*self.forks_here(), *self.variations.values()])
        return [line for line in lines if line != self.variation]

    def forks_here(self) -> list[Variation]:
        """The lines that take the place of the next step."""
        following = self.frames[self.at].moment.ref if not self.at_end else None
        below = [remark.moment.ref for remark in (self.frame.withdrawn if self.frame else ())]
        return [
            variation
            for variation in self.variations.values()
            if variation.parent == self.variation.name and variation.fork in (following, *below)
        ]
