"""How often the audit accuses a legal game, and how often it misses a fault: `make error-rates`."""

from collections import Counter
from multiprocessing import Pool
from random import Random

import tablelog
from tablelog.domain.notation.writer import write_record
from tablelog.domain.registry import GAMES
from tests.faults import injected, is_found
from tests.games import TABLES, random_record

LEGAL_GAMES = 10_000
GAMES_WITH_FAULTS = 200


def is_legal(game, seats, seed):
    audit = tablelog.audit(tablelog.loads(write_record(random_record(game, seats, seed))))
    return audit.verdict == "legal" and not audit.findings


def faults_found(game, seats, seed):
    return [(fault[0], is_found(*fault)) for fault in injected(game, seats, Random(seed))]


def main():
    with Pool() as pool:
        for game in GAMES:
            tables = [table for table in TABLES if table[0] == game]
            jobs = [(*tables[seed % len(tables)], seed) for seed in range(LEGAL_GAMES)]
            clean = sum(pool.starmap(is_legal, jobs, 50))
            print(f"{game}: {clean:,} of {LEGAL_GAMES:,} legal games end and have no finding")
            trials = pool.starmap(faults_found, jobs[:GAMES_WITH_FAULTS])
            counts = Counter(trial for of_game in trials for trial in of_game)
            for rule in dict.fromkeys(rule for rule, _ in counts):
                found = counts[rule, True]
                print(f"  {rule}: {found} of {found + counts[rule, False]} at the right line")
            print(f"  all: {sum(n for (_, ok), n in counts.items() if ok)} of {counts.total()}")


if __name__ == "__main__":
    main()
