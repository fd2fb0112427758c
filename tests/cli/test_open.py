"""`tablelog open` keeps each confirmed change at once."""

import resource
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import quote

import httpx
import orjson

PLAYED = "game: divinare\nplayers: Ada, Ben, Cleo\nround 1\nAda: play red 4\n"
CLAIM = {"text": "That was a 3", "by": "Ben"}


@contextmanager
def opened(*games, **settings):
    """A client, and the route of each game. The server is killed, as by a closed terminal."""
    command = [sys.executable, "-m", "tablelog", "open", *games, "--no-browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **settings) as process:
        try:
            said = orjson.loads(process.stdout.readline())
            headers = {"Authorization": f"Bearer {said['official_token']}"}
            with httpx.Client(
                timeout=60, base_url=said["url"], headers=headers, trust_env=False
            ) as client:
                yield client, [f"/v1/games/{quote(name, safe='')}" for name in said["ids"]]
        finally:
            process.kill()


def test_a_file_keeps_each_change_and_what_was_typed_into_it_meanwhile(cli, write):
    path = write(PLAYED)
    with opened(path) as (client, (game,)):
        assert client.base_url.host == "127.0.0.1"
        assert client.get(game, headers={"Authorization": "Bearer other"}).status_code == 401
        for _ in range(2):
            client.post(f"{game}/claims", json=CLAIM, headers={"Idempotency-Key": "once"})
        assert path.read_text().count("claim by Ben") == 1
        path.write_text(path.read_text() + "Ben: play red 5\n")
        late = client.post(f"{game}/lines", json={"lines": ["Ben: play red 6"], "version": 3})
        assert late.json()["code"] == "stale"
        client.post(f"{game}/lines", json={"lines": ["Cleo: play blue 2"]})
        (listed,) = client.get("/v1/games").json()["games"]
        assert (listed["file"], listed["steps"], listed["open_claims"]) == (str(path), 3, 1)
    steps = [step["text"] for step in cli("replay", path, "--json").lines]
    assert steps == ["Ada: play red 4", "Ben: play red 5", "Cleo: play blue 2"]
    assert cli("list", "--json").lines == []


def test_one_of_several_games_in_a_file_is_changed_alone(cli, write):
    path = write(PLAYED + "\n" + PLAYED.replace("red 4", "red 3"))
    with opened(path) as (client, (_, second)):
        client.post(f"{second}/claims", json=CLAIM)
    assert [len(audit["claims"]) for audit in cli("audit", path, "--json").lines] == [0, 1]


def test_new_games_and_decisions_are_in_the_store_and_in_the_next_open(cli, write):
    new = {"game": "divinare", "players": ["Ada", "Ben", "Cleo"], "recorded": True}
    with opened(write(PLAYED)) as (client, _):
        made = client.post("/v1/games", json=new).json()["id"]
        cut = {"name": "Cup", "decisions": [{"kind": "cut", "size": 4}]}
        client.post("/v1/tournaments", json=cut).raise_for_status()
    with opened() as (client, _):
        assert [game["id"] for game in client.get("/v1/games").json()["games"]] == [made]
        tournaments = client.get("/v1/tournaments").json()["tournaments"]
        assert {each["name"]: len(each["decisions"]) for each in tournaments} == {"Cup": 1, "": 0}


def test_a_game_from_a_pipe_is_kept_in_the_store(cli, write):
    with write(PLAYED).open() as text, opened("-", stdin=text) as (client, (game,)):
        client.post(f"{game}/claims", json=CLAIM)
    (listed,) = cli("list", "--json").lines
    assert listed["open_claims"] == 1


def test_a_change_that_the_disk_cannot_take_is_refused_and_the_file_stays(write):
    most = 500_000
    text = PLAYED + f"note {'x' * 994}\n" * 499
    path = write(text)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))

    with opened(path, preexec_fn=limit) as (client, (game,)):
        answer = client.post(f"{game}/claims", json={**CLAIM, "text": "y" * 2_000})
        assert (answer.status_code, "it is as it was" in answer.json()["detail"]) == (503, True)
        assert client.get(f"{game}/audit").json()["claims"] == []
    assert path.read_text() == text


