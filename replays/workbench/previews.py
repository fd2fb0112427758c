"""What a ruling would change, and what could have been played in the place of a fault."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict

from tablelog.domain.data import Json
from tablelog.domain.errors import IllegalMoveError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Rewind, Ruling
from tablelog.domain.notation.lines import write_event
from tablelog.domain.referee.bot_seats import awaited
from tablelog.domain.referee.consequences import leaves_the_result
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.official_result import places_by
from tablelog.replays.audit import sentences
from tablelog.replays.audit.audit import Audit, WithdrawnLine
from tablelog.replays.audit.decisions import change_of_places, decision_in_words
from tablelog.replays.audit.revelations import learned_since
from tablelog.replays.branches.carry import carry, originals
from tablelog.replays.position import position_before


def ruling_preview(
    ruling: Ruling, judged: tuple[Judgement, Judgement], audits: tuple[Audit, Audit]
) -> Json:
    """Each pair is without the ruling, and with it."""
    (was, now), learned = audits, None
    if isinstance(ruling, Rewind):
        learned = asdict(learned_since(judged[0], ruling.target))
    return {
        "words": decision_in_words(judged[1].record, ruling),
        "effect": " ".join(
            filter(
                None, (now.rulings[len(was.rulings)]["effect"], leaves_the_result(*judged, ruling))
            )
        ),
        "without": {"verdict": was.verdict, "result": sentences.official_result(was)},
        "with": {"verdict": now.verdict, "result": sentences.official_result(now)},
        "places": change_of_places(now),
        "withdrawn": _only_in(now, was),
        "restored": _only_in(was, now),
        "answers": now.rulings[len(was.rulings)]["answers"],
        "open_claims": [claim["number"] for claim in now.claims if claim["open"]],
        "learned": learned,
        "advice": awaited(judged[1]),
    }


def _only_in(one: Audit, other: Audit) -> list[WithdrawnLine]:
    """Not by their text, which names the cards on one side of a ruling that opens the hands."""
    known = {(line["ref"], line["ruling"]) for line in other.withdrawn}
    return [line for line in one.withdrawn if (line["ref"], line["ruling"]) not in known]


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
