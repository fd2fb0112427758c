"""A store of the second release, in each kind of database."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path
from uuid import UUID

import pytest
from eventsourcing.persistence import StoredEvent

from tablelog.service.application import GameStore
from tablelog.service.listing import listing
from tests import postgres
from tests.service.store.test_format_1 import format_of

address, cluster = postgres.address, postgres.cluster
DUMP = Path(__file__).parents[2] / "corpus" / "2" / "store.sql.gz"


@pytest.fixture
def old(address):
    """The frozen store's events, with a list of games whose verdicts no longer hold."""
    with closing(sqlite3.connect(":memory:")) as frozen:
        frozen.executescript(gzip.decompress(DUMP.read_bytes()).decode())
        rows = frozen.execute("SELECT * FROM stored_events ORDER BY rowid").fetchall()
    with closing(GameStore(address)) as store:
        store.recorder.insert_events([StoredEvent(UUID(row[0]), *row[1:]) for row in rows])
        games = [game.summary for game in listing(store)]
        with store.database.transaction(write=True) as cursor:
            cursor.execute("UPDATE tablelog_listing SET game = replace(game, 'unfinished', 'x')")
            cursor.execute("UPDATE tablelog_store SET value = 2")
    return games


def test_reading_leaves_the_format_and_a_comment_raises_it(cli, address, old):
    game = next(game for game in old if not game.hosted)
    before = cli("export", game.id, "--store", address).out
    assert format_of(address) == 2
    commented = (before + "# checked\n").encode()
    assert cli("import", "-", "--store", address, stdin=commented).status == 0
    assert format_of(address) == 3
    assert cli("export", game.id, "--store", address).out == commented.decode()


@pytest.mark.parametrize("written_first", [False, True])
def test_its_list_of_games_is_made_anew(address, old, written_first):
    assert "unfinished" in {game.verdict for game in old}
    with closing(GameStore(address)) as store:
        if written_first:
            store.database.upgrade()
        assert [game.summary for game in listing(store)] == old


def test_a_second_upgrade_leaves_the_new_list(address, old):
    with closing(GameStore(address)) as first, closing(GameStore(address)) as late:
        listing(first)
        late.database.upgrade()
        assert len(first.database.rows("SELECT id FROM tablelog_listing")) == len(old)
