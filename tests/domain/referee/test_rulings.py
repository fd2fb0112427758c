"""What each kind of ruling does to the findings, the line of play and the official result."""

import pytest

from tablelog.domain.errors import UnreadableError
from tests.domain.building import custom_header, edition_data, judge, lines, spyrium

# A game short enough to read: one round, with one card each, and no exchange.
_SHORT = edition_data("divinare", players__2__rounds=1, players__2__hand=1)
_HEADER = custom_header(_SHORT, 2) + lines("round 1 | Ada: dealt red | Ben: dealt red")
# The count is 2. Space 2 has a ring (+6), space 1 a dot (+3); 3 gives +1 and 4 gives -1.
CLEAN = "Ada: play red 2 | Ben: play red 3"
FAULTY = "Ada: play red 2 | Ben: play red 2"


def game(*body):
    ruled = (
        f"{line} by Kim: so decided" if line.startswith("ruling") else line
        for line in lines(*body).splitlines()
    )
    return _HEADER + lines(*ruled)


def dealt_with(judgement):
    return [(f.rule.partition("/")[2], f.ref, f.ruling) for f in judgement.findings]


def result(judgement):
    return judgement.verdict, list(judgement.official.values()), judgement.winners


@pytest.mark.parametrize(
    ("body", "verdict", "official", "winners"),
    [
        (CLEAN, "legal", [6, 1], ["Ada"]),
        (FAULTY, "illegal", [6, 6], ["Ada", "Ben"]),
        (f"{CLEAN} | claim by Ben: no | ruling rejected", "legal", [6, 1], ["Ada"]),
        (f"{FAULTY} | ruling rejected", "illegal", [6, 6], ["Ada", "Ben"]),
        (f"{FAULTY} | ruling stands r1.4", "ruled", [6, 6], ["Ada", "Ben"]),
        (f"{FAULTY} | ruling stands r1.3", "illegal", [6, 6], ["Ada", "Ben"]),
        (f"{FAULTY} | ruling warn Ben for r1.4", "ruled", [6, 6], ["Ada", "Ben"]),
        (f"{FAULTY} | ruling adjust Ben -3", "illegal", [6, 3], ["Ada"]),
        (f"{FAULTY} | ruling adjust Ben -3 for r1.4", "ruled", [6, 3], ["Ada"]),
        (f"{CLEAN} | ruling adjust Ben +2 | ruling adjust Ben +4", "legal", [6, 7], ["Ben"]),
        (f"{CLEAN} | ruling forfeit Ada", "legal", [6, 1], ["Ben"]),
        ("Ada: play red 2 | ruling forfeit Ada | Ben: play red 3", "legal", [6, 1], ["Ben"]),
        ("Ada: play red 2 | ruling forfeit Ada", "unfinished", [0, 0], []),
        (f"{FAULTY} | ruling rewind r1.4", "unfinished", [0, 0], []),
        (f"{FAULTY} | ruling rewind r1.4 | Ben: play red 1", "ruled", [6, 3], ["Ada"]),
        (f'{FAULTY} | ruling replace r1.3 with "Ada: play red 4"', "ruled", [-1, 6], ["Ben"]),
        (f"{CLEAN} | Ben: play red 3 | ruling strike r1.5", "ruled", [6, 1], ["Ada"]),
        ('Ben: play red 3 | ruling insert "Ada: play red 1" before r1.3', "ruled", [3, 1], ["Ada"]),
        ("Ada: play red 1 | ruling close", "legal", [0, 0], ["Ada", "Ben"]),
        (f"{FAULTY} | result Ada 1, Ben 2 | ruling signed", "ruled", [1, 2], ["Ben"]),
        (f"{FAULTY} | ruling assign main", "ruled", [6, 6], ["Ada", "Ben"]),
        (f"{FAULTY} | ruling void", "ruled", [], []),
        (f"{FAULTY} | ruling void | ruling overturn 1", "illegal", [6, 6], ["Ada", "Ben"]),
        (f"{CLEAN} | ruling adjust Ben +9 | ruling overturn 1", "legal", [6, 1], ["Ada"]),
        (f"{CLEAN} | ruling strike r1.4 | ruling overturn 1", "legal", [6, 1], ["Ada"]),
        (f"{CLEAN} | ruling rewind r1.3 | ruling overturn 1", "legal", [6, 1], ["Ada"]),
        (f"{FAULTY} | ruling void | ruling overturn 1 | ruling overturn 2", "ruled", [], []),
    ],
    ids=lambda value: (
        value.replace(CLEAN, "clean").replace(FAULTY, "faulty") if isinstance(value, str) else ""
    ),
)
def test_each_kind_of_ruling_has_its_effect_on_the_result(body, verdict, official, winners):
    assert result(judge(game(body))) == (verdict, official, winners)


