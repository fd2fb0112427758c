"""Plays one or more positions to the end many times, all on the same random numbers."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from tablelog.domain.engine.playouts import NoLegalMoveError, Playouts
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event
from tablelog.domain.messages import Message
from tablelog.domain.referee.official_result import Totals
from tablelog.domain.referee.penalties import penalties_in, ranking_of
from tablelog.domain.rules.policies import engine_seed
from tablelog.domain.rules.unsettled import UnsettledError
from tablelog.domain.text.nearest import unknown_word
from tablelog.domain.text.words import write_name
from tablelog.replays.position import Position
from tablelog.replays.simulation import assumptions
from tablelog.replays.simulation.jobs import MapJobs, Progress
from tablelog.replays.simulation.knowledge import recorded_luck
from tablelog.replays.simulation.playout import Playout, stuck
from tablelog.replays.simulation.policies import Lineup

SAME, NEW = "same", "new"
MOST_RUNS = 1_000_000
_FIRST_FIGURES = 5  # runs, the fewest that give a margin


class Finish(NamedTuple):
    """One run's result, by seat."""

    wins: tuple[float, ...]
    scores: tuple[int, ...]
    moves: int = 0  # how many were played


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


def check_settled(position: Position) -> None:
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
            run.rules.bridge.worlds(reading.table, {})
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
        check_settled(position)
        self.position = position
        self.lineup = lineup
        self.seed = seed
        self._asked_luck = luck
        run = position.run
        self._penalties = [*penalties_in(position.past), *position.later_penalties]
        self._recorded = recorded_luck(position) if luck == SAME else None
        self._playouts = None
        if not run.finished:
            run.setup.check_playable()
            script = self._recorded.script if self._recorded else {}
            worlds = run.rules.bridge.worlds(run.table, script)
            self._playouts = Playouts(worlds, lineup.bots, engine_seed(seed))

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
        sentences += assumptions.about_cards(self.position)
        sentences += assumptions.about_record(self.position)
        return (*sentences, assumptions.MARGINS)

    def __reduce__(self) -> tuple[object, ...]:
        return Trial, (self.position, self.lineup, self.luck, self.seed)

    def events(self, number: int) -> Sequence[Event]:
        """What the run of that number adds to the position's past."""
        if self._playouts is None:
            return ()
        return self._followed(self._playouts, number).events[len(self.position.past) :]

    def play(self, number: int) -> Finish:
        """The same number gives the same game."""
        playouts = self._playouts
        if playouts is None:
            return self._finish([total or 0 for total in self.position.run.scores()], 0)
        playouts.moves_made = 0
        if self.lineup.built_in:
            try:
                totals = playouts.final_scores(number)
            except NoLegalMoveError as error:
                raise stuck(*error.args) from None
        else:
            state = self._followed(playouts, number).state
            totals = [state.score(seat) for seat in range(state.seats)]
        return self._finish(totals, playouts.moves_made)

    def _followed(self, playouts: Playouts, number: int) -> Playout:
        if not self.lineup.built_in:
            random.seed(f"{self.seed} run {number} policy")  # it may well call `random.choice`
        playout = Playout(self.position.run, playouts, number, self.lineup, self.position.past)
        playout.finish()
        return playout

    def _finish(self, totals: Sequence[int], moves: int) -> Finish:
        if self._penalties:
            by_name: Totals = dict(zip(self.position.run.setup.players, totals, strict=True))
            ranking = ranking_of(100, by_name, self._penalties)
            totals = [total or 0 for total in ranking.scores.values()]
            first = [place == 1 for place in ranking.places.values()]
        else:
            best = max(totals)
            first = [total == best for total in totals]
        winners = sum(first)
        return Finish(tuple([won / winners for won in first]), tuple(totals), moves)


def play_all(
    trials: Sequence[Trial],
    runs: int,
    map_jobs: MapJobs = map,
    progress: Progress | None = None,
    so_far: Callable[[list[Sequence[Finish]]], None] | None = None,
) -> list[Sequence[Finish]]:
    """Each trial's finishes, in the order of the runs.

    `so_far` gets the first of them early, and again whenever the runs have doubled.
    """
    check_runs(runs)
    state = random.getstate()  # a user's policy has the `random` module seeded for each run
    finishes, due = [], _FIRST_FIGURES
    try:
        results = map_jobs(partial(_play_each, trials), range(runs))
        for result in progress(results, runs) if progress else results:
            finishes.append(result)
            if so_far and len(finishes) == due < runs:
                so_far(list(zip(*finishes, strict=True)))
                due *= 2
    finally:
        random.setstate(state)
    return list(zip(*finishes, strict=True))


def _play_each(trials: Sequence[Trial], number: int) -> list[Finish]:
    return [trial.play(number) for trial in trials]
