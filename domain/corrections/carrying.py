"""Carries the claims, rulings and notes of one version of a game to the end of another."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from tablelog.domain.corrections.seating import Seating
from tablelog.domain.errors import ConflictError
from tablelog.domain.events.lines import Claim, Event, Note, Places, Result
from tablelog.domain.events.refs import PLACE, RESULT, Ref
from tablelog.domain.events.rulings import (
    Adjust,
    Assign,
    Close,
    Forfeit,
    OnLine,
    Overturn,
    Repay,
    Replace,
    Rewind,
    Rewriting,
    Ruling,
)
from tablelog.domain.messages import Message
from tablelog.domain.record.line_of_play import Moment, indexes_of
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import MAIN, Entry, Record
from tablelog.domain.record.seeds import SECRET_KEYS
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.text.normalising import fold

Remark = Claim | Ruling | Note
_OF_THE_HOST = ("commitment", "picked", *SECRET_KEYS)  # meta keys that belong to the play


def table_lines(entries: Iterable[Entry]) -> list[Event]:
    """What is written of the play and the result."""
    return [entry.event for entry in entries if not isinstance(entry.event, Remark)]


def is_of_the_result(ref: Ref) -> bool:
    return ref.kind in (RESULT.kind, PLACE.kind)


class Carrying:
    """`record` is `onto`, and below it the remarks of `source` that it lacks.

    A ruling that is out of force, or is `superseded`, is left behind if it no longer fits.
    Any other is refused.
    """

    def __init__(
        self, source: Judgement, onto: Record, seating: Seating, superseded: Collection[int] = ()
    ) -> None:
        self._source, self._onto, self._seating = source, onto, seating
        self._superseded = superseded
        self._own = {_unanswered(seating.moved(ruling)) for ruling in source.record.rulings}
        self._source_moments = source.line_of_play.moments
        self._moments = line_of_play(onto).moments
        self._unmatched = [m for m in self._moments if isinstance(m.event, Remark)]
        self._claims = [m.entry for m in self._moments if isinstance(m.event, Claim)]
        self._rulings = len(onto.rulings)
        self.claim_numbers: dict[int, int] = {}  # in `record`, by that in `source`
        self.to_overturn: list[int] = []  # the superseded rulings, by their numbers in `record`
        self._ruling_numbers: dict[int, int] = {}
        self._added: list[Entry] = []
        for moment in source.line_of_play.moments:
            if isinstance(moment.event, Ruling):
                self._carry_ruling(moment, moment.event)
            elif isinstance(moment.event, Remark):
                self._carry_words(moment)
        self.record = onto.extended(self._added)

    @property
    def has_all_of_the_other(self) -> bool:
        """Whether `source` has every remark of `onto`."""
        return not self._unmatched

    def _match(self, is_the_same: Callable[[Moment], bool]) -> Moment | None:
        for index, moment in enumerate(self._unmatched):
            if is_the_same(moment):
                return self._unmatched.pop(index)
        return None

    def _add(self, entry: Entry, event: Event) -> Entry:
        meta = {key: value for key, value in (entry.meta or {}).items() if key not in _OF_THE_HOST}
        self._added.append(Entry(event, meta=meta or None, comment=entry.comment))
        return self._added[-1]

    def _carry_words(self, moment: Moment) -> None:
        event = self._seating.moved(moment.event) or moment.event
        same = self._match(lambda other: other.event in (event, moment.event))
        entry = same.entry if same else self._add(moment.entry, event)
        if isinstance(event, Claim):
            if not same:
                self._claims.append(entry)
            number = next(n for n, claim in enumerate(self._claims, 1) if claim is entry)
            self.claim_numbers[len(self.claim_numbers) + 1] = number

    def _carry_ruling(self, moment: Moment, written: Ruling) -> None:
        ruling = self._seating.moved(written)
        if isinstance(ruling, Overturn):
            if ruling.number not in self._ruling_numbers:
                return
            ruling = replace(ruling, number=self._ruling_numbers[ruling.number])
        is_needed = moment.live and moment.ruling not in self._superseded
        if not isinstance(ruling, Ruling):
            if is_needed and isinstance(written, Rewriting):
                raise cannot_carry(moment, _has_changed(written.target))
            if is_needed:
                raise cannot_carry(moment, Message("its player is no longer at this table"))
        elif same := self._same_ruling(moment, ruling):
            self._ruling_numbers[moment.ruling] = same.ruling
            if moment.ruling in self._superseded and same.live:
                self.to_overturn.append(same.ruling)
        elif obstacle := self._obstacle(moment, ruling):
            if is_needed and not self._is_written_in(ruling):
                raise cannot_carry(moment, obstacle)
        else:
            self._add(moment.entry, replace(ruling, answers=self._answers(moment)))
            self._rulings += 1
            self._ruling_numbers[moment.ruling] = self._rulings
            if moment.ruling in self._superseded:
                self.to_overturn.append(self._rulings)

    def _same_ruling(self, moment: Moment, ruling: Ruling) -> Moment | None:
        """A penalty is the same in other words too, so that it is never applied twice."""
        same = self._match(lambda other: _unanswered(other.event) == _unanswered(ruling))
        if same or not (moment.live and isinstance(ruling, Adjust | Forfeit)):
            return same
        return self._match(
            lambda other: (
                other.live
                and _unanswered(other.event) not in self._own
                and _decision(other.event) == _decision(ruling)
            )
        )

    def _answers(self, moment: Moment) -> tuple[int, ...] | None:
        """Always written out, since other claims may be open where it now stands."""
        if not self._claims:
            return None
        answered = (c.number for c in self._source.claims if moment.ruling in c.answered_by)
        return tuple(sorted(self.claim_numbers[number] for number in answered))

    def _obstacle(self, moment: Moment, ruling: Ruling) -> Message | None:
        for ref in (ruling.target if isinstance(ruling, OnLine) else None, ruling.for_ref):
            if ref and not self._has_the_line(ref):
                return _has_changed(ref)
        if isinstance(ruling, Rewind | Repay | Close) and not self._stands_as_it_did(moment):
            return Message("the play before it has changed")
        if isinstance(ruling, Assign):
            names = {fold(share.branch) for share in ruling.shares} - {MAIN}
            if not names <= self._onto.branches.keys():
                return Message("the replay whose result it gives no longer fits the game")
        if isinstance(ruling, Adjust) and moment.live and self._has_other_points(ruling):
            return Message("the other version gives other points for the same reason")
        return None

    def _has_the_line(self, ref: Ref) -> bool:
        if ref.suffix:
            return True  # The ruling that put it in has been carried, or refused.
        now = _written_at(self._moments, ref)
        if is_of_the_result(ref):
            return len(now) == 1 or len(now) == len(_written_at(self._source_moments, ref)) > 0
        then = [self._seating.moved(event) for event in _written_at(self._source_moments, ref)]
        return now == then

    def _is_written_in(self, ruling: Ruling) -> bool:
        """Whether the line itself has been mended as the ruling says."""
        if not isinstance(ruling, Replace):
            return False
        return _written_at(self._moments, ruling.target) == [ruling.line]

    def _stands_as_it_did(self, moment: Moment) -> bool:
        """Such a ruling acts at its place, which is now the end of the play."""
        above = table_lines(self._source.record.entries[: moment.order])
        play = table_lines(self._onto.entries)
        if not isinstance(moment.event, Rewind):
            above, play = _without_result(above), _without_result(play)
        return [self._seating.moved(event) for event in above] == play

    def _has_other_points(self, ruling: Adjust) -> bool:
        others = (_unanswered(m.event) for m in self._unmatched if m.live)
        return any(
            (other.seat, other.reason) == (ruling.seat, ruling.reason) and other not in self._own
            for other in others
            if isinstance(other, Adjust)
        )


def _has_changed(ref: Ref) -> Message:
    return Message("it is about {line}, which has changed", line=ref.in_words())


def cannot_carry(moment: Moment, why: Message) -> ConflictError:
    assert isinstance(moment.event, Ruling)
    way_on = Message("Overturn that ruling first, and correct the game then.")
    if isinstance(moment.event, Rewind):  # It cannot be overturned once play has gone on.
        way_on = Message("Put that ruling into the new record, at the point where it was made.")
    return ConflictError(
        Message(
            'The game was not corrected, because ruling {number} by {official} ("{reason}") cannot '
            "be kept: {why}. {way_on}",
            number=moment.ruling,
            official=moment.event.by,
            reason=moment.event.reason,
            why=why,
            way_on=way_on,
        )
    )


def _written_at(moments: Sequence[Moment], ref: Ref) -> list[Event]:
    return [moments[index].entry.event for index in indexes_of(moments, ref)]


def _without_result(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event, Result | Places)]


def _unanswered(event: Event | None) -> Event | None:
    return replace(event, answers=None) if isinstance(event, Ruling) else event


def _decision(event: Event) -> Event:
    if isinstance(event, Ruling):
        return replace(event, by="", reason="", for_ref=None, answers=None)
    return event
