"""Right, wrong or cannot tell, from a judge's notes. Every figure is worked out from the rules."""

import pytest

import tablelog
from tests.domain.building import lines

SPYRIUM = "game: spyrium\nplayers: Ada, Ben, Cleo, Dev\n"
DIVINARE = "game: divinare\nplayers: Ada, Ben, Cleo, Dev\n"
# mine-2 costs £5, and has a crowd of 2.
LOOK = "round 3 | ... | market ? mine-2 ? / ? ? ? / ? ? ?"
WORKERS = "workers a1-b1 Ada Ben, b1-c1 Cleo, b1-b2 none, ..."
WORKERS_AFTER = "workers a1-b1 Ben, b1-c1 Cleo, b1-b2 none, ..."
BUYS = "Ada: activate b1 from a1-b1"


def audit(*body, header=SPYRIUM):
    return tablelog.audit(tablelog.loads(header + lines(*body)))


def convicts(*body, header=SPYRIUM):
    found = audit(*body, header=header).findings
    return [(f.rule, f.player, f.ref) for f in found if f.is_proven and f.cause is None]


PAYMENT = [("spyrium/payment", "Ada", "r3.1")]


@pytest.mark.parametrize(
    ("owns", "said", "right"),
    [
        ("nothing", "", {7}),
        ("workshop-1 mine-1", "", {4, 7, 9}),
        ("workshop-1 mine-1", "on a new site", {9}),
        ("workshop-1 mine-1", "replacing mine-1", {4}),
        ("workshop-1 mine-1 crane", "on a new site", {7}),
        ("workshop-1 lobbying", "", {5, 6, 7, 8}),
        ("workshop-1 lobbying", "without lobbying", {7, 8}),
        ("workshop-1 lobbying", "on a new site lobbying", {6}),
    ],
)
def test_a_payment_is_wrong_only_if_nothing_unsaid_makes_it_right(owns, said, right):
    look = LOOK, WORKERS, f"holds Ada owns {owns}"
    found = {paid: convicts(*look, f"{BUYS} {said} paid {paid}") for paid in range(12)}
    assert found == {paid: [] if paid in right else PAYMENT for paid in range(12)}


@pytest.mark.parametrize(
    ("after", "right"),
    [
        ("workshop-1 mine-1 mine-2", {9}),
        ("workshop-1 mine-2", {4}),
        ("mine-1 mine-2", {7}),
    ],
)
def test_the_cards_seen_afterwards_tell_where_it_was_built(after, right):
    above, below = (LOOK, WORKERS, "holds Ada owns workshop-1 mine-1"), f"holds Ada owns {after}"
    found = {paid: convicts(*above, f"{BUYS} paid {paid}", below) for paid in range(12)}
    assert found == {paid: [] if paid in right else PAYMENT for paid in range(12)}


@pytest.mark.parametrize(
    ("between", "right"),
    [
        ("", {7}),
        ("Ben: cash a1 from a1-b1", {8}),  # so he had two there
        ("Ben: place a1-b1", {6}),
        ("Ben: ?", {6, 7, 8}),
        ("...", set(range(5, 12))),
    ],
)
def test_workers_seen_afterwards_count_unless_a_hole_can_have_moved_them(between, right):
    def with_paid(paid):
        step = f"{BUYS} paid {paid}"
        return convicts(LOOK, "holds Ada owns nothing", step, between, WORKERS_AFTER)

    assert {paid for paid in range(12) if not with_paid(paid)} == right


def test_one_unknown_step_moves_one_worker():
    def right(*between):
        look = LOOK, "workers a1-b1 Ada Dev Dev, b1-c1 Dev | holds Ada owns nothing"
        return {
            n
            for n in range(12)
            if not convicts(*look, *between, f"Ada: cash b1 from a1-b1 got {n}")
        }

    assert right("Dev: ?") == {2, 3, 4}
    assert right("Cleo: ? | Dev: ?") == {2, 3, 4, 5}


