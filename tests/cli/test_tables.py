"""A table for each tournament, and what every form of it says."""

import cProfile
import csv
import io
import json
import pstats
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from python_calamine import CalamineWorkbook

from tests.service.http import serving

PLAYED = (Path(__file__).parents[1] / "cases" / "divinare" / "legal-4p-0.tlog").read_text()
FOUR = "Ada Ben Cleo Dev"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def game(write):
    """Saves a result in the folder `in`. The players are given in their finishing order."""

    def save(name, order=FOUR, best=50, below="", **header):
        players = order.split()
        fields = "".join(f"{key}: {value}\n" for key, value in header.items())
        totals = ", ".join(f"{player} {best - n}" for n, player in enumerate(players))
        text = f"game: spyrium\nplayers: {', '.join(sorted(players))}\n{fields}result {totals}\n"
        return write(f"{text}{below}\n", f"in/{name}.tlog")

    return save


@pytest.fixture
def settle(write):
    def save(name, **settings):
        lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
        write("\n".join([f'name = "{name}"', *lines]), f"in/{name}.tournament.toml")

    return save


@pytest.fixture
def saved(cli):
    """The standings in one of the forms of `-o`, as the reader of that form gives them."""

    def read(suffix, *arguments, status=0):
        path = Path(f"table.{suffix}")
        ran = cli("standings", *arguments, "-o", path)
        assert ran.status == status, ran
        if suffix == "json":
            return json.loads(path.read_text())
        if suffix == "csv":
            return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))
        if suffix == "html":
            return BeautifulSoup(path.read_text(), "html.parser").body
        book = CalamineWorkbook.from_path(path)
        return {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
            for name in book.sheet_names
        }

    return read


@pytest.fixture
def cup_and_side(game, settle):
    game("cup", tournament="Cup", stage=1)
    game("side", "Ben Ada", tournament="Side", stage=1)
    settle("Cup", scheme="5321", cut=1)
    settle("Side", scheme="wins", withdrawn=["Ada"])


def points(rows):
    return [(row["tournament"], row["player"], row["points"]) for row in rows]


CUP = [("Cup", "Ada", "5"), ("Cup", "Ben", "3"), ("Cup", "Cleo", "2"), ("Cup", "Dev", "1")]
SIDE = [("Side", "Ben", "1"), ("Side", "Ada", "0")]


def test_each_tournament_has_its_own_table_in_every_form(cup_and_side, cli, saved):
    rows = cli("standings", "in", "--json").lines
    assert points(rows) == CUP + SIDE
    assert [row["cut"] for row in rows] == ["in", "out", "out", "out", None, None]
    assert [row["status"] for row in rows] == [None] * 5 + ["withdrawn"]
    tables = saved("json", "in")["tables"]
    assert [points(table["standings"]) for table in tables] == [CUP, SIDE]
    assert [table["not_counted"] for table in tables] == [[], []]
    lines = saved("csv", "in")
    assert (points(lines), list(lines[0])[:4]) == (
        CUP + SIDE,
        ["rank", "player", "points", "games"],
    )
    assert [line["place points"] for line in lines] == ["", "", "", "", "1000", "100"]
    book = saved("xlsx", "in")
    assert list(book) == ["Cup", "Side", "Notes"]
    assert [row[:3] for row in book["Side"][1:]] == [[1, "Ben", 1], [2, "Ada", 0]]
    titles = ["Standings: Cup (scheme 5321)", "Standings: Side (scheme wins)"]
    assert [heading.text for heading in saved("html", "in")("h2")] == titles
    assert re.findall("Standings.*", cli("standings", "in").out) == titles


def test_the_server_gives_the_same_tables_and_adds_them_up_when_asked(cup_and_side, cli, tmp_path):
    assert cli("import", "in", "--store", "games.sqlite").status == 0
    with serving.Server(tmp_path / "games.sqlite", *serving.UNLIMITED) as server:
        tables = server.get("/v1/standings").json()["tables"]
        added = server.get("/v1/standings", add_up=True, scheme="wins").json()["standings"]
    assert [points(table["standings"]) for table in tables] == [CUP, SIDE]
    assert points(added)[:2] == [(None, "Ada", "1"), (None, "Ben", "1")]


