"""`tablelog check` in German, and in the pseudo-language."""

import pytest

from tests import pseudo
from tests.cli.test_check import DIVINARE, MINE, ROUND, SPYRIUM, TOTAL


def plainly(text):
    return " ".join(text.split())


def typed(*answers):
    return "\n".join(answers).encode()


@pytest.mark.parametrize(
    "arguments",
    [
        [*MINE, "--paid", 7],
        [*MINE, "--paid", "1000"],
        [*MINE, "--token", 2],
        [*TOTAL, "--signed", 64],
        [*ROUND, "--sheet", 3],
        [*ROUND, "--sheet", 6],
        [*ROUND[:-2], "--before", 1, "--after", 7],
        [*ROUND, "--sheet", 3, "--before", 1],
    ],
    ids=range(8),
)
def test_an_answer_goes_through_the_catalogue(cli, arguments):
    ran = cli(*arguments, "--lang", pseudo.CODE)
    assert pseudo.bypassing(ran.out + ran.err) == []


@pytest.mark.parametrize("name", ["purchase", "final", "round"])
def test_the_questions_go_through_the_catalogue(cli, name):
    ran = cli("check", name, "--lang", pseudo.CODE, stdin=b"")
    notation = "cash", "lobbying", "crane", "commerce", "capitalization"
    assert pseudo.bypassing(ran.out + ran.err, *notation) == []


def test_a_total_that_is_no_number_is_refused_in_german(cli, write):
    keeping = "--into", write(f"{SPYRIUM}round 1\n"), "--who", "Ada", "--others", "Ben=x"
    ran = cli(*TOTAL, "--signed", 39, *keeping, "--lang", "de")
    assert ran.status == 2
    assert "--others erwartet NAME=PUNKTE, von 0 bis 999, nicht „Ben=x“." in ran.err


def test_a_round_and_its_sum_in_german(cli):
    said = plainly(cli(*ROUND, "--sheet", 3, "--lang", "de").out)
    assert said.startswith(
        "Falsch. Für Spieler 1 steht in dieser Runde 3 auf dem Wertungsblatt, die Bretter ergeben "
        "aber 6. Rechnung Rot 4 mit Ring: 4 Karten, perfekte Vorhersage 6 Blau: in der Mitte 0"
    )


@pytest.mark.parametrize("site", ["neu", "Auf einem neuen Bauplatz", "new"])
def test_a_question_is_answered_in_german(cli, site):
    ran = cli(
        "check", "purchase", "--lang", "de", stdin=typed("mine-2", "2", site, "2", "keine", "7 £")
    )
    assert ran.status == 1
    assert "Summe 9 £" in plainly(ran.out)


def test_yes_and_no_are_answered_in_german(cli):
    def total(shared):
        answers = typed("mine-2", "0", "alt", "", shared, "5")
        return cli("check", "purchase", "--lang", "de", "--json", stdin=answers).json["sum"]

    assert (total("ja"), total("Nein")) == (2, 5)


def test_json_keeps_its_ids_in_german(cli):
    answer = cli(*MINE, "--paid", 7, "--json", "--lang", "de").json
    english = cli(*MINE, "--paid", 7, "--json").json
    assert (answer["answer"], answer["sums"][0]["text"]) == ("wrong", "9\u00a0£")
    for item, same in zip(answer["sums"][0]["items"], english["sums"][0]["items"], strict=True):
        assert (item["why"], item["amount"]) == (same["why"], same["amount"])


@pytest.mark.parametrize(
    ("header", "arguments"),
    [(SPYRIUM, [*MINE, "--paid", 7]), (DIVINARE, [*ROUND, "--before", 1, "--after", 4])],
    ids=["purchase", "round"],
)
def test_a_kept_check_is_the_same_bytes_in_either_language(cli, write, header, arguments):
    def kept(language):
        game = write(f"{header}round 1\n", f"{language}.tlog")
        ran = cli(*arguments, "--into", game, "--who", "Ada", "--round", 2, "--lang", language)
        assert ran.status == 1
        return game.read_bytes()

    assert kept("de") == kept("en")
