"""The points of each round, and their reckoning."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.referee.official_result import Totals
from tablelog.domain.referee.run import Run
from tablelog.projections.timeline import Frame


class RoundScore(NamedTuple):
    round: int | None  # None for the scoring at the end
    points: Totals  # None where a total before or after it is unknown
    reckoning: list[str]
    last: int  # the number of its last frame, from 1


def round_scores(frames: Iterable[tuple[int, Frame]]) -> list[RoundScore]:
    """Each frame comes with its number."""
    closing = {frame.run.table.round: (n, frame.run) for n, frame in frames}
    if not closing or 0 in closing:
        return []
    final, end = max(closing.values(), key=lambda pair: pair[0])
    setup, scoring = end.setup, end.rules.scoring
    sheet = scoring.score_sheet(end.table, end.finished)
    before: Sequence[int | None] = [0 if end.first_round == 1 else None] * len(setup.players)
    errors: Mapping[int, int] = {}
    found = []

    def add(number: int | None, run: Run, last: int) -> None:
        nonlocal before, errors
        totals = scoring.totals(run.table, number is None)
        if end.ended_unwritten and not run.table.over:
            totals = [None] * len(totals)
        points = [
            None if a is None or b is None else b - a for a, b in zip(before, totals, strict=True)
        ]
        # A total on trust was added on to the sheet's last one, right or wrong.
        trusted = {i.player for i in sheet if i.kind == "trusted" and i.facts["round"] == number}
        for seat, name in enumerate(setup.players):
            if name in trusted and (own := points[seat]) is not None:
                points[seat] = own - errors.get(seat, 0)
        items = sorted(
            (item for item in sheet if item.facts["round"] == number),
            key=lambda item: setup.players.index(item.player or ""),
        )
        said = [setup.rules.messages.describe(setup, item) for item in items]
        found.append(RoundScore(number, dict(zip(setup.players, points, strict=True)), said, last))
        before, errors = totals, run.sheet.differences

    for number, (last, run) in closing.items():
        add(number, run, last)
    if any(item.facts["round"] is None for item in sheet):
        add(None, end, final)
    return found
