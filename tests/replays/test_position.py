"""When two positions are the same."""

import pytest

import tablelog
from tablelog.domain.rules.viewers import PUBLIC
from tests.games import NAMES, random_text


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_every_step_changes_the_position_and_a_replay_gives_it_again(game):
    once, again = (
        [step.position for step in tablelog.loads(random_text(game)).steps()] for _ in range(2)
    )
    assert once == again
    assert len({*once, *again}) == len(once)


def test_the_order_in_which_workers_came_means_nothing():
    start = tablelog.new("spyrium", NAMES[:2], seed=1).after("end")

    def placed(*gaps):
        return start.play(*(f"{NAMES[n % 2]}: place {gap}" for n, gap in enumerate(gaps)))

    one = placed("a1-a2", "b1-b2", "b1-b2", "a1-a2")
    assert one == placed("b1-b2", "a1-a2", "a1-a2", "b1-b2")
    assert one != placed("a1-a2", "b1-b2", "a1-a2", "b1-b2")


def test_a_seat_tells_apart_only_what_it_sees():
    start = tablelog.new("divinare", NAMES[:4], seed=1).after("end")
    one, other = (start.play(move) for move in start.moves("Ada")[:2])
    same = [one.identity(viewer) == other.identity(viewer) for viewer in (0, 1, 3, PUBLIC)]
    assert same == [False, True, True, True]
