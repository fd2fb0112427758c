"""How long `whatif` and `review` take, how alike reviews are across seeds, and how far carries get.

    python -m tests.benchmarks.whatif [PYTHON]

PYTHON is one that has another release installed, to time its review of the same game.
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
from statistics import median

import orjson

import tablelog

SECOND_HALF = {"divinare": "r3.", "spyrium": "r4."}
SEEDS, CARRIED_GAMES = 3, 6


def timed(*arguments, python=sys.executable):
    """Gives the command's JSON, and its time in words."""
    began, spent = time.perf_counter(), sum(os.times()[2:4])
    command = [python, "-P", "-m", "tablelog", *map(str, arguments), "--json"]
    said = subprocess.run(command, check=True, capture_output=True).stdout
    took = f"{sum(os.times()[2:4]) - spent:.1f} s of CPU, {time.perf_counter() - began:.1f} s wall"
    return orjson.loads(said.splitlines()[0]), took


def whatif(game, path):
    timed("selfplay", game, "--seed", 1, "-o", path)
    loaded = tablelog.load(path)
    refs = (step.ref for step in loaded.steps() if step.ref.startswith(SECOND_HALF[game]))
    ref, move = next((ref, moves[0]) for ref in refs if (moves := loaded.before(ref).moves()))
    asked = ("--before", ref, "--do", move, "--seed", 1, "--seat", move.player)
    print(f"{game}: whatif before {ref}: {timed('whatif', path, *asked)[1]}", flush=True)


def reviews(game, path, other):
    # The edition that every release has.
    timed("selfplay", game, "--seed", 1, "--edition", "estimated-1", "-o", path)
    asked, marks = ("review", path, "--seat", "Ben"), []
    if other:
        print(f"{game}: the other release's review: {timed(*asked, python=other)[1]}")
    for seed in range(SEEDS):
        found, took = timed(*asked, "--seed", seed)
        marks.append({step for mark in found["marks"] for step in (mark["step"], *mark["repeats"])})
        print(f"{game}: review: {len(marks[-1])} marks, {took}", flush=True)
    pairs = list(permutations(marks, 2))
    same, all_marks = sum(len(a & b) for a, b in pairs), sum(len(a) for a, _ in pairs)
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
            whatif(name, Path(folder, f"{name}.tlog"))
            reviews(name, Path(folder, f"{name}.tlog"), next(iter(sys.argv[1:]), None))
        carries(Path(folder, "carried.tlog"))
