"""A line of play: the record's lines with their references, and the rulings applied to them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.lines import (
    Claim,
    Event,
    Hole,
    Note,
    Result,
    Round,
    Score,
    Sighting,
    Skip,
    StepEvent,
)
from tablelog.domain.events.refs import END, RESULT, START, STEP, WHOLE_ROUND, Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.record.record import Entry
from tablelog.domain.rules.hindsight import Hindsight


class Moment(NamedTuple):
    """One line in its place. Numbers of rulings say what became of it."""

    event: Event
    ref: Ref | None
    entry: Entry
    order: int  # its place among the written lines; an inserted one shares its anchor's
    ruling: int = 0  # a ruling's own number
    written_by: int = 0  # the `replace` or `insert` that put it here
    struck_by: int = 0  # the `strike`, or for a ruling the `overturn`
    withdrawn_by: int = 0
    # Where a round ends without its last steps: the sightings below that stand in for them. On the
    # round line if it has none at all; after a skip, on its closing score lines or the skip itself.
    # On a result line: it ends the game, however much is unwritten.
    stated: tuple[Sighting, ...] | None = None
    hindsight: Hindsight | None = None
    recounted: Sequence[tuple[int, int]] = ()  # seats and totals that a `correct` gives this line

    @property
    def live(self) -> bool:
        return not (self.struck_by or self.withdrawn_by)

    @property
    def in_play(self) -> bool:
        """Live, and about the table: no note, claim or ruling."""
        return self.live and not isinstance(self.event, (Note, Claim, Ruling))


def ref_of(event: Event, round_number: int) -> Ref | None:
    """The reference of a line that is not a step."""
    if isinstance(event, Round):
        return Ref(event.number, kind="round")
    if isinstance(event, Result):
        return RESULT
    if isinstance(event, Score):
        return Ref(round_number, kind="score")
    return Ref(round_number, kind=event.KIND) if isinstance(event, Sighting | Skip) else None


def indexes_of(moments: Sequence[Moment], ref: Ref) -> list[int]:
    """Where the lines are that a reference names. Live ones hide withdrawn ones of their kind."""
    kind = ref if ref.kind == STEP else ref._replace(number=0)
    places = [place for place, moment in enumerate(moments) if moment.ref == kind]
    if ref.kind != STEP and ref.number:
        return places[ref.number - 1 : ref.number]
    return [place for place in places if moments[place].live] or places


class LineOfPlay(NamedTuple):
    """The game itself or one branch, from the first round on."""

    moments: Sequence[Moment]
    fork: int = 0  # where a branch's own lines begin

    def live(self) -> list[Moment]:
        return [m for m in self.moments if not (m.struck_by or m.withdrawn_by)]

    def steps(self) -> list[Moment]:
        return [moment for moment in self.live() if isinstance(moment.event, StepEvent)]

    def cut(self, place: int) -> LineOfPlay:
        """The line as it stood at a place: a later rewind has not withdrawn anything yet."""
        kept = self.moments[:place]
        ruled = {moment.ruling for moment in kept if moment.ruling}
        moments = [
            m._replace(withdrawn_by=0) if m.withdrawn_by and m.withdrawn_by not in ruled else m
            for m in kept
        ]
        return LineOfPlay(moments, min(self.fork, place))

    def index_before(self, ref: Ref) -> int:
        if ref == END:
            return len(self.moments)
        if ref == START:
            rounds = (p for p, m in enumerate(self.moments) if isinstance(m.event, Round))
            return next(rounds, -1) + 1
        if ref.kind == WHOLE_ROUND:
            start, stop = self._round(ref.round)
            steps = (p for p in range(start, stop) if self._is_play(p))
            return next(steps, start + 1)
        places = indexes_of(self.moments, ref)
        return places[0] if places else self._place_of_next_step(ref)

    def index_after(self, ref: Ref) -> int:
        if ref in (START, END):
            return self.index_before(ref)
        if ref.kind == WHOLE_ROUND:
            return self._round(ref.round)[1]
        places = indexes_of(self.moments, ref)
        if not places:
            raise self.no_such(ref)
        return places[-1] + 1

    def step_at(self, place: int) -> Ref:
        """The step that stands at a place, or the number that one would take there."""
        ahead = (m for m in self.moments[place:] if m.live and m.ref)
        following = next((m for m in ahead if isinstance(m.event, StepEvent | Round)), None)
        if following and following.ref and following.ref.kind == STEP:
            return following.ref
        rounds = [m.ref.round for m in self.moments[:place] if m.live and m.ref and m.ref.round]
        if not rounds:
            raise NotFoundError("no round has begun at that point, so no step can stand there")
        return Ref(rounds[-1], self._highest(rounds[-1]) + 1)

    def no_such(self, ref: Ref) -> NotFoundError:
        rounds = sorted({m.ref.round for m in self.moments if m.ref and m.ref.round})
        if ref.round and ref.round not in rounds:
            held = f"rounds {rounds[0]} to {rounds[-1]}" if len(rounds) > 1 else "no such round"
            return NotFoundError(f"there is no {ref}: the record holds {held}")
        if ref.kind == STEP:
            return NotFoundError(
                f"there is no {ref}: round {ref.round} has {self._highest(ref.round)} steps"
            )
        return NotFoundError(f"there is no {ref} line")

    def _is_play(self, place: int) -> bool:
        return self.moments[place].live and isinstance(self.moments[place].event, StepEvent | Skip)

    def _highest(self, round_number: int) -> int:
        refs = (m.ref for m in self.moments if m.ref and m.ref.kind == STEP)
        return max((ref.number for ref in refs if ref.round == round_number), default=0)

    def _round(self, number: int) -> tuple[int, int]:
        places = indexes_of(self.moments, Ref(number, kind="round"))
        if not places:
            raise self.no_such(Ref(number, kind=WHOLE_ROUND))
        for place in range(places[-1] + 1, len(self.moments)):
            if self.moments[place].live and isinstance(self.moments[place].event, Round | Result):
                return places[0], place
        return places[0], len(self.moments)

    def _place_of_next_step(self, ref: Ref) -> int:
        """A what-if may begin where a round's next step would stand."""
        opened = indexes_of(self.moments, Ref(ref.round, kind="round"))
        if opened and ref == Ref(ref.round, self._highest(ref.round) + 1):
            return self._round(ref.round)[1]
        raise self.no_such(ref)


def has_hole(moments: Sequence[Moment]) -> bool:
    """Whether the round that these lines end in has one."""
    for moment in reversed(moments):
        if moment.live and isinstance(moment.event, Hole | Round):
            return not isinstance(moment.event, Round)
    return False
