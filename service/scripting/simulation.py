"""`tablelog.simulate` and `tablelog.whatif`."""

from __future__ import annotations

import os

from tablelog.domain.rules.policies import GREEDY
from tablelog.replays.moves import Move
from tablelog.replays.position import Position
from tablelog.replays.simulation.knowledge import seen_by
from tablelog.replays.simulation.outcome import Outcome, outcome_of
from tablelog.replays.simulation.policies import Lineup, Policies
from tablelog.replays.simulation.trial import SAME, Trial, chosen_seed, play_all
from tablelog.replays.simulation.whatif import WhatIf, what_if
from tablelog.service.other_edition import position_under
from tablelog.service.workers import Workers


def simulate(
    position: Position,
    *,
    runs: int = 1000,
    seed: int | None = None,
    policy: Policies = GREEDY,
    luck: str = SAME,
    seat: str | None = None,
    edition: str | os.PathLike[str] | None = None,
    cores: int | None = None,
    typical: bool = False,
) -> Outcome:
    """Let bots play a position to the end, `runs` times.

    `policy` is "greedy", "planner", "search", "random", a function `policy(view, moves) -> move`,
    a `PositionPolicy`, or a mapping from players to these. `luck` is "same" for the recorded later
    deals and markets, or "new". With a `seat`, the cards that this player had not seen are
    redrawn for each run. With an `edition`, a shipped one or a file, the position stays as it
    arose and that edition's figures hold from there on. With `typical`, the outcome has one line
    that bots played.

    Built-in policies use all cores, unless the work is short. A function runs in this process,
    unless `cores` is given. Raises `PolicyError` if it fails or returns no legal move.
    """
    position = _start(position, seat, edition)
    lineup = Lineup(position.run.setup, policy)
    trial = Trial(position, lineup, luck, chosen_seed(seed))
    with workers_for(lineup, cores) as workers:
        (finishes,) = play_all([trial], runs, workers.map)
    return outcome_of(trial, finishes, typical)


def whatif(
    position: Position,
    *moves: Move | str,
    runs: int = 1000,
    seed: int | None = None,
    policy: Policies = GREEDY,
    luck: str = SAME,
    seat: str | None = None,
    edition: str | os.PathLike[str] | None = None,
    cores: int | None = None,
    typical: bool = False,
) -> WhatIf:
    """Play out these moves and the one really made, on the same random numbers.

    The settings are those of `simulate`. Under an `edition`, both moves are made at its prices.
    Raises `IllegalMoveError`.
    """
    position = _start(position, seat, edition)
    lineup = Lineup(position.run.setup, policy)
    with workers_for(lineup, cores) as workers:
        return what_if(
            position,
            [str(move) for move in moves],
            lineup,
            runs=runs,
            seed=chosen_seed(seed),
            luck=luck,
            typical=typical,
            map_jobs=workers.map,
        )


def workers_for(lineup: Lineup, cores: int | None) -> Workers:
    """A user's function may store things, so it stays in this process unless cores are named."""
    return Workers(1 if cores is None and not lineup.built_in else cores)


def _start(
    position: Position, seat: str | None, edition: str | os.PathLike[str] | None
) -> Position:
    position = seen_by(position, position.viewer)
    if seat is not None:
        position = seen_by(position, position.run.setup.seat(seat))
    return position_under(position, os.fspath(edition)) if edition else position
