"""From 1,000 games to 10,000: python -m tests.benchmarks.scale"""

import os
import sys
import time
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from tablelog.domain.notation.writer import write_record
from tests.games import random_record

SIZES = (1_000, 10_000)
ONE_GAME = "`audit` of one stored game"


def write_game(folder, number):
    record = random_record(("divinare", "spyrium")[number % 2], 4, number)
    # All games have the same players, and a person has one result in a round.
    fields = ("id", f"game-{number}"), ("stage", str(number)), ("table", "1")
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


def prepared(scratch, size):
    """Each command, on so many games."""
    folder, store = Path(scratch, str(size)), Path(scratch, f"{size}.sqlite")
    folder.mkdir()
    with Pool() as pool:
        pool.starmap(write_game, [(folder, number) for number in range(size)], 50)

    def imported():
        store.unlink(missing_ok=True)
        return measured("import", folder, "--store", store)

    return {
        "`import`": imported,
        "`audit` of the files": partial(measured, "audit", folder),
        "`rebuild`": partial(measured, "rebuild", "--store", store),
        "`standings` of the store": partial(
            measured, "standings", "--scheme", "wins", "--store", store
        ),
        ONE_GAME: partial(measured, "audit", "game-1", "--store", store),
    }


def main():
    print("| Command | 1,000 games | 10,000 games | CPU ratio |\n|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        small, large = (prepared(scratch, size) for size in SIZES)
        for work in small:
            # A shared machine's speed drifts, so the short runs stand on both sides of the long.
            if work == ONE_GAME:
                turns = [small, large] * 20
            else:
                turns = [small, small, small, large, small, small, small]
            few, many = [], []
            for commands in turns:
                runs = few if commands is small else many
                runs.append(commands[work]())
            means = [list(map(fmean, zip(*runs, strict=True))) for runs in (few, many)]
            cells = ("{:.2f} s CPU, {:.2f} s wall, {:.0f} MB".format(*mean) for mean in means)
            print(f"| {work} | {' | '.join(cells)} | {means[1][0] / means[0][0]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
