"""`score` lines that hold each round's own points."""

import pytest

from tablelog.domain.events.refs import parse_ref
from tablelog.domain.notation.writer import write_record
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.audit.audit import audit_of
from tablelog.service.files.reading import parse_record
from tests.games import random_record
from tests.holes import one_fault_for_a_missing_line

NAMES = ("Ada", "Ben", "Cleo", "Dev")
# No token is on a mark. It earns 3 if exact, 1 if one off, and otherwise -1.
BOARDS = [
    "red 4: Ada 4, Ben 5|blue 5: Cleo 5|green 7: Dev 7|yellow 8: Ben 8",
    "red 3: Ada 4, Ben 3|blue 6: Cleo 4|green 7: Dev 6|yellow 8: Ada 8",
    "red 5: Ada 3, Ben 5|blue 4: Cleo 4|green 6: Dev 6|yellow 9: Cleo 8",
    "red 4: Ada 4|blue 5: Cleo 6|green 8: Dev 8|yellow 7: Ben 9",
]
OWN = [(3, 4, 3, 3), (4, 3, -1, 1), (-1, 3, 4, 3), (3, -1, 1, 3)]
RUNNING = [(3, 4, 3, 3), (7, 7, 2, 4), (6, 10, 6, 7), (9, 9, 7, 10)]
FINAL = RUNNING[-1]
SLIPPED = [*OWN[:2], (-1, 3, 6, 3), OWN[3]]


def line(word, numbers):
    return f"{word} " + ", ".join(f"{name} {n}" for name, n in zip(NAMES, numbers, strict=True))


def sheet(scores, result=FINAL, *more, boards=True, game="divinare\nedition: estimated-1"):
    lines = [f"game: {game}", "players: " + ", ".join(NAMES)]
    for number, score in enumerate(scores, 1):
        lines.append(f"round {number}")
        if boards:
            lines += [f"board {board}" for board in BOARDS[number - 1].split("|")]
        lines.append(line("score", score))
    if result:
        lines.append(line("result", result))
    return parse_record("\n".join((*lines, *more)))


def found(judgement):
    return [(each.ref, each.player) for each in judgement.findings if each.cause is None]


def totals(judgement):
    return tuple(judgement.official.values())


@pytest.mark.parametrize("boards", [False, True])
def test_they_are_added_up_and_the_audit_says_so(boards):
    record = sheet(OWN, boards=boards)
    audit = audit_of(Judgement(record))
    assert (audit.findings, totals(audit), audit.winners) == ([], FINAL, ["Dev"])
    assert "earned" in audit.warnings[0]
    assert "earned" not in write_record(record)


def test_in_spyrium_too():
    rounds = [(5, 3, 4, 6), (2, 8, 3, 1), (9, 4, 7, 7), (4, 6, 2, 9), (12, 5, 9, 3), (8, 20, 8, 9)]
    judgement = Judgement(sheet(rounds, (40, 46, 33, 35), boards=False, game="spyrium"))
    assert (judgement.findings, judgement.winners) == ([], ["Ben"])


def test_boards_show_it_before_there_is_a_result():
    judgement = Judgement(sheet(OWN[:2], None))
    assert (judgement.findings, totals(judgement)) == ([], RUNNING[1])


def test_a_slip_among_them_is_the_one_finding():
    assert found(Judgement(sheet(SLIPPED, (9, 9, 9, 10)))) == [("r3.score", "Cleo")]
    assert found(Judgement(sheet(OWN, (9, 9, 7, 11), boards=False))) == [("result", "Dev")]


@pytest.mark.parametrize(
    "ruling",
    [
        "correct r3.score",
        "correct r3.score Cleo 4",
        "adjust Cleo -2 for r3.score",
        'replace r3.score with "score Ada -1, Ben 3, Cleo 4, Dev 3"',
        'replace r3.score with "earned Ada -1, Ben 3, Cleo 4, Dev 3"',
    ],
)
def test_a_ruling_on_that_slip(ruling):
    judgement = Judgement(sheet(SLIPPED, (9, 9, 9, 10), f"ruling {ruling} by Kim: x"))
    assert totals(judgement) == FINAL
    assert {finding.player for finding in judgement.findings} == {"Cleo"}


@pytest.mark.parametrize(
    "ruling", ["correct r2.score", "correct r2.score Ada 7", "adjust Ada +3 for r2.score"]
)
def test_a_ruling_that_took_them_for_totals_counts_no_round_twice(ruling):
    assert totals(Judgement(sheet(OWN, FINAL, f"ruling {ruling} by Kim: x"))) == FINAL


def test_a_last_line_of_totals_stays_one():
    assert not Judgement(sheet([*OWN[:3], FINAL])).findings
    twice = sheet(OWN, None, line("score", FINAL), line("result", FINAL), boards=False)
    assert not Judgement(twice).findings


@pytest.mark.parametrize(
    ("scores", "result", "ref"),
    [
        ([*RUNNING[:3], OWN[3]], FINAL, "r4.score"),
        # The table left out round 1 when it added up round 2, and went on from there.
        ([OWN[0], OWN[1], (3, 6, 3, 4), (6, 5, 4, 7)], (6, 5, 4, 7), "r2.score"),
    ],
)
def test_a_slip_of_the_whole_table_in_running_totals_is_found(scores, result, ref):
    judgement = Judgement(sheet(scores, result))
    assert not judgement.examination.own_points
    assert found(judgement) == [(ref, name) for name in NAMES]


def test_one_players_own_points_are_a_slip():
    scores = [(own[0], *running[1:]) for own, running in zip(OWN, RUNNING, strict=True)]
    assert found(Judgement(sheet(scores)))[0] == ("r2.score", "Ada")


def test_a_part_of_the_game_and_a_branch_read_them_alike():
    assert totals(Judgement(sheet(OWN, boards=False), to=parse_ref("r2"))) == RUNNING[1]
    last = ("round 4", "Ben: play red 3", "...", line("score", OWN[3]), line("result", FINAL))
    record = sheet(OWN[:3], None, *last, "branch b before r4.1", "Ben: play red 4", boards=False)
    assert totals(Judgement(record, "b")) == RUNNING[2]


def test_a_finding_does_not_rule_out_the_total_that_it_gives():
    # Ada has 6, and an exact token earns 3, 6 or 9. On the sheet's -1 that makes 2, 5 or 8.
    scores = [*RUNNING[:2], (-1, 10, 6, 7), (3, 9, 7, 10)]
    finding = Judgement(sheet(scores, None, game="divinare")).findings[-1]
    assert finding.ref == "r4.score"
    assert "the steps give 9" in finding.message
    assert "2, 5 or 8" not in finding.message
    assert finding.is_proven


@pytest.mark.parametrize("seed", [1_000_168, 1_000_428, 1_006_770])
def test_a_round_that_lacks_a_line_does_not_make_running_totals_look_like_its_points(seed):
    assert one_fault_for_a_missing_line(random_record("divinare", 3, seed), seed)
