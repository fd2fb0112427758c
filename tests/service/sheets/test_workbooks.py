"""Hidden, copied and other sheets; formulas; times."""

from datetime import datetime, time

import pytest

from tests.service.sheets.reading import (
    GAME_1,
    GAME_2,
    HEADER,
    TABLE_1,
    TABLE_2,
    field,
    read,
    refusal,
    remarks,
    totals,
)
from tests.workbooks import Formatted, Formula, ods, with_replaced, xlsx

both_kinds = pytest.mark.parametrize("book", [xlsx, ods])
ROUND_1 = [HEADER, *TABLE_1, *TABLE_2]
ROUND_2 = [HEADER, *([table, name, 110 - score] for table, name, score in ROUND_1[1:])]


def with_cell(cell, row=4, column=2):
    rows = [list(each) for each in ROUND_1]
    rows[row][column] = cell
    return rows


@pytest.mark.parametrize(
    "make",
    [
        lambda sheets: xlsx(sheets, lambda book: book.worksheets()[1].hide()),
        lambda sheets: xlsx(sheets, lambda book: book.worksheets()[1].very_hidden()),
        lambda sheets: ods(sheets, hidden=["draft"]),
    ],
)
def test_a_hidden_sheet_is_passed_over_and_named(make):
    results = read(make({"Round 1": ROUND_1, "draft": with_cell("#REF!")}))
    assert (totals(results), field(results, "stage")) == ([GAME_1, GAME_2], ["Round 1"] * 2)
    assert "Hidden sheets, which are passed over: draft." in results.remarks


def test_a_hidden_row_is_asked_about_unless_a_filter_hides_it():
    def hide(book):
        book.worksheets()[0].set_row(2, options={"hidden": True})

    def filter_(book):
        hide(book)
        book.worksheets()[0].autofilter("A1:C9")
        book.worksheets()[0].filter_column("B", "x != Ben")

    def ods_with(visibility):
        attribute = f'table:visibility="{visibility}"'
        return ods({"A": ROUND_1}, row_attributes=lambda row: attribute if row == 3 else "")

    for data in (xlsx({"A": ROUND_1}, hide), ods_with("collapse")):
        assert "row 3: this row is hidden" in str(refusal(data))
    for data in (xlsx({"A": ROUND_1}, filter_), ods_with("filter")):
        assert totals(read(data)) == [GAME_1, GAME_2]


@both_kinds
@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Tabelle2", [["Platz", "Name", "Punkte"], [1, "Ada", 5], [1, "Gus", 5], [3, "Ben", 3]]),
        ("Gesamt", [["Spieler", "Punkte"], ["Ada", 5], ["Ben", 3]]),
        ("Standings after round 1", [["Rank", "Player"], [1, "Ada"], [2, "Ben"]]),
        ("Sheet2", [["Player", "Round 1", "Round 2", "Total"], ["Ada", 5, 3, 8], ["Ben", 3, 1, 4]]),
        ("Sitzplan", [["Tisch", "Platz", "Spieler"], [1, 1, "Ben"], [1, 2, "Ada"]]),
        ("Players", [["Name", "Place"], ["Ada", "Bonn"], ["Ben", "Ulm"]]),
    ],
)
def test_a_sheet_without_games_is_passed_over_and_named(book, name, rows):
    results = read(book({name: rows, "Results": ROUND_1}))
    assert (totals(results), field(results, "stage")) == ([GAME_1, GAME_2], [None, None])
    assert name in remarks(results)


def test_a_ranking_below_the_results_is_passed_over():
    results = read([*ROUND_1, [], ["Rank", "Player", "Points"], [1, "Ada", 5], [2, "Ben", 3]])
    assert (totals(results), "row 11" in remarks(results)) == ([GAME_1, GAME_2], True)


def test_a_final_without_a_table_is_not_taken_for_a_ranking():
    final = [["Platz", "Spieler", "Punkte"], [1, "Ada", 70], [2, "Gus", 50]]
    assert "no column 'table'" in str(refusal(xlsx({"Runde 1": ROUND_1, "Finale": final})))


@both_kinds
@pytest.mark.parametrize("name", ["Round 1 (2)", "Kopie von Round 1", "Round 1_2", "Backup"])
def test_a_copied_sheet_counts_once(book, name):
    rows = [*ROUND_1, ["bye", "Ida", ""]]
    sheets = {"Round 1": rows, name: rows} if name == "Backup" else {name: rows, "Round 1": rows}
    results = read(book(sheets | {"Round 2": ROUND_2}))
    assert field(results, "stage") == ["Round 1", "Round 1", "Round 2", "Round 2"]
    assert len(results.byes) == 1
    assert f"sheet '{name}' repeats sheet 'Round 1'" in remarks(results)


def test_a_copy_counts_once_where_the_round_is_given():
    rows = [["round", *HEADER], *([1, *row] for row in TABLE_1)]
    assert totals(read(xlsx({"A": rows, "B": rows}))) == [GAME_1]
    assert len(read(xlsx({"A": ROUND_1, "B": ROUND_1}), stage="1").records) == 2


