"""In one round a person has one result: how a second is refused, and how the first is corrected."""

import json
import subprocess
import sys

import pytest

import tablelog
from tests.cli.test_standings import CASES, NAMES, PLAYED, points, slip

SHEETS = CASES / "sheets"
OTHERS = ("Eve", "Finn", "Gus", "Hal")
REPLACE = ("--replace", "--by", "Kim", "--reason", "Misread")
FIRST = {"tournament": "Cup", "stage": 1, "table": 1}
ONCE = {"Ada": "5", "Ben": "3", "Cleo": "2", "Dev": "1"}


@pytest.fixture
def desk(cli):
    class Desk:
        def enter(self, text, *options):
            return cli("import", "-", "--json", *options, stdin=text.encode())

        def stored(self, text, *options):
            ran = self.enter(text, *options)
            assert ran.status == 0, ran
            return ran.json["id"]

        def refusal(self, text, *options):
            before = self.games()
            ran = self.enter(text, *options)
            assert (ran.status, self.games()) == (2, before), ran
            return ran.json["error"]["message"]

        def sheet(self, name, *options):
            return cli("import", name, "--game", "spyrium", "--bye", "3", *options)

        def decide(self, *options):
            return cli("tournament", "Cup", *options, "--by", "Kim")

        def games(self):
            return cli("list", "--json").lines

        def points(self, *options):
            ran = cli("standings", "--scheme", "5321", "--json", *options)
            assert ran.status == 0, ran
            return points(ran.lines)

    return Desk()


SECOND_ENTRIES = {
    "another score": slip((1, 2, 3, 4), **FIRST),
    "a date on only one": slip(**FIRST, date="2027-01-12"),
    "no table": slip((9, 3, 2, 1), tournament="Cup", stage=1),
    "another table": slip(**FIRST | {"table": 2}),
    "another game": slip(**FIRST).replace("divinare", "spyrium"),
    "an id of its own": slip((9, 3, 2, 1), **FIRST, id="final"),
    "another spelling": slip((9, 3, 2, 1), tournament="CUP", stage="1. Runde", table="T01"),
    "one of the players": slip(names=("ada", *OTHERS[1:]), **FIRST | {"table": 2}),
}


@pytest.mark.parametrize("second", SECOND_ENTRIES.values(), ids=SECOND_ENTRIES)
def test_a_second_result_in_a_round_is_refused_and_among_files_neither_counts(
    desk, cli, write, second
):
    desk.stored(slip(**FIRST))
    said = desk.refusal(second)
    assert "already has a result in round 1: Divinare, round 1, table 1 (Ada 4, Ben 3" in said
    assert "name another round" in said
    ran = cli("standings", write(slip(**FIRST), "a"), write(second, "b"), "--scheme", "wins")
    assert (ran.status, "No game counts" in ran.out) == (2, True), ran


def test_another_round_or_tournament_takes_the_same_result(desk):
    desk.stored(slip(**FIRST))
    again = desk.enter(slip(**FIRST | {"stage": 2})).json
    assert "round 1, table 1 (Ada 4, Ben 3, Cleo 2, Dev 1) has the same" in again["remarks"][0]
    desk.stored(slip(**FIRST | {"tournament": "Side"}))
    assert desk.points("--tournament", "Cup")["Ada"] == "10"


def test_the_same_result_with_less_said_is_the_same_game(desk):
    first = desk.stored(slip(**FIRST, date="2027-01-12"))
    again = desk.enter(slip((1, 2, 3, 4), NAMES[::-1], tournament="Cup", stage="Round 1")).json
    assert (again["id"], again["outcome"], again["counts"]) == (first, "unchanged", True)


def test_with_no_round_the_same_players_and_totals_are_questioned(desk):
    assert desk.sheet(SHEETS / "wrong-date.csv").status == 0
    (first,) = desk.games()
    refused = desk.sheet(SHEETS / "right-date.csv")
    assert (refused.status, "2025-03-08 (Ada 61" in refused.err) == (2, True)
    assert desk.sheet(SHEETS / "right-date.csv", *REPLACE).status == 0
    assert [(game["id"], game["date"]) for game in desk.games()] == [(first["id"], "2025-03-09")]
    assert desk.sheet(SHEETS / "wrong-date.csv").status == 2
    assert desk.sheet(SHEETS / "wrong-date.csv", "--stage", "2").status == 0
    assert desk.points()["Ada"] == "10"


