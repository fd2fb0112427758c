"""`tablelog.simulate`."""

from __future__ import annotations

from tablelog.domain.rules.policies import GREEDY
from tablelog.replays.position import Position
from tablelog.replays.simulation.knowledge import seen_by
from tablelog.replays.simulation.outcome import Outcome, outcome_of
from tablelog.replays.simulation.policies import Lineup, Policies
from tablelog.replays.simulation.trial import SAME, Trial, chosen_seed, play_all
from tablelog.service.workers import Workers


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

    Built-in policies use all cores, unless the work is short. A function runs in this process,
    unless `cores` is given. Raises `PolicyError` if it fails or returns no legal move.
    """
    setup = position.run.setup
    position = seen_by(position, position.viewer)
    if seat is not None:
        position = seen_by(position, setup.seat(seat))
    lineup = Lineup(setup, policy)
    trial = Trial(position, lineup, luck, chosen_seed(seed))
    if cores is None and not lineup.built_in:
        cores = 1
    with Workers(cores) as workers:
        (finishes,) = play_all([trial], runs, workers.map)
    return outcome_of(trial, finishes, typical)
