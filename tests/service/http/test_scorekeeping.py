"""Uploads, decisions and the officials' panel."""

from tests.service.http import serving

SHEET = "round,table,player,score\n1,1,Ada,50\n,,Ben,40\n,,Cleo,30\n,,Dev,20\n,bye,Eve,\n"


def upload(server, text, **query):
    query = {"name": "a.csv", "game": "spyrium", "tournament": "Cup", "bye": "2", **query}
    headers = serving.bearer(server.official)
    url = f"{server.url}/v1/uploads"
    return server.client.post(url, headers=headers, params=query, content=text)


def test_a_scorekeeper_previews_uploads_corrects_and_decides(cli, tmp_path):
    with serving.Server(tmp_path / "games.sqlite", *serving.UNLIMITED) as server:
        previewed = upload(server, SHEET, preview=True).json()
        (game,) = previewed["games"]
        assert game["title"] == "Spyrium, Cup, round 1, table 1"
        assert game["totals"] == "Ada 50, Ben 40, Cleo 30, Dev 20"
        assert previewed["byes"] == ["Eve"]
        assert server.get("/v1/tournaments").json() == {"tournaments": []}

        assert upload(server, SHEET).json() == previewed
        corrected = SHEET.replace("50", "10")
        assert upload(server, corrected).status_code == 409
        replaced = upload(server, corrected, replace=True, by="Kim", reason="Misread").json()
        assert replaced["games"][0]["outcome"] == "replaced"
        upload(server, SHEET, tournament="Side")
        listed = server.get("/v1/tournaments").json()["tournaments"]
        assert [tournament["name"] for tournament in listed] == ["Cup", "Side"]

        panel = server.get("/v1/standings", tournament="Cup", format="panel").json()
        assert (panel["stages"], panel["players"]) == (["1"], ["Ada", "Ben", "Cleo", "Dev", "Eve"])
        decided = [each["sentence"] for each in panel["decided"]]
        assert decided == ["Eve has a bye (round 1).", "A bye gives 2."]
        assert "scheme is chosen for these games" in panel["trouble"]

        server.post("/v1/tournaments", name="Cup", decisions=[{"kind": "scheme", "scheme": "5321"}])
        rows = server.get("/v1/standings", tournament="Cup").json()["standings"]
        points = {row["player"]: row["points"] for row in rows}
        assert points == {"Ben": "5", "Cleo": "3", "Dev": "2", "Eve": "2", "Ada": "1"}
        assert (
            cli("standings", "--tournament", "Cup", "--json", "--store", server.store).lines == rows
        )