def test_byes_on_different_dates_are_different_byes(desk):
    for _ in range(2):
        assert desk.sheet(SHEETS / "two-byes.csv").status == 0
    assert desk.points()["Eva"] == "6"
    files = (SHEETS / "two-byes.csv", "--game", "spyrium", "--bye", "3")
    assert desk.points(*files)["Eva"] == "6"


def test_a_game_takes_the_place_of_a_bye_only_when_asked(desk, cli):
    sheets = SHEETS / "bye-first.csv", SHEETS / "seated-after-all.csv"
    desk.sheet(sheets[0])
    refused = desk.sheet(sheets[1])
    assert (refused.status, "Eva already has a result in round 1" in refused.err) == (2, True)
    assert desk.points()["Eva"] == "3"
    assert desk.sheet(sheets[1], *REPLACE).status == 0
    assert desk.points()["Eva"] == "5"
    for options in ((), REPLACE):  # A bye would take three other players' results away.
        assert desk.sheet(sheets[0], *options).status == 2
    loose = cli("standings", *sheets, "--game", "spyrium", "--bye", 3, "--scheme", "5321", "--json")
    assert (loose.status, points(loose.lines)) == (2, ONCE)


CORRECTIONS = {
    "a score": (slip((9, 8, 2, 1), **FIRST), "Ben", {}),
    "a name": (slip(names=("Adah", *NAMES[1:]), **FIRST), "Ben", {}),
    "the round": (slip(**FIRST | {"stage": 2}), "Ben", {"stage": "2"}),
    "the table": (slip(**FIRST | {"table": 7}), "Ben", {"table": "7"}),
    "the game": (slip(**FIRST).replace("divinare", "spyrium"), "Ben", {"game": "spyrium"}),
    "a lost row": (slip((9, 4, 3, 2, 1), ("Eve", *NAMES), **FIRST), "Eve", {}),
    "no table": (slip((9, 8, 2, 1), tournament="Cup", stage=1), "Ben", {"table": "1"}),
}


@pytest.mark.parametrize(("text", "winner", "labels"), CORRECTIONS.values(), ids=CORRECTIONS)
def test_a_correction_keeps_the_id_the_claims_and_the_penalties(desk, cli, text, winner, labels):
    game_id = desk.stored(slip(**FIRST))
    cli("rule", game_id, "adjust Ada -20", "--by", "Kim", "--reason", "Late")
    cli("claim", game_id, "Too harsh", "--by", "Dev")
    assert desk.stored(text, *REPLACE) == game_id
    (game,) = desk.games()
    assert (game["winners"], game["open_claims"]) == ([winner], 1)
    assert labels.items() <= game.items()
    assert desk.enter(text).json["outcome"] == "unchanged"
    assert "replace" in desk.refusal(slip(**FIRST))


def test_a_replace_that_replaces_nothing_is_an_error(desk, cli, write):
    desk.stored(slip(**FIRST))
    assert "replaces nothing" in desk.refusal(slip(names=OTHERS, **FIRST | {"table": 2}), *REPLACE)
    ran = cli("import", write(slip(**FIRST)), *REPLACE)
    assert (ran.status, "replaces nothing" in ran.err) == (2, True)


def test_one_sheet_corrects_two_players_who_were_swapped(desk, write):
    rows = "round,table,player,score\n1,1,{},9\n,,Ben,8\n,,Cleo,7\n1,2,{},6\n,,Finn,5\n,,Gus,4\n"
    desk.sheet(write(rows.format("Ada", "Eve"), "a.csv"))
    ids = [game["id"] for game in desk.games()]
    swapped = write(rows.format("Eve", "Ada"), "b.csv")
    half = write(rows.format("Eve", "Ada").rpartition("1,2")[0], "half.csv")
    assert desk.sheet(half, *REPLACE).status == 2
    assert desk.sheet(swapped, *REPLACE).status == 0
    assert [(game["id"], game["winners"]) for game in desk.games()] == [
        (ids[0], ["Eve"]),
        (ids[1], ["Ada"]),
    ]


def test_a_sheet_that_seats_a_person_twice_in_a_round_is_refused(desk, write):
    ran = desk.sheet(
        write("round,table,player,score\n1,1,Ada,9\n,,Ben,8\n1,2,Ada,6\n,,Eve,5\n", "a.csv")
    )
    assert (ran.status, desk.games()) == (2, [])
    assert "Ada has two results in round 1" in ran.err


