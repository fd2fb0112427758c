"""What an edit means for the chain, the store's readers, backups and the standings."""

import random
from contextlib import closing
from functools import partial

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

import tablelog
from tablelog.domain.errors import ConflictError
from tablelog.domain.notation.chain import links
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.writer import write_record
from tablelog.replays.workbench.recording import recording, stored_line
from tablelog.service.application import GameStore
from tablelog.service.http.live.files import LiveFile
from tablelog.service.listing import listing
from tablelog.service.open_game import OpenGame
from tablelog.service.repositories.in_file import FileRepository
from tablelog.service.repositories.in_store import StoreRepository
from tablelog.service.requests import Request, StaleError
from tablelog.service.scorebook.merging import with_the_later_lines_of

HEADER = "game: divinare\nplayers: Ada, Ben, Cleo\n"
PLAYED = HEADER + "round 1\nAda: play red 4\nBen: play red 5\n"
CLEO = "Cleo: play blue 2"
REPLACING = ("--replace", "--by", "Judge", "--reason", "The copy is right")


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
        assert cli("import", write(PLAYED), *REPLACING).status == 0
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


RULINGS = [
    "stands r1.2",
    "warn Ben",
    "rewind r1.2",
    "strike r1.2",
    'insert "turn Ben" before r1.2',
    'replace r1.2 with "Ben: play red 6"',
]


@pytest.mark.parametrize("in_a_file", [False, True])
@pytest.mark.parametrize("decision", [*RULINGS, "seal"])
def test_only_what_is_below_a_ruling_or_seal_is_undone_and_edited(
    stored, cli, write, decision, in_a_file
):
    text = PLAYED.replace("red 5", "red 4") + "# They argue.\n"
    path = write(text)
    game = OpenGame.loaded(str(path), FileRepository(path)) if in_a_file else stored(text)
    game.act_as_played(["..."])[0].undo()
    if decision == "seal":
        game = game.seal(Ed25519PrivateKey.generate())
    else:
        game = game.rule(decision, "Judge", "As agreed")[0]
    fixed, top, receipt = texts(game.whole), game.version, str(game.receipt())

    game.act_as_played([CLEO, "Ada: play green 4"])
    claim = texts(game.claim("Too slow", "Ben")[0].whole)[-1]
    game = game.replace_line(top + 1, ["Cleo: play blue 3"])[0]
    lines = recording(game.judgement, game.history)["lines"]
    assert [line["number"] for line in lines] == [top + 1, top + 2]
    form = stored_line(game.judgement, top + 1)["filled"]["form"]
    assert [blank["start"] for blank in form["blanks"]] == [["p3"], ["blue"], ["3"]]
    game.insert_lines(top + 1, ["Ben: ?"])
    game = game.undo()[0].undo()[0].undo()[0]
    assert texts(game.whole) == [*fixed, claim]

    assert not recording(game.judgement, game.history)["can_undo"]
    refused = [game.undo, partial(stored_line, game.judgement, top)]
    for number in range(1, top + 1):
        refused += [
            partial(edit, number, ["..."]) for edit in (game.replace_line, game.insert_lines)
        ]
    for command in refused:
        with pytest.raises(ConflictError, match=r"cannot be undone or edited.*ruling"):
            command()
    assert texts(game.redo()[0].whole) == [*fixed, CLEO, "Ada: play green 4", claim]
    chain = cli("audit", game.name, "--receipt", receipt, "--json").json["chain"]
    assert (chain["receipt_holds"], chain["problems"]) == (True, [])


def test_without_its_history_undo_stops_at_the_ruling(write):
    path = write(f"{PLAYED}ruling warn Ben by Judge: Slow play\n{CLEO}\nclaim by Ben: Why?\n")
    game = OpenGame.loaded("final", FileRepository(path)).undo()[0]
    assert [text.split()[0] for text in texts(game.whole)[-3:]] == ["Ben:", "ruling", "claim"]
    with pytest.raises(ConflictError, match="before the last ruling"):
        game.undo()


def test_an_edit_from_before_a_seal_is_neither_undone_nor_redone(stored):
    game = stored("id: final\n" + PLAYED)
    game.replace_line(2, ["Ada: play red 3"])[0].replace_line(3, ["Ben: ?"])[0].undo()
    game.seal(Ed25519PrivateKey.generate())
    for command in (game.undo, game.redo):
        with pytest.raises(ConflictError):
            command()


