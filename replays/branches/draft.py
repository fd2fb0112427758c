"""Moves that the user tries from some position, which become a branch only when saved."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.errors import IllegalMoveError, TablelogError
from tablelog.domain.events.lines import Event, Skip, StepEvent
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.record import MAIN, Branch
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.viewers import EVERYTHING, sees
from tablelog.projections.timeline import Frame
from tablelog.replays.branches.branch import make_branch
from tablelog.replays.position import Position, position_before
from tablelog.replays.variations import Variation

_AS_IN_THE_GAME = "as in the game: "


class Draft:
    def __init__(
        self, judgement: Judgement, variation: Variation, ahead: Sequence[Frame], viewer: int
    ) -> None:
        """`ahead` are the variation's frames from where the user stands."""
        record, line = judgement.record, judgement.line_of_play
        self._record, self._setup, self._viewer = record, record.setup, viewer
        if variation.kind == "withdrawn" and not ahead:
            raise TablelogError("a branch takes the place of a step, and none was played from here")
        index = ahead[0].index if ahead else len(line.moments)
        if ahead and isinstance(ahead[0].moment.event, Skip):
            raise TablelogError(
                "a branch takes the place of a step, and the next ones are not written down"
            )
        self.fork = line.step_at(index)
        self.parent = variation.name if variation.kind == "branch" else MAIN
        # Above its fork, a branch's steps are its parent's.
        while index < (judgement := Judgement(record, self.parent)).line_of_play.fork:
            self.parent = record.spelling_of(record.branch(self.parent).parent)
        self.positions = [position_before(judgement, self.fork, viewer)]
        self.steps: list[StepEvent] = []
        self._luck = [e for f in ahead if isinstance(e := f.moment.event, StepEvent) and e.CHANCE]

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def _may_choose(self, step: StepEvent) -> bool:
        """Even a refusal would tell what another seat holds."""
        if self.position.state(self._viewer) == self.position.state(EVERYTHING):
            return True
        return self._viewer == EVERYTHING or (sees(self._viewer, step.seat) and not step.CHANCE)

    def _as_seen(self, step: StepEvent) -> Event:
        return seen_at_the_time(self._setup, step, self._viewer)

    def options(self) -> dict[str, StepEvent]:
        """The legal moves; or, where chance is due, what it brought in the game."""
        if moves := self.position.legal_steps():
            return {write_event(self._setup, m): m for m in moves if self._may_choose(m)}
        for step in self._luck[sum(step.CHANCE for step in self.steps) :][:1]:
            try:
                self.position.then(step)
            except IllegalMoveError:
                break
            return {_AS_IN_THE_GAME + write_event(self._setup, self._as_seen(step)): step}
        return {}

    def hint(self) -> str:
        run = self.position.run
        if run.finished:
            return "The game is over."
        if not self.position.legal_steps():
            return "Chance is due: its line can be typed."
        if not self.options():
            return "The moves here rest on cards that this view does not show."
        lacking = "holes in the record" if run.holed else "unknown cards"
        return "" if self.position.certain else f"With {lacking}, these are only possible."

    def play(self, line: str) -> None:
        step = self.options().get(line)
        if step is None:
            event = self.position.read(line, "the move")
            if not isinstance(event, StepEvent) or self.position.meaning_of(event) is not event:
                raise TablelogError("only a step can be tried")
            if not self._may_choose(event):
                raise TablelogError("that step rests on cards that this view does not show")
            step = event
        self.positions.append(self.position.then(step))
        self.steps.append(step)

    def undo(self) -> None:
        del self.positions[-1], self.steps[-1]

    def said(self) -> list[str]:
        """The last step in words, and its arithmetic."""
        run, step = self.positions[-2].run.copy(), self.steps[-1]
        effects: list[Effect] = []
        for event in self.position.played[len(self.positions[-2].played) :]:
            run.take(event, None, effects)
        seen = self._as_seen(step)
        assert isinstance(seen, StepEvent)
        messages = run.rules.messages
        sums = (messages.describe(run.setup, e) for e in effects if sees(self._viewer, e.seen_by))
        return [messages.narrate(run.setup, seen), *filter(None, sums)]

    def as_branch(self, name: str) -> Branch:
        """Judged by the record that is shown: a refusal by the whole one could betray a card."""
        lines = [write_event(self._setup, step) for step in self.steps]
        branch, _ = make_branch(
            self._record, name, self.fork, lines, parent=self.parent, viewer=self._viewer
        )
        return branch