def test_the_other_boards_tell_how_many_cards_the_last_has():
    """Yellow has 24 - 15 cards, and by the edition its 9 bears no mark."""
    boards = "round 1 | board red 4: Ada 4 | board blue 3 | board green 8"
    named = DIVINARE + "edition: estimated-1\n"
    assert [n for n in (6, 7) if convicts(boards, f"score Ada {n}", header=named)] == [7]


def test_a_patent_that_is_not_owned_later_was_not_owned_before():
    notes = LOOK, WORKERS, f"{BUYS} paid 2", "..."
    assert convicts(*notes) == []
    assert convicts(*notes, "holds Ada owns mine-2 mine-1") == PAYMENT


def test_what_is_seen_below_the_result_does_not_count_for_a_step():
    result = "result Ada 50, Ben 40, Cleo 30, Dev 20"
    assert convicts(LOOK, f"{BUYS} paid 9", result, "holds Ada owns palace") == []


def test_in_a_record_without_holes_what_is_unsaid_did_not_happen():
    opening = "round 2 | score Ada 0, Ben 0 | holds Ada money 20, spyrium 2, workers 3, residence 2"
    opening += ", owns workshop-1 | round 3 | current sell | market ? mine-2 ? / ? ? ? / ? ? ?"
    play = "Ada: place a1-b1 | Ben: pass", f"{BUYS} paid 5"
    two = "game: spyrium\nplayers: Ada, Ben\n"
    assert convicts(opening, *play, header=two) == [("spyrium/payment", "Ada", "r3.5")]


@pytest.mark.parametrize(
    ("owns", "right"), [("nothing", {3}), ("commerce", {3, 4, 5})], ids=["plain", "commerce"]
)
def test_a_token_may_have_been_counted_as_another(owns, right):
    look = "round 3 | ... | market ? architect(1,3) ? / ? ? ? / ? ? ?", WORKERS
    notes = *look, f"holds Ada owns {owns}"
    assert {n for n in range(9) if not convicts(*notes, f"{BUYS} token 1 paid {n}")} == right
    assert convicts(*notes, f"{BUYS} token 1 without commerce paid 4") == PAYMENT
    assert convicts(*notes, f"{BUYS} paid 5") == []  # No token is named, and it may be the 3.


def test_a_cash_has_bounds_too():
    def right(*notes):
        return {
            n for n in range(9) if not convicts(LOOK, *notes, f"Ada: cash b1 from a1-b1 got {n}")
        }

    assert right(WORKERS) == {2, 4}
    assert right(WORKERS, "holds Ben owns capitalization") == {2}
    assert right("workers a1-b1 Ada Ben, ...", "holds Ada owns capitalization") == set(range(3, 9))


def test_the_money_before_and_after_tells_what_was_paid():
    notes = LOOK, WORKERS, "holds Ada money 10, owns workshop-1", BUYS
    left = {n for n in range(11) if not convicts(*notes, f"holds Ada money {n}")}
    assert left == {10 - 7, 10 - 8}
    assert convicts(*notes, "holds Ada money 10") == PAYMENT


def test_money_stays_bounded_after_a_sum_that_is_not_written():
    look = (
        "round 3 | ... | market crane mine-2 ? / ? ? ? / ? ? ? | holds Ada money 10, owns nothing"
    )
    others = "Ben: place c2-c3 | Cleo: place c2-c3 | Dev: place c2-c3"
    (finding,) = audit(look, BUYS, others, "Ada: activate a1 from a1-a2 paid 6").findings
    assert finding.message == "Ada needs £6 for this, but has at most £5 to spend."


def test_funds_are_short_at_the_most_favourable_bound():
    (finding,) = audit(LOOK, "holds Ada money 1", BUYS).findings
    assert finding.message == "Ada needs at least £2 for this, but has £1 to spend."
    all_out = "holds Ada workers 3 | workers a1-b1 Ada Ada Ada, ... | Ada: place b1-c1"
    assert convicts(LOOK, all_out) == [("spyrium/funds", "Ada", "r3.1")]


