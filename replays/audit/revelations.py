"""What each seat has learned since a step, which a rewind cannot take back."""

from __future__ import annotations

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Step
from tablelog.domain.events.refs import Ref
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.projections.judgement import Judgement
from tablelog.projections.seat_record import seen_at_the_time
from tablelog.replays.frames import frames


def learned_since(judgement: Judgement, ref: Ref) -> Json:
    """From that step on: the open `draws`, the `decisions`, and by seat what only it saw.

    It names the cards that the judged record holds, so mask the record to mask this.
    """
    setup, start = judgement.record.setup, judgement.line.place_before(ref)
    draws: list[Json] = []
    decisions: list[Json] = []
    seats: dict[str, list[Json]] = {name: [] for name in setup.players}
    for frame in frames(judgement):
        step = frame.moment.event
        if frame.index < start or not isinstance(step, Step):
            continue
        if step.CHANCE:
            known_to = draws if frame.player is None else seats[frame.player]
            known_to.append({"step": frame.step, "words": frame.words})
        elif isinstance(public := seen_at_the_time(setup, step, PUBLIC), Step):
            decisions.append(
                {"step": frame.step, "words": setup.rules.messages.narrate(setup, public)}
            )
        for effect in frame.effects:
            if effect.seen_by is not None:
                words = setup.rules.messages.describe(setup, effect)
                seats[setup.players[effect.seen_by]].append({"step": frame.step, "words": words})
    return {"draws": draws, "decisions": decisions, "seats": seats}
