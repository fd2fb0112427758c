"""Where a ruling takes effect on the lines above it: it withdraws, replaces, inserts or strikes.

What rulings do to the result is in `projections.official_result`.
"""

from __future__ import annotations

from tablelog.domain.errors import NotFoundError, TablelogError
from tablelog.domain.events.lines import Claim, Event, Round, StepEvent
from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.events.rulings import (
    Amendment,
    Insert,
    OnLine,
    Overturn,
    Replace,
    Rewind,
    Ruling,
)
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
            places = self._find(ruling.target)
            if isinstance(ruling, Amendment):
                self._amend(ruling, places, moment)

    def _find(self, ref: Ref) -> list[int]:
        places = indexes_of(self.moments, ref)
        if not places:
            raise NotFoundError(f"{LineOfPlay(self.moments).no_such(ref)} above this ruling")
        return places

    def _check_claims(self, numbers: tuple[int, ...]) -> None:
        made = sum(isinstance(moment.event, Claim) for moment in self.moments)
        for number in numbers:
            if not 1 <= number <= made:
                raise NotFoundError(f"there is no claim {number} above this ruling")

    def _amend(self, ruling: Amendment, places: list[int], moment: Moment) -> None:
        ref, target = ruling.target, self.moments[places[0]]
        if moment.live and target.withdrawn_by:
            raise TablelogError(f"{ref} was withdrawn by ruling {target.withdrawn_by}")
        if isinstance(ruling, Insert):
            self._insert(ruling.line, places[0], moment)
        elif not moment.live:
            return
        elif isinstance(ruling, Rewind):
            self._rewind(places[0], moment.ruling)
        elif len(places) > 1:
            choices = f"{ref}.1 to {ref}.{len(places)}"
            raise TablelogError(f"{ref} names {len(places)} lines; write one of {choices}")
        elif target.struck_by:
            raise TablelogError(f"{ref} is already out by ruling {target.struck_by}")
        elif not isinstance(ruling, Replace):
            self.moments[places[0]] = target._replace(struck_by=moment.ruling)
        elif isinstance(ruling.line, StepEvent) != isinstance(target.event, StepEvent):
            raise TablelogError("a step can be replaced only by a step, and only a step by one")
        else:
            self.moments[places[0]] = target._replace(event=ruling.line, written_by=moment.ruling)

    def _check_overturn(self, number: int, own: int) -> None:
        if not 1 <= number < own:
            raise NotFoundError(f"there is no ruling {number} above this one")
        # A rewind decides how later steps are numbered, and so does overturning one.
        rewind = self.rewinds.get(number)
        if rewind is not None:
            if any(m.order > rewind and m.ref for m in self.moments):
                raise TablelogError(f"ruling {number} cannot be overturned: play went on after it")
            self.rewinds[own] = rewind

    def _rewind(self, start: int, number: int) -> None:
        for place in range(start, len(self.moments)):
            moment = self.moments[place]
            if moment.ref and not moment.withdrawn_by:
                self.moments[place] = moment._replace(withdrawn_by=number)

    def _insert(self, event: Event, place: int, ruling: Moment) -> None:
        above = [m.ref for m in self.moments[:place] if m.ref and m.ref.round and m.live]
        if not above and not isinstance(event, Round):
            raise TablelogError("only a round line can be inserted above the first round")
        round_number = above[-1].round if above else 0
        ref = ref_of(event, round_number)
        if ref is None:
            steps = [m.ref for m in self.moments[:place] if m.ref and m.ref.kind == STEP]
            number = max((r.number for r in steps if r.round == round_number), default=0)
            taken = {moment.ref for moment in self.moments}
            suffixes = ("z" * (n // 26) + chr(ord("a") + n % 26) for n in range(len(taken) + 1))
            ref = next(r for s in suffixes if (r := Ref(round_number, number, s)) not in taken)
        entry, order = Entry(event, ruling.entry.line), self.moments[place].order
        # An overturned insertion keeps its reference, since later rulings may name it.
        self.moments.insert(
            place, Moment(event, ref, entry, order, 0, ruling.ruling, ruling.struck_by)
        )