@pytest.mark.parametrize(
    ("notes", "ref"),
    [
        ("Dev: pass | ... | workers a1-b1 Dev, ...", "r2.1"),
        ("holds Dev passed | workers a1-b1 Dev, ...", "r2.workers"),
        ("workers a1-b1 Dev, ... | holds Dev passed", "r2.holds"),
    ],
)
def test_a_worker_seen_after_its_owner_passed_was_left_behind(notes, ref):
    assert convicts("round 2 | ...", notes) == [("spyrium/pass", "Dev", ref)]


@pytest.mark.parametrize(("between", "guilty"), [("", True), ("Ben: ?", True), ("...", False)])
def test_a_token_seen_afterwards_stood_there_unless_its_owner_can_have_moved_it(between, guilty):
    notes = "round 2 | ... | Ada: play red 3", between, "board red 4: Ada 3, Dev 3"
    found = convicts(*notes, header=DIVINARE)
    assert (("divinare/space-taken", "Ada", "r2.1") in found, len(found)) == (guilty, 1)


def test_cannot_tell_names_the_gap_and_leads(cli, write):
    notes = LOOK, "workers a1-b1 Ada Ben, b1-c1 Cleo, ... | holds Ada owns nothing"
    path = write(SPYRIUM + lines(*notes, f"{BUYS} paid 8"))
    (answer,) = cli("audit", path, "--json").json["disputed"]
    assert (answer["ref"], answer["player"], answer["answer"]) == ("r3.1", "Ada", "unknown")
    assert (
        "right if one more worker stood in b1-b2. It turns on who stood in b1-b2."
        in answer["message"]
    )
    said = cli("audit", path).out
    assert ("unfinished. Cannot tell" in " ".join(said.split()), said.count("Not checked")) == (
        True,
        1,
    )
    assert "no fault" not in said.lower()


def test_a_sum_whose_inputs_are_all_known_is_right():
    (answer,) = audit(LOOK, WORKERS, "holds Ada owns lobbying", f"{BUYS} paid 7").disputed
    assert answer.answer == "right"
    assert "price 5, plus 2 for the crowd, makes 7" in answer.message


def test_the_audit_says_what_would_make_a_sum_right():
    checked = audit(LOOK, WORKERS, "holds Ada owns laboratory-1", f"{BUYS} paid 7")
    assert "right if it was built over the laboratory" in checked.unknowns[0]


def test_the_track_never_falls():
    assert convicts("round 3 | score Ada 20 | round 4 | score Ada 19") == [
        ("record/score", "Ada", "r4.score")
    ]


BOARDS = "board red 4: Ada 4 | board blue 5 | board green 7 | board yellow 8"


@pytest.mark.parametrize(
    ("stated", "verdict", "official"),
    [(3, "unfinished", 3), (9, "unfinished", 9), (5, "illegal", None), (10, "illegal", None)],
)
def test_estimated_marks_move_no_running_total_and_excuse_no_impossible_one(
    stated, verdict, official
):
    """An exact hit is 3, 6 or 9, whatever the marks."""
    checked = audit("round 1", BOARDS, f"score Ada {stated}", header=DIVINARE)
    assert (checked.verdict, checked.official["Ada"]) == (verdict, official)


def test_a_total_in_doubt_is_carried_into_later_rounds():
    checked = audit("round 1", BOARDS, "score Ada 6 | round 2", BOARDS, header=DIVINARE)
    assert (checked.scores["Ada"], checked.official["Ada"]) == (3 + 3, 6 + 3)


def test_a_round_on_trust_cannot_give_more_than_four_tokens_can():
    def with_gain(points):
        return convicts(
            f"round 1 | score Ada 4 | round 2 | score Ada {4 + points}", header=DIVINARE
        )

    assert [points for points in (-13, -12, 36, 37) if with_gain(points)] == [-13, 37]


