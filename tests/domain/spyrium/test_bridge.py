"""What the bridge makes of faults, holes and scripts. Legal play is in tests/domain/engine."""

from dataclasses import replace
from random import Random

import pytest

from tablelog.domain.engine.dice import Dice
from tablelog.domain.errors import TablelogError
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.unsettled import UnsettledError
from tablelog.domain.spyrium import bridge, effects
from tablelog.domain.spyrium.actions import (
    UNKNOWN_CARD,
    UNKNOWN_TOKEN,
    Action,
    Activate,
    Current,
    Future,
    Laid,
    Market,
)
from tablelog.domain.spyrium.state.table import Table
from tablelog.service.files.reading import parse_record
from tablelog.service.headers import new_header
from tests.domain.engine.side_by_side import SideBySide, changed_setup, play_both
from tests.games import NAMES, random_record
from tests.holes import with_holes

SETUP = new_header("spyrium", NAMES[:3], edition="published-1").setup
CARDS = "miner mine-1 mine-1 mine-2 mine-2 workshop-1 crane lobbying apprentice"
MARKET = Market(tuple(Laid(name, (1, 3) if name == "miner" else ()) for name in CARDS.split()))
SELL, FAME = Laid("sell"), Laid("fame")


def opened(*steps):
    table = Table(SETUP)
    effects.open_round(table, 1, None)
    for step in steps:
        effects.apply(table, step, None)
    return table


def dealt(script, table=None, seed=0):
    """By round. The referee accepts every step."""
    return SideBySide(table or Table(SETUP), "random", seed, script).finish().dealt


@pytest.mark.parametrize("seed", range(40))
def test_a_position_after_faults_is_played_on_as_the_referee_would(seed):
    luck = Random(seed)
    game = SideBySide(Table(changed_setup("spyrium", seed)), "leaning", seed)
    table, earlier = game.table, []
    for _ in range(luck.randint(10, 90)):
        if game.state.is_finished():
            break
        if table.over:
            game.deal()
        earlier += [
            step for step in game.rules.moves.legal(table, True) if isinstance(step, Action)
        ]
        if luck.random() < 0.7:
            game.move()
            continue
        # Anybody's move of any earlier turn: out of turn, with no worker, or with no money.
        step = replace(luck.choice(earlier), seat=luck.randrange(len(table.players)))
        if isinstance(step, Activate):
            step = replace(step, card=None, paid=luck.choice([None, 0, 30]))
        effects.apply(table, step, None)
        game = SideBySide(table, "leaning", seed)
    game.finish()


@pytest.mark.parametrize("seed", range(8))
def test_a_position_after_holes_is_played_out_or_refused(seed):
    record = parse_record(with_holes(random_record("spyrium", 2 + seed % 4, seed), seed))
    run = Run(record.setup)
    for number, moment in enumerate(line_of_play(record).moments):
        run.follow(moment)
        try:
            state = bridge.worlds(run.table, {}).draw(Dice())
        except UnsettledError:
            continue
        if number % 60 == 0:
            SideBySide(bridge.filled_in(run.table, state), "random", seed).finish()


@pytest.mark.parametrize("tokens", [(1,) * 9, (5000, 1)])
def test_tokens_that_no_game_has_are_refused(tokens):
    market = Market((Laid("miner", tokens), *MARKET.cards[1:]))
    with pytest.raises(TablelogError, match="tokens that are written for miner"):
        bridge.worlds(opened(Current(SELL), Future(FAME), market), {})


def test_wrong_cards_and_tokens_are_taken_as_laid():
    wrong = Laid("miner", (9, 1, 1, 2)), Laid("university-1"), Laid("mine-1", (2,)), None
    market = Market((*wrong, *[Laid("palace")] * 5))
    SideBySide(opened(Current(SELL), Future(FAME), market), "leaning", 1).finish()


def test_a_market_with_no_event_card_is_refused():
    with pytest.raises(UnsettledError, match="current EVENT"):
        bridge.worlds(opened(MARKET), {})


def test_a_round_that_is_partly_laid_out_gets_the_rest():
    script = {1: [Current(SELL), Future(FAME), MARKET]}
    assert dealt(script, opened(Current(SELL)))[1] == [Future(FAME), MARKET]


def test_unknown_parts_of_a_script_are_drawn():
    cards = (Laid("miner", (UNKNOWN_TOKEN,)), UNKNOWN_CARD, *MARKET.cards[2:])
    script = {1: [Current(Laid("windfall", (UNKNOWN_TOKEN,))), Future(UNKNOWN_CARD), Market(cards)]}
    openings = [dealt(script, seed=seed)[1] for seed in range(8)]
    for current, _, market in openings:
        assert current.event.card == "windfall"
        assert market.cards[0].card == "miner" and market.cards[2:] == MARKET.cards[2:]
    assert len({future for _, future, _ in openings}) > 1
    assert len({market.cards[1] for *_, market in openings}) > 1


def test_a_future_event_card_that_is_left_out_is_the_next_rounds():
    script = {1: [Current(SELL), MARKET], 2: [Current(FAME)]}
    assert dealt(script)[1] == [Current(SELL), Future(FAME), MARKET]


@pytest.mark.parametrize(
    "second_round",
    [
        [Current(Laid("recruit"))],  # it was not announced
        [Current(FAME), Future(SELL)],  # it was current before
        [Current(FAME), Future(Laid("recruit")), MARKET],  # there is one crane
        [Current(FAME), Future(Laid("windfall", (7,)))],  # the bag has no 7
    ],
)
def test_a_step_that_does_not_fit_is_drawn_afresh(second_round):
    script = {1: [Current(SELL), Future(FAME), MARKET], 2: second_round}
    steps = dealt(script)[2]
    assert steps[: len(second_round) - 1] == second_round[:-1]
    assert second_round[-1] not in steps


def test_the_bag_is_emptied_before_it_is_refilled():
    setup = new_header("spyrium", NAMES, edition="published-1").setup
    for seed in range(5):
        tokens = play_both(setup, "random", seed).table.dealt.tokens
        # A card's tokens are sorted, so up to three of the next filling may stand among the first.
        assert all(tokens[:27].count(value) >= 8 for value in (1, 2, 3))