def test_a_hosted_table_holds_its_seats(desk, cli):
    new = ("new", "divinare", "--players", ",".join(NAMES), "--tournament", "Cup", "--stage", 1)
    hosted = cli(*new, "--table", 1).out.strip()
    assert cli(*new, "--table", 2).status == 2
    assert "not finished" in desk.refusal(slip(**FIRST))
    assert desk.stored(slip(**FIRST), *REPLACE) == hosted
    assert (len(desk.games()), desk.points()) == (1, ONCE)


def test_a_result_finishes_the_record_of_its_table(desk, cli):
    new = ("new", "divinare", "--recorded", "--tournament", "Cup", "--stage", 1, "--table", 1)
    recorded = cli(*new, "--players", "Dev,Cleo,Ben,Ada").out.strip()
    assert desk.stored(slip(**FIRST)) == recorded
    assert desk.points() == ONCE


def test_a_whole_record_joins_its_result_and_keeps_the_penalty(desk, cli, write):
    official = cli("audit", write(PLAYED), "--json").json["official"]
    bare = slip(list(official.values()), list(official), **FIRST)
    game_id = desk.stored(bare)
    cli("rule", game_id, "forfeit Ada", "--by", "Kim", "--reason", "Left")
    for outcome in ("extended", "unchanged"):
        joined = desk.enter(PLAYED, "--tournament", "Cup", "--stage", "1").json
        assert (joined["id"], joined["outcome"]) == (game_id, outcome)
    assert desk.enter(bare).json["outcome"] == "unchanged"
    (game,) = desk.games()
    assert (game["verdict"], game["table"], desk.points()["Ada"]) == ("legal", "1", "1")


def test_a_sealed_record_gets_its_round_and_keeps_its_seal(desk, cli, write, tmp_path):
    cli("seal", write(slip()), "-o", tmp_path / "sealed")
    game_id = desk.stored((tmp_path / "sealed").read_text(), "--tournament", "Cup", "--stage", "2")
    (game,) = desk.games()
    assert (game["tournament"], game["stage"]) == ("Cup", "2")
    assert cli("audit", game_id, "--json").json["verdict"] == "unproven"


def test_a_void_game_is_played_again_and_cannot_come_back_beside_that(desk, cli):
    void = desk.stored(slip((1, 2, 3, 4), **FIRST))
    cli("rule", void, "void", "--by", "Kim", "--reason", "Wrong deck")
    desk.stored(slip(**FIRST))
    ran = cli("rule", void, "overturn 1", "--by", "Kim", "--reason", "Appeal")
    assert (ran.status, "would then have two results in round 1" in ran.err) == (2, True)
    assert desk.points() == ONCE


def test_no_decision_gives_a_person_a_second_result(desk):
    desk.stored(slip(**FIRST))
    desk.stored(slip(names=("Adah", *OTHERS[1:]), **FIRST | {"table": 2}))
    later = desk.stored(slip((8, 3, 2, 1), **FIRST | {"stage": 2}))
    for options in (
        ("--merge", "Adah", "Ada"),
        ("--move", later, "--to-stage", "1"),
        ("--bye", "3", "--give-bye", "Ada", "1"),
    ):
        ran = desk.decide(*options)
        assert (ran.status, "in round 1" in ran.err) == (2, True), ran
    assert "Nothing is decided" in desk.decide().out


def test_two_merged_names_cannot_sit_at_one_table(desk):
    desk.stored(slip(**FIRST))
    desk.decide("--rename", "Ada", "Eve")
    assert "Ada and Eve sat at one table" in desk.refusal(
        slip(names=("Ada", *OTHERS[:3]), tournament="Cup", stage=2)
    )