def test_a_line_that_the_id_was_made_from_stays_for_the_sake_of_the_seal(stored, cli, write):
    path = write(HEADER + "round 1\n")
    game = OpenGame.loaded("final", FileRepository(path)).seal(Ed25519PrivateKey.generate())
    game.act_as_played(["Ada: play red 4"])
    with pytest.raises(ConflictError, match="spoil the seal"):
        stored(path.read_text()).undo()


@pytest.mark.parametrize(
    ("ending", "way_on"), [("void", "overturn 1"), ("result Ada 3, Ben 2, Cleo 1", "strike result")]
)
def test_a_game_that_is_ended_is_edited_only_once_a_ruling_reopens_it(stored, ending, way_on):
    game = stored()
    if ending == "void":
        game.rule(ending, "Judge", "A fire alarm")[0].act_as_played(["turn Cleo"])
    else:
        game.act_as_played([ending])
    with pytest.raises(ConflictError, match=r"has ended|is signed"):
        game.undo()
    reopened = texts(game.rule(way_on, "Judge", "Play goes on")[0].whole)
    assert texts(game.act_as_played([CLEO])[0].undo()[0].whole) == reopened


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


LABELS = "tournament: Cup\nstage: 1\ntable: 2\n"
LATER_WORK = {
    "undo": lambda game: game.undo(),
    "undo all": lambda game: game.undo()[0].undo()[0].undo(),
    "undo and tap": lambda game: game.undo()[0].act_as_played(["Cleo: play blue 3"]),
    "undo and rule": lambda game: game.undo()[0].rule("warn Ben", "Judge", "Slow play"),
    "edit the first": lambda game: game.replace_line(2, ["Ada: play red 3"]),
    "edit": lambda game: game.replace_line(3, ["Ben: play red 6"]),
    "delete": lambda game: game.replace_line(4, []),
    "insert": lambda game: game.insert_lines(3, ["turn Ben"]),
}


@pytest.mark.parametrize("work", LATER_WORK)
@pytest.mark.parametrize("header", ["", LABELS, "id: final\n", "id: final\n" + LABELS])
def test_an_older_copy_undoes_the_recorders_work_only_if_asked(
    stored, store, cli, write, header, work
):
    original = f"{header}{PLAYED}{CLEO}\n"
    game = stored(original)
    export = write_record(game.whole)
    later = texts(LATER_WORK[work](game)[0].whole)
    for copy in (export, original, export + "Ada: play green 4\n"):
        refusal = cli("import", write(copy))
        assert (len(listing(store)), texts(store.load(game.name).record)) == (1, later)
        assert refusal.status != 0
        assert "since been undone or changed" in " ".join(refusal.err.split())
    assert cli("import", write(original), *REPLACING).status == 0
    assert len(listing(store)) == 1
    assert texts(store.load(game.name).record)[:4] == texts(game.whole)
    assert cli("import", write(export)).status == 0


def test_an_older_copy_without_its_id_is_not_joined_as_a_fuller_record(stored, store, cli, write):
    game = stored(f"id: final\n{LABELS}{PLAYED}{CLEO}\n")
    game.undo()
    assert cli("import", write(f"{LABELS}{PLAYED}{CLEO}\n")).status != 0
    assert texts(store.load("final").record) == PLAYED.splitlines()[2:]


def test_a_copy_that_has_nothing_which_was_taken_back_is_still_taken(stored, store, cli, write):
    game = stored(f"id: final\n{PLAYED}{CLEO}\n")
    game.undo()
    for more in ("", "Cleo: play green 3\n"):
        assert cli("import", write(f"id: final\n{PLAYED}{more}")).status == 0
    assert texts(store.load("final").record)[-1] == "Cleo: play green 3"
    game.undo()[0].act_as_played([CLEO])
    assert cli("import", write(f"id: final\n{PLAYED}{CLEO}\nAda: ?\n")).status == 0
    assert texts(store.load("final").record)[-2:] == [CLEO, "Ada: ?"]


def test_moving_a_game_to_other_boards_brings_no_undone_line_back(stored, store):
    game = stored(f"id: final\n{PLAYED}{CLEO}\n")
    game.undo()
    kept = with_the_later_lines_of(store.load("final"), game.whole)
    assert texts(kept) == PLAYED.splitlines()[2:]
