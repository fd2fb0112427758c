"""What a playout may know: the table as a viewer saw it, and the luck that the record gives."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from tablelog.domain.events.lines import Event, Round, StepEvent
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.record import Entry
from tablelog.domain.record.surroundings import mark_surroundings
from tablelog.domain.referee.holes import is_hole
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.viewers import EVERYTHING, sees
from tablelog.replays.position import Position
from tablelog.replays.simulation.playout import Script


def seen_by(position: Position, viewer: int) -> Position:
    """The position with unknowns for each card that the viewer had not seen by then.

    Of the lines ahead it keeps what the viewer saw as each came, such as their own deals.
    """
    if viewer == EVERYTHING:
        return position
    run, setup = position.run, position.run.setup
    past = tuple(run.rules.view.as_seen(setup, position.past, viewer))
    if past != position.past and not run.table.over and not run.finished:
        run = Run(setup, strict=run.strict).play(_moments(past, open_ended=True))
    ahead = [m._replace(event=seen_at_the_time(setup, m.event, viewer)) for m in position.ahead]
    played = past[len(past) - len(position.played) :]
    return replace(position, run=run, past=past, ahead=ahead, played=played, viewer=viewer)


def _moments(events: Sequence[Event], *, open_ended: bool) -> list[Moment]:
    """If `open_ended`, the last round goes on, though its last lines would otherwise close it."""
    lines = [*events, *[StepEvent()] * open_ended]
    moments = [Moment(event, None, Entry(event), order) for order, event in enumerate(lines)]
    mark_surroundings(moments)
    return moments[: len(events)]


def follows_a_fault(position: Position) -> bool:
    run = Run(position.run.setup, strict=position.run.strict)
    return any(
        sees(position.viewer, fault.seen_by)
        for moment in _moments(position.past, open_ended=not position.run.table.over)
        for fault in run.follow(moment)
        if isinstance(moment.event, StepEvent | Round)
    )


def recorded_luck(position: Position) -> tuple[Script, list[int]] | None:
    """The chance steps still to come, and the rounds for which the record has no sound ones.

    None if other chance lines have been played in their place.
    """
    later = [(m.ref.round, m.event) for m in position.ahead if m.ref and _is_chance(m.event)]
    typed = [event for event in position.played if _is_chance(event)]
    if typed != [event for _, event in later[: len(typed)]]:
        return None
    rules, table = position.run.rules, position.run.table.copy()
    script: dict[int, list[StepEvent]] = {}
    afresh = []
    for number in range(table.round + table.over, position.run.last_round + 1):
        if table.round != number:
            rules.effects.open_round(table, number, None)
        steps = [e for n, e in later[len(typed) :] if n == number and isinstance(e, StepEvent)]
        script[number] = []
        for step in steps:
            if not is_hole(position.run.setup, step) and not rules.legality.check(
                table, step, True
            ):
                rules.effects.apply(table, step, None)
                script[number].append(step)
        if rules.bot.decider(table) is None:
            afresh.append(number)
            if rules.chance.draw(table, Random(0)) is None:
                script[number] = []  # they would leave nobody a move
        rules.effects.close_round(table, None)
    return script, afresh


def _is_chance(event: Event) -> bool:
    return isinstance(event, StepEvent) and event.CHANCE
