"""A list that only counts a running game's moves on is the list that a rebuild gives."""

from contextlib import closing
from random import Random

import pytest

from tablelog.domain.aggregate.entries import claim_entry, ruling_entry
from tablelog.domain.record.record import Entry
from tablelog.service import listing as lists
from tablelog.service.application import GameStore
from tablelog.service.headers import new_header
from tablelog.service.new_games import hosted_game


@pytest.mark.parametrize("name", ["divinare", "spyrium"])
def test_it_holds_through_rounds_a_claim_a_rewind_and_the_end(name, tmp_path, monkeypatch):
    luck, judged, listed_game = Random(5), [], lists.listed_game
    monkeypatch.setattr(lists, "listed_game", lambda game: judged.append(1) or listed_game(game))
    monkeypatch.setattr(lists, "_BATCH", 7)
    game = hosted_game(new_header(name, ["Ada", "Ben", "Cleo"]))
    with closing(GameStore(str(tmp_path / "games.sqlite"))) as store:
        store.create(game)
        lists.listing(store)
        for turn in range(1000):
            judged.clear()
            for _ in range(luck.randint(1, 12)):
                if not game.host.finished:
                    run = game.host.run
                    made = game.act(Entry(luck.choice(run.rules.moves.legal(run.table, True))))
            if turn == 2:
                game.claim(claim_entry(game.record, "help", "Ada"))
            if turn == 4:
                game.rule(ruling_entry(game.record, f"rewind {made.step}", "Judge", "a slip"))
            store.save(game)
            counted_on = lists.listing(store)
            assert bool(judged) == (turn in (2, 4) or game.host.finished)
            assert counted_on == [listed_game(store.load(game.game_id))]
            if game.host.finished:
                break
        assert counted_on[0].result is not None
