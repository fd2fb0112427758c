"""Records with holes: no innocent is accused, and what can be checked is."""

from random import Random

import pytest

import tablelog
from tests.bounds import found_beyond_bounds
from tests.domain.building import DEALT, GIVEN, divinare, header, judge, lines, plays
from tests.games import TABLES, random_record
from tests.holes import accuses_nobody, found_from_a_look, one_fault_for_a_missing_line

every_table = pytest.mark.parametrize(("game", "seats"), TABLES)
PURCHASE = """game: spyrium
players: Ada, Ben, Cleo
round 3
...
market ? mine-2 ? / ? ? ? / ? ? ?
workers a1-b1 Ada Ben, b1-c1 Cleo, b1-b2 none, ...
holds Ada owns workshop-1 residence-1
Ada: activate b1 from a1-b1 on a new site paid 7
"""


def audit(text):
    return tablelog.audit(tablelog.loads(text))


def found(text):
    return [(f.rule, f.cause is not None, f.missing) for f in judge(text).findings]


@every_table
def test_a_legal_game_with_any_holes_and_true_declarations_has_no_finding(game, seats):
    assert [seed for seed in range(40) if not accuses_nobody(game, seats, seed)] == []


@every_table
def test_with_the_inputs_of_a_rule_declared_its_fault_is_found(game, seats):
    tried = [result for seed in range(3) for result in found_from_a_look(game, seats, Random(seed))]
    assert len(tried) > 10
    assert [rule for rule, is_found in tried if not is_found] == []


@every_table
def test_a_sum_or_total_just_outside_its_bounds_is_found(game, seats):
    tried = [result for seed in range(15) for result in found_beyond_bounds(game, seats, seed)]
    assert len(tried) > 25
    assert [kind for kind, is_found in tried if not is_found] == []


@every_table
def test_one_missing_line_is_one_fault(game, seats):
    records = (random_record(game, seats, seed) for seed in range(20))
    assert sum(map(one_fault_for_a_missing_line, records, range(20))) >= 19


def test_one_purchase_is_checked_from_a_look_at_the_table():
    checked = audit(PURCHASE)
    (finding,) = checked.findings
    assert (checked.verdict, finding.rule, finding.ref) == ("illegal", "spyrium/payment", "r3.1")
    assert "price 5, plus 2 for the crowd, plus 2 for the new site, makes 9" in finding.message
    assert any("`holds Ada money N`" in said for said in checked.unknowns)
    assert any("`turn Ada`" in said for said in checked.unknowns)
    assert audit(PURCHASE.replace("paid 7", "paid 9")).findings == []


@pytest.mark.parametrize(
    ("left_out", "asked_for"),
    [
        (" b1-b2 none,", "`workers b1-b2"),
        ("holds Ada owns workshop-1 residence-1", "holds Ada owns"),
    ],
)
def test_a_sum_whose_inputs_are_not_all_known_is_listed_and_not_judged(left_out, asked_for):
    checked = audit(PURCHASE.replace(left_out, "").replace("paid 7", "paid 10"))
    assert checked.findings == []
    assert any(asked_for in said for said in checked.unknowns)


def test_a_market_is_a_step_until_the_round_has_a_hole():
    market = "market ? mine-2 ? / ? ? ? / - ? ?"
    text = header("spyrium", 2, edition=None) + lines(
        "round 1 | current ?", market, "Ada: ?", market
    )
    assert [str(moment.ref) for moment in judge(text).line_of_play.live()] == [
        *("r1.round", "r1.1", "r1.2", "r1.3", "r1.market")
    ]
    assert judge(text).findings == []


@pytest.mark.parametrize("missing", ["current sell", "market ? mine-2 ? / ? ? ? / ? ? ?"])
def test_a_missing_event_or_market_convicts_nobody(missing):
    body = "round 1 | current sell | market ? mine-2 ? / ? ? ? / ? ? ? | Ada: place a1-b1"
    body += " | Ben: event option 1 | Ada: activate b1 from a1-b1 paid 5"
    judgement = judge(header("spyrium", 2, edition=None) + lines(body.replace(missing, "")))
    assert [(f.rule, f.player, f.doubtful) for f in judgement.findings] == [
        ("spyrium/setup", None, True)
    ]
    assert judgement.verdict == "unfinished"


