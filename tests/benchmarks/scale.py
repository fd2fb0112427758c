"""From 1,000 games to 10,000: python -m tests.benchmarks.scale"""

import os
import sys
import time
from multiprocessing import Pool
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tablelog.domain.notation.writer import write_record
from tests.games import random_record

SIZES = (1_000, 10_000)


def write_game(folder, number):
    record = random_record(("divinare", "spyrium")[number % 2], 4, number)
    fields = ("id", f"game-{number}"), ("table", str(number))
    record = record._replace(header=record.header._replace(fields=fields))
    (folder / f"{number}.tlog").write_text(write_record(record))


def measured(*arguments):
    """CPU seconds, wall seconds, and the largest process in MB."""
    command = [sys.executable, "-m", "tablelog", *map(str, arguments), "--json"]
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    began = time.perf_counter()
    _, status, usage = os.wait4(
        os.posix_spawn(command[0], command, os.environ, file_actions=quiet), 0
    )
    assert status == 0, arguments
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - began, usage.ru_maxrss / 1024


def at_size(size):
    with TemporaryDirectory() as scratch:
        folder, store = Path(scratch, "games"), ("--store", Path(scratch, "games.sqlite"))
        folder.mkdir()
        with Pool() as pool:
            pool.starmap(write_game, [(folder, number) for number in range(size)], 50)
        found = {
            "`import`": measured("import", folder, *store),
            "`audit` of the files": measured("audit", folder),
            "`rebuild`": measured("rebuild", *store),
            "`standings` of the store": measured("standings", "--scheme", "5321", *store),
        }
        opened = [measured("audit", f"game-{2 * n + 1}", *store) for n in range(15)]
        return found | {"`audit` of one stored game": tuple(map(median, zip(*opened, strict=True)))}


def main():
    small, large = map(at_size, SIZES)
    print("| Work | 1,000 games | 10,000 games | CPU ratio |\n|---|---|---|---|")
    for work in small:
        cells = (
            "{:.2f} s CPU, {:.2f} s wall, {:.0f} MB".format(*at[work]) for at in (small, large)
        )
        print(f"| {work} | {' | '.join(cells)} | {large[work][0] / small[work][0]:.1f} |")


if __name__ == "__main__":
    main()
