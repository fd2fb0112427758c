"""tablelog beside python-chess, catanatron and OpenSpiel: `make bench`.

The peers play other games, so the unit is one checked step. All work is done in turns, on one
core, and measured in CPU time. Each repetition has games of its own, so no cache can know them.
`make bench PART=playouts` runs one part: audits, playouts or hashes.
"""

import gc
import io
import os
import platform
import resource
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import catanatron
import chess
import chess.pgn
import chess.polyglot
import pyspiel

import tablelog
from tablelog.domain.engine.compiled import is_compiled
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.notation.writer import write_record
from tablelog.replays.samples import sample
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import bot_game
from tablelog.service.headers import new_header
from tests.games import NAMES, TABLES

REPETITIONS = 11
GAMES = ("divinare", "spyrium")
RECORDS = 40
PLAYOUTS = 2_000
STARTS = 5
COLD = """
import sys, time
from tablelog import audit, loads
texts = sys.stdin.read().split("\\0")
audit(loads(texts[0].split("round 1")[0] + "round 1"))  # importing is not counted
began = time.process_time()
assert {audit(loads(text)).as_json()["verdict"] for text in texts} == {"legal"}
print(time.process_time() - began)
"""
_CAPTURED = {"capture_output": True, "text": True, "check": True}


def rate(work):
    gc.collect()  # Nobody pays for the garbage of whoever ran before.
    began = time.process_time()
    steps = work()
    return steps / (time.process_time() - began)


def chess_playout(luck):
    board = chess.Board()
    while (moves := list(board.legal_moves)) and len(board.move_stack) < 200:
        board.push(luck.choice(moves))
    return board


