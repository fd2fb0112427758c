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


class Cup:
    """A table with a signed result, and a judge who keeps checks with it."""

    def __init__(self, server, game, **totals):
        self.server, labels = server, {"tournament": uuid.uuid4().hex, "stage": "1", "table": "1"}
        result = {
            "game": game,
            "recorded": True,
            "players": list(totals),
            "result": list(totals.values()),
        }
        self.id = post(server, "games", result | labels).json()["id"]

    def post(self, path, **body):
        return post(self.server, f"games/{self.id}/{path}", body | {"by": "Kim", "reason": "Seen"})

    def get(self, path):
        return self.server.get(f"/v1/games/{self.id}/{path}", self.server.official)

    def keep(self, name, who, answers, **more):
        body = {"answers": answers, "who": [who], "game": self.id, "by": "Kim", **more}
        kept = post(self.server, f"checks/{name}/records", body)
        assert kept.is_success, kept.text
        return kept.json()["ref"]

    def final(self, who, track, signed, building="none"):
        seen = {"track": track, "buildings": building, "patents": "none", "signed": signed}
        return self.keep(
            "final", who, {"players": "1"} | {f"{k}.0": str(v) for k, v in seen.items()}
        )

    def round(self, who, number, sheet):
        """An exact token on a plain space is worth 3."""
        counts = {"red-cards": "4", "blue-cards": "5", "green-cards": "7", "yellow-cards": "8"}
        tokens = {"red.0": "centre", "blue.0": "centre", "green.0": "centre", "yellow.0": "centre"}
        token = {"Ada": {"red.0": "4 plain"}, "Ben": {"blue.0": "5 plain"}}[who]
        answers = {"players": "1", "sheet.0": str(sheet)} | counts | tokens | token
        return self.keep("round", who, answers, round=number)

    def rule(self, ruling):
        made = self.post("rulings", ruling=ruling)
        assert made.is_success, made.text

    @property
    def state(self):
        audit = self.get("audit").json()
        return audit["verdict"], list(audit["official"].values())


def test_a_correction_of_another_total_leaves_a_ruled_one_and_what_was_signed(server):
    cup = Cup(server, "spyrium", Ada=60, Ben=58, Cleo=41)
    cup.rule(f"correct {cup.final('Ben', 61, 58)}")
    assert cup.post("corrections", result=[60, 58, 42]).is_success
    assert cup.state == ("unproven", [60, 61, 42])
    assert "\nresult Ada 60, Ben 58, Cleo 42\n" in cup.get("record").text
    for as_on_the_slip in ([60, 58, 41], [60, 59, 41]):
        assert cup.post("corrections", result=as_on_the_slip).is_success
        audit = cup.get("audit").json()
        assert list(audit["declared"].values()) == as_on_the_slip
        assert cup.state == ("unproven", [60, 61, 41])


def test_a_result_alone_keeps_the_total_that_a_ruling_gave(server):
    cup = Cup(server, "spyrium", Ada=60, Ben=58)
    cup.rule("correct result Ben 61")
    assert "from 58 to 61" in cup.post("corrections", result=[59, 58]).json()["detail"]


def test_a_corrected_round_stays_carried_when_another_total_is_corrected(server):
    cup = Cup(server, "divinare", Ada=20, Ben=19, Cleo=5)
    cup.rule(f"correct {cup.round('Ada', 1, 5)}")
    cup.rule(f"correct {cup.round('Ben', 1, 1)}.2")
    assert cup.state == ("unproven", [18, 21, 5])
    assert cup.post("corrections", result=[20, 19, 6]).is_success
    assert cup.state == ("unproven", [18, 21, 6])
    assert "\nresult Ada 20, Ben 19, Cleo 6\n" in cup.get("record").text
    assert cup.post("corrections", result=[10, 19, 6]).is_success  # What the slip really says.
    assert cup.state == ("unproven", [8, 21, 6])
    assert cup.post("corrections", result=[8, 21, 6]).is_success  # By chance the recounted ones.
    assert cup.state == ("unproven", [6, 23, 6])


def test_a_check_of_something_else_needs_no_ruling_to_be_overturned(server):
    cup = Cup(server, "spyrium", Ada=60, Ben=58)
    cup.rule(f"correct {cup.final('Ben', 61, 58)}")
    cup.post("seal")
    for who in ("Ada", "Ben"):
        cup.rule(f"stands {cup.keep('purchase', who, UNDERPAID, round=4)}")
    assert cup.state == ("unproven", [60, 61])


def test_a_check_for_the_wrong_player_is_taken_out_with_its_rulings_and_kept_again(server):
    cup = Cup(server, "spyrium", Ada=60, Ben=58)
    cup.rule(f"correct {cup.final('Ada', 50, 60, 'palace')}")
    cup.rule(f"adjust Ada -3 for {cup.keep('purchase', 'Ada', UNDERPAID, round=2)}")
    assert cup.state == ("unproven", [59, 58])
    for check in cup.get("remedies").json()["checks"]:
        assert len(check["overturns"]) == 1
        assert cup.post(f"checks/{check['number']}/take-out").is_success
    assert cup.state == ("unproven", [60, 58])
    assert cup.post("checks/1/take-out").status_code == 404
    cup.rule(f"correct {cup.final('Ben', 50, 58, 'palace')}")
    assert cup.state == ("unproven", [60, 62])
    handout = cup.get("handout").text
    assert ("gives Ben 58" in handout, "gives Ada 60" in handout) == (True, False)


def test_a_stray_round_is_taken_out(server):
    cup = Cup(server, "divinare", Ada=12, Ben=11, Cleo=10)
    for number in (1, 2, 3):
        cup.round("Ada", number, 3)
    assert cup.state[0] == "illegal"
    cup.post("checks/3/take-out")
    assert cup.state == ("unproven", [12, 11, 10])


def test_lobbying_twice_in_one_round_is_a_fault(server):
    cup = Cup(server, "spyrium", Ada=60, Ben=58)
    for number, crowd in ((4, "2"), (5, "2"), (5, "3")):
        answers = {"card": "miner", "crowd": crowd, "patent": "lobbying", "paid": "0"}
        cup.keep("purchase", "Ada", answers, round=number, earlier="keep")
    findings = cup.get("audit").json()["findings"]
    assert [(each["ref"], each["rule"]) for each in findings] == [("r5.2", "spyrium/patent")]
