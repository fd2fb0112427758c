import os
import stat

import pytest

from tablelog.service.files.atomic import atomic_write
from tablelog.service.files.writing import write_file
from tablelog.service.keys import organiser_key


@pytest.fixture(autouse=True)
def umask():
    before = os.umask(0o027)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_new_file_follows_the_umask(tmp_path):
    write_file(tmp_path / "new", "text")
    assert mode(tmp_path / "new") == 0o640


@pytest.mark.parametrize("kept", [0o600, 0o664, 0o444])
def test_a_file_keeps_its_mode(write, kept):
    path = write("old")
    path.chmod(kept)
    write_file(path, "new")
    assert (path.read_text(), mode(path)) == ("new", kept)


def test_a_key_and_a_backup_are_their_owners_alone(cli, tmp_path):
    organiser_key(tmp_path / "key.pem")
    cli("new", "divinare", "--players", "A,B,C")
    cli("backup", tmp_path / "backup.sqlite")
    assert (mode(tmp_path / "key.pem"), mode(tmp_path / "backup.sqlite")) == (0o600, 0o600)
    assert list(tmp_path.glob(".*")) == []


def test_a_failure_leaves_the_old_file_and_no_draft(write, tmp_path):
    path = write("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as draft:
        draft.write_text("ne")
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_the_draft_is_synced_before_it_replaces_the_file_and_the_folder_after(write, monkeypatch):
    path, synced = write("old"), []

    def sync(descriptor):
        is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
        synced.append(("folder" if is_folder else "draft", path.read_text()))

    monkeypatch.setattr(os, "fsync", sync)
    write_file(path, "new")
    assert synced == [("draft", "old"), ("folder", "new")]
