import re
from itertools import islice

import pytest

from tests.service.http import serving
from tests.service.http.serving import Table, bearer

server = serving.server
RULING = {"ruling": "rewind r1.5", "by": "Kim", "reason": "So"}
SEEN = {"version": 1, "receipt": "1-AAAAA-AAAAA-AAAAA-AAAAA-AAAAA"}
ROUTES = [
    ("POST", "/position", {"outline": True}),
    ("POST", "/lines", {"lines": ["..."]}),
    ("GET", "/lines/2", None),
    *(("POST", route, SEEN) for route in ("/undo", "/redo")),
    *(("POST", f"/lines/2/{edit}", {**SEEN, "lines": ["..."]}) for edit in ("replace", "insert")),
    ("GET", "/search?words=dealt", None),
    ("POST", "/rulings/preview", RULING),
    ("POST", "/branches", {"name": "a", "before": "r1.5", "lines": []}),
    ("PATCH", "/branches/a", {"name": "b"}),
    ("DELETE", "/branches/a", None),
    ("POST", "/links", {"seats": {}, "address": "http://hall"}),
]
A_CARD = re.compile(r"(dealt|gives?|receives) (red|blue|green|yellow)")


def send(table, seat, method, route, body):
    url, headers = f"{table.server.url}{table.path}{route}", bearer(table.token(seat))
    return table.server.client.request(method, url, json=body, headers=headers)


@pytest.fixture(scope="module")
def running(server):
    table = server.table()
    table.play(steps=6)
    return table


@pytest.mark.parametrize(
    "request_",
    [
        *ROUTES,
        ("GET", "/alternatives?step=r1.5", None),
        ("POST", "/whatif", {}),
        ("POST", "/review", {"seat": "Ben"}),
    ],
    ids=str,
)
def test_a_seat_may_use_none_of_them(running, request_):
    assert send(running, "Ada", *request_).status_code == 403


@pytest.mark.parametrize("route", ["/v1/uploads", "/v1/tournaments"])
def test_a_seat_may_not_keep_the_score(running, route):
    body = {"name": "", "decisions": [{"kind": "cut", "size": 1}]}
    assert running.server.post(route, running.token("Ada"), **body).status_code in (401, 403)


@pytest.mark.parametrize("request_", ROUTES, ids=str)
def test_an_official_is_shown_no_hidden_card_unasked(running, request_):
    answer = send(running, None, *request_)
    assert (answer.status_code < 500, A_CARD.findall(answer.text)) == (True, [])


def test_what_is_worked_out_for_an_official_does_not_depend_on_the_deal(server):
    def answers(table):
        table.post("/steps", "Ada", step=table.view("Ada")["moves"][0])
        position = table.post("/position", at="r1.4", onward="bots", policy="greedy").json()
        assert position.pop("receipt") == table.view("Ben")["receipt"]  # which every seat has
        return [
            table.get("/alternatives", step="r1.5").json(),
            position,
            table.post("/whatif", at="r1.4", runs=3, seed=1).text,
        ]

    assert answers(server.table()) == answers(server.table())


def test_an_official_who_asks_is_shown_them(running):
    assert A_CARD.search(
        send(running, None, "POST", "/position?reveal=true", {"outline": True}).text
    )


def test_lines_of_a_real_table_are_added_all_or_none_and_once(server):
    made = server.post("/v1/games", game="divinare", players=["A", "B", "C"], recorded=True)
    table, lines = Table(server, **made.json()), ["A: play red 3", "B: play red 3"]
    assert table.post("/lines", lines=[*lines, "C: dance"]).status_code == 400
    for _ in range(2):
        assert table.post("/lines", key="once", lines=lines).json() == {"version": 3}
    (finding,) = table.get("/audit").json()["findings"]
    assert finding["rule"] == "divinare/space-taken"


def test_a_malformed_request_is_told_without_a_validators_path(server):
    said = server.post("/v1/games", game="divinare", players=["Ada"]).json()["detail"]
    assert ("body." in said, "players" in said.lower()) == (False, True)
    said = server.table().rule("rewnd r1.1").json()["detail"]
    assert ("<ruling>" in said, "rewind" in said) == (False, True)


@pytest.fixture
def recorded(server):
    made = server.post("/v1/games", game="divinare", players=["A", "B", "C"], recorded=True)
    table = Table(server, **made.json())
    table.post("/lines", lines=["A: play red 3", "B: play red 4"])
    return table


def as_seen(table):
    view = table.view()
    return {"version": view["version"], "receipt": view["receipt"]}


def test_an_edit_acts_once_and_only_on_the_game_that_its_sender_saw(recorded):
    seen = as_seen(recorded)
    for _ in range(2):
        answer = recorded.post("/lines/2/replace", key="once", lines=["A: play red 2"], **seen)
        assert answer.json() == {"version": 3}
    assert recorded.post("/undo", **seen).json()["code"] == "stale"
    assert recorded.post("/lines", lines=["..."], **seen).json()["code"] == "stale"
    assert recorded.post("/undo").status_code == 400
    assert recorded.post("/undo", **as_seen(recorded)).is_success
    assert as_seen(recorded) == seen


def test_a_claim_that_comes_again_after_an_undo_is_answered(recorded):
    claim = {"key": "once", "text": "Too slow", "by": "B"}
    recorded.post("/claims", **claim)
    recorded.post("/undo", **as_seen(recorded))
    assert recorded.post("/claims", **claim).status_code == 201
    assert len(recorded.get("/audit").json()["claims"]) == 1


def test_a_stream_says_which_lines_hold_after_an_edit_and_sends_the_rest_anew(recorded):
    def next_of(events, count):
        return [(e.get("kept"), e.get("text")) for e in islice(events, count)]

    anew = [(1, None), (None, "A: play red 2"), (None, "B: play red 4")]
    with recorded.stream(after=2) as events:
        assert next_of(events, 1) == [(None, "B: play red 4")]
        recorded.post("/lines/2/replace", lines=["A: play red 2"], **as_seen(recorded))
        assert next_of(events, 3) == anew
        recorded.post("/lines/3/replace", lines=[], **as_seen(recorded))
        assert next_of(events, 1) == [(2, None)]
    with recorded.stream(after=3) as events:
        assert next_of(events, 2) == anew[:2]
