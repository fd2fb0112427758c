"""What an edit means for the chain, the store's readers, backups and the standings."""

import random
from contextlib import closing

import pytest

import tablelog
from tablelog.domain.errors import ConflictError
from tablelog.domain.notation.chain import links
from tablelog.domain.notation.line_writer import write_event
from tablelog.service.application import GameStore
from tablelog.service.http.live.files import LiveFile
from tablelog.service.listing import listing
from tablelog.service.open_game import OpenGame
from tablelog.service.repositories.in_file import FileRepository
from tablelog.service.repositories.in_store import StoreRepository
from tablelog.service.requests import Request, StaleError

HEADER = "game: divinare\nplayers: Ada, Ben, Cleo\n"
PLAYED = HEADER + "round 1\nAda: play red 4\nBen: play red 5\n"
CLEO = "Cleo: play blue 2"


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLELOG_STORE", str(tmp_path / "games.sqlite"))
    with closing(GameStore(str(tmp_path / "games.sqlite"))) as opened:
        yield opened


@pytest.fixture
def stored(store, cli, write):
    def imported(text=PLAYED):
        assert cli("import", write(text)).status == 0
        game_id = listing(store)[-1].summary.id
        return OpenGame.loaded(game_id, StoreRepository(store, game_id))

    return imported


def texts(record):
    return [write_event(record.setup, entry.event) for entry in record.entries]


def test_a_receipt_from_before_an_edit_does_not_hold_and_the_game_is_not_altered(stored, cli):
    game = stored("id: final\n" + PLAYED)
    receipt = str(game.receipt())
    game.replace_line(3, ["Ben: play red 6"])
    assert cli("audit", "final", "--json").json["verdict"] == "unfinished"
    chain = cli("audit", "final", "--receipt", receipt, "--json").json["chain"]
    assert not chain["receipt_holds"]
    game.undo()
    assert cli("audit", "final", "--receipt", receipt, "--json").json["chain"]["receipt_holds"]


@pytest.mark.parametrize("way_back", ["redo", "tap", "import"])
def test_a_game_whose_id_was_derived_from_its_lines_stays_intact(stored, cli, write, way_back):
    game = stored()
    game.undo()
    assert cli("audit", game.name, "--json").json["verdict"] == "unfinished"
    if way_back == "redo":
        game.redo()
    elif way_back == "tap":
        game.act_as_played(["Ben: play red 5"])
    else:
        cli("import", write(PLAYED))
    audit = cli("audit", game.name, "--json").json
    assert (audit["verdict"], audit["chain"]["problems"]) == ("unfinished", [])


@pytest.mark.parametrize("seed", range(4))
def test_any_taps_edits_and_claims_can_be_undone_and_leave_the_chain_whole(stored, store, seed):
    luck, game = random.Random(seed), stored()
    past, future, claims = [], [], 0

    def played():
        return [text for text in texts(game.whole) if not text.startswith("claim")]

    for _ in range(30):
        line = luck.choice([f"Ada: play red {luck.randint(2, 6)}", "Ben: ?", "...", "turn Cleo"])
        numbers = [n for n, t in enumerate(texts(game.whole), 1) if n > 1 and "claim" not in t]
        kind, before = luck.choice("tteidcuuurr"), played()
        if kind == "c":
            game, claims = game.claim("Too slow", "Ben")[0], claims + 1
        elif kind == "u" and past:
            game = game.undo()[0]
            future.append(before)
            assert played() == past.pop()
        elif kind == "r" and future:
            game = game.redo()[0]
            past.append(before)
            assert played() == future.pop()
        else:
            if kind == "i" and numbers:
                game = game.insert_lines(luck.choice(numbers), [line])[0]
            elif kind in "ed" and numbers:
                game = game.replace_line(luck.choice(numbers), [line] if kind == "e" else [])[0]
            else:
                game = game.act_as_played([line] * luck.randint(1, 2))[0]
            past, future = [*past, before], []
        loaded = store.load(game.name)
        assert texts(loaded.record) == texts(game.whole)
        assert loaded.links == [link.hex() for link in links(loaded.record)]
        assert len(game.whole.entries) == len(played()) + claims