def test_every_decision_can_be_taken_back_and_that_too(desk, cli, tmp_path):
    game_id = desk.stored(slip(**FIRST))
    desk.stored(slip(names=("Adah", *OTHERS[1:]), **FIRST | {"stage": 2}))
    desk.decide("--bye", "3")
    start = desk.points()
    for options, player, earned in (
        (("--merge", "Adah", "Ada"), "Ada", "10"),
        (("--give-bye", "Ben", "2"), "Ben", "6"),
        (("--no-result", game_id), "Dev", None),
        (("--points", "9,3,2,1"), "Ada", "9"),
    ):
        number = len(desk.decide(*options, "--json").json["decisions"])
        assert desk.points().get(player) == earned
        desk.decide("--undo", number)
        assert desk.points() == start
        desk.decide("--undo", number + 1)
        assert desk.points().get(player) == earned
        desk.decide("--undo", number)
    # An undo keeps its meaning in a store that numbers the decisions differently.
    other = ("--store", tmp_path / "other.sqlite")
    cli("tournament", "Cup", "--cut", "2", *other)
    cli("export", "--all", "-o", tmp_path / "out")
    for _ in range(2):
        assert cli("import", tmp_path / "out", *other).status == 0
        assert desk.points(*other) == start
    assert desk.points(tmp_path / "out") == start


def test_a_result_that_was_taken_back_frees_its_seats_and_does_not_creep_back(desk):
    mistake = desk.stored(slip((1, 2, 3, 4), **FIRST))
    desk.decide("--no-result", mistake)
    assert "taken back" in desk.refusal(slip((1, 2, 3, 4), **FIRST))
    right = desk.stored(slip(**FIRST))
    assert (desk.decide("--undo", "1").status, desk.points()) == (2, ONCE)
    desk.decide("--no-result", right)
    assert desk.stored(slip((1, 2, 3, 4), **FIRST), *REPLACE) == mistake
    assert desk.points()["Dev"] == "5"


def test_a_corrected_game_travels_and_counts_once_beside_its_first_sheet(
    desk, cli, write, tmp_path
):
    first = write(slip(**FIRST), "first.tlog")
    other = ("--store", tmp_path / "other.sqlite")
    cli("import", first)
    cli("import", first, *other)
    desk.stored(slip(**FIRST | {"stage": 2}), *REPLACE)
    cli("export", "--all", "-o", tmp_path / "out")
    assert cli("import", tmp_path / "out", *other).status == 0
    assert cli("list", "--json", *other).lines == desk.games()
    assert desk.points(tmp_path / "out", first) == ONCE


def test_of_racing_writers_one_is_stored(desk, write, tmp_path):
    desk.stored(slip(names=OTHERS, tournament="Side"))
    command = [sys.executable, "-m", "tablelog", "import", "--json"]
    files = [write(slip((n, 3, 2, 1), **FIRST | {"table": n}), f"{n}.tlog") for n in range(4, 8)]
    racing = [subprocess.Popen([*command, file], stdout=subprocess.PIPE) for file in files]
    answers = [json.loads(each.communicate()[0]) for each in racing]
    assert sorted(each.get("outcome") or each["error"]["code"] for each in answers) == [
        *["conflict"] * 3,
        "stored",
    ]
    assert desk.points("--tournament", "Cup") == ONCE


MASTER = """round,table,player,score
1,1,Ada,60
1,1,Ben,55
1,1,Cleo,50
1,1,Dev,40
1,2,Eve,58
1,2,Finn,52
1,2,Gus,45
1,2,Hal,30
1,bye,Ines,
"""
TWO_ROUNDS = MASTER + "2,1,Eve,40\n2,1,Finn,66\n2,1,Ines,55\n2,1,Hal,20\n2,bye,Gus,\n"
LEAGUE = MASTER.replace("round", "date").replace("\n1,", "\n2026-11-03,")
TWO_DAYS = TWO_ROUNDS.replace("round", "date").replace("\n1,", "\n3.11.26,")
TWO_DAYS = TWO_DAYS.replace("\n2,", "\n4.11.26,")
EDITS = {
    "the round": (MASTER, [("\n1,", "\n2,")], {"Ines": "3"}),
    "the date": (LEAGUE, [("11-03", "11-04")], {"Ines": "3"}),
    "a bye's name": (MASTER, [("Ines", "Otto")], {"Ines": None, "Otto": "3"}),
    "a bye's round": (MASTER, [("1,bye", "2,bye")], {"Ines": "3"}),
    "a seat for a bye": (LEAGUE, [("2026-11-03,bye,Ines,", ""), ("Hal", "Ines")], {"Ines": "1"}),
    "round and score": (MASTER, [("\n1,2,", "\n2,2,"), ("30", "31")], {"Eve": "5"}),
    "a later round and its score": (
        TWO_ROUNDS,
        [("\n2,", "\n3,"), ("Ines,55", "Ines,56")],
        {"Finn": "8", "Gus": "5"},
    ),
    "a later day and its score": (
        TWO_DAYS,
        [("4.11.", "5.11."), ("Ines,55", "Ines,56")],
        {"Finn": "8", "Gus": "5"},
    ),
    "a day and two scores": (
        TWO_DAYS,
        [("4.11.", "5.11."), ("Ines,55", "Ines,56"), ("Hal,20", "Hal,21")],
        {"Finn": "8", "Gus": "5"},
    ),
    "a day and a name": (TWO_DAYS, [("4.11.", "5.11."), ("Hal,20", "Hall,21")], {"Finn": "8"}),
    "table and score": (LEAGUE, [("03,2,", "03,7,"), ("30", "31")], {"Eve": "5"}),
}


