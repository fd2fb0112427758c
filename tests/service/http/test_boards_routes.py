"""Setting the boards over HTTP, and the games that then come in."""

import pytest

from tests.cli.test_open import opened
from tests.service.http.serving import PLAYERS, UNLIMITED, Server, bearer

# The estimate has no space 0, so this play is a fault there.
PLAYED = "game: divinare\nplayers: Ada, Ben, Cleo, Dev\nround 1\nAda: play red 0\n"
RED = {"red": {"spaces": [0, 1, 2, 3], "marks": {"ring": [0]}}}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "games.sqlite", *UNLIMITED) as started:
        yield started


def test_every_door_gives_the_boards(server):
    seat = server.table().seats["Ada"]
    assert server.post("/v1/boards", seat, game="divinare", boards=RED).status_code == 401
    assert server.get("/v1/boards", seat).status_code == 401
    for wrong in (
        {"game": "spyrium", "boards": {}},
        {"game": "divinare", "boards": {}},
        {"game": "divinare", "boards": {"pink": RED["red"]}},
        {"game": "divinare", "boards": {"red": {"spaces": [1], "marks": {"dot": [2]}}}},
        {"game": "divinare", "boards": RED, "tournament": " "},
        {"game": "divinare"},
    ):
        assert server.post("/v1/boards", **wrong).status_code == 400, wrong
    assert server.post("/v1/boards", game="divinare", boards=RED).json()["origin"] == "own"

    def edition_of(**more):
        made = server.post("/v1/games", game="divinare", players=PLAYERS, **more).json()
        return server.get(f"/v1/games/{made['id']}/audit").json()["edition"]

    assert edition_of() == edition_of(recorded=True) == "own-boards"
    assert edition_of(recorded=True, result=[4, 3, 2, 1]) == "own-boards"
    assert edition_of(edition="estimated-1") == "estimated-1"
    sent = server.client.post(
        f"{server.url}/v1/uploads", content=PLAYED, headers=bearer(server.official)
    )
    (uploaded,) = sent.json()["games"]
    assert server.get(f"/v1/games/{uploaded['id']}/audit").json()["findings"] == []
    table = server.table()
    table.play()
    assert table.get("/audit").json()["verdict"] == "legal"


def test_an_opened_file_follows_the_boards_until_it_is_changed(write):
    path = write(PLAYED)
    with opened(path) as (client, (game,)):
        assert client.get(f"{game}/audit").json()["findings"]
        client.post("/v1/boards", json={"game": "divinare", "boards": RED})
        assert not client.get(f"{game}/audit").json()["findings"]
        assert path.read_text() == PLAYED
        client.post(f"{game}/claims", json={"text": "That was a 3", "by": "Ben"})
        client.post("/v1/boards", json={"game": "divinare", "boards": None})
        assert not client.get(f"{game}/audit").json()["findings"]
