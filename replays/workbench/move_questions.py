"""Asks what happened next at a real table, and marks the answers that break a rule."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Hole, PlayerStep, Skip, UnknownStep
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.referee.faults.located import explain
from tablelog.domain.referee.refusals import without_cards
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.rules.move_interview import DONT_KNOW, Answer, MoveInterview, OpenQuestion
from tablelog.domain.rules.viewers import sees
from tablelog.replays.cursor import Cursor
from tablelog.replays.drawings.boards import draw_picture
from tablelog.replays.position import Position, position_at_the_end

# Two things that the recorder can say beside the answers to a question.
OTHER_PLAYER, UNKNOWN_STEP = "who:other", "step:?"


def next_question(cursor: Cursor, said: Sequence[str], amount: int | None = None) -> Json | None:
    """At the end of the game's own lines. None if no round is open."""
    position = position_at_the_end(cursor.judgement, cursor.viewer)
    if not position.run.takes_steps:
        return None
    # After a fault, the players may not have gone on as the referee does.
    after_a_fault = bool(cursor.frame and cursor.frame.transition.findings)
    return MoveQuestions(position, ask_who=after_a_fault).as_json(said, amount)


class MoveQuestions:
    def __init__(self, position: Position, *, ask_who: bool = False) -> None:
        self._position = position
        self._run, self._viewer = position.run.copy(), position.viewer
        self._run.strict = False  # At a real table, the hands need not be written down.
        self._below_a_hole = any(isinstance(event, Hole) for event in position.past)
        self._hindsight = Hindsight(True, (), 0, 0) if self._below_a_hole else None
        seats = range(len(self._run.setup.players))
        self._in_turn = [seat for seat in seats if not self.faults(UnknownStep(seat))]
        self._is_player_certain = len(self._in_turn) == 1 and not ask_who

    def faults(self, step: PlayerStep | Skip) -> Sequence[Fault]:
        return self._run.copy().take(step, None, None, self._hindsight)

    def as_json(self, said: Sequence[str], amount: int | None = None) -> Json:
        """What is answered, and either the next question or the line that it comes to.

        The line's faults are those that it has if it ends in the `amount` that changed hands.
        """
        interview, found = self._interview(said)
        answered = [{"key": answer.key, "label": answer.label} for answer in interview.answered]
        names_the_player = self._is_player_certain and not {OTHER_PLAYER, UNKNOWN_STEP} & set(said)
        return {
            "answered": answered,
            "names_the_player": names_the_player,
            "question": self._question(said, found) if isinstance(found, OpenQuestion) else None,
            "line": None if isinstance(found, OpenQuestion) else self._line(found, amount),
        }

    def _interview(
        self, said: Sequence[str]
    ) -> tuple[MoveInterview, OpenQuestion | PlayerStep | Skip]:
        interview = MoveInterview(said, self._position.past, below_a_hole=self._below_a_hole)
        try:
            return interview, self._ask(interview, said)
        except OpenQuestion as question:
            return interview, question

    def _ask(self, interview: MoveInterview, said: Sequence[str]) -> PlayerStep | Skip:
        run = self._run
        players = [Answer(f"who:{seat}", name, seat) for seat, name in enumerate(run.setup.players)]
        if UNKNOWN_STEP in said:
            interview.answered.append(Answer(UNKNOWN_STEP, DONT_KNOW, None))
            answers: list[Answer[int | None]] = [
                *players,
                Answer("who:?", Message("Not known either"), None),
            ]
            seat = interview.ask(Message("Whose step is not known?"), answers)
            return Skip() if seat is None else UnknownStep(seat)
        if self._is_player_certain and OTHER_PLAYER not in said:
            mover = self._in_turn[0]  # The game's first question names them.
        else:
            mover = interview.ask(Message("Who moved?"), players)
        return run.rules.tapping.ask_move(run.table, mover, interview)

    def _question(self, said: Sequence[str], question: OpenQuestion) -> Json:
        def as_json(answer: Answer[Any]) -> Json:
            picture = answer.picture and str(draw_picture(self._run.rules.name, answer.picture))
            return {
                "key": answer.key,
                "label": answer.label,
                "folded": answer.folded,
                "picture": picture,
                "illegal": not self._can_be_legal([*said, answer.key]),
            }

        return {"text": question.text, "answers": [as_json(answer) for answer in question.answers]}

    def _can_be_legal(self, said: Sequence[str]) -> bool:
        """Whether some answers to the questions that are left give a legal step."""
        found = self._interview(said)[1]
        if not isinstance(found, OpenQuestion):
            return not self.faults(found)
        unknown = [answer for answer in found.answers if answer.unknown]
        tried = unknown or [answer for answer in found.answers if not answer.folded]
        return any(self._can_be_legal([*said, answer.key]) for answer in tried)

    def _line(self, step: PlayerStep | Skip, amount: int | None) -> Json:
        setup, rules = self._run.setup, self._run.rules
        line: Json = {"text": write_event(setup, step), "reckoning": [], "sum_word": None}
        if isinstance(step, Skip):
            words = Message("Any steps taken here are not written down.")
            return {**line, "words": words, "faults": []}
        line["words"] = rules.messages.narrate(setup, step)
        if not isinstance(step, UnknownStep):
            line["sum_word"] = rules.moves.sum_word(step)
            line["reckoning"] = rules.tapping.reckoning(
                self._run.table, step, True, self._hindsight
            )
        if line["sum_word"] and amount is not None:
            with_sum = self._position.read(f"{line['text']} {line['sum_word']} {amount}", "<sum>")
            assert isinstance(with_sum, PlayerStep)
            step = with_sum
        line["faults"] = [self._explained(fault, step.seat) for fault in self.faults(step)]
        return line

    def _explained(self, fault: Fault, seat: int) -> Message:
        if sees(self._viewer, fault.seen_by):
            return explain(self._run.setup, fault, seat)
        return without_cards(self._run.setup, fault.rule)
