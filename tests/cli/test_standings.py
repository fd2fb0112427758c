import csv
import json
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases"
PLAYED = (CASES / "divinare" / "legal-4p-0.tlog").read_text()
NAMES = ("Ada", "Ben", "Cleo", "Dev")


def slip(totals=(4, 3, 2, 1), names=NAMES, below="", **header):
    quoted = [json.dumps(name, ensure_ascii=False) for name in names]
    fields = "".join(f"{key}: {value}\n" for key, value in header.items())
    result = ", ".join(f"{name} {total}" for name, total in zip(quoted, totals, strict=True))
    return f"game: divinare\nplayers: {', '.join(quoted)}\n{fields}result {result}\n{below}\n"


@pytest.fixture
def standings(cli, write, tmp_path):
    """The whole table of a folder with these files."""

    def of(*options, **files):
        for name, text in files.items():
            write(text, f"open/{name}")
        saved = tmp_path / "table.json"
        cli("standings", tmp_path / "open", "--scheme", "5321", "-o", saved, *options)
        return json.loads(saved.read_text())

    return of


def reasons(table):
    return {Path(game["source"]).name: game["reason"] for game in table["not_counted"]}


def points(rows):
    return {row["player"]: row["points"] for row in rows}


def test_each_json_line_is_a_player_and_names_the_games_that_they_lack(cli, write):
    counted, void = write(slip((4, 3, 3, 1)), "a"), write(slip(below="ruling void by J: no"), "b")
    ran = cli("standings", counted, void, "--scheme", "5321", "--json")
    assert [(r["rank"], r["player"], r["points"], r["decided_by"]) for r in ran.lines] == [
        (1, "Ada", "5", None),
        (2, "Ben", "5/2", "shared"),
        (2, "Cleo", "5/2", "shared"),
        (4, "Dev", "1", None),
    ]
    assert ran.lines[0]["not_counted"] == [{"source": str(void), "reason": "void"}]
    assert (ran.status, "a ruling made it void" in ran.err) == (0, True)


def test_it_says_what_it_did_not_count_and_why(standings, cli, write, tmp_path):
    cli("seal", write(slip(table=9)), "-o", tmp_path / "sealed")
    table = standings(
        good=slip(table=1),
        copy=slip(table=1).replace("\n", "\r\n"),
        void=slip(table=2, below="ruling void by Judge: wrong deck"),
        half=PLAYED[: PLAYED.index("round 3")],
        junk="a shopping list",
        edited=(tmp_path / "sealed").read_text().replace("Dev 1", "Dev 9"),
    )
    assert reasons(table) == {
        "good": "duplicate",
        "void": "void",
        "half": "unfinished",
        "junk": "unreadable",
        "edited": "altered",
    }
    assert points(table["standings"]) == {"Ada": "5", "Ben": "3", "Cleo": "2", "Dev": "1"}


@pytest.mark.parametrize("header", [{}, {"id": "final"}])
def test_of_two_records_of_a_game_the_longer_counts(standings, header):
    table = standings(a=slip(**header), b=slip(below="ruling forfeit Ada by J: left", **header))
    assert reasons(table) == {"a": "duplicate"}
    assert points(table["standings"]) == {"Ben": "5", "Cleo": "3", "Dev": "2", "Ada": "1"}


def test_a_file_and_its_stored_copy_count_once(cli, write):
    stored = cli("import", write(PLAYED), "--json").json["id"]
    rows = cli("standings", write(PLAYED), stored, "--scheme", "wins", "--json").lines
    assert [len(row["games"]) for row in rows] == [1, 1, 1, 1]


@pytest.mark.parametrize(
    "files",
    [
        {"a": slip(id="final"), "b": slip((1, 2, 3, 4), id="final")},
        {"a": PLAYED + "ruling forfeit Ada by J: x\n", "b": PLAYED + "ruling void by J: x\n"},
    ],
)
def test_neither_of_two_records_that_contradict_each_other_counts(standings, files):
    table = standings(**files)
    assert (reasons(table), table["standings"]) == ({"a": "contradicted", "b": "contradicted"}, [])


