"""Each player's chances from a position."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from math import dist, isfinite
from statistics import fmean

from tablelog.domain.data import Json
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.rules.policies import GREEDY
from tablelog.replays.position import Position
from tablelog.replays.simulation.knowledge import seen_by
from tablelog.replays.simulation.margins import margin, margin_of_share
from tablelog.replays.simulation.policies import Lineup, Policies
from tablelog.replays.simulation.trial import SAME, Finish, Trial, chosen_seed, play_all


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
    assumptions: tuple[str, ...]  # what the figures rest on, in sentences
    # If it was asked for: the steps of the run that ended nearest to the mean. Bots made them all.
    typical: tuple[str, ...] | None = None

    def as_json(self) -> Json:
        players = {name: chances.as_json() for name, chances in self.players.items()}
        settings = {"runs": self.runs, "seed": self.seed, "policy": self.policy, "luck": self.luck}
        typical = {"typical": {"by": "bots", "steps": list(self.typical)}} if self.typical else {}
        return {**settings, "players": players, "assumptions": list(self.assumptions), **typical}


def simulate(
    position: Position,
    *,
    runs: int = 1000,
    seed: int | None = None,
    policy: Policies = GREEDY,
    luck: str = SAME,
    seat: str | None = None,
    cores: int | None = None,
    typical: bool = False,
) -> Outcome:
    """Let bots play a position to the end, `runs` times.

    `policy` is "planner", "greedy", "random", a function `policy(view, moves) -> move`, a
    `PositionPolicy`, or a mapping from players to these. `luck` is "same" for the recorded later
    deals and markets, or "new". With a `seat`, the cards that this player had not seen are
    redrawn for each run. With `typical`, the outcome has one line that bots played.

    Built-in policies use all cores. A function runs in this process, unless `cores` is given.
    Raises `PolicyError` if it fails or returns no legal move.
    """
    setup = position.run.setup
    position = seen_by(position, position.viewer)
    if seat is not None:
        position = seen_by(position, setup.seat(seat))
    trial = Trial(position, Lineup(setup, policy), luck, chosen_seed(seed))
    if cores is None and not trial.lineup.built_in:
        cores = 1
    return summary(trial, play_all([trial], runs, cores, None)[0], typical)


def summary(trial: Trial, finishes: Sequence[Finish], typical: bool = False) -> Outcome:
    run, players = trial.position.run, {}
    for seat, name in enumerate(run.setup.players):
        wins, scores = [e.wins[seat] for e in finishes], [e.scores[seat] for e in finishes]
        errors = (0.0, 0.0) if run.finished else (min(margin_of_share(wins), 1), margin(scores))
        players[name] = Chances(fmean(wins), errors[0], fmean(scores), errors[1])
    policy = trial.lineup.name
    line = (
        _typical(trial, finishes, [own.mean_score for own in players.values()]) if typical else None
    )
    return Outcome(players, len(finishes), trial.seed, policy, trial.luck, trial.assumptions, line)


def _typical(trial: Trial, finishes: Sequence[Finish], means: Sequence[float]) -> tuple[str, ...]:
    number = min(range(len(finishes)), key=lambda n: dist(finishes[n].scores, means))
    position, setup = trial.position, trial.position.run.setup
    steps = (
        e for e in trial.played(number).events[len(position.past) :] if isinstance(e, StepEvent)
    )
    return tuple(
        write_event(setup, seen_at_the_time(setup, step, position.viewer)) for step in steps
    )
