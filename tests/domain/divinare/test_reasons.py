"""The reasons for a better move, in small games whose cards are all known."""

import pytest

from tablelog.domain.divinare import bots, bridge, reasons
from tablelog.domain.divinare.notation import write_action
from tablelog.domain.engine.bots import RandomBot
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.playouts import Playouts
from tablelog.domain.rules.bridge import Comparison
from tests.domain.building import custom_header, edition_data, header, judge, lines


def duel(hand, *body, **exchanges):
    edition = edition_data("divinare", players__2__rounds=1, players__2__hand=hand, **exchanges)
    return judge(custom_header(edition, 2) + lines("round 1", *body)).run.table


def compared(table, playouts, seat, played, better, runs=20):
    ends = [
        [playouts.to_the_rounds_end(run, move).copy() for run in range(runs)]
        for move in (played, better)
    ]
    return Comparison(table.conditions, seat, playouts.start(0).copy(), played, better, *ends, [])


def why(table, played, better):
    """For Ada."""
    playouts = Playouts(bridge.worlds(table, {}), [bots.planner(table.conditions)] * 2, 0)
    state, moves = playouts.start(0), Moves()
    state.list_moves(0, moves)
    by_words = {write_action(bridge.step_of(state, move)): move for move in moves.as_list()}
    return reasons.explain(compared(table, playouts, 0, by_words[played], by_words[better])).why


def test_two_spaces_are_compared_by_where_the_count_ends():
    table = duel(1, "Ada: dealt red | Ben: dealt red")
    assert why(table, "play red 5", "play red 2")[0] == (
        "The red count ends on 2 in every case, and on 5 in no case."
    )


def test_a_space_below_the_known_cards_is_called_hopeless():
    table = duel(
        3,
        "Ada: dealt red red red | Ben: dealt blue blue blue",
        "Ada: play red 5 | Ben: play blue 5 | Ada: play red 6 | Ben: play blue 6",
    )
    assert why(table, "play red 1", "play red 3") == [
        "Ada knew of 3 red cards, so red 1 was sure to lose points."
    ]


def test_a_kept_card_forces_its_token_off_a_good_space():
    table = duel(
        3,
        "Ada: dealt red red green | Ben: dealt yellow yellow yellow",
        "Ada: play red 2 | Ben: play yellow 4",
        players__2__exchanges__2=1,
    )
    assert why(table, "give green", "give red")[0] == (
        "Keeping red would force Ada off red 2 (where the count ends in every case); "
        "with no such card kept, the token ends there in every case."
    )


@pytest.mark.parametrize("options", [(), ("option: minimum = lowest-token",)])
def test_any_two_moves_get_whole_sentences_about_a_board_that_they_touch(options):
    table = judge(header("divinare", 3, *options, "round 1")).run.table
    greedy, dice = bots.greedy(table.conditions), Dice(1)
    state = bridge.worlds(table, {}).draw(dice)
    state.deal(dice)
    while not state.over:
        seat = state.decider()
        played, better = (bot.choose(state, seat, dice) for bot in (RandomBot(), greedy))
        if played != better:
            playouts = Playouts(state.worlds_of(seat), [greedy] * 3, 0)
            comparison = compared(table, playouts, seat, played, better, runs=5)
            explanation = reasons.explain(comparison)
            moves = " ".join(write_action(bridge.step_of(state, each)) for each in (played, better))
            for sentence in explanation.why:
                assert sentence[0].isupper() and sentence.endswith(".")
                for colour in ("red", "blue", "green", "yellow"):
                    assert f" {colour} " not in sentence or colour in moves
            assert explanation.is_shown(comparison.after_better[explanation.run])
        state.play(played)
