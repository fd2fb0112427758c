"""Holds each engine equal to its referee on 10,000 games, half of them under changed editions.

python -m tests.benchmarks.equality [GAMES of each kind] [FIRST SEED]
"""

import sys
import time

from tablelog.domain.engine.compiled import is_compiled
from tablelog.domain.registry import GAMES
from tests.domain.engine.side_by_side import POLICIES, changed_setup, play_both, shipped_setups


def main(games=5_000, first_seed=1_000_000):
    print("compiled" if is_compiled() else "plain")
    unequal = 0
    for game in GAMES:
        shipped, steps, began = list(shipped_setups(game)), 0, time.process_time()
        for seed in range(first_seed, first_seed + games):
            setup = changed_setup(game, seed) if seed % 2 else shipped[seed // 6 % len(shipped)]
            policy = POLICIES[seed % len(POLICIES)]
            try:
                steps += play_both(setup, policy, seed).steps
            except Exception as error:
                unequal += 1
                print(f"{game}, seed {seed}, {policy}: {error!r}", flush=True)
        took = time.process_time() - began
        print(f"{game}: {games:,} games, {steps:,} steps, {took:.0f} s", flush=True)
    print(f"{unequal} games were unequal")
    return unequal > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
