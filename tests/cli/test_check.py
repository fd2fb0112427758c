"""`tablelog check`, and keeping a check."""

import pytest

from tests.games import random_text

MINE = [
    "check",
    "purchase",
    "--card",
    "mine-2",
    "--crowd",
    "2",
    "--buildings",
    "2",
    "--new-site",
    "--patent",
    "none",
]
TOTAL = [
    "check",
    "final",
    "--track",
    "33",
    "--buildings",
    "luxury-home",
    "--patents",
    "none",
]  # 33 + 6
ROUND = ["check", "round", "--red-cards", 4, "--blue-cards", 5, "--green-cards", 7]
ROUND += ["--yellow-cards", 8, "--red", "4 ring", "--blue", "centre", "--green", "centre"]
ROUND += ["--yellow", "centre"]  # 3, twice for the ring
SPYRIUM = "game: spyrium\nplayers: Ada, Ben\n"
DIVINARE = "game: divinare\nplayers: Ada, Ben, Cleo\n"


@pytest.mark.parametrize(
    ("arguments", "answer", "status", "total"),
    [
        ([*MINE, "--paid", 9], "right", 0, 9),
        ([*MINE, "--paid", 7], "wrong", 1, 9),
        (MINE, "unknown", 5, 9),
        (
            [
                "check",
                "purchase",
                "--card",
                "mine-2",
                "--crowd",
                "0",
                "--replacing",
                "mine-1",
                "--paid",
                "2",
            ],
            "right",
            0,
            2,
        ),
        (["check", "purchase", "--crowd", "1", "--patent", "none", "--got", "2"], "wrong", 1, 1),
        (["check", "purchase", "--card", "mine-2", "--paid", "7"], "unknown", 5, None),
        ([*TOTAL, "--signed", 39], "right", 0, 39),
        ([*ROUND, "--sheet", 3], "wrong", 1, 6),
        ([*ROUND, "--before", -2, "--after", 4], "right", 0, 6),
    ],
)
def test_the_answer_the_sum_and_the_exit_status(cli, arguments, answer, status, total):
    ran = cli(*arguments, "--json")
    assert (ran.json["answer"], ran.status, ran.json["sum"]) == (answer, status, total)
    assert cli(*arguments).status == status


def test_without_options_it_asks_and_an_empty_line_is_not_known(cli):
    ran = cli("check", "purchase", "--json", stdin="mine £5\n2\nnew\n2\nnone\n7\n".encode())
    assert (ran.json["answer"], ran.json["sum"]) == ("wrong", 9)
    assert "How many buildings" in ran.err
    assert cli("check", "purchase", stdin=b"mine-2\n\n").status == 5


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (["--replacing", "mine-1"], "contradict"),
        (["--got", 2], "contradict"),
        (["--paid", 7, "--paid", 9], "whole number"),
    ],
)
def test_answers_that_contradict_each_other_are_refused(cli, more, words):
    ran = cli(*MINE, *more)
    assert (ran.status, words in ran.err) == (2, True)


def test_an_option_that_does_not_matter_is_named(cli):
    assert "--token" in cli(*MINE, "--token", 2).err


def test_all_players_get_places_beside_the_signed_ones(cli):
    given = [f"--{key}={name}=none" for key in ("buildings", "patents") for name in ("Ada", "Ben")]
    given += ["--track=Ada=40", "--track=ben=41", "--signed=Ada=42", "--signed=Ben=41"]
    sums = cli("check", "final", *given, "--json").json["sums"]
    assert [(each["place"], each["stated_place"]) for each in sums] == [(2, 1), (1, 2)]
    assert "whose --money" in cli("check", "final", *given, "--money", 3).err


def findings(cli, game):
    return [(each["ref"], each["rule"]) for each in cli("audit", game, "--json").json["findings"]]


