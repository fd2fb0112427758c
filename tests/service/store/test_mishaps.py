"""Damage, backups, and stores in odd places."""

import os
import signal
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import psycopg
import pytest

from tablelog.service.store import sqlite
from tests import postgres
from tests.service.http.serving import PATIENCE, Server

address, cluster = postgres.address, postgres.cluster
CASES = Path(__file__).parents[2] / "cases"
GAMES = [CASES / "divinare" / "legal-4p-0.tlog", CASES / "spyrium" / "legal-2p-0.tlog"]
DAMAGES = [
    "UPDATE {} SET state = 'junk' WHERE originator_version = 30",
    "UPDATE {} SET topic = 'os:system' WHERE originator_version = 30",
    "DELETE FROM {} WHERE originator_version = 30",
    "DELETE FROM {} WHERE originator_version = 1",
]


def execute(address, statement):
    remote = "://" in address
    with closing((psycopg if remote else sqlite3).connect(address)) as connection:
        table = "tablelog_events" if remote else "stored_events"
        order = "notification_id" if remote else "rowid"
        first = f"(SELECT originator_id FROM {table} ORDER BY {order} LIMIT 1)"
        connection.execute(f"{statement.format(table)} AND originator_id = {first}")
        connection.commit()


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_game_is_named_and_the_others_carry_on(cli, address, tmp_path, damage):
    store = ("--store", address)
    damaged, whole = (game["id"] for game in cli("import", *GAMES, *store, "--json").lines)
    execute(address, damage)
    audits = cli("audit", "--all", *store)
    assert audits.status == 70
    assert "damaged" in audits.out
    assert "legal" in audits.out
    rebuilt = cli("rebuild", *store, "--json").json
    assert len(rebuilt["damaged"]) == 1
    listed = {game["id"]: game["verdict"] for game in cli("list", *store, "--json").lines}
    assert (listed.pop(whole), list(listed.values())) == ("legal", ["damaged"])
    refused = cli("claim", damaged, "More", "--by", "Ada", *store)
    assert (refused.status, f"the game {damaged} is set aside" in refused.err) == (70, True)
    cli("export", "--all", "-o", tmp_path / "out", *store)
    verdicts = [audit["verdict"] for audit in cli("audit", tmp_path / "out", "--json").lines]
    assert "legal" in verdicts
    if "30" in damage:
        assert damaged in audits.out
        assert "unfinished" in verdicts


def test_a_running_game_moves_to_another_store_with_its_tokens(cli, address, tmp_path):
    with Server(tmp_path / "hall.sqlite") as old:
        table = old.table()
        table.play(steps=5)
        assert cli("backup", tmp_path / "backup.sqlite", "--store", old.store).status == 0
        saved = table.view("Ada")
        assert cli("restore", tmp_path / "backup.sqlite", "--store", address).status == 0
        with Server(address) as new:
            assert table.at(new).view("Ada") == saved
            assert len(table.at(new).play(steps=40)) == 40


def test_a_restore_after_a_crash_is_exactly_the_backup(cli, address, tmp_path):
    store, backup = ("--store", address), tmp_path / "backup.sqlite"
    with Server(address) as server:
        table = server.table()
        table.play(steps=3)
        cli("backup", backup, *store)
        saved = table.get("/record").text
        table.play(steps=20)
    assert "--replace" in cli("restore", backup, *store).err
    assert cli("restore", backup, *store, "--replace").status == 0
    assert cli("export", table.id, "--reveal", *store).out == saved


def test_a_read_only_store_is_read_and_gets_no_side_files(cli, tmp_path, monkeypatch):
    store = ("--store", tmp_path / "archive" / "games.sqlite")
    cli("import", *GAMES, *store)
    monkeypatch.setattr(sqlite.os, "access", lambda *_: False)  # root may write anywhere
    assert len(cli("list", *store, "--json").lines) == 2
    assert [path.name for path in (tmp_path / "archive").iterdir()] == ["games.sqlite"]


@pytest.mark.parametrize("schema", ["winter-open", "2027"])
def test_a_schema_may_have_any_name(cli, cluster, schema):
    url = cluster.new_database()
    with psycopg.connect(url) as connection:
        connection.execute(f'CREATE SCHEMA "{schema}"')
    store = ("--store", f"{url}?options=-csearch_path%3D%22{schema}%22")
    assert cli("import", *GAMES, *store).status == 0
    assert len(cli("list", *store, "--json").lines) == 2


def test_a_stalled_postgres_gives_503_and_the_server_still_stops(cluster):
    url = cluster.new_database()
    with Server(url) as server, psycopg.connect(url, autocommit=True) as connection:
        server.table()
        own = "datname = current_database() AND pid <> pg_backend_pid()"
        stalled = connection.execute(f"SELECT pid FROM pg_stat_activity WHERE {own}").fetchall()
        try:
            for (pid,) in stalled:
                os.kill(pid, signal.SIGSTOP)
            assert server.get("/healthz").status_code == 503
            server.process.terminate()
            assert server.process.wait(PATIENCE) in (0, -signal.SIGTERM)
        finally:
            for (pid,) in stalled:
                os.kill(pid, signal.SIGCONT)


def test_an_old_sqlite_is_refused_by_name(cli, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "SQLite 3.35" in cli("import", GAMES[0]).err


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\hall\share\a b.sqlite", "file:////hall/share/a%20b.sqlite"), (r"C:\a", "file:///C:/a")],
)
def test_windows_paths_become_addresses_that_sqlite_takes(path, uri):
    assert sqlite.uri_of(PureWindowsPath(path)) == uri


@pytest.mark.parametrize(
    "damage", ["UPDATE {} SET topic = upper(topic) WHERE originator_version = 3", DAMAGES[2]]
)
def test_a_server_takes_no_move_in_a_game_that_is_damaged_under_it(address, damage):
    with Server(address) as server:
        table, other = server.table(), server.table()
        table.play(steps=30)
        seat = table.view()["state"]["to_move"][0]
        move = table.view(seat)["moves"][0]
        execute(address, damage)
        refused = table.post("/steps", seat, step=move)
        assert (refused.is_success, "set aside" in refused.text) == (False, True)
        assert len(other.play(steps=2)) == 2
