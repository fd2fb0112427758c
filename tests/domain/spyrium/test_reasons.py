"""The reasons that a review gives. The sums in them are worked out from the cards."""

from random import Random

import pytest

from tablelog.domain.engine.bots import RandomBot
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.playouts import Playouts
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.rules.bridge import Comparison
from tablelog.domain.spyrium import bots, bridge, reasons
from tablelog.domain.spyrium.actions import Activate
from tablelog.domain.spyrium.state.table import Table
from tests.domain.building import header, judge, lines
from tests.domain.engine.side_by_side import changed_setup

OPENING = lines(
    header("spyrium", 2, edition="published-1"),
    "round 1 | current sell | future fame",
    "market workshop-1 mine-2 apprentice mine-1 neighbourhood crane miner(3) mine-1 workshop-2",
)
# Ada has two workers beside workshop-1 in a1, and Ben two beside mine-2 in b1.
PLACED = "Ada: place a1-b1 | Ben: place b1-c1 | Ada: place a1-a2 | Ben: place b1-b2"
BUILT = f"{PLACED} | Ada: activate a1 workshop-1 from a1-a2 | Ben: cash c1 from b1-c1"


def compared(setup, state, played, better, next_steps=(), runs=6):
    seat = state.decider()
    playouts = Playouts(state.worlds_of(seat), [bots.greedy(setup) for _ in setup.players], 0)
    ends = [
        [playouts.to_the_rounds_end(run, move).copy() for run in range(runs)]
        for move in (played, better)
    ]
    return Comparison(setup, seat, state, played, better, *ends, next_steps)


def why(*moves):
    return explained(*moves)[1].why


def explained(steps, played, better, next_steps=()):
    table = judge(lines(OPENING, steps)).run.table
    state, moves = bridge.worlds(table, {}).draw(Dice()), Moves()
    state.list_moves(state.decider(), moves)
    by_line = {
        write_event(table.conditions, bridge.step_of(state, move)).split(": ")[1]: move
        for move in moves.as_list()
    }
    comparison = compared(table.conditions, state, by_line[played], by_line[better], next_steps)
    return comparison, reasons.explain(comparison)


def test_a_bigger_cash():
    first, *_ = why(PLACED, "cash a1 from a1-b1", "cash b1 from a1-b1")
    assert first.startswith("Cashing at b1 brings £2, not £1")


def test_a_pass_that_gives_up_a_use():
    steps = f"{BUILT} | Ada: cash b1 from a1-b1 | Ben: cash b1 from b1-b2"
    assert why(steps, "pass", "use workshop-1")[0] == (
        "Passing gives up a use of workshop-1, which is 3 points for 1 worker and 1 spyrium."
    )


def test_the_event_that_the_better_move_uses_is_named():
    said = " ".join(why("", "place a1-b1", "event option 1"))
    assert "the event sell" in said and "£3 for 1 spyrium" in said


def test_a_trade_that_both_moves_make_is_not_blamed():
    first, *_ = why("", "event option 1 switch", "event option 1")
    assert first == "The move played begins Phase II, which leaves 3 of Ada's workers idle."


def test_a_line_goes_on_until_its_second_reason_is_shown_too():
    comparison, explanation = explained("", "event option 1 switch", "event option 1")
    state = comparison.before.copy()
    state.play(comparison.better)
    assert len(explanation.why) == 2 and not explanation.is_shown(state)


def test_a_pass_with_workers_at_home():
    first, *_ = why("", "pass", "place a1-b1")
    assert first == "Passing leaves 3 workers idle, and one could still go to a1-b1."


def test_a_card_that_a_rival_takes():
    steps = "Ada: place a1-b1 | Ben: place a1-a2"
    taken = [Activate(1, gap=0, slot=0, card="workshop-1")]
    assert why(steps, "cash b1 from a1-b1", "activate a1 workshop-1 from a1-b1", taken)[0] == (
        "The building workshop-1 gives up to 3 points in each of 6 rounds and 2 points at the "
        "end, for £3. In the game, Ben takes it next."
    )


def test_a_building_that_is_built_over():
    buying = "activate b1 mine-2 from a1-b1"
    assert why(BUILT, f"{buying} replacing workshop-1", buying)[0] == (
        "Building over workshop-1 gives up 2 points at the end and its use (3 points for 1 worker "
        "and 1 spyrium), and saves only £1."
    )


@pytest.mark.parametrize("seed", range(8))
def test_any_two_moves_get_whole_sentences_and_a_run(seed):
    setup, luck, dice, moves = changed_setup("spyrium", seed), Random(seed), Dice(seed), Moves()
    state, bot = bridge.worlds(Table(setup), {}).draw(dice), RandomBot()
    while not state.is_finished():
        state.deal(dice)
        state.list_moves(state.decider(), moves)
        if moves.count > 1 and luck.random() < 0.1:
            explanation = reasons.explain(
                compared(setup, state, *luck.sample(moves.as_list(), 2), runs=2)
            )
            assert 1 <= len(explanation.why) <= 2 and explanation.run in (0, 1)
            assert all(said[0].isupper() and said.endswith(".") for said in explanation.why)
        state.play(bot.choose(state, state.decider(), dice))
