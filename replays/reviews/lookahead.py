"""The bots by which a review looks from a position to the end of its round."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.engine.playouts import Playouts
from tablelog.domain.engine.prospects import Prospects
from tablelog.domain.events.rulings import Adjust, Forfeit
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.setup import Setup

_FORFEIT = -1e6  # points, so many that the player never wins


def playouts_from(run: Run, seed: int) -> Playouts:
    """By the default policy and with new luck, as a mark's check has them.

    Raises `UnsettledError` if the record leaves too much of the position unknown.
    """
    run.setup.check_playable()
    bots = [run.rules.bots.greedy(run.setup)] * len(run.setup.players)
    return Playouts(run.rules.bridge.worlds(run.table, {}), bots, seed)


def prospects_under(setup: Setup, penalties: Sequence[Adjust | Forfeit] = ()) -> Prospects:
    prospects = Prospects(setup.rules.bots.rater(setup), len(setup.players))
    for ruling in penalties:
        points = ruling.points if isinstance(ruling, Adjust) else _FORFEIT
        prospects.penalties[ruling.seat] += points
    return prospects