@pytest.mark.parametrize(("sheet", "edits", "expected"), EDITS.values(), ids=EDITS)
def test_a_mended_sheet_moves_what_it_no_longer_has(desk, write, sheet, edits, expected):
    desk.sheet(write(sheet, "a.csv"))
    for edit in edits:
        sheet = sheet.replace(*edit)
    if edits != EDITS["the round"][1]:  # That one looks just like a second round.
        assert desk.sheet(write(sheet, "a.csv")).status == 2
    assert desk.sheet(write(sheet, "a.csv"), *REPLACE).status == 0
    found = desk.points()
    assert ({name: found.get(name) for name in expected}, found["Ada"]) == (expected, "5")
    assert desk.sheet(write(sheet, "a.csv")).status == 0


def test_a_result_that_a_sheet_has_lost_is_named(desk, write):
    desk.sheet(write(MASTER, "a.csv"))
    ran = desk.sheet(write(MASTER.replace("1,bye,Ines,\n", ""), "a.csv"))
    assert "not in this file, and still counted: the bye of Ines (round 1)" in ran.err


def test_a_penalty_and_a_claim_never_pass_to_another_person(desk, cli, write):
    desk.sheet(write(MASTER, "a.csv"))
    first = desk.games()[0]["id"]
    cli("rule", first, "adjust Ada -10", "--by", "Kim", "--reason", "Late")
    cli("claim", first, "I was not", "--by", "Ada")
    swapped = write(MASTER.replace("1,Ada", "1,Eve").replace("2,Eve", "2,Ada"), "b.csv")
    refused = desk.sheet(swapped, *REPLACE)
    assert (refused.status, "the penalty of Ada" in refused.err) == (2, True)
    cli("rule", first, "overturn 1", "--by", "Kim", "--reason", "Wrong table")
    assert desk.sheet(swapped, *REPLACE).status == 0
    assert cli("audit", first, "--json").json["claims"][0]["by"] == "Ada"


def test_another_spelling_does_not_bring_a_void_game_back(desk, cli, write):
    desk.sheet(write(MASTER, "a.csv"))
    cli("rule", desk.games()[0]["id"], "void", "--by", "Kim", "--reason", "Wrong deck")
    mended = write(MASTER.replace("Dev", "Dev Roth"), "a.csv")
    assert (desk.sheet(mended).status, desk.sheet(mended, *REPLACE).status) == (2, 0)
    assert ("Ada" in desk.points(), len(desk.games())) == (False, 2)


def test_equal_totals_on_two_days_of_one_sheet_are_told_apart_by_a_round(desk, write):
    week = "".join(LEAGUE.splitlines(keepends=True)[1:5]).replace("11-03", "11-10")
    desk.sheet(write(LEAGUE, "a.csv"))
    for options in ((), REPLACE):
        ran = desk.sheet(write(LEAGUE + week, "a.csv"), *options)
        assert ("add a round for the later one" in ran.err, "--replace" in ran.err) == (True, False)
    with_round = LEAGUE.replace("score", "score,round") + week.replace("\n", ",2026-11-10\n")
    assert desk.sheet(write(with_round, "a.csv")).status == 0
    assert desk.points()["Ada"] == "10"


def test_a_script_is_refused_too(desk):
    desk.stored(slip(**FIRST))
    with tablelog.Store() as store, pytest.raises(tablelog.TablelogError, match="Ada already has"):
        store.save(tablelog.loads(slip((9, 3, 2, 1), **FIRST)))
    assert desk.points() == ONCE


