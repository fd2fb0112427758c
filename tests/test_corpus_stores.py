"""Frozen stores that hold every topic of their format, with games that are still running."""

import gzip
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import orjson
import pytest

from tests.service.http.serving import UNLIMITED, Server, Table
from tests.test_corpus import as_far_as

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("corpus/*/live.json"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def frozen(request, tmp_path, monkeypatch):
    """Restores the store in the current folder, and reads the JSON files beside it."""
    shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLELOG_STORE", "store.sqlite")
    with closing(sqlite3.connect("store.sqlite")) as database:
        database.executescript(gzip.decompress(Path("store.sql.gz").read_bytes()).decode())
    return lambda name: orjson.loads(Path(name).read_bytes())


def test_commands_agree_with_what_they_printed(cli, frozen):
    for command, expected in frozen("expected.json").items():
        ran = cli(*shlex.split(command), "--json")
        found = {"status": ran.status, "lines": ran.lines}
        assert as_far_as(expected, found) == as_far_as(expected, expected), command


def test_stored_games_export_as_they_did(cli, frozen):
    """But a game that only the store tells to be under the first edition must now say so."""
    for game, text in frozen("exports.json").items():
        assert cli("export", game).out.replace('meta {"read-as":"estimated-1"}\n', "") == text
        again = cli("audit", "-", "--json", stdin=cli("export", game).out.encode()).json
        assert again["official"] == cli("audit", game, "--json").json["official"]


def test_running_games_keep_their_tokens_answers_and_seeds(frozen):
    live = frozen("live.json")
    with Server(Path("store.sqlite").absolute(), *UNLIMITED, token=None) as server:
        assert server.shown_token is None
        server.official = live.pop("official")
        for game in live.values():
            table, seat = Table(server, game["id"], game["seats"]), game["seat"]
            assert server.get(table.path, game["replaced"]).status_code == 401
            again = table.post("/steps", seat, key="taken", step=game["step"]).json()
            assert as_far_as(game["answer"], again) == game["answer"]
            assert table.view(seat)["version"] == game["answer"]["version"]
            refused = table.post("/steps", seat, key="refused", step=game["refused"])
            assert (refused.status_code, refused.json()["rule"]) == (422, game["rule"])
            table.play(choose=max)
            audit = table.get("/audit").json()
            assert (audit["verdict"], audit["findings"]) == ("legal", [])
