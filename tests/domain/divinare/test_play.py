"""Legal Divinare: exchanges, moves, scoring, options, and rounds that a record only sums up."""

import pytest

from tests.domain.building import (
    DEALT,
    GIVEN,
    NAMES,
    ROUND_POINTS,
    divinare,
    judge,
    judge_as_marked,
    legal_moves,
    plays,
    state,
)

FULL = {"red": 6, "blue": 8, "green": 10, "yellow": 12}


def boards(colour, count, tokens):
    """A round known from its boards, with tokens on one of them only."""
    stated, left = [f"board {colour} {count}: {tokens}"], 24 - count
    for other in [name for name in FULL if name != colour]:
        stated.append(f"board {other} {min(left, FULL[other])}")
        left -= min(left, FULL[other])
    return " | ".join(["round 1", *stated])


def test_gifts_go_to_the_right_and_arrive_only_when_all_have_chosen():
    three = "Cleo: give red blue green | Ada: give yellow yellow red | Dev: give green green blue"
    waiting = state(divinare("round 1", DEALT, three))
    assert waiting["to_move"] == ["Ben"]
    assert waiting["players"]["Dev"]["hand"] == ["red", "yellow", "yellow"]
    after = state(divinare("round 1", DEALT, three, "Ben: give green green yellow"))["players"]
    assert after["Dev"]["hand"] == ["red", "red", "yellow", "yellow", "yellow", "yellow"]
    assert after["Ada"]["received"] == ["green", "green", "yellow"]


@pytest.mark.parametrize(
    ("seats", "exchanges"), [(4, {0: 3, 8: 2, 16: 1}), (3, {0: 4, 12: 2, 18: 1})]
)
def test_exchanges_open_at_the_hand_sizes_of_the_table(seats, exchanges):
    moves = [f"{NAMES[n % seats]}:{line.partition(':')[2]}" for n, line in enumerate(plays())]
    due = {n: state(divinare("round 1", *moves[:n], seats=seats))["to_give"] for n in range(24)}
    assert {played: cards for played, cards in due.items() if cards} == exchanges


def test_a_token_must_go_to_a_free_number_or_from_a_number_to_the_centre():
    reds = "Ada: dealt red red red red red red | Ada: give ? ? ? | Ben: give blue blue blue"
    turn = "Ada: play red 2 | Ben: play blue 2 | Cleo: play blue 3 | Dev: play green 3"
    assert legal_moves(divinare("round 1", reds, turn)) == [
        *(f"play blue {space}" for space in (4, 5, 6, 7, 8)),
        *(f"play red {space}" for space in (1, 3, 4, 5, 6, "centre")),
    ]


def test_the_centre_holds_any_number_of_tokens():
    text = divinare("round 1", *plays()[:4], "Ada: play red centre | Ben: play red centre")
    assert judge(text).findings == []


@pytest.mark.parametrize(
    ("colour", "count", "space", "as_tokens", "as_points"),
    [
        ("green", 6, 6, 3, 3),
        ("green", 6, 5, 1, 1),
        ("green", 6, 7, 1, 1),
        ("green", 6, 8, -1, -1),
        ("green", 4, 4, 6, 4),
        ("green", 5, 4, 2, 2),
        ("green", 6, 4, -2, -2),
        ("green", 10, 10, 9, 5),
        ("green", 9, 10, 3, 3),
        ("green", 8, 10, -3, -3),
        ("red", 1, 1, 9, 5),
        ("blue", 8, 8, 6, 4),
        ("yellow", 4, 5, 2, 2),
    ],
)
def test_a_token_scores_by_its_distance_and_its_mark(colour, count, space, as_tokens, as_points):
    body = boards(colour, count, f"Ada {space}")
    for option, points in [("", as_tokens), ("bonus = points", as_points)]:
        judgement = judge_as_marked(divinare(body, option=option))
        assert judgement.scores == {"Ada": points, "Ben": 0, "Cleo": 0, "Dev": 0}


@pytest.mark.parametrize(
    ("option", "count", "tokens", "points"),
    [
        ("", 3, "Ada 4, Ben 8", [0, 0]),
        ("", 4, "Ada 4, Ben 8", [9, -1]),
        ("", 5, "Ada 6, Ben 8", [1, -1]),
        ("minimum = lowest-token", 5, "Ada 6, Ben 8", [0, 0]),
        ("minimum = lowest-token", 6, "Ada 6, Ben 8", [3, -1]),
    ],
)
def test_a_board_below_its_minimum_scores_for_nobody(option, count, tokens, points):
    judgement = judge_as_marked(divinare(boards("yellow", count, tokens), option=option))
    assert list(judgement.scores.values())[:2] == points


