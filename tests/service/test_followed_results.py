"""The results that a server follows are those of the list of games, at less cost."""

from contextlib import closing
from random import Random

import pytest

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.record.record import Entry
from tablelog.service.application import GameStore
from tablelog.service.headers import new_header
from tablelog.service.listing import listing
from tablelog.service.new_games import hosted_game
from tablelog.service.scorekeeping.followed_results import FollowedResults

PLAYERS = ["Ada", "Ben", "Cleo"]


@pytest.fixture
def store(tmp_path):
    with closing(GameStore(str(tmp_path / "games.sqlite"))) as opened:
        yield opened


def move(game, luck):
    run = game.host.run
    game.act(Entry(luck.choice(run.rules.moves.legal(run.table, True))))


@pytest.mark.parametrize("name", ["divinare", "spyrium"])
@pytest.mark.parametrize("is_listed", [False, True])
def test_only_the_last_move_of_a_hosted_game_is_news(store, name, is_listed):
    game, luck = hosted_game(new_header(name, PLAYERS)), Random(1)
    store.create(game)
    if is_listed:
        listing(store)
    followed = FollowedResults(store)
    running = followed.current()
    while not game.host.finished:
        assert followed.current() is running
        move(game, luck)
        store.save(game)
    assert running.games[0].result is None
    assert followed.current().games[0].result == listing(store)[0].result is not None


def test_the_end_is_seen_where_the_seed_is_in_another_store(store):
    game, luck = hosted_game(new_header("spyrium", PLAYERS)), Random(1)
    while not game.host.finished:
        before = game.record
        move(game, luck)
    imported = GameAggregate.create(before)
    store.create(imported)
    followed = FollowedResults(store)
    assert followed.current().games[0].result is None
    imported.act(Entry(game.entries[len(before.entries)].event))
    store.save(imported)
    assert followed.current().games[0].result is not None