def test_tournaments_are_added_up_only_under_one_scheme(cup_and_side, cli):
    assert "no scheme in common" in cli("standings", "in", "--add-up").err
    rows = cli("standings", "in", "--add-up", "--scheme", "5321", "--points", "4,0", "--json").lines
    assert points(rows)[:2] == [(None, "Ben", "7"), (None, "Ada", "5")]


def test_a_table_says_nothing_of_other_tournaments(cup_and_side, game, cli, saved):
    game("again", "Ada Ben", tournament="Side", stage=1, id="x")
    game("other", "Ben Ada", tournament="Side", stage=1, id="x")
    table = saved("json", "in", "--tournament", "cup")
    assert (points(table["standings"]), table["not_counted"], table["alerts"]) == (CUP, [], [])
    mistyped = cli("standings", "in", "--tournament", "Cupp", "--scheme", "wins")
    assert "There are games of Cup and Side." in mistyped.out


def test_which_tournaments_have_a_table(cup_and_side, game, settle, write, cli, saved):
    game("friendly", "Eve Finn")
    settle("Planned", scheme="wins")
    write("tournament,round,table,player,score\nByes,1,bye,Gus,\n", "in/byes.csv")
    stated = ("--scheme", "wins", "--bye", "2", "--game", "spyrium")
    tables = saved("json", "in", *stated)["tables"]
    assert [table["tournament"] for table in tables] == ["Byes", "Cup", "Side", None]
    assert points(tables[0]["standings"]) == [("Byes", "Gus", "2")]
    asked = saved("json", "in", *stated, "--tournament", "Planned")
    assert (asked["tournament"], asked["standings"]) == ("Planned", [])


@pytest.mark.parametrize(
    ("settings", "reason"), [({}, "no scheme is chosen"), ({"scheme": "5321"}, "a table of 2")]
)
def test_a_tournament_that_cannot_be_ranked_hides_no_other(
    cup_and_side, game, settle, cli, saved, settings, reason
):
    game("blitz", "Eve Finn", tournament="Blitz")
    settle("Blitz", **settings)
    ran = cli("standings", "in", "--json")
    first, *rows = ran.lines
    assert (ran.status, first["tournament"], points(rows)) == (2, "Blitz", CUP + SIDE)
    assert reason in first["error"]["message"]
    assert re.match(f"Standings: Blitz.*\n.*{reason}.*--", cli("standings", "in").out)
    first, *rows = saved("csv", "in", status=2)
    assert (reason in first["not_counted"], points(rows)) == (True, CUP + SIDE)
    assert reason in str(saved("xlsx", "in", status=2)["Blitz"])
    assert reason in saved("json", "in", status=2)["tables"][0]["trouble"]
    page = saved("html", "in", status=2).text
    assert (reason in page, "--" in page) == (True, False)


def test_worksheets_are_named_as_excel_allows(game, saved):
    long = "The Winter Open of the Northern League"
    names = [f"{long} 1", f"{long} 2", "a/b", "a:b", "Notes", "history", "'", "😀" * 20]
    for number, name in enumerate(names):
        game(number, tournament=name)
    book = saved("xlsx", "in", "--scheme", "wins")
    assert {
        name: rows[1][rows[0].index("tournament")] for name, rows in book.items() if name != "Notes"
    } == {
        "The Winter Open of the Northern": f"{long} 1",
        "The Winter Open of the Nort (2)": f"{long} 2",
        "a b": "a/b",
        "a b (2)": "a:b",
        "Notes (2)": "Notes",
        "history (2)": "history",
        "Tournament": "'",
        "😀" * 15: "😀" * 20,
    }


