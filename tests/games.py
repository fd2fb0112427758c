"""Generated games, and small edits to their text."""

import re
from functools import cache
from pathlib import Path
from random import Random

from tablelog.domain.notation.writer import write_record
from tablelog.replays.simulation.policies import Lineup
from tablelog.replays.simulation.selfplay import bot_game
from tablelog.service.headers import new_header
from tablelog.service.open_game import OpenGame
from tablelog.service.repositories.in_store import StoreRepository

CASES = Path(__file__).parent / "cases"
NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eli")
TABLES = [("divinare", 3), ("divinare", 4), *(("spyrium", seats) for seats in (2, 3, 4, 5))]
HOSTILE = ('O"Neil\\', "=SUM(A1)", "<b>", "note", "李")


def random_game(header, luck):
    return bot_game(header, Lineup(header.setup, "random"), str(luck.getrandbits(64)))


def random_record(game, seats=4, seed=0, names=NAMES):
    return random_game(new_header(game, names[:seats]), Random(seed))


@cache
def random_text(game, seats=4, seed=0, names=NAMES):
    return write_record(random_record(game, seats, seed, names))


def sample_text(game, kind="disputed"):
    """Tests name these games' steps, so they stay as they are when the shipped samples change."""
    return (Path(__file__).parent / "generated" / f"{game}-{kind}.tlog").read_text(encoding="utf-8")


def without_hands(text):
    return re.sub(r"(?m)^.*: (dealt|give) .*\n", "", text)


def first_lines(text, count):
    return "".join(text.splitlines(keepends=True)[:count])


def play_hosted(cli, game_id, moves=None):
    """Make the first legal move, so many times or to the end."""
    made = 0
    while made != moves and (legal := cli("moves", game_id, "--reveal", "--json").json["moves"]):
        ran = cli("act", game_id, legal[-1])
        assert ran.status == 0, ran.err
        made += 1


def in_store(store, game_id):
    return OpenGame.loaded(game_id, StoreRepository(store, game_id))
