import pytest

from tests import workbooks
from tests.games import CASES

ROWS = [
    ["Table", "Player", "Score"],
    *([1, name, score] for name, score in (("Jörg", 40), ("Ada", 30), ("Ben", 20), ("Cleo", 10))),
    *([2, name, score] for name, score in (("Dev", 5), ("Eve", 7), ("Finn", 7), ("Gus", -1))),
]
POINTS = {"Jörg": "5", "Ada": "3", "Ben": "2", "Cleo": "1"}
POINTS |= {"Dev": "2", "Eve": "4", "Finn": "4", "Gus": "1"}
CSV = "".join(",".join(map(str, row)) + "\n" for row in ROWS)
GERMAN = (
    "Winter Open;;;\r\n\r\nPunkte;Name;TISCH;Verein\r\n"
    "40;Jörg;1;x\r\n30;Ada;;\r\n20;Ben;;\r\n10;Cleo;;\r\n;;;\r\n"
    "5;Dev;02;\r\n7;Eve;;\r\n7,0;Finn;;\r\n-1;Gus;;\r\n"
)
WIDE = (
    "table\t" + "\t".join(f"player {n}\tscore {n}" for n in range(1, 6)) + "\n"
    "1\tJörg\t40\tAda\t30\tBen\t20\tCleo\t10\n2\tDev\t5\tEve\t7\tFinn\t7\tGus\t-1\t\t\n"
)


def xlsx(rows, far_cell="Z1", text=""):
    return workbooks.xlsx({"Heats": rows}, lambda book: book.worksheets()[0].write(far_cell, text))


def ods(rows, repeated=1):
    repeats = f'table:number-rows-repeated="{repeated}"'
    return workbooks.ods({"Heats": rows}, row_attributes=lambda _: repeats)


def points(ran):
    return {row["player"]: row["points"] for row in ran.lines}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("plain.csv", CSV),
        ("excel.csv", CSV.encode("utf-8-sig")),
        ("german.csv", GERMAN.encode("cp1252")),
        ("wide.tsv", WIDE.encode("utf-16")),
        ("book.xlsx", xlsx([["Winter Open"], [], *ROWS])),
        ("book.ods", ods(ROWS)),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_every_way_to_save_a_sheet_gives_one_table(cli, write, name, data):
    sheet = write(data, name)
    assert points(cli("standings", sheet, "--game", "spyrium", "--scheme", "5321", "--json")) == (
        POINTS
    )
    for outcome in ("stored", "unchanged"):
        imported = cli("import", sheet, "--game", "spyrium", "--json").lines
        assert [game["outcome"] for game in imported] == [outcome] * 2
    assert points(cli("standings", "--scheme", "5321", "--json")) == POINTS


def test_an_ignored_column_is_named_once(cli, write):
    ran = cli("import", write(GERMAN, "german.csv"), "--game", "spyrium")
    assert (ran.out + ran.err).count("Verein") == 1


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ([3, "Hal", "3l"], "sheet 'Heats', row 10, column C: '3l' is not a whole number"),
        ([2, "", 4], "row 10, column B: the player's name is missing"),
        ([2, "eve", 4], "row 10, column B: eve is already at table 2"),
        ([3, "Hal", 4], "row 10: table 3 has only one player"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(cli, write, row, said):
    ran = cli("import", write(xlsx([*ROWS, row]), "book.xlsx"), "--game", "spyrium")
    assert (ran.status, said in " ".join((ran.out + ran.err).split())) == (2, True), ran
    assert cli("list", "--json").lines == []


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: xlsx(ROWS, "A1000000", "stray"), "limit of 100,000 rows"),
        (lambda: xlsx(ROWS, "XFD9", "stray"), "limit of 100 columns"),
        (lambda: ods([*ROWS, [""] * 100 + ["stray"]]), "limit of 100 columns"),
        (lambda: ods(ROWS, repeated=1_000_000), "limit of 100,000 rows"),
        (lambda: workbooks.zipped(bomb=bytes(90_000_000)), "unpacked, it is past the limit"),
        (lambda: xlsx(ROWS)[:900], "it is damaged"),
    ],
)
def test_a_workbook_past_a_limit_is_refused(cli, write, make, said):
    ran = cli("import", write(make(), "book.xlsx"), "--game", "spyrium")
    assert (ran.status, said in " ".join((ran.out + ran.err).split())) == (2, True), ran


def test_a_bye_needs_its_points(cli, write):
    asked = ("standings", write(CSV + "Freilos,Hal,\n", "a.csv"), "--game", "spyrium")
    assert "--bye" in cli(*asked, "--scheme", "5321").err
    assert points(cli(*asked, "--scheme", "5321", "--bye", "2.5", "--json"))["Hal"] == "5/2"


def test_a_result_needs_no_rules_for_its_number_of_players(cli, write):
    duel = write("table,player,score\n1,Ada,3\n1,Ben,4\n", "a.csv")
    ran = cli("standings", duel, "--game", "divinare", "--scheme", "wins", "--json")
    assert points(ran) == {"Ben": "1", "Ada": "0"}