def test_a_file_that_can_no_longer_be_read_is_not_overwritten(write):
    path = write(PLAYED)
    with opened(path) as (client, (game,)):
        path.write_text(PLAYED + "Ben: half a li")
        assert (
            "cannot be read at line 5" in client.post(f"{game}/claims", json=CLAIM).json()["detail"]
        )
        assert client.get("/v1/games").json()["games"][0]["verdict"] == "damaged"
    assert path.read_text().endswith("half a li")


def test_the_standings_count_an_opened_file_and_its_stored_copy_once(cli, write):
    header = "game: divinare\nplayers: Ada, Ben, Cleo, Dev\n"
    stored = write(header + "result Ada 9, Ben 7, Cleo 5, Dev 3\n", "stored.tlog")
    loose = write(header + "result Ada 1, Ben 8, Cleo 6, Dev 4\n", "loose.tlog")
    cli("import", stored)
    with opened(stored, loose) as (client, _):
        rows = client.get("/v1/standings?scheme=5321").json()["standings"]
    # 5, 3, 2 and 1 points by place
    points = {row["player"]: int(row["points"]) for row in rows}
    assert points == {"Ada": 5 + 1, "Ben": 3 + 5, "Cleo": 2 + 3, "Dev": 1 + 2}


def test_a_ruling_is_refused_if_a_line_was_edited_since_its_preview(write):
    path = write(PLAYED + "Ben: play red 4\n")
    ruling = {"ruling": "stands r1.2", "by": "Kim", "reason": "Too late"}
    with opened(path) as (client, (game,)):
        preview = client.post(f"{game}/rulings/preview", json=ruling).json()
        seen = {"version": preview["version"], "receipt": preview["receipt"]}
        path.write_text(PLAYED + "Cleo: play red 4\n")
        assert client.post(f"{game}/rulings", json=ruling | seen).json()["code"] == "stale"
        path.write_text(PLAYED + "Ben: play red 4\n")
        assert client.post(f"{game}/rulings", json=ruling | seen).status_code == 201


def test_a_claim_never_lands_on_a_game_that_has_taken_anothers_number(write):
    other = PLAYED.replace("Ben, Cleo", "Ben, Eve")
    path = write(f"{PLAYED}\n{other}")
    with opened(path) as (client, (first, _)):
        path.write_text(f"{other}\n{PLAYED}")
        assert "another game" in client.post(f"{first}/claims", json=CLAIM).json()["detail"]
    assert "claim" not in path.read_text()


def test_a_folder_opens_without_its_unreadable_record(write):
    write("game: divinare\nplayers: Ada\nAda: plya", "games/bad.tlog")
    with opened(write(PLAYED, "games/good.tlog").parent) as (_, games):
        assert [game.rpartition("%2F")[2] for game in games] == ["good.tlog"]


def test_the_command_line_ranks_files_under_the_decisions_made_on_the_page(cli, write):
    path = write(
        "game: divinare\nplayers: Ada, Ben, Cleo, Dev\ntournament: Cup\n"
        "result Ada 7, Ben 9, Cleo 5, Dev 3\n"
    )
    decisions = [{"kind": "disqualify", "name": "Ben", "by": "Kim", "reason": "Marked cards"}]
    with opened(path) as (client, _):
        client.post(
            "/v1/tournaments", json={"name": "Cup", "decisions": decisions}
        ).raise_for_status()
        on_the_page = client.get("/v1/standings?scheme=5321").json()["standings"]
    assert on_the_page[0]["player"] == "Ada"
    assert cli("standings", path, "--scheme", "5321", "--json").lines[0]["player"] == "Ada"
