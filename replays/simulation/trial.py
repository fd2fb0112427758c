"""Plays one or more positions to the end many times, all on the same random numbers."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, TypeGuard

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event
from tablelog.domain.events.rulings import Adjust, Ruling
from tablelog.domain.referee.official_result import ranking_of
from tablelog.domain.rules.bot import UnsettledError
from tablelog.domain.text.phrases import unknown
from tablelog.domain.text.words import write_name
from tablelog.replays.position import Position
from tablelog.replays.simulation import assumptions
from tablelog.replays.simulation.knowledge import recorded_luck
from tablelog.replays.simulation.playout import Playout, Script
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.workers import Progress, spread

SAME, NEW = "same", "new"
MOST_RUNS = 1_000_000


class Finish(NamedTuple):
    """One run's result, by seat."""

    wins: tuple[float, ...]
    scores: tuple[int, ...]


def chosen_seed(seed: int | None) -> int:
    """Unless one is given it comes from the system, so never from a hosted game's own seed."""
    return random.SystemRandom().randrange(1_000_000) if seed is None else seed


def check_runs(runs: int) -> None:
    if not isinstance(runs, int) or not 1 <= runs <= MOST_RUNS:
        raise TablelogError(f"runs must be a whole number from 1 to {MOST_RUNS:,}, not {runs!r}")


def _check_settled(position: Position) -> None:
    """Asks at once for all that is lacking, in any reading of the record's unknown steps."""
    run, opening = position.run, list[str]()
    totals = [f"{write_name(name)} N" for name, total in position.scores.items() if total is None]
    lines = [f"score {', '.join(totals)}"] * bool(totals)
    for reading in (run, *run.rivals) if run.rivals or lines else ():
        try:
            if not reading.finished:
                run.rules.bot.worlds(reading.table)
        except UnsettledError as error:
            lines += [line for line in error.lines if not (totals and line.startswith("score "))]
            opening += error.opening
    if lines or opening:
        raise UnsettledError(list(dict.fromkeys(lines)), opening)


class Trial:
    """Refuses, saying what it would need to know, if the position cannot be played out."""

    def __init__(self, position: Position, lineup: Lineup, luck: str, seed: int) -> None:
        if luck not in (SAME, NEW):
            raise TablelogError(unknown("luck", str(luck), (SAME, NEW)))
        self.position, self.lineup, self.seed = position, lineup, seed
        run = position.run
        _check_settled(position)
        self._draw = None if run.finished else run.rules.bot.worlds(run.table)
        self._rulings = [event for event in position.past if _outlasts_a_recount(event)]
        recorded = recorded_luck(position) if luck == SAME else None
        self._script: Script = recorded[0] if recorded else {}
        self.luck = SAME if recorded else NEW
        self.assumptions = (
            assumptions.about_policy(lineup.name),
            *[assumptions.REPLACED_LUCK] * (luck != self.luck),
            assumptions.about_same_luck(position, recorded[1])
            if recorded
            else assumptions.NEW_LUCK,
            *assumptions.about_cards(position, self._draw is not None),
            *assumptions.about_record(position),
            assumptions.MARGINS,
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Trial, (self.position, self.lineup, self.luck, self.seed)

    def played(self, number: int) -> Playout:
        """The same number gives the same game."""
        run, seed = self.position.run.copy(), f"{self.seed} run {number}"
        if self._draw:
            run.table = self._draw(random.Random(seed))
        if not self.lineup.built_in:
            random.seed(f"{seed} policy")  # a policy may well call `random.choice`
        playout = Playout(run, self.lineup, seed, self._script, self.position.past)
        playout.finish()
        return playout

    def play(self, number: int) -> Finish:
        run = self.played(number).run
        totals = run.scores_by_name()
        result = ranking_of(100, totals, self._rulings)
        first = [place == 1 for place in result.places.values()]
        return Finish(
            tuple(won / sum(first) for won in first),
            tuple(score or 0 for score in result.scores.values()),
        )


def _outlasts_a_recount(event: Event) -> TypeGuard[Ruling]:
    """A ruling for a line of totals mends the sheet, and a playout adds up the points itself."""
    if not isinstance(event, Ruling):
        return False
    return not (isinstance(event, Adjust) and event.for_ref and event.for_ref.kind == "score")


def play_all(
    trials: Sequence[Trial], runs: int, cores: int | None, progress: Progress | None
) -> list[Sequence[Finish]]:
    """Each trial's finishes, in the order of the runs."""
    check_runs(runs)
    state = random.getstate()
    try:
        finishes = spread(partial(_play_each, trials), runs, cores, progress)
    finally:
        random.setstate(state)
    return list(zip(*finishes, strict=True))


def _play_each(trials: Sequence[Trial], number: int) -> list[Finish]:
    return [trial.play(number) for trial in trials]