@pytest.mark.parametrize(
    ("reason", "status"), [("unreadable", 2), ("contradicted", 2), ("altered", 3)]
)
def test_a_game_that_is_left_out_comes_first(game, write, cli, saved, reason, status):
    game("good", stage=1)
    bad = game("bad", best=60, stage=2, id="bad")
    if reason == "contradicted":
        game("worse", best=70, stage=2, id="bad")
    elif reason == "altered":
        cli("seal", bad, "-o", "sealed")
        write(Path("sealed").read_text().replace("Ada 60", "Ada 99"), bad)
    else:
        write("a shopping list", bad)
    asked, says_so = ("in", "--scheme", "wins"), f"incomplete.*bad.tlog.?: {reason}; "
    ran = cli("standings", *asked)
    assert (ran.status, ran.out.startswith("! This table is incomplete")) == (status, True)
    assert re.search(says_so, ran.out.partition("Standings")[0], re.DOTALL)
    ran = cli("standings", *asked, "--json")
    assert (ran.status, ran.lines[0]["not_counted"][0]["reason"]) == (status, reason)
    assert re.match(f"This table is {says_so}", ran.err, re.DOTALL)
    assert re.search(
        says_so, saved("html", *asked, status=status).find(class_="notice").text, re.DOTALL
    )
    first_sheet, table, _ = saved("xlsx", *asked, status=status).values()
    assert (bool(re.search(says_so, str(first_sheet))), table[1][1]) == (True, "Ada")
    assert f"bad.tlog ({reason})" in saved("csv", *asked, status=status)[0]["not_counted"]
    assert re.search(says_so, saved("json", *asked, status=status)["alerts"][0])


def test_a_file_that_may_be_of_any_tournament_stands_above_them_all(cup_and_side, write, cli):
    write("a shopping list", "in/junk.tlog")
    ran = cli("standings", "in")
    assert (ran.status, "junk.tlog: unreadable" in ran.out.splitlines()[1]) == (2, True)
    assert len(re.findall("may be incomplete.*\nStandings", ran.out)) == 2
    assert all(row["not_counted"] for row in cli("standings", "in", "--json").lines)
    assert cli("standings", "in", "--tournament", "Cup").status == 2


def test_a_missing_scheme_does_not_hide_a_game_that_is_left_out(game, write, cli):
    game("good")
    write("a shopping list", "in/junk.tlog")
    assert re.search("junk.tlog.*no scheme", cli("standings", "in").out, re.DOTALL)


def test_unfinished_void_and_duplicate_games_are_no_error(game, write, cli):
    game("good", stage=1)
    game("copy", stage=1)
    game("void", best=60, stage=2, below="ruling void by Kim: wrong deck")
    write(PLAYED[: PLAYED.index("round 3")], "in/half.tlog")
    ran = cli("standings", "in", "--scheme", "wins")
    assert (ran.status, "incomplete" in ran.out) == (0, False)
    assert "1 game could not be counted yet" in ran.out


def test_a_workbook_that_leaves_out_a_game_is_no_input_the_next_time(cup_and_side, write, cli):
    write("a shopping list", "in/junk.tlog")
    first, again = (cli("standings", "in", "-o", "in/table.xlsx") for _ in range(2))
    assert again == first


@pytest.fixture
def four_with_no_win(game):
    """By place points: Ben 200, Cleo 110, Dev 11, Eve 10, Finn 1."""
    game("a", "Ada Ben Cleo Dev", stage=1)
    game("b", "Ada Ben Eve Finn", stage=2)
    game("c", "Ada Cleo Dev", stage=3)


def test_at_the_cut_the_tie_is_the_one_across_it(four_with_no_win, settle, saved):
    settle("Cup", scheme="wins", cut=3, withdrawn=["Dev"])
    page = saved("html", "in")
    assert {fold["data-name"]: fold.summary.text for fold in page.table("details")} == {
        "Ben": "Ahead of Cleo on place points: 200 to 110",
        "Cleo": "Ahead of Eve on place points: 110 to 10",
        "Dev": "Behind Cleo on place points: 11 to 110",
        "Eve": "Behind Cleo on place points: 10 to 110",
        "Finn": "Behind Eve on place points: 1 to 10",
    }
    across = "Cleo and Eve both have 0. Cleo has more place points: 110 against 10."
    assert page.select_one(".cut p").text == across
    assert not page.select("details[open]")
    why = {row["player"]: row["why"] for row in saved("json", "in")["standings"]}
    assert why["Cleo"] == why["Eve"]
    assert why["Eve"].startswith(f"{across} Cleo: 3rd at round 1; 2nd at round 3. Eve: 3rd")


