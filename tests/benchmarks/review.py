"""What size of blunder a review finds, and how often it marks a best move.

    python -m tests.benchmarks.review GAME [DECISIONS]

Each decision is drawn from a `greedy` game of its own. All its legal moves get a few runs; the
best few of them, and three picked at random, then get many fresh ones, which give the reference:
the best move, and each other's loss. The review is shown the best and each of the three as the
move played, on yet other random numbers. So "best" means best by the review's own measure: this
is the error of its search, not of its bots.
"""

import sys
from random import Random
from statistics import fmean

from tablelog.domain.events.lines import StepEvent
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.position import position_at
from tablelog.replays.reviews.weighing import Weighing
from tablelog.replays.simulation.knowledge import seen_by
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import bot_game
from tablelog.service.headers import new_header
from tablelog.service.workers import Workers

NAMES = ("Ada", "Ben", "Cleo", "Dev")
# The runs for every move, and for the reference.
RUNS = {"divinare": (60, 600), "spyrium": (4, 60)}
FINALISTS = PLANTED = 3


def trial(game: str, number: int) -> list[tuple[float, bool]]:
    """The loss of each move that was tried, the best first, and whether it was marked."""
    header, luck = new_header(game, NAMES), Random(number)
    judgement = Judgement(bot_game(header, Lineup(header.setup), f"benchmark {number}"))
    moves: list[StepEvent] = []
    while len(moves) < 2:
        index = luck.randrange(len(judgement.line_of_play.moments))
        step = judgement.line_of_play.moments[index].event
        if isinstance(step, StepEvent) and not step.CHANCE and step.seat is not None:
            position = seen_by(position_at(judgement, index), step.seat)
            reference = Weighing(position, step, f"reference {number}")
            moves = [step, *(other for _, other in reference.alternatives())]
    few, many = RUNS[game]
    moves.sort(key=lambda move: -fmean(reference.leads(move, range(few))))
    planted = luck.sample(moves[1:], min(PLANTED, len(moves) - 1))
    worth = {
        move: fmean(reference.leads(move, range(few, few + many)))
        for move in dict.fromkeys(moves[:FINALISTS] + planted)
    }
    best, runs = max(worth, key=worth.__getitem__), reference.bot.REVIEW_RUNS
    return [
        (worth[best] - worth[move], bool(Weighing(position, move, f"review {number}").loss(runs)))
        for move in dict.fromkeys([best, *planted])
    ]


def measure(game: str, decisions: int) -> None:
    with Workers() as workers:
        trials = list(workers.map(lambda number: trial(game, number), range(decisions)))
    print(f"{game}: best move marked in {sum(t[0][1] for t in trials)} of {decisions} decisions")
    planted = [tried for found in trials for tried in found[1:]]
    for least, below in ((0, 0.5), (0.5, 1), (1, 1.5), (1.5, 2), (2, 3), (3, 4), (4, 6), (6, 99)):
        marked = [was_marked for loss, was_marked in planted if least <= loss < below]
        print(f"  loss of {least} to {below} points: {sum(marked)} of {len(marked)} marked")


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 100)
