"""What could have been played in the place of a fault."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import inf

from tablelog.domain.data import Json
from tablelog.domain.errors import IllegalMoveError
from tablelog.domain.events.lines import PlayerStep, StepEvent, UnknownStep
from tablelog.domain.events.refs import Ref
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.line_of_play import indexes_of
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.official_result import places_by
from tablelog.domain.rules.telling import Field, Parts
from tablelog.domain.rules.viewers import PUBLIC, sees
from tablelog.replays.audit import sentences
from tablelog.replays.branches.carry import carry, originals
from tablelog.replays.position import Position, position_at, position_before
from tablelog.replays.workbench.line_forms import filled_form


def alternatives(judgement: Judgement, ref: Ref, viewer: int) -> Iterator[Json]:
    """Each legal move in the place of a step, with how far the later steps then carry."""
    start = position_before(judgement, ref, viewer)
    later, setup = originals(start), start.run.setup
    played, moves = _next_step(start), _likest_first(start)
    own = [move for move in moves if played and move.seat == played.seat]
    for move in own or moves:
        with suppress(IllegalMoveError):
            run, _, carried = carry(start.then(move), later)
            scores = run.scores_by_name()
            yield {
                "text": write_event(setup, move),
                "words": setup.rules.messages.narrate(setup, move),
                "carried": carried.as_json(),
                "result": sentences.placed(scores, places_by(scores)) if run.finished else None,
            }


def legal_moves(judgement: Judgement, ref: Ref, viewer: int) -> Iterator[Json]:
    """What a correction may put before a line, or in its place."""
    start = position_before(judgement, ref, viewer)
    setup, run = start.run.setup, start.run
    for move in _likest_first(start):
        if isinstance(move, PlayerStep) and (viewer == PUBLIC or sees(viewer, move.seat)):
            # Below a hole, what a line leaves unsaid would be unknown.
            has_holes = run.omissions.rounds_with_holes
            line = setup.rules.moves.spelt_out(run.table, move) if has_holes else move
            words = setup.rules.messages.narrate(setup, move)
            yield {"text": write_event(setup, line), "words": words}


def line_to_correct(judgement: Judgement, ref: Ref, viewer: int) -> Json | None:
    """The line in its form, filled with what it says."""
    indexes = indexes_of(judgement.line_of_play.moments, ref)
    if not indexes:
        return None
    event = judgement.line_of_play.moments[indexes[0]].event
    return filled_form(position_at(judgement, indexes[0], viewer, going_on=True).run, event)


def _next_step(start: Position) -> StepEvent | None:
    events = (original.moment.event for original in originals(start))
    return next((event for event in events if isinstance(event, StepEvent)), None)


def _likest_first(start: Position) -> list[StepEvent]:
    """The legal moves, beginning with those that are most like the one that was played."""
    played, moves = _next_step(start), list(start.legal_steps())
    if not isinstance(played, PlayerStep) or isinstance(played, UnknownStep):
        return moves
    notation = start.run.rules.notation
    as_played = notation.parts(played)

    def distance(move: StepEvent) -> tuple[float, ...]:
        assert isinstance(move, PlayerStep)
        return move.seat != played.seat, *_difference(as_played, notation.parts(move))

    return sorted(moves, key=distance)


def _difference(played: Parts, move: Parts) -> tuple[float, ...]:
    """What they share decides. Then the earlier fields count for more, and then near numbers."""
    pairs = [(value, move.fields.get(name)) for name, value in played.fields.items()]
    shared = [float(played.verb == move.verb), *(_share(one, other) for one, other in pairs)]
    added = len(move.fields.keys() - played.fields.keys())
    apart = sum(_apart(one, other) for one, other in pairs)
    return -sum(shared), *(-each for each in shared), added, apart


def _share(one: Field, other: Field | None) -> float:
    if isinstance(one, list) and isinstance(other, list) and one:
        return (Counter(one) & Counter(other)).total() / len(one)
    return float(one == other)


def _apart(one: Field, other: Field | None) -> float:
    if not str(one).isdecimal() or other is None:
        return 0
    return abs(int(str(one)) - int(str(other))) if str(other).isdecimal() else inf
