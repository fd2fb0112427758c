"""Each run of a simulation as a flat row."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.data import Json
from tablelog.replays.simulation.trial import Finish


def run_rows(players: Sequence[str], finishes: Sequence[Finish]) -> list[Json]:
    scores = [f"score_{name}" for name in players]
    wins = [f"win_{name}" for name in players]
    return [
        {
            "run": number,
            **dict(zip(scores, finish.scores, strict=True)),
            **dict(zip(wins, finish.wins, strict=True)),
        }
        for number, finish in enumerate(finishes, 1)
    ]
