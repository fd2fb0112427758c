"""Sums, unplayed tables, byes, quotation marks and error values."""

import pytest

from tablelog.domain.errors import SheetError
from tests.service.sheets.reading import (
    GAME_1,
    GAME_2,
    HEADER,
    TABLE_1,
    TABLE_2,
    csv,
    field,
    read,
    refusal,
    remarks,
    totals,
)

BOTH = [HEADER, *TABLE_1, *TABLE_2]
WIDE = "table,player 1,score 1,player 2,score 2\n1,Ada,61,Ben,58\n2,Eva,44,Finn,60\n"
DUELS = [{"Ada": 61, "Ben": 58}, {"Eva": 44, "Finn": 60}]


@pytest.mark.parametrize(
    "row",
    [
        ["", "Total", 433],
        ["", "Summe", 219],
        [2, "GESAMT:", 433],
        ["", "Summe Tisch 2", 219],
        ["Total", "", 433],
        ["Gesamtergebnis", "", 433],
        ["", "", 433, "sum"],
        ["", "Average", 54.125],
        ["", "Durchschnitt", 54],
        ["", "Ø", 55],
        ["", "Total", "#REF!"],
        ["", "Total", ""],
    ],
    ids=str,
)
def test_a_sum_is_passed_over_and_named(row):
    results = read([*BOTH, row])
    assert totals(results) == [GAME_1, GAME_2]
    assert "(row 10)" in remarks(results)


def test_sums_below_each_table_and_below_a_bye():
    rows = [HEADER, *TABLE_1, ["", "Summe", 214], *TABLE_2, ["", "Summe", 219]]
    results = read([*rows, ["Freilos", "Ida", ""], ["", "Gesamt", 433]])
    assert totals(results) == [GAME_1, GAME_2]
    assert [bye.name for _, bye in results.byes] == ["Ida"]


@pytest.mark.parametrize("row", ["Total,,105,,118", ",Summe,105,,118", ",Total,105,Total,118"])
def test_a_sum_below_rows_that_are_tables(row):
    assert totals(read(WIDE + row)) == DUELS


@pytest.mark.parametrize("position", range(4))
@pytest.mark.parametrize("score", [30, 70])
def test_a_player_may_be_called_total(position, score):
    rows = TABLE_1[:3]
    rows.insert(position, [1, "Total", score])
    results = read([HEADER, *rows])
    assert totals(results) == [{"Ada": 61, "Ben": 58, "Cleo": 55, "Total": score}]
    assert "Counted as players" in remarks(results)


@pytest.mark.parametrize("row", [["", "Total", 430], ["", "Average", 70]], ids=str)
def test_a_sum_that_does_not_fit_is_asked_about(row):
    assert "row 10, column B" in str(refusal([*BOTH, row]))


def test_a_player_called_total_is_not_lost_where_the_score_happens_to_be_a_sum():
    rows = [HEADER, *TABLE_1[:3], [1, "Total", 50], [2, "Eva", 20], [2, "Gus", 25]]
    assert "row 8, column B" in str(refusal([*rows, [2, "Total", 45]]))


def test_sums_for_each_player_are_no_round():
    text = "Runde,Tisch,Name,Punkte\n1,1,Ada,61\n1,1,Ben,58\nGesamt,1,Ada,61\nGesamt,1,Ben,58\n"
    assert "row 4: 'Gesamt'" in str(refusal(text))


@pytest.mark.parametrize("scores", [(0, 0), ("", ""), (0, ""), ("-", "-")], ids=str)
def test_an_unplayed_table_is_left_out_and_named(scores):
    long = read([HEADER, *TABLE_1, [3, "Ida", scores[0]], [3, "Jo", scores[1]]])
    wide = read(WIDE + "3,Ida,{},Jo,{}\n".format(*scores))
    assert (totals(long), totals(wide)) == ([GAME_1], DUELS)
    assert "table 3 (row 6)" in remarks(long)
    assert "table 3 (row 4)" in remarks(wide)


def test_one_zero_is_a_score_and_one_blank_is_a_mistake():
    assert totals(read([HEADER, [1, "Ada", 12], [1, "Ben", 0]])) == [{"Ada": 12, "Ben": 0}]
    assert "the score is missing" in str(refusal([HEADER, [1, "Ada", 12], [1, "Ben", ""]]))


def test_each_bye_has_its_date():
    text = "date,table,player,score\n2025-03-01,bye,Eva,\n2025-03-08,Freilos,Eva,\n"
    assert [bye.date for _, bye in read(text).byes] == ["2025-03-01", "2025-03-08"]


