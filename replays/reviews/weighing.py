"""Weighs one decision: races the likely moves, then measures the winner against the one played."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.state import State
from tablelog.domain.engine.tallies import Gain, Tallier
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.referee.run import Run
from tablelog.replays.reviews.grades import LEAST_GRADED
from tablelog.replays.reviews.lookahead import playouts_from, prospects_under
from tablelog.replays.reviews.recorded_steps import RecordedStep
from tablelog.replays.simulation.knowledge import as_known_to
from tablelog.replays.simulation.margins import margin_of
from tablelog.replays.simulation.playout import moves_by_step
from tablelog.replays.simulation.policies import listed_as

CONFIDENCE = 0.99  # a player has some fifty decisions, so 95% would mark one by chance
_LIKELIEST = 6  # how many other moves are tried
_HOPELESS = 1.0  # a move rated so many points below the one played is not tried
# Each heat's share of the runs, and how many of the other moves may go on from it.
_HEATS = ((0.125, 4), (0.125, 3), (0.25, 2), (0.5, 1))
# The runs, as multiples of the usual number, after which the measuring may stop.
_STOPS = (0.25, 0.5, 1, 2, 4)
_SAFER = 0.01  # a move that keeps this much more winning chances is not faulted for its points


class Loss(NamedTuple):
    """Against the best other move. Nothing is lost if none was found to be better."""

    better: int | None = None  # the engine's move, if the loss is to be marked
    points: float = 0
    margin: float = 0
    wins: float = 0
    win_margin: float = 0
    wins_left: float = 0  # the player's winning chances after the move played


def faced(step: RecordedStep, seat: int) -> Run:
    """What the player knew at the step. Refuses if the step cannot be weighed."""
    # The step itself may tell how the unknown ones above it are to be read.
    for reading in (step.before, *step.before.other_readings):
        run = as_known_to(reading, seat)
        if not run.copy().take(step.event):
            run.table = run.rules.bridge.facing(run.table, step.event)
            return run
    raise TablelogError(Message("the step breaks a rule"))


class Weighing:
    """Raises a `TablelogError` that says why, if the decision cannot be weighed."""

    def __init__(self, step: RecordedStep, seed: int) -> None:
        assert step.event.seat is not None
        self.seat = step.event.seat
        self.run = run = faced(step, self.seat)
        self.playouts = playouts_from(run, seed)
        self.before = self.playouts.start(0).copy()
        self.moves = moves_by_step(run.setup, self.before, self.seat)
        played = listed_as(run, step.event, self.moves)
        if played is None:
            raise TablelogError(Message("the record does not say which move was made"))
        self.played = self.moves[played]
        self._prospects = prospects_under(run.setup, step.penalties)
        self.tallier = Tallier(self.playouts, self._prospects)
        self._costly = run.rules.bots.COSTLY

    def loss(self, runs: int) -> Loss:
        rival = self._race(runs)
        if rival is None:
            return Loss()
        # On fresh runs: those that picked the winner would flatter it.
        gain = Gain(rival)
        for stop in _STOPS:
            self._tally([gain], max(round(stop * runs) - gain.points.count, 1))
            # Only a close call gets more runs, so that another seed decides it alike.
            least, most = self._bounds(gain, 0.9)
            if most < 1 or (least >= 1 and stop >= 1):
                break
        margin, win_margin = margin_of(gain.points, CONFIDENCE), margin_of(gain.wins, CONFIDENCE)
        points, wins, left = gain.points.mean(), gain.wins.mean(), gain.wins_without.mean()
        return self.judged(Loss(rival, points, margin, wins, min(win_margin, 1), left))

    def judged(self, measured: Loss) -> Loss:
        """Without its better move, unless it is large and sure enough to be marked."""
        _, points, margin, wins, win_margin, _ = measured
        if wins < -_SAFER:
            return Loss()
        costs_points = points > margin and points >= self._costly
        costs_chances = wins > win_margin and wins >= LEAST_GRADED
        better = measured.better if costs_points or costs_chances else None
        return measured._replace(better=better, wins=max(wins, 0))

    def standing(self, end: State) -> tuple[float, float]:
        """The player's lead in points, and their winning chances, at a round's end."""
        self._prospects.weigh_with_wins(end)
        return self._prospects.lead(self.seat), self._prospects.wins[self.seat]

    def worth(self, points: float, wins: float) -> float:
        """Points and winning chances together, each in units of the least loss that is marked."""
        return points / self._costly + wins / LEAST_GRADED

    def _shortlist(self) -> list[int]:
        rated = Moves()
        self.run.rules.bots.rater(self.run.setup).rate(self.before, self.seat, rated, True)
        ratings = dict(zip(rated.as_list(), rated.ratings, strict=False))
        least = ratings.pop(self.played) - _HOPELESS
        hopeful = [move for move, rating in ratings.items() if rating >= least]
        return sorted(hopeful, key=lambda move: -ratings[move])[:_LIKELIEST]

    def _race(self, runs: int) -> int | None:
        """The best other move, if one may be better than the played move."""
        gains = list(map(Gain, self._shortlist()))
        for share, survivors in _HEATS:
            if not gains or (len(gains) == 1 and gains[0].points.count):
                break
            self._tally(gains, max(round(runs * share), 1))
            gains.sort(key=lambda gain: -self.worth(gain.points.mean(), gain.wins.mean()))
            gains = [gain for gain in gains if self._bounds(gain, 0.9)[1] >= 1][:survivors]
        return gains[0].move if gains else None

    def _tally(self, gains: list[Gain], runs: int) -> None:
        self.tallier.tally_gains(self.seat, self.played, gains, runs)

    def _bounds(self, gain: Gain, confidence: float) -> tuple[float, float]:
        """Of its size in points or winning chances, where 1 is the least loss that is marked."""
        least = most = -inf
        for tally, unit in ((gain.points, self._costly), (gain.wins, LEAST_GRADED)):
            margin = margin_of(tally, confidence)
            least = max(least, (tally.mean() - margin) / unit)
            most = max(most, (tally.mean() + margin) / unit)
        return least, most
