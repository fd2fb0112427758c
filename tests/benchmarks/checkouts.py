"""Reading and auditing complete games, beside other checkouts of tablelog.

python -m tests.benchmarks.checkouts FOLDER...

Each repetition has new games, which every checkout audits in turn, in a process of its own.
"""

import os
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median

from tablelog.domain.notation.writer import write_record
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import bot_game
from tablelog.service.headers import new_header
from tests.games import NAMES

REPETITIONS = 11
RECORDS = 40
WORK = """
import sys, time
from tablelog import audit, loads
first, *texts = sys.stdin.read().split("\\0")
audit(loads(first)).as_json()  # importing is not counted
began = time.process_time()
assert {audit(loads(text)).as_json()["verdict"] for text in texts} == {"legal"}
print((time.process_time() - began) / len(texts))
"""


def new_record(game, luck):
    """Under the edition that every release has."""
    header = new_header(game, NAMES[:4], edition="estimated-1")
    bots = Lineup(header.setup, {name: "random" for name in NAMES[:4] if luck.random() < 0.25})
    return write_record(bot_game(header, bots, str(luck.random())))


def seconds_a_game(folder, texts):
    ran = subprocess.run(
        [sys.executable, "-c", WORK],
        input="\0".join(texts),
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(folder)},
        capture_output=True,
        text=True,
        check=True,
    )
    return float(ran.stdout)


def main():
    folders, luck = [Path(name).resolve() for name in (".", *sys.argv[1:])], Random()
    for game in ("divinare", "spyrium"):
        runs = []
        for _ in range(REPETITIONS):
            texts = [new_record(game, luck) for _ in range(RECORDS)]
            runs.append([seconds_a_game(folder, texts) for folder in folders])
        for index, folder in enumerate(folders):
            time = median(run[index] for run in runs)
            ratio = median(run[0] / run[index] for run in runs)
            print(f"{game}, {folder.name}: {1000 * time:.2f} ms; this one takes {ratio:.2f}x")


if __name__ == "__main__":
    main()
