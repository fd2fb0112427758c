"""How time and memory grow with a tournament's results, with tournaments, and with rewinds.

python -m tests.benchmarks.growth [results | tournaments | rewinds] [SIZE...]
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
CORRECTION = ("--replace", "--by", "Kim", "--reason", "Misread")
SCORING = ("--scheme", "5321", "--cut", "16")


def cost(*arguments):
    command = [sys.executable, "-m", "tablelog", *map(str, arguments)]
    _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, command
    return f"{used.ru_utime + used.ru_stime:.2f} s, {used.ru_maxrss / 1000:.0f} MB"


def generated_games(number):
    """Each as its round, its table, and a total by name. Everyone plays once in each round."""
    luck, tables = Random(number), number // ROUNDS
    names = ["".join(luck.choices(ascii_lowercase, k=12)) for _ in range(4 * tables)]
    for stage in range(ROUNDS):
        seated = luck.sample(names, len(names))
        for table in range(tables):
            players = seated[4 * table : 4 * table + 4]
            yield stage + 1, table + 1, {name: luck.randrange(40, 90) for name in players}


def write_sheet(path, games):
    rows = [
        f"{stage},{table},{name},{total}"
        for stage, table, totals in games
        for name, total in totals.items()
    ]
    path.write_text("\n".join(["round,table,player,score", *rows]))
    return path


def results(folder, number):
    games = list(generated_games(number))
    sheet = write_sheet(folder / f"{number}.csv", games)
    for _, _, totals in games[::10]:
        totals[min(totals)] += 7
    corrected = write_sheet(folder / f"{number}-corrected.csv", games)
    store = ("--store", sheet.with_suffix(".sqlite"))
    print(f"{len(games)} results")
    for job, arguments in {
        "standings of the sheet": ("standings", sheet, *SHEET, *SCORING),
        "import": ("import", sheet, *SHEET),
        "the same import again": ("import", sheet, *SHEET),
        "import that corrects a tenth": ("import", corrected, *SHEET, *CORRECTION),
        "standings of the store": ("standings", *SCORING),
    }.items():
        print(f"  {job} {cost(*arguments, *store)}", flush=True)


def tournaments(folder, number):
    """As many tournament files as games. Each game has a table and no id, so it is looked up."""
    files, games = folder / f"tournaments-{number}", folder / f"games-{number}"
    files.mkdir()
    games.mkdir()
    for n in range(number):
        (files / f"{n}.tournament.toml").write_text(f'name = "Cup {n}"\nscheme = "wins"\n')
        header = f"game: spyrium\nplayers: A{n}, B{n}\ntournament: Cup {n}\ntable: 1\n"
        (games / f"{n}.tlog").write_text(f"{header}result A{n} 50, B{n} 40\n")
    empty = ("--store", folder / f"empty-{number}.sqlite")
    store = ("--store", folder / f"full-{number}.sqlite")
    print(f"{number} tournaments: import of their files {cost('import', files, *store)}")
    print(f"  import of {number} games into an empty store {cost('import', games, *empty)}")
    print(f"  import of {number} games into that store {cost('import', games, *store)}")
    print(f"  list {cost('list', *store)}")
    print(f"  standings of the store {cost('standings', *store)}")
    print(f"  standings of the files {cost('standings', files, games)}")
    print(f"  export {cost('export', '--all', '-o', folder / f'out-{number}', *store)}", flush=True)


def rewinds(folder, number):
    """The first step of the last round is taken back again and again."""
    game, path = tablelog.load(sample("spyrium", "clean")), folder / "rewound.tlog"
    steps = [step for step in game.steps() if step.ref.startswith("r6.") and step.player]
    start = game.text()[: game.text().index(steps[0].text, game.text().index("round 6"))]
    first = int(steps[0].ref.removeprefix("r6."))
    again = (f"{steps[0].text}\nruling rewind r6.{first + n} by Kim: no\n" for n in range(number))
    path.write_text(start + "".join(again))
    print(f"{number} rewinds: view {cost('view', path, '-o', folder / 'view.html')}", flush=True)


BENCHMARKS = {
    "results": (results, [2_000, 20_000]),
    "tournaments": (tournaments, [300, 1_000, 3_000]),
    "rewinds": (rewinds, [12, 50, 200]),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:2] or BENCHMARKS:
            measure, sizes = BENCHMARKS[name]
            for size in sys.argv[2:] or sizes:
                measure(Path(scratch), int(size))