def test_recomputed_signed_and_official_results_are_kept_apart():
    judgement = judge(game(CLEAN, "ruling adjust Ada -6 | result Ada 6, Ben 1"))
    assert judgement.findings == []
    assert judgement.scores == judgement.declared == {"Ada": 6, "Ben": 1}
    assert (judgement.official, judgement.places) == ({"Ada": 0, "Ben": 1}, {"Ada": 2, "Ben": 1})


def test_a_ruling_deals_with_the_knock_ons_of_what_it_names():
    judgement = judge(game(CLEAN, "score Ada 7 | result Ada 7, Ben 2 | ruling stands r1.score"))
    assert dealt_with(judgement) == [
        ("score", "r1.score", 1),
        ("score", "result", 1),
        ("score", "result", None),
    ]
    assert [(f.step, f.cause) for f in judgement.findings[:2]] == [("r1.4", None), ("r1.4", 0)]


def test_a_rewind_withdraws_declarations_too_and_no_number_is_used_twice():
    judgement = judge(game(FAULTY, "result Ada 0, Ben 6 | ruling rewind r1.3", FAULTY))
    assert dealt_with(judgement) == [
        ("space-taken", "r1.4", 1),
        ("score", "result", 1),
        ("space-taken", "r1.6", None),
    ]
    assert judgement.declared is None


def test_a_correction_works_backwards_from_below_the_result_and_the_faults_stay_listed():
    correction = 'ruling replace r1.4 with "Ben: play red 3"'
    judgement = judge(game(FAULTY, "result Ada 6, Ben 1", correction))
    assert dealt_with(judgement) == [("space-taken", "r1.4", 1), ("score", "result", 1)]
    assert result(judgement) == ("ruled", [6, 1], ["Ada"])


def test_an_inserted_step_takes_a_letter_and_moves_no_number():
    judgement = judge(game('Ben: play red 3 | ruling insert "Ada: play red 1" before r1.3'))
    assert [str(step.ref) for step in judgement.line_of_play.steps()] == [
        "r1.1",
        "r1.2",
        "r1.2a",
        "r1.3",
    ]


@pytest.mark.parametrize("earlier", ["ruling warn Ben", "ruling stands r1.4", "ruling assign main"])
@pytest.mark.parametrize("naming", ["", "for r1.4"])
def test_an_illegal_replacement_is_a_new_finding_that_needs_a_ruling_of_its_own(earlier, naming):
    body = (FAULTY, earlier, f'ruling replace r1.4 with "Ben: play red 7" {naming}')
    assert dealt_with(judge(game(*body))) == [
        ("space-taken", "r1.4", 2),
        ("no-such-space", "r1.4", None),
    ]
    assert judge(game(*body, "ruling stands r1.4")).verdict == "ruled"


def test_a_ruling_does_not_cover_a_fault_that_a_later_correction_brings_about():
    correction = 'ruling replace r1.4 with "Ben: play red 4"'
    judgement = judge(game(CLEAN, "result Ada 7, Ben 1 | ruling stands result", correction))
    assert [(f.player, f.ruling) for f in judgement.findings] == [("Ada", 1), ("Ben", None)]


