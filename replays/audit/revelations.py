"""What each seat has learned since a step, which a rewind cannot take back."""

from __future__ import annotations

from dataclasses import dataclass

from tablelog.domain.events.lines import Score, Sighting, StepEvent, UnknownStep
from tablelog.domain.events.refs import Ref
from tablelog.domain.messages import Message, joined
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.projections.timeline import Frame, frames
from tablelog.replays.audit.plain_words import line_in_words


@dataclass(frozen=True)
class Revelation:
    step: str | None
    words: str


@dataclass(frozen=True)
class Learned:
    draws: list[Revelation]  # the open ones
    decisions: list[Revelation]
    seats: dict[str, list[Revelation]]  # what only that seat saw
    seen: list[Revelation]  # what was noted of the table after play that is not written down
    unwritten: Message | None  # why the players saw more than all this, if they did


def learned_since(judgement: Judgement, ref: Ref) -> Learned:
    """From that step on.

    It names the cards that the judged record holds, so mask the record to mask this.
    """
    setup, start = judgement.record.setup, judgement.line_of_play.index_before(ref)
    since = [frame for frame in frames(judgement) if frame.index >= start]
    first_gap = next((n for n, frame in enumerate(since) if _hides_play(frame)), len(since))
    learned = Learned(
        draws=[],
        decisions=[],
        seats={name: [] for name in setup.players},
        seen=[
            Revelation(str(line.moment.ref), line_in_words(setup, line.seen))
            for frame in since[first_gap:]
            for line in frame.remarks
            if isinstance(line.seen, Sighting | Score)
        ],
        unwritten=_unwritten(judgement, since[first_gap:]) or None,
    )
    messages = setup.rules.messages
    for frame in since:
        step = frame.moment.event
        if not isinstance(step, StepEvent):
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


def _hides_play(frame: Frame) -> bool:
    if frame.step:
        # A score line ends a round whose last steps nobody wrote down.
        is_cut_short = frame.run.table.over and not frame.transition.after.table.over
        return is_cut_short or isinstance(frame.moment.event, UnknownStep)
    is_only_begun = frame.opens is not None and not (frame.transition.is_play or frame.remarks)
    return not is_only_begun or frame.run.table.over


def _unwritten(judgement: Judgement, from_the_first_gap: list[Frame]) -> Message:
    run, sentences = judgement.run, []
    if from_the_first_gap:
        sentences.append(Message("Play that is not written down follows, and everyone saw it."))
        ended = [frame.run.table.round for frame in from_the_first_gap if frame.run.table.over]
        if run.finished:
            sentences.append(Message("The game was played to its end."))
        elif ended:
            sentences.append(Message("Round {round} was played to its end.", round=ended[-1]))
    if run.rules.partial.omits_lines(run.table):
        sentences.append(Message("Players may also have seen cards that are not written down."))
    return joined(sentences)
