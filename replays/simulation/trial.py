"""Plays one or more positions to the end many times, all on the same random numbers."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import cached_property, partial
from typing import NamedTuple, TypeGuard

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event
from tablelog.domain.events.rulings import Adjust, Ruling
from tablelog.domain.messages import Message
from tablelog.domain.referee.penalties import ranking_of
from tablelog.domain.rules.unsettled import UnsettledError
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.words import write_name
from tablelog.replays.position import Position
from tablelog.replays.simulation import assumptions
from tablelog.replays.simulation.jobs import MapJobs, Progress
from tablelog.replays.simulation.knowledge import recorded_luck
from tablelog.replays.simulation.playout import Playout
from tablelog.replays.simulation.policies import Lineup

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
        raise TablelogError(
            Message(
                "runs must be a whole number from 1 to {most:,}, not {runs}",
                most=MOST_RUNS,
                runs=repr(runs),
            )
        )


def _check_settled(position: Position) -> None:
    """Raises one `UnsettledError` for all that is lacking, in any reading of the unknown steps."""
    run = position.run
    unscored = [name for name, total in position.scores.items() if total is None]
    if not unscored and not run.other_readings:
        return  # `Trial` finds what the only reading lacks
    lines: list[str] = []
    opening: list[str] = []
    if unscored:
        lines.append("score " + ", ".join(f"{write_name(name)} N" for name in unscored))
    for reading in (run, *run.other_readings):
        if reading.finished:
            continue
        try:
            run.rules.bot.worlds(reading.table)
        except UnsettledError as error:
            # The lines are notation. One `score` line is enough.
            lines += [line for line in error.lines if not (unscored and line.startswith("score "))]
            opening += error.opening
    if lines or opening:
        raise UnsettledError(list(dict.fromkeys(lines)), opening)


class Trial:
    """A position with all the settings to play it out.

    Raises `UnsettledError` if the record leaves too much of the position unknown.
    """

    def __init__(self, position: Position, lineup: Lineup, luck: str, seed: int) -> None:
        if luck not in (SAME, NEW):
            problem = Message("unknown luck '{word}'", word=str(luck)[:80])
            raise TablelogError(unknown_word(problem, str(luck), (SAME, NEW)))
        _check_settled(position)
        self.position = position
        self.lineup = lineup
        self.seed = seed
        self._asked_luck = luck
        run = position.run
        self._draw_table = None if run.finished else run.rules.bot.worlds(run.table)
        self._rulings = [event for event in position.past if _applies_to_playouts(event)]
        self._recorded = recorded_luck(position) if luck == SAME else None

    @property
    def luck(self) -> str:
        """`NEW` where the recorded luck was asked for but cannot be used."""
        return SAME if self._recorded else NEW

    @cached_property
    def assumptions(self) -> tuple[Message, ...]:
        sentences: list[Message] = [assumptions.about_policy(self.lineup.name)]
        if self.luck != self._asked_luck:
            sentences.append(assumptions.REPLACED_LUCK)
        if self._recorded:
            redrawn_rounds = self._recorded.redrawn_rounds
            sentences.append(assumptions.about_same_luck(self.position, redrawn_rounds))
        else:
            sentences.append(assumptions.NEW_LUCK)
        sentences += assumptions.about_cards(self.position, self._draw_table is not None)
        sentences += assumptions.about_record(self.position)
        return (*sentences, assumptions.MARGINS)

    def __reduce__(self) -> tuple[object, ...]:
        return Trial, (self.position, self.lineup, self.luck, self.seed)

    def playout(self, number: int) -> Playout:
        """The same number gives the same game."""
        run, seed = self.position.run.copy(), f"{self.seed} run {number}"
        if self._draw_table:
            run.table = self._draw_table(random.Random(seed))
        if not self.lineup.built_in:
            random.seed(f"{seed} policy")  # a policy may well call `random.choice`
        script = self._recorded.script if self._recorded else {}
        playout = Playout(run, self.lineup, seed, script, self.position.past)
        playout.finish()
        return playout

    def play(self, number: int) -> Finish:
        run = self.playout(number).run
        totals = run.scores_by_name()
        result = ranking_of(100, totals, self._rulings)
        first = [place == 1 for place in result.places.values()]
        return Finish(
            tuple(won / sum(first) for won in first),
            tuple(score or 0 for score in result.scores.values()),
        )


def _applies_to_playouts(event: Event) -> TypeGuard[Ruling]:
    """Every ruling but one that mends a `score` line, since a playout adds up its own points."""
    if not isinstance(event, Ruling):
        return False
    return not (
        isinstance(event, Adjust) and event.for_ref and event.for_ref.kind in ("score", "earned")
    )


def play_all(
    trials: Sequence[Trial], runs: int, map_jobs: MapJobs = map, progress: Progress | None = None
) -> list[Sequence[Finish]]:
    """Each trial's finishes, in the order of the runs."""
    check_runs(runs)
    state = random.getstate()  # a user's policy has the `random` module seeded for each run
    try:
        results = map_jobs(partial(_play_each, trials), range(runs))
        finishes = list(progress(results, runs) if progress else results)
    finally:
        random.setstate(state)
    return list(zip(*finishes, strict=True))


def _play_each(trials: Sequence[Trial], number: int) -> list[Finish]:
    return [trial.play(number) for trial in trials]