# The boards after `plays(1)`, in which Ben starts, as he does in round 4.
LAST_BOARDS = lines(
    "board red 6: Ada 6, Ben 5, Cleo 4, Dev 3 | board blue 6: Ben 6, Cleo 7, Dev 8",
    "board green 6: Ada 6, Cleo 7, Dev 5 | board yellow 6: Ada 12, Ben 6, Cleo 7, Dev 11",
)
BEFORE_THE_LAST = "round 3 | score Ada 0, Ben 0, Cleo 0, Dev 0 | round 4"
RESULT = "result Ada 6, Ben 7, Cleo 2, Dev -4"


def test_fourteen_plays_a_photo_and_the_result_are_an_honest_sheet():
    text = divinare(BEFORE_THE_LAST, *plays(1)[:14], "...", LAST_BOARDS, RESULT)
    assert (audit(text).verdict, audit(text).findings) == ("unproven", [])
    assert audit(text).scores == {"Ada": 6, "Ben": 7, "Cleo": 2, "Dev": -4}
    assert found(text.replace("Ben 7,", "Ben 8,")) == [("record/score", False, None)]


def test_the_same_sheet_without_its_dots_is_one_finding_that_asks_for_them():
    first, *others = judge(divinare(BEFORE_THE_LAST, *plays(1)[:14], LAST_BOARDS, RESULT)).findings
    assert (first.player, "`...`" in first.message) == (None, True)
    assert {finding.cause for finding in others} == {0}


def test_a_total_that_rests_on_something_unknown_is_null_and_the_signed_one_counts():
    checked = audit(divinare(BEFORE_THE_LAST, *plays(1)[:23], "Ada: play yellow ?", RESULT))
    assert checked.scores == {"Ada": None, "Ben": 7, "Cleo": 2, "Dev": -4}
    assert (checked.verdict, checked.official["Ada"], checked.winners) == ("unproven", 6, ["Ben"])


def test_a_round_that_ends_in_a_skip_was_played_to_its_end():
    assert audit(divinare("round 4 | Ben: play red 1 | ...")).finished
    assert not audit(divinare("round 4 | ... | Ben: play red 1")).finished


@pytest.mark.parametrize("above", ["", "..."])
def test_a_board_with_more_tokens_moved_than_cards_is_impossible(above):
    text = divinare("round 1", above, "board red 1: Ada 2, Ben 3, Cleo 4, Dev 5")
    assert found(text) == [("record/position", False, None)]


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        ("Ada: play red 1 | Ben: ? | board red 3: Ada 1", "record/position"),
        ("Ada: play red 1 | Ben: ? | board red 1: Ada 2", "record/position"),
        ("Ada: play red 1 | ... | board red 0", "record/position"),
        ("Ada: play red 1 | Ben: ? | turn Dev", "record/position"),
        ("... | board yellow 12 | board green 10 | board red 3", "divinare/deck"),
        ("... | turn Ben | Ada: play red 1", "divinare/turn"),
    ],
)
def test_what_a_hole_did_not_leave_unknown_is_still_checked(body, rule):
    assert [each for each, _, _ in found(divinare("round 1", body))] == [rule]


def test_four_unknown_steps_may_be_gives_or_plays_until_later_lines_tell():
    unknown = "Ada: ? | Ben: ? | Cleo: ? | Dev: ?"
    assert found(divinare("round 1", unknown, *plays(), "round 2")) == []
    assert found(divinare("round 1", unknown, *plays()[4:], "round 2")) == []


def test_a_forgotten_line_is_one_finding_that_accuses_nobody():
    written = [line for n, line in enumerate(plays()) if n != 5]
    first, *others = judge(divinare("round 1", *written, "score Ada 7, Ben 2 | round 2")).findings
    assert (first.rule, first.ref, first.missing) == ("divinare/turn", "r1.6", "Ben")
    assert first.message == "Ben has no step here: a line is missing, or their turn was skipped."
    assert {finding.cause for finding in others} == {0}


def test_two_swapped_plays_are_no_missing_line():
    first, second, *rest = plays()
    assert found(divinare("round 1", second, first, *rest)) == [("divinare/turn", False, None)]


def test_players_listed_from_another_starter_are_said_to_be_so():
    judgement = judge(divinare("round 1", DEALT, GIVEN, *plays(2)[:1], "Dev: play blue 2"))
    assert judgement.starter == 2
    assert sum(finding.cause is None for finding in judgement.findings) == 1
