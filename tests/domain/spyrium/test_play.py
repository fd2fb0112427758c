"""Legal Spyrium: rounds, the crowd, sites, the residence, bonuses, moves and stated positions."""

import pytest

from tests.domain.building import (
    header,
    holds,
    judge_as_marked,
    legal_moves,
    lines,
    market,
    pick,
    spyrium,
)

PLACE = "Ada: place a1-b1"
TAKE = "Ada: activate a1 from a1-b1"


def ada(text, *parts):
    return list(pick(judge_as_marked(text), [f"Ada.{part}" for part in parts]).values())


def test_a_player_starts_with_the_published_stock_and_draws_income():
    parts = ("money", "spyrium", "workers", "available", "points", "residence")
    assert ada(header("spyrium", 5, "round 1"), *parts) == [8 + 2, 2, 3, 3, 0, 2]


def test_the_start_moves_clockwise():
    texts = [header("spyrium", 4, f"round {number}") for number in range(1, 7)]
    starts = [pick(judge_as_marked(text), ["start"])["start"] for text in texts]
    assert starts == ["Ada", "Ben", "Cleo", "Dev", "Ada", "Ben"]


def test_a_new_round_pays_the_residence_and_readies_everything():
    steps = "Ada: event | Ada: choose advance | Ada: use mine-1 | Ada: pass | round 4"
    text = spyrium(steps, event="estate", residence=5, owns="mine-1")
    parts = ("money", "available", "buildings", "event_used", "phase", "passed")
    assert ada(text, *parts) == [10 + 5 + 7, 3, "mine-1", False, 1, False]


def test_the_crowd_is_every_other_worker_in_the_four_gaps_around_a_card():
    placed = "Ada: place b1-b2 | Ben: place a2-b2 | Ada: place b2-c2 | Ben: place b2-b3"
    text = spyrium(placed, "Ada: place a1-b1 | Ben: place b2-b3 | Ada: cash b2 from b1-b2")
    assert ada(text, "money", "available") == [12 + 4, 0]


def test_a_character_stays_and_a_building_leaves_the_market():
    for card, left in [("adviser", True), ("workshop-1", False), ("crane", False)]:
        slot = pick(judge_as_marked(spyrium(PLACE, TAKE, card=card)), ["market.a1"])["market.a1"]
        assert (slot is not None) == left


@pytest.mark.parametrize(
    ("card", "site", "crowd", "by_default", "off_the_crowd_too"),
    [
        ("laboratory-1", "", 0, 4 + 3, 4 + 3),
        ("laboratory-1", "replacing mine-2", 1, 4 + 1, 4 + 1),
        ("laboratory-1", "replacing university-1", 1, 1 + 1, 1 + 1),
        ("laboratory-1", "replacing workshop-1", 0, 1, 1),
        ("mine-1(1)", "replacing mine-2", 0, 0, 0),
        ("mine-1(1)", "replacing mine-2", 2, 0 + 2, 1),
        ("mine-1(1)", "replacing mine-2 lobbying", 2, 0, 0),
    ],
)
def test_a_site_costs_a_pound_a_building_and_a_shared_symbol_saves_three(
    card, site, crowd, by_default, off_the_crowd_too
):
    steps = [PLACE] * (crowd + 1) + [f"{TAKE} {site}"]
    owns = "mine-2 university-1 workshop-1 lobbying"
    for option, cost in [("", by_default), ("discount = price-and-crowd", off_the_crowd_too)]:
        assert ada(spyrium(*steps, card=card, owns=owns, option=option), "money") == [12 - cost]


def test_two_buildings_without_symbols_share_none():
    steps = (PLACE, f"{TAKE} replacing neighbourhood | Ada: pass")
    text = spyrium(*steps, card="palace", deck="C", owns="neighbourhood")
    assert ada(text, "money", "points") == [12 - 9, 12]


@pytest.mark.parametrize(("which", "left"), [("", "mine-1"), ("unused", "mine-1*")])
def test_of_two_copies_the_used_one_is_replaced_unless_the_line_says_otherwise(which, left):
    steps = (PLACE, f"Ada: use mine-1 | {TAKE} replacing mine-1 {which}")
    text = spyrium(*steps, card="workshop-1", owns="mine-1 mine-1")
    assert ada(text, "buildings") == [f"{left} workshop-1"]


@pytest.mark.parametrize(("value", "next_value"), [(2, 3), (3, 4), (4, 5), (5, 7)])
def test_a_residence_effect_advances_one_space_or_scores_the_present_one(value, next_value):
    for choice, expected in [("advance", [next_value, 0]), ("score", [value, value])]:
        text = spyrium(f"Ada: event | Ada: choose {choice}", event="estate", residence=value)
        assert ada(text, "residence", "points") == expected


