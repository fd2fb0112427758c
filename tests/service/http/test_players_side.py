"""What a seat's token can do beside moving, and what it still cannot."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import orjson
import pytest

from tablelog.domain.errors import ConflictError
from tablelog.replays.samples import sample
from tablelog.service import calls
from tablelog.service.application import GameStore
from tablelog.service.backups.backing_up import back_up
from tablelog.service.backups.restoring import restore
from tablelog.service.files.reading import read_file
from tests.service.http import serving
from tests.service.http.serving import UNLIMITED, Server

server = serving.server_of_the_module
THREE = ["Ada", "Ben", "Cleo"]


def waiting(table):
    found = table.server.get("/v1/calls").json()["calls"]
    return [(call["by"], call["text"], call["about"]) for call in found if call["id"] == table.id]


def own_calls(table, seat):
    return table.get("/calls", seat).json()["calls"]


def last_line(answer):
    assert answer.status_code == 200, answer.text
    return orjson.loads(answer.text.splitlines()[-1])


@pytest.fixture(scope="module")
def finished(server):
    table = server.table(players=THREE)
    table.play()
    return table


def test_a_call_waits_for_the_officials_until_a_ruling_answers_it(server):
    table = server.table(tournament="Calls", stage="2", table=7)
    step = table.play(steps=2)[0]["step"]
    assert table.post("/calls", "Ben", text="Ada has red", about=step).status_code == 201
    assert waiting(table) == [("Ben", "Ada has red", step)]
    (claim,) = table.get("/audit").json()["claims"]
    assert (claim["by"], claim["about"], claim["open"]) == ("Ben", step, True)
    assert own_calls(table, "Ben")[0]["decisions"] == []
    assert own_calls(table, "Ada") == []

    assert not own_calls(table, "Ben")[0]["heard"]
    assert table.post("/calls/1/heard", "Ben").status_code == 403
    assert table.post("/calls/2/heard").status_code == 404
    assert table.post("/calls/1/heard").status_code == 200
    assert own_calls(table, "Ben")[0]["heard"]
    assert len(table.play(steps=1)) == 1

    table.rule("rejected")
    assert waiting(table) == []
    (decision,) = own_calls(table, "Ben")[0]["decisions"]
    assert decision["words"] == "Ben's call is closed, with no change to the game."
    assert decision["by"] == "Judge"
    assert decision["reason"] is None  # It could name a card.

    table.rule("overturn 1", claims=[])
    assert waiting(table) == [("Ben", "Ada has red", step)]
    assert not own_calls(table, "Ben")[0]["heard"]
    table.post("/calls/1/heard")
    assert own_calls(table, "Ben")[0]["heard"]


def test_a_ruling_answers_a_call_only_if_it_names_it(server):
    table = server.table("spyrium")
    first, second = (made["step"] for made in table.play(steps=2))
    table.post("/calls", "Ben", text="What time is it?")
    table.rule(f"rewind {second}")
    assert waiting(table) == [("Ben", "What time is it?", None)]
    table.rule(f"rewind {first}", claims=[1])
    assert waiting(table) == []


@pytest.mark.parametrize(("game", "waits"), [("divinare", True), ("spyrium", False)])
def test_an_official_is_told_if_players_cannot_read_the_reason_yet(server, game, waits):
    table = server.table(game, THREE)
    last = table.play()[-1]["step"]

    def reason_waits(ruling):
        preview = table.post("/rulings/preview", ruling=ruling, by="Judge", reason="so it is")
        return preview.json()["reason_waits"]

    assert not reason_waits("warn Ada")
    assert reason_waits(f"rewind {last}") == waits


def test_a_preview_names_the_places_that_its_own_ruling_changes(server):
    table = server.table(players=THREE)
    table.play()
    table.rule("adjust Ada -500")
    preview = table.post("/rulings/preview", ruling="adjust Ada -1", by="Judge", reason="again")
    assert preview.json()["places"] == "Unchanged from the places before this ruling."


def test_the_others_learn_of_a_call_but_not_its_words_while_hands_are_hidden(server):
    table = server.table()
    table.post("/calls", "Ben", text="I hold three reds")
    with table.stream("Ada", once=True, boards=True) as events:
        told = str(list(events))
    assert "claim by Ben" in told
    assert "three reds" not in told


def test_a_seat_calls_once_a_minute_and_a_repeat_is_the_same_call(server):
    table = server.table("spyrium")
    with ThreadPoolExecutor(4) as threads:
        sent = list(threads.map(lambda key: table.post("/calls", "Ada", key=key), "abcd"))
    assert sorted(answer.status_code for answer in sent) == [201, 429, 429, 429]
    refused = next(answer for answer in sent if answer.status_code == 429)
    assert 1 <= int(refused.headers["Retry-After"]) <= 60
    first = "abcd"[[answer.status_code for answer in sent].index(201)]
    assert table.post("/calls", "Ada", key=first).status_code == 201
    assert table.post("/calls", "Ben").status_code == 201
    assert [by for by, _, _ in waiting(table)] == ["Ada", "Ben"]


def test_a_fourth_call_waits_until_one_is_answered():
    record = read_file(sample("spyrium", "clean"), None)
    call = calls.call_entry(record, 0, "help", None)
    long_ago = (datetime.now(UTC) - timedelta(seconds=61)).isoformat()
    earlier = call._replace(meta={**call.meta, "at": long_ago})
    calls.check_call(record.extended([earlier] * 2), record.setup.players[0], call)
    with pytest.raises(ConflictError, match="3 calls"):
        calls.check_call(record.extended([earlier] * 3), record.setup.players[0], call)


@pytest.mark.parametrize("words", ["a\nruling void by Judge: x", 'meta {"by": 1}', "# <b>", "?"])
def test_the_words_of_a_call_stay_words(server, words):
    table = server.table("spyrium")
    assert table.post("/calls", "Ada", text=words).status_code == 201
    audit = table.get("/audit").json()
    assert audit["rulings"] == []
    assert [claim["text"] for claim in audit["claims"]] == [" ".join(words.split())]


def test_a_call_is_refused_with_its_cause(server):
    table = server.table("spyrium")
    assert (
        table.post("/calls", "Ada", about="r6.1").json()["detail"] == "This game has no such step."
    )
    assert table.post("/calls", "Ada", by="Ben").status_code == 400
    assert table.post("/calls").status_code == 403
    assert server.get("/v1/calls", table.token("Ada")).status_code == 401
    assert waiting(table) == []


def test_calls_and_shared_links_outlast_a_restart_and_a_restore(tmp_path):
    store, backup = tmp_path / "games.sqlite", tmp_path / "backup.sqlite"
    with Server(store, *UNLIMITED) as own:
        table = own.table(players=THREE)
        table.post("/calls", "Ada", text="kept")
        table.rule("void", claims=[])
        opened = GameStore(str(store))
        back_up(opened, backup)
        opened.close()
        shared = table.get("/share", "Ada").json()["token"]
        table.rule("rejected")
        assert waiting(table) == []
        restore(backup, str(store), replace=True)
        for _ in range(3):  # The log grows past the place that the server had read to.
            own.table()
        assert waiting(table) == [("Ada", "kept", None)]
        own.restart()
        assert waiting(table) == [("Ada", "kept", None)]
        assert own.get(f"{table.path}/replay", shared).status_code == 200


@pytest.mark.parametrize("route", ["/review", "/position", "/whatif"])
def test_no_seat_has_bots_advise_it_while_its_game_runs(server, route):
    table = server.table("spyrium", ["Ada", "Ben"])
    assert table.post(route, "Ada").status_code == 403
    table.rule("void")
    assert table.post("/position", "Ada").status_code == 200
    table.rule("overturn 1")
    assert table.post(route, "Ada").status_code == 403


def test_a_seat_reviews_its_own_decisions_and_nobody_elses(finished):
    result = last_line(finished.post("/review", "Ben", to="r1"))["result"]
    assert result["seat"] == "Ben"
    assert result["players"]["Ada"]["accuracy"] is None
    assert finished.post("/review", "Ben", seat="Ada").status_code == 403
    assert finished.post("/position?seat=Ada", "Ben").status_code == 403
    assert finished.post("/whatif", "Ben", policy="search").status_code == 403


def test_bots_reply_until_the_seat_can_move_again_and_nothing_is_stored(finished):
    before = finished.get("/record").text
    steps = finished.post("/position", "Ben", outline=True).json()["outline"]["steps"]
    at = steps[[step["player"] for step in steps].index("Ben") - 1]["ref"]
    stage, tried, replies = finished.post("/position", "Ben", at=at).json(), [], 0
    while not stage["finished"]:
        tried = [*tried, {"text": stage["moves"][-1]["text"]}]
        body = {"at": at, "tried": tried, "onward": "replies", "policy": "planner"}
        stage = finished.post("/position", "Ben", **body).json()
        added = [step["player"] for step in stage["tried"][len(tried) :]]
        assert "Ben" not in added
        replies += added.count("Ada")
        tried = [{key: step[key] for key in ("text", "by_a_bot")} for step in stage["tried"]]
    assert replies > 0
    assert finished.get("/record").text == before
    assert finished.post("/branches", "Ben", name="x", before=at, lines=[]).status_code in (
        400,
        403,
    )


def test_a_shared_link_opens_one_finished_replay_and_nothing_else(server, finished):
    shared = finished.get("/share", "Ada").json()["token"]
    assert shared == finished.get("/share").json()["token"]
    page = server.get(f"{finished.path}/replay", shared)
    assert page.status_code == 200
    assert not any(token in page.text for token in finished.seats.values())
    for route in ("", "/record", "/share", "/calls", "/stream", "/audit", "/standings"):
        assert server.get(finished.path + route, shared).status_code == 401
    assert server.post(f"{finished.path}/review", shared).status_code == 401

    other = server.table()
    assert server.get(f"{other.path}/replay", shared).status_code == 401
    assert other.get("/share", "Ada").status_code == 409
    other.rule("void")
    of_other = other.get("/share", "Ada").json()["token"]
    other.rule("overturn 1")
    assert server.get(f"{other.path}/replay", of_other).status_code == 403


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_a_shared_replay_leaves_out_what_was_said(server, game):
    table = server.table(game)
    table.play(steps=2)
    table.post("/calls", "Ada", text="Ben cheats")
    table.post("/steps", step="note watch Cleo")
    table.post("/rulings", ruling="void", by="Judge", reason="Dev peeked")
    shared = server.get(f"{table.path}/replay", table.get("/share", "Ada").json()["token"]).text
    own = table.get("/replay", "Ada").text
    for words in ("Ben cheats", "watch Cleo", "Dev peeked"):
        assert (words in own, words in shared) == (True, False)
    assert "Claim by" in shared


def test_a_branch_that_is_private_to_a_seat_is_in_no_other_players_replay(server):
    table = server.table(players=THREE)
    move = table.view("Ada")["moves"][-1]
    step = table.post("/steps", "Ada", step=table.view("Ada")["moves"][0]).json()["step"]
    made = table.post("/branches?seat=Ada", name="adas-secret", before=step, lines=[{"text": move}])
    assert made.status_code == 201, made.text
    table.rule("void")
    shared = table.get("/share", "Ada").json()["token"]
    assert "adas-secret" in table.get("/replay", "Ada").text
    assert "adas-secret" not in table.get("/replay", "Ben").text
    assert "adas-secret" not in server.get(f"{table.path}/replay", shared).text
    assert "adas-secret" not in table.post("/position", "Ben", outline=True).text
