"""A line of play step by step, as one viewer may see it.

`transition` is the fold. A replay's frames, a live table's history and a draft's last move are
all made of its results.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.events.lines import (
    Comment,
    Event,
    Places,
    PlayerStep,
    Result,
    Round,
    Skip,
    StepEvent,
)
from tablelog.domain.events.refs import START, Ref
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import EVERYTHING, sees
from tablelog.projections.board import Board, board_of, is_strict


class Transition(NamedTuple):
    """What one line of a record did to the table, as one viewer saw it."""

    moment: Moment
    seen: Event  # the moment's event, with unknowns for the cards that the viewer did not see
    effects: list[Effect]
    before: Run
    after: Run
    findings: Sequence[Finding] = ()  # they need the whole game judged, so `frames` adds them

    @property
    def text(self) -> str:
        return write_event(self.after.setup, self.seen)

    @property
    def words(self) -> Message:
        """What happened at the table. Empty for a declaration, note, claim or ruling."""
        setup, event = self.after.setup, self.seen
        if isinstance(event, StepEvent):
            return setup.rules.messages.narrate(setup, event)
        if isinstance(event, Skip):
            if self.moment.closing_sightings is None:
                return Message("Any steps taken here are not written down.")
            return Message("The rest of the round is not written down.")
        if isinstance(event, Round):
            return Message("The record gives no steps for round {round}.", round=event.number)
        if self.ends_unwritten:
            return Message("The rest of the game is not written down, but its result is signed.")
        if isinstance(event, Result | Places):
            return Message("The record gives only the result.")
        return Message("")

    @property
    def is_play(self) -> bool:
        """Whether it is a step or a skip that no ruling took out."""
        return self.moment.live and isinstance(self.seen, (StepEvent, Skip))

    @property
    def opens(self) -> int | None:
        """The round that it begins."""
        return self.seen.number if isinstance(self.seen, Round) else None

    @property
    def ends_unwritten(self) -> bool:
        """Whether it is a result that ends the game although play is missing above it."""
        return (
            self.moment.live and self.after.omissions.ended_unwritten and not self.before.finished
        )

    def reckoning(self) -> Sequence[Message]:
        """What a player's step cost and brought, in sentences."""
        moment, run = self.moment, self.before
        if not (moment.live and isinstance(moment.event, PlayerStep)):
            return []
        return run.rules.tapping.reckoning(run.table, moment.event, True, moment.hindsight)


def transition(before: Run, moment: Moment, viewer: int) -> Transition:
    """Plays one moment on a copy of `before`. One that a ruling took out changes nothing."""
    seen = seen_at_the_time(before.setup, moment.event, viewer)
    if not moment.live:
        return Transition(moment, seen, [], before, before)
    after, effects = before.copy(), list[Effect]()
    after.follow(moment, effects)
    visible = [effect for effect in effects if sees(viewer, effect.seen_by)]
    return Transition(moment, seen, visible, before, after)


def transitions(run: Run, moments: Iterable[Moment], viewer: int) -> Iterator[Transition]:
    """`run` stands before the first moment, and is not changed."""
    for moment in moments:
        latest = transition(run, moment, viewer)
        run = latest.after
        yield latest


def described(setup: Setup, effects: Iterable[Effect]) -> list[Message]:
    """A sentence for each effect that has one."""
    return [words for effect in effects if (words := setup.rules.messages.describe(setup, effect))]


@dataclass
class Frame:
    """One stop of a replay: a step, a skip or a round with no steps, and the lines below it."""

    transition: Transition
    index: int  # of its moment in the line of play
    viewer: int
    strict: bool  # for moves that are tried from here; the record's own may be judged less so
    run: Run  # after the step and the lines below it
    past: tuple[Event, ...]  # all that led to `run`
    findings: list[Finding]
    nth: int = 1  # of a skip, among those of its round
    opens: int | None = None  # the round that begins with this frame
    opening: list[Effect] = field(default_factory=list)  # the effects of that round's line
    remarks: list[Transition] = field(default_factory=list)  # declarations, notes, claims, rulings
    withdrawn: list[Transition] = field(default_factory=list)  # lines that a ruling took out

    @property
    def moment(self) -> Moment:
        return self.transition.moment

    @property
    def effects(self) -> list[Effect]:
        return self.transition.effects

    @property
    def text(self) -> str:
        return self.transition.text

    @property
    def words(self) -> Message:
        return self.transition.words

    @cached_property
    def board(self) -> Board:
        return board_of(self.run, self.viewer)

    @property
    def step(self) -> str | None:
        return str(self.moment.ref) if isinstance(self.moment.event, StepEvent) else None

    @property
    def ref(self) -> str:
        """Unlike `step`, every frame has one."""
        ref = self.moment.ref or START
        return str(ref._replace(number=self.nth) if self.nth > 1 else ref)

    @property
    def player(self) -> str | None:
        event = self.moment.event
        return self.run.setup.name(event.seat) if isinstance(event, StepEvent) else None

    @property
    def acted_by(self) -> str | None:
        """Who made the move, if the player did not."""
        return self.moment.entry.acted_by

    def all_refs(self, *, with_withdrawn: bool = True) -> list[str]:
        """Every reference that leads to this frame, its own first."""
        refs = [self.ref]
        if self.opens:
            refs.append(str(Ref(self.opens, kind="round")))
        below = self.remarks + self.withdrawn if with_withdrawn else self.remarks
        refs += [str(line.moment.ref) for line in below if line.moment.ref]
        return list(dict.fromkeys(refs))

    def all_findings(self) -> list[Finding]:
        return self.findings + [finding for remark in self.remarks for finding in remark.findings]

    def withdrawn_findings(self) -> list[Finding]:
        return [finding for line in self.withdrawn for finding in line.findings]

    def all_effects(self) -> list[Effect]:
        return self.effects + [effect for remark in self.remarks for effect in remark.effects]

    def sentences(self, effects: Iterable[Effect]) -> list[Message]:
        return described(self.run.setup, effects)

    def as_json(self) -> Json:
        return {
            "step": self.step,
            "player": self.player,
            "text": self.text,
            "words": self.words,
            "line": self.moment.entry.line,
            "acted_by": self.acted_by,
            "corrected_by": self.moment.written_by or None,
            "effects": [effect.as_json() for effect in self.opening + self.all_effects()],
            "state": self.board.state,
            "scores": self.board.scores,
            "findings": [finding.as_json() for finding in self.all_findings()],
            "remarks": [remark.text for remark in self.remarks],
        }


