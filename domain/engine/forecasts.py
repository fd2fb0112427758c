"""Winning chances from a position, by playing to the round's end or further."""

from typing import final

from mypy_extensions import i64

from tablelog.domain.engine.playouts import Playouts
from tablelog.domain.engine.prospects import Prospects
from tablelog.domain.engine.state import State
from tablelog.domain.engine.tallies import Tally


@final
class Forecaster:
    """For the positions of one round, all played out with one seed."""

    def __init__(self, further_rounds: i64) -> None:
        self._further_rounds = further_rounds
        # From neighbouring positions, most runs end the round alike, and so would go on alike.
        # The expected scores and the penalties tell one such end from another.
        self._known: dict[tuple[float, ...], list[float]] = {}

    def tally(
        self, playouts: Playouts, prospects: Prospects, made: i64, wins: list[Tally], runs: i64
    ) -> None:
        """Adds so many new runs to each seat's chances. `made` decisions of the round are past."""
        first = wins[0].count
        for run in range(first, first + runs):
            state = playouts.start(run)
            if not state.over:
                playouts.play_round(state, made)
            prospects.weigh_with_wins(state)
            if self._further_rounds and not state.is_finished():
                self._play_on(playouts, prospects, state, run)
            for seat in range(len(wins)):
                wins[seat].add(prospects.wins[seat])

    def _play_on(self, playouts: Playouts, prospects: Prospects, state: State, run: i64) -> None:
        """Leaves the chances after the further rounds in `prospects`."""
        end = (float(run), *prospects.scores, *prospects.penalties)
        if end not in self._known:
            for _ in range(min(self._further_rounds, state.last_round - state.round)):
                playouts.play_round(state)
            prospects.weigh_with_wins(state)
            self._known[end] = list(prospects.wins)
        for seat, win in enumerate(self._known[end]):
            prospects.wins[seat] = win
