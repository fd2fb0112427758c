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

from tablelog.domain.engine.tallies import Gain
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.policies import engine_seed
from tablelog.replays.reviews.recorded_steps import recorded_steps
from tablelog.replays.reviews.weighing import Weighing
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import bot_game
from tablelog.service.headers import new_header
from tablelog.service.workers import Workers

NAMES = ("Ada", "Ben", "Cleo", "Dev")
# The runs for every move, and for the reference.
RUNS = {"divinare": (200, 2000), "spyrium": (40, 600)}
FINALISTS = PLANTED = 3


def worth_of(reference, moves, runs):
    gains = list(map(Gain, moves))
    reference.tallier.tally_gains(reference.seat, reference.played, gains, runs)
    return {gain.move: gain.points.mean() for gain in gains}


def trial(game, number):
    """The loss of each move that was tried, the best first, and whether it was marked."""
    header, luck = new_header(game, NAMES), Random(number)
    judgement = Judgement(bot_game(header, Lineup(header.setup), f"benchmark {number}"))
    decisions = [step for step in recorded_steps(judgement) if not step.event.CHANCE]
    while True:
        step = luck.choice(decisions)
        reference = Weighing(step, engine_seed(f"reference {number}"))
        if len(reference.moves) > 1:
            break
    few, many = RUNS[game]
    rough = worth_of(reference, reference.moves.values(), few)
    moves = sorted(rough, key=rough.get, reverse=True)
    planted = luck.sample(moves[1:], min(PLANTED, len(moves) - 1))
    worth = worth_of(reference, dict.fromkeys(moves[:FINALISTS] + planted), many)
    best, rules = max(worth, key=worth.get), header.setup.rules

    def is_marked(move):
        played = step._replace(event=rules.bridge.step_of(reference.before, move))
        weighing = Weighing(played, engine_seed(f"review {number}"))
        return weighing.loss(rules.bots.REVIEW_RUNS).better is not None

    return [
        (worth[best] - worth[move], is_marked(move)) for move in dict.fromkeys([best, *planted])
    ]


def measure(game, decisions):
    with Workers() as workers:
        trials = list(workers.map(lambda number: trial(game, number), range(decisions)))
    print(f"{game}: best move marked in {sum(t[0][1] for t in trials)} of {decisions} decisions")
    planted = [tried for found in trials for tried in found[1:]]
    for least, below in ((0, 0.5), (0.5, 1), (1, 1.5), (1.5, 2), (2, 3), (3, 4), (4, 6), (6, 99)):
        marked = [was_marked for loss, was_marked in planted if least <= loss < below]
        print(f"  loss of {least} to {below} points: {sum(marked)} of {len(marked)} marked")


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 300)
