"""Plays the events of a record onto a table. Every audit, board and replay goes through this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple, Self

from tablelog.domain.events.lines import (
    Event,
    Places,
    PlayerStep,
    Result,
    Round,
    Score,
    Sighting,
    Skip,
    StepEvent,
    UnknownStep,
)
from tablelog.domain.events.rulings import Close, FinalRuling, Repay
from tablelog.domain.messages import Message
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.seeds import PLAYED_ELSEWHERE
from tablelog.domain.referee import check_rounds
from tablelog.domain.referee.check_totals import check_totals
from tablelog.domain.referee.ruling_effect_on_money import WrongSums
from tablelog.domain.referee.run_state import RunState
from tablelog.domain.rules.effects import Effect, Effects
from tablelog.domain.rules.faults import Fault
from tablelog.domain.rules.hindsight import Hindsight
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.unchecked import Unknown

UNWRITTEN = Message("the play that is not written down")
_MOST_OTHER_READINGS = 50  # three exchanges allow a dozen


class _Reading(NamedTuple):
    run: Run
    faults: Sequence[Fault]
    effects: list[Effect]


class Run(RunState):
    """A game, played so far. Only the table is changed in place; the other parts are replaced."""

    def __init__(self, setup: Setup, *, strict: bool = False) -> None:
        super().__init__(setup)
        self.strict = strict  # no secret line may be left out
        self.sums = WrongSums()
        # Other ways in which the round's unknown steps can be read. Copies of a run share them.
        self.other_readings: tuple[Run, ...] = ()

    def copy(self) -> Self:
        other = copy(self)
        other.table = self.table.copy()
        return other

    def scores_by_name(self) -> dict[str, int | None]:
        return dict(zip(self.setup.players, self.scores(), strict=True))

    def scores(self) -> list[int | None]:
        """Recomputed; None where a total rests on something unknown."""
        return list(self.rules.scoring.totals(self.table, self.finished))

    def unknowns(self) -> list[Unknown]:
        gaps = [Unknown(UNWRITTEN, sentence) for sentence in self.gaps]
        return [*gaps, *self.rules.partial.unknowns(self.table)]

    def play(self, moments: Iterable[Moment]) -> Self:
        for moment in moments:
            self.follow(moment)
        return self

    def follow(self, moment: Moment, effects: Effects = None) -> Sequence[Fault]:
        """Take a line of the record, with all that the lines around it mean for it."""
        event = moment.event
        if isinstance(event, Result) and self._is_from_elsewhere(moment):
            check_rounds.leave_out_result(self)
            return ()
        if isinstance(event, Repay):
            self.sums = self.sums.repay(self, event, moment.ruling, effects)
        faults = self.take(event, moment.closing_sightings, effects, moment.hindsight)
        if moment.recounted:
            self.other_readings = tuple(other.copy() for other in self.other_readings)
            for run in (self, *self.other_readings):
                run.sheet = run.sheet.with_recount(moment.recounted)
        for fault in faults:
            if fault.wrong_sum and isinstance(event, PlayerStep):
                self.sums = self.sums.with_unsettled(moment.ref, event.seat, fault.wrong_sum)
        return faults

    def _is_from_elsewhere(self, moment: Moment) -> bool:
        return self.strict and not self.finished and PLAYED_ELSEWHERE in (moment.entry.meta or ())

    def take(
        self,
        event: Event,
        closing_sightings: Sequence[Sighting] | None = None,
        effects: Effects = None,
        hindsight: Hindsight | None = None,
    ) -> Sequence[Fault]:
        """Judge one line, then carry it out as written. `Moment` explains the arguments."""
        if self.other_readings or isinstance(event, UnknownStep):
            return self._take_in_each_reading(event, closing_sightings, effects, hindsight)
        if not isinstance(event, StepEvent):
            return self._take_other_line(event, closing_sightings, effects, hindsight)
        if not self.takes_steps:
            return [check_rounds.stray_step(self)]
        table, rounds = self.table, self.rounds
        if rounds.stepped_in != table.round or not rounds.stepped_since_skip:
            self.rounds = rounds._replace(stepped_in=table.round, stepped_since_skip=True)
        if hindsight:
            partial = self.rules.partial
            return partial.take_in_hindsight(table, event, hindsight, self.strict, effects)
        return self.rules.effects.take(table, event, self.strict, effects)

    def _take_other_line(
        self,
        event: Event,
        closing_sightings: Sequence[Sighting] | None,
        effects: Effects,
        hindsight: Hindsight | None,
    ) -> Sequence[Fault]:
        if isinstance(event, Round):
            return check_rounds.open_round(self, event.number, closing_sightings, effects)
        if isinstance(event, Score):
            if closing_sightings is not None and isinstance(event, Result) and self.table.round:
                below = hindsight.below if hindsight else ()
                check_rounds.end_game_at_result(self, closing_sightings, below, effects)
            elif closing_sightings is not None or (
                isinstance(event, Result) and not self.table.over
            ):
                check_rounds.end_round_at_totals(self, event, closing_sightings or (), effects)
            return check_totals(self, event)
        if isinstance(event, Places):
            if closing_sightings is not None and len(event.places) == len(self.setup.players):
                check_rounds.end_game_at_places(self, closing_sightings, effects)
            return ()  # They are held against the official totals, which only the end tells.
        if isinstance(event, Sighting):
            if not self.faults_ahead:
                return self.rules.partial.compare(self.table, event, effects)
            faults, self.faults_ahead = self.faults_ahead[0], self.faults_ahead[1:]
            return faults
        if isinstance(event, Skip) and self.takes_steps:
            check_rounds.skip_steps(self)
            if closing_sightings is not None:
                self.omissions = self.omissions._replace(skipped_to_end=True)
                self.rules.effects.close_round(self.table, effects)
        if isinstance(event, FinalRuling):
            ended = self.rounds.ended or isinstance(event, Close)
            self.rounds = self.rounds._replace(closed=True, ended=ended)
        return ()

    def _take_in_each_reading(
        self,
        event: Event,
        closing_sightings: Sequence[Sighting] | None,
        effects: Effects,
        hindsight: Hindsight | None,
    ) -> Sequence[Fault]:
        """A line is at fault only if it is in every reading. Those that it rules out go."""
        runs = (self, *self.other_readings)
        self.other_readings = ()
        tried: list[_Reading] = []
        for run in runs:
            tried += _readings(run.copy(), event, closing_sightings, hindsight)
        fewest = min(len(reading.faults) for reading in tried)
        first, *others = (reading for reading in tried if len(reading.faults) == fewest)
        self.table, self.sheet = first.run.table, first.run.sheet
        self.rounds, self.omissions = first.run.rounds, first.run.omissions
        self.faults_ahead = first.run.faults_ahead
        if not isinstance(event, Round):
            self.other_readings = tuple(other.run for other in others[:_MOST_OTHER_READINGS])
        if effects is not None:
            effects += first.effects
        return first.faults


def _readings(
    run: Run,
    event: Event,
    closing_sightings: Sequence[Sighting] | None,
    hindsight: Hindsight | None,
) -> Iterator[_Reading]:
    """What one line can make of a run, which it uses up."""
    effects: list[Effect] = []
    if not isinstance(event, UnknownStep):
        yield _Reading(run, run.take(event, closing_sightings, effects, hindsight), effects)
    elif not run.takes_steps:
        yield _Reading(run, [check_rounds.stray_step(run)], [])
    else:
        run.omissions = run.omissions.with_hole_in(run.table.round)
        if run.rounds.stepped_in != run.table.round:
            run.rounds = run.rounds._replace(stepped_in=run.table.round)
        for table, faults in run.rules.partial.readings(run.table, event.seat):
            reading = run.copy()
            reading.table = table
            effects = []
            if type(event) is not UnknownStep:  # A game's own kind tells something, to be checked.
                faults = [*faults, *run.rules.effects.take(table, event, run.strict, effects)]
            yield _Reading(reading, faults, effects)


def round_due(run: Run) -> Round | None:
    """The line that opens the next round, if one round is over and the game is not."""
    return Round(run.table.round + 1) if run.table.over and not run.finished else None
