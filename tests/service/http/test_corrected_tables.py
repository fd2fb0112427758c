"""A hosted table whose result is entered while its seats look on."""

from contextlib import closing

import pytest

from tablelog.service.application import GameStore
from tablelog.service.files.reading import parse_record
from tests.service.http import serving

server = serving.server


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
@pytest.mark.parametrize("stage", ["", "stage: 2\n"])
def test_the_seats_see_the_game_end(server, game, stage):
    table = server.table(game, ["Ada", "Ben", "Cleo"])
    table.play(steps=4)
    version = table.view("Ben")["version"]
    new = parse_record(f"game: {game}\nplayers: Ben, Ada, Cleo\n{stage}result Ada 7, Ben 7, Cleo 1")
    with table.stream("Ben", after=version, boards=True) as events:
        assert not next(events)["finished"]
        with closing(GameStore(server.store)) as store:
            stored = store.load(table.id)
            assert stored.correct(new, "Kim", "on paper")
            store.save(stored)
        # The stream goes on or, under a new header, ends so that the page asks again.
        assert next(events, {"text": "result"})["text"].startswith("result")
    with table.stream("Ben", after=version, boards=True, once=True) as events:
        *_, view = events
    assert (view["finished"], view["seat"], view["history_is_whole"]) == (True, "Ben", True)
    assert view["result"]["places"] == {"Ada": 1, "Ben": 1, "Cleo": 3}

    assert table.post("/steps", "Ben", step="place Ben 1").status_code == 403
    assert table.post("/steps", step="place Ben 1").status_code == 201
    assert table.view("Ada")["result"]["places"] == {"Ada": 2, "Ben": 1, "Cleo": 3}