def test_a_corrected_sheet_is_refused_until_an_official_replaces_it(cli, write):
    cli("import", write(CSV, "a.csv"), "--game", "spyrium")
    corrected = ("import", write(CSV.replace("Ada,30", "Adah,50"), "b.csv"), "--game", "spyrium")
    assert "--replace" in cli(*corrected).err
    assert points(cli("standings", "--scheme", "5321", "--json")) == POINTS
    assert cli(*corrected, "--replace", "--by", "Kim", "--reason", "Misread").status == 0
    now = points(cli("standings", "--scheme", "5321", "--json"))
    assert (now["Adah"], now["Jörg"], "Ada" in now) == ("5", "3", False)
    assert len(cli("list", "--json").lines) == 2


@pytest.mark.parametrize(
    ("name", "scheme", "expected", "said"),
    [
        ("sum-row.csv", "wins", {"Ada": "1", "Gus": "1"}, "Total (row 10)"),
        ("unplayed-table.csv", "wins", {"Ada": "1", "Eva": "1", "Cleo": "1"}, "round 2, table 2"),
        ("tie-broken-by-place.csv", "5321", {"Ben": "5", "Ada": "3", "Cleo": "2", "Dev": "1"}, ""),
        ("no-table-column.csv", "wins", {"Ada": "2", "Ben": "1"}, "Player_Count"),
        ("ditto-marks.tsv", "wins", {"Dev": "1", "Fay": "1"}, ""),
        ("hidden-sheet.xlsx", "wins", {"Ada": "1"}, "old draft"),
        ("summary-sheet.xlsx", "wins", {"Ada": "1"}, "'Ranking'"),
        ("rounds-by-time.xlsx", "wins", {"Ada": "1", "Eve": "1"}, ""),
        ("odd-unused-cell.xlsx", "wins", {"Ada": "1"}, ""),
    ],
)
def test_an_ordinary_sheet_gives_its_known_answer(cli, name, scheme, expected, said):
    imported = cli("import", CASES / "sheets" / name, "--game", "spyrium")
    assert (imported.status, said in " ".join(imported.err.split())) == (0, True), imported
    found = points(cli("standings", "--scheme", scheme, "--json"))
    assert {player: each for player, each in found.items() if each != "0"} == expected


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("places-as-scores.csv", "look like places"),
        ("places-as-scores.csv", "--column place=Ergebnis"),
        ("stray-quote.csv", "row 5: a quotation mark is not closed"),
        ("error-cell.xlsx", "row 4, column A: the cell holds the error #REF!"),
        ("uncalculated.xlsx", "row 5, column C: this formula has no result"),
    ],
)
def test_a_sheet_that_would_be_misread_is_refused(cli, name, said):
    ran = cli("import", CASES / "sheets" / name, "--game", "spyrium")
    assert (ran.status, said in " ".join(ran.err.split())) == (2, True), ran
    assert cli("list", "--json").lines == []


@pytest.mark.parametrize("name", ["table.csv", "table.xlsx"])
def test_a_table_of_standings_is_never_read_as_results(cli, write, tmp_path, name):
    for tournament in ("Cup", "League"):
        cli("import", write(CSV, "a.csv"), "--game", "spyrium", "--tournament", tournament)
    for _ in range(2):  # it may be written over
        assert cli("standings", "--scheme", "5321", "-o", tmp_path / name).status == 0
    ran = cli("import", tmp_path / name, "--game", "spyrium")
    assert (ran.status, "is a table of standings" in " ".join(ran.err.split())) == (2, True), ran


def test_a_title_may_name_the_round_and_the_table(cli, write):
    block = "Runde {} - Tisch {}\nName,Punkte\n{},9\n{},5\n\n"
    seats = ((1, 1, "Ada", "Ben"), (1, 2, "Cleo", "Dev"), (2, 1, "Ada", "Cleo"))
    sheet = write("".join(block.format(*each) for each in seats), "a.csv")
    assert cli("import", sheet, "--game", "spyrium").status == 0
    assert [(game["stage"], game["table"]) for game in cli("list", "--json").lines] == [
        ("Runde 1", "1"),
        ("Runde 1", "2"),
        ("Runde 2", "1"),
    ]


def test_a_league_with_one_game_a_day_is_told_how_to_say_so(cli, write):
    rows = "2027-01-05,Ada,1\n2027-01-05,Ben,2\n2027-01-12,Ada,1\n2027-01-12,Ben,2\n"
    asked = ("standings", write(f"Date,Player,Place\n{rows}", "a.csv"), "--game", "spyrium")
    assert "--column table=Date" in cli(*asked, "--scheme", "wins").err
    ran = cli(*asked, "--scheme", "wins", "--column", "table=Date", "--json")
    assert [(row["player"], row["points"]) for row in ran.lines] == [("Ada", "2"), ("Ben", "0")]
