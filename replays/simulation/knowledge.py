"""What a playout may know: the table as a viewer saw it, and the luck that the record gives."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from tablelog.domain.events.lines import Event, Round, Step
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.record import Entry
from tablelog.domain.record.surroundings import mark_surroundings
from tablelog.domain.rules.viewers import EVERYTHING, sees
from tablelog.projections.run import Run
from tablelog.projections.seat_record import seen_at_the_time
from tablelog.replays.scenes.holes import is_hole
from tablelog.replays.scenes.scene import Scene
from tablelog.replays.simulation.playout import Script


def seen_by(scene: Scene, viewer: int) -> Scene:
    """The scene with unknowns for each card that the viewer had not seen by then.

    Of the lines ahead it keeps what the viewer saw as each came, such as their own deals.
    """
    if viewer == EVERYTHING:
        return scene
    run, setup = scene.run, scene.run.setup
    past = tuple(run.rules.view.as_seen(setup, scene.past, viewer))
    if past != scene.past and not run.table.over and not run.finished:
        run = Run(setup, strict=run.strict).play(_moments(past, open_ended=True))
    ahead = [m._replace(event=seen_at_the_time(setup, m.event, viewer)) for m in scene.ahead]
    played = past[len(past) - len(scene.played) :]
    return replace(scene, run=run, past=past, ahead=ahead, played=played, viewer=viewer)


def _moments(events: Sequence[Event], *, open_ended: bool) -> list[Moment]:
    """If `open_ended`, the last round goes on, though its last lines would otherwise close it."""
    lines = [*events, *[Step()] * open_ended]
    moments = [Moment(event, None, Entry(event), order) for order, event in enumerate(lines)]
    mark_surroundings(moments)
    return moments[: len(events)]


def follows_a_fault(scene: Scene) -> bool:
    run = Run(scene.run.setup, strict=scene.run.strict)
    return any(
        sees(scene.viewer, fault.seen_by)
        for moment in _moments(scene.past, open_ended=not scene.run.table.over)
        for fault in run.follow(moment)
        if isinstance(moment.event, Step | Round)
    )


def recorded_luck(scene: Scene) -> tuple[Script, list[int]] | None:
    """The chance steps still to come, and the rounds for which the record has no sound ones.

    None if other chance lines have been played in their place.
    """
    later = [(m.ref.round, m.event) for m in scene.ahead if m.ref and _is_chance(m.event)]
    typed = [event for event in scene.played if _is_chance(event)]
    if typed != [event for _, event in later[: len(typed)]]:
        return None
    rules, table = scene.run.rules, scene.run.table.copy()
    script: dict[int, list[Step]] = {}
    afresh = []
    for number in range(table.round + table.over, scene.run.last_round + 1):
        if table.round != number:
            rules.effects.open_round(table, number, None)
        steps = [e for n, e in later[len(typed) :] if n == number and isinstance(e, Step)]
        script[number] = []
        for step in steps:
            if not is_hole(scene.run.setup, step) and not rules.legality.check(table, step, True):
                rules.effects.apply(table, step, None)
                script[number].append(step)
        if rules.bot.decider(table) is None:
            afresh.append(number)
            if rules.chance.draw(table, Random(0)) is None:
                script[number] = []  # they would leave nobody a move
        rules.effects.close_round(table, None)
    return script, afresh


def _is_chance(event: Event) -> bool:
    return isinstance(event, Step) and event.CHANCE
