"""Fits the weights of Divinare's ratings by self-play, starting from the present ones.

Each trial nudges all weights at once, and plays the nudge against its opposite on the same deals.

python -m tests.benchmarks.fit_divinare [STEPS]
"""

import sys
from random import Random
from statistics import fmean

from tablelog.domain.divinare import bridge
from tablelog.domain.divinare.engine.ratings import ROW, WAVER, DivinareRater
from tablelog.domain.divinare.engine.weights import WEIGHTS
from tablelog.domain.engine.bots import RatingBot
from tablelog.domain.engine.playouts import Playouts
from tests.domain.building import header, judge

TRIALS = 300  # for each step
GAMES = 12  # for each side of a trial
NUDGE = 0.12
RATE = 0.06
# Only differences count, so the constant for no card kept is 0. The last play is exact, and
# no play forces anyone.
FIXED = {0, 1, *range(2, len(WEIGHTS), ROW), *range(ROW - 1, len(WEIGHTS) // 2, ROW)}


def gain(table, weights, nudges, seed):
    """In points a game, of the nudged weights over those nudged the other way."""
    bots = {}
    for sign in (1, -1):
        nudged = [weight + sign * NUDGE * by for weight, by in zip(weights, nudges, strict=True)]
        bots[sign] = RatingBot(DivinareRater(nudged), WAVER)
    total = 0
    for first in (1, -1):
        signs = [first * (-1) ** seat for seat in range(table.seats)]
        playouts = Playouts(bridge.worlds(table, {}), [bots[sign] for sign in signs], seed)
        for game in range(GAMES):
            total += sum(map(int.__mul__, signs, playouts.final_scores(game)))
    return total / GAMES / table.seats


def main(steps=150):
    luck, weights, path = Random(1), list(WEIGHTS), []
    tables = [judge(header("divinare", seats, "round 1")).run.table for seats in (3, 4, 4, 4)]
    for _ in range(steps):
        slopes = [0.0] * len(weights)
        for _ in range(TRIALS):
            nudges = [0 if index in FIXED else luck.gauss() for index in range(len(weights))]
            gained = gain(luck.choice(tables), weights, nudges, luck.randrange(2**32))
            slopes = [slope + gained * by for slope, by in zip(slopes, nudges, strict=True)]
        # No weight is negative, or a bot would park its tokens on hopeless spaces.
        moved = zip(weights, slopes, strict=True)
        weights = [max(weight + RATE * slope / TRIALS, 0.0) for weight, slope in moved]
        path.append(weights)
    means = [fmean(each) for each in zip(*path[steps // 2 :], strict=True)]
    for start in range(0, len(means), ROW):
        print(" ".join(f"{weight:.2f}," for weight in means[start : start + ROW]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
