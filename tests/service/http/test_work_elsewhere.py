"""Which routes leave their work to workers, what those are handed, and when they end."""

import os
import pickle
import sqlite3
import time
from contextlib import closing, contextmanager

import httpx
import orjson
import psutil
import pytest
from fastapi.testclient import TestClient

from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.branches.draft import Draft
from tablelog.service.application import GameStore
from tablelog.service.http.access import Service, Settings
from tablelog.service.http.app import make_app
from tablelog.service.http.tokens import Officials
from tablelog.service.http.work import worker
from tablelog.service.http.work.pool import Pool
from tests.service.http import serving
from tests.service.http.serving import OFFICIAL, PATIENCE, PLAYERS, Server, bearer, has_ended

server = serving.server
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals")

SLOW_ODDS = {"at": "r1.3", "runs": 100, "policy": "search"}
WITH_BOTS = [
    ("/position", {"at": "r1.4", "onward": "bots", "policy": "greedy"}),
    ("/position", {"at": "r1.4", "onward": "adapt", "policy": "greedy"}),
    ("/whatif", {"at": "r1.4", "runs": 2}),
    ("/review", {"seat": "Ada", "from": "r1.5", "to": "r1.5"}),
    ("/alternatives?step=r1.5", None),
]
OTHERS = [
    ("/position", {"outline": True}),
    ("/question", {}),
    ("/rulings/preview", {"ruling": "rewind r1.5", "by": "Kim", "reason": "So"}),
    *((route, None) for route in ("/replay", "/report", "/handout", "/audit", "/remedies")),
    *((route, None) for route in ("/lines/6", "/search?words=red", "/legal-moves?before=r1.5")),
]


@pytest.fixture
def here(tmp_path):
    """A client of a service in this very process."""
    with closing(GameStore(str(tmp_path / "games.sqlite"))) as store:
        app = make_app(Service(store, Officials(store, OFFICIAL), Settings()), 10_000)
        with TestClient(app, headers=bearer(OFFICIAL)) as client:
            yield client


def ask(client, game, route, body=None):
    answer = client.request("GET" if body is None else "POST", game + route, json=body)
    assert answer.is_success, (route, answer.text)
    assert not answer.text.rstrip().rpartition("\n")[2].startswith('{"error"'), answer.text
    return answer


def hosted(client, moves=4):
    made = client.post("/v1/games", json={"game": "divinare", "players": PLAYERS}).json()
    game = f"/v1/games/{made['id']}"
    for _ in range(moves):
        ask(client, game, "/steps", {"step": ask(client, game, "?reveal=true").json()["moves"][0]})
    return game


def forbidden(*_, **__):
    raise AssertionError("this is a worker's work")


def test_the_server_plays_no_game_through_for_any_of_these_routes(here, monkeypatch):
    made = here.post("/v1/games", json={"game": "divinare", "players": PLAYERS, "recorded": True})
    game = f"/v1/games/{made.json()['id']}"
    steps = ask(here, hosted(here), "/position?reveal=true", {"outline": True}).json()["outline"]
    ask(here, game, "/lines", {"lines": [step["text"] for step in steps["steps"]]})
    with monkeypatch.context() as patch:
        patch.setattr(Judgement, "__init__", forbidden)
        for route, body in (*WITH_BOTS, *OTHERS):
            ask(here, game, route, body)
    monkeypatch.setattr(Draft, "__init__", forbidden)
    first, second = ({"text": step["text"]} for step in steps["steps"][4:6])
    ask(here, game, "/branches", {"name": "a", "before": "r1.5", "lines": [first]})
    assert here.patch(f"{game}/branches/a", json={"lines": [second]}).status_code == 200


def test_no_worker_gets_a_seed_and_no_bot_a_card_that_its_caller_has_not_seen(here, monkeypatch):
    def task_for(route, body):
        ask(here, game, route, body)
        return sent.pop()

    sent, game, service = [], hosted(here), here.app.state.service
    run = Pool.run
    monkeypatch.setattr(
        Pool, "run", lambda pool, task, *hear: sent.append(task) or run(pool, task, *hear)
    )
    stored = service.store.load(game.rpartition("/")[2])
    (seed,) = stored.seeds
    for route, body in (*WITH_BOTS, *OTHERS[:3], *OTHERS[4:8]):
        handed = worker.framed(task_for(route, body))
        assert seed not in handed and seed.hex().encode() not in handed
    deals = [entry.event for entry in stored.entries[1:5]]
    for route, body in WITH_BOTS:
        (copy,) = games_in(task_for(route, body))
        seen = [entry.event in deals for entry in copy.whole.entries[1:5]]
        assert seen == [body is not None and body.get("seat") == name for name in PLAYERS]


