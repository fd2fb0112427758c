"""What a playout may know: the table as a viewer saw it, and the luck that the record gives."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypeGuard

from tablelog.domain.events.lines import Event, Round, StepEvent
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.record import Entry
from tablelog.domain.record.surroundings import mark_surroundings
from tablelog.domain.referee.holes import is_hole
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.bridge import Script
from tablelog.domain.rules.viewers import EVERYTHING, sees
from tablelog.replays.position import Position


def seen_by(position: Position, viewer: int) -> Position:
    """The position with unknowns for each card that the viewer had not seen by then.

    Of the lines ahead it keeps what the viewer saw as each came, such as their own deals.
    """
    if viewer == EVERYTHING:
        return position
    run, setup = position.run, position.run.setup
    past = tuple(run.rules.view.as_seen(setup, position.past, viewer))
    if not run.table.over and not run.finished:
        if position.is_resampled:
            run = as_known_to(run, viewer)
        elif past != position.past:
            run = Run(setup, strict=run.strict).play(_moments(past, open_ended=True))
    ahead = [
        moment._replace(event=seen_at_the_time(setup, moment.event, viewer))
        for moment in position.ahead
    ]
    played = past[len(past) - len(position.played) :]
    return replace(position, run=run, past=past, ahead=ahead, played=played, viewer=viewer)


def as_known_to(run: Run, viewer: int) -> Run:
    """In its first reading, with unknowns for the cards that the viewer has not seen."""
    known = run.copy()
    known.other_readings = ()
    if viewer != EVERYTHING:
        known.table = run.rules.bridge.known_to(run.table, viewer)
    return known


def _moments(events: Sequence[Event], *, open_ended: bool) -> list[Moment]:
    """If `open_ended`, the last round goes on, though its last lines would otherwise close it."""
    lines = list(events)
    if open_ended:
        lines.append(StepEvent())
    moments = [Moment(event, None, Entry(event), order) for order, event in enumerate(lines)]
    mark_surroundings(moments)
    return moments[: len(events)]


def follows_a_fault(position: Position) -> bool:
    if position.is_resampled:
        return False  # Only legal moves can have been played since.
    run = Run(position.run.setup, strict=position.run.strict)
    for moment in _moments(position.past, open_ended=not position.run.table.over):
        faults = run.follow(moment)
        is_play = isinstance(moment.event, StepEvent | Round)
        if is_play and any(sees(position.viewer, fault.seen_by) for fault in faults):
            return True
    return False


class RecordedLuck(NamedTuple):
    script: Script  # the chance steps that are still to come
    redrawn_rounds: list[int]  # those whose chance steps are missing or break a rule


def recorded_luck(position: Position) -> RecordedLuck | None:
    """None if other chance steps have been played in place of the recorded ones."""
    later = [
        (moment.ref.round, moment.event)
        for moment in position.ahead
        if moment.ref and _is_chance(moment.event)
    ]
    played = [event for event in position.played if _is_chance(event)]
    if played != [event for _, event in later[: len(played)]]:
        return None
    to_come = later[len(played) :]
    setup, rules, table = position.run.setup, position.run.rules, position.run.table.copy()
    script: dict[int, list[StepEvent]] = {}
    redrawn_rounds = []
    first_round = table.round + 1 if table.over else table.round
    for number in range(first_round, position.run.rounds.last + 1):
        if table.round != number:
            rules.effects.open_round(table, number, None)
        script[number] = []
        for in_round, step in to_come:
            if in_round != number or is_hole(setup, step):
                continue
            if not rules.legality.check(table, step, True):
                rules.effects.apply(table, step, None)
                script[number].append(step)
        if rules.bridge.decider(table) is None:
            redrawn_rounds.append(number)
            if rules.chance.draw(table, Random(0)) is None:
                script[number] = []  # they would leave nobody a move
        rules.effects.close_round(table, None)
    return RecordedLuck(script, redrawn_rounds)


def _is_chance(event: Event) -> TypeGuard[StepEvent]:
    return isinstance(event, StepEvent) and event.CHANCE