def test_an_end_total_does_not_rest_on_cards_that_no_line_names():
    stock = "holds Ada money 3, spyrium 1, workers 4, residence 3"
    checked = audit("round 6", stock, "score Ada 41 | result Ada 53, Ben 1, Cleo 2, Dev 3")
    assert (checked.findings, checked.official["Ada"]) == ([], 53)


def test_a_round_with_no_line_at_all_is_unknown_and_no_fault():
    notes = "round 1 | score Ada 4, Ben 0, Cleo 0, Dev 0 | round 3", BOARDS, "score Ada 15"
    checked = audit(*notes, "result Ada 20, Ben 6, Cleo 3, Dev 2", header=DIVINARE)
    assert (checked.verdict, checked.official["Ada"]) == ("unproven", 20)


def test_a_forgotten_skip_convicts_no_honest_buyer():
    notes = LOOK.replace("... | ", ""), WORKERS, "holds Ada owns laboratory-1"
    assert convicts(*notes, f"{BUYS} paid 7") == []
    assert "at least £7 is due" in audit(*notes, f"{BUYS} paid 6").findings[-1].message


def test_a_patent_that_counts_the_residence_scores_at_least_its_first_space():
    def wrong(total):
        notes = "round 6 | holds Ada owns palace lobbying | score Ada 50"
        return bool(convicts(notes, f"result Ada {total}, Ben 1, Cleo 2, Dev 3"))

    assert [total for total in range(60, 72) if not wrong(total)] == list(range(64, 70))


# Worth 7 to Ada and 3 to each of the others.
ALL_BOARDS = (
    "... | board red 4: Ada 4, Ben 3, Dev 5 | board blue 5: Ada 6, Ben 5, Cleo 7 | "
    "board green 8: Ben 6, Cleo 8, Dev 9 | board yellow 7: Ada 7, Cleo 8"
)
FIRST, SECOND = "score Ada 4, Ben 6, Cleo 3, Dev 2", "score Ada 11, Ben 9, Cleo 6, Dev 5"
SIGNED = "result Ada 18, Ben 20, Cleo 12, Dev 10"


@pytest.mark.parametrize("later_rounds", ["", "| round 3 | ... | round 4 | ..."])
def test_a_score_line_below_the_result_does_not_take_its_place(later_rounds):
    body = f"round 1 | {FIRST} | round 2 | {ALL_BOARDS} {later_rounds}", SIGNED, SECOND
    assert audit(*body, header=DIVINARE).official == {"Ada": 18, "Ben": 20, "Cleo": 12, "Dev": 10}
    assert convicts(*body, header=DIVINARE) == []


def test_an_earlier_rounds_track_below_the_result_convicts_nobody():
    body = "round 3 | ...", SIGNED, SECOND, "holds Ada owns nothing"
    assert convicts(*body) == []
    assert "may belong to round 3 or to round 6" in audit(*body).findings[0].message


@pytest.mark.parametrize(
    "below",
    [f"{ALL_BOARDS} | {SECOND}", SECOND, f"{ALL_BOARDS} | {SECOND.replace('Ada 11', 'Ada 12')}"],
)
@pytest.mark.parametrize("first_round", ["round 1", "round 1 | ..."])
def test_a_forgotten_round_line_convicts_nobody(first_round, below):
    found = audit(first_round, FIRST, below, header=DIVINARE)
    assert found.verdict == "unproven"
    assert "begins round 2 seems to be missing" in found.findings[0].message
    assert not any(finding.is_proven for finding in found.findings)


def test_boards_seen_below_a_wrong_score_are_no_sign_of_another_round():
    boards, wrong = ALL_BOARDS.removeprefix("... | "), SECOND.replace("Ada 11", "Ada 41")
    found = convicts(f"round 1 | {FIRST} | round 2 | ...", wrong, boards, header=DIVINARE)
    assert found == [("record/score", "Ada", "r2.score")]


def test_no_line_is_missing_where_every_turn_is_counted():
    turns = "Ada: play green 7 | Ben: ? | Cleo: ? | Dev: ? | Ada: play green 7"
    found = convicts("round 3 | ...", turns, header=DIVINARE)
    assert found == [("divinare/must-move", "Ada", "r3.5")]