def read_chess(luck):
    boards = [chess_playout(luck) for _ in range(RECORDS // 2)]
    texts = [str(chess.pgn.Game.from_board(board)) for board in boards]

    def work():
        assert not any(chess.pgn.read_game(io.StringIO(text)).errors for text in texts)
        return sum(len(board.move_stack) for board in boards)

    return rate(work)


def play_chess(luck):
    return rate(lambda: sum(len(chess_playout(luck).move_stack) for _ in range(RECORDS // 2)))


def play_catan(luck):
    def one():
        game = catanatron.Game(
            list(map(catanatron.RandomPlayer, catanatron.Color)), luck.getrandbits(30)
        )
        game.play()
        return len(getattr(game.state, "action_records", None) or game.state.actions)

    return rate(lambda: sum(one() for _ in range(4)))


def play_hearts(luck):
    hearts = pyspiel.load_game("hearts")

    def one():
        state = hearts.new_initial_state()
        while not state.is_terminal():
            state.apply_action(luck.choice(state.legal_actions()))
        return len(state.history())

    return rate(lambda: sum(one() for _ in range(300)))


def varied_game(game, luck):
    """Any size of table, names of its own, and one player in four who moves at random."""
    seats = luck.choice([seats for name, seats in TABLES if name == game])
    names = [f"{name}{luck.randrange(1000)}" for name in NAMES[:seats]]
    header = new_header(game, names)
    bots = Lineup(header.setup, {name: "random" for name in names if luck.random() < 0.25})
    return bot_game(header, bots, str(luck.random()))


def cold(texts, steps):
    """In a new process, which has read no move yet."""
    ran = subprocess.run([sys.executable, "-c", COLD], input="\0".join(texts), **_CAPTURED)
    return steps / float(ran.stdout)


def audit(game, luck, folder):
    """From text, cold and warm, and from the store."""
    records = [varied_game(game, luck) for _ in range(RECORDS)]
    steps = sum(
        isinstance(entry.event, StepEvent) for record in records for entry in record.entries
    )
    texts = list(map(write_record, records))

    def work(load, sources):
        assert {tablelog.audit(load(source)).as_json()["verdict"] for source in sources} == {
            "legal"
        }
        return steps

    from_text = rate(lambda: work(tablelog.loads, texts))
    with tablelog.Store(folder / "games.sqlite") as store:
        ids = store.save(*map(tablelog.loads, texts))
        return cold(texts, steps), from_text, rate(lambda: work(store.load, ids))


def play(name, luck):
    """Whole games, in which each step lists every legal move, picks one and plays it.

    The time includes setting up, the deals and the figures. Only decisions count as steps.
    """
    start = tablelog.new(name, NAMES[:4]).before("start")
    seed, runs = luck.getrandbits(30), PLAYOUTS if is_compiled() else RECORDS
    settings = {"policy": "random", "luck": "new", "cores": 1}
    return rate(lambda: tablelog.simulate(start, runs=runs, seed=seed, **settings).steps)


def hashing(name, luck):
    """Microseconds for a position that has not been hashed before, over a whole game."""
    (game,) = tablelog.selfplay(name, seed=luck.getrandbits(30))
    positions = [step.position for _ in range(3) for step in game.steps()]
    return 1e6 / rate(lambda: len([hash(position) for position in positions]))


def start_up(*command):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began = spent()
    for _ in range(STARTS):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return (spent() - began) / STARTS * 1000


def playouts(luck, folder):
    found = {"chess play": play_chess(luck), "catan": play_catan(luck), "hearts": play_hearts(luck)}
    return found | {f"{game} play": play(game, luck) for game in GAMES}


def audits(luck, folder):
    program = Path(sys.executable).with_name("tablelog")
    found = {"chess read": read_chess(luck)}
    found["bare start"] = start_up(sys.executable, "-c", "import click, orjson")
    for game in GAMES:
        keys = (f"{game} {key}" for key in ("cold", "text", "store"))
        found |= zip(keys, audit(game, luck, folder), strict=True)
        found[f"{game} start"] = start_up(program, "audit", sample(game, "clean"))
    return found


def hashes(luck, folder):
    boards = [chess_playout(luck) for _ in range(RECORDS // 4)] * 50
    zobrist = 1e6 / rate(lambda: len(list(map(chess.polyglot.zobrist_hash, boards))))
    return {"zobrist": zobrist} | {f"{game} hash": hashing(game, luck) for game in GAMES}


PARTS = {"audits": audits, "playouts": playouts, "hashes": hashes}
ROWS = (
    ("Read and audit from text, warm, steps/s", "text", "chess read", "`chess.pgn.read_game`"),
    ("The same, cold", "cold", "chess read", "the same"),
    ("Audit from SQLite, chain checked, steps/s", "store", "chess read", "the same"),
    ("Random playouts through `simulate`, steps/s", "play", "chess play", "python-chess"),
    ("The same", "play", "catan", "catanatron"),
    ("The same", "play", "hearts", "OpenSpiel `hearts` (C++), stepped from Python"),
    ("Hash a new position, µs", "hash", "zobrist", "`chess.polyglot.zobrist_hash`"),
    ("`tablelog audit`, whole process, ms", "start", "bare start", "`import click, orjson`"),
)


def repetition(parts, seed, folder):
    luck, found = Random(seed), {}
    for part in parts:
        found |= PARTS[part](luck, folder)
    return found


def main():
    parts = sys.argv[1:] or list(PARTS)
    if not set(parts) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with TemporaryDirectory() as folder:
        runs = [repetition(parts, seed, Path(folder)) for seed in range(REPETITIONS)]
    found = {key: median(run[key] for run in runs) for key in runs[0]}
    engine = "compiled" if is_compiled() else "plain"
    print(f"Python {platform.python_version()} on {platform.machine()}, {engine} engine", end="")
    print(f"; medians of {REPETITIONS}\n")
    print("| Work | Divinare | Spyrium | Peer |\n|---|---|---|---|")
    for work, key, peer, name in ROWS:
        if peer in found:
            ours = [found[f"{game} {key}"] for game in GAMES]
            cells = " | ".join(f"{n:,.0f} ({n / found[peer]:.2f}x)" for n in ours)
            print(f"| {work} | {cells} | {found[peer]:,.0f}: {name} |")
    if "hearts" in found:
        print(
            f"\nOpenSpiel makes {found['hearts'] / found['chess play']:.1f}x python-chess's steps."
        )


if __name__ == "__main__":
    main()
