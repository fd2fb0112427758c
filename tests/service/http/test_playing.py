from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import pytest

from tests.service.http import serving
from tests.service.http.serving import PLAYERS

server = serving.server


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_a_whole_game_is_played_and_its_record_holds_against_a_receipt(server, cli, game):
    table = server.table(game, PLAYERS[:3])
    assert table.get("/record", "Ada").status_code == 403
    answers = table.play(Random(1).choice)
    record = table.get("/record", "Ada").content
    for answer in (answers[0], answers[-1]):
        audit = cli("audit", "-", "--receipt", answer["receipt"], "--json", stdin=record).json
        assert (audit["verdict"], audit["chain"]["receipt_holds"]) == ("legal", True)
    view = table.view("Ben")
    assert (view["finished"], view["moves"], view["scores"]) == (True, [], audit["scores"])
    lines = record.decode().partition("\n\n")[2].splitlines()
    assert view["version"] == sum(bool(line) and not line.startswith("meta {") for line in lines)


def test_a_refused_move_names_its_rule_and_adds_nothing(server):
    table = server.table("spyrium")
    before = table.get("/record").text
    refused = table.post("/steps", "Ben", step="Ben: place a1-a2", key="k")
    assert (refused.status_code, refused.json()["rule"]) == (422, "spyrium/turn")
    assert refused.headers["content-type"] == "application/problem+json"
    assert table.get("/record").text == before


def test_a_repeated_key_gets_its_first_answer_and_acts_once(server):
    table = server.table("spyrium")
    early = {"step": "Ben: place a1-a2", "key": "k"}
    refused = table.post("/steps", "Ben", **early)
    with ThreadPoolExecutor(4) as pool:
        move = {"step": "Ada: place a1-a2", "key": "k"}
        answers = list(pool.map(lambda _: table.post("/steps", "Ada", **move), range(4)))
    assert {(each.status_code, each.text) for each in answers} == {(201, answers[0].text)}
    assert table.post("/steps", "Ben", **early).json() == refused.json()
    assert table.post("/steps", "Ada", step="Ada: place b1-b2", key="k").status_code == 409
    assert table.view()["state"]["gaps"]["a1-a2"] == ["Ada"]


def test_a_move_against_another_version_is_refused(server):
    table = server.table("spyrium")
    old = table.view()["version"]
    table.post("/steps", "Ada", step="Ada: place a1-a2", version=old)
    sent = [
        table.post("/steps", "Ben", step="Ben: place a1-a2", version=old + ahead).status_code
        for ahead in (0, 2, 1)
    ]
    assert sent == [409, 409, 201]


def test_four_gives_made_at_once_against_one_version_all_succeed(server):
    table = server.table()
    views = [table.view(seat) for seat in PLAYERS]

    def give(view):
        return table.post("/steps", view["seat"], step=view["moves"][0], version=view["version"])

    with ThreadPoolExecutor(4) as pool:
        assert [answer.status_code for answer in pool.map(give, views)] == [201] * 4
    play = table.view("Ada")["moves"][0]
    assert table.post("/steps", "Ada", step=play, version=views[0]["version"]).status_code == 409


def test_a_stream_gives_every_line_once_and_resumes(server):
    table = server.table("spyrium")
    with table.stream("Ben") as events:
        table.post("/steps", "Ada", step="Ada: place a1-a2")
        first = list(islice(events, 5))  # the round, two event cards, the market and the move
    assert [event["id"] for event in first] == ["1", "2", "3", "4", "5"]
    assert (first[4]["step"], first[4]["text"]) == ("r1.4", "Ada: place a1-a2")
    with table.stream("Ben", after=3, views=True) as events:
        assert list(islice(events, 2)) == first[3:]
        assert next(events) == {**table.view("Ben"), "event": "view"}


def test_a_move_made_by_the_act_command_reaches_the_service_and_its_streams(server, cli):
    store = ("--store", server.store)
    game_id = cli("new", "spyrium", "--players", "Ada,Ben", *store).out.strip()
    issued = server.post(f"/v1/games/{game_id}/tokens", seat="ben").json()
    table = serving.Table(server, **issued)
    with table.stream("Ben", after=4) as events:
        assert cli("act", game_id, "Ada: place a1-a2", *store).status == 0
        assert next(events)["text"] == "Ada: place a1-a2"
    assert table.post("/steps", "Ben", step="Ben: place a1-a2").json()["step"] == "r1.5"


def test_a_view_gives_a_seats_own_moves_as_data(server):
    table = server.table("spyrium", PLAYERS[:2])
    view = table.view("Ada")
    assert [details["text"] for details in view["details"]] == view["moves"]
    placing = {"text": "Ada: place a1-a2", "player": "Ada", "verb": "place"}
    terms = {"fields": {"gap": "a1-a2"}, "cost": {"workers": 1}, "gain": {}}
    assert placing | terms in view["details"]
    assert table.view("Ben")["details"] == []
