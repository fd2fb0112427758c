"""Results that are typed into the officials' page: the grid, corrections and races."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tests.service.http.serving import PLAYERS, bearer, server  # noqa: F401

OTHERS = ["Eve", "Finn", "Gus", "Hal"]
SIGNED = {"by": "Kim", "reason": "Misread"}
NUMBERS = count(1)


@pytest.fixture
def cup(server):  # noqa: F811
    class Cup:
        name = f"Cup {next(NUMBERS)}"

        def enter(self, result=(4, 3, 2, 1), players=PLAYERS, stage="1", table="1", **more):
            labels = {"tournament": self.name, "stage": stage, "table": table}
            body = {"game": "divinare", "players": players, "recorded": True, "result": result}
            return server.post("/v1/games", **body, **labels, **more)

        def host(self, stage="1"):
            return server.table(tournament=self.name, stage=stage, table="1")

        def correct(self, game_id, **changes):
            return server.post(f"/v1/games/{game_id}/corrections", **SIGNED, **changes)

        def decide(self, *decisions):
            return server.post("/v1/tournaments", name=self.name, decisions=decisions)

        def rounds(self):
            return server.get("/v1/grid", tournament=self.name).json()["rounds"]

        def cell(self, game_id):
            tables = (table for each in self.rounds() for table in each["tables"])
            return next(c for table in tables for c in table["games"] if c["id"] == game_id)

        def points(self):
            table = server.get("/v1/standings", tournament=self.name, scheme="5321").json()
            return [(row["player"], row["points"]) for row in table["standings"]]

        server_ = server

    return Cup()


def test_the_grid_shows_the_tables_and_players_that_are_missing(cup):
    cup.enter()
    cup.enter(players=OTHERS, table="3")
    cup.enter((9, 3, 2, 1), stage="2")
    cup.decide({"kind": "bye", "name": "Eve", "stage": "2"}, {"kind": "bye-points", "points": "3"})
    cup.decide({"kind": "withdraw", "name": "Hal"})
    first, second = cup.rounds()
    assert [len(table["games"]) for table in first["tables"]] == [1, 0, 1]
    assert [len(table["games"]) for table in second["tables"]] == [1, 0, 0]
    assert (first["without_result"], second["without_result"]) == ([], ["Finn", "Gus"])
    assert (second["title"], second["byes"][0]["name"]) == ("round 2", "Eve")
    cup.decide({"kind": "undo", "number": second["byes"][0]["number"]})
    assert cup.rounds()[1]["without_result"] == ["Eve", "Finn", "Gus"]


def test_a_refusal_names_the_first_result_and_replacing_keeps_its_id(cup):
    first = cup.enter().json()
    assert (first["counts"], first["totals"]) == (True, "Ada 4, Ben 3, Cleo 2, Dev 1")
    refused = cup.enter((1, 2, 3, 4), table=None)
    assert refused.status_code == 409
    assert refused.json()["clash"] == {
        "replaceable": True,
        "games": [{"id": first["id"], "title": "round 1, table 1"}],
    }
    assert "--" not in refused.json()["detail"]
    for outcome in ("replaced", "unchanged"):  # The second is sent after a lost answer.
        done = cup.enter((1, 2, 3, 4), table=None, key="k", replace=True, **SIGNED).json()
        assert (done["id"], done["outcome"]) == (first["id"], outcome)
    assert cup.points()[0] == ("Dev", "5")


def test_a_correction_changes_only_what_it_names_and_applies_a_penalty_once(cup):
    game_id = cup.enter((10, 10, 2, 1)).json()["id"]
    cup.server_.post(f"/v1/games/{game_id}/rulings", ruling="adjust Cleo -5", **SIGNED)
    assert cup.correct(game_id, places=[2, 1, None, None]).status_code == 201
    assert cup.correct(game_id, stage="2", table="").status_code == 201
    assert cup.correct(game_id, players=["Ada", "Ben", "Clio", "Dev"]).status_code == 201
    assert cup.correct(game_id, game="spyrium").status_code == 201
    cell = cup.cell(game_id)
    assert (cell["result"], cell["places"]) == ([10, 10, 2, 1], [2, 1, None, None])
    assert (cell["game"], cell["stage"], cell["table"]) == ("spyrium", "2", None)
    assert cup.points() == [("Ben", "5"), ("Ada", "3"), ("Dev", "2"), ("Clio", "1")]


def test_an_open_form_does_not_undo_another_officials_correction(cup):
    game_id = cup.enter().json()["id"]
    assert cup.correct(game_id, result=[4, 9, 2, 1], corrections=0).status_code == 201
    assert cup.correct(game_id, result=[4, 9, 2, 1], corrections=0).json()["outcome"] == "unchanged"
    stale = cup.correct(game_id, result=[4, 3, 2, 0], corrections=0)
    assert (stale.json()["code"], cup.cell(game_id)["result"]) == ("stale", [4, 9, 2, 1])


def test_places_alone_count(cup):
    assert cup.enter(None, places=[2, 1, 4, 3]).json()["counts"]
    assert cup.points() == [("Ben", "5"), ("Ada", "3"), ("Dev", "2"), ("Cleo", "1")]
    assert cup.enter(None, places=[2, 1, 4, 3]).json()["outcome"] == "unchanged"
    assert cup.enter(None, places=[1, 2, 4, 3]).status_code == 409


def test_a_running_table_is_moved_and_plays_on_and_its_result_counts_once(cup):
    table = cup.host()
    assert cup.enter().status_code == 409
    assert cup.correct(table.id, stage="2").status_code == 201
    about = table.post("/position", outline=True).json()["outline"]["about"]
    assert about["stage"] == "2"
    table.play()
    totals = cup.cell(table.id)["result"]
    again = cup.enter(totals, stage="2").json()
    assert (again["id"], again["outcome"]) == (table.id, "unchanged")
    assert cup.correct(table.id, stage="3", result=[0, 0, 50, 1]).status_code == 201
    assert (cup.cell(table.id)["stage"], cup.points()[0]) == ("3", ("Cleo", "5"))


def test_of_racing_entries_byes_and_hosted_tables_one_is_stored(cup):
    cup.decide({"kind": "bye-points", "points": "3"})
    for stage in "123":
        hosted = {"game": "divinare", "players": PLAYERS, "tournament": cup.name, "stage": stage}
        racers = [
            *(lambda n=n, s=stage: cup.enter((n, 3, 2, 1), stage=s, table=str(n)) for n in (4, 5)),
            lambda s=stage: cup.decide({"kind": "bye", "name": "Ada", "stage": s}),
            lambda body=hosted: cup.server_.post("/v1/games", **body),
        ]
        with ThreadPoolExecutor(4) as pool:
            answers = list(pool.map(lambda send: send().status_code, racers))
        assert sorted(answers) == [201, 409, 409, 409]


@pytest.mark.parametrize("result", [{"result": [4, 3, 2, 1]}, {"places": [1, 2, 3, 4]}])
def test_a_total_stays_in_its_row_when_two_names_are_exchanged(cup, result):
    game_id = cup.enter(**{"result": None} | result).json()["id"]
    assert cup.correct(game_id, players=["Cleo", "Ben", "Ada", "Dev"]).status_code == 201
    assert cup.points() == [("Cleo", "5"), ("Ben", "3"), ("Ada", "2"), ("Dev", "1")]


def test_two_players_are_swapped_between_tables_in_one_step(cup):
    game_id = cup.enter().json()["id"]
    cup.enter(players=OTHERS, table="2")
    players = ["Hal", *PLAYERS[1:]]
    assert cup.correct(game_id, players=players).json()["clash"]["swappable"]
    assert "Gus 2, Ada 1" in cup.correct(game_id, players=players, swap=True).json()["remarks"][0]
    assert (dict(cup.points())["Hal"], dict(cup.points())["Ada"]) == ("5", "1")


def test_a_penalty_follows_a_new_name_in_plain_view_but_never_a_known_person(cup):
    game_id = cup.enter().json()["id"]
    cup.enter(players=OTHERS, stage="2")
    cup.server_.post(f"/v1/games/{game_id}/rulings", ruling="adjust Ada -5", **SIGNED)
    assert "would pass to" in cup.correct(game_id, players=["Eve", *PLAYERS[1:]]).json()["detail"]
    renamed = cup.correct(game_id, players=["Quentin", *PLAYERS[1:]]).json()
    assert "The penalty of Ada" in renamed["remarks"][0]


def test_a_preview_names_a_new_player_who_looks_like_a_known_one(cup):
    cup.enter()
    answer = cup.server_.client.post(
        f"{cup.server_.url}/v1/uploads",
        params={"game": "divinare", "tournament": cup.name, "stage": "2", "preview": True},
        content="table,player,score\n1,Clio,5\n1,Ben,3\n",
        headers=bearer(cup.server_.official),
    )
    assert answer.json()["remarks"] == ["Cleo and Clio look alike, and count as two people."]


def test_a_tie_with_somebody_who_has_only_a_bye_is_explained_by_that(cup):
    cup.enter()
    cup.decide({"kind": "bye", "name": "Eve", "stage": "1"}, {"kind": "bye-points", "points": "3"})
    rows = cup.server_.get("/v1/standings", tournament=cup.name, scheme="5321").json()["standings"]
    assert rows[2]["why"].startswith("Ben and Eve both have 3. Eve has only byes")


def test_a_forfeit_shows_in_its_cell(cup):
    game_id = cup.enter().json()["id"]
    cup.server_.post(f"/v1/games/{game_id}/rulings", ruling="forfeit Ada", **SIGNED)
    assert cup.cell(game_id)["totals"] == "1st Ben 3, 2nd Cleo 2, 3rd Dev 1, 4th Ada 4"


def test_a_sheet_finds_a_game_that_the_page_has_given_to_another_tournament(cup):
    def upload(last):
        rows = f"1,1,Ida,70\n,,Jo,60\n,,Kai,{last}\n1,2,Lu,9\n,,Mo,8\n"
        return cup.server_.client.post(
            f"{cup.server_.url}/v1/uploads",
            params={"game": "divinare", "tournament": cup.name},
            content=f"round,table,player,score\n{rows}",
            headers=bearer(cup.server_.official),
        )

    cup.correct(upload(50).json()["games"][0]["id"], tournament="Side event")
    assert (upload(50).status_code, upload(51).status_code) == (200, 409)


def test_a_league_enters_one_table_on_two_dates(cup):
    cup.enter(stage=None, date="2027-03-01")
    assert cup.enter((9, 8, 7, 6), stage=None, date="2027-03-08").json()["outcome"] == "stored"
