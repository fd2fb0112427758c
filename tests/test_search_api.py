import csv
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import tablelog

FOUR = ["Ada", "Ben", "Cleo", "Dev"]


def start(game, seed=1):
    return tablelog.new(game, FOUR, seed=seed).after("end")


def test_two_orders_of_the_same_gives_are_one_position_also_after_pickling():
    position = start("divinare")
    ada, ben = (position.moves(name)[0] for name in FOUR[:2])
    one, other = position.play(ada, ben), position.play(ben, ada)
    assert len({one, other, pickle.loads(pickle.dumps(one)), position}) == 2
    assert (position == start("divinare"), position == start("divinare", 2)) == (True, False)


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_the_planner_plays_a_legal_game_to_its_end(game):
    played = tablelog.new(game, FOUR[:3], seed=3)
    position, moves = played.after("end"), []
    while position.moves():
        moves.append(position.bot_move("planner", seed=1))
        position = position.play(moves[-1])
    assert tablelog.audit(played.play(*moves).draw(1)).findings == []
    assert tablelog.simulate(position, runs=1, seed=1, policy="planner").runs == 1


def test_a_resampled_position_keeps_what_the_seat_sees_and_nothing_else():
    position = start("divinare")
    worlds = [position.resample("Ada", seed) for seed in range(5)]
    assert all(world.view("Ada") == position.view("Ada") for world in worlds)
    assert len({position, *worlds}) == 6
    assert {world.bot_move(seed=1) for world in worlds} == {position.bot_move(seed=1)}
    assert worlds[0].resample("Ada", 9) == position.resample("Ada", 9)


def test_a_seat_simulates_a_resampled_position_without_the_others_cards():
    position = start("divinare")
    worlds = [position.resample("Ada", seed) for seed in range(3)]
    given = position.moves("Ada")[0]
    for moves in ((), (given,)):
        outcomes = [
            tablelog.simulate(each.play(*moves), seat="Ada", luck="new", runs=20, seed=1)
            for each in (position, *worlds)
        ]
        assert all(outcome.players == outcomes[0].players for outcome in outcomes)
        assert all(outcome.assumptions == outcomes[0].assumptions for outcome in outcomes)


def test_a_policy_gets_a_position_that_does_not_hold_the_true_cards():
    position, given = start("divinare"), []

    @tablelog.PositionPolicy
    def nosy(seen):
        given.append(seen)
        return seen.bot_move("greedy")

    tablelog.simulate(position, runs=1, seed=1, policy={"Ben": nosy})
    assert (
        given[0].view("Ben")["players"]["Ben"]["hand"] == position.view()["players"]["Ben"]["hand"]
    )
    assert given[0].view()["players"]["Dev"]["hand"] != position.view()["players"]["Dev"]["hand"]


def test_a_projection_resumes_from_its_position_and_sees_no_hidden_card(cli, tmp_path):
    with tablelog.Store() as store:
        store.save(tablelog.new("spyrium", FOUR, seed=1))
        *_, last = store.events()
        hosted = cli("new", "divinare", "--players", ",".join(FOUR), "--json").json["id"]
        later = list(store.events(last.position))
    assert {event.game_id for event in later} == {hosted}
    assert [event.text for event in later if event.player == "Ada"] == ["Ada: dealt" + " ?" * 6]


def test_rows_of_results_and_steps(cli, tmp_path):
    cli("selfplay", "divinare", "--games", 2, "--seed", 1, "-o", tmp_path / "games")
    games = [tablelog.load(path) for path in sorted((tmp_path / "games").iterdir())]
    totals = [total for game in games for total in game.after("end").scores.values()]
    assert [row["score"] for row in tablelog.result_rows(games)] == totals
    rows = list(csv.DictReader(cli("rows", tmp_path / "games").out.splitlines()))
    assert [row["verb"] for row in rows].count("play") == 2 * 4 * 24


def test_a_named_store_that_is_missing_draws_a_warning(cli, tmp_path):
    assert "does not exist" in cli("list", "--store", tmp_path / "typo.sqlite").err
    with pytest.warns(match="does not exist"), tablelog.Store(tmp_path / "typo.sqlite") as store:
        assert store.ids() == []


def test_a_shell_completes_commands():
    asked = {"_TABLELOG_COMPLETE": "bash_complete", "COMP_WORDS": "tablelog aud", "COMP_CWORD": "1"}
    program = Path(sys.executable).with_name("tablelog")
    said = subprocess.run([program], env=os.environ | asked, capture_output=True, text=True).stdout
    assert said.split() == ["plain,audit"]


@pytest.mark.parametrize(("players", "said"), [(FOUR[:3], True), (FOUR, False)])
def test_only_the_assumptions_of_its_own_table_size_are_stated(players, said):
    outcome = tablelog.simulate(tablelog.new("divinare", players).after("end"), runs=1)
    assert any("With 3 players" in sentence for sentence in outcome.assumptions) == said
