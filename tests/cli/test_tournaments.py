import re

import pytest
from python_calamine import CalamineWorkbook

from tests.cli.test_standings import CASES, points, slip

OTHERS = ("Eve", "Finn", "Gus", "Hal")


@pytest.fixture
def cup(cli, write):
    class Cup:
        def add(self, *slip_arguments, table, stage=1, **more):
            id = f"s{stage}t{table}"
            text = slip(*slip_arguments, id=id, tournament="Cup", stage=stage, table=table, **more)
            assert cli("import", write(text)).status == 0

        def decide(self, *options):
            ran = cli("tournament", "Cup", *options, "--by", "Kim")
            assert ran.status == 0, ran.err

        def rows(self):
            return {row["player"]: row for row in cli("standings", "--json").lines}

        def text(self):
            ran = cli("standings")
            return " ".join((ran.out + ran.err).split())

    made = Cup()
    made.decide("--scheme", "5321")
    made.add(table=1)
    return made


def test_points_for_a_small_table_are_stated_once(cup, cli):
    cup.add((3, 2, 1), OTHERS[:3], table=2)
    assert "--points" in cli("standings").err
    cup.decide("--points", "5,3,1")
    assert [cup.rows()[name]["points"] for name in OTHERS[:3]] == ["5", "3", "1"]
    assert "Standings: Cup" in cup.text()


@pytest.mark.parametrize("spelling", ["Joerg Mueller", "Müller, Jörg", "Jörg Müler", "Jorg Muller"])
def test_names_that_look_alike_are_reported_and_merged_only_by_an_official(cup, spelling):
    cup.add((4, 3, 2, 1), ("Jörg Müller", *OTHERS[:3]), table=2)
    cup.add((4, 3, 2, 1), (spelling, *OTHERS[:3]), table=2, stage=2)
    assert (cup.rows()[spelling]["points"], "look alike" in cup.text()) == ("5", True)
    cup.decide("--distinct", spelling, "Jörg Müller")
    assert "look alike" not in cup.text()
    cup.decide("--merge", spelling, "Jörg Müller")
    assert (cup.rows()["Jörg Müller"]["points"], spelling in cup.rows()) == ("10", False)


def test_two_players_of_one_table_cannot_be_merged(cup, cli):
    ran = cli("tournament", "Cup", "--merge", "Ada", "Ben", "--by", "Kim")
    assert ran.status == 2
    assert "Ada and Ben sat at one table, so they are two people" in ran.err
    assert points(cup.rows().values()) == {"Ada": "5", "Ben": "3", "Cleo": "2", "Dev": "1"}


def test_the_cut_skips_a_withdrawal_and_says_when_it_falls_in_a_tie(cup):
    cup.add((4, 3, 2, 1), OTHERS, table=2)
    cup.decide("--cut", "3")
    cut = {name: row["cut"] for name, row in cup.rows().items()}
    top_five = [cut[name] for name in ("Ada", "Eve", "Ben", "Finn", "Cleo")]
    assert top_five == ["in", "in", "tied", "tied", "out"]
    assert re.search("Ben and Finn .*tie", cup.text())
    cup.decide("--withdraw", "Eve")
    going_on = [name for name, row in cup.rows().items() if row["cut"] == "in"]
    assert going_on == ["Ada", "Ben", "Finn"]
    cup.decide("--disqualify", "Ada")
    assert (list(cup.rows())[-1], cup.rows()["Cleo"]["cut"]) == ("Ada", "tied")


def test_an_open_claim_is_said_to_matter_only_where_it_can_change_who_is_in(cup, cli):
    for stage in (2, 3):
        cup.add(table=1, stage=stage)
    cli("claim", "s3t1", "Miscounted", "--by", "Ben")
    # Before that game Ada has 10, Ben 6, Cleo 4 and Dev 2; it gives 1 to 5.
    cup.decide("--cut", "2")
    assert re.search("can change who is in.*Ben.*Cleo", cup.text())
    cup.add(table=1, stage=4)
    cup.decide("--cut", "1")
    assert "No open claim or fault can change who is in" in cup.text()


