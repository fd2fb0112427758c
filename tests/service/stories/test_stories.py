"""One story gives the same record, the same refusals and the same secrets, whichever door it comes
through and wherever the game lies."""

import re
from typing import NamedTuple

import pytest

import tablelog
from tests import postgres
from tests.service.stories.doors import CommandLine, Http, Python, PythonOnAStore, RefusedError

cluster = postgres.cluster
# Ben's token is on the space that Ada's holds, which the rules forbid.
DISPUTED = """\
id: final
game: divinare
players: Ada, Ben, Cleo
round 1
Ada: play red 4
Ben: play red 4
"""
IN_A_STORE = [
    f"{door}, {store}"
    for store in ("SQLite", "PostgreSQL")
    for door in ("command line", "HTTP", "Python")
]
ELSEWHERE = ["command line, file", "HTTP, file", "Python, file", "Python, memory"]
A_CARD = re.compile(r"(dealt|gives?|receives) (red|blue|green|yellow)")


class Table(NamedTuple):
    door: object
    kept: object  # gives the whole game, as a later process would find it
    is_scripted: bool

    def lines(self):
        """Below the header, without labels and meta lines."""
        body = self.kept().text().partition("round 1\n")[2].splitlines()
        said = (re.sub(r"^r\d+\.\d+ ", "", line.strip()) for line in body)
        return [line for line in said if line and not line.startswith("meta")]


@pytest.fixture
def use_store(request, tmp_path, monkeypatch):
    def use(kind):
        address = str(tmp_path / "games.sqlite")
        if kind == "PostgreSQL":
            address = request.getfixturevalue("cluster").new_database()
        monkeypatch.setenv("TABLELOG_STORE", address)
        return address

    return use


def at_the_store(door, cli, address):
    with tablelog.Store(address) as store:

        def kept():
            return store.load("final", reveal=True)

        if door == "HTTP":
            with Http.serving(address, "final") as http:
                yield Table(http, kept, False)
        elif door == "Python":
            yield Table(PythonOnAStore(store, "final"), kept, True)
        else:
            yield Table(CommandLine(cli, "final"), kept, False)


@pytest.fixture(params=IN_A_STORE + ELSEWHERE)
def table(request, cli, write, use_store):
    door, place = request.param.split(", ")
    path, address = write(DISPUTED), use_store(place)

    def in_the_file():
        return tablelog.load(path)

    if request.param in IN_A_STORE:
        assert cli("import", path).status == 0
        yield from at_the_store(door, cli, address)
    elif place == "memory":
        games = [tablelog.loads(DISPUTED)]
        yield Table(Python(lambda: games[-1].on("main"), games.append), lambda: games[-1], True)
    elif door == "HTTP":
        with Http.serving(address, "game.tlog", path) as http:
            yield Table(http, in_the_file, False)
    elif door == "Python":
        yield Table(Python(in_the_file, lambda game: game.save(path)), in_the_file, True)
    else:
        yield Table(CommandLine(cli, path, path), in_the_file, False)


@pytest.fixture(params=IN_A_STORE)
def hosted(request, cli, use_store):
    """A running game of Divinare, in which the first exchange is due."""
    door, place = request.param.split(", ")
    address = use_store(place)
    cli("new", "divinare", "--players", "Ada,Ben,Cleo,Dev", "--id", "final", "--seed", "1")
    yield from at_the_store(door, cli, address)


def refused(command, *arguments, **viewer):
    with pytest.raises(RefusedError) as raised:
        command(*arguments, **viewer)
    return raised.value


def a_give(table, seat):
    return str(table.kept().after("end").moves(seat)[0])


def test_a_dispute_is_claimed_previewed_ruled_and_played_on(table):
    door = table.door
    door.claim("That space was mine", "Ada")
    assert door.audit()["verdict"] == "illegal"
    assert door.preview("rewind r1.2") == "unfinished"
    assert len(table.lines()) == 3
    door.rule("rewind r1.2")
    door.act("Ben: play red 5")
    assert table.lines() == [
        "Ada: play red 4",
        "Ben: play red 4",
        "claim by Ada: That space was mine",
        "ruling rewind r1.2 answers 1 by Kim: So it was",
        "Ben: play red 5",
    ]
    audit = door.audit()
    assert (audit["verdict"], audit["claims"][0]["open"]) == ("unfinished", False)
    assert audit["claims"][0]["at"] and audit["rulings"][0]["at"]


