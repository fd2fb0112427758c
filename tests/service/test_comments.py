"""`#` comments go wherever their record goes, and change no chain."""

import re

import pytest

from tablelog.domain.notation.writer import write_record
from tablelog.projections.open_branches import with_open_branches
from tablelog.service.files.reading import parse_record
from tests import postgres
from tests.service.http import serving

address, cluster, server = postgres.address, postgres.cluster, serving.server

COMMENTED = """\
# typed from the sheet
game: divinare
# Cleo came late
players: Ada, Ben, Cleo
id: final
# before the first round
round 1  # at 14:00
Ada: play red 4  # hesitated
# above the note
note The light was poor
# below the note
Ben: play yellow 8
# the sheet ends here

branch safer before r1.2  # Ben's idea
# inside the branch
Ben: play yellow 7  # one less
"""
BARE = re.sub(r"(?m)^#.*\n|  #.*", "", COMMENTED)


def test_import_then_export_gives_the_canonical_bytes(cli, write, address):
    path = write(COMMENTED)
    cli("import", path, "--store", address)
    exported = cli("export", "final", "--store", address).out
    # The line keeps another user's own boards from holding for the export.
    exported = exported.replace('meta {"read-as":"estimated-1"}\n', "")
    assert (exported, exported.count("#")) == (cli("fmt", path).out, 11)
    assert cli("import", path, "--store", address, "--json").json["outcome"] == "unchanged"


def test_a_game_stored_without_them_gets_them_by_another_import(cli, write):
    cli("import", write(BARE))
    receipt = cli("seal", "final", "--json").json["receipt"]
    longer = write(COMMENTED.replace("# the sheet ends here", "Cleo: play red 5  # new"))
    assert cli("import", longer, "--json").json["outcome"] == "extended"
    unsealed = re.sub(r'meta \{"seal".*\n', "", cli("export", "final").out)
    assert unsealed == cli("fmt", longer).out
    chain = cli("audit", "final", "--receipt", receipt, "--json").json["chain"]
    assert (chain["problems"], chain["receipt_holds"]) == ([], True)


def test_a_copy_without_them_takes_none_away(cli, write):
    cli("import", write(COMMENTED))
    assert cli("import", write(BARE), "--json").json["outcome"] == "unchanged"
    assert cli("export", "final").out.count("#") == 11


def test_two_copies_that_comment_one_line_are_both_kept_once(cli, write):
    cli("import", write(COMMENTED))
    other = write(COMMENTED.replace("hesitated", "was quick").replace("came late", "left"))
    assert [cli("import", other, "--json").json["outcome"] for _ in range(2)] == [
        "extended",
        "unchanged",
    ]
    exported = cli("export", "final").out
    assert "Ada: play red 4  # hesitated  # was quick\n" in exported
    assert "# Cleo came late\n# Cleo left\nplayers:" in exported


def test_they_change_neither_a_receipt_nor_a_derived_id(cli, write, tmp_path, monkeypatch):
    # A line's time is in the chain, and the two acts may fall in different seconds.
    monkeypatch.setattr("tablelog.service.open_game.timestamp", lambda: "2027-01-12T10:00:00Z")
    found = set()
    for number, text in enumerate((BARE, COMMENTED)):
        store = ("--store", tmp_path / f"{number}.sqlite")
        game = cli("import", write(text.replace("id: final\n", "")), *store, "--json").json["id"]
        found.add((game, cli("act", game, "Cleo: play red 5", *store, "--json").json["receipt"]))
    assert len(found) == 1


@pytest.mark.parametrize("stored", [False, True])
def test_editing_a_branch_keeps_them(cli, write, stored):
    path = write(COMMENTED)
    cli("import", path)
    game, saving = ("final", []) if stored else (path, ["--write"])
    cli("branch", game, "safer", "--rename", "safest", *saving)
    cli("branch", game, "safest", "--extend", "--do", "Cleo: play red 5 # forced", *saving)
    assert cli("export", game).out.endswith(
        "# the sheet ends here\n\nbranch safest before r1.2  # Ben's idea\n# inside the branch\n"
        "Ben: play yellow 7  # one less\nCleo: play red 5  # forced\n"
    )


def test_an_assigned_branch_of_one_seat_keeps_them_from_the_others():
    private = COMMENTED.replace("# inside the branch", 'meta {"seat": "Ben"}')
    record = parse_record(private + "ruling assign safer by Kim: So\n")
    read = [write_record(with_open_branches(record, seat)) for seat in (0, 1)]
    shown = [("Ben's idea" in text, "one less" in text) for text in read]
    assert shown == [(False, False), (True, True)]


def test_act_keeps_them_in_recorded_and_hosted_games(cli, write):
    cli("import", write(BARE))
    cli("act", "final", "Cleo: play red 5 # by phone")
    assert "Cleo: play red 5  # by phone\n" in cli("export", "final").out
    hosted = cli("new", "spyrium", "--players", "Ada,Ben", "--json").json["id"]
    cli("act", hosted, "Ada: place a1-a2 # by phone")
    assert "Ada: place a1-a2  # by phone\n" in cli("export", hosted, "--reveal").out


def test_the_service_keeps_them(server):
    table = server.table(recorded=True)
    table.post("/lines", lines=["Ada: play red 4 # first"])
    table.post("/steps", step="Ben: play red 5 # second")
    assert "Ada: play red 4  # first\nBen: play red 5  # second\n" in table.get("/record").text


def test_a_file_keeps_them_when_a_branch_is_renamed(cli, write):
    path = write(COMMENTED.replace("id: final\n", ""))
    expected = cli("fmt", path).out.replace("safer", "safest")
    cli("branch", path, "safer", "--rename", "safest", "--write")
    assert path.read_text() == expected
