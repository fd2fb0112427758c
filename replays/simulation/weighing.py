"""Weighs one decision: races the likely moves, then measures the winner against the one played."""

from __future__ import annotations

from collections.abc import Sequence
from operator import sub
from random import Random
from statistics import fmean
from typing import NamedTuple

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Step
from tablelog.projections.run import Run
from tablelog.replays.scene import Scene
from tablelog.replays.simulation.margins import margin
from tablelog.replays.simulation.playout import Playout
from tablelog.replays.simulation.policies import Lineup

CONFIDENCE = 0.99  # a game has some fifty decisions, so 95% would mark one by chance
_LIKELIEST = 6
# Each heat's share of the runs, and how many rivals of the played move may go on from it.
_HEATS = ((0.1, 3), (0.2, 2), (0.3, 1))


class Loss(NamedTuple):
    better: Step
    points: float
    margin: float


def _alone(reading: Run) -> Run:
    run = reading.copy()
    run.rivals = ()
    return run


class Weighing:
    """`scene` holds only what the player had seen. Refuses if the step cannot be weighed."""

    def __init__(self, scene: Scene, played: Step, seed: str) -> None:
        assert played.seat is not None
        self.seat, self.played, self.seed = played.seat, played, seed
        run = self.run = scene.run.copy()
        rules = run.rules
        self.bot, self.lineup = rules.bot, Lineup(run.setup)
        if faults := run.copy().take(played):
            raise TablelogError(f"the step breaks the rule {faults[0].rule}")
        # The step itself may tell how the unknown ones above it are to be read.
        fitting = (r for r in (run, *run.rivals) if not _alone(r).take(played))
        run.table, run.rivals = self.bot.facing(next(fitting).table, played), ()
        self._draw = self.bot.worlds(run.table)
        for seat, total in enumerate(rules.scoring.totals(run.table, False)):
            if total is None:  # the same for every move, so it drops out of the loss
                rules.partial.trust_total(run.table, seat, 0)
        self.played = rules.moves.portable(played)

    def rivals(self) -> list[Step]:
        """The other legal moves, the likeliest first."""
        rated = self.bot.rate(self.run.table, self.seat, True)
        return [s for _, s in sorted(rated, key=lambda pair: -pair[0]) if s != self.played]

    def _shortlist(self) -> list[Step]:
        """The likeliest rivals are often all alike, so the likeliest of each kind joins them."""
        rivals = self.rivals()
        of_each_kind = {type(step): step for step in reversed(rivals)}
        return [*rivals[:_LIKELIEST], *of_each_kind.values()]

    def leads(self, step: Step, numbers: range) -> list[float]:
        """For each of these runs: the seat's points after the step, less the others' average."""
        found = []
        for number in numbers:
            run, seed = self.run.copy(), f"{self.seed} run {number}"
            if self._draw:
                run.table = self._draw(Random(seed))
            run.rules.effects.apply(run.table, step, None)
            playout = Playout(run, self.lineup, seed, {})
            if not self.bot.ROUNDS_APART:
                playout.finish()
            elif not run.table.over:
                playout.play_round()
            scores = [score or 0 for score in run.scores()]
            found.append(scores.pop(self.seat) - sum(scores) / len(scores))
        return found

    def loss(self, runs: int) -> Loss | None:
        """None unless another move is better by more than noise, and by enough to matter."""
        better, used = self._race(runs)
        if better is None:
            return None
        # On fresh runs: those that picked the winner would flatter it.
        gains: list[float] = []
        for start, stop in ((0, runs // 3), (runs // 3, runs)):
            numbers = range(used + start, used + stop)
            gains += map(sub, self.leads(better, numbers), self.leads(self.played, numbers))
            if gains and fmean(gains) < self.bot.COSTLY * (stop / runs):
                return None
        points, noise = fmean(gains), margin(gains, CONFIDENCE)
        return Loss(better, points, noise) if points > noise else None

    def _race(self, runs: int) -> tuple[Step | None, int]:
        """The best rival, if one may be better than the played move, and the runs spent."""
        gains: dict[Step, list[float]] = {step: [] for step in self._shortlist()}
        used = 0
        for share, places in _HEATS:
            if not gains:
                break
            numbers = range(used, used := used + max(round(runs * share), 1))
            baseline = self.leads(self.played, numbers)
            for step, found in gains.items():
                found += map(sub, self.leads(step, numbers), baseline)
            ranked = sorted(gains.items(), key=lambda item: -fmean(item[1]))
            gains = dict([item for item in ranked if self._may_matter(item[1])][:places])
        return next((step for step, found in gains.items() if fmean(found) > 0), None), used

    def _may_matter(self, gains: Sequence[float]) -> bool:
        return fmean(gains) + margin(gains, 0.9) >= self.bot.COSTLY