def test_a_kept_purchase_is_a_record_that_can_be_ruled_on(cli, tmp_path):
    path = tmp_path / "kept.tlog"
    cli(*MINE, "--paid", 7, "-o", path, "--players", "Ada,Ben", "--who", "Ben", "--round", 3)
    assert findings(cli, path) == [("r3.1", "spyrium/payment")]
    assert "Ben pays £2" in cli("rule", path, "repay r3.1", "--by", "Kim", "--reason", "Seen").out


@pytest.mark.parametrize(
    "lines",
    [
        "round 1\n",
        "round 1\n...\nAda: pass\n",
        "round 3\n...\n",
        "round 3\n...\nscore Ada 9, Ben 9\nround 4\n...\n",
        "round 5\n...\nAda: pass\n",
        "result Ada 60, Ben 50\n",
        "result Ada 60, Ben 50\nclaim by Ben: late\nruling adjust Ada -5 by Kim: late\n",
        "round 6\nscore Ada 33\nresult Ada 60, Ben 50\n",
    ],
)
@pytest.mark.parametrize("stored", [False, True])
def test_a_purchase_joins_its_game_once_and_changes_nothing_else(cli, write, lines, stored):
    game = write(f"id: t1\n{SPYRIUM}{lines}")
    if stored:
        cli("import", game)
        game = "t1"
    before = cli("audit", game, "--json").json
    for _ in range(2):
        ran = cli(*MINE, "--paid", 7, "--into", game, "--by", "Kim", "--who", "Ada", "--round", 3)
        assert ran.status == 1, ran.err
    after = cli("audit", game, "--json").json
    assert findings(cli, game) == [("r3.1", "spyrium/payment")]
    assert after["finished"] == before["finished"]
    assert [c["open"] for c in after["claims"]] == [c["open"] for c in before["claims"]]
    if before["finished"]:
        assert after["official"] == before["official"]


@pytest.mark.parametrize(
    ("text", "mistyped", "meant"),
    [
        (SPYRIUM, [*MINE, "--round", 3, "--paid", 7], [*MINE, "--round", 3, "--paid", "£9"]),
        (SPYRIUM, [*TOTAL[:3], 23, *TOTAL[4:], "--signed", 39], [*TOTAL, "--signed", 39]),
        (SPYRIUM, [*TOTAL[:5], "2x mine-1", *TOTAL[6:], "--signed", 39], [*TOTAL, "--signed", 39]),
        (DIVINARE, [*ROUND, "--round", 2, "--sheet", 3], [*ROUND, "--round", 2, "--sheet", 6]),
        (
            DIVINARE,
            [*ROUND[:11], "4 dot", *ROUND[12:], "--round", 2, "--sheet", 6],
            [*ROUND, "--round", 2, "--sheet", 6],
        ),
    ],
    ids=range(5),
)
def test_a_mistyped_check_gives_way_to_the_next_once_the_judge_says_so(
    cli, write, text, mistyped, meant
):
    totals = {"Ada": 39, "Ben": 35} | ({"Cleo": 5} if text == DIVINARE else {})
    game = write(f"{text}result {', '.join(f'{name} {n}' for name, n in totals.items())}\n")
    into = "--into", game, "--who", "Ada", "--by", "Kim"
    assert cli(*mistyped, *into).status == 1
    asked = cli(*meant, *into)
    assert (asked.status, "--earlier replace" in asked.err) == (2, True)
    for _ in range(2):
        assert cli(*meant, *into, "--earlier", "replace").status == 0
    assert findings(cli, game) == []
    assert cli("audit", game, "--json").json["official"] == totals


def test_a_second_purchase_and_another_players_round_stand_beside_the_first(cli, write):
    game = write(f"{SPYRIUM}round 1\n")
    for paid in (7, 8):
        cli(
            *MINE, "--paid", paid, "--into", game, "--who", "Ada", "--round", 3, "--earlier", "keep"
        )
    assert [ref for ref, _ in findings(cli, game)] == ["r3.1", "r3.2"]
    game = write(f"{DIVINARE}round 1\n")
    for who, token in (("Ada", "4 ring"), ("Ben", "3 plain")):
        cli(
            *ROUND[:11],
            token,
            *ROUND[12:],
            "--sheet",
            0,
            "--into",
            game,
            "--who",
            who,
            "--round",
            2,
        )
    assert [each["player"] for each in cli("audit", game, "--json").json["findings"]] == [
        "Ada",
        "Ben",
    ]


