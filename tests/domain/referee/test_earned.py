"""`earned`: a round's own points on the sheet."""

import random

import pytest

from tablelog.domain.events.lines import Earned
from tablelog.replays.audit.reckoning import reckoning
from tablelog.service.files.reading import parse_record
from tests.domain.building import (
    divinare,
    header,
    judge,
    judge_as_marked,
    lines,
    random_rounds,
    spyrium,
)

# Ada's exact red 4 on a ring gives 6.
BOARDS = "board red 4: Ada 4 ring | board blue 6 | board green 6 | board yellow 8"


def game(*body):
    return divinare(*body, edition=None)


def result(ada):
    return f"result Ada {ada}, Ben 0, Cleo 0, Dev 0"


def rulings(*decisions):
    return lines(*(f"ruling {decision} by Kim: x" for decision in decisions))


@pytest.mark.parametrize(
    "typed",
    [
        "round 1\nearned Ada 3, Ben -1",
        "Runde: 1\nRundenpunkte: Ada: 3 Punkte; Ben = \u22121",
        "Round 1:\nRound points:\n- Ada +3\n- Ben -1",
        "round 1\npoints this round Ben -1, Ada 3",
        "Runde 1\nPunkte der Runde: Ada 3, Ben -1",
    ],
)
def test_spellings(typed):
    assert parse_record(game() + typed).entries[1].event == Earned(((0, 3), (1, -1)))


def test_points_is_still_a_running_total():
    assert judge(game("round 1 | points Ada 3 | round 2 | points Ada 5")).scores["Ada"] == 5


def test_it_is_checked_though_the_earlier_totals_are_unknown():
    judgement = judge_as_marked(game("round 3", BOARDS, "earned Ada 3, Ben 0  # !score@Ada"))
    (finding,) = judgement.findings
    assert (finding.ref, finding.is_proven, finding.assumed) == ("r3.earned", True, [])
    assert reckoning(judgement, judgement.faults[0]) == [
        "Ada on red 4, count 4: exact, +3, with the ring +6.",
        "That makes 6.",
    ]


def test_an_estimate_only_casts_doubt():
    boards = BOARDS.replace(" ring", "")
    doubted = judge(game("round 1", boards, "earned Ada 6"))
    assert (doubted.findings[0].doubtful, doubted.official["Ada"]) == (True, 6)
    assert judge(game("round 1", boards, "earned Ada 5")).findings[0].is_proven


SHEET = lines(*(f"round {n} | earned Ada {n}, Ben 0, Cleo 0, Dev 0" for n in range(1, 5)))


@pytest.mark.parametrize(
    "body",
    [
        SHEET + result(10),
        SHEET + result(11) + "  # !score@Ada",
        "round 1 | earned Ada 99  # !score@Ada",
        "round 1 | earned Ada 3 | earned Ada 3 | score Ada 3",
        "round 1 | earned Ada 3 | earned Ada 4  # !score@Ada",
        "round 1 | score Ada 3 | round 2 | earned Ada 4 | score Ada 8  # !score@Ada",
        "round 1 | score Ada 3 | round 2 | score Ada 8 | earned Ada 4  # !score@Ada",
        "round 1 | score Ada 3 | round 2 | score Ada 7 | earned Ada 4",
        f"round 1 | {BOARDS} | earned Ada 3  # !score@Ada | score Ada 3  # ~score@Ada",
        f"round 1 | {BOARDS} | score Ada 3  # !score@Ada | earned Ada 3  # ~score@Ada",
        f"round 1 | {BOARDS} | score Ada 3  # !score@Ada | round 2 | {BOARDS} | earned Ada 6",
        f"round 1 | {BOARDS} | earned Ada 3  # !score@Ada | round 2 | earned Ada 1"
        "| score Ada 4  # ~score@Ada",
        f"{result(3)} | earned Ada 3  # !round@nobody",
    ],
)
def test_a_typed_sheet(body):
    judge_as_marked(game(body))


def test_the_rounds_add_up():
    judgement = judge(game(SHEET))
    assert (judgement.official["Ada"], judgement.winners) == (10, ["Ada"])


WRONG = f"round 2 | {BOARDS} | earned Ada 3"
FIRST = "round 1 | earned Ada 5"
LAST = "round 3 | earned Ada 6 | round 4 | earned Ada 6"