@pytest.mark.parametrize("kind", ["close", "signed", "void"])
def test_a_final_ruling_deals_with_what_is_above_it_and_nothing_is_played_below(kind):
    body = f"Ben: play red 1 | result Ada 0, Ben 0 | ruling {kind} | Ada: play red 2"
    assert dealt_with(judge(game(body))) == [("turn", "r1.3", 1), ("round", "r1.4", None)]


@pytest.mark.parametrize("kind", ["close", "assign on"])
def test_a_branch_may_play_on_from_where_a_ruling_ended_the_game(kind):
    text = game(f"Ada: play red 2 | ruling {kind} | branch on before r1.4 | Ben: play red 3")
    assert result(judge(text, "on")) == ("legal", [6, 1], ["Ada"])
    assert judge(text).verdict == "legal"


def test_closing_a_game_of_spyrium_adds_the_end_scoring():
    text = spyrium("Ada: use workshop-1", owns="workshop-1 lobbying") + "ruling close by Kim: time"
    assert result(judge(text)) == ("unproven", [3 + 2 + 2, 0], ["Ada"])


BRANCHES = (
    "branch high before r1.3 | Ada: play red 4 | Ben: play red 2",
    "branch low before r1.4 | Ben: play red 3",
    "branch short before r1.3 | Ada: play red 4",
    "branch bad before r1.4 | Ben: play red 7",
)


def test_a_ruling_below_a_branch_belongs_to_the_game_and_may_assign_it():
    judgement = judge(game(FAULTY, *BRANCHES, "ruling assign high"))
    assert result(judgement) == ("ruled", [-1, 6], ["Ben"])
    assert judgement.scores == {"Ada": 6, "Ben": 6}


def test_a_weighted_ruling_gives_outcomes_in_place_of_a_result():
    judgement = judge(game(FAULTY, "ruling assign 40% high, 60% low", *BRANCHES))
    assert (judgement.official, judgement.places, judgement.winners) == ({}, {}, [])
    assert [outcome.as_json() for outcome in judgement.outcomes] == [
        {"weight": 0.4, "scores": {"Ada": -1, "Ben": 6}, "places": {"Ada": 2, "Ben": 1}},
        {"weight": 0.6, "scores": {"Ada": 6, "Ben": 1}, "places": {"Ada": 1, "Ben": 2}},
    ]


def test_a_branch_follows_its_parents_corrections_up_to_the_fork():
    text = game(FAULTY, *BRANCHES, 'ruling replace r1.3 with "Ada: play red 1"')
    assert judge(text, "low").scores == {"Ada": 3, "Ben": 1}
    assert judge(text, "high").scores == {"Ada": -1, "Ben": 6}


@pytest.mark.parametrize(
    ("rulings", "says"),
    [
        ("ruling stands r1.9", "there is no r1.9"),
        ("ruling warn Ben for r1.score", "there is no r1.score"),
        ("ruling overturn 1", "no ruling 1 above"),
        ("ruling rewind r1.4 | Ben: play red 3 | ruling overturn 1", "play went on"),
        ("ruling rewind r1.3 | ruling strike r1.4", "withdrawn by ruling 1"),
        ("ruling signed", "no result line"),
        ("ruling adjust Ben 2", r"as \+2 or -2"),
        ("ruling assign short", "not played to the end"),
        ("ruling assign bad", "fault of its own"),
        ("ruling assign hihg", "did you mean 'high'"),
        ("ruling assign 40% high, 50% low", "add up to 90%"),
        ('ruling replace r1.4 with "Ben: play rde 3"', "did you mean 'red'"),
    ],
)
def test_a_ruling_that_cannot_be_carried_out_is_refused(rulings, says):
    with pytest.raises(UnreadableError, match=says):
        judge(game(FAULTY, rulings, *BRANCHES))
