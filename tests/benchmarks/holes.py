"""The promises about records with holes, and how often one missing line is one fault.

python -m tests.benchmarks.holes [GAMES]
"""

import sys
from collections import Counter
from random import Random

from tablelog.service.workers import Workers
from tests.bounds import found_beyond_bounds
from tests.games import TABLES, random_record
from tests.holes import accuses_nobody, found_from_a_look, one_fault_for_a_missing_line

FIRST_SEED = 1_000_000  # the tests use low ones
LOOKED_AT = 1_000  # games in which every rule is broken once, which takes most of the time


def measure(game, games):
    sizes = [seats for name, seats in TABLES if name == game]

    def one(number):
        seats, seed = sizes[number % len(sizes)], FIRST_SEED + number
        single = one_fault_for_a_missing_line(random_record(game, seats, seed), seed)
        looks = list(found_from_a_look(game, seats, Random(seed))) if number < LOOKED_AT else []
        beyond = list(found_beyond_bounds(game, seats, seed))
        return accuses_nobody(game, seats, seed), single, looks, beyond

    with Workers() as workers:
        clean, single, looks, beyond = zip(*workers.map(one, range(games)), strict=True)
    tried = Counter(result for of_game in looks for result in of_game)
    found = sum(count for (_, is_found), count in tried.items() if is_found)
    print(f"{game}: no finding with holes in {sum(clean)} of {games}")
    print(f"  accused: {[FIRST_SEED + n for n, ok in enumerate(clean) if not ok][:20]}")
    print(f"  faults found from declarations alone: {found} of {tried.total()}", end="")
    print(f", of {len({rule for rule, _ in tried})} rules")
    print(f"  missed: { {rule: n for (rule, is_found), n in tried.items() if not is_found} }")
    bounded = Counter(result for of_game in beyond for result in of_game)
    for kind in sorted({kind for kind, _ in bounded}):
        hit, missed = bounded[kind, True], bounded[kind, False]
        print(f"  {kind} just outside its bounds: found {hit} of {hit + missed}")
    print(f"  one missing line is at most one fault in {sum(single)} of {games}", flush=True)


if __name__ == "__main__":
    for name in ("divinare", "spyrium"):
        measure(name, int(sys.argv[1]) if sys.argv[1:] else 10_000)
