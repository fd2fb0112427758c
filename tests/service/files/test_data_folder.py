"""The first release's folder differs from platformdirs' on macOS, and wherever LOCALAPPDATA is
set outside Windows. The tests use the second."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tablelog.domain.errors import StoreError
from tablelog.service.files import data_move
from tablelog.service.files.data_folder import data_folder
from tests.games import sample_text
from tests.test_corpus import restore

FILES = {"games.sqlite": "games", "organiser.pem": "key", "unsaved/final.tlog": "game"}


@pytest.fixture
def new(tmp_path, monkeypatch):
    monkeypatch.delenv("XDG_DATA_HOME")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "old"))
    return data_folder()


@pytest.fixture
def old(new, tmp_path):
    return tmp_path / "old" / "tablelog"


@pytest.fixture(params=["one file system", "two file systems"])
def file_systems(request, old, monkeypatch):
    replace = Path.replace

    def within_a_file_system(source, target):
        if source.is_relative_to(old):
            raise OSError(errno.EXDEV, os.strerror(errno.EXDEV))
        return replace(source, target)

    if request.param == "two file systems":
        monkeypatch.setattr(Path, "replace", within_a_file_system)


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        (folder / name).chmod(0o600)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_it_follows_xdg_data_home_and_makes_nothing(tmp_path):
    assert data_folder() == tmp_path / "data" / "tablelog"
    assert list(tmp_path.iterdir()) == []


def test_the_old_folder_is_moved_with_its_key(old, new, file_systems):
    fill(old, FILES)
    assert data_folder() == new
    assert (contents(new), old.exists()) == (FILES, False)
    assert (new / "organiser.pem").stat().st_mode & 0o777 == 0o600


def test_where_both_have_a_file_both_are_kept(old, new, file_systems):
    fill(old, FILES | {"games.sqlite-journal": "side"})
    fill(new, {"games.sqlite": "newer", "first-release-1/games.sqlite": "other"})
    with pytest.warns(UserWarning, match="exists already.*first-release-2"):
        data_folder()
    assert contents(new) == {
        "games.sqlite": "newer",
        "organiser.pem": "key",
        "unsaved/final.tlog": "game",
        "first-release-1/games.sqlite": "other",
        "first-release-2/games.sqlite": "games",
        "first-release-2/games.sqlite-journal": "side",
    }


def test_a_move_that_was_cut_short_is_finished(old, new, file_systems, monkeypatch):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    fill(old, FILES)
    fill(new, {"organiser.pem": "key"})  # copied, and not yet deleted
    with monkeypatch.context() as patch, pytest.raises(StoreError, match="No space left"):
        patch.setattr(shutil, "copyfile", full_disk)
        patch.setattr(os, "replace", full_disk)
        data_folder()
    assert contents(old) == FILES
    data_folder()
    assert (contents(new), old.exists()) == (FILES, False)


def test_links_still_lead_to_their_files(old, new, tmp_path):
    fill(tmp_path, {"stick/key.pem": "key"})
    fill(old, {"games.sqlite": "games"})
    (old / "organiser.pem").symlink_to("../../stick/key.pem")
    new.mkdir(parents=True)
    (new / "games.sqlite").symlink_to(old / "games.sqlite")
    data_folder()
    assert contents(new) == {"games.sqlite": "games", "organiser.pem": "key"}


def test_a_folder_that_is_a_link_to_the_other_stays(old, new):
    fill(old, FILES)
    new.parent.mkdir(parents=True)
    new.symlink_to(old)
    assert contents(data_folder()) == contents(old) == FILES


def test_a_store_in_use_waits_and_a_crashed_one_keeps_its_last_changes(old, new, monkeypatch):
    monkeypatch.setattr(data_move, "_LOCK_SECONDS", 0.05)
    old.mkdir(parents=True)
    writer = (
        "import sqlite3, sys; store = sqlite3.connect(sys.argv[1]); store.executescript("
        "'PRAGMA journal_mode=WAL; CREATE TABLE moves (n); INSERT INTO moves VALUES (7)');"
        "print(flush=True); input()"
    )
    command = [sys.executable, "-c", writer, old / "games.sqlite"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        with pytest.raises(StoreError, match="another program has it open"):
            data_folder()
        process.kill()
    assert not new.exists()
    with closing(sqlite3.connect(data_folder() / "games.sqlite")) as store:
        assert store.execute("SELECT n FROM moves").fetchall() == [(7,)]


def test_processes_that_start_at_once_all_find_the_first_releases_games(old, new, tmp_path):
    restore(tmp_path / "corpus")
    fill(old, {f"unsaved/{number}.tlog": "game" for number in range(200)})
    shutil.copy(tmp_path / "corpus" / "store.sqlite", old / "games.sqlite")
    program = (
        "import tablelog.service.files.data_move, filelock, tablelog.cli.main as cli;"
        "print(flush=True); input(); cli.main()"
    )
    command = [sys.executable, "-c", program, "export", "hosted-spyrium"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with ExitStack() as stack:
        started = [stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(3)]
        for process in started:
            process.stdout.readline()
        for process in started:
            process.stdin.write(b"\n")
            process.stdin.flush()
        exported = [process.stdout.read() for process in started]
    assert exported == [(tmp_path / "corpus" / "spyrium-hosted.tlog").read_bytes()] * 3
    assert (len(list(new.glob("unsaved/*"))), old.exists()) == (200, False)


def test_auditing_a_file_does_not_import_platformdirs(write):
    path = write(sample_text("divinare"))
    command = [sys.executable, "-X", "importtime", "-m", "tablelog", "audit", path]
    imports = subprocess.run(command, capture_output=True, text=True).stderr
    assert "tablelog.domain" in imports
    assert "platformdirs" not in imports
