from itertools import islice
from pathlib import Path

import pytest

from tests.service.http import serving

server = serving.server
CASES = Path(__file__).parents[2] / "cases"


def test_an_official_sees_the_hands_of_a_running_game_only_by_asking(server):
    table = server.table()
    hand = table.view("Ben")["state"]["players"]["Ben"]["hand"]
    views = [table.get(**query).json() for query in ({}, {"seat": "Ben"}, {"reveal": True})]
    assert [view["state"]["players"]["Ben"]["hand"] for view in views] == [["?"] * 6, hand, hand]
    assert views[0]["moves"] == []


def test_a_seat_is_told_the_official_result(server):
    table = server.table("spyrium")
    assert table.view("Ada")["result"] is None
    for decision in ("adjust Ben +2", "forfeit Ada", "close"):
        table.rule(decision)
    result = table.view("Ada")["result"]
    assert (result["official"]["Ben"], result["places"]["Ben"], result["places"]["Ada"]) == (
        2,
        1,
        4,
    )


def test_a_move_made_for_a_player_is_recorded_as_such(server, cli):
    table = server.table("spyrium")
    table.post("/steps", step="Ada: place a1-a2", by="Judge Jo")
    table.post("/steps", step="Ben: place a1-a2")
    table.post("/steps", "Cleo", step="Cleo: place a1-a2")
    frames = cli("replay", table.id, "--store", server.store, "--json").lines
    assert [frame["acted_by"] for frame in frames[-3:]] == ["Judge Jo", "an official", None]


def test_a_claim_and_a_rewind_reach_the_players_the_audit_and_the_report(server):
    table = server.table("spyrium")
    table.post("/steps", "Ada", step="Ada: place a1-a2")
    assert table.post("/claims", text="My <thumb> slipped", by="Ada").status_code == 201
    assert table.rule("rewind r1.4", key="k").json() == table.rule("rewind r1.4", key="k").json()
    assert table.post("/steps", "Ada", step="Ada: place b1-b2").json()["step"] == "r1.5"
    with table.stream("Ben", after=5) as events:
        assert [event["text"] for event in islice(events, 3)] == [
            "claim by Ada: My <thumb> slipped",
            "ruling rewind r1.4 answers 1 by Judge: so it is",
            "Ada: place b1-b2",
        ]
    assert [line["ref"] for line in table.get("/audit").json()["withdrawn"]] == ["r1.4"]
    assert "My &lt;thumb&gt; slipped" in table.get("/report").text


def test_a_ruling_on_an_imported_game_changes_the_standings(server, cli, write):
    slip = "id: slip\ngame: spyrium\nplayers: Ada, Ben\ntournament: Cup\nresult Ada 9, Ben 8\n"
    cli("import", write(slip), "--store", server.store)
    table, asked = serving.Table(server, "slip", {}), {"tournament": "cup", "scheme": "5321"}

    def points():
        rows = server.get("/v1/standings", points="3,1", **asked).json()["standings"]
        return {row["player"]: row["points"] for row in rows}

    assert points() == {"Ada": "3", "Ben": "1"}
    assert table.rule("adjust Ben +2").status_code == 201
    assert points() == {"Ben": "3", "Ada": "1"}
    assert "1,Ben,3,1" in server.get("/v1/standings", points="3,1", format="csv", **asked).text
    assert server.get("/v1/standings", **asked).status_code == 400
    assert table.post("/tokens", seat="Ada").status_code == 409


def test_a_ruling_assigns_a_branch_that_was_made_after_the_game_was_loaded(server, cli, write):
    played = "id: forked\n" + (CASES / "spyrium" / "legal-4p-0.tlog").read_text()
    table, store = serving.Table(server, "forked", {}), ("--store", server.store)
    cli("import", write(played), *store)
    assert table.view()["finished"]
    cli(
        "branch",
        "forked",
        "same",
        "--before",
        "r1.4",
        "--do",
        "Ada: place c1-c2",
        "--carry",
        *store,
    )
    assert table.rule("assign same").status_code == 201
    assert table.get("/audit").json()["verdict"] == "legal"


@pytest.mark.parametrize(
    "change",
    [
        {"game": "chess"},
        {"players": ["Ada"]},
        {"players": ["Ada", "ADA"]},
        {"players": ["Ada", " "]},
        {"players": "Ada, Ben"},
        {"options": {"luck": "mine"}},
        {"seed": "7"},
        {"edition": str(CASES.parents[1] / "domain" / "spyrium" / "estimated-1.toml")},
    ],
)
def test_a_table_that_cannot_be_is_a_bad_request(server, change):
    refused = server.post("/v1/games", **{"game": "spyrium", "players": ["Ada", "Ben"], **change})
    assert (refused.status_code, refused.json()["status"]) == (400, 400)


def test_a_ruling_names_its_claims(server):
    table = server.table("spyrium")
    for by in ("Ada", "Ben"):
        table.post("/claims", text="No", by=by)
    assert table.rule("rejected", claims=[3]).status_code == 400
    assert table.rule("rejected", claims=[2]).status_code == 201
    assert table.rule("rejected", claims=[]).status_code == 201
    assert [claim["answered_by"] for claim in table.get("/audit").json()["claims"]] == [[], [1]]


def test_a_bot_keeps_its_seat_across_a_restart(tmp_path):
    with serving.Server(tmp_path / "games.sqlite") as own:
        table = own.table("spyrium", ["Ada", "Ben"])
        table.rule("bot Ben")
        own.kill()
        own.start()
        table.post("/steps", "Ada", step="Ada: place a1-a2")
        assert table.view("Ada")["state"]["to_move"] == ["Ada"]
        assert '"by":"a bot"' in table.get("/record").text


def test_a_finished_games_record_holds_no_branch_of_another_seat(server, cli):
    table = server.table("spyrium")
    what_if = ("secret-plan", "--before", "end", "--do", "Ada: place a1-a2", "--seat", "Ada")
    cli("branch", table.id, *what_if, "--store", server.store)
    table.rule("close")
    for route in ("/record", "/replay"):
        shown = ["secret-plan" in table.get(route, seat).text for seat in ("Ada", "Ben", None)]
        assert shown == [True, False, True]