@pytest.mark.parametrize(
    ("position", "choice", "money", "workers"),
    [
        ({"points": 4}, "", 12, 3),
        ({"points": 5}, "worker", 12, 4),
        ({"points": 5}, "money", 17, 3),
        ({"points": 5, "workers": 7}, "worker", 12, 7),
        ({"points": 16, "bonus": "worker"}, "", 12, 3),
        ({"points": 17, "bonus": "worker"}, "", 17, 3),
        ({"points": 17, "bonus": "money"}, "", 12, 4),
        ({"points": 20, "bonus": "money"}, "", 12, 3),
    ],
    ids=str,
)
def test_eight_points_bring_a_choice_and_twenty_the_other(position, choice, money, workers):
    steps = ("Ada: event option 3", choice and f"Ada: choose {choice}")
    text = spyrium(*steps, event="windfall(3)", **position)
    assert ada(text, "money", "workers", "available") == [money, workers, workers]


def test_passing_both_bonuses_at_once_is_one_choice_and_then_the_other():
    steps = (PLACE, TAKE, "Ada: use factory-2 option 2 | Ada: choose worker")
    text = spyrium(*steps, card="factory-2", deck="C", points=5)
    assert ada(text, "points", "money", "workers", "available") == [20, 12 - 8 + 5, 4, 1]


def test_the_residence_is_chosen_before_the_bonus_that_it_brings():
    text = spyrium("Ada: event | Ada: choose score | Ada: choose money", event="estate", points=6)
    assert ada(text, "points", "money") == [8, 17]


def test_no_bonus_applies_in_the_final_scoring():
    held = {"owns": "capitalization luxury-home", "money": 2, "points": 16, "bonus": "worker"}
    assert ada(spyrium("Ada: pass", card="palace", deck="C", **held), "points") == [16 + 6 + 2]


def test_moves_are_listed_in_their_canonical_forms():
    steps = "Ada: place a1-a2 | Ben: place a1-b1 | Ada: use mine-1 | Ben: event option 1"
    text = spyrium(steps, card="miner(2)", owns="mine-1 lobbying taylorism", spyrium=0)
    assert legal_moves(text) == [
        "activate a1 miner from a1-a2 token 2",
        "activate a1 miner from a1-a2 token 2 lobbying",
        "activate a2 apprentice from a1-a2",
        "cash a1 from a1-a2",
        "cash a2 from a1-a2",
        "event option 1",
        "use mine-1 taylorism",
    ]


def test_a_game_from_a_stated_position_is_scored_but_unproven():
    judgement = judge_as_marked(spyrium("Ada: pass", card="palace", deck="C", points=3))
    assert (judgement.verdict, judgement.winners) == ("unproven", ["Ada"])


def last_round(*stated, steps="Ben: pass | Ada: pass"):
    opening = f"round 6 | current sell | {market('palace', 'C')}"
    return judge_as_marked(header("spyrium", 2) + lines(*stated, opening, steps))


def test_owns_left_out_of_a_later_holds_line_means_unchanged():
    fourth = ("round 4 | score Ada 1, Ben 1", holds("Ada", owns="luxury-home"), holds("Ben"))
    fifth = ("round 5 | score Ada 2, Ben 3", holds("Ada"), holds("Ben"))
    assert last_round(*fourth, *fifth).scores == {"Ada": 2 + 6, "Ben": 3}


def test_without_a_holds_line_nothing_is_guessed_and_nobody_is_convicted():
    steps = "Ben: use factory-1 option 2 | Ada: pass | Ben: pass"
    judgement = last_round("round 5 | score Ada 2, Ben 3", holds("Ada"), steps=steps)
    assert judgement.scores == {"Ada": 2, "Ben": None}
    assert (judgement.verdict, judgement.winners) == ("unproven", [])
    assert any("holds Ben spyrium N" in unknown for unknown in judgement.unknowns)


@pytest.mark.parametrize(("owns", "total"), [({}, None), ({"owns": "factory-1"}, 30 + 6 + 5)])
def test_after_play_from_an_unknown_position_only_owns_tells_the_buildings(owns, total):
    fifth = f"round 5 | current fame | {market('adviser', 'B')} | Ada: pass | Ben: pass"
    stated = ("score Ada 30, Ben 30", holds("Ben", **owns))
    steps = "Ben: use factory-1 option 1 | Ada: pass | Ben: pass"
    assert last_round(fifth, *stated, steps=steps).scores["Ben"] == total


def test_an_unknown_residence_may_be_the_last_so_a_bonus_may_follow_at_once():
    steps = "Ada: event | Ada: choose money | Ben: pass"
    text = header("spyrium", 2, "round 3 | current estate", market("crane"), steps)
    assert judge_as_marked(text).verdict == "unfinished"


def test_a_second_bonus_that_the_record_cannot_tell_leaves_the_stock_unknown():
    text = spyrium("Ada: event option 3", event="windfall(3)", points=17)
    assert ada(text, "points", "money", "workers") == [20, None, None]