@pytest.mark.parametrize(
    "body",
    [
        WRONG,
        f"round 4 | {BOARDS} | earned Ada 3",
        f"{FIRST} | {WRONG}",
        f"{FIRST} | {WRONG} | {LAST}",
        f"{WRONG} | {LAST}",
        f"{WRONG} | earned Ada 3",
        f"{WRONG} | score Ada 8 | round 3 | score Ada 14",
        f"{FIRST} | {WRONG} | score Ada 8 | round 3 | score Ada 14",
        f"{FIRST} | round 2 | {BOARDS} | score Ada 8 | earned Ada 3",
        f"round 2 | {BOARDS} | score Ada 8 | earned Ada 3",
    ],
)
@pytest.mark.parametrize(
    ("decisions", "total"),
    [
        (["correct REF"], 23),
        (["correct REF Ada 6"], 23),
        (["correct REF", "correct REF"], 23),
        (["adjust Ada +3 for REF"], 23),
        (["correct REF", "adjust Ada +3 for REF"], 23),
        (["correct REF", "adjust Ada -1 for REF"], 22),
        (["correct REF", "adjust Ada -1"], 22),
        (["correct REF", "correct result Ada 25"], 25),
    ],
)
def test_the_difference_is_carried_once_to_the_result(body, decisions, total):
    ref = "r4.earned" if body.startswith("round 4") else "r2.earned"
    ruled = rulings(*decisions).replace("REF", ref)
    assert judge(game(body, result(20), ruled)).official["Ada"] == total


@pytest.mark.parametrize(
    "lines_of_round", ["earned Ada 3 | score Ada 8", "score Ada 8 | earned Ada 3"]
)
@pytest.mark.parametrize("refs", [["score"], ["score", "earned"], ["earned", "score"]])
def test_one_error_in_two_lines_is_corrected_once(lines_of_round, refs):
    ruled = rulings(*(f"correct r2.{kind}" for kind in refs))
    text = game(FIRST, "round 2", BOARDS, lines_of_round, result(20), ruled)
    assert judge(text).official["Ada"] == 23


@pytest.mark.parametrize("signed", [20, 23])
def test_a_result_below_the_ruling_has_the_difference_once(signed):
    for last in (LAST, "round 3 | score Ada 14 | round 4 | score Ada 20"):
        text = game(FIRST, WRONG, last, rulings("correct r2.earned"), result(signed))
        judgement = judge(text)
        assert judgement.official["Ada"] == 23
        assert all(finding.ruling for finding in judgement.findings)


@pytest.mark.parametrize("signed", [20, 23])
@pytest.mark.parametrize("is_above", [True, False])
@pytest.mark.parametrize(
    "decision", ["correct REF", "stands REF", "adjust Ada +3 for REF", "adjust Ada +1 for REF"]
)
def test_rulings_treat_it_as_they_do_a_score(decision, is_above, signed):
    outcomes = []
    for kind, line in (("score", "score Ada 8"), ("earned", "earned Ada 3")):
        ending = [result(signed), rulings(decision.replace("REF", f"r2.{kind}"))]
        body = ["round 1 | score Ada 5 | round 2", BOARDS, line]
        judgement = judge(game(*body, *(ending if is_above else ending[::-1])))
        outcomes.append((judgement.official, judgement.verdict))
    assert outcomes[0] == outcomes[1]


def test_points_that_cannot_be_count_only_once_a_ruling_gives_them():
    text = game("round 2 | earned Ada 40", result(50))
    assert judge(text).official["Ada"] is None
    assert judge(text + rulings("correct r2.earned Ada 4")).official["Ada"] == 14


@pytest.mark.parametrize("name", ["divinare", "spyrium"])
@pytest.mark.parametrize("seed", range(3))
def test_each_round_of_a_generated_game(name, seed):
    text, before, last = header(name, 3), 0, None
    for steps, run in random_rounds(text, random.Random(seed)):
        total = run.rules.scoring.totals(run.table, False)[0]
        (last,) = judge(f"{text}{steps}earned Ada {total - before + 1}").findings
        assert (last.ref, last.player) == (f"r{run.table.round}.earned", "Ada")
        text, before = f"{text}{steps}earned Ada {total - before}\n", total
    assert judge(text).verdict == "legal"


def test_a_spyrium_round_is_checked_though_the_track_is_unknown():
    text = spyrium("Ada: pass").replace("score Ada 0, Ben 0\n", "")
    assert judge(text).scores["Ada"] is None
    judge_as_marked(text + "earned Ada 0, Ben 2  # !score@Ben")
    judge_as_marked(header("spyrium", 2) + lines("round 3 | earned Ada 9, Ben -1  # !score@Ben"))
    judge_as_marked(header("spyrium", 2) + lines("round 3 | ... | earned Ada 9"))
