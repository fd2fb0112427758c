"""A store of the first release, in each kind of database."""

import sqlite3
from contextlib import closing
from uuid import UUID

import pytest
from eventsourcing.persistence import StoredEvent

from tablelog.domain.errors import StoreError
from tablelog.domain.notation.writer import write_record
from tablelog.service.application import GameStore
from tablelog.service.listing import listing
from tablelog.service.store import database, sqlite
from tests import postgres
from tests.games import in_store
from tests.service.test_store_contract import at_once
from tests.test_corpus import CORPUS, restore

address, cluster = postgres.address, postgres.cluster
STALE = '{"summary": {"id": "running", "verdict": "stale"}, "outline": []}'


@pytest.fixture
def old(address, tmp_path):
    """The frozen store's events, in the first release's tables."""
    restore(tmp_path / "corpus")
    with closing(sqlite3.connect(tmp_path / "corpus/store.sqlite")) as frozen:
        rows = frozen.execute("SELECT * FROM stored_events ORDER BY rowid").fetchall()
    with closing(GameStore(address)) as store:
        store.recorder.insert_events([StoredEvent(UUID(row[0]), *row[1:]) for row in rows])
        with store.database.transaction(write=True) as cursor:
            for statement in (
                f"DROP TABLE {store.database.TRACKING_TABLE}",
                "DROP TABLE tablelog_listing",
                "CREATE TABLE tablelog_games (id TEXT, created BIGINT, summary TEXT)",
                "CREATE TABLE tablelog_results (id TEXT, result TEXT)",
                f"INSERT INTO tablelog_games VALUES ('running', 1, '{STALE}')",
                "UPDATE tablelog_store SET value = 1",
                f"INSERT INTO tablelog_store VALUES ('followed', {len(rows)})",
            ):
                cursor.execute(statement)
    return address


def format_of(address):
    with closing(GameStore(address)) as store:
        return store.database.format


def note(store):
    in_store(store, "running").act("note Hello")


def test_reading_a_game_leaves_the_format_and_writing_raises_it(old):
    with closing(GameStore(old)) as store:
        text = write_record(store.load("hosted-spyrium").record)
        assert text == (CORPUS / "spyrium-hosted.tlog").read_text("utf-8")
        assert format_of(old) == 1
        note(store)
        assert format_of(old) == 3
        assert store.load("running").entries[-1].event.text == "Hello"


def test_its_lists_are_made_anew(old):
    with closing(GameStore(old)) as store:
        verdicts = {game.summary.id: game.summary.verdict for game in listing(store)}
    assert (verdicts["running"], verdicts["hosted-spyrium"]) == ("unfinished", "legal")


def test_it_can_be_read_and_listed_where_it_cannot_be_written(cli, old, monkeypatch):
    if "://" in old:
        old += "?options=-cdefault_transaction_read_only%3Don"
    else:
        monkeypatch.setattr(sqlite.os, "access", lambda *_: False)  # root may write anywhere
    assert cli("audit", "hosted-spyrium", "--store", old).status == 0
    listed = {game["id"]: game["verdict"] for game in cli("list", "--store", old, "--json").lines}
    assert listed["running"] == "unfinished"
    assert "is read-only" in cli("act", "running", "note Hello", "--store", old).err
    assert format_of(old) == 1


def test_an_upgrade_that_fails_at_its_end_changes_nothing(old, monkeypatch):
    with closing(GameStore(old)) as store:
        with monkeypatch.context() as patch, pytest.raises(StoreError):
            patch.setattr(database, "_SCHEMA", (*database._SCHEMA, "SELECT * FROM nowhere"))
            note(store)
        assert format_of(old) == 1
        assert len(store.database.rows("SELECT * FROM tablelog_games")) == 1
        note(store)


def test_processes_that_upgrade_it_at_once_all_succeed(old):
    lines = [["act", "running", f"note Number {n}"] for n in range(2)]
    assert at_once(old, *lines, ["rebuild"]) == [0, 0, 0]
    with closing(GameStore(old)) as store:
        assert write_record(store.load("running").record).count("note Number") == 2
