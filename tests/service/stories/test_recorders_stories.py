"""A recorder's slips are undone and edited in the same way wherever the game lies."""

import pytest

import tablelog
from tablelog.domain.notation.writer import write_record
from tablelog.service.application import GameStore
from tablelog.service.files.reading import read_file
from tablelog.service.repositories.in_file import FileRepository
from tablelog.service.repositories.in_memory import MemoryRepository
from tablelog.service.repositories.in_store import StoreRepository
from tests import postgres
from tests.service.stories import test_stories
from tests.service.stories.doors import Http, Opened
from tests.service.stories.test_stories import Table, refused

cluster, use_store = postgres.cluster, test_stories.use_store
ADA, BEN, CLEO = "Ada: play red 4", "Ben: play red 5", "Cleo: play blue 2"
NOTED = [f"{ADA}  # says Kim", "note the table was moved", "# from memory", BEN]
RECORDED = "id: final\ngame: divinare\nplayers: Ada, Ben, Cleo\nround 1\n" + "\n".join(NOTED)
PLACES = [
    *(
        f"{door}, {place}"
        for door in ("HTTP", "commands")
        for place in ("SQLite", "PostgreSQL", "file")
    ),
    "commands, memory",
]


@pytest.fixture(params=PLACES)
def table(request, cli, write, use_store):
    door, place = request.param.split(", ")
    path, address = write(RECORDED), use_store(place)
    store = GameStore(address)
    if place == "memory":
        repository = MemoryRepository(read_file(path, None))
    elif place == "file":
        repository = FileRepository(path)
    else:
        assert cli("import", path).status == 0
        repository = StoreRepository(store, "final")

    def kept():
        return tablelog.loads(write_record(repository.load().record))

    if door == "HTTP":
        with Http.serving(address, "final", path if place == "file" else None) as http:
            yield Table(http, kept, False)
    else:
        yield Table(Opened(repository), kept, False)
    store.close()


def test_taps_and_edits_are_undone_and_redone_one_by_one(table):
    door, stood = table.door, [table.lines()]
    for command, *arguments in (
        (door.tap, CLEO),
        (door.tap, "...", "round 2"),
        (door.replace_line, 2, "Ada: play red 3"),
        (door.insert_lines, 3, "Ada: ?"),
        (door.replace_line, 2),
    ):
        command(*arguments)
        stood.append(table.lines())
    assert stood[3][0] == "Ada: play red 3  # says Kim"
    assert stood[-1] == ["# says Kim", *NOTED[1:3], "Ada: ?", BEN, CLEO, "...", "round 2"]
    for lines in reversed(stood[:-1]):
        door.undo()
        assert table.lines() == lines
    for lines in stood[1:]:
        door.redo()
        assert table.lines() == lines
    assert refused(door.redo).message == "There is nothing to redo."
    audit = door.audit()
    assert (audit["verdict"] != "altered", audit["rulings"]) == (True, [])


def test_lines_that_were_not_tapped_are_undone_from_the_last_and_a_new_line_ends_redo(table):
    door = table.door
    door.undo()
    door.undo()
    assert table.lines() == ["# says Kim", *NOTED[1:3]]
    assert refused(door.undo).message == "There is nothing to undo."
    door.redo()
    door.act("Ben: play red 6")
    assert refused(door.redo).code == "conflict"
    door.undo()
    assert table.lines() == NOTED[:3]


def test_a_line_that_is_saved_unchanged_leaves_nothing_to_undo(table):
    table.door.tap(CLEO)
    table.door.replace_line(2, ADA)
    table.door.undo()
    assert table.lines() == NOTED


def test_a_claim_locks_nothing_and_is_never_lost(table):
    door, claim = table.door, "claim by Ada: It was a 3"
    door.tap(CLEO)
    door.claim("It was a 3", "Ada")
    door.undo()
    assert table.lines() == [*NOTED, claim]
    door.redo()
    door.replace_line(4, "Cleo: play blue 3")
    assert table.lines() == [*NOTED, "Cleo: play blue 3", claim]
    assert "A claim stays" in refused(door.replace_line, 5).message


@pytest.mark.parametrize("named_by", ["branch", "claim"])
def test_a_step_that_is_named_never_becomes_another(table, named_by):
    door = table.door
    door.tap(CLEO)
    if named_by == "branch":
        door.branch("other", "r1.2", "Ben: play red 6")
    else:
        door.claim("r1.2 was a 6", "Ada")
    before = table.kept().text()
    for command, *arguments in (
        (door.replace_line, 2),
        (door.replace_line, 3),
        (door.replace_line, 2, "..."),
        (door.insert_lines, 3, "Ada: ?"),
    ):
        message = refused(command, *arguments).message
        assert ("step 2 of round 1" in message, "by a ruling" in message) == (True, True)
    assert table.kept().text() == before
    door.replace_line(3, "Ben: play red 2")
    door.insert_lines(4, "Ben: ?")
    assert table.lines()[3:6] == ["Ben: play red 2", "Ben: ?", CLEO]
    assert table.kept().branches == (["other"] if named_by == "branch" else [])


@pytest.mark.parametrize("lock", ["signed", "ended"])
def test_a_signed_or_ended_game_is_corrected_only_by_a_ruling(table, lock):
    door = table.door
    door.tap(CLEO)
    door.undo()
    if lock == "signed":
        door.tap("result Ada 3, Ben 2, Cleo 1")
    else:
        door.rule("void")
    before = table.kept().text()
    for command, *arguments in (
        [door.undo],
        [door.redo],
        [door.replace_line, 2],
        [door.insert_lines, 2, "..."],
    ):
        refusal = refused(command, *arguments)
        assert (refusal.code, lock in refusal.message) == ("conflict", True)
        assert refusal.message.endswith("ruling.")
    assert table.kept().text() == before


def test_a_bad_edit_changes_nothing(table):
    door, before = table.door, table.kept().text()
    for code, *arguments in (
        ("not-found", 4, CLEO),
        ("unreadable", 2, ADA, "Ada: dance"),
        ("usage", 3, "result Ada 3, Ben 2, Cleo 1"),
        ("usage", 3, "ruling void by Ada: I would rather"),
        ("conflict", 1),
    ):
        assert refused(door.replace_line, *arguments).code == code
    assert table.kept().text() == before
