"""How long `whatif` and `review` take, as commands, on generated games for four.

    python -m tests.benchmarks.whatif [GAME...]

The what-if is 1,000 runs of each of two lines, from the first decision of the game's second half.
CPU time counts the workers too. Wall time means something only on a quiet machine.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tablelog.domain.events.lines import Step
from tablelog.projections.judgement import Judgement
from tablelog.replays.files import read_file
from tablelog.replays.position import Position
from tablelog.replays.scene import scene_before

SECOND_HALF = {"divinare": 3, "spyrium": 4}


def tablelog(*arguments: object) -> str:
    began, spent = time.perf_counter(), sum(os.times()[2:4])
    command = [sys.executable, "-m", "tablelog", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return f"{sum(os.times()[2:4]) - spent:.1f} s of CPU, {time.perf_counter() - began:.1f} s wall"


def measure(game: str, path: Path) -> None:
    tablelog("selfplay", game, "--seed", 1, "-o", path)
    judgement = Judgement(read_file(path))
    ref = next(
        moment.ref
        for moment in judgement.line.moments
        if isinstance(moment.event, Step) and not moment.event.CHANCE
        if moment.ref and moment.ref.round == SECOND_HALF[game]
    )
    move = Position(scene_before(judgement, ref)).moves()[0]
    whatif = ("whatif", path, "--before", ref, "--do", move, "--seed", 1, "--seat", move.player)
    print(f"{game}: whatif before {ref}: {tablelog(*whatif)}", flush=True)
    print(f"{game}: review: {tablelog('review', path, '--seat', 'Ben')}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or SECOND_HALF:
            measure(name, Path(folder, f"{name}.tlog"))
