"""Places, and which column is which."""

import pickle

import pytest

from tablelog.domain.errors import TablelogError
from tablelog.service.sheets.cells import is_sheet
from tablelog.service.sheets.kinds import holds_results
from tests.games import CASES
from tests.service.sheets.reading import (
    GAME_1,
    GAME_2,
    HEADER,
    TABLE_1,
    TABLE_2,
    csv,
    places,
    read,
    refusal,
    remarks,
    totals,
)
from tests.workbooks import xlsx

UNKNOWN = [["game_id", "who", "total_points"], *TABLE_1, *TABLE_2]
STATED = ("table=game_id", "player=who", "score=total_points")


@pytest.mark.parametrize("heading", ["place", "Platz", "Rank", "Rang", "Platzierung"])
@pytest.mark.parametrize("cells", [(2, 1, 3), (2, 1, ""), ("2.", "1.", "-"), ("2nd", "1st", "3rd")])
def test_a_place_breaks_a_tie(heading, cells):
    long = "table,player,score,{}\n1,Ada,61,{}\n1,Ben,61,{}\n1,Cleo,55,{}\n".format(heading, *cells)
    wide = ",".join(f"player {n},score {n},{heading} {n}" for n in (1, 2, 3))
    for text in (long, wide + "\nAda,61,{},Ben,61,{},Cleo,55,{}\n".format(*cells)):
        results = read(text)
        assert totals(results) == [{"Ada": 61, "Ben": 61, "Cleo": 55}]
        assert places(results)[0].items() >= {"Ada": 2, "Ben": 1}.items()


@pytest.mark.parametrize("cells", [(1, 2, 3, 4), ("Bonn",) * 4, ("",) * 4])
def test_places_that_add_nothing_leave_the_record_as_it_is(cells):
    rows = [[*HEADER, "place"], *([*row, cell] for row, cell in zip(TABLE_1, cells, strict=True))]
    (_, with_places), (_, without) = read(rows).records[0], read([HEADER, *TABLE_1]).records[0]
    assert with_places.entries == without.entries


@pytest.mark.parametrize(
    "text",
    [
        "Tisch;Spieler;Platz\n1;Ada;1\n1;Ben;2\n2;Eva;\n2;Gus;\n",
        "table,player,score,place\n1,Ben,,2\n1,Ada,,1\n",
        "Spieler 1;Platz 1;Spieler 2;Platz 2\nBen;2;Ada;1\n",
    ],
)
def test_places_alone_are_a_result(text):
    assert (totals(read(text)), places(read(text))) == ([{}], [{"Ada": 1, "Ben": 2}])


def test_places_alone_are_needed_for_all():
    assert "row 3, column C: the place is missing" in str(refusal("table,name,place\n1,A,1\n1,B,"))


@pytest.mark.parametrize(
    "text",
    [
        "Tisch;Platz;Spieler;Punkte\n1;1;Ada;40\n1;2;Ben;58\n",
        "Tisch;Platz;Spieler;Punkte\n1;1;Ada;60\n1;2;Ben;58\n2;1;Eva;\n2;2;Gus;\n",
        "Tisch;Platz;Spieler;Punkte\n1;1;Ada;60\n1;2;Ben;58\n2;1;Eva;0\n2;2;Gus;0\n",
        "Tisch;Platz;Spieler;Punkte\n1;3;Ada;60\n1;7;Ben;58\n",
    ],
)
def test_a_seat_or_an_overall_rank_is_not_taken_for_a_place(text):
    assert "--column ignore=Platz" in refusal(text).with_advice()
    assert places(read(text, "ignore=Platz")) == [{}]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Tisch;Platz;Spieler\n1;1;Ada\n1;2;Ben\n", "where a player sits"),
        ("Tisch;Spieler;Platz;VP\n1;Ada;1;40\n1;Ben;2;58\n", "where a player sits"),
        ("table,player,place\n1,Ada,61\n1,Ben,58\n", "--column score=place"),
        ("Rank,Player,Points\n1,Ada,5\n2,Ben,3\n", "looks like a ranking"),
        ("table,player,score\n1,Ada,2nd\n1,Ben,1st\n", "look like places"),
        ("player 1,score 1,player 2,score 2\nAda,2,Ben,1\n", '--column "place 2=score 2"'),
        ("table,name,player,score\n1,A,Ada,61\n1,B,Ben,58\n", "B and C both give the player"),
        ("player,score\nAda,61\nBen,58\n", "--column table=HEADING"),
    ],
)
def test_a_doubtful_column_is_asked_about(text, said):
    error = refusal(text)
    assert said in error.with_advice()
    assert error.details()["meanings"][-1] == "ignore"