@pytest.mark.parametrize("name", ["Round 1 (2)", "Backup", "Round 2"])
@pytest.mark.parametrize(
    "rows",
    [
        with_cell(41),
        with_cell("Devi", column=1),
        ROUND_1[:5],
        [*ROUND_1, [3, "Ida", 30], [3, "Jo", 20]],
        [*ROUND_1[:5], *ROUND_2[5:]],
        [HEADER, *([table + 2, name, score] for table, name, score in ROUND_1[1:])],
    ],
)
def test_an_edited_copy_is_refused(name, rows):
    error = refusal(xlsx({"Round 1": ROUND_1, name: rows}))
    assert f"sheet '{name}', row 1: this seems to be a copy of sheet 'Round 1'" in str(error)


@pytest.mark.parametrize("names", [("Round 1", "Round 2"), ("Runde_1", "Runde_2"), ("A", "B")])
def test_the_same_players_may_meet_in_two_rounds(names):
    assert len(read(xlsx(dict(zip(names, (ROUND_1, ROUND_2), strict=True)))).records) == 4


def test_two_sheets_never_make_one_table():
    sheets = {"A": [HEADER, *TABLE_1[:2]], "B": [HEADER, *TABLE_1[2:]]}
    assert "is also in sheet 'A'" in str(refusal(xlsx(sheets), stage="1"))


@both_kinds
@pytest.mark.parametrize("column", range(3))
def test_a_formula_with_an_error_or_no_result_is_refused_at_its_cell(book, column):
    where = f"row 9, column {'ABC'[column]}"
    error = refusal(book({"A": with_cell(Formula("=NA()", "#N/A"), 8, column)}))
    assert f"{where}: the cell holds the error #N/A" in str(error)
    error = refusal(book({"A": with_cell(Formula("=1+1"), 8, column)}))
    assert f"{where}: this formula has no result" in str(error)


def test_a_new_kind_of_error_and_a_formula_without_a_value():
    data = xlsx({"A": with_cell(Formula("=X()", "#N/A"))})
    assert "the error #SPILL!" in str(refusal(with_replaced(data, "#N/A", "#SPILL!")))
    data = with_replaced(xlsx({"A": with_cell(Formula("=1+1", 777))}), "<v>777</v>", "<v/>")
    assert "row 5, column C: this formula has no result" in str(refusal(data))


@both_kinds
def test_a_calculated_formula_is_its_value(book):
    assert totals(read(book({"A": with_cell(Formula("=30+10", 40))}))) == [GAME_1, GAME_2]


def test_a_calculated_zero_is_a_score():
    data = with_replaced(xlsx({"A": with_cell(Formula("=1-1"))}), ' fullCalcOnLoad="1"', "")
    assert totals(read(data))[0]["Dev"] == 0


@pytest.mark.parametrize(
    "cell",
    [
        *(Formatted(n, form) for n in (1e15, -1e15, -5, 1e300) for form in ("[h]:mm", "d.m.yy")),
        Formula("=1+1"),
        Formula("=NA()", "#N/A"),
        True,
    ],
    ids=str,
)
def test_an_odd_cell_in_an_unused_column_does_no_harm(cell):
    rows = [HEADER, *([12345678901, name, score, "", cell] for _, name, score in TABLE_1)]
    results = read(xlsx({"A": rows}))
    assert (totals(results), field(results, "table")) == ([GAME_1], ["12345678901"])


def two_games(heading, first, second):
    rows = [[first, *row] for row in TABLE_1[:2]] + [[second, *row] for row in TABLE_1[2:]]
    return {"A": [[heading, *HEADER], *rows]}


AT_10, AT_14 = datetime(2027, 1, 12, 10), datetime(2027, 1, 12, 14)


@both_kinds
def test_times_are_rounds(book):
    results = read(book(two_games("Runde", time(10), time(14))))
    assert field(results, "stage") == ["10:00:00", "14:00:00"]
    results = read(book(two_games("Runde", AT_10, AT_14)))
    assert field(results, "stage") == ["2027-01-12 10:00", "2027-01-12 14:00"]


@both_kinds
@pytest.mark.parametrize("heading", ["Datum", "Uhrzeit"])
def test_two_times_at_one_table_are_asked_about(book, heading):
    data = book(two_games(heading, AT_10, AT_14))
    assert f"--column round={heading}" in refusal(data).with_advice()
    assert len(read(data, f"round={heading}").records) == 2


@both_kinds
def test_a_date_with_a_time_is_its_day(book):
    assert field(read(book(two_games("date", AT_10, AT_10))), "date") == ["2027-01-12"]


def test_a_formula_outside_the_cells_is_not_taken_for_one():
    def add_sparkline(book):
        book.worksheets()[0].add_sparkline("E1", {"range": "A!C2:C9"})

    assert totals(read(xlsx({"A": ROUND_1}, add_sparkline))) == [GAME_1, GAME_2]


def test_the_same_places_twice_are_dropped_only_from_a_sheet_named_as_a_copy():
    duel = [["table", "player", "place"], [1, "Ada", 1], [1, "Ben", 2]]
    assert len(read(xlsx({"Round 1": duel, "Round 2": duel})).records) == 2
    assert len(read(xlsx({"Round 1": duel, "Round 1 (2)": duel})).records) == 1
    assert "seems to be a copy" in str(refusal(xlsx({"Monday": duel, "Friday": duel})))