def test_the_list_a_follower_and_a_backup_follow_an_edit(stored, store, cli, tmp_path):
    game = stored("id: final\n" + PLAYED)
    assert listing(store)[0].summary.steps == 2
    game.replace_line(2, [])
    assert listing(store)[0].summary.steps == 1
    with tablelog.Store() as scripted:
        events = [(event.text, event.fields.get("kept")) for event in scripted.events()]
    assert events[2:] == [
        ("Ada: play red 4", None),
        ("Ben: play red 5", None),
        ("", 1),
        ("Ben: play red 5", None),
    ]
    backup, restored = tmp_path / "backup.sqlite", str(tmp_path / "restored.sqlite")
    assert cli("backup", backup).status == 0
    assert cli("restore", backup, "--store", restored).status == 0
    with closing(GameStore(restored)) as other:
        again, _ = OpenGame.loaded("final", StoreRepository(other, "final")).undo()
    assert texts(again.whole) == PLAYED.splitlines()[2:]


def test_an_undone_game_has_no_result_but_keeps_its_seats(stored, store, cli, write):
    labels = "tournament: Cup\nstage: 1\n"
    path = write("")
    cli("selfplay", "divinare", "--players", "Ada,Ben,Cleo", "--seed", "1", "-o", path, "--force")
    lines = path.read_text().splitlines()
    game = stored(labels + "\n".join(t for t in lines if not t.startswith(("result", "meta"))))
    assert listing(store)[0].result
    while listing(store)[0].result:
        game.undo()
    elsewhere = HEADER.replace("Ben, Cleo", "Xi, Yan")
    second = cli("import", write(f"{labels}{elsewhere}result Ada 3, Xi 2, Yan 1\n"))
    assert (second.status != 0, len(listing(store))) == (True, 1)
    game.redo()
    assert listing(store)[0].result


def test_a_hosted_or_sealed_game_is_refused(stored, store, cli):
    cli("new", "divinare", "--players", "Ada,Ben,Cleo", "--id", "hosted")
    with pytest.raises(ConflictError, match=r"hosted.*make a ruling"):
        OpenGame.loaded("hosted", StoreRepository(store, "hosted")).undo()
    game = stored()
    assert cli("seal", game.name).status == 0
    with pytest.raises(ConflictError, match=r"sealed.*by a ruling"):
        game.undo()


def test_an_edit_does_not_hide_that_the_store_was_altered(stored, store):
    game = store.load(stored().name)
    game.entries[1] = game.entries[2]
    with pytest.raises(ConflictError, match="altered"):
        game.undo()


def test_a_request_that_comes_again_to_a_file_after_a_restart_does_nothing(write):
    path = write(PLAYED)
    for command, *arguments in ([OpenGame.act_as_played, [CLEO]], [OpenGame.undo]):
        game = OpenGame.loaded("final", FileRepository(path))
        request = Request(key="once", version=game.version, receipt=game.receipt())
        command(game, *arguments, request)
        once = path.read_text()
        with pytest.raises(StaleError):
            command(OpenGame.loaded("final", FileRepository(path)), *arguments, request)
        assert path.read_text() == once


def test_undo_never_takes_out_another_line_after_a_file_was_edited_by_hand(write):
    path = write(PLAYED)
    game = OpenGame.loaded("final", FileRepository(path))
    game.act_as_played([CLEO])
    path.write_text(path.read_text().replace("round 1\n", "round 1\n# begun late\n"))
    assert texts(game.undo()[0].whole) == ["round 1", "# begun late", *PLAYED.splitlines()[3:]]


def test_one_of_a_files_games_is_still_itself_with_all_its_steps_edited(write):
    other = PLAYED.replace("Cleo", "Dev")
    path = write(f"{HEADER}round 1\nAda: play red 4\n\n{other}")
    OpenGame.loaded("first", LiveFile("first", path, 1)).replace_line(2, ["Ada: play blue 1"])
    assert ("Ada: play blue 1" in path.read_text(), other in path.read_text()) == (True, True)