def test_a_bye_may_stand_for_the_opponent():
    results = read(WIDE + "3,Ida,,Freilos,\n")
    assert (totals(results), [bye.name for _, bye in results.byes]) == (DUELS, ["Ida"])


def test_a_round_on_a_row_of_its_own_holds_for_the_rows_below():
    text = (
        "round,table,player,score\n1\n,1,Ada,61\n,,Ben,58\nRunde 2\n,2,Ada,44\n,,Ben,60\nby Kim\n"
    )
    results = read(text)
    assert field(results, "stage") == ["1", "Runde 2"]
    assert "'by Kim' (row 8)" in remarks(results)


def test_a_result_above_the_header_does_not_vanish():
    assert "row 1: this looks like a result" in str(refusal([TABLE_1[0], HEADER, *TABLE_1[1:]]))


def test_two_identical_games_are_refused_at_the_second():
    text = "player 1,score 1,player 2,score 2\nAda,61,Ben,58\nAda,40,Ben,58\n"
    assert len(read(text).records) == 2
    assert "row 4: this repeats the game in row 2" in str(refusal(text + "Ben,58,ada,61\n"))


def test_two_rows_that_are_games_never_make_one_table():
    assert "row 4: table 1 is also in row 2" in str(refusal(WIDE + "1,Gus,70,Hana,20\n"))


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("mark", ['"', '"late', 'late"', '"a" b', '""', '-"-'])
@pytest.mark.parametrize("column", [0, 3])
def test_a_quotation_mark_never_swallows_a_row(delimiter, mark, column):
    for first in range(1, 9):
        for second in range(first, 9):
            rows = [list(row) for row in BOTH]
            for number, row in enumerate(rows):
                row.insert(column, mark if number in (first, second) else "")
            rows[0][column] = "note"
            try:
                assert totals(read(csv(rows, delimiter))) == [GAME_1, GAME_2]
            except SheetError as error:
                assert mark == '"late'
                assert f"row {first + 1}: a quotation mark" in str(error)


@pytest.mark.parametrize("mark", ['"', '""""', "〃", "dito", "''", "„"])
def test_a_ditto_mark_means_as_above(mark):
    text = f"round,table,player,score\n1,1,Ada,61\n{mark},{mark},Ben,58\n"
    results = read(text + f"{mark},2,Eva,44\n{mark},{mark},Finn,60\n")
    assert (totals(results), field(results, "stage")) == (DUELS, ["1", "1"])
    assert "row 3, column B" in str(refusal(f"table,player,score\n1,Ada,61\n1,{mark},58\n"))


def test_quoted_cells_may_hold_delimiters_and_line_breaks():
    text = 'table,player,score,note\n1,"Roth, Ada",61,"came late,\nleft early"\n1,O"Neil,58,\n'
    assert totals(read(text)) == [{"Roth, Ada": 61, 'O"Neil': 58}]


ERRORS = "#N/A #NV #BEZUG! #WERT! #DIV/0! #NAME? #ZAHL! #NULL! #SPILL! #ÜBERLAUF! Err:502 ####"


@pytest.mark.parametrize("error", ERRORS.split())
@pytest.mark.parametrize("column", range(4))
def test_an_error_value_is_refused_where_its_column_is_used(error, column):
    rows = [[*row, "note"] for row in BOTH]
    rows[3][column] = error
    if column == 3:
        assert totals(read(rows)) == [GAME_1, GAME_2]
    else:
        assert f"row 4, column {'ABC'[column]}: the cell holds the error" in str(refusal(rows))


def test_a_name_or_table_may_begin_with_a_hash_or_an_equals_sign():
    results = read([HEADER, ["#1", "=SUM(A1)", 61], ["#1", "#ada", 58]])
    assert totals(results) == [{"=SUM(A1)": 61, "#ada": 58}]


def test_only_filled_cells_count_as_columns():
    assert totals(read([HEADER, *([*row, *[""] * 200] for row in TABLE_1)])) == [GAME_1]
    assert totals(read([[*HEADER, *[""] * 96, "x"], *TABLE_1])) == [GAME_1]
    assert "limit of 100 columns" in str(refusal([[*HEADER, *[""] * 97, "x"], *TABLE_1]))


@pytest.mark.parametrize("score", ["", 0])
def test_a_bye_written_as_a_player_is_not_lost_as_an_unplayed_table(score):
    error = refusal([HEADER, *TABLE_1, [2, "Ida", score], [2, "Freilos", score]])
    assert "row 7, column B: 'Freilos' is no player" in str(error)


def test_a_score_may_be_typed_in_full_width_digits():
    assert totals(read([HEADER, [1, "Ada", "\uff16\uff11"], [1, "Ben", 58]])) == DUELS[:1]
