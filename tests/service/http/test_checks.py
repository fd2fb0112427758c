"""The routes of the quick checks."""

import uuid

import pytest

from tests.service.http import serving
from tests.service.http.serving import bearer

server = serving.server
UNDERPAID = {"card": "miner", "crowd": "2", "patent": "none", "paid": "1"}
KEPT = {"answers": UNDERPAID, "who": ["Ada"], "round": 3, "players": ["Ada", "Ben"]}


def post(server, path, body, token=None, **headers):
    headers |= bearer(token or server.official)
    return server.client.post(f"{server.url}/v1/{path}", json=body, headers=headers)


def test_a_seats_token_can_neither_ask_nor_keep(server):
    table = post(server, "games", {"game": "spyrium", "players": ["Ada", "Ben"]}).json()
    for path, body in (("checks/purchase", {}), ("checks/purchase/records", KEPT)):
        assert post(server, path, body, table["seats"]["Ada"]).status_code == 401
    hosted = post(server, "checks/purchase/records", KEPT | {"game": table["id"]})
    assert (hosted.status_code, "hosted" in hosted.json()["detail"]) == (409, True)


def test_a_repeat_with_its_key_keeps_one_record_with_one_claim(server):
    body = KEPT | {"claim": {"by": "Ben", "text": "<b>Too little</b>"}}
    key = {"Idempotency-Key": uuid.uuid4().hex}
    first, again = (post(server, "checks/purchase/records", body, **key).json() for _ in range(2))
    assert first == again
    audit = server.get(f"/v1/games/{first['id']}/audit", server.official).json()
    assert [claim["text"] for claim in audit["claims"]] == ["<b>Too little</b>"]
    assert [finding["ref"] for finding in audit["findings"]] == [first["ref"]]


def test_a_new_record_cannot_give_a_table_a_second_result(server):
    labels = {"tournament": uuid.uuid4().hex, "stage": "1", "table": "2", "players": ["Ada", "Ben"]}
    result = {"game": "spyrium", "recorded": True, "result": [50, 40]}
    stored = post(server, "games", result | labels).json()
    answers = {"players": "1", "track.0": "9", "signed.0": "55"}
    body = {"answers": answers, "who": ["Ada"], "signed": {"Ben": 40}}
    refused = post(server, "checks/final/records", body | labels)
    assert [game["id"] for game in refused.json()["clash"]["games"]] == [stored["id"]]


@pytest.mark.parametrize(
    "wrong",
    [
        {"who": ["Cleo"]},
        {"who": []},
        {"who": ["Ada", "Ben"]},
        {"round": None},
        {"players": ["Ada"]},
        {"players": list("ABCDEF"), "who": ["A"]},
        {"answers": {"card": "nothing at all"}},
        {"claim": {"by": " ", "text": " "}},
    ],
)
def test_what_cannot_be_kept_is_refused_and_stores_nothing(server, wrong):
    before = server.get("/v1/games", server.official).json()
    assert post(server, "checks/purchase/records", KEPT | wrong).status_code in (400, 404)
    assert server.get("/v1/games", server.official).json() == before