@pytest.mark.parametrize("between", ["...", "Cleo: ? | Dev: ? | Ada: ?"])
def test_the_only_copy_of_a_building_is_used_once_whatever_a_hole_hides(between):
    use = "Ben: use laboratory-1"
    assert [rule for rule, *_ in convicts("round 2 | ...", use, between, use)] == [
        "spyrium/building-used"
    ]
    # By round 4 taylorism has been dealt.
    assert convicts("round 4 | ...", use, between, use) == []


def test_a_second_use_is_not_called_right_if_it_needs_a_second_copy():
    use, owns = "Ben: use mine-1", "holds Ben owns mine-1"
    first, *_ = audit("round 2 | ...", owns, use, "...", use, owns).disputed
    assert (first.ref, first.answer) == ("r2.2", "unknown")
    assert "a second copy" in first.message


@pytest.mark.parametrize(
    ("look", "building"), [("holds Ada owns laboratory-1", "laboratory-1"), ("...", "laboratory-2")]
)
def test_a_building_that_lies_elsewhere_cannot_be_used(look, building):
    assert convicts("round 2 | ...", look, f"Ben: use {building}") == [
        ("spyrium/building", "Ben", "r2.1")
    ]


def test_a_patent_seen_later_with_another_player_was_not_the_cashers():
    cash = "round 2 | ... | workers a1-b1 Ada Ben, a1-a2 Cleo | Ada: cash a1 from a1-b1 got 4"
    assert convicts(cash) == []
    assert convicts(cash, "... | holds Ben owns capitalization") == [
        ("spyrium/payment", "Ada", "r2.1")
    ]


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_taken_space_is_a_fault_whoever_started_the_round(number):
    found = convicts(f"round {number} | ... | Ada: play red 4 | Ben: play red 4", header=DIVINARE)
    assert found == [("divinare/space-taken", "Ben", f"r{number}.2")]


@pytest.mark.parametrize("laps", [1, 2])
def test_a_player_whom_the_notes_pass_over_is_not_convicted_of_acting_after_a_pass(laps):
    body = "round 3 | ... | Ada: ?", *["Cleo: ? | Dev: ? | Ada: ?"] * laps, "Ben: use workshop-1"
    (finding,) = audit(*body).findings
    assert (finding.missing, finding.accused) == ("Ben", None)
    assert "Ben has no step before r3.2" in finding.message


def test_the_last_player_may_have_a_step_missing_before_their_pass():
    market = "market ? ? ? / ? ? ? / ? ? ?"
    body = "round 1 | current ? | future ?", market, "Ada: place a1-b1 | Ben: pass | Ada: pass"
    (finding,) = audit(*body, header="game: spyrium\nplayers: Ada, Ben\n").findings
    assert (finding.rule, finding.missing) == ("spyrium/pass", "Ada")


def test_a_written_pass_is_not_put_down_to_a_missing_line():
    body = "round 3 | ... | Ben: pass | Cleo: ? | Dev: ? | Ada: ? | Cleo: ? | Ben: use workshop-1"
    assert convicts(body) == [("spyrium/turn", "Ben", "r3.6")]


def test_a_used_building_that_no_line_names_may_have_been_built_over():
    others = "Ben: ? | Cleo: ? | Dev: ?"
    turns = "Ada: use mine-2", others, f"{BUYS} paid 4", "holds Ada owns mine-2", others
    assert convicts(LOOK, *turns, "Ada: use mine-2") == []


def test_a_note_does_not_say_which_of_two_copies_was_built_over():
    others, owns = "Ben: ? | Cleo: ? | Dev: ?", "holds Ada owns mine-2 mine-2 taylorism"
    look = "round 5 | ... | market ? mine-3 ? / ? ? ? / ? ? ?", owns
    turns = "Ada: use mine-2", others, f"{BUYS} replacing mine-2", others
    assert convicts(*look, *turns, "Ada: use mine-2 taylorism") == []
