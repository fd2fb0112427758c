"""The standings as a seat and the hall get them."""

import csv
import io
from datetime import UTC, datetime
from heapq import heappop, heappush
from zipfile import ZipFile

from tablelog.service.http import poll_pacing
from tests.service.http import serving
from tests.service.http.cups import Cup, once
from tests.service.http.serving import PLAYERS, bearer

server = serving.server
OTHERS = ["Eve", "Finn", "Gus", "Hana"]


def of_seat(table, seat, holds=lambda found: found["pending"]["running"]):
    return once(lambda: table.get("/standings", seat), holds)


def test_a_seat_finds_its_row_under_any_of_its_names(server):
    cup = Cup(server, cut=2)
    cup.result(["Ada", "Jörg Müller", "Cleo", "Dev"])
    table = cup.host(["ADA", "Joerg Mueller", "Dev", "Newcomer"])
    cup.decide(kind="merge", name="Joerg Mueller", to="Jörg Müller")
    cup.decide(kind="rename", name="Dev", to="Devi")

    found = of_seat(table, "ADA", lambda found: "Devi" in str(found["rows"]))
    ranks = [(row["rank"], row["player"], row["points"], row["cut"]) for row in found["rows"]]
    assert ranks == [
        (1, "Ada", "5", "in"),
        (2, "Jörg Müller", "3", "in"),
        (3, "Cleo", "2", "out"),
        (4, "Devi", "1", "out"),
    ]
    assert (found["cut"]["rows_above"], found["cut"]["words"]) == (2, "The cut: 2 go on")
    assert found["notices"] == ["These places are provisional.", "1 game is still being played."]
    assert [of_seat(table, seat)["you"]["row"] for seat in table.seats] == [0, 1, 3, None]
    assert of_seat(table, "Joerg Mueller")["you"]["sentences"] == [
        "You are 2nd of 4, with 3 points.",
        "You are inside the cut of 2, and 1 point ahead of the first who is not.",
        "1 game of yours is not counted yet.",
    ]
    assert of_seat(table, "Dev")["you"]["sentences"][:2] == [
        "You are 4th of 4, with 1 point.",
        "You are outside the cut of 2, and 2 points behind its last place.",
    ]
    assert of_seat(table, "Newcomer")["you"]["sentences"] == [
        "None of your games counts yet, so you have no place."
    ]
    assert of_seat(table, None)["you"] is None


def test_a_tie_across_the_cut_and_a_withdrawal_are_told_truly(server):
    cup = Cup(server, cut=3)
    cup.result(PLAYERS)
    cup.result(OTHERS)
    table = cup.host(["Ada", "Ben", "Finn", "Cleo"])
    found = of_seat(table, "Ben")
    assert found["you"]["sentences"][:2] == [
        "You share 3rd place of 8, with 3 points.",
        "You are tied at the cut of 3: 2 players are equal for 1 place, and it is not decided "
        "who goes on.",
    ]
    assert found["cut"]["rows_above"] == 4
    assert found["cut"]["words"] == "The cut at 3: 2 tie for 1 place"

    cup.decide(kind="withdraw", name="Ada")
    cup.decide(kind="disqualify", name="Cleo")
    found = of_seat(table, "Cleo", lambda found: found["rows"][-1]["rank"] is None)
    assert found["you"] == {"row": 7, "sentences": ["You are disqualified, so you have no place."]}
    assert "You have withdrawn, so you do not go on." in of_seat(table, "Ada")["you"]["sentences"]
    assert of_seat(table, "Ben")["you"]["sentences"][1].startswith("You are inside the cut of 3,")


def test_a_game_counts_when_it_ends_and_follows_claims_and_rulings(server):
    cup = Cup(server)
    table = cup.host(PLAYERS)
    table.play(steps=3)
    assert of_seat(table, "Ada")["trouble"] == "No game counts yet."
    table.play()
    found = of_seat(table, "Ada", lambda found: found["rows"])
    official = server.get("/v1/standings", tournament=cup.name).json()["standings"]
    assert [(row["rank"], row["player"]) for row in found["rows"]] == [
        (row["rank"], row["player"]) for row in official
    ]
    assert found["notices"] == []

    assert table.post("/claims", text="Miscounted", by="Ben").is_success
    found = of_seat(table, "Ada", lambda found: found["pending"]["disputed"])
    assert found["notices"][1] == "1 game is counted, but waits for a ruling."
    assert table.rule("void").is_success
    assert of_seat(table, "Ada", lambda found: not found["rows"])["you"]["row"] is None


def test_a_player_is_told_that_a_void_game_of_theirs_counts_for_nothing(server):
    cup = Cup(server)
    cup.result(["Ada", "Ben", "Cleo", "Dev"])
    table = cup.host(["Ada", "Ben", "Cleo", "Dev"])
    table.rule("void")
    found = of_seat(table, "Ada", lambda found: "void" in str(found["you"]))
    assert found["you"]["sentences"] == [
        "You are 1st of 4, with 5 points.",
        "1 game of yours was ruled void, and counts for nothing.",
    ]


def test_a_seat_gets_the_tournament_that_its_game_is_in_and_no_other(server):
    cup = Cup(server)
    cup.result(OTHERS)
    loose = {"game": "divinare", "players": ["Loose", "Ends"], "recorded": True, "result": [7, 5]}
    assert server.post("/v1/games", **loose).is_success
    table = server.table()
    found = table.get("/standings", "Ada").json()
    assert found["trouble"] == "This game is not part of a tournament, so it has no standings."
    assert (found["rows"], found["you"]) == ([], None)

    cup.decide(kind="move", game=table.id, tournament=cup.name, stage="2")
    found = of_seat(table, "Ada", lambda found: found["rows"])
    assert [row["player"] for row in found["rows"]] == OTHERS
    assert server.get(f"{table.path}/standings", server.table().seats["Ada"]).status_code == 401


