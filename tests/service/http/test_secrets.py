"""A seat's token acts for that seat only, and sees what that seat sees."""

from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.service.application import GameStore
from tablelog.service.files.reading import parse_record
from tests.service.http import serving
from tests.service.http.serving import OFFICIAL

server = serving.server


def dealt_table(server, game_id, ben, cleo):
    """A running game in which only Ben's and Cleo's hands are left open."""
    text = f"""id: {game_id}
        game: divinare
        edition: estimated-1
        players: Ada, Ben, Cleo, Dev
        round 1
        meta {{"commitment": "{"0" * 64}"}}
        """
    hands = {
        "Ada": "red " * 3 + "blue " * 3,
        "Ben": ben,
        "Cleo": cleo,
        "Dev": "blue " * 3 + "red " * 3,
    }
    text += "".join(f'{name}: dealt {hand}\nmeta {{"salt": "1"}}\n' for name, hand in hands.items())
    with closing(GameStore(server.store)) as store:
        store.create(GameAggregate.create(parse_record(text)))
    issued = (server.post(f"/v1/games/{game_id}/tokens", seat=name).json() for name in hands)
    return serving.Table(
        server, game_id, {k: v for each in issued for k, v in each["seats"].items()}
    )


def all_that_is_told(table, seat):
    told = [table.view(seat)]
    for step in ("Ben: give green green green", "Ada: give green green green", "Ada: play red 4"):
        if seat or step.startswith("Ada"):
            told.append(table.post("/steps", seat, step=step).json())
    table.post("/steps", "Cleo", step=table.view("Cleo")["moves"][0])
    table.rule(f'replace r1.5 with "{table.view("Ben")["moves"][0]}"')
    with table.stream(seat, boards=True) as events:
        told += islice(events, 8)
    told += [table.get(route, seat).json() for route in ["/audit"] + ["/record"] * bool(seat)]
    return [_without_names(each) for each in told]


def _without_names(told):
    """The id, times and hashes differ between any two games."""
    if isinstance(told, dict):
        differ = ("id", "source", "at", "receipt")
        return {key: _without_names(value) for key, value in told.items() if key not in differ}
    return list(map(_without_names, told)) if isinstance(told, list) else told


@pytest.mark.parametrize("seat", ["Ada", None])
def test_games_that_differ_only_in_unseen_cards_look_the_same(server, seat):
    green, yellow = "green " * 6, "yellow " * 6
    one = dealt_table(server, f"one-{seat}", green, yellow)
    other = dealt_table(server, f"other-{seat}", yellow, green)
    assert one.view("Ben")["moves"] != other.view("Ben")["moves"]
    assert all_that_is_told(one, seat) == all_that_is_told(other, seat)


def test_a_seat_can_do_nothing_but_its_own_moves(server):
    table = server.table()
    bens = table.view("Ben")["moves"][0]
    lines = (bens, "ruling void by Ada: I lose", "note hello", "score Ada 0", "round 2")
    refused = [table.post("/steps", "Ada", step=line) for line in lines]
    refused += [table.get(route, "Ada") for route in ("/record", "/replay", "/audit", "/report")]
    refused += [
        table.get("", "Ada", seat="Ben"),
        table.get("", "Ada", reveal=True),
        table.post("/steps", "Ben", step=bens, by="Judge"),
        table.post("/tokens", "Ada", seat="Ben"),
        table.post("/claims", "Ada", text="x", by="Ada"),
        table.post("/rulings", "Ada", ruling="void", by="Ada", reason="x"),
    ]
    assert {answer.status_code for answer in refused} == {403}
    assert table.post("/steps", "Ada", step="Ada: dealt red").json()["rule"] == "record/seed"
    assert table.view()["version"] == 5  # the round and four deals


def test_a_token_opens_no_other_game_and_tells_of_none(server):
    token, other = server.table().seats["Ada"], server.table()
    paths = (other.path, "/v1/games/none", "/v1/games", "/v1/standings?scheme=wins")
    refused = [server.client.get(server.url + p, headers=serving.bearer(token)) for p in paths]
    refused.append(server.post("/v1/games", token, game="spyrium", players=["A", "B"]))
    assert {(answer.status_code, answer.text) for answer in refused} == {(401, refused[0].text)}
    assert server.client.get(server.url + other.path).headers["www-authenticate"] == "Bearer"


def test_a_replaced_token_stops_working_and_its_stream_ends(server):
    table = server.table()
    with table.stream("Ada", after=5) as events:
        new = table.post("/tokens", seat="Ada").json()["seats"]["Ada"]
        assert list(events) == []
    assert table.get("", "Ada").status_code == 401
    assert server.get(table.path, new).json()["seat"] == "Ada"


def test_no_token_is_in_the_store_or_the_log(server):
    table = server.table()
    token = table.seats["Ada"]
    table.post("/steps", "Ada", step=table.view("Ada")["moves"][0], key=token)
    for path in (f"/{token}", f"/v1/games/{token}", f"/games/{token}"):
        server.get(path, access_token=token)
    files = filter(Path.is_file, Path(server.store).parent.rglob("*"))
    kept = server.log.encode() + b"".join(path.read_bytes() for path in files)
    assert table.id in server.log
    assert not any(secret.encode() in kept for secret in (OFFICIAL, *table.seats.values()))