def test_a_move_has_its_time_unless_a_script_made_it(table):
    table.door.act("Cleo: play blue 2")
    assert ('"at"' in table.kept().text()) != table.is_scripted


@pytest.mark.parametrize(
    ("command", "arguments", "code", "words"),
    [
        ("act", ["Cleo: play red 4"], "illegal-move", "red 4"),
        ("act", ["Cleo: dance"], "unreadable", "dance"),
        ("rule", ["overturn 3"], "usage", "ruling 3"),
        ("preview", ["overturn 3"], "usage", "ruling 3"),
        ("rule", ["bot Ben"], "usage", "only in a hosted game"),
        ("branch", ["b", "r1.2", "Ben: play red 4"], "illegal-move", "red 4"),
        ("extend", ["main", "Cleo: play blue 2"], "usage", "only a ruling can correct"),
        ("delete", ["nothing"], "not-found", "unknown branch 'nothing'"),
    ],
)
def test_what_is_refused_changes_nothing(table, command, arguments, code, words):
    before = table.kept().text()
    refusal = refused(getattr(table.door, command), *arguments)
    assert (refusal.code, words in refusal.message) == (code, True)
    assert refusal.rule == ("divinare/space-taken" if code == "illegal-move" else None)
    assert table.kept().text() == before


def test_nothing_is_played_after_a_final_ruling(table):
    table.door.rule("void")
    assert refused(table.door.act, "Cleo: play blue 2").code == "conflict"


def test_a_branch_is_made_played_on_renamed_replaced_and_deleted(table):
    door = table.door
    door.branch("legal", "r1.2", "Ben: play red 5")
    assert refused(door.branch, "legal", "r1.2", "Ben: play red 6").code == "conflict"
    door.extend("legal", "Cleo: play blue 2")
    door.rename("legal", "better")
    assert table.lines()[2:] == [
        "branch better before r1.2",
        "Ben: play red 5",
        "Cleo: play blue 2",
    ]
    door.branch("better", "r1.2", "Ben: play red 6", replace=True)
    assert table.lines()[2:] == ["branch better before r1.2", "Ben: play red 6"]
    door.delete("better")
    assert table.lines()[2:] == []


@pytest.mark.parametrize("viewer", [{"seat": "Ben"}, {"reveal": True}], ids=str)
def test_a_hidden_card_never_goes_into_a_public_branch(hosted, viewer):
    hosted.door.branch("open", "r1.5", "Ada: give ? ? ?")
    before = hosted.kept().text()
    refusal = refused(hosted.door.extend, "open", a_give(hosted, "Ben"), **viewer)
    assert "everyone can read 'open'" in refusal.message
    assert hosted.kept().text() == before


@pytest.mark.parametrize("viewer", [{}, {"seat": "Ben"}], ids=str)
def test_a_private_branch_is_changed_by_nobody_else(hosted, viewer):
    door = hosted.door
    door.branch("mine", "r1.5", a_give(hosted, "Ada"), seat="Ada")
    before = hosted.kept().text()
    for command, *arguments in (
        (door.delete, "mine"),
        (door.rename, "mine", "ours"),
        (door.extend, "mine", "Ben: give ? ? ?"),
        (door.branch, "mine", "r1.5", "Cleo: give ? ? ?", True),
    ):
        refusal = refused(command, *arguments, **viewer)
        assert (refusal.code, A_CARD.search(refusal.message)) == ("not-found", None)
    assert hosted.kept().text() == before
    door.branch("other", "r1.5", "Cleo: give ? ? ?", **viewer)
    assert hosted.kept().branches == ["mine", "other"]
    door.delete("mine", seat="Ada")
    assert hosted.kept().branches == ["other"]


def test_a_refusal_in_a_branch_does_not_tell_whether_a_guess_is_right(hosted):
    for number, colour in enumerate(("red", "blue", "green", "yellow")):
        hosted.door.branch(f"guess-{number}", "r1.5", f"Ada: give {colour} {colour} {colour}")
    assert len(hosted.kept().branches) == 4