def test_a_seats_replaced_token_stops_working_at_once(server):
    table = Cup(server).host(PLAYERS)
    assert [table.get("/standings", "Ada").status_code for _ in range(2)] == [200, 200]
    assert table.post("/tokens", seat="Ada").is_success
    assert table.get("/standings", "Ada").status_code == 401


def test_without_a_scheme_a_seat_is_not_told_that_it_has_no_game(server):
    cup = Cup(server, scheme=None)
    cup.result(PLAYERS)
    found = of_seat(cup.host(PLAYERS), "Ada")
    assert (found["rows"], found["you"]) == ([], None)
    assert found["trouble"].startswith("There are no standings yet.")


def test_nothing_is_told_of_games_reasons_or_other_tournaments(server):
    cup, other = Cup(server, cut=1), Cup(server, name="Elsewhere")
    other.result(["Stranger", "Ben", "Cleo", "Dev"])
    disputed, taken_back = cup.result(PLAYERS), cup.result(OTHERS)
    cup.decide(kind="no-result", game=taken_back.id, by="Kim", reason="SECRET reason")
    table = cup.host(PLAYERS)
    for game in (table, disputed):
        assert game.post("/claims", text="SECRET words", by="Ben").is_success
    found = of_seat(table, "Ben", lambda found: found["pending"]["disputed"])
    assert found["pending"] == {"running": 1, "disputed": 1, "held": 0}
    assert "A ruling may still change your side of the cut." in found["you"]["sentences"]
    told = table.get("/standings", "Ben").text + cup.hall().text + Cup(server).hall().text
    for secret in ("SECRET", "Kim", "Elsewhere", "Stranger", table.id, disputed.id, taken_back.id):
        assert secret not in told


def test_the_halls_token_opens_its_own_standings_and_nothing_else(server):
    cup, other = Cup(server, name="Köln & Co #1/2"), Cup(server)
    table = cup.host(PLAYERS)
    token = cup.token()
    assert server.get("/v1/hall", token, tournament=cup.name.upper()).status_code == 200
    shared = server.get("/v1/hall", token, tournament=cup.name, address=server.url).json()["share"]
    assert (shared["link"], shared["is_local"]) == (cup.link(), True)
    assert server.get("/v1/hall", token, tournament=other.name).status_code == 401
    assert server.get("/v1/hall", table.seats["Ada"], tournament=cup.name).status_code == 401
    assert server.get("/v1/hall", tournament=" ").status_code == 400

    asked = {"tournament": cup.name, "address": server.url}
    for path, methods in server.get("/openapi.json").json()["paths"].items():
        for method in methods if path not in ("/v1/hall", "/healthz") else ():
            url = server.url + path.replace("{id}", table.id)
            answer = server.client.request(method, url, headers=bearer(token), params=asked)
            assert answer.status_code in (400, 401), (method, path)


def test_a_poll_is_answered_without_the_table_until_that_changes(server):
    cup = Cup(server)
    cup.result(PLAYERS)
    table = cup.host(PLAYERS)
    of_seat(table, "Ada")
    headers = bearer(table.seats["Ada"])
    headers["If-None-Match"] = table.get("/standings", "Ada").headers["ETag"]
    url = f"{server.url}{table.path}/standings"
    table.play(steps=2)
    other = Cup(server)
    other.result(OTHERS)
    once(other.hall, lambda found: found["rows"])
    assert server.client.get(url, headers=headers).status_code == 304
    cup.result(OTHERS)
    once(cup.hall, lambda found: len(found["rows"]) == 8)
    assert len(server.client.get(url, headers=headers).json()["rows"]) == 8


def test_a_hall_may_ask_ten_times_as_often_as_one_token(tmp_path):
    with serving.Server(tmp_path / "games.sqlite", "--rate", "4") as server:
        cup = Cup(server)
        token = cup.token()
        answers = [server.get("/v1/hall", token, tournament=cup.name) for _ in range(150)]
        assert {answer.status_code for answer in answers} == {200}


def test_pages_ask_less_often_only_when_they_are_very_many(monkeypatch):
    now = [0]
    monkeypatch.setattr(poll_pacing, "monotonic", lambda: now[0])
    for pages, seconds in ((1, 3), (200, 3), (800, 8), (5000, 10)):
        pacing, due = poll_pacing.PollPacing(), [0] * pages
        for _ in range(10 * pages):
            now[0] = heappop(due)
            heappush(due, now[0] + (pause := pacing.seconds_to_next()))
        assert round(pause) == seconds


def test_each_form_says_when_it_was_made(server):
    cup, began = Cup(server), datetime.now(UTC).replace(microsecond=0)
    game = cup.result(PLAYERS)

    def standings(form):
        return server.get("/v1/standings", tournament=cup.name, format=form)

    rows = list(csv.DictReader(io.StringIO(standings("csv").content.decode("utf-8-sig"))))
    assert [row["player"] for row in rows] == PLAYERS
    hall = once(cup.hall, lambda found: found["rows"])
    for made in (rows[0], standings("json").json(), standings("panel").json(), hall):
        assert began <= datetime.fromisoformat(made["made_at"]) <= datetime.now(UTC)
    workbook = ZipFile(io.BytesIO(standings("xlsx").content)).read("xl/sharedStrings.xml").decode()
    for text in (workbook, standings("html").text, game.get("/handout").text):
        assert "Made on " in text
