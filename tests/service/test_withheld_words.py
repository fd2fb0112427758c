"""While hands are hidden, free text waits for the game's end, by every door."""

import re
from itertools import islice

import pytest

import tablelog
from tests.games import play_hosted
from tests.service.http import serving

server = serving.server

BY = ("--by", "Kim", "--reason", "So")
ALL_WORDS = {"claim", "reason", "note", "comment", "branchnote"}
OPEN_GAME = """\
# SECRETheader
game: divinare
players: Ada, Ben, Cleo
meta {"remark": "SECRETheadermeta"}
round 1
Ada: play red 4  # SECRETcomment
meta {"remark": "SECRETmeta"}
note SECRETnote
Ben: play red 4
claim by Ada: SECRETclaim
ruling warn Ben by Kim: SECRETreason
branch other before r1.2  # SECRETheading
note SECRETbranchnote
Ben: play red 5
"""
DOORS = [
    *(["audit"], ["audit", "--json"], ["replay"], ["replay", "--json"], ["show"], ["export"]),
    *(["find", "--round", "1", "--json"], ["view", "-o", "-"], ["report", "-o", "-"]),
]


def words_in(text):
    return set(re.findall("SECRET([a-z]+)", text))


def through_every_door(cli, game, branch, *options):
    told = ""
    for command, *more in DOORS:
        for name in (game, f"{game}@{branch}"):
            ran = cli(command, name, *more, *options)
            assert ran.out, (command, ran.err)
            told += ran.out + ran.err
    return words_in(told)


@pytest.fixture
def disputed(cli):
    game = cli("new", "divinare", "--players", "Ada,Ben,Cleo", "--json").json["id"]
    play_hosted(cli, game, 3)
    move = cli("moves", game, "--reveal", "--json").json["moves"][0]
    for arguments in (
        ("act", game, f"{move} # SECRETcomment"),
        ("act", game, "note SECRETnote"),
        ("claim", game, "SECRETclaim", "--by", "Ada"),
        ("rule", game, "warn Ben", "--by", "Kim", "--reason", "SECRETreason"),
        ("branch", game, "other", "--before", "r1.7", "--do", move),
        ("act", f"{game}@other", "note SECRETbranchnote"),
    ):
        assert (ran := cli(*arguments)).status == 0, ran.err
    return game


@pytest.mark.parametrize(
    ("options", "read"),
    [
        ([], set()),
        (["--seat", "Ben"], set()),
        (["--seat", "Ada"], {"claim"}),
        (["--reveal"], ALL_WORDS),
    ],
)
def test_a_running_game_on_the_command_line(cli, disputed, options, read):
    assert through_every_door(cli, disputed, "other", *options) == read


def test_the_table_sees_that_there_is_a_claim_and_what_was_decided(cli, disputed):
    audit = cli("audit", disputed, "--seat", "Ben", "--json").json
    assert [(c["by"], c["text"], c["open"]) for c in audit["claims"]] == [
        ("Ada", "the words are withheld until the game ends", True)
    ]
    assert [(r["by"], r["decision"]) for r in audit["rulings"]] == [("Kim", "warn Ben")]
    assert (audit["verdict"], audit["chain"]["problems"]) == ("unfinished", [])


def test_the_words_come_out_when_the_game_ends(cli, disputed):
    cli("rule", disputed, "close", *BY)
    assert through_every_door(cli, disputed, "other") == ALL_WORDS
    assert through_every_door(cli, disputed, "other", "--seat", "Ben") == ALL_WORDS - {"comment"}


def test_an_official_reads_them_and_no_card(cli, disputed):
    cli("rule", disputed, 'replace r1.7 with "Ada: dealt red"', *BY)
    cli("rule", disputed, "rewind r1.1", *BY)
    for options in ([], ["--json"]):
        told = cli("disputes", disputed, *options).out
        assert (words_in(told), "dealt" in told) == ({"claim", "reason", "note"}, False)


