"""The built-in bots, and a user's own."""

import random
from statistics import fmean

import pytest

from tablelog import simulate
from tablelog.domain.engine.dice import Dice
from tablelog.domain.engine.moves import Moves
from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.policies import built_in
from tablelog.replays.moves import Move
from tablelog.replays.position import position_at
from tablelog.replays.simulation.knowledge import seen_by
from tablelog.replays.simulation.policies import Lineup, PolicyError
from tablelog.replays.simulation.selfplay import bot_game, generated_game
from tablelog.service.files.reading import parse_record
from tablelog.service.headers import new_header
from tests.domain.building import NAMES, custom_header, edition_data, judge
from tests.games import random_game
from tests.replays.simulation.games import TWO_REDS, before, duel, generated, twins

TABLES = [("divinare", 3), ("divinare", 4), ("spyrium", 2), ("spyrium", 5)]


def decisions(text):
    judgement = judge(text)
    for index, moment in enumerate(judgement.line_of_play.moments):
        if isinstance(moment.event, StepEvent) and not moment.event.CHANCE:
            yield position_at(judgement, index), moment.event.seat


def wins_of_ada(header, games):
    lineup = Lineup(header.setup, dict.fromkeys(NAMES[1:4], "random"))
    judged = [Judgement(bot_game(header, lineup, str(seed))) for seed in range(games)]
    assert {judgement.verdict for judgement in judged} == {"legal"}
    return sum(judgement.winners == ["Ada"] for judgement in judged)


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_both_bots_play_legal_games_to_the_end(game, seats):
    assert judge(generated(game, seats)).verdict == "legal"
    record = random_game(new_header(game, NAMES[:seats]), random.Random(1))
    assert Judgement(record).verdict == "legal"


@pytest.mark.parametrize(("game", "least"), [("divinare", 16), ("spyrium", 19)])
def test_greedy_beats_three_random_players(game, least):
    assert wins_of_ada(new_header(game, NAMES[:4]), 20) >= least


def test_greedy_buys_and_works_mines_that_print_no_points():
    header = new_header("spyrium", NAMES[:2], edition="published-1")
    games = [generated_game(header, Lineup(header.setup), 1, number) for number in range(20)]
    assert fmean(game.record.count(": use mine-") for game in games) > 4
    assert fmean(score for game in games for score in game.scores.values()) > 55


def test_greedy_plays_spyrium_with_cards_it_has_never_met():
    data = edition_data("spyrium")
    for kind in ("patents", "characters", "buildings", "events"):
        data[kind] = {f"card-{kind}-{n}": card for n, card in enumerate(data[kind].values())}
    for card in data["buildings"].values():
        card["points"]["value"] = 13 - card["points"]["value"]
    assert wins_of_ada(parse_record(custom_header(data, 4) + "round 1").header, 6) == 6


@pytest.mark.parametrize("seats", [3, 4])
def test_a_bot_chooses_the_same_with_every_unseen_card_taken_away(seats):
    first_round = generated("divinare", seats).partition("round 2")[0]
    for number, (position, seat) in enumerate(decisions(first_round)):
        tables, setup = (position.run.table, seen_by(position, seat).run.table), position.run.setup
        for policy in ("planner", "greedy", "random"):
            bot = built_in(setup, policy)
            assert len({bot(table, seat, random.Random(number)) for table in tables}) == 1


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_the_rated_moves_are_the_legal_ones(game):
    for position, seat in decisions(generated(game, 3).partition("round 3")[0]):
        setup, rules, rated = position.run.setup, position.run.rules, Moves()
        state = rules.bridge.worlds(position.run.table, {}).draw(Dice())
        rules.bots.rater(setup).rate(state, seat, rated, True)
        steps = [rules.bridge.step_of(state, move) for move in rated.as_list()]
        legal = [move for move in position.legal_steps() if move.seat == seat]
        assert sorted(map(repr, steps)) == sorted(map(repr, legal))


@pytest.mark.parametrize(("game", "ref"), [("divinare", "r3.20"), ("spyrium", "r5.9")])
@pytest.mark.parametrize("luck", ["same", "new"])
def test_the_typical_line_is_a_legal_one_that_ends_as_one_of_the_runs(game, ref, luck):
    position = before(generated(game), ref)
    outcome = simulate(position, runs=5, seed=1, luck=luck, typical=True)
    end = position.play(*outcome.typical)
    assert end.finished
    assert tuple(end.scores.values()) in [finish.scores for finish in outcome.finishes]


def test_greedy_takes_the_sure_six_points():
    outcome = simulate(before(duel(TWO_REDS, "Ada: play red 4")), runs=20, seed=1, cores=1)
    assert outcome.players["Ben"].mean_score == 6


def test_a_function_gets_its_seats_view_and_moves():
    position, calls = before(twins()[0], "r1.9"), []

    def first(view, moves):
        calls.append((view, moves))
        return moves[0]

    outcome = simulate(position, runs=1, policy={"ada": first})
    assert calls[0] == (position.view("Ada"), position.moves("Ada"))
    assert all(isinstance(m, Move) and m.player == "Ada" for _, moves in calls for m in moves)
    assert {card for view, _ in calls for card in view["players"]["Ben"]["hand"]} == {"?"}
    assert outcome.policy == "Ada=first, Ben=greedy, Cleo=greedy, Dev=greedy"


@pytest.mark.parametrize("line", ["Ben: play red 1", "ben:  play ROT 1"])
def test_a_lambda_may_answer_with_a_line_on_any_core(line):
    position = before(duel(TWO_REDS, "Ada: play red 4"))
    outcome = simulate(position, runs=4, policy=lambda view, moves: line, cores=2)
    assert outcome.players["Ben"].mean_score == 3


def test_a_policy_that_uses_the_random_module_is_seeded_and_leaves_no_trace():
    position, state = before(duel(TWO_REDS)), random.getstate()
    one, two = (
        simulate(position, runs=30, seed=1, policy=lambda _, moves: random.choice(moves), cores=n)
        for n in (1, 2)
    )
    assert one == two
    assert random.getstate() == state


@pytest.mark.parametrize("cores", [1, 2])
def test_a_policy_that_raises_is_reported_with_the_position(cores):
    with pytest.raises(PolicyError, match=r"r1\.4.*Ada: play red 4.*Ben raised KeyError") as caught:
        simulate(before(duel(TWO_REDS, "Ada: play red 4")), policy=lambda v, _: v["x"], cores=cores)
    assert isinstance(caught.value.__cause__, KeyError)
    assert caught.value.position.view()["boards"]["red"]["tokens"] == {"Ada": 4, "Ben": None}


@pytest.mark.parametrize("answer", ["Ben: play red 4", "Ada: play red 2", "note x", "", None, 3])
def test_an_answer_that_is_no_legal_move_is_reported(answer):
    with pytest.raises(PolicyError, match=r"r1\.4.*not a legal move.*Ben: play red"):
        simulate(before(duel(TWO_REDS, "Ada: play red 4")), policy=lambda view, moves: answer)


def test_a_policy_cannot_give_cards_without_naming_them():
    with pytest.raises(PolicyError, match="not a legal move"):
        simulate(before(twins()[0], "r1.6"), policy={"Ada": lambda *_: "Ada: give ? ? ?"})


@pytest.mark.parametrize("policy", ["gredy", {"Zed": "random"}, 7])
def test_an_unknown_policy_or_player_is_refused(policy):
    with pytest.raises(NotFoundError):
        simulate(before(duel(TWO_REDS)), policy=policy)
