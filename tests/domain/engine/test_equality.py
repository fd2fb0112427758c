"""Each engine plays as its referee does. tests/benchmarks/equality.py runs many more games."""

import pytest

from tablelog.domain.registry import GAMES
from tests.domain.engine.side_by_side import (
    POLICIES,
    SideBySide,
    changed_setup,
    play_both,
    shipped_setups,
)

pytestmark = pytest.mark.parametrize("game", list(GAMES))


@pytest.mark.parametrize("policy", POLICIES)
def test_with_every_shipped_edition_table_size_and_option(game, policy):
    for seed, setup in enumerate(shipped_setups(game)):
        play_both(setup, policy, seed)


@pytest.mark.parametrize(("policy", "games"), [("random", 10), ("leaning", 60), ("greedy", 15)])
def test_under_changed_editions(game, policy, games):
    for seed in range(games):
        play_both(changed_setup(game, f"{policy} {seed}"), policy, seed)


def test_a_script_brings_the_same_chance_again(game):
    for seed in range(5):
        setup = changed_setup(game, seed)
        script = play_both(setup, "random", seed).dealt
        again = SideBySide(setup.rules.start(setup), "random", seed + 1, script)
        for number, steps in again.finish().dealt.items():
            assert steps == script.get(number, steps)


def test_a_seats_worlds_do_not_know_the_script(game):
    setup = next(shipped_setups(game))
    script = play_both(setup, "random", 1).dealt
    blind = SideBySide(setup.rules.start(setup), "random", 2, script)
    blind.state = blind.state.worlds_of(0).draw(blind.dice)
    dealt = blind.finish().dealt
    assert all(dealt[number] != script[number] for number in script)
