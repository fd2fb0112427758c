"""Spyrium's bots. tests/benchmarks/bots.py measures their strength on many more games."""

from statistics import fmean

import pytest

from tablelog.domain.engine.bots import RandomBot
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.playouts import Playouts
from tablelog.domain.engine.search import SearchBot
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.spyrium import bots, bridge
from tablelog.domain.spyrium.bridge.figures import resolved
from tablelog.domain.spyrium.engine.shifts import points_of, spyrium_of, workers_of
from tablelog.domain.spyrium.engine.works import Catalogue
from tablelog.service.headers import new_header
from tests.domain.building import custom_header, edition_data, header, judge, lines
from tests.domain.engine.side_by_side import changed_setup
from tests.games import NAMES

OPENING = lines(
    header("spyrium", 2, edition="published-1"),
    "round 1 | current sell | future fame",
    "market workshop-1 mine-2 apprentice mine-1 neighbourhood crane miner(3) mine-1 workshop-2",
)


def setup_of(seats):
    return new_header("spyrium", NAMES[:seats]).setup


def playouts_of(setup, seated, seed=0):
    return Playouts(bridge.worlds(setup.rules.start(setup), {}), seated, seed)


def ratings(*text):
    """Of every legal move, by its words."""
    table = judge(lines(*text)).run.table
    state, moves = bridge.worlds(table, {}).draw(Dice()), Moves()
    bots.rater(table.conditions).rate(state, state.decider(), moves, True)
    steps = (bridge.step_of(state, move) for move in moves.as_list())
    words = (write_event(table.conditions, step).split(": ")[1] for step in steps)
    return dict(zip(words, moves.ratings, strict=False))


def choices(*text):
    table = judge(lines(*text)).run.table
    state, bot = bridge.worlds(table, {}).draw(Dice()), bots.greedy(table.conditions)
    moves = {bot.choose(state, state.decider(), Dice(seed)) for seed in range(100)}
    return {write_event(table.conditions, bridge.step_of(state, move)) for move in moves}


def works_of(*names):
    numbers = resolved(setup_of(4))
    works = Catalogue(numbers.figures).empty()
    for name in names:
        works = works.plus(numbers.figures.cards[numbers.cards[name]])
    return [(workers_of(s), spyrium_of(s), points_of(s)) for s in works.shifts]


def test_the_shifts_of_a_mine_and_a_workshop():
    # The mine gives 1 spyrium, or 2 for a worker. The workshop turns one of each into 3 points.
    assert works_of("mine-2", "workshop-1") == [(0, 1, 0), (1, 2, 0), (1, 0, 3), (2, 1, 3)]


def test_patents_change_the_shifts_whenever_they_were_bought():
    expected = [(0, 2, 0), (1, 1, 4)]
    assert works_of("automation", "engineering", "mine-2", "workshop-1") == expected
    assert works_of("workshop-1", "engineering", "mine-2", "automation") == expected


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_greedy_players_score_well_and_spend_their_money(seats):
    setup = setup_of(seats)
    playouts = playouts_of(setup, [bots.greedy(setup)] * seats)
    scores, money = [], []
    for run in range(6):
        state = playouts.start(run)
        while not state.is_finished():
            playouts.play_round(state)
        scores += map(state.score, range(seats))
        money += (player.money for player in state.players)
    assert fmean(scores) > 65
    assert fmean(money) < 7


def test_greedy_varies_its_placements():
    assert len(choices(OPENING)) > 2


def test_greedy_does_not_pass_with_points_to_be_had():
    steps = lines(
        "Ada: place a1-a2 | Ben: pass | Ada: activate a1 workshop-1 from a1-a2",
        "Ada: event option 1",
    )
    assert choices(OPENING, steps) == {"Ada: use workshop-1"}


def test_a_card_is_rated_lower_the_more_it_costs():
    def rating(price):
        opening = custom_header(edition_data("spyrium", buildings__neighbourhood__price=price), 2)
        rated = ratings(
            opening,
            "round 1 | current sell | future fame",
            "market neighbourhood crane lobbying automation commerce engineering "
            "capitalization mine-1 mine-1",
            "Ada: place a1-a2 | Ben: pass",
        )
        return rated["activate a1 neighbourhood from a1-a2"] - rated["cash a1 from a1-a2"]

    assert rating(1) > rating(4) > rating(9)


@pytest.mark.parametrize("seed", range(12))
def test_only_legal_moves_are_rated_under_changed_editions(seed):
    setup = changed_setup("spyrium", f"bots {seed}")
    rater, legal, rated = bots.rater(setup), Moves(), Moves()
    seated = [RandomBot() if seat % 2 else bots.greedy(setup) for seat in range(len(setup.players))]
    playouts = playouts_of(setup, seated, seed)
    state = playouts.start(0)
    while not state.is_finished():
        assert rater.uncertainty(state) > 0
        assert all(abs(rater.expected_score(state, s)) < 10_000 for s in range(state.seats))
        playouts.deal(state)
        while not state.over:
            state.list_moves(state.decider(), legal)
            rater.rate(state, state.decider(), rated, True)
            assert sorted(rated.as_list()) == sorted(legal.as_list())
            rater.rate(state, state.decider(), rated, False)
            assert set() < set(rated.as_list()) <= set(legal.as_list())
            state.play(playouts.choice(state))


def test_a_bots_play_does_not_depend_on_its_earlier_games():
    setup = setup_of(3)
    used = playouts_of(setup, [bots.greedy(setup)] * 3)
    for run in range(3):
        used.final_scores(run)
    other = setup_of(3)
    assert used.final_scores(9) == playouts_of(other, [bots.greedy(other)] * 3).final_scores(9)


def test_expected_scores_are_near_the_final_ones():
    setup = setup_of(4)
    rater, playouts = bots.rater(setup), playouts_of(setup, [bots.greedy(setup)] * 4)
    errors = []
    for run in range(8):
        state = playouts.start(run)
        for _ in range(4):
            playouts.play_round(state)
        expected = [rater.expected_score(state, seat) for seat in range(4)]
        while not state.is_finished():
            playouts.play_round(state)
        errors += (state.score(seat) - expected[seat] for seat in range(4))
    assert abs(fmean(errors)) < 4
    assert fmean(map(abs, errors)) < 7


def test_search_ends_a_round_further_ahead_than_greedy_does():
    setup = setup_of(2)
    rater, greedy = bots.rater(setup), bots.greedy(setup)

    def lead(bot):
        playouts, leads = playouts_of(setup, [bot, greedy]), []
        for run in range(8):
            state = playouts.start(run)
            playouts.play_round(state)
            leads.append(rater.expected_score(state, 0) - rater.expected_score(state, 1))
        return fmean(leads)

    assert lead(SearchBot(rater, [greedy] * 2, 4, 32)) > lead(greedy)
