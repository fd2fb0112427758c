"""The boards that are set once, for a user or a tournament, and the games that get them."""

import re
from pathlib import Path
from random import Random

import pytest

from tablelog.domain.notation.writer import write_record
from tablelog.service.default_editions import own_boards_file
from tablelog.service.headers import new_header
from tests.games import random_game

SPACES = {"red": (1, 6), "blue": (2, 8), "green": (3, 10), "yellow": (4, 12)}
RULING = ("adjust Ben -1", "--by", "Kim", "--reason", "Slow play")


def boards_with(mark):
    """Every space bears the mark, so that any game scores otherwise than by the estimate."""
    text = 'game = "divinare"\nbase = "estimated-1"\n'
    for colour, (lowest, highest) in SPACES.items():
        spaces = list(range(lowest, highest + 1))
        text += f"[{colour}]\nspaces = {spaces}\nmarks = {{ {mark} = {spaces} }}\n"
    return text


@pytest.fixture(autouse=True)
def boxes(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(boards_with("dot"), "dots.toml")
    write(boards_with("ring"), "rings.toml")


@pytest.fixture
def typed(write):
    """Saves a generated game that was played and scored on the dotted boards, and names none."""

    def save(name="game.tlog", players=("Ada", "Ben", "Cleo", "Dev"), **fields):
        header = new_header("divinare", players, edition="dots.toml", fields=fields)
        lines = write_record(random_game(header, Random(1))).splitlines(keepends=True)
        return write("".join(n for n in lines if not n.startswith(("edition:", "meta "))), name)

    return save


@pytest.fixture
def set_boards(cli):
    def run(file, *more):
        how = ("--set", file) if file else ("--clear",)
        ran = cli("edition", "default", "divinare", *how, *more, "--json")
        assert ran.status == 0, ran
        return ran.json["origin"]

    return run


@pytest.fixture
def verdict(cli):
    return lambda *arguments: cli("audit", *arguments, "--json").json["verdict"]


def imported(cli, *arguments):
    ran = cli("import", *arguments, "--json")
    assert ran.status == 0, ran
    return ran.json


def test_a_typed_file_is_judged_by_the_boards_and_the_audit_says_so(
    cli, typed, set_boards, verdict
):
    file = typed()
    assert verdict(file) == "unproven"
    assert set_boards("dots.toml") == "own"
    assert verdict(file) == "legal"
    assert "boards that you have set" in " ".join(cli("audit", file).out.split())
    assert verdict(file, "--edition", "estimated-1") == "illegal"
    set_boards("rings.toml")
    audit = cli("audit", file, "--json").json
    assert audit["verdict"] == "illegal"
    assert not any(finding["doubtful"] for finding in audit["findings"])
    assert set_boards(None) == "shipped"
    assert verdict(file) == "unproven"


def test_the_tournaments_go_before_the_users_and_a_named_edition_before_both(
    cli, typed, write, set_boards, verdict
):
    file = typed(tournament="Cup")
    set_boards("rings.toml")
    assert set_boards("dots.toml", "--tournament", "cup") == "tournament"
    assert verdict(file) == "legal"
    assert verdict(typed("other.tlog", tournament="League")) == "illegal"
    named = write(file.read_text().replace("players:", "edition: rings.toml\nplayers:"), "n.tlog")
    assert verdict(named) == "illegal"
    cli("tournament", "Cup", "--undo", "1")
    assert verdict(file) == "illegal"


def test_what_the_boards_do_not_settle_stays_doubtful(cli, write, set_boards):
    set_boards("dots.toml")
    header = new_header("divinare", ["Ada", "Ben", "Cleo"], named=False)
    lines = write_record(random_game(header, Random(1))).splitlines()
    # With three players, how many cards are passed on at four in hand is an estimate.
    index = next(n for n, line in enumerate(lines) if re.search(r": give \w+ \w+$", line))
    lines[index] = lines[index].rpartition(" ")[0]
    first = cli("audit", write("\n".join(lines)), "--json").json["findings"][0]
    assert first["doubtful"]


@pytest.mark.parametrize("more", [(), ("--recorded",)])
def test_a_new_game_holds_its_copy_where_a_receipt_covers_it(cli, write, set_boards, more):
    set_boards("rings.toml")
    set_boards("dots.toml", "--tournament", "Cup")
    cli("new", "divinare", "--players", "A,B,C,D", "--tournament", "Cup", "--id", "g", *more)
    set_boards(None, "--tournament", "Cup")
    text = cli("export", "g", "--reveal").out
    assert '"marks":{"dot":[1,2,3,4,5,6]}' in text
    receipt = cli("seal", write(text), "-o", "sealed.tlog", "--json").json["receipt"]
    assert not cli("audit", write(text), "--receipt", receipt, "--json").json["chain"]["problems"]
    changed = write(text.replace('"dot":[1,2,3,4,5,6]', '"dot":[1]'))
    assert cli("audit", changed, "--receipt", receipt, "--json").json["verdict"] == "altered"


@pytest.mark.parametrize("fields", [{}, {"id": "table-1"}])
@pytest.mark.parametrize("before", [None, "dots.toml"])
def test_a_stored_or_exported_game_reads_the_same_under_later_boards(
    cli, typed, write, set_boards, verdict, fields, before
):
    set_boards(before)
    file, expected = typed(**fields), "legal" if before else "unproven"
    game = imported(cli, file)["id"]
    exported = write(cli("export", game).out, "exported.tlog")
    anonymous = write(cli("export", game, "--anonymous").out, "anonymous.tlog")
    set_boards("rings.toml")
    assert [verdict(each) for each in (game, exported, anonymous)] == [expected] * 3
    again = imported(cli, file)
    assert (again["id"], again["outcome"]) == (game, "unchanged")
    assert "still judged by" in again["remarks"][-1]
    assert imported(cli, exported)["outcome"] == "unchanged"
    assert verdict(game) == expected
    imported(cli, exported, "--store", "other.sqlite")
    assert cli("export", game, "--store", "other.sqlite").out == exported.read_text()
    assert verdict(game, "--store", "other.sqlite") == expected


def test_a_record_that_has_joined_its_result_is_known_again(cli, typed, write, set_boards, verdict):
    file = typed(tournament="Cup", stage="1", table="1")
    totals = cli("audit", file, "--json").json["declared"]
    rows = "".join(f"1,1,{name},{total}\n" for name, total in totals.items())
    sheet = write("round,table,player,score\n" + rows, "sheet.csv")
    of_the_sheet = (sheet, "--game", "divinare", "--tournament", "Cup")
    game = imported(cli, *of_the_sheet)["id"]
    set_boards("dots.toml")
    assert imported(cli, *of_the_sheet)["outcome"] == "unchanged"
    assert imported(cli, file)["id"] == game
    set_boards("rings.toml")
    assert imported(cli, file)["outcome"] == "unchanged"
    assert verdict(game) == "legal"


def test_an_import_gets_the_boards_of_the_tournament_that_it_is_given(
    cli, typed, set_boards, verdict
):
    set_boards("rings.toml")
    set_boards("dots.toml", "--tournament", "Cup")
    assert verdict(imported(cli, typed(), "--tournament", "Cup")["id"]) == "legal"


def test_a_change_copies_the_boards_in_and_an_earlier_receipt_holds(
    cli, typed, set_boards, verdict
):
    file = typed()
    as_typed = file.read_text()
    receipt = cli("seal", file, "-o", "before.tlog", "--json").json["receipt"]
    set_boards("dots.toml")
    assert verdict("before.tlog") == "unproven"
    assert cli("fmt", file).out == as_typed
    ruled = cli("rule", file, *RULING, "--write")
    assert ruled.status == 0, ruled
    set_boards("rings.toml")
    audit = cli("audit", file, "--receipt", receipt, "--json").json
    assert (audit["findings"], audit["chain"]["problems"]) == ([], [])


def test_a_seal_covers_the_boards(cli, typed, write, set_boards, verdict):
    file = typed()
    set_boards("dots.toml")
    cli("seal", file, "--write")
    set_boards(None)
    assert verdict(file) == "legal"
    assert verdict(imported(cli, file)["id"]) == "legal"
    text = file.read_text()
    assert verdict(write(text.replace('"dot":[1,2,3,4,5,6]', '"dot":[1]'))) == "altered"


def test_a_folder_is_ranked_by_the_boards_in_its_tournaments_file(cli, typed, set_boards):
    typed("cup/a.tlog", tournament="Cup")
    set_boards("dots.toml", "--tournament", "Cup", "--store", "first.sqlite")
    cli("export", "--all", "-o", "cup", "--store", "first.sqlite")
    set_boards("rings.toml")
    ran = cli("standings", "cup", "--scheme", "5321", "--json")
    assert [row["provisional"] for row in ran.lines] == [False] * 4
    assert "names no edition" in ran.err
    assert cli("import", "cup").status == 0
    assert cli("list", "--json").json["verdict"] == "legal"


def test_a_backup_holds_a_tournaments_boards(cli, set_boards):
    set_boards("dots.toml", "--tournament", "Cup")
    assert cli("backup", "saved.sqlite").status == 0
    asked = ("edition", "default", "divinare", "--tournament", "Cup", "--json")
    assert cli(*asked, "--store", "saved.sqlite").json["origin"] == "tournament"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("red.cards = 7", "only the boards"),
        ("red.marks = { ring = [9] }", "no space 9"),
        ('red.marks = { value = { ring = [3] }, source = "assumed" }', "give it the source"),
        ("", "None of these boards"),
    ],
)
def test_a_file_that_is_not_boards_is_refused(cli, write, text, said):
    file = write(f'game = "divinare"\nbase = "estimated-1"\n{text}', "bad.toml")
    ran = cli("edition", "default", "divinare", "--set", file)
    assert ran.status == 2
    assert said in ran.err
    assert not own_boards_file("divinare").exists()


