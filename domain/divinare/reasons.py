"""Why one move is better than another: where its runs gain most, and how that comes about."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from operator import sub
from typing import NamedTuple

from tablelog.domain.divinare.board_reasons import BoardComparison
from tablelog.domain.divinare.engine.movements import cards_of, spot_of
from tablelog.domain.divinare.engine.piles import COLOURS, count_of
from tablelog.domain.messages import Message
from tablelog.domain.rules.bridge import Comparison, Explanation

_WORTH_SAYING = 0.2  # points of lead
_CLEAR = 2.0  # standard errors, for a second reason
_SPREAD_OUT = Message(
    "No one token decides it: the gain comes from small differences on the boards."
)


class _Gain(NamedTuple):
    """What the better move does to one token, in points of the mover's lead."""

    board: BoardComparison
    seat: int
    by_run: Sequence[float]

    @property
    def mean(self) -> float:
        return sum(self.by_run) / len(self.by_run)

    def is_clear(self) -> bool:
        mean = self.mean
        error = sqrt(sum((gain - mean) ** 2 for gain in self.by_run)) / len(self.by_run)
        return mean >= max(_WORTH_SAYING, _CLEAR * error)


def explain(comparison: Comparison) -> Explanation:
    gains = _gains(comparison)
    if comparison.deciding_runs and (gamble := _gamble(gains, comparison.deciding_runs)):
        return gamble
    first, *others = sorted(gains, key=lambda gain: -gain.mean)
    if first.mean < _WORTH_SAYING:
        return _to_the_scoring([_SPREAD_OUT], _best_run(comparison))
    why = [first.board.reason(first.seat)]
    if others[0].is_clear():
        why.append(others[0].board.reason(others[0].seat))
    return _to_the_scoring(why, _telling_run(first))


def _to_the_scoring(why: Sequence[Message], run: int) -> Explanation:
    """Only the round's scoring shows what a token was worth."""
    return Explanation(why, run, lambda state: state.over)


def _gamble(gains: Sequence[_Gain], deciding_runs: Sequence[int]) -> Explanation | None:
    """The ending that gains most in the runs which only the better move wins."""
    runs_by_ending = defaultdict(list)
    for number, gain in enumerate(gains):
        for run in deciding_runs:
            if gain.by_run[run] > 0:
                better = gain.board.better
                runs_by_ending[number, better.counts[run], better.spots[gain.seat][run]].append(run)
    if not runs_by_ending:
        return None

    def total(ending: tuple[int, int, int]) -> float:
        return sum(gains[ending[0]].by_run[run] for run in runs_by_ending[ending])

    ending = max(runs_by_ending, key=total)
    gain, run = gains[ending[0]], runs_by_ending[ending][0]
    return _to_the_scoring([gain.board.deciding_ending(gain.seat, run)], run)


def _gains(comparison: Comparison) -> list[_Gain]:
    """On the boards where the two moves differ."""
    played, better, seats = comparison.played, comparison.better, comparison.before.seats
    gains = []
    for colour in range(COLOURS):
        cards = count_of(cards_of(played), colour), count_of(cards_of(better), colour)
        if cards[0] == cards[1] and (not cards[0] or spot_of(played) == spot_of(better)):
            continue
        board = BoardComparison(comparison, colour)
        for seat in range(seats):
            share = 1 if seat == comparison.seat else -1 / (seats - 1)
            changes = map(sub, board.better.points[seat], board.played.points[seat])
            gains.append(_Gain(board, seat, [share * change for change in changes]))
    return gains


def _telling_run(gain: _Gain) -> int:
    """One of the runs that gain, with the ending that adds most to the gain."""
    better = gain.board.better
    endings = list(zip(better.counts, better.spots[gain.seat], strict=True))
    totals = dict.fromkeys(endings, 0.0)
    for ending, points in zip(endings, gain.by_run, strict=True):
        totals[ending] += points
    telling = max(totals, key=totals.__getitem__)
    runs = [run for run, ending in enumerate(endings) if ending == telling]
    return max(runs, key=gain.by_run.__getitem__)


def _best_run(comparison: Comparison) -> int:
    pairs = zip(comparison.after_better, comparison.after_played, strict=True)
    gains = [
        better.score(comparison.seat) - played.score(comparison.seat) for better, played in pairs
    ]
    return gains.index(max(gains))
