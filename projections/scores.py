"""The points of each round and of the end, with their reckoning."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.messages import Message
from tablelog.domain.referee.official_result import Totals
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.effects import Effect
from tablelog.domain.rules.setup import Setup
from tablelog.projections.timeline import Frame, described


class RoundScore(NamedTuple):
    round: int | None  # None for the scoring at the end
    points: Totals  # None where a total before or after it is unknown
    reckoning: list[Message]
    last_frame: int  # its number, from 1


def round_scores(frames: Iterable[tuple[int, Frame]]) -> list[RoundScore]:
    """Each frame comes with its number. The last frame of each round is enough."""
    closing: dict[int | None, tuple[int, Run]] = {
        frame.run.table.round: (number, frame.run) for number, frame in frames
    }
    if not closing or 0 in closing:
        return []
    final_frame, end = max(closing.values(), key=lambda pair: pair[0])
    setup, scoring = end.setup, end.rules.scoring
    sheet = scoring.score_sheet(end.table, end.finished)
    if any(item.facts["round"] is None for item in sheet):
        closing[None] = final_frame, end

    before: Sequence[int | None] = [0 if end.rounds.first == 1 else None] * len(setup.players)
    sheet_errors: Mapping[int, int] = {}
    scores = []
    for round_number, (last_frame, run) in closing.items():
        totals = scoring.totals(run.table, round_number is None)
        if end.omissions.ended_unwritten and not run.table.over:
            totals = [None] * len(totals)
        items = [item for item in sheet if item.facts["round"] == round_number]
        points = _points(setup, before, totals, items, sheet_errors)
        if round_number is not None:
            for seat, (earned, _) in run.sheet.this_round.earned.items():
                points[setup.players[seat]] = earned
        scores.append(RoundScore(round_number, points, reckoning_by_seat(setup, items), last_frame))
        before, sheet_errors = totals, run.sheet.differences
    return scores


def _points(
    setup: Setup,
    before: Sequence[int | None],
    after: Sequence[int | None],
    items: Sequence[Effect],
    sheet_errors: Mapping[int, int],
) -> Totals:
    trusted = {item.player for item in items if item.kind == "trusted"}
    points: Totals = {}
    for seat, (name, old, new) in enumerate(zip(setup.players, before, after, strict=True)):
        if old is None or new is None:
            points[name] = None
        elif name in trusted:
            # A total on trust was added on to the sheet's last one, right or wrong.
            points[name] = new - old - sheet_errors.get(seat, 0)
        else:
            points[name] = new - old
    return points


def reckoning_by_seat(setup: Setup, items: Iterable[Effect]) -> list[Message]:
    """Items of the score sheet in words, in the players' order."""
    in_order = sorted(items, key=lambda item: setup.players.index(item.player or ""))
    return [setup.rules.messages.describe(setup, item) for item in in_order]


def end_scoring(run: Run) -> list[Message]:
    """The points that are added when the game is over, which no step's effects hold."""
    if not run.finished:
        return []
    during_play = run.rules.scoring.score_sheet(run.table, False)
    in_all = run.rules.scoring.score_sheet(run.table, True)
    return described(run.setup, in_all[len(during_play) :])
