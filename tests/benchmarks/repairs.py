"""Of the seeded slips that the audit detects, how often is the truth among the first three?

python -m tests.benchmarks.repairs [SLIPS OF EACH KIND]
"""

import sys
import time
from multiprocessing import Pool
from random import Random

from tablelog.domain.notation.writer import write_record
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import bot_game
from tablelog.service.headers import new_header
from tests.games import NAMES, without_hands
from tests.slips import KINDS, rank_of_truth, with_slip

RECORDS = ("divinare", "divinare without hands", "spyrium")


def trial(records, kind, seed):
    header = new_header(records.split()[0], NAMES[:4])
    text = write_record(bot_game(header, Lineup(header.setup, "greedy"), f"slips {seed}"))
    text = without_hands(text) if "without" in records else text
    slipped = with_slip(text, kind, Random(f"{kind} {seed}"))
    began = time.process_time()
    return rank_of_truth(text, slipped), time.process_time() - began


def main(count):
    print(f"| Slip | {' | '.join(RECORDS)} |\n|---|---|---|---|")
    hits, detected, slowest = dict.fromkeys(RECORDS, 0), dict.fromkeys(RECORDS, 0), 0
    with Pool() as pool:
        for kind in KINDS:
            cells = []
            for records in RECORDS:
                trials = pool.starmap(trial, [(records, kind, seed) for seed in range(count)])
                ranks = [rank for rank, _ in trials if rank is not None]
                found = sum(1 <= rank <= 3 for rank in ranks)
                hits[records] += found
                detected[records] += len(ranks)
                slowest = max(slowest, *(seconds for _, seconds in trials))
                cells.append(f"{found} of {len(ranks)}")
            print(f"| {kind} | {' | '.join(cells)} |", flush=True)
    print(f"| all | {' | '.join(f'{hits[r] / detected[r]:.0%}' for r in RECORDS)} |")
    print(f"Overall {sum(hits.values()) / sum(detected.values()):.1%}; slowest {slowest:.1f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
