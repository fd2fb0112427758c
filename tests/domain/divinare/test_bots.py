"""What Divinare's bots make of a position."""

from statistics import fmean

import pytest

from tablelog.domain.divinare import bots, bridge
from tablelog.domain.divinare.actions import Give, Play
from tablelog.domain.divinare.bridge.packing import cards_in
from tablelog.domain.divinare.engine.inference import LikelyWorlds
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import NO_MOVE
from tablelog.domain.engine.playouts import Playouts
from tests.domain.building import custom_header, edition_data, judge, lines


def duel(hand, *body, rounds=1, **figures):
    edition = edition_data("divinare", players__2__rounds=rounds, players__2__hand=hand, **figures)
    table = judge(custom_header(edition, 2) + lines("round 1", *body)).run.table
    return table.conditions, bridge.worlds(table, {})


def choice(policy, conditions, worlds):
    state = worlds.draw(Dice())
    return bridge.step_of(state, policy(conditions).choose(state, state.decider(), Dice()))


@pytest.mark.parametrize("policy", [bots.greedy, bots.planner, bots.search])
def test_the_last_card_goes_to_the_count(policy):
    game = duel(1, "Ada: dealt red | Ben: dealt red | Ada: play red 5")
    assert choice(policy, *game) == Play(1, 0, 2)


@pytest.mark.parametrize("policy", [bots.greedy, bots.planner, bots.search])
def test_a_card_that_would_force_a_token_off_a_good_space_is_given_away(policy):
    game = duel(
        3,
        "Ada: dealt blue blue green | Ben: dealt yellow yellow yellow",
        "Ada: play blue 2 | Ben: play yellow 4",
        players__2__exchanges__2=1,
    )
    assert choice(policy, *game) == Give(0, (0, 1, 0, 0, 0))


def test_a_high_token_makes_search_expect_more_of_its_colour():
    def reds_expected(space):
        conditions, worlds = duel(
            6,
            "Ada: dealt red red blue blue green green",
            "Ben: dealt blue green green yellow yellow yellow",
            f"Ada: play red {space}",
        )
        likely = LikelyWorlds(worlds.draw(Dice()), 1, bots.rater(conditions), 200, 0)
        dice = Dice()
        return fmean(cards_in(likely.draw(dice).final_counts())[0] for _ in range(100))

    assert reds_expected(4) > reds_expected(1) + 0.5


def test_the_rounds_left_are_worth_what_greedy_scores_in_them():
    conditions, worlds = duel(3, rounds=2)
    rater, playouts = bots.rater(conditions), Playouts(worlds, [bots.greedy(conditions)] * 2, 7)
    errors = []
    for run in range(400):
        state = playouts.to_the_rounds_end(run, NO_MOVE)
        expected = rater.expected_score(state, 0)
        playouts.play_round(state)
        errors.append(state.score(0) - expected)
    assert fmean(errors) == pytest.approx(0, abs=0.5)
