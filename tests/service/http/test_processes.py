"""Servers that start, stop, die and share a store."""

import sqlite3
import sys
import time
from contextlib import closing
from itertools import islice

import orjson
import psutil

from tablelog.domain.registry import GAMES
from tests import postgres
from tests.service.http.killing import FAULTS, play_through_kills
from tests.service.http.serving import PATIENCE, UNLIMITED, Server, has_ended

address, cluster = postgres.address, postgres.cluster


def test_two_processes_serve_one_game_under_one_token(address):
    with Server(address, token=None) as one, Server(address, token=None) as other:
        assert (len(one.shown_token), other.shown_token) == (40, None)
        one.official = other.official = one.shown_token
        here = other.table("spyrium").at(one)
        there = here.at(other)
        with there.stream("Ben", after=4) as events:
            move = {"step": "Ada: place a1-a2", "key": "k"}
            first = here.post("/steps", "Ada", **move)
            assert next(events)["text"] == move["step"]
            assert there.post("/steps", "Ada", **move).json() == first.json()
            assert there.post("/steps", "Ben", step="Ben: place a1-a2").status_code == 201
            assert here.post("/steps", "Cleo", step="Cleo: place a1-a2").status_code == 201
            assert [event["step"] for event in islice(events, 2)] == ["r1.5", "r1.6"]
            here.post("/tokens", seat="Ben")
            assert list(events) == []
        with Server(address, "--new-token", token=None) as third:
            assert one.get("/v1/games").status_code == 401
            assert one.get("/v1/games", third.shown_token).status_code == 200


def test_no_move_is_lost_or_doubled_when_the_server_is_killed(address):
    counts = play_through_kills(address, 2, ["divinare", "spyrium"], seats=3)
    assert counts["games"] >= 2
    assert {fault: counts[fault] for fault in FAULTS} == dict.fromkeys(FAULTS, 0)


def test_it_answers_503_while_the_database_is_away_and_recovers(cluster):
    with postgres.running_cluster() as own, Server(own.new_database()) as server:
        table = server.table("spyrium")
        with table.stream("Ben", after=4) as events:
            move = {"step": "Ada: place a1-a2", "key": "k"}
            own.stop()
            away = table.post("/steps", "Ada", **move)
            assert (away.status_code, away.headers["retry-after"]) == (503, "1")
            own.start()
            assert any(server.get("/healthz").status_code == 200 for _ in range(5 * PATIENCE))
            assert table.post("/steps", "Ada", **move).status_code == 201
            assert next(events)["text"] == move["step"]
        assert "does not answer" in server.log
        assert postgres.PASSWORD not in server.log + away.text


def test_a_store_that_is_put_back_to_a_backup_is_believed_over_the_memory(tmp_path):
    with (
        Server(tmp_path / "games.sqlite", *UNLIMITED) as server,
        closing(sqlite3.connect(server.store)) as live,
        closing(sqlite3.connect(":memory:")) as backup,
    ):
        table = server.table("spyrium")
        live.backup(backup)
        table.post("/steps", "Ada", step="Ada: place a1-a2")
        backup.backup(live)
        assert table.post("/steps", "Ben", step="Ben: place a1-a2").status_code == 422
        assert table.post("/steps", "Ada", step="Ada: place b1-b2").json()["step"] == "r1.4"


def test_no_move_is_added_to_another_past_than_the_one_in_memory(tmp_path, cli):
    with (
        Server(tmp_path / "games.sqlite", *UNLIMITED) as server,
        closing(sqlite3.connect(server.store)) as live,
        closing(sqlite3.connect(":memory:")) as backup,
    ):
        table = server.table("spyrium")
        live.backup(backup)
        table.post("/steps", "Ada", step="Ada: place a1-a2")
        backup.backup(live)
        assert cli("act", table.id, "Ada: place b1-b2", "--store", server.store).status == 0
        assert table.post("/steps", "Ben", step="Ben: place a1-a2").status_code == 201
        gaps = table.view()["state"]["gaps"]
        assert (gaps["a1-a2"], gaps["b1-b2"]) == (["Ben"], ["Ada"])


def test_pages_go_on_when_their_painter_dies_and_it_ends_with_the_server(tmp_path):
    def painter():
        children = psutil.Process(server.process.pid).children()
        (found,) = (
            c for c in children if not has_ended(c.pid) and "spawn_main" in str(c.cmdline())
        )
        return found

    with Server(tmp_path / "games.sqlite") as server:
        table = server.table("spyrium")
        with table.stream("Ben", boards=True) as events:
            views = (event for event in events if "board" in event)
            next(views)
            assert "painter lost" not in server.log
            painter().kill()
            for seat in ("Ada", "Ben"):
                table.post("/steps", seat, step=f"{seat}: place a1-a2")
                assert next(views)["history"][0]["words"] == f"{seat} places a worker in a1-a2."
        assert server.log.count("painter lost") == 1
        second = painter()
        server.kill()
        assert any(has_ended(second.pid) or time.sleep(0.1) for _ in range(10 * PATIENCE))


def test_it_takes_its_options_logs_each_request_and_stops_cleanly(tmp_path, write):
    edition = write(GAMES.editions.text("spyrium"), "box.toml")
    with Server(tmp_path / "games.sqlite", "--rate", "1", "--edition", edition) as server:
        table = server.table("spyrium")
        assert "edition: box.toml\n" in table.get("/record").text
        flood = [table.get("", "Ada").status_code for _ in range(60)]
        assert (flood[0], 429 in flood, table.get("", "Ben").status_code) == (200, True, 200)
        with table.stream("Ben"):
            server.process.terminate()
            assert server.process.wait(PATIENCE) == 0
        logged = [orjson.loads(line) for line in server.log.splitlines()]
    assert [line["event"] for line in logged] == ["request"] * 64 + ["stopped"]
    assert logged[0].items() >= {"route": "/v1/games", "status": 201, "who": "official"}.items()


def test_without_its_extra_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "tablelog.service.http.tokens", None)
    ran = cli("serve")
    assert (ran.status, '".[server]"' in ran.err) == (2, True)
