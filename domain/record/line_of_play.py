"""A line of play: the record's lines with their references, and the rulings applied to them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.lines import (
    Claim,
    Earned,
    Event,
    Hole,
    Note,
    Places,
    Result,
    Round,
    Score,
    Sighting,
    Skip,
    StepEvent,
)
from tablelog.domain.events.refs import END, PLACE, RESULT, START, STEP, WHOLE_ROUND, Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message, plural
from tablelog.domain.record.record import Entry
from tablelog.domain.rules.hindsight import Hindsight

# The same for one line in every reading of a record: its order and its reference.
LineKey = tuple[int, Ref | None]


class Moment(NamedTuple):
    """One line where it stands in a line of play. Numbers of rulings say what became of it."""

    event: Event
    ref: Ref | None
    entry: Entry
    order: int  # its index among the written lines; an inserted one shares its anchor's
    ruling: int = 0  # a ruling's own number
    written_by: int = 0  # the `replace` or `insert` that put it here
    struck_by: int = 0  # the `strike`, or for a ruling the `overturn`
    withdrawn_by: int = 0
    # Where a round ends without its last steps: the sightings below that stand in for them. On the
    # round line if it has none at all; after a skip, on its closing score lines or the skip itself.
    # On a result line: it ends the game, however much is unwritten.
    closing_sightings: tuple[Sighting, ...] | None = None
    hindsight: Hindsight | None = None
    recounted: Sequence[tuple[int, int]] = ()  # seats and totals that a `correct` gives this line

    @property
    def key(self) -> LineKey:
        return self.order, self.ref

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
    if isinstance(event, Places):
        return PLACE
    if isinstance(event, Earned):
        return Ref(round_number, kind="earned")
    if isinstance(event, Score):
        return Ref(round_number, kind="score")
    return Ref(round_number, kind=event.KIND) if isinstance(event, Sighting | Skip) else None


def indexes_of(moments: Sequence[Moment], ref: Ref) -> list[int]:
    """Where the lines are that a reference names. Live ones hide withdrawn ones of their kind."""
    kind = ref if ref.kind == STEP else ref._replace(number=0)
    indexes = [index for index, moment in enumerate(moments) if moment.ref == kind]
    if ref.kind != STEP and ref.number:
        return indexes[ref.number - 1 : ref.number]
    return [index for index in indexes if moments[index].live] or indexes


class LineOfPlay(NamedTuple):
    """The game itself or one branch, from the first round on."""

    moments: Sequence[Moment]
    fork: int = 0  # where a branch's own lines begin

    def live(self) -> list[Moment]:
        return [m for m in self.moments if not (m.struck_by or m.withdrawn_by)]

    def steps(self) -> list[Moment]:
        return [moment for moment in self.live() if isinstance(moment.event, StepEvent)]

    def cut(self, index: int) -> LineOfPlay:
        """The line of play as it stood at an index: no later rewind has withdrawn anything."""
        kept = self.moments[:index]
        ruled = {moment.ruling for moment in kept if moment.ruling}
        moments = []
        for moment in kept:
            if moment.withdrawn_by and moment.withdrawn_by not in ruled:
                moment = moment._replace(withdrawn_by=0)
            moments.append(moment)
        return LineOfPlay(moments, min(self.fork, index))

    def index_before(self, ref: Ref) -> int:
        if ref == END:
            return len(self.moments)
        if ref == START:
            rounds = (index for index, m in enumerate(self.moments) if isinstance(m.event, Round))
            return next(rounds, -1) + 1
        if ref.kind == WHOLE_ROUND:
            start, stop = self._round(ref.round)
            steps = (index for index in range(start, stop) if self._is_play(index))
            return next(steps, start + 1)
        indexes = indexes_of(self.moments, ref)
        return indexes[0] if indexes else self._index_of_next_step(ref)

    def index_after(self, ref: Ref) -> int:
        if ref in (START, END):
            return self.index_before(ref)
        if ref.kind == WHOLE_ROUND:
            return self._round(ref.round)[1]
        indexes = indexes_of(self.moments, ref)
        if not indexes:
            raise self.no_such(ref)
        return indexes[-1] + 1

    def step_at(self, index: int) -> Ref:
        """The step that stands at an index, or the number that one would take there."""
        ahead = (m for m in self.moments[index:] if m.live and m.ref)
        following = next((m for m in ahead if isinstance(m.event, StepEvent | Round)), None)
        if following and following.ref and following.ref.kind == STEP:
            return following.ref
        rounds = [m.ref.round for m in self.moments[:index] if m.live and m.ref and m.ref.round]
        if not rounds:
            raise NotFoundError(
                Message("no round has begun at that point, so no step can stand there")
            )
        return Ref(rounds[-1], self._highest(rounds[-1]) + 1)

    def no_such(self, ref: Ref) -> NotFoundError:
        return NotFoundError(self.why_missing(ref))

    def why_missing(self, ref: Ref) -> Message:
        rounds = sorted({m.ref.round for m in self.moments if m.ref and m.ref.round})
        if ref.round and ref.round not in rounds:
            if len(rounds) < 2:
                return Message("there is no {ref}: the record holds no such round", ref=str(ref))
            return Message(
                "there is no {ref}: the record holds rounds {first} to {last}",
                ref=str(ref),
                first=rounds[0],
                last=rounds[-1],
            )
        if ref.kind == STEP:
            return plural(
                "there is no {ref}: round {round} has {count} step",
                "there is no {ref}: round {round} has {count} steps",
                count=self._highest(ref.round),
                ref=str(ref),
                round=ref.round,
            )
        return Message("there is no {ref} line", ref=str(ref))

    def _is_play(self, index: int) -> bool:
        return self.moments[index].live and isinstance(self.moments[index].event, StepEvent | Skip)

    def _highest(self, round_number: int) -> int:
        refs = (m.ref for m in self.moments if m.ref and m.ref.kind == STEP)
        return max((ref.number for ref in refs if ref.round == round_number), default=0)

    def _round(self, number: int) -> tuple[int, int]:
        indexes = indexes_of(self.moments, Ref(number, kind="round"))
        if not indexes:
            raise self.no_such(Ref(number, kind=WHOLE_ROUND))
        for index in range(indexes[-1] + 1, len(self.moments)):
            moment = self.moments[index]
            if moment.live and isinstance(moment.event, Round | Result | Places):
                return indexes[0], index
        return indexes[0], len(self.moments)

    def _index_of_next_step(self, ref: Ref) -> int:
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
