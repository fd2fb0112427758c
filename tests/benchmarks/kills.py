"""Kills the server at random moments under load: python -m tests.benchmarks.kills"""

import argparse
import sys

from tests.postgres import empty_store
from tests.service.http.killing import FAULTS, play_through_kills


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--store", choices=["sqlite", "postgresql"], help="both if left out")
    asked, faults = parser.parse_args(), 0
    for kind in [asked.store] if asked.store else ["sqlite", "postgresql"]:
        with empty_store(kind) as address:
            counts = play_through_kills(address, asked.rounds, ["divinare", "spyrium"] * 4)
        said = ", ".join(f"{name.replace('_', ' ')} {int(n)}" for name, n in counts.items())
        print(f"{kind}: kills {asked.rounds}, {said}", flush=True)
        faults += sum(counts[fault] for fault in FAULTS)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
