"""Asks which move to try next."""

from __future__ import annotations

from tablelog.cli.stepper.question import Question
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.replays.branches.draft import Draft
from tablelog.replays.position import Position


def move_question(draft: Draft) -> Question:
    choices = _choices(draft)

    def play(answer: str) -> None:
        draft.play(choices.get(answer, answer))

    return Question(
        Message("Try:"), play, list(choices), _hint(draft.position, has_choices=bool(choices))
    )


def _choices(draft: Draft) -> dict[str, StepEvent]:
    """The legal moves; or, where chance is due, what it brought in the game."""
    setup = draft.position.run.setup
    if draft.position.legal_steps():
        return {write_event(setup, move): move for move in draft.moves()}
    if luck := draft.recorded_luck():
        seen = seen_at_the_time(setup, luck, draft.viewer)
        return {shown(Message("as in the game: {line}", line=write_event(setup, seen))): luck}
    return {}


def _hint(position: Position, *, has_choices: bool) -> Message | None:
    if position.finished:
        return Message("The game is over.")
    if not position.legal_steps():
        return Message("Chance is due: its line can be typed.")
    if not has_choices:
        return Message("The moves here rest on cards that this view does not show.")
    if position.certain:
        return None
    if position.run.omissions.rounds_with_holes:
        return Message("With holes in the record, these are only possible.")
    return Message("With unknown cards, these are only possible.")
