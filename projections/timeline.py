"""A line of play step by step, as one viewer may see it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Comment, Event, Result, Round, Skip, StepEvent
from tablelog.domain.events.refs import Ref
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import EVERYTHING, sees
from tablelog.projections.board import Board, board_of


@dataclass
class Remark:
    """A line that is no step of the official line: a declaration, note, claim or ruling, or a
    step that a ruling took out."""

    moment: Moment
    text: str
    findings: list[Finding]
    effects: list[Effect] = field(default_factory=list)  # such as the scoring that a board allows


@dataclass
class Frame:
    """One step, skip or round with no steps, and all that is said below it."""

    moment: Moment
    index: int  # of the moment in the line
    text: str
    words: str
    run: Run  # after the step
    past: tuple[Event, ...]
    viewer: int
    nth: int = 1  # of a skip, among those of its round
    opens: int | None = None  # the round that begins with this frame
    opening: list[Effect] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    withdrawn: list[Remark] = field(default_factory=list)

    @cached_property
    def board(self) -> Board:
        return board_of(self.run, self.viewer)

    @property
    def step(self) -> str | None:
        return str(self.moment.ref) if isinstance(self.moment.event, StepEvent) else None

    @property
    def player(self) -> str | None:
        event = self.moment.event
        return self.run.setup.name(event.seat) if isinstance(event, StepEvent) else None

    @property
    def acted_by(self) -> str | None:
        """Who made the move, if the player did not."""
        by = (self.moment.entry.meta or {}).get("by")
        return None if by is None else str(by)

    def all_findings(self) -> list[Finding]:
        return self.findings + [f for remark in self.remarks for f in remark.findings]

    def all_effects(self) -> list[Effect]:
        return self.effects + [effect for remark in self.remarks for effect in remark.effects]

    def sentences(self, effects: list[Effect]) -> list[str]:
        setup = self.run.setup
        return [words for e in effects if (words := setup.rules.messages.describe(setup, e))]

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


def visible_findings(judgement: Judgement, viewer: int) -> list[tuple[Moment, Finding]]:
    """Each finding that a viewer may know of, at its line, with `cause` counted among these."""
    pairs = list(zip(judgement.faults, judgement.findings, strict=True))
    kept = [n for n, (located, _) in enumerate(pairs) if sees(viewer, located.fault.seen_by)]
    renumbered: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    return [
        (pairs[n][0].moment, pairs[n][1]._replace(cause=renumbered.get(pairs[n][1].cause)))
        for n in kept
    ]


def first_run(judgement: Judgement) -> Run:
    """A record that writes down every secret line is held to that in its what-ifs too."""
    final = judgement.run
    writes_all = final.stepped_in is not None and not final.rules.partial.omits_lines(final.table)
    return Run(final.setup, strict=final.strict or writes_all)


def frames(judgement: Judgement, viewer: int = EVERYTHING, start: int = 0) -> Iterator[Frame]:
    """`start` is the `index` of a frame; those above it are played, but not told."""
    setup, moments = judgement.record.setup, judgement.line_of_play.moments
    found: dict[tuple[int, Ref | None], list[Finding]] = {}
    for moment, finding in visible_findings(judgement, viewer):
        found.setdefault((moment.order, moment.ref), []).append(finding)
    run = first_run(judgement)
    run.strict, strict = judgement.run.strict, run.strict
    untold = [moment for moment in moments[:start] if moment.live]
    run.play(untold)
    past = tuple(moment.event for moment in untold)
    frame: Frame | None = None
    # A round line waits for its first step, and has a frame only if none comes.
    waiting: Frame | None = None
    for index, moment in enumerate(moments[start:], start):
        event = moment.event
        if isinstance(event, Comment):
            continue
        seen = seen_at_the_time(setup, event, viewer)
        remark = Remark(moment, write_event(setup, seen), found.get((moment.order, moment.ref), []))
        effects: list[Effect] = []
        was_finished = run.finished
        if moment.live:
            run.follow(moment, effects)
            past += (event,)
        effects = [effect for effect in effects if sees(viewer, effect.seen_by)]
        after = run.copy()
        after.strict = strict
        current = waiting or frame
        ends_unwritten = moment.live and run.ended_unwritten and not was_finished
        if ends_unwritten and waiting:
            yield from filter(None, [frame])
            frame, waiting = waiting, None
        if moment.live and (isinstance(seen, StepEvent | Skip) or ends_unwritten):
            yield from filter(None, [frame])
            frame = Frame(
                moment, index, remark.text, _told(setup, moment, seen), after, past, viewer
            )
            if isinstance(seen, Skip):
                frame.nth += sum(above.ref == moment.ref for above in moments[:index])
            frame.effects, frame.findings = effects, remark.findings
            if ends_unwritten:
                frame.findings, frame.remarks = [], [remark]
            if waiting:
                frame.opens, frame.opening = waiting.opens, waiting.effects
                frame.findings = waiting.findings + frame.findings
                frame.remarks, frame.withdrawn, waiting = waiting.remarks, waiting.withdrawn, None
        elif current is None or (moment.live and isinstance(event, Round)):
            if waiting:
                yield from filter(None, [frame])
                frame = waiting
            waiting = Frame(moment, index, remark.text, _without_steps(moment), after, past, viewer)
            waiting.opens = event.number if isinstance(event, Round) else None
            waiting.effects = effects
            # The fault of a round line belongs to the step above it.
            (frame or waiting).findings += remark.findings
        else:
            remark.effects = [effect for effect in effects if effect not in current.all_effects()]
            (current.remarks if moment.live or moment.ruling else current.withdrawn).append(remark)
            current.run, current.past = after, past
    yield from filter(None, [frame, waiting])


def _told(setup: Setup, moment: Moment, seen: Event) -> str:
    if isinstance(seen, StepEvent):
        return setup.rules.messages.narrate(setup, seen)
    if isinstance(seen, Result):
        return "The rest of the game is not written down, but its result is signed."
    if moment.stated is None:
        return "Any steps taken here are not written down."
    return "The rest of the round is not written down."


def _without_steps(moment: Moment) -> str:
    if isinstance(moment.event, Round):
        return f"The record gives no steps for round {moment.event.number}."
    return "The record gives only the result." if isinstance(moment.event, Result) else ""
