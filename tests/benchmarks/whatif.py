"""How long `whatif` and `review` take, how alike reviews are across seeds, and how far carries get.

    python -m tests.benchmarks.whatif [PROGRAM]

PROGRAM is the `tablelog` of another checkout. It takes its turn on the same fresh games, where it
reviews only one seat. Half of the games are by `greedy`, and half by bots that slip.
The what-if is 1,000 runs of each of two lines, from the first decision of the game's second half.
CPU time counts the workers too. Wall time means something only on a quiet machine.
"""

import os
import subprocess
import sys
import tempfile
import time
from itertools import permutations
from pathlib import Path
from random import Random
from statistics import fmean, median

import orjson

import tablelog
from tablelog.domain.notation.writer import write_record
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import bot_game
from tablelog.service.headers import new_header
from tests.games import NAMES
from tests.sloppy import sloppy_lineup

SECOND_HALF = {"divinare": "r3.", "spyrium": "r4."}
GAMES, WHATIFS, SEEDS, CARRIED_GAMES = 10, 3, 3, 6
HERE = (sys.executable, "-P", "-m", "tablelog")


def timed(*arguments, program=HERE):
    """Gives the command's JSON, and its wall and CPU seconds."""
    began, spent = time.perf_counter(), sum(os.times()[2:4])
    command = [*program, *map(str, arguments), "--json"]
    said = subprocess.run(command, check=True, capture_output=True).stdout
    took = time.perf_counter() - began, sum(os.times()[2:4]) - spent
    return orjson.loads(said.splitlines()[0]), took


def say_times(what, times):
    walls, cpus = zip(*times, strict=True)
    print(
        f"{what}: mean {fmean(walls):.2f} s wall ({min(walls):.1f} to {max(walls):.1f}), "
        f"{fmean(cpus):.2f} s of CPU",
        flush=True,
    )


def fresh_games(game, folder):
    header, paths = new_header(game, NAMES[:4]), []
    for number in range(GAMES):
        sloppy = sloppy_lineup(header.setup, Random(number))
        record = bot_game(header, sloppy if number % 2 else Lineup(header.setup), f"timed {number}")
        paths.append(folder / f"{game}-{number}.tlog")
        paths[-1].write_text(write_record(record), encoding="utf-8")
    return paths


def whatifs(game, paths, other):
    ours, theirs = [], []
    for path in paths[:WHATIFS]:
        loaded = tablelog.load(path)
        refs = (step.ref for step in loaded.steps() if step.ref.startswith(SECOND_HALF[game]))
        ref, move = next((ref, moves[0]) for ref in refs if (moves := loaded.before(ref).moves()))
        asked = ("whatif", path, "--before", ref, "--do", move, "--seed", 1, "--seat", move.player)
        ours.append(timed(*asked)[1])
        if other:
            theirs.append(timed(*asked, program=other)[1])
    say_times(f"{game}: whatif", ours)
    if other:
        say_times(f"{game}: the other's whatif", theirs)


def reviews(game, paths, other):
    ours, theirs, same, all_marks = [], [], 0, 0
    for path in paths:
        marks = []
        for seed in range(SEEDS):
            found, took = timed("review", path, "--seed", seed)
            marks.append(
                {ref for mark in found["marks"] for ref in (mark["step"], *mark["repeats"])}
            )
            ours.append(took)
        for one, another in permutations(marks, 2):
            same, all_marks = same + len(one & another), all_marks + len(one)
        if other:
            theirs.append(timed("review", path, "--seat", "Ben", program=other)[1])
    say_times(f"{game}: review of the table", ours)
    if other:
        say_times(f"{game}: the other's review of one seat", theirs)
    print(f"{game}: marks that another seed makes too: {same} of {all_marks}", flush=True)


def one_turn_earlier(game):
    """Each player's last placement of a round, with a move of Phase II that was possible there."""
    placed = {(s.ref.split(".")[0], s.player): s.ref for s in game.steps() if ": place " in s.text}
    for ref in placed.values():
        moves = [move for move in game.before(ref).moves() if move.verb in ("cash", "use")]
        yield from [(ref, move) for move in moves[:1]]


def carries(path):
    ends = {"carry": [], "adapt": [], "fill": []}
    for seed in range(CARRIED_GAMES):
        timed("selfplay", "spyrium", "--seed", seed, "-o", path)
        game = tablelog.load(path)
        for ref, move in one_turn_earlier(game):
            for how, setting in (("carry", True), ("adapt", True), ("fill", "greedy")):
                line = game.branch("earlier", before=ref, do=move, **{how: setting})
                ends[how].append((line.after("end").finished, line.carried.steps / line.carried.of))
    for how, found in ends.items():
        finished, shares = zip(*found, strict=True)
        print(f"{how}: {sum(finished)} of {len(found)} end; median carried {median(shares):.0%}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in SECOND_HALF:
            games = fresh_games(name, Path(folder))
            whatifs(name, games, sys.argv[1:])
            reviews(name, games, sys.argv[1:])
        carries(Path(folder, "carried.tlog"))