def test_a_tie_that_nothing_breaks_is_named_whole_at_the_cut(game, saved):
    for number, order in enumerate(["Ada Ben", "Cleo Dev", "Eve Finn"]):
        game(number, order)
    table = saved("json", "in", "--scheme", "wins", "--cut", 2)
    assert table["tie_at_the_cut"].startswith("Ada, Cleo and Eve all have 1 and are equal")
    assert saved("json", "in", "--scheme", "wins", "--cut", 3)["tie_at_the_cut"] is None


def test_a_disqualified_player_has_no_rank_in_any_form(game, settle, cli, saved):
    game("a")
    settle("Cup", scheme="5321", disqualified=["Ben"])
    assert [row["rank"] for row in cli("standings", "in", "--json").lines] == [1, 2, 3, None]
    assert [row["rank"] for row in saved("csv", "in")] == ["1", "2", "3", ""]
    assert [row[0] for row in saved("xlsx", "in")["Standings"][1:]] == [1, 2, 3, ""]
    assert [row.td.text for row in saved("html", "in").tbody("tr")] == ["1", "2", "3", "-"]
    assert re.search("^- +Ben", cli("standings", "in").out, re.MULTILINE)


def test_only_the_terminal_shows_the_id_of_a_stored_game(game, cli, saved):
    game("a", id="id-1", stage=1, table=3)
    game("b", id="id-2", stage=2, table=3)
    game("c", "Ada Ben", id="id-3", stage=3, table=1, below="ruling void by Kim: wrong deck")
    assert cli("import", "in").status == 0
    for games in ([], ["id-1", "id-2", "id-3"]):
        for suffix in ("html", "csv", "xlsx"):
            shown = str(saved(suffix, *games, "--scheme", "wins"))
            assert ("id-" in shown, "round 3, table 1 with Ada and Ben" in shown) == (False, True)
    assert "round 3, table 1 [id-3]" in cli("standings", "--scheme", "wins").out


def test_equal_totals_in_two_rounds_count_and_draw_a_warning(game, saved):
    for stage, best in ((1, 50), (2, 50), (3, 60)):
        game(stage, best=best, stage=stage)
    table = saved("json", "in", "--scheme", "wins")
    (warning,) = table["warnings"]
    assert (table["standings"][0]["points"], re.findall(r"(\d).tlog", warning)) == ("3", ["1", "2"])


def test_equal_places_with_no_totals_draw_no_warning(write, saved):
    for stage in (1, 2):
        write(
            f"game: spyrium\nplayers: Ada, Ben\nstage: {stage}\nplace Ada 2, Ben 1\n", f"in/{stage}"
        )
    table = saved("json", "in", "--scheme", "wins")
    assert points(table["standings"]) == [(None, "Ben", "2"), (None, "Ada", "0")]
    assert table["warnings"] == []


@pytest.mark.parametrize("output", [(), ("--json",), ("-o", "t.csv"), ("-o", "t.html")])
@pytest.mark.parametrize("tournaments", ["one", "many"])
def test_work_grows_in_line_with_games_tournaments_and_unreadable_files(
    write, cli, output, tournaments
):
    def calls(size):
        for n in range(size):
            name = "Cup" if tournaments == "one" else f"Cup {n}"
            header = f"game: spyrium\nplayers: A{n}, B{n}\ntournament: {name}\nstage: 1\n"
            write(f"{header}result A{n} 5, B{n} 4\nclaim by B{n}: no\n", f"{size}/{n}.tlog")
            write("a shopping list", f"{size}/junk-{n}.tlog")
        with cProfile.Profile() as profile:
            assert cli("standings", size, "--scheme", "wins", "--cut", 8, *output).status == 2
        return pstats.Stats(profile).total_calls

    calls(2)  # so that modules are imported
    few, more, most = calls(30), calls(60), calls(90)
    assert most - more < 1.05 * (more - few)
