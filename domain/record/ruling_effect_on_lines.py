"""Where a ruling takes effect on the lines above it: it withdraws, replaces, inserts or strikes.

What rulings do to money, findings, totals and the result
is in `domain.referee.ruling_effect_on_*`.
"""

from __future__ import annotations

from string import ascii_lowercase

from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.events.lines import Claim, Event, Round, StepEvent
from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.events.rulings import (
    Amended,
    Amendment,
    Insert,
    OnLine,
    Overturn,
    Replace,
    Rewind,
    Ruling,
)
from tablelog.domain.messages import Message
from tablelog.domain.record.line_of_play import LineOfPlay, Moment, indexes_of, ref_of
from tablelog.domain.record.record import Entry


class Amendments:
    """Changes the moments that it is given, as each ruling below them comes."""

    def __init__(self, moments: list[Moment]) -> None:
        self.moments = moments
        self.rewinds: dict[int, int] = {}  # by ruling: the order of the rewind that it is or undoes

    def make(self, ruling: Ruling, moment: Moment) -> None:
        """Refuses a ruling that cannot be carried out. One that is overturned changes nothing."""
        if ruling.for_ref:
            self._find(ruling.for_ref)
        if ruling.answers:
            self._check_claims(ruling.answers)
        if isinstance(ruling, Overturn):
            self._check_overturn(ruling.number, moment.ruling)
        elif isinstance(ruling, Rewind):
            self.rewinds[moment.ruling] = moment.order
        if isinstance(ruling, OnLine):
            indexes = self._find(ruling.target)
            if isinstance(ruling, Amendment):
                self._amend(ruling, indexes, moment)

    def _find(self, ref: Ref) -> list[int]:
        indexes = indexes_of(self.moments, ref)
        if not indexes:
            missing = LineOfPlay(self.moments).why_missing(ref)
            raise NotFoundError(Message("{missing} above this ruling", missing=missing))
        return indexes

    def _check_claims(self, numbers: tuple[int, ...]) -> None:
        made = sum(isinstance(moment.event, Claim) for moment in self.moments)
        for number in numbers:
            if not 1 <= number <= made:
                raise NotFoundError(
                    Message("there is no claim {number} above this ruling", number=number)
                )

    def _amend(self, ruling: Amendment, indexes: list[int], moment: Moment) -> None:
        ref, target = str(ruling.target), self.moments[indexes[0]]
        if moment.live and target.withdrawn_by:
            raise TablelogError(
                Message(
                    "{ref} was withdrawn by ruling {number}", ref=ref, number=target.withdrawn_by
                )
            )
        if isinstance(ruling, Insert):
            self._insert(ruling.line, indexes[0], moment)
        elif not moment.live:
            return
        elif isinstance(ruling, Rewind):
            self._rewind(indexes[0], moment.ruling)
        elif len(indexes) > 1:
            raise TablelogError(
                Message(
                    "{ref} names {count} lines; write one of {ref}.1 to {ref}.{count}",
                    ref=ref,
                    count=len(indexes),
                )
            )
        elif target.struck_by:
            raise TablelogError(
                Message("{ref} is already out by ruling {number}", ref=ref, number=target.struck_by)
            )
        elif not isinstance(ruling, Replace):
            self.moments[indexes[0]] = target._replace(struck_by=moment.ruling)
        elif isinstance(ruling.line, StepEvent) != isinstance(target.event, StepEvent):
            raise TablelogError(
                Message("a step can be replaced only by a step, and only a step by one")
            )
        else:
            self.moments[indexes[0]] = target._replace(event=ruling.line, written_by=moment.ruling)

    def _check_overturn(self, number: int, own: int) -> None:
        if not 1 <= number < own:
            raise NotFoundError(
                Message("there is no ruling {number} above this one", number=number)
            )
        if any(m.ruling == number and isinstance(m.event, Amended) for m in self.moments):
            raise TablelogError(
                Message(
                    "ruling {number} is a correction of the game, and cannot be overturned; "
                    "correct the game again",
                    number=number,
                )
            )
        # A rewind decides how later steps are numbered, and so does overturning one.
        rewind = self.rewinds.get(number)
        if rewind is not None:
            if any(m.order > rewind and m.ref for m in self.moments):
                raise TablelogError(
                    Message(
                        "ruling {number} cannot be overturned: play went on after it", number=number
                    )
                )
            self.rewinds[own] = rewind

    def _rewind(self, start: int, number: int) -> None:
        for index in range(start, len(self.moments)):
            moment = self.moments[index]
            if moment.ref and not moment.withdrawn_by:
                self.moments[index] = moment._replace(withdrawn_by=number)

    def _insert(self, event: Event, index: int, ruling: Moment) -> None:
        above = [m.ref for m in self.moments[:index] if m.ref and m.ref.round and m.live]
        if not above and not isinstance(event, Round):
            raise TablelogError(Message("only a round line can be inserted above the first round"))
        round_number = above[-1].round if above else 0
        ref = ref_of(event, round_number) or self._inserted_step_ref(round_number, index)
        entry, order = Entry(event, ruling.entry.line), self.moments[index].order
        # An overturned insertion keeps its reference, since later rulings may name it.
        inserted = Moment(
            event, ref, entry, order, written_by=ruling.ruling, struck_by=ruling.struck_by
        )
        self.moments.insert(index, inserted)

    def _inserted_step_ref(self, round_number: int, index: int) -> Ref:
        """The number of the step above it, with the first free suffix: a to z, then za."""
        steps = [m.ref for m in self.moments[:index] if m.ref and m.ref.kind == STEP]
        number = max((ref.number for ref in steps if ref.round == round_number), default=0)
        taken = {moment.ref for moment in self.moments}
        prefix = ""
        while True:
            for letter in ascii_lowercase:
                ref = Ref(round_number, number, prefix + letter)
                if ref not in taken:
                    return ref
            prefix += "z"