@pytest.mark.parametrize("ruling", ["correct result", "signed", "stands result"])
def test_a_ruling_does_not_cover_a_fault_that_a_later_check_finds(cli, write, ruling):
    game = write(f"{SPYRIUM}result Ada 37, Ben 38\n")
    cli(*TOTAL, "--signed", 38, "--into", game, "--who", "Ben", "--by", "Kim")
    cli("rule", game, ruling, "--by", "Kim", "--reason", "Recounted", "--write")
    second = (
        *TOTAL[:5],
        "palace",
        *TOTAL[6:],
        "--signed",
        37,
        "--into",
        game,
        "--who",
        "Ada",
        "--by",
        "Kim",
    )
    text = game.read_text()
    assert ("--overturn" in cli(*second).err, game.read_text()) == (True, text)
    assert cli(*second, "--overturn").status == 1
    audit = cli("audit", game, "--json").json
    assert [(each["player"], each["ruling"]) for each in audit["findings"]] == [
        ("Ada", None),
        ("Ben", None),
    ]


def test_a_mistyped_tournament_is_not_checked_under_other_boards(cli):
    assert cli(*ROUND, "--tournament", "Dvi").status == 2


def test_a_receipt_from_before_still_holds(cli, write):
    game = write(f"{SPYRIUM}result Ada 39, Ben 50\n")
    receipt = cli("seal", game, "--write", "--json").json["receipt"]
    assert cli(*TOTAL, "--signed", 39, "--into", game, "--by", "Kim", "--who", "Ada").status == 0
    assert cli("audit", game, "--receipt", receipt, "--json").json["verdict"] == "unproven"


def test_a_wrong_total_is_corrected_in_the_tables_result(cli, write):
    game = write(f"{SPYRIUM}result Ada 64, Ben 50\n")
    cli(*TOTAL, "--signed", 64, "--into", game, "--by", "Kim", "--who", "Ada")
    cli("rule", game, "correct result", "--by", "Kim", "--reason", "Recounted", "--write")
    assert cli("audit", game, "--json").json["official"] == {"Ada": 39, "Ben": 50}


def test_a_wrong_round_is_carried_to_the_tables_result(cli, write):
    game = write(f"{DIVINARE}result Ada 10, Ben 12, Cleo 5\n")
    kept = cli(
        *ROUND, "--sheet", 3, "--into", game, "--by", "Kim", "--who", "Ada", "--round", 2, "--json"
    ).json
    cli("rule", game, f"correct {kept['ref']}", "--by", "Kim", "--reason", "The ring", "--write")
    assert cli("audit", game, "--json").json["official"] == {"Ada": 13, "Ben": 12, "Cleo": 5}


@pytest.mark.parametrize(
    ("text", "arguments", "words"),
    [
        (random_text("spyrium", 2), [*MINE, "--round", 3], "may be one of them"),
        (random_text("spyrium", 2), TOTAL, "does not fit that game's record"),
        (f"{SPYRIUM}result Ada 46, Ben 50\n", [*TOTAL, "--signed", 64], "has 46 for Ada"),
        (f"{SPYRIUM}round 1\n", [*TOTAL, "--signed", 64], "signed one of Ben"),
        (f"{SPYRIUM}round 1\n", [*MINE, "--round", 7], "from 1 to 6"),
        (f"{DIVINARE}round 1\n", [*MINE, "--round", 1], "game of Divinare"),
    ],
    ids=range(6),
)
def test_a_check_that_does_not_fit_a_game_leaves_it_as_it_was(cli, write, text, arguments, words):
    game = write(text)
    ran = cli(*arguments, "--into", game, "--by", "Kim", "--who", "Ada")
    assert (ran.status, game.read_text()) == (2, text)
    assert words in ran.err
