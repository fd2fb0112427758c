"""Each short cut of the live tables gives what the long way gives."""

import asyncio
import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import orjson
import pytest

from tablelog.domain.aggregate.entries import claim_entry, ruling_entry, typed_entry
from tablelog.domain.errors import TablelogError
from tablelog.domain.notation.reader import read_record
from tablelog.domain.record.numbering import line_of_play, played_on
from tablelog.domain.record.record import Entry
from tablelog.domain.registry import GAMES
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.service.application import GameStore
from tablelog.service.headers import new_header
from tablelog.service.http.access import Visit
from tablelog.service.http.live.games import LiveGames
from tablelog.service.http.live.news import Asked, news
from tablelog.service.http.live.snapshot import Snapshot
from tablelog.service.http.tokens import seat_token
from tablelog.service.http.work.painter import Orders
from tablelog.service.http.work.painting import carry_out
from tablelog.service.new_games import hosted_game
from tablelog.service.requests import Request
from tests.service.http.serving import PLAYERS

CASES = sorted((Path(__file__).parents[2] / "cases").glob("*/*.tlog"))


class Unshared(Snapshot):
    """Works everything out for each viewer."""

    def alike(self, viewer):
        return viewer

    def alike_since(self, viewer, version):
        return viewer


def go_on(game, luck):
    """Mostly a move; now and then a note, a claim or a rewind."""
    run, chance = game.host.run, luck.random()
    if chance < 0.01:
        game.act(typed_entry(game.record, "note the lights went out"))
    elif chance < 0.02:
        game.claim(claim_entry(game.record, "I hold two red", luck.choice(PLAYERS[:3])))
    elif chance < 0.03:
        step = luck.choice(line_of_play(game.record).steps()[-12:]).ref
        game.rule(ruling_entry(game.record, f"rewind {step}", "Judge", "Ada holds a blue"))
    else:
        game.act(Entry(luck.choice(run.rules.moves.legal(run.table, True))))


@pytest.mark.parametrize("name", list(GAMES))
def test_the_painter_sends_each_viewer_what_the_whole_game_gives(name):
    luck, game = Random(3), hosted_game(new_header(name, PLAYERS[:3]), "a seed")
    orders, kept, told, long_told, brought = Orders(), {}, None, None, []
    while not (told and told.finished):
        for _ in range(luck.choice([1, 1, 1, 2])):  # A slow stream misses a snapshot.
            if not game.host.finished:
                go_on(game, luck)
        now, long_now = Snapshot.of("id", game, told), Unshared.of("id", game)
        assert now.line == long_now.line
        after = told.version if told else 0
        asked = [Asked(viewer, viewer, after, True, True) for viewer in (0, 1, 2, PUBLIC)]
        order = pickle.loads(pickle.dumps(orders.of([(now, told, each) for each in asked])))
        assert carry_out(order, kept) == [news(long_now, long_told, each) for each in asked]
        brought += [type(sent) for _, sent in order.new]
        told, long_told = now, long_now
    assert 1 < brought.count(bytes) < brought.count(tuple) / 4
    assert len(kept) <= 3


def test_a_line_that_is_played_on_is_the_line_of_the_longer_record():
    def plain(line):  # A hindsight holds the whole list of lines, of which it reads a part.
        return [m._replace(hindsight=m.hindsight and list(m.hindsight.below)) for m in line.moments]

    luck, short_cuts = Random(1), 0
    for path in CASES:
        try:
            record = read_record(path.read_text("utf-8"), GAMES)
            for _ in range(6):
                cut = luck.randrange(len(record.entries))
                above, added = record.entries[:cut], record.entries[cut : cut + luck.randint(1, 3)]
                line = played_on(line_of_play(record._replace(entries=above)), added)
                whole = line and line_of_play(record._replace(entries=above + added))
                assert line is None or plain(line) == plain(whole), path
                short_cuts += line is not None
        except TablelogError:
            continue
    assert short_cuts > 100


@pytest.mark.parametrize("name", list(GAMES))
def test_an_offered_move_is_stored_and_answered_as_any_other(name, tmp_path, monkeypatch):
    for module in ("service.open_game", "service.http.live.stored"):
        monkeypatch.setattr(f"tablelog.{module}.timestamp", lambda: "2026-12-12T14:03:11Z")
    game, luck = hosted_game(new_header(name, PLAYERS), "a seed"), Random(2)
    tokens, events = [seat_token(game, seat) for seat in range(4)], game.collect_events()

    def rows(store):
        stored = store.recorder.select_events(game.id)
        return [(row.topic, orjson.loads(row.state) | {"timestamp": None}) for row in stored]

    with closing(GameStore(f"{tmp_path}/a")) as one, closing(GameStore(f"{tmp_path}/b")) as other:
        one.save(*events)
        other.save(*events)
        short, long = (LiveGames(store, {}).open(game.game_id) for store in (one, other))
        while not short.snapshot.finished:
            seat = luck.choice([seat for seat in range(4) if short.snapshot.moves(seat)])
            text, version = luck.choice(list(short.snapshot.moves(seat))), short.snapshot.version
            request = Request(seat, tokens[seat], f"key {version}", version)
            after, addition = Visit(long, tokens[seat], seat).game().act(text, request=request)
            with ThreadPoolExecutor(1) as thread:  # Browser tests leave a loop in this one.
                made = thread.submit(asyncio.run, short.make_offered_move(text, request)).result()
            assert (made, text) == ((addition, str(after.receipt())), after.last_added_text())
        assert rows(one) == rows(other)
