import re

import pytest

from tests.service.http import serving
from tests.service.http.serving import Table, bearer

server = serving.server
RULING = {"ruling": "rewind r1.5", "by": "Kim", "reason": "So"}
ROUTES = [
    ("POST", "/position", {"outline": True}),
    ("POST", "/lines", {"lines": ["..."]}),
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
