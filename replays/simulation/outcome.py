"""Each player's chances from a position."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from math import dist, isfinite
from statistics import fmean

from tablelog.domain.data import Json
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.replays.simulation.margins import margin, margin_of_share
from tablelog.replays.simulation.run_rows import run_rows
from tablelog.replays.simulation.trial import Finish, Trial


@dataclass(frozen=True)
class Chances:
    """One player's figures. Each error is half the width of a 95% interval."""

    win: float  # from 0 to 1; a shared win is split
    win_error: float
    mean_score: float
    score_error: float  # infinite, and null in JSON, below five runs

    def as_json(self) -> Json:
        return {key: n if isfinite(n) else None for key, n in asdict(self).items()}


@dataclass(frozen=True)
class Outcome:
    """What came of playing a position out. The same `seed` gives the same figures again."""

    players: Mapping[str, Chances]
    runs: int
    seed: int
    policy: str
    luck: str
    assumptions: tuple[Message, ...]  # what the figures rest on, in sentences
    finishes: Sequence[Finish] = field(repr=False)  # by run
    # If it was asked for: the steps of the run that ended nearest to the mean. Bots made them all.
    typical: tuple[str, ...] | None = None

    @property
    def steps(self) -> int:
        """The moves that were played, in all runs together."""
        return sum(finish.moves for finish in self.finishes)

    def rows(self) -> list[Json]:
        """One for each run: its number `run`, and each player's `score_NAME` and `win_NAME`."""
        return run_rows(list(self.players), self.finishes)

    def as_json(self) -> Json:
        data: Json = {
            "runs": self.runs,
            "seed": self.seed,
            "policy": self.policy,
            "luck": self.luck,
            "players": {name: chances.as_json() for name, chances in self.players.items()},
            "assumptions": list(self.assumptions),
        }
        if self.typical:
            data["typical"] = {"by": "bots", "steps": list(self.typical)}
        return data


def outcome_of(trial: Trial, finishes: Sequence[Finish], typical: bool = False) -> Outcome:
    run = trial.position.run
    players = {}
    for seat, name in enumerate(run.setup.players):
        wins = [finish.wins[seat] for finish in finishes]
        scores = [finish.scores[seat] for finish in finishes]
        if run.finished:
            win_error = score_error = 0.0
        else:
            win_error, score_error = min(margin_of_share(wins), 1), margin(scores)
        players[name] = Chances(fmean(wins), win_error, fmean(scores), score_error)
    steps = None
    if typical:
        steps = _typical_steps(trial, finishes, [own.mean_score for own in players.values()])
    return Outcome(
        players=players,
        runs=len(finishes),
        seed=trial.seed,
        policy=trial.lineup.name,
        luck=trial.luck,
        assumptions=trial.assumptions,
        finishes=finishes,
        typical=steps,
    )


def _typical_steps(
    trial: Trial, finishes: Sequence[Finish], mean_scores: Sequence[float]
) -> tuple[str, ...]:
    nearest = min(range(len(finishes)), key=lambda n: dist(finishes[n].scores, mean_scores))
    position, setup = trial.position, trial.position.run.setup
    return tuple(
        write_event(setup, seen_at_the_time(setup, event, position.viewer))
        for event in trial.events(nearest)
        if isinstance(event, StepEvent)
    )