@pytest.mark.parametrize(
    ("seats", "option", "starts"),
    [
        (4, "", "Ada Dev Cleo Ben"),
        (4, "next-start = left", "Ada Ben Cleo Dev"),
        (3, "", "Ada Cleo Ben"),
        (3, "next-start = left", "Ada Ben Cleo"),
    ],
)
def test_the_start_follows_from_the_rounds_number(seats, option, starts):
    texts = [divinare(f"round {n + 1}", seats=seats, option=option) for n in range(seats)]
    assert [state(text)["start"] for text in texts] == starts.split()


def test_a_game_without_hands_is_scored_and_unproven_and_its_ties_are_shared():
    rounds = [line for n in range(4) for line in (f"round {n + 1}", *plays(start=-n))]
    judgement = judge_as_marked(divinare(*rounds))
    assert judgement.scores == dict.fromkeys(NAMES[:4], sum(ROUND_POINTS))
    assert (judgement.verdict, judgement.winners) == ("unproven", list(NAMES[:4]))


def test_a_game_with_every_card_written_down_is_legal():
    text = []
    for number in range(4):
        text += [f"round {number + 1}", DEALT, GIVEN]
        order = [NAMES[(place - number) % 4] for place in range(4)]
        turns = ["red 1", "blue 2", "green 3", "green 7", "yellow 4", "yellow 8"]
        for turn, (colour, space) in enumerate(map(str.split, turns)):
            gift = {2: "green yellow", 4: "yellow"}.get(turn)
            text += [f"{name}: give {gift}" for name in order if gift]
            text += [f"{name}: play {colour} {int(space) + n}" for n, name in enumerate(order)]
    # Counts 4, 4, 8, 8. Red 1-4: -3 -2 1 3. Blue 2-5: -3 2 3 1. Green 7-10: 1 3 2 -3.
    # Yellow 8-11: 3 1 -1 -2. Everyone has each place once: -1 + 3 + 3 + 1.
    judgement = judge_as_marked(divinare(*text, "result Ada 6, Ben 6, Cleo 6, Dev 6"))
    assert judgement.verdict == "legal"


def test_a_round_taken_on_trust_gives_the_totals_that_the_next_starts_from():
    text = divinare("round 3 | score Ada 10, Ben 20, Cleo 30, Dev -5 | round 4", *plays(start=1))
    judgement = judge_as_marked(text)
    assert judgement.scores == {"Ada": 10 + 6, "Ben": 20 + 7, "Cleo": 30 + 2, "Dev": -5 - 4}
    assert (judgement.verdict, judgement.winners) == ("unproven", ["Cleo"])


def test_a_late_start_knows_no_totals_and_so_no_winner():
    judgement = judge_as_marked(divinare("round 4", *plays(start=1)))
    assert judgement.scores == dict.fromkeys(NAMES[:4])
    assert (judgement.verdict, judgement.winners) == ("unproven", [])


def test_three_boards_are_not_enough_to_score_a_round():
    text = divinare("round 1 | board red 6: Ada 6 | board blue 6 | board green 6 | round 2")
    assert judge_as_marked(text).scores == dict.fromkeys(NAMES[:4])


def test_the_score_line_of_a_round_known_from_its_boards_is_checked():
    text = divinare(boards("green", 6, "Ada 6"), "score Ada 4 # !score@Ada")
    assert judge_as_marked(text).scores["Ada"] == 3


def test_a_bare_result_is_a_finished_and_unproven_game():
    judgement = judge_as_marked(divinare("result Ada 3, Ben 9, Cleo 3, Dev -2"))
    assert judgement.verdict == "unproven"
    assert judgement.places == {"Ada": 2, "Ben": 1, "Cleo": 2, "Dev": 4}


@pytest.mark.parametrize(
    "first_round",
    [" | ".join(["round 1", *plays()]), boards("green", 6, "Ada 6"), "round 1 | score Ada 3"],
    ids=["steps", "boards", "trust"],
)
def test_a_result_after_an_early_round_finishes_the_game(first_round):
    judgement = judge_as_marked(divinare(first_round, "result Ada 0, Ben 9, Cleo 3, Dev -2"))
    assert (judgement.verdict, judgement.places) == (
        "unproven",
        {"Ada": 3, "Ben": 1, "Cleo": 2, "Dev": 4},
    )
