"""How time and memory grow with a tournament's results, and with a game's rewinds.

python -m tests.benchmarks.growth
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from string import ascii_lowercase

import tablelog
from tablelog.replays.samples import sample

ROUNDS = 4
SHEET = ("--game", "spyrium")
SCORING = ("--scheme", "5321", "--cut", "16")


def cost(*arguments):
    command = [sys.executable, "-m", "tablelog", *map(str, arguments)]
    _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, command
    return f"{used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss / 1000:.0f} MB"


def results(folder, games):
    luck, sheet = Random(games), folder / f"{games}.csv"
    store = ("--store", sheet.with_suffix(".sqlite"))
    names = ["".join(luck.choices(ascii_lowercase, k=12)) for _ in range(4 * games // ROUNDS)]
    rows = [
        f"{stage + 1},{seat // 4 + 1},{name},{luck.randrange(40, 90)}"
        for stage in range(ROUNDS)
        for seat, name in enumerate(luck.sample(names, len(names)))
    ]
    sheet.write_text("\n".join(["round,table,player,score", *rows]))
    print(f"{games} results: standings of the sheet {cost('standings', sheet, *SHEET, *SCORING)}")
    print(f"  import {cost('import', sheet, *SHEET, *store)}")
    print(f"  standings of the store {cost('standings', *store, *SCORING)}", flush=True)


def rewinds(folder, number):
    """The first step of the last round is taken back again and again."""
    game, path = tablelog.load(sample("spyrium", "clean")), folder / "rewound.tlog"
    steps = [step for step in game.steps() if step.ref.startswith("r6.") and step.player]
    start = game.text()[: game.text().index(steps[0].text, game.text().index("round 6"))]
    first = int(steps[0].ref.removeprefix("r6."))
    again = (f"{steps[0].text}\nruling rewind r6.{first + n} by Kim: no\n" for n in range(number))
    path.write_text(start + "".join(again))
    print(f"{number} rewinds: view {cost('view', path, '-o', folder / 'view.html')}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for size in (2_000, 20_000):
            results(Path(scratch), size)
        for size in (12, 50, 200):
            rewinds(Path(scratch), size)
