import sqlite3
from contextlib import closing

import pytest

from tests.games import first_lines, random_text, sample_text

TEXT = random_text("divinare")
NAMED = TEXT.replace("players:", "id: final\nplayers:")


def imported(cli, text):
    return cli("import", "-", "--json", stdin=text.encode())


def events(tmp_path):
    with closing(sqlite3.connect(tmp_path / "data/tablelog/games.sqlite")) as database:
        return database.execute(
            "SELECT originator_id, topic FROM stored_events WHERE topic NOT LIKE 'tournament.%'"
        ).fetchall()


@pytest.mark.parametrize("text", [TEXT, NAMED])
def test_the_same_game_is_stored_once_and_says_so(cli, write, text):
    first = imported(cli, text).json
    again = cli(
        "import", write(text.replace("\n", "\r\n").replace("play", "Play").encode("utf-16"))
    )
    assert f"already stored as {first['id']}; nothing new" in again.out
    assert [game["id"] for game in cli("list", "--json").lines] == [first["id"]]


@pytest.mark.parametrize("text", [TEXT, NAMED])
def test_a_longer_record_is_appended_and_a_shorter_one_changes_nothing(cli, text):
    game_id = imported(cli, first_lines(text, 60)).json["id"]
    assert cli("list", "--json").json["verdict"] == "unfinished"
    assert imported(cli, text).json["outcome"] == "extended"
    assert imported(cli, first_lines(text, 30)).json["outcome"] == "unchanged"
    assert cli("audit", game_id, "--json").json["verdict"] == "legal"
    assert cli("list", "--json").json["verdict"] == "legal"


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_bare_result_that_gains_a_ruling_is_the_same_game(cli, order):
    bare = "game: divinare\nplayers: A, B, C, D\nresult A 1, B 2, C 3, D 4\n"
    texts = bare, bare + "ruling adjust A +9 by Kim: Miscounted\n"
    assert len({imported(cli, texts[which]).json["id"] for which in order}) == 1
    assert cli("list", "--json").json["winners"] == ["A"]


def test_no_file_stands_in_for_a_stored_game_when_all_are_asked_for(
    cli, write, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    for game_id in ("final", "-"):
        imported(cli, NAMED.replace("final", game_id))
    write(sample_text("divinare"), "final")
    assert [audit["verdict"] for audit in cli("audit", "--all", "--json").lines] == ["legal"] * 2
    cli("export", "--all", "-o", "out")
    assert [audit["verdict"] for audit in cli("audit", "out", "--json").lines] == ["legal"] * 2


def test_no_output_overwrites_a_store(cli, tmp_path):
    imported(cli, NAMED)
    refused = cli("export", "final", "-o", tmp_path / "data/tablelog/games.sqlite")
    assert (refused.status, "is a database or a key" in refused.err) == (2, True)
    assert cli("audit", "final", "--json").json["verdict"] == "legal"


def test_each_line_is_one_event_of_its_own_kind(cli, tmp_path):
    imported(cli, TEXT)
    topics = [topic for _, topic in events(tmp_path)]
    assert topics.count("divinare.hand-dealt") == 4 * 4
    assert topics.count("divinare.cards-given") == 4 * 3 * 4
    assert topics.count("divinare.card-played") == 4 * 24


@pytest.mark.parametrize(
    "edit", [("score Ada ", "score Ada 1"), ("Cleo, Dev\n", "Cleo, Dev\ntable: 2\n")]
)
def test_a_record_that_contradicts_the_stored_game_is_refused(cli, tmp_path, edit):
    named = NAMED.replace("score Ada -", "score Ada ")
    imported(cli, first_lines(named, 60))
    before = events(tmp_path)
    ran = imported(cli, named.replace(*edit, 1))
    assert (ran.status, ran.json["error"]["code"]) == (2, "conflict")
    assert events(tmp_path) == before


def test_two_games_of_the_same_players_without_ids_stay_two(cli):
    ids = {imported(cli, random_text("spyrium", 2, seed)).json["id"] for seed in range(12)}
    again = {imported(cli, random_text("spyrium", 2, seed)).json["id"] for seed in range(12)}
    assert len(ids) == 12
    assert again == ids


def test_a_near_copy_without_an_id_draws_a_warning(cli):
    game_id = imported(cli, TEXT).json["id"]
    ran = imported(cli, TEXT.replace("\nround 4", "\nround 5"))
    assert ran.json["id"] != game_id
    assert f"begins like {game_id}" in ran.err


def test_notes_and_branches_survive_export_and_import_byte_for_byte(cli, tmp_path):
    game_id = imported(cli, sample_text("divinare")).json["id"]
    noted = sample_text("divinare").replace("\nround 2\n", "note A long pause\n\nround 2\n")
    assert imported(cli, noted).json["events"] == 1
    own_stream = events(tmp_path)
    cli("branch", game_id, "a", "--before", "r3.40", "--do", "Ben: play red 1", "--carry")
    cli("branch", f"{game_id}@a", "b", "--before", "r3.40", "--do", "Ben: play red 3")
    assert [e for e in events(tmp_path) if e[0] == own_stream[0][0]] == own_stream
    assert len({stream for stream, _ in events(tmp_path)}) == 3
    cli("rule", game_id, "assign a", "--by", "Kim", "--reason", "The best legal line")
    exported = cli("export", game_id).out
    assert "note A long pause\n\nround 2" in exported
    assert "branch b before a@r3.40" in exported
    other = ("--store", tmp_path / "other.sqlite")
    assert cli("import", "-", *other, stdin=exported.encode()).status == 0
    assert cli("export", game_id, *other).out == exported


def test_one_bad_file_stops_no_other_and_stores_nothing_of_itself(cli, write, tmp_path):
    write(TEXT.replace("play red", "play rde", 1), "games/a.tlog")
    write(random_text("spyrium"), "games/b.txt")
    ran = cli("import", tmp_path / "games")
    assert ran.status == 2
    assert "did you mean 'red'?" in ran.err
    assert [game["game"] for game in cli("list", "--json").lines] == ["spyrium"]


def test_rebuild_gives_the_same_lists(cli):
    for text in (TEXT, sample_text("spyrium"), first_lines(random_text("spyrium", 3), 40)):
        imported(cli, text)
        cli("list")
    before = cli("list", "--json").lines
    assert cli("rebuild", "--json").json == {"games": 3, "results": 2, "damaged": []}
    assert cli("list", "--json").lines == before
    assert [game["verdict"] for game in before] == ["legal", "illegal", "unfinished"]
