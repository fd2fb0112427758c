"""Columns that add up to the score."""

import pytest

from tests.service.sheets.reading import read, refusal, totals

ROUNDS = ["Round 1", "Round 2", "Round 3", "Round 4"]
POINTS = {"Ada": [3, 4, -1, 3], "Ben": [4, 3, 3, -1], "Cleo": [3, -1, 4, 1], "Dev": [3, 1, 3, 3]}
RIGHT = {"Ada": 9, "Ben": 9, "Cleo": 7, "Dev": 10}


def sheet(scores, headings=ROUNDS, points=POINTS):
    rows = [[1, name, *points[name], score] for name, score in scores.items()]
    return [["Table", "Player", *headings, "Total"], *rows]


@pytest.mark.parametrize(
    "headings", [ROUNDS, ["R1", "R2", "R3", "R4"], ["Track", "Buildings", "Techniques", "Money"]]
)
def test_a_row_that_does_not_add_up_is_refused_at_its_score(headings):
    assert totals(read(sheet(RIGHT, headings))) == [RIGHT]
    said = str(refusal(sheet(RIGHT | {"Cleo": 11}, headings)))
    assert "row 4, column G: Cleo has 11" in said
    assert "add up to 7" in said


def test_under_the_headings_of_rounds_half_of_the_rows_show_it():
    said = str(refusal(sheet(RIGHT | {"Cleo": 11, "Ada": 8})))
    assert "Ada has 8" in said
    assert "Cleo has 11" in said


@pytest.mark.parametrize("penalty", [-2, 2])
def test_a_penalty_in_its_own_column_explains_a_row(penalty):
    points = {name: [*own, penalty if name == "Dev" else ""] for name, own in POINTS.items()}
    scores = RIGHT | {"Dev": 8}
    assert totals(read(sheet(scores, [*ROUNDS, "Penalty"], points))) == [scores]


def test_running_totals_and_rows_without_parts_are_no_contradiction():
    running = {"Ada": [0, 0, 0, 9], "Ben": [4, 7, 0, 9], "Cleo": [3, 2, 0, 7], "Dev": [3, 4, 7, 10]}
    assert totals(read(sheet(RIGHT, points=running))) == [RIGHT]
    assert totals(read(sheet(RIGHT, points=POINTS | {"Cleo": [""] * 4}))) == [RIGHT]


def test_columns_that_are_stated_to_be_ignored_are_not_added_up():
    scores = RIGHT | {"Cleo": 11}
    assert totals(read(sheet(scores), *(f"ignore={each}" for each in ROUNDS))) == [scores]
