import sqlite3
from contextlib import closing

import pytest

from tablelog.service.store import sqlite
from tests.games import random_text


@pytest.fixture
def store(cli, tmp_path, monkeypatch):
    path = tmp_path / "a store? #1 :memory: 100%.sqlite"
    monkeypatch.setenv("TABLELOG_STORE", str(path))
    text = random_text("divinare").replace("players:", "id: final\nplayers:")
    assert cli("import", "-", stdin=text.encode()).status == 0
    return path


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def edited(function, arguments):
    """A statement that changes step r1.9, a card played."""
    state = f"{function}(CAST(state AS TEXT), {arguments})"
    return f"UPDATE stored_events SET state = {state} WHERE rowid = 11"


def verdict(cli):
    return cli("audit", "final", "--json").json["verdict"]


def failure(cli, *command):
    ran = cli(*command, "--json")
    assert (ran.status, ran.json["error"]["code"]) == (70, "store")
    return ran.json["error"]["message"]


def test_reading_needs_no_store_and_creates_none(cli, write, tmp_path):
    assert cli("audit", write(random_text("divinare"))).status == 0
    assert cli("list", "--json") == (0, "", "")
    assert cli("show", "no-such-game").status == 2
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("address", ["postgresql:/kim:secret@here/db", "host=here password=secret"])
def test_a_mistyped_url_is_not_taken_for_a_file(cli, address):
    ran = cli("new", "spyrium", "--players", "A,B", "--store", address)
    assert ran.status == 2
    assert "secret" not in ran.err


def test_the_store_is_its_owners_alone(store):
    assert store.stat().st_mode & 0o077 == 0


def test_a_file_that_is_no_database_is_named_as_such_and_kept(cli, write):
    path = write("These are my notes, and not a database at all.\n" * 9, "notes.txt")
    assert "is not a database" in failure(cli, "list", "--store", path)
    assert path.read_text().startswith("These are my notes")


def test_another_programs_database_is_left_alone(cli, tmp_path):
    execute(path := tmp_path / "other.db", "CREATE TABLE addresses (street)")
    before = path.read_bytes()
    assert "another program" in failure(cli, "list", "--store", path)
    assert path.read_bytes() == before


def test_a_store_from_a_newer_release_is_refused(cli, store):
    execute(store, "UPDATE tablelog_store SET value = 4 WHERE name = 'format'")
    assert "from a newer release" in failure(cli, "audit", "final")


def test_a_locked_store_says_so_and_can_still_be_read(cli, store, monkeypatch):
    monkeypatch.setattr(sqlite, "_LOCK_SECONDS", 1)
    with closing(sqlite3.connect(store, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "is locked" in failure(cli, "act", "final", "note Hello")
        assert verdict(cli) == "legal"


def test_a_read_only_store_says_so_and_can_still_be_read(cli, store, monkeypatch):
    # File modes do not bind root, so it is told that it may not write.
    monkeypatch.setattr(sqlite.os, "access", lambda *_: False)
    assert "is read-only" in failure(cli, "act", "final", "note Hello")
    assert verdict(cli) == "legal"
    assert cli("list", "--json").json["id"] == "final"
    assert [path.name for path in store.parent.glob(f"{store.name}*")] == [store.name]


def updated(column, value, rows="rowid = 9"):
    return f"UPDATE stored_events SET {column} = {value} WHERE {rows}"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (updated("topic", "'antigravity:fly'"), "does not know such an event"),
        (updated("topic", "'record.line-added'"), "does not know such an event"),
        (updated("state", """'{"seat": 1}'"""), "it lacks 'text'"),
        (updated("state", "'no JSON'"), "line 1 column 1"),
        (edited("json_set", "'$.class_version', 3"), "it has version 3, not 2"),
        (edited("json_remove", "'$.timestamp'"), "it lacks 'timestamp'"),
        (edited("json_remove", "'$.event.colour'"), "it lacks 'colour'"),
        (edited("json_set", "'$.wager', 1"), "this release knows no field 'wager'"),
        (edited("json_set", "'$.event.wager', 1"), "this release knows no field 'wager'"),
        (edited("json_set", "'$.event.colour', '1'"), "a str stands in place of a int"),
        (edited("json_set", "'$.event.seat', 9"), "the game has no seat 9"),
        (
            updated("state", "replace(state, 'record.game', 'antigravity:fly')", "rowid = 1"),
            "antigravity:fly",
        ),
        ("DELETE FROM stored_events WHERE rowid = 9", "an event is missing above it"),
    ],
)
def test_an_event_that_is_damaged_or_newer_is_refused_by_name(cli, store, damage, cause):
    execute(store, damage)
    message = failure(cli, "audit", "final")
    assert "damaged or from a newer tablelog" in message
    assert cause in message


def test_a_stored_line_that_was_edited_is_altered(cli, store):
    execute(store, edited("json_set", "'$.event.space', 99"))
    ran = cli("audit", "final", "--json")
    assert (ran.status, ran.json["chain"]["first_changed"]["ref"]) == (3, "r1.9")


def test_shell_variables_cannot_redirect_the_events(cli, store, monkeypatch, tmp_path):
    for name in ("SQLITE_DBNAME", "TABLELOG_SQLITE_DBNAME", "COMPRESSOR_TOPIC", "MAPPER_TOPIC"):
        monkeypatch.setenv(name, str(tmp_path / "elsewhere"))
    assert verdict(cli) == "legal"
    assert not (tmp_path / "elsewhere").exists()