def test_the_user_settles_whether_scores_are_places():
    data = (CASES / "sheets/places-as-scores.csv").read_bytes()
    assert refusal(data).details()["columns"][2]["meaning"] is None
    assert places(read(data, "place=Ergebnis"))[0]["Ada"] == 1
    assert places(read(data, "Ergebnis=place"))[0]["Ada"] == 1
    assert totals(read(data, "score=Ergebnis"))[0]["Ada"] == 1


@pytest.mark.parametrize("delimiter", ",;\t")
def test_unknown_headings_are_listed_for_a_form(delimiter):
    text = csv(
        [["Winter Open", "Bonn"], [], ["game_id", "Name", "total_points"], *TABLE_1], delimiter
    )
    error = pickle.loads(pickle.dumps(refusal(text)))
    assert is_sheet(text.encode(), "")
    assert "row 3" in str(error) and "game_id, Name and total_points" in str(error)
    assert "--column" not in str(error)
    assert error.advice == "--column table=HEADING --column score=HEADING"
    assert error.details()["columns"] == [
        {"heading": "game_id", "example": "1", "meaning": None},
        {"heading": "Name", "example": "Ada", "meaning": "player"},
        {"heading": "total_points", "example": "61", "meaning": None},
    ]
    meanings = "table player score place round date tournament game ignore"
    assert error.details()["meanings"] == meanings.split()


@pytest.mark.parametrize(
    "stated",
    [
        STATED,
        ("Tisch = GAME_ID", "Spieler=Who", "Punkte=Total Points"),
        ("game_id=table", "who=player", "total_points=score"),
        ("table=A", "player=b", "score=C"),
        ("table=A", "player=who", "C=score"),
    ],
)
def test_the_user_says_which_column_is_which(stated):
    for data in (csv(UNKNOWN), csv([["Cup"], *UNKNOWN], ";"), xlsx({"A": UNKNOWN})):
        assert totals(read(data, *stated)) == [GAME_1, GAME_2]


def test_letters_name_the_columns_of_a_sheet_without_a_header():
    assert [each["heading"] for each in refusal(TABLE_1).details()["columns"]] == list("ABC")
    assert totals(read(TABLE_1, "table=A", "player=B", "score=C")) == [GAME_1]


def test_columns_with_one_heading_can_be_told_apart():
    text = "Name,Punkte,Name,Punkte\nAda,61,Ben,58\n"
    details = refusal(text).details()
    meanings = ["player 1", "score 1", "player 2", "score 2"]
    assert set(meanings) < set(details["meanings"])
    headings = [column["heading"] for column in details["columns"]]
    stated = map("=".join, zip(meanings, headings, strict=True))
    assert totals(read(text, *stated)) == [{"Ada": 61, "Ben": 58}]


def test_a_stated_column_comes_before_one_with_a_known_heading():
    results = read("table,player,points,VP\n1,Ada,5,61\n1,Ben,3,58\n", "score=VP")
    assert (totals(results), "points" in remarks(results)) == ([{"Ada": 61, "Ben": 58}], True)


@pytest.mark.parametrize("heading", ["points", "D", "id"])
def test_a_stated_heading_must_be_in_the_file(heading):
    error = refusal([HEADER, *TABLE_1], f"ignore={heading}")
    assert f"no column is headed '{heading}'" in str(error)


@pytest.mark.parametrize("stated", [["score"], ["score="], ["a=b"], ["table=who", "player=who"]])
def test_a_statement_that_makes_no_sense_is_refused(stated):
    with pytest.raises(TablelogError, match=r"a meaning and a heading|cannot be both"):
        read(UNKNOWN, *stated)


def test_standings_are_no_results_whatever_is_stated():
    text = "rank,player,points,games,tournament\n1,Ada,50,2,Cup\n2,Ben,30,2,Cup\n"
    assert "table of standings" in str(refusal(text, "table=games"))
    assert not holds_results(text.encode())


@pytest.mark.parametrize(
    "text", [csv(UNKNOWN), csv([[*HEADER, *"x" * 100], *TABLE_1]), csv([HEADER, ['"a'], *TABLE_1])]
)
def test_results_that_are_refused_are_still_worth_keeping(text):
    assert holds_results(text.encode())


def test_a_pasted_record_is_no_sheet():
    texts = [path.read_bytes() for path in CASES.glob("*/*.tlog")]
    texts.append(b"game: spyrium\nplayers: 1, 2, 3\nresult 61, 58, 55\n")
    texts.append(b"Spiel: Spyrium\nSpieler: Ada, Ben, Cleo\nErgebnis: 61, 58, 55\nPlatz 1, 2, 3\n")
    texts.append(b"Spyrium\nSpieler Ada, Ben, Cleo\nErgebnis 61, 58, 55\n")
    assert not any(is_sheet(text, "") for text in texts)
