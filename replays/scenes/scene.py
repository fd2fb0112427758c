"""A point in a line of play, with what led to it and what the record has after it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import orjson

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Event, Round, Skip, Step
from tablelog.domain.events.refs import STEP, WHOLE_ROUND, Ref
from tablelog.domain.notation.lines import read_typed
from tablelog.domain.record.line_of_play import Line, Moment
from tablelog.domain.record.record import Entry
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.judgement import Judgement
from tablelog.projections.run import Run
from tablelog.replays.scenes.refusals import refusal


@dataclass(frozen=True)
class Scene:
    """What a `Position` holds: a run that stays as it is, its past, and who is looking."""

    run: Run
    past: tuple[Event, ...] = ()
    ahead: Sequence[Moment] = ()  # the record's lines from where this scene left it
    played: tuple[Event, ...] = ()  # the last of `past`, which are not the record's
    viewer: int = EVERYTHING
    ruled_later: bool = False  # whether the record has rulings further down

    def scores(self) -> dict[str, int | None]:
        return self.run.scores_by_name()

    def view(self, viewer: int) -> Json:
        run = self.run
        return run.rules.view.state(run.table, viewer, *(rival.table for rival in run.rivals))

    def identity(self, viewer: int = EVERYTHING) -> bytes:
        """Equal for two scenes that are the same position, by whichever way it was reached."""
        run, setup = self.run, self.run.setup
        played_as = setup.rules.name, setup.players, setup.edition.name, setup.options
        state = self.view(viewer), self.scores(), run.finished, run.rules.view.remembered(run.table)
        return _sorted_bytes((played_as, state))

    def moves(self) -> Sequence[Step]:
        """Those of every way in which the record's unknown steps can be read."""
        legal, strict = self.run.rules.moves.legal, self.run.strict
        readings = self.run, *self.run.rivals
        found = [legal(r.table, strict) for r in readings if not (r.finished or r.closed)]
        return found[0] if len(found) == 1 else list(dict.fromkeys(chain(*found)))

    def certain(self, seat: int | None = None) -> bool:
        return not self.run.rivals and self.run.rules.moves.certain(self.run.table, seat)

    def meaning_of(self, event: Event) -> Event:
        """Below a hole, a line that would be a step may be a declaration."""
        table = self.run.table
        holed = table.round in self.run.holed and not table.over
        return event.after_a_hole() if holed and isinstance(event, Step) else event

    def read(self, text: str, source: str) -> Event:
        return self.read_entry(text, source).event

    def read_entry(self, text: str, source: str) -> Entry:
        """A line that was typed for this scene."""
        return read_typed(self.run.setup, text, source, lambda _: self.past)

    def then(self, event: Event) -> Scene:
        """A step after a round's end opens the next round. Raises `IllegalMoveError`."""
        if isinstance(event, Step | Round):
            self.run.setup.check_playable()
        event = self.meaning_of(event)
        opening = round_due(self.run) if isinstance(event, Step) else None
        scene = self.then(opening) if opening else self
        run = scene.run.copy()
        if faults := run.take(event):
            raise refusal(scene.run, event, faults, self.viewer)
        return replace(self, run=run, past=(*scene.past, event), played=(*scene.played, event))


def _sorted_bytes(value: object) -> bytes:
    """The order of a list, such as that in which buildings were bought, means nothing."""
    if isinstance(value, dict):
        value = tuple(sorted(value.items()))
    if isinstance(value, list | tuple):
        parts = list(map(_sorted_bytes, value))
        return b"[%s]" % b",".join(sorted(parts) if isinstance(value, list) else parts)
    return orjson.dumps(value)


def round_due(run: Run) -> Round | None:
    """The line that opens the next round, if one round is over and the game is not."""
    return Round(run.table.round + 1) if run.table.over and not run.finished else None


def first_run(judgement: Judgement) -> Run:
    """A record that writes down every secret line is held to that in its what-ifs too."""
    final = judgement.run
    writes_all = final.stepped_in is not None and not final.rules.partial.omits_lines(final.table)
    return Run(final.setup, strict=final.strict or writes_all)


def scene_at(
    judgement: Judgement, index: int, viewer: int = EVERYTHING, *, going_on: bool = False
) -> Scene:
    """Before the moment with this index in the line.

    If the round is `going_on`, a skip that is its last line has not played it to its end.
    """
    past = judgement.line.cut(index).live()
    last = next((n for n in reversed(range(len(past))) if past[n].in_play), None)
    if going_on and last is not None and isinstance(past[last].event, Skip):
        past[last] = past[last]._replace(stated=None)
    run = first_run(judgement).play(past)
    ruled_later = any(moment.ruling and moment.live for moment in judgement.line.moments[index:])
    events, ahead = tuple(moment.event for moment in past), _ahead(judgement.line, index)
    return Scene(run, events, ahead, (), viewer, ruled_later)


def scene_before(judgement: Judgement, ref: Ref, viewer: int = EVERYTHING) -> Scene:
    return scene_at(judgement, judgement.line.place_before(ref), viewer, going_on=ref.kind == STEP)


def scene_at_the_end(judgement: Judgement, viewer: int = EVERYTHING) -> Scene:
    """Where the next line would be written."""
    return scene_at(judgement, len(judgement.line.moments), viewer, going_on=True)


def scene_after(judgement: Judgement, ref: Ref, viewer: int = EVERYTHING) -> Scene:
    scene = scene_at(judgement, judgement.line.place_after(ref), viewer)
    run = scene.run
    cut_short = not run.table.over and any(isinstance(m.event, Round) for m in scene.ahead)
    if ref.kind == WHOLE_ROUND and cut_short:
        run.rules.effects.close_round(run.table, None)
    return scene


def _ahead(line: Line, index: int) -> list[Moment]:
    """From a withdrawn step, what lay ahead is what was withdrawn with it."""
    later = line.moments[index:]
    withdrawn_by = later[0].withdrawn_by if later else 0
    return [m for m in later if m.ref and not m.struck_by and m.withdrawn_by == withdrawn_by]
