"""Coverage-guided fuzzing: python -m tests.benchmarks.fuzz record|edition [SECONDS]"""

import re
import sys
from functools import partial
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import atheris

DISPUTE = re.compile(rb"claim|ruling|branch")
EARLY = partial(re.compile(rb"r[0-9]\.[0-9]*([0-9])").sub, rb"r1.1\1")

with atheris.instrument_imports(include=["tablelog"]):
    from tablelog.domain.registry import GAMES
    from tests import hostile
    from tests.games import CASES

    EDITIONS = [re.sub(r"(?m)^#.*\n", "", GAMES.editions.text(game)).encode() for game in GAMES]
    WHOLE = [path.read_bytes().splitlines(True) for path in sorted(CASES.parent.glob("**/*.tlog"))]
    # Short inputs run many times as fast: the first lines, and the claims, rulings and branches.
    RECORDS = [
        b"".join(lines[:32] + [EARLY(line) for line in lines[32:] if DISPUTE.match(line)])
        for lines in WHOLE
    ]
    for data in (*RECORDS[::10], *EDITIONS):
        hostile.check_record(data)


def mutator(seeds):
    """Random bytes seldom get past the reader, so half of the edits move whole lines or words."""
    pieces = {
        separator: sorted({piece for seed in seeds for piece in seed.split(separator)})
        for separator in (b"\n", b" ")
    }

    def mutate(data, most, seed):
        luck = Random(seed)
        if luck.random() < 0.3:
            return atheris.Mutate(data, most)
        separator = luck.choice(list(pieces))
        parts = data.split(separator)
        at = luck.randrange(len(parts))
        new = luck.choice((pieces[separator], parts))
        parts[at : at + luck.choice((0, 1, 1, 5))] = luck.choices(new, k=luck.choice((0, 1, 1)))
        return separator.join(parts)[:most]

    return mutate


def main(target, seconds="300"):
    seeds, corpus = RECORDS if target == "record" else EDITIONS, mkdtemp()
    for number, seed in enumerate(seeds):
        Path(corpus, str(number)).write_bytes(seed)
    options = [f"-max_total_time={seconds}", "-timeout=20", f"-artifact_prefix={corpus}/"]
    check = getattr(hostile, f"check_{target}")
    atheris.Setup([sys.argv[0], corpus, *options], check, custom_mutator=mutator(seeds))
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