def test_neither_of_two_results_of_one_table_counts(standings):
    table = standings(
        a=slip(table=1), b=slip((1, 2, 3, 4), table="01"), c=slip((9, 3, 2, 1), table=2)
    )
    assert reasons(table) == {"a": "contradicted", "b": "contradicted"}
    assert len(table["counted"]) == 1


def test_the_store_is_filtered_and_a_later_ruling_changes_the_table(cli, write):
    for name, stage in (("a", "heat"), ("b", "final")):
        cli("import", write(slip(id=name, tournament="Winter Open", stage=stage), name))
    asked = ("standings", "--scheme", "5321", "--tournament", "winter open", "--stage", "Final")
    cli("claim", "b", "Ada miscounted", "--by", "Ben")
    text = cli(*asked).out
    assert "final [b]: unproven; provisional, with 1 open claim" in text
    assert "1 game: its stage is 'heat'" in text
    cli("rule", "b", "adjust Ada -10", "--claim", 1, "--by", "Judge", "--reason", "she did")
    rows = cli(*asked, "--json").lines
    assert points(rows) == {"Ben": "5", "Cleo": "3", "Dev": "2", "Ada": "1"}
    assert not any(row["provisional"] for row in rows)


def test_names_stay_text_in_a_spreadsheet_and_on_a_page(cli, write, tmp_path):
    game = write(slip((4, 4, 4, 1), ["=SUM(A1)", "Zoë;@x", "<b>李", '-O"Neil\\']))
    for name in ("table.csv", "table.html"):
        assert cli("standings", game, "--scheme", "5321", "-o", tmp_path / name).status == 0
    assert (tmp_path / "table.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines())
    third = "3.333333"
    assert points(rows) == {
        "'=SUM(A1)": third,
        "Zoë;'@x": third,
        "<b>李": third,
        "'-O\"Neil\\": "1",
    }
    page = (tmp_path / "table.html").read_text()
    assert ("&lt;b&gt;李" in page, "<b>李" in page, "3.33<" in page) == (True, False, True)


def test_what_cannot_give_a_table_is_an_error(cli, write, tmp_path):
    three = write(slip((3, 2, 1), NAMES[:3]), "three")
    for arguments, reason in (
        ([three], "is a table of 3, and 5321 has points for tables of four only"),
        ([tmp_path / "missing"], "there is no file or stored game"),
        ([write("junk")], "game.tlog: unreadable; line 1"),
        ([], "there is no store yet"),
    ):
        ran = cli("standings", *arguments, "--scheme", "5321")
        assert (ran.status, reason in ran.out + ran.err) == (2, True), ran
    stated = cli("standings", three, "--scheme", "5321", "--points", "5,3,1", "--json")
    assert (stated.status, points(stated.lines)) == (0, {"Ada": "5", "Ben": "3", "Cleo": "1"})


def test_two_records_that_part_late_count_neither_from_the_store_nor_once_exported(
    cli, write, tmp_path
):
    write(PLAYED, "sheets/a.tlog")
    write(PLAYED.rpartition("result")[0] + "result p1 9, p2 0, p3 0, p4 0\n", "sheets/b.tlog")
    write(slip(table=9), "sheets/c.tlog")
    cli("import", tmp_path / "sheets")
    cli("export", "--all", "-o", tmp_path / "out")
    for games in ([], [tmp_path / "out"]):
        assert cli("standings", *games, "--scheme", "wins").out.count("tells the same game") == 2


def test_a_missing_file_is_listed_and_stops_nothing(cli, write):
    ran = cli("standings", write(slip()), "gone.tlog", "--scheme", "wins", "--json")
    assert ran.lines[0]["not_counted"] == [{"source": "gone.tlog", "reason": "unreadable"}]