@pytest.mark.parametrize(
    ("decision", "stage"), [(("--no-result",), "2"), (("--to-stage", "Final", "--move"), "Final")]
)
def test_a_mended_row_finds_its_game_wherever_an_official_has_put_it(
    desk, cli, write, decision, stage
):
    desk.sheet(write(TWO_ROUNDS, "a.csv"), "--tournament", "Cup")
    game_id = desk.games()[2]["id"]
    cli("rule", game_id, "adjust Finn -20", "--by", "Kim", "--reason", "Late")
    desk.decide(*decision, game_id)
    mended = write(TWO_ROUNDS.replace("Ines,55", "Ines,56"), "a.csv"), "--tournament", "Cup"
    assert (desk.sheet(*mended).status, desk.sheet(*mended, *REPLACE).status) == (2, 0)
    assert desk.sheet(*mended).status == 0
    (*_, game) = games = desk.games()
    assert (len(games), game["id"], game["stage"], game["winners"]) == (3, game_id, stage, ["Ines"])
    assert desk.points()["Finn"] == "6"


def test_a_bye_that_was_taken_back_does_not_creep_back(desk, write):
    sheet = write(MASTER, "a.csv"), "--tournament", "Cup"
    desk.sheet(*sheet)
    desk.decide("--no-bye", "Ines", "1")
    assert (desk.sheet(*sheet).status, "Ines" in desk.points()) == (2, False)
    assert (desk.sheet(*sheet, *REPLACE).status, desk.points()["Ines"]) == (0, "3")


def test_the_order_of_rows_does_not_pick_the_correction(desk, write):
    desk.stored(slip(table=1))
    days = [slip((n, 3, 2, 1), table=1, date=f"2027-01-0{n}") for n in (5, 6)]
    ran = desk.sheet(write("".join(days)), *REPLACE)
    assert (ran.status, "Two results of this file could correct" in ran.err) == (2, True)


def test_a_typed_copy_brings_its_penalty_and_a_new_entry_is_told_of_a_lost_one(desk):
    game_id = desk.stored(slip(**FIRST))
    typed = slip((1, 2, 3, 4), NAMES[::-1], "ruling forfeit Ada by Kim: Left", **FIRST)
    assert (desk.stored(typed), desk.points()["Ada"]) == (game_id, "1")
    desk.decide("--no-result", game_id)
    assert "do not hold for this" in desk.enter(slip((9, 8, 2, 1), **FIRST)).json["remarks"][0]


def test_a_mended_score_leaves_the_tie_break(desk):
    desk.stored(slip((6, 6, 2, 1), below="place Ben 1, Ada 2", **FIRST))
    desk.stored(slip((6, 6, 9, 1), **FIRST), *REPLACE)
    assert desk.points() == {"Cleo": "5", "Ben": "3", "Ada": "2", "Dev": "1"}


def test_a_refusal_names_all_that_a_replace_would_change(desk, write):
    desk.sheet(write(MASTER, "a.csv"), "--tournament", "Cup")
    desk.decide("--no-result", desk.games()[0]["id"])
    ran = desk.sheet(write(MASTER.replace("Hal,30", "Hal,31"), "a.csv"), "--tournament", "Cup")
    assert "That would also replace Spyrium, round 1, table 2 (Eve 58" in ran.err


def test_a_replaced_record_is_not_listed_and_takes_no_ruling(desk, cli):
    assert cli("import", CASES.parent / "corpus" / "2" / "cup").status == 0
    old, new = "0ab47441797f", "3c6f400f305d"  # as its `replace` decision has them
    listed = [game["id"] for game in desk.games()]
    assert (old in listed, new in listed) == (False, True)
    ran = cli("rule", old, "adjust Ada -5", "--by", "Kim", "--reason", "Late")
    assert (ran.status, f"Its id is {new}" in ran.err) == (2, True)


def test_what_was_read_is_shown_without_the_penalty(desk):
    below = "place Ben 1, Ada 2\nruling adjust Cleo -9 by Kim: Late"
    said = desk.enter(slip((6, 6, 5, 1), below=below, **FIRST)).json
    assert said["totals"] == "1st Ben 6, 2nd Ada 6, 3rd Cleo 5, 4th Dev 1"
    assert said["remarks"] == ["It counts as 1st Ben 6, 2nd Ada 6, 3rd Dev 1, 4th Cleo -4."]
