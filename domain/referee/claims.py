"""A game's claims, and the rulings that answer each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Claim
from tablelog.domain.events.refs import match_ref
from tablelog.domain.events.rulings import BotSeated, Overturn, Rejected, Ruling, SeatRuling, Warn
from tablelog.domain.record.line_of_play import Moment

# Meta keys of a claim that a player has filed from their seat, and of the step that it names.
CALLED, ABOUT = "called", "about"


class FiledClaim(NamedTuple):
    number: int
    claim: Claim
    moment: Moment
    answered_by: list[int]  # rulings in force

    @property
    def is_a_call(self) -> bool:
        return bool(self._meta.get(CALLED))

    @property
    def about(self) -> str | None:
        ref = match_ref(str(self._meta.get(ABOUT)))
        return str(ref) if ref else None

    @property
    def at(self) -> str | None:
        return self._meta.get("at")

    @property
    def _meta(self) -> Json:
        return self.moment.entry.meta or {}


def filed_claims(moments: Iterable[Moment]) -> list[FiledClaim]:
    claims: list[FiledClaim] = []
    for moment in moments:
        event = moment.event
        if isinstance(event, Claim):
            claims.append(FiledClaim(len(claims) + 1, event, moment, []))
        elif isinstance(event, Ruling) and moment.live:
            answers = _implied(event, claims) if event.answers is None else event.answers
            for number in answers:
                claims[number - 1].answered_by.append(moment.ruling)
    return claims


def still_open(claims: Iterable[FiledClaim]) -> tuple[int, ...]:
    return tuple(claim.number for claim in claims if not claim.answered_by)


def answers_by_default(ruling: Ruling, claims: Sequence[FiledClaim]) -> tuple[int, ...] | None:
    """What to write in a new ruling whose author names no claim. `none` is written too, so that
    a claim which an appeal reopens is not taken for answered by it."""
    if not claims:
        return None
    only = () if isinstance(ruling, SeatRuling) else _only_open(claims)
    # A call comes unbidden, so the ruling's author may not even have seen it.
    if only and claims[only[0] - 1].is_a_call and not isinstance(ruling, Rejected):
        return ()
    return only


def _implied(ruling: Ruling, claims: Sequence[FiledClaim]) -> tuple[int, ...]:
    """For a line with no `answers`."""
    if isinstance(ruling, Warn | Overturn | BotSeated) and not ruling.for_ref:
        return ()
    return _only_open(claims)


def _only_open(claims: Sequence[FiledClaim]) -> tuple[int, ...]:
    waiting = still_open(claims)
    return waiting if len(waiting) == 1 else ()
