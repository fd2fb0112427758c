"""What each seat has learned since a step, which a rewind cannot take back."""

from __future__ import annotations

from dataclasses import dataclass

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.events.refs import Ref
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.projections.timeline import frames


@dataclass(frozen=True)
class Revelation:
    step: str | None
    words: str


@dataclass(frozen=True)
class Learned:
    draws: list[Revelation]  # the open ones
    decisions: list[Revelation]
    seats: dict[str, list[Revelation]]  # what only that seat saw


def learned_since(judgement: Judgement, ref: Ref) -> Learned:
    """From that step on.

    It names the cards that the judged record holds, so mask the record to mask this.
    """
    setup, start = judgement.record.setup, judgement.line_of_play.index_before(ref)
    learned = Learned([], [], {name: [] for name in setup.players})
    messages = setup.rules.messages
    for frame in frames(judgement):
        step = frame.moment.event
        if frame.index < start or not isinstance(step, StepEvent):
            continue
        if step.CHANCE:
            known_to = learned.draws if frame.player is None else learned.seats[frame.player]
            known_to.append(Revelation(frame.step, frame.words))
        elif isinstance(public := seen_at_the_time(setup, step, PUBLIC), StepEvent):
            learned.decisions.append(Revelation(frame.step, messages.narrate(setup, public)))
        for effect in frame.effects:
            if effect.seen_by is not None:
                seen = Revelation(frame.step, messages.describe(setup, effect))
                learned.seats[setup.players[effect.seen_by]].append(seen)
    return learned