def games_in(task):
    for argument in task.args:
        if isinstance(argument, bytes):
            yield pickle.loads(argument)
        elif hasattr(argument, "args"):
            yield from games_in(argument)


def test_a_kept_copy_gives_way_to_a_move_a_branch_and_a_change_in_the_store(here, tmp_path):
    def at_the_end(line):
        return ask(here, game, "/position?reveal=true", {"line": line}).json()

    game = hosted(here, moves=1)
    before = at_the_end("main")
    ask(here, game, "/steps", {"step": before["moves"][0]["text"]})
    assert at_the_end("main")["version"] == before["version"] + 1
    branch = {"name": "a", "before": "r1.6", "lines": [{"text": before["moves"][1]["text"]}]}
    ask(here, game, "/branches?reveal=true", branch)
    forked = at_the_end("a")
    more = {"lines": [{"text": forked["moves"][0]["text"]}]}
    assert here.patch(f"{game}/branches/a?reveal=true", json=more).status_code == 200
    assert at_the_end("a")["at"] == forked["at"] + 1
    assert ask(here, game, "/audit").json()["verdict"] != "altered"
    table = here.app.state.service.store.database.EVENTS_TABLE
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as store, store:
        altered = "CAST(replace(CAST(state AS TEXT), 'an official', 'an imposter') AS BLOB)"
        store.execute(f"UPDATE {table} SET state = {altered}")
    assert ask(here, game, "/audit").json()["verdict"] == "altered"


def test_an_error_has_its_status_before_the_first_line_and_is_the_last_line_after_it(server):
    table = server.table("spyrium")
    assert table.post("/whatif", line="nowhere").status_code == 404
    tried = [{"text": "Ben: place a1-a2"}]
    refused = table.post("/position", tried=tried)
    assert (refused.status_code, refused.json()["rule"]) == (422, "spyrium/turn")
    last = orjson.loads(table.post("/whatif", tried=tried).text.splitlines()[-1])
    assert last == {"error": {"code": "illegal-move", "detail": refused.json()["detail"]}}


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def workers_of(server):
    """They are the children of the fork server."""
    children = psutil.Process(server.process.pid).children()
    return [each for child in children for each in child.children() if not has_ended(each.pid)]


@contextmanager
def playing_out(table):
    url = f"{table.server.url}{table.path}/whatif"
    with table.server.client.stream(
        "POST", url, headers=bearer(OFFICIAL), json=SLOW_ODDS
    ) as answer:
        lines = map(orjson.loads, answer.iter_lines())
        assert next(lines) == {"progress": {"done": 0, "of": 1}}
        yield lines


@posix_only
def test_a_worker_ends_with_its_client_or_its_server_and_its_own_death_is_told(tmp_path):
    with Server(tmp_path / "games.sqlite") as server:
        table = server.table("spyrium")
        with playing_out(table):
            (busy,) = workers_of(server)
            busy.suspend()  # so that it cannot end by finishing
            table.play(steps=1)
        until(lambda: has_ended(busy.pid))

        with playing_out(table) as lines:
            workers_of(server)[0].kill()
            assert list(lines)[-1]["error"]["code"] == "interrupted"
        until(lambda: not workers_of(server))

        assert table.get("/audit").status_code == 200
        (idle,) = workers_of(server)
        idle.suspend()
        with pytest.raises(httpx.ReadTimeout):
            branch = {"name": "a", "before": "r1.4", "lines": [{"text": "Ada: place b1-b2"}]}
            url = f"{server.url}{table.path}/branches"
            server.client.post(url, headers=bearer(OFFICIAL), json=branch, timeout=2)
        until(lambda: "client_left" in server.log.splitlines()[-1])
        assert "branch" not in table.get("/record").text
        until(lambda: has_ended(idle.pid))

        with playing_out(table):
            family = psutil.Process(server.process.pid).children(recursive=True)
            server.kill()
            until(lambda: all(has_ended(each.pid) for each in family))
        assert all(orjson.loads(line)["event"] == "request" for line in server.log.splitlines())


@posix_only
def test_a_server_that_is_stopped_cuts_its_work_off_and_says_so(tmp_path):
    with Server(tmp_path / "games.sqlite") as server, playing_out(server.table("spyrium")) as lines:
        server.process.terminate()
        assert list(lines)[-1]["error"]["code"] == "interrupted"
        assert server.process.wait(PATIENCE) == 0
        logged = [orjson.loads(line)["event"] for line in server.log.splitlines()]
        assert logged == ["request", "request", "stopped"]