def frames(judgement: Judgement, viewer: int = EVERYTHING, start: int = 0) -> Iterator[Frame]:
    """From the frame whose `index` is `start`."""
    moments, strict = judgement.line_of_play.moments, is_strict(judgement)
    past = tuple(moment.event for moment in moments[:start] if moment.live)
    frame: Frame | None = None
    for index, line in enumerate(_with_findings(judgement, viewer, start), start):
        if isinstance(line.seen, Comment):
            continue
        if line.moment.live:
            past += (line.moment.event,)
        if frame and not _begins_a_frame(line):
            _add_below(frame, line)
            frame.run, frame.past = line.after, past
            continue
        above, frame = (
            frame,
            Frame(line, index, viewer, strict, line.after, past, list(line.findings)),
        )
        frame.opens = line.opens
        if isinstance(line.seen, Skip):
            frame.nth += sum(earlier.ref == line.moment.ref for earlier in moments[:index])
        if line.ends_unwritten:
            # The frame stands for the missing play, and the result is a line below it.
            frame.findings, frame.remarks = [], [line._replace(effects=[])]
        if above is None:
            continue
        if line.is_play and _awaits_a_step(above):
            _take_over_the_opening(frame, above)
            continue
        if frame.opens is not None:
            # The fault of a round line belongs to the step above it.
            above.findings, frame.findings = above.findings + frame.findings, []
        yield above
    if frame:
        yield frame


def _with_findings(judgement: Judgement, viewer: int, start: int) -> Iterator[Transition]:
    """The transitions from the moment with the index `start`, played as they were judged."""
    findings: dict[tuple[int, Ref | None], list[Finding]] = defaultdict(list)
    for moment, finding in visible_findings(judgement, viewer):
        findings[moment.order, moment.ref].append(finding)
    moments = judgement.line_of_play.moments
    run = Run(judgement.record.setup, strict=judgement.run.strict)
    run.play(moment for moment in moments[:start] if moment.live)
    for line in transitions(run, moments[start:], viewer):
        found = findings.get((line.moment.order, line.moment.ref))
        yield line._replace(findings=found) if found else line


def _begins_a_frame(line: Transition) -> bool:
    return line.is_play or line.ends_unwritten or (line.moment.live and line.opens is not None)


def _awaits_a_step(frame: Frame) -> bool:
    """A round line keeps a frame of its own only if no step follows it."""
    return not (frame.transition.is_play or frame.transition.ends_unwritten)


def _take_over_the_opening(frame: Frame, opening: Frame) -> None:
    frame.opens, frame.opening = opening.opens, opening.effects
    frame.findings = opening.findings + frame.findings
    frame.remarks, frame.withdrawn = opening.remarks, opening.withdrawn


def _add_below(frame: Frame, line: Transition) -> None:
    if line.moment.live or line.moment.ruling:
        # A declared board may repeat the scoring that the frame has already.
        known = frame.all_effects()
        new = [effect for effect in line.effects if effect not in known]
        frame.remarks.append(line._replace(effects=new))
    else:
        frame.withdrawn.append(line)


def visible_findings(judgement: Judgement, viewer: int) -> list[tuple[Moment, Finding]]:
    """Each finding that a viewer may know of, at its moment, with `cause` counted among these."""
    faults = judgement.faults
    kept = [index for index, located in enumerate(faults) if sees(viewer, located.fault.seen_by)]
    renumbered: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    visible = []
    for index in kept:
        finding = judgement.findings[index]
        cause = renumbered.get(finding.cause)
        visible.append((faults[index].moment, finding._replace(cause=cause)))
    return visible
