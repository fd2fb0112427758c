"""Kills writing commands at random moments, and makes their writes fail as on a full disk.

python -m tests.crashes [ROUNDS]. Each command runs in a fork, so the kill hits its work and not
Python's start-up.
"""

import os
import resource
import shutil
import signal
import sqlite3
import sys
import time
from collections import Counter
from contextlib import chdir, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import tablelog
from tablelog.cli.main import run
from tablelog.service.application import GameStore
from tablelog.service.listing import listing
from tests.games import first_lines, random_text, sample_text

STORE = ("--store", "games.sqlite")
RULING = ("adjust Ben -1", "--by", "Kim", "--reason", "Slow play")
COMMANDS = (
    ("import", "longer.tlog", "other.tlog", *STORE),
    ("act", "stored", "note Half-time", *STORE),
    ("rule", "hosted", "rewind r1.1", *RULING[1:], *STORE),
    ("rebuild", *STORE),
    ("rule", "file.tlog", *RULING, "--write"),
    ("seal", "file.tlog", "--write", "--key", "key.pem"),
)


def forked(command, *, kill_after=None, most_bytes=None):
    """The exit status, or None if it was killed."""
    if (child := os.fork()) == 0:
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        if most_bytes is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
        os._exit(run(command))
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return None if status < 0 else status


def contents():
    """The file and each stored game, as numbers of lines. All must be whole to be read."""
    with closing(sqlite3.connect(STORE[1])) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    with closing(GameStore(STORE[1])) as store, tablelog.Store(STORE[1]) as games:
        found = {"file": tablelog.load("file.tlog")}
        found |= {row.summary.id: games.load(row.summary.id, reveal=True) for row in listing(store)}
    assert not {tablelog.audit(game).verdict for game in found.values()} & {"altered", "unreadable"}
    return {name: game.text().count("\n") for name, game in found.items()}


def prepare():
    def named(game, game_id):
        return random_text(game).replace("players:", f"id: {game_id}\nplayers:")

    Path("file.tlog").write_text(sample_text("divinare"))
    Path("longer.tlog").write_text(named("spyrium", "stored"))
    Path("short.tlog").write_text(first_lines(named("spyrium", "stored"), 40))
    Path("other.tlog").write_text(named("divinare", "other"))
    assert forked(("import", "short.tlog", *STORE)) == 0
    assert forked(("new", "divinare", "--players", "A,B,C", "--id", "hosted", *STORE)) == 0


def in_a_copy(command, **mishap):
    with TemporaryDirectory() as copy:
        shutil.copytree(".", copy, dirs_exist_ok=True)
        with chdir(copy):
            began = time.perf_counter()
            status = forked(command, **mishap)
            return status, time.perf_counter() - began, contents()


def main(rounds):
    chance, outcomes = Random(1), Counter()
    prepare()
    old = in_a_copy(("list", *STORE))[2]
    for command in COMMANDS:
        status, seconds, new = in_a_copy(command)
        assert status == 0
        for _ in range(rounds):
            for mishap in (
                {"kill_after": chance.uniform(0.3, 1.1) * seconds},
                {"most_bytes": int(2 ** chance.uniform(6, 18))},
            ):
                status, _, found = in_a_copy(command, **mishap)
                for name in old | new | found:
                    allowed = [new.get(name)]
                    if status != 0:
                        allowed.append(old.get(name))
                    assert found.get(name) in allowed, (command, mishap, name)
                assert status in (0, None, 70), (command, mishap, status)
                outcomes[{0: "finished", None: "killed", 70: "failed to write"}[status]] += 1
    print(f"Nothing was torn or lost in {outcomes.total()} runs: {dict(outcomes)}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        main(int(sys.argv[1]) if sys.argv[1:] else 100)