def test_a_tie_is_explained_with_its_games(cup):
    # Ada: first and last, 6 points. Ben: second twice, 6 points, with the better average.
    cup.add((1, 3, 4, 2), table=7, stage=2)
    assert re.search(
        "Ben has the better average place: 2 against 2.5.*round 2, table 7", cup.text()
    )


def test_a_game_moves_to_another_tournament(cup, cli):
    cup.add((4, 3, 2, 1), OTHERS, table=2)
    cup.decide("--move", "s1t2", "--to-tournament", "Side")
    assert "Eve" not in points(cli("standings", "--tournament", "Cup", "--json").lines)
    side = cli("standings", "--tournament", "Side", "--scheme", "wins", "--json").lines
    assert points(side)["Eve"] == "1"


def test_decisions_travel_with_the_games(cup, cli, tmp_path):
    cup.decide("--rename", "Ada", "Ada L.", "--withdraw", "Ben", "--cut", "2")
    before, other = cup.rows(), ("--store", tmp_path / "other.sqlite")
    cli("export", "--all", "-o", tmp_path / "out")
    for _ in range(2):
        assert cli("import", tmp_path / "out", *other).status == 0
    assert cli("standings", *other, "--json").lines == list(before.values())
    assert cli("tournament", "Cup", *other).out == cli("tournament", "Cup").out
    from_files = cli("standings", tmp_path / "out", "--json").lines
    assert [(row["player"], row["cut"]) for row in from_files] == [
        (name, row["cut"]) for name, row in before.items()
    ]


def test_a_folder_states_its_decisions_in_a_small_file(cli, write, tmp_path):
    write(slip((3, 2, 1), OTHERS[:3]), "cup/a.tlog")
    write('scheme = "5321"\npoints = "6,4,1"\n[names]\nEve = "Eva"\n', "cup/tournament.toml")
    ran = cli("standings", tmp_path / "cup", "--json")
    assert points(ran.lines) == {"Eva": "6", "Finn": "4", "Gus": "1"}


def test_a_mistake_in_a_tournaments_file_names_the_file_once(cli, write):
    path = write("cutt = 4\n", "tournament.toml")
    assert cli("import", path).err == f"Error: {path}: unknown key 'cutt'; did you mean 'cut'?\n"


def test_a_workbook_keeps_names_as_text(cli, write, tmp_path):
    game = write(slip((4, 4, 4, 1), ["=1+1", "007", "http://a.example", "Dev"]))
    cli("standings", game, "--scheme", "5321", "-o", tmp_path / "table.xlsx")
    rows = (
        CalamineWorkbook.from_path(tmp_path / "table.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    found = {row[1]: row[2] for row in rows}
    assert [found[name] for name in ("=1+1", "007", "http://a.example")] == pytest.approx(
        [10 / 3] * 3
    )


@pytest.mark.parametrize("case", ["disputes/ruling-replace-0", "disputes/ruling-forfeit-1"])
def test_an_anonymous_record_has_no_name_and_the_same_verdict(cli, write, case):
    text = (CASES / f"{case}.tlog").read_text()
    text = text.replace("players:", "id: Ada-final\ntournament: Zora's cup\nvenue: Zora\nplayers:")
    game = write(text + "note Zora saw it\nclaim by Zora: ada cheated\n")
    cli("branch", game, "Zora-idea", "--before", "r1.1", "--do", "...", "--write")
    published = cli("export", game, "--anonymous").out
    assert re.findall(r"(?i)\b(?:ada|ben|cleo|dev|zora|judge)\b", published) == []
    own, public = (cli("audit", g, "--json").json for g in (game, write(published, "public")))
    assert public["verdict"] == own["verdict"]
    assert list(public["official"].values()) == list(own["official"].values())
