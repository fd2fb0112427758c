"""The state of a `Run`: the table, the rounds, what the record leaves out, and the score sheet."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from tablelog.domain.messages import Message, plural
from tablelog.domain.referee.score_sheet import ScoreSheet
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.setup import Setup


class Rounds(NamedTuple):
    """Where the rounds stand."""

    last: int  # the round with which the rules end the game
    first: int = 0  # the round with which the record begins
    opened: int = 0  # how many round lines there have been
    stepped_in: int | None = None  # the round of the latest step
    stepped_since_skip: bool = False  # so what was seen above may not be the final position
    stray_steps: int = 0  # steps since the latest round ended
    ended: bool = False  # by a ruling, or by a result with no round above it
    closed: bool = False  # by a final ruling of any kind, after which nothing is played


class Omissions(NamedTuple):
    """What the record leaves out."""

    rounds_with_holes: frozenset[int] = frozenset()
    remarks: tuple[Message, ...] = ()  # about whole rounds
    begins_unstated: bool = False  # it begins with play, in a round after the first
    skipped_to_end: bool = False  # the round is over only because a skip is its last line
    ended_unwritten: bool = False  # a result ends the game, with play missing above it
    stopped_in: int = 0  # the last written round, if the result leaves out later ones

    def with_hole_in(self, round_number: int) -> Omissions:
        if round_number in self.rounds_with_holes:
            return self
        return self._replace(rounds_with_holes=self.rounds_with_holes | {round_number})

    def with_remark(self, remark: Message) -> Omissions:
        return self._replace(remarks=(*self.remarks, remark))

    def sentences(self, first_round: int) -> tuple[Message, ...]:
        """They show no card."""
        sentences = list(self.remarks)
        if first_round > 1:
            sentences.insert(0, self._late_start(first_round))
        if self.rounds_with_holes:
            sentences.append(
                plural(
                    "In round {rounds:and} some steps are not written down.",
                    "In rounds {rounds:and} some steps are not written down.",
                    count=len(self.rounds_with_holes),
                    rounds=sorted(self.rounds_with_holes),
                )
            )
        return tuple(sentences)

    def _late_start(self, first: int) -> Message:
        if self.begins_unstated and first not in self.rounds_with_holes:
            return Message(
                "The record begins at round {first}; what came before is not known. Its first "
                "totals are taken on trust, whatever is corrected above them. To check them, or "
                "to try other moves, begin with round {previous} and its score line.",
                first=first,
                previous=first - 1,
            )
        return Message(
            "The record begins at round {first}; what came before is not known.", first=first
        )


class RunState:
    """The part of a `Run` that the checks of rounds and totals read and move on."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.table: Any = self.rules.start(setup)
        self.rounds = Rounds(self.table.last_round)
        self.omissions = Omissions()
        self.sheet = ScoreSheet()
        # The faults of each of the next sightings, which were needed early to end a round.
        self.faults_ahead: tuple[Sequence[Fault], ...] = ()

    @property
    def finished(self) -> bool:
        return self.rounds.ended or (self.table.over and self.table.round == self.rounds.last)

    @property
    def takes_steps(self) -> bool:
        return not (self.table.over or self.rounds.closed or self.rounds.ended)

    @property
    def gaps(self) -> tuple[Message, ...]:
        """What the record leaves out, in sentences that show no card."""
        return self.omissions.sentences(self.rounds.first)
