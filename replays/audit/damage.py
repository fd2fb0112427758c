"""Whether a fault could have changed the places: each legal move is tried in its stead."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import IllegalMoveError
from tablelog.domain.events.lines import Result, StepEvent, UnknownStep
from tablelog.domain.messages import Message, joined, plural, template
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.located import Located
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.official_result import Ranking, places_by
from tablelog.domain.referee.ruling_effect_on_result import ranking_after
from tablelog.domain.referee.run import Run
from tablelog.replays.branches.carry import carry, originals
from tablelog.replays.position import Position, position_at


class Range(NamedTuple):
    """One player's least and most over the lines that were tried; None where not known."""

    scores: list[int] | None
    places: list[int] | None


class Damage(NamedTuple):
    changes_places: bool | None  # None if the lines that carried to the end do not settle it
    message: Message
    tried: int = 0
    carried: int = 0
    range: Mapping[str, Range] = {}

    def as_json(self) -> Json:
        ranges = {name: found._asdict() for name, found in self.range.items()}
        counts = {"tried": self.tried, "carried": self.carried, "range": ranges}
        return {"changes_places": self.changes_places, **counts, "message": self.message}


_NO_MOVE_AT_FAULT = Damage(
    None, Message("No move is shown to be wrong, so there is no other to try.")
)


def damage_of(judgement: Judgement, located: Located) -> Damage:
    moments, event = judgement.line_of_play.moments, located.moment.event
    index = next((n for n, moment in enumerate(moments) if moment.key == located.moment.key), None)
    if index is None or not moments[index].live or moments[index].event != event:
        return Damage(
            False, Message("A ruling took this line out, so it is no part of the result.")
        )
    if isinstance(event, Result) and judgement.declared and judgement.run.finished:
        if None in judgement.scores.values():
            return Damage(
                None, Message("Not every total can be recomputed, so the places cannot be.")
            )
        if places_by(judgement.declared) == places_by(judgement.scores):
            return Damage(
                False, Message("The signed totals give the same places as the recomputed ones.")
            )
        return Damage(
            True, Message("The signed totals give other places than the recomputed ones.")
        )
    if not isinstance(event, StepEvent) or event.CHANCE:
        return Damage(
            None, Message("This line is no player's decision, so there is no other move to try.")
        )
    if isinstance(event, UnknownStep):
        return Damage(
            None, Message("This move is only partly known, so no other can be tried in its place.")
        )
    start = position_at(judgement, index)
    later, moves = originals(start), start.legal_steps()
    moves = [move for move in moves if move.seat == event.seat] or moves
    tried = [carry(position, later, keep_faults=True) for position in _after_each(start, moves)]
    if not tried:
        # Nobody had a move, so the legal thing was to leave the step out.
        tried = [carry(start, later[1:], keep_faults=True)]
    ends = [_ranking(judgement, run) for run, _, carried in tried if carried.stopped is None]
    return _weighed(_ranking(judgement, judgement.run), ends, len(tried))


def _after_each(start: Position, moves: Iterable[StepEvent]) -> Iterator[Position]:
    """On a table with unknowns, a move that seemed possible may still be refused."""
    for move in moves:
        with suppress(IllegalMoveError):
            yield start.then(move)


def _ranking(judgement: Judgement, run: Run) -> Ranking:
    run = run.copy()
    if judgement.run.rounds.closed:
        run.rounds = run.rounds._replace(ended=True)
    # A signed total says nothing of how another line would have ended.
    run.sheet = run.sheet._replace(signed={})
    return ranking_after(run, judgement.examination, judgement.in_force, finished=run.finished)


def _weighed(played: Ranking, ends: list[Ranking], tried: int) -> Damage:
    placed = [end for end in ends if end.places and played.places]
    changed = len([end for end in placed if end.places != played.places])
    changes: bool | None = None
    if changed:
        changes = True
        sentence = template(
            "The later moves can be played to the end after {carried} of them, and after "
            "{changed} the places change."
        )
    elif len(placed) == tried:
        changes = False
        sentence = template("Played to the end with the later moves, none changes the places.")
    elif placed:
        sentence = template(
            "The later moves can be played to the end after {carried} of them, and the places "
            "stay. Of the others nothing can be said."
        )
    elif ends:
        sentence = template(
            "The later moves still fit after {carried} of them, but the record gives no final "
            "totals, so it cannot tell whether the places would change."
        )
    else:
        sentence = template(
            "After none could the game be replayed to its end as written, so the record cannot "
            "tell whether the places would change. Bots can play them out instead."
        )
    opening = plural(
        "{count} legal alternative was tried.",
        "{count} legal alternatives were tried.",
        count=tried,
    )
    message = joined([opening, Message(sentence, carried=len(ends), changed=changed)])
    ranges = {}
    if ends:
        for name in played.scores:
            scores = _span([end.scores[name] for end in ends])
            ranges[name] = Range(scores, _span([end.places[name] for end in placed]))
    return Damage(changes, message, tried, len(ends), ranges)


def _span(values: list[int | None]) -> list[int] | None:
    known = [value for value in values if value is not None]
    return [min(known), max(known)] if known and len(known) == len(values) else None


def damages(judgement: Judgement) -> dict[int, Damage]:
    """For each fault that is no knock-on, by its index among the findings."""
    found = {}
    for index, finding in enumerate(judgement.findings):
        if finding.cause is not None:
            continue
        if finding.excuse in (Excuse.MISSING, Excuse.SEATING):
            found[index] = _NO_MOVE_AT_FAULT
        else:
            found[index] = damage_of(judgement, judgement.faults[index])
    return found