def test_a_public_export_can_be_imported_again(cli, disputed):
    whole = cli("export", disputed, "--reveal").out
    for options in ([], ["--seat", "Ada"]):
        again = cli("import", "-", "--json", stdin=cli("export", disputed, *options).out.encode())
        assert again.json["outcome"] == "unchanged"
    assert cli("export", disputed, "--reveal").out == whole


def test_scripts(disputed):
    with tablelog.Store() as store:
        assert words_in(store.load(disputed).text()) == set()
        assert words_in(store.load(disputed, seat="Ada").text()) == {"claim"}
        assert words_in(str(list(store.events()))) == set()
        assert words_in(str(list(store.events(reveal=True)))) == {"claim", "reason", "note"}


def test_a_seat_reads_the_notes_of_its_own_branch(cli, disputed):
    move = cli("moves", disputed, "--before", "r1.7", "--seat", "Ada", "--json").json["moves"][-1]
    own = ("--before", "r1.7", "--do", move, "--do", "note SECRETplan", "--seat", "Ada")
    assert cli("branch", disputed, "mine", *own).status == 0
    read = [words_in(cli("export", disputed, "--seat", seat).out) for seat in ("Ada", "Ben")]
    assert read == [{"claim", "plan"}, set()]


def test_an_unfinished_file_as_a_seat_sees_it(cli, write):
    path = write(OPEN_GAME)
    cli("seal", path, "--write")
    assert through_every_door(cli, path, "other", "--seat", "Cleo") == set()
    assert cli("audit", path, "--seat", "Cleo", "--json").json["verdict"] == "illegal"
    assert len(through_every_door(cli, path, "other")) == 9
    cli("rule", path, "void", *BY, "--write")
    assert "claim" in through_every_door(cli, path, "other", "--seat", "Cleo")


def test_a_game_without_hands_hides_no_words(cli):
    game = cli("new", "spyrium", "--players", "Ada,Ben", "--json").json["id"]
    cli("claim", game, "SECRETclaim", "--by", "Ada")
    assert words_in(cli("export", game, "--seat", "Ben").out) == {"claim"}


def streamed(table, seat):
    with table.stream(seat, boards=True, once=True) as events:
        return words_in(str(list(events)))


def test_over_http(server):
    table = server.table()
    table.post("/steps", "Cleo", step=table.view("Cleo")["moves"][0] + " # SECRETcomment")
    table.post("/steps", step="note SECRETnote")
    table.post("/claims", text="SECRETclaim", by="Ada")
    table.post("/rulings", ruling="warn Ben", by="Kim", reason="SECRETreason")
    assert [streamed(table, seat) for seat in ("Ada", "Ben", None)] == [{"claim"}, set(), set()]
    for told in (table.get("/report"), table.get("/replay"), table.get("/audit", seat="Ben")):
        assert (told.status_code, words_in(told.text)) == (200, set())
    assert words_in(table.get("/audit").text) == {"claim", "reason"}
    bench = table.post("/position", outline=True)
    assert words_in(bench.text) == {"claim", "reason", "note"}
    assert bench.json()["outline"]["secret"]
    table.rule("void")
    assert streamed(table, "Ben") == {"claim", "reason"}
    assert words_in(table.get("/record", "Ben").text) == {"claim", "reason", "note", "comment"}


def test_an_open_page_gets_the_words_with_the_last_move(server):
    table = server.table(players=["Ada", "Ben", "Cleo"])
    table.post("/claims", text="SECRETclaim", by="Ada")
    for name in ("Ada", "Cleo"):
        table.rule(f"bot {name}")
    with table.stream("Ben", boards=True) as events:
        views = (event for event in events if event.get("event") == "view")
        assert words_in(str(list(islice(views, 1)))) == set()
        table.play()
        last = next(view for view in views if view["finished"])
    assert (last["history_is_whole"], words_in(str(last["history"]))) == (True, {"claim"})
