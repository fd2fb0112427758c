"""An estimate moves no result: the signed one holds until an official rules."""

import pytest

from tests.domain.building import divinare, judge, lines

# By the assumed marks Ada's exact red 6 bears a ring, and gives 6; her table scored 3.
BOARDS = "board red 6: Ada 6 | board blue 6 | board green 6 | board yellow 6"
BODY = f"round 3 | score Ada 0, Ben 5, Cleo 1, Dev 0 | round 4 | {BOARDS}"
SHEET = divinare(BODY, "result Ada 3, Ben 5, Cleo 1, Dev 0", edition=None)


def test_the_signed_result_holds_in_the_audit_the_report_and_the_standings(cli, write, tmp_path):
    audit = cli("audit", path := write(SHEET), "--json").json
    assert (audit["verdict"], audit["scores"]["Ada"]) == ("unproven", 6)
    assert (audit["official"], audit["winners"]) == (audit["declared"], ["Ben"])
    cli("report", path, "-o", page := tmp_path / "report.html")
    assert "The total on the sheet holds for Ada" in page.read_text()
    cli("import", path)
    for games in ([path], []):
        assert cli("standings", *games, "--scheme", "5321", "--json").lines[0]["player"] == "Ben"


@pytest.mark.parametrize(
    ("ruling", "total"),
    [
        ("stands result", 6),
        ("stands result by Kim: x | ruling overturn 1", 3),
        ("rejected for result", 3),
        ("adjust Ada -1", 2),
        ("signed", 3),
        ("assign main", 6),
    ],
)
def test_only_a_ruling_for_the_recomputed_result_displaces_it(ruling, total):
    assert judge(SHEET + lines(f"ruling {ruling} by Kim: x")).official["Ada"] == total


def test_a_record_that_names_its_edition_is_held_to_it():
    assert judge(divinare(BODY, "result Ada 3, Ben 5, Cleo 1, Dev 0")).winners == ["Ada"]


def test_a_correction_that_makes_the_difference_counts():
    agreed = divinare(BODY, "result Ada 6, Ben 5, Cleo 1, Dev 0", edition=None)
    corrected = 'ruling replace r4.board.1 with "board red 6: Ada 5" by Kim: misread'
    assert judge(agreed + corrected).official["Ada"] == 1


@pytest.mark.parametrize("stored", [False, True])
def test_standings_can_be_drawn_up_under_ones_own_boards(cli, write, stored):
    box = write('base = "estimated-1"\nred.marks = { dot = [6] }', "box.toml")
    games = [write(SHEET), write("game: spyrium\nplayers: X, Y\nresult X 1, Y 2", "other.tlog")]
    if stored:
        cli("import", *games)
        games = []
    ran = cli("standings", *games, "--scheme", "wins", "--edition", box, "--json")
    assert [row["player"] for row in ran.lines if row["rank"] == 1] == ["Ada", "Y"]