def test_damaged_boards_are_named_and_can_be_cleared(cli, typed, set_boards, verdict):
    file = typed()
    set_boards("dots.toml")
    Path(own_boards_file("divinare")).write_text("red = ")
    ran = cli("audit", file)
    assert "divinare-boards.toml" in ran.out + ran.err
    set_boards(None)
    assert verdict(file) == "unproven"


REPLACE = ("--replace", "--by", "Kim", "--reason", "The real boards")


@pytest.mark.parametrize("fields", [{}, {"stage": "1", "table": "1"}])
@pytest.mark.parametrize("copy", ["plain", "exported", "sealed", "named", "shorter"])
def test_replacing_moves_a_stored_game_to_the_boards(
    cli, typed, write, set_boards, verdict, copy, fields
):
    file = typed(tournament="Cup", **fields)
    game = imported(cli, file)["id"]
    assert cli("rule", game, *RULING).status == 0
    receipt = cli("seal", game, "--json").json["receipt"]
    set_boards("dots.toml", "--tournament", "Cup")
    assert "replace" in imported(cli, file)["remarks"][-1]
    text = file.read_text()
    if copy == "exported":
        file = write(cli("export", file).out, "copy.tlog")
    elif copy == "sealed":
        cli("seal", file, "-o", "copy.tlog")
        file = "copy.tlog"
    elif copy == "named":
        file = write(text.replace("players:", "edition: dots.toml\nplayers:"), "copy.tlog")
    elif copy == "shorter":
        file = write(text.partition("round 3")[0], "copy.tlog")

    moved = imported(cli, file, *REPLACE)
    assert (moved["id"], moved["outcome"]) == (game, "replaced")
    set_boards(None, "--tournament", "Cup")
    exported = write(cli("export", game).out, "after.tlog")
    for each in (game, exported):
        audit = cli("audit", each, "--receipt", receipt, "--json").json
        assert (audit["findings"], audit["chain"]["problems"]) == ([], [])
        assert audit["official"]["Ben"] == audit["declared"]["Ben"] - 1
    assert "replaces nothing" in " ".join(cli("import", file, *REPLACE).err.split())
    cli("seal", game)
    assert verdict(game) == "legal"
