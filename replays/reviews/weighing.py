"""Weighs one decision: races the likely moves, then measures the winner against the one played."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import inf
from operator import sub
from random import Random
from statistics import fmean
from typing import NamedTuple

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.policies import PLANNER
from tablelog.replays.position import Position
from tablelog.replays.simulation.margins import margin
from tablelog.replays.simulation.playout import Playout
from tablelog.replays.simulation.policies import Lineup

CONFIDENCE = 0.99  # a game has some fifty decisions, so 95% would mark one by chance
OTHERS = "others"  # the key, among the parts of a lead, of the other players' average
# Each heat's share of the runs, and how many of the other moves may go on from it.
_HEATS = ((0.1, 3), (0.2, 1))

Parts = Mapping[str, float]  # points, by where they come from


class Loss(NamedTuple):
    better: StepEvent
    points: float
    margin: float
    parts: Parts
    line: Sequence[StepEvent]  # a typical way in which the round goes on after the better move


def _without_rivals(reading: Run) -> Run:
    run = reading.copy()
    run.other_readings = ()
    return run


def lead(run: Run, seat: int) -> Parts:
    """At a round's end: the seat's worth, less the others' average."""
    worth = [run.rules.bot.worth(run.table, other) for other in range(len(run.setup.players))]
    own = worth.pop(seat)
    return {**own, OTHERS: -fmean([sum(other.values()) for other in worth])}


class Weighing:
    """`position` holds only what the player had seen. Refuses if the step cannot be weighed."""

    def __init__(self, position: Position, played: StepEvent, seed: str) -> None:
        assert played.seat is not None
        run = position.run.copy()
        if faults := run.copy().take(played):
            raise TablelogError(Message("the step breaks the rule {rule}", rule=faults[0].rule))
        self.run = run
        self.seat = played.seat
        self.seed = seed
        self.bot = run.rules.bot
        self.lineup = Lineup(run.setup, {run.setup.players[self.seat]: PLANNER})
        # The step itself may tell how the unknown ones above it are to be read.
        readings = (run, *run.other_readings)
        fitting = next(each for each in readings if not _without_rivals(each).take(played))
        run.table = self.bot.facing(fitting.table, played)
        run.other_readings = ()
        self._draw_table = self.bot.worlds(run.table)
        self.played = run.rules.moves.portable(played)

    def alternatives(self) -> list[tuple[float, StepEvent]]:
        """The other legal moves, the likeliest first, each with how much higher it is rated."""
        rated = self.bot.plan(self.run.table, self.seat, True)
        own = next((worth for worth, step in rated if step == self.played), -inf)
        others = [(worth - own, step) for worth, step in rated if step != self.played]
        return sorted(others, key=lambda pair: -pair[0])

    def _shortlist(self) -> list[StepEvent]:
        """The likeliest moves are often all alike, so the likeliest of each kind joins them."""
        moves = [step for above, step in self.alternatives() if above >= self.bot.PROMISING]
        of_each_kind = {type(step): step for step in reversed(moves)}
        return [*moves[: self.bot.LIKELIEST], *of_each_kind.values()]

    def _played_out(self, step: StepEvent, number: int) -> Playout:
        run, seed = self.run.copy(), f"{self.seed} run {number}"
        if self._draw_table:
            run.table = self._draw_table(Random(seed))
        run.rules.effects.apply(run.table, step, None)
        playout = Playout(run, self.lineup, seed, {})
        if not run.table.over:
            playout.play_round()
        return playout

    def _leads_in_parts(self, step: StepEvent, numbers: range) -> list[Parts]:
        return [lead(self._played_out(step, number).run, self.seat) for number in numbers]

    def leads(self, step: StepEvent, numbers: range) -> list[float]:
        return [sum(parts.values()) for parts in self._leads_in_parts(step, numbers)]

    def loss(self, runs: int) -> Loss | None:
        """None unless another move is better by more than noise, and by enough to matter."""
        better, used = self._race(runs)
        if better is None:
            return None
        # On fresh runs: those that picked the winner would flatter it.
        gains: list[float] = []
        parts: dict[str, float] = defaultdict(float)
        for stop in (runs // 3, runs, 3 * runs):
            numbers = range(used + len(gains), used + stop)
            better_leads = self._leads_in_parts(better, numbers)
            played_leads = self._leads_in_parts(self.played, numbers)
            for ours, theirs in zip(better_leads, played_leads, strict=True):
                gains.append(sum(ours.values()) - sum(theirs.values()))
                for part, points in ours.items():
                    parts[part] += points - theirs[part]
            # Only a close call gets more runs, so that another seed decides it alike.
            above = fmean(gains) - self.bot.COSTLY if gains else 0
            if abs(above) > margin(gains) and (above < 0 or stop >= runs):
                break
        points, noise = fmean(gains), margin(gains, CONFIDENCE)
        if points <= noise or points < self.bot.COSTLY:
            return None
        typical = min(range(len(gains)), key=lambda number: abs(gains[number] - points))
        events = self._played_out(better, used + typical).events
        steps = [event for event in events if isinstance(event, StepEvent)]
        mean_parts = {part: total / len(gains) for part, total in parts.items()}
        return Loss(better, points, noise, mean_parts, steps)

    def _race(self, runs: int) -> tuple[StepEvent | None, int]:
        """The best other move, if one may be better than the played move, and the runs spent."""
        gains: dict[StepEvent, list[float]] = {step: [] for step in self._shortlist()}
        used = 0
        for share, survivors in _HEATS:
            if not gains:
                break
            numbers = range(used, used + max(round(runs * share), 1))
            used = numbers.stop
            baseline = self.leads(self.played, numbers)
            for step, found in gains.items():
                found += map(sub, self.leads(step, numbers), baseline)
            ranked = sorted(gains.items(), key=lambda item: -fmean(item[1]))
            gains = dict([item for item in ranked if self._may_matter(item[1])][:survivors])
        return next((step for step, found in gains.items() if fmean(found) > 0), None), used

    def _may_matter(self, gains: Sequence[float]) -> bool:
        return fmean(gains) + margin(gains, 0.9) >= self.bot.COSTLY
