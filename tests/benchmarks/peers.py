"""tablelog beside python-chess, catanatron and OpenSpiel: `make bench`.

The peers play other games, so the unit is one checked step. All work is done in turns, on one
core, and measured in CPU time. Each repetition has games of its own, so no cache can know them.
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
import pyspiel

import tablelog
from tablelog.domain.events.lines import Round, StepEvent
from tablelog.domain.notation.writer import write_record
from tablelog.domain.referee.run import Run
from tablelog.replays.samples import sample
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import bot_game
from tablelog.service.headers import new_header
from tests.games import NAMES, TABLES

REPETITIONS = 11
GAMES = ("divinare", "spyrium")
RECORDS = 40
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
    """As for the peers: list every legal move, pick one, and apply it."""
    setup = new_header(name, NAMES[:4]).setup

    def one():
        run, steps = Run(setup, strict=True), 0
        game, table = run.rules, run.table
        while not run.finished:
            run.take(Round(table.round + 1))
            while not table.over:
                moves = game.moves.legal(table, True)
                game.effects.apply(
                    table, luck.choice(moves) if moves else game.chance.draw(table, luck), None
                )
                steps += 1
        return steps

    return rate(lambda: sum(one() for _ in range(RECORDS)))


def start_up(*command):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began = spent()
    for _ in range(STARTS):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return (spent() - began) / STARTS * 1000


def repetition(seed, folder):
    luck, program = Random(seed), Path(sys.executable).with_name("tablelog")
    found = {"chess read": read_chess(luck), "chess play": play_chess(luck)}
    found["bare start"] = start_up(sys.executable, "-c", "import click, orjson")
    for game in GAMES:
        keys = (f"{game} {key}" for key in ("cold", "text", "store"))
        found |= zip(keys, audit(game, luck, folder), strict=True)
        found[f"{game} play"] = play(game, luck)
        found[f"{game} start"] = start_up(program, "audit", sample(game, "clean"))
    return found | {"catan": play_catan(luck), "hearts": play_hearts(luck)}


def main():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with TemporaryDirectory() as folder:
        runs = [repetition(seed, Path(folder)) for seed in range(REPETITIONS)]
    found = {key: median(run[key] for run in runs) for key in runs[0]}
    print(f"Python {platform.python_version()} on {platform.machine()}; medians of {REPETITIONS}\n")
    print("| Work | Divinare | Spyrium | Peer |\n|---|---|---|---|")
    for work, key, peer, name in (
        ("Read and audit from text, warm, steps/s", "text", "chess read", "`chess.pgn.read_game`"),
        ("The same, cold", "cold", "chess read", "the same"),
        ("Audit from SQLite, chain checked, steps/s", "store", "chess read", "the same"),
        ("Random playouts, steps/s", "play", "chess play", "python-chess"),
        ("The same", "play", "catan", "catanatron"),
        ("The same", "play", "hearts", "OpenSpiel `hearts` (C++)"),
        ("`tablelog audit`, whole process, ms", "start", "bare start", "`import click, orjson`"),
    ):
        ours = [found[f"{game} {key}"] for game in GAMES]
        cells = " | ".join(f"{n:,.0f} ({n / found[peer]:.2f}x)" for n in ours)
        print(f"| {work} | {cells} | {found[peer]:,.0f}: {name} |")


if __name__ == "__main__":
    main()
