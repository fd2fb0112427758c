import gzip
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import orjson
import pytest

from tests.games import play_hosted

CORPUS = Path(__file__).parent / "corpus" / "1"
PROSE = {"message", "words", "does", "unknowns", "warnings", "assumptions"}


def restore(folder):
    shutil.copytree(CORPUS, folder, dirs_exist_ok=True)
    with closing(sqlite3.connect(folder / "store.sqlite")) as database:
        database.executescript(gzip.decompress((CORPUS / "store.sql.gz").read_bytes()).decode())


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    restore(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLELOG_STORE", "store.sqlite")


def frozen(name):
    return orjson.loads((CORPUS / name).read_bytes())


def as_far_as(expected, found):
    """`found` without prose, and without the keys that were added since."""
    if isinstance(expected, dict) and isinstance(found, dict):
        kept = (key for key in found if (key in expected or not expected) and key not in PROSE)
        return {key: as_far_as(expected.get(key), found[key]) for key in kept}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return [as_far_as(*pair) for pair in zip(expected, found, strict=True)]
    return found


def test_commands_agree_with_what_they_printed(cli, corpus):
    for command, expected in frozen("expected.json").items():
        ran = cli(*shlex.split(command), "--json")
        found = {"status": ran.status, "lines": ran.lines}
        assert as_far_as(expected, found) == as_far_as(expected, expected), command


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_a_stored_game_exports_as_it_did(cli, corpus, game):
    assert cli("export", f"hosted-{game}").out == (CORPUS / f"{game}-hosted.tlog").read_text(
        "utf-8"
    )


def test_a_game_that_was_running_goes_on_from_its_seed(cli, corpus):
    play_hosted(cli, "running", 34)
    cli("rule", "running", "close", "--by", "Kim", "--reason", "Time")
    audit = cli("audit", "running", "--json").json
    assert (audit["verdict"], audit["findings"]) == ("legal", [])
