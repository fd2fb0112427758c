"""What could have been played in the place of a fault."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from tablelog.domain.data import Json
from tablelog.domain.errors import IllegalMoveError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.refs import Ref
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.official_result import places_by
from tablelog.replays.audit import sentences
from tablelog.replays.branches.carry import carry, originals
from tablelog.replays.position import position_before


def alternatives(judgement: Judgement, ref: Ref, viewer: int) -> Iterator[Json]:
    """Each legal move in the place of a step, with how far the later steps then carry."""
    start = position_before(judgement, ref, viewer)
    later, setup = originals(start), start.run.setup
    played = next((o.moment.event for o in later if isinstance(o.moment.event, StepEvent)), None)
    moves = start.legal_steps()
    own = [move for move in moves if isinstance(played, StepEvent) and move.seat == played.seat]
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
