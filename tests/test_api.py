import re
import tomllib
from pathlib import Path

import pytest

import tablelog
from tests.games import random_text, sample_text

ROOT = Path(__file__).parent.parent


@pytest.fixture
def game():
    return tablelog.loads(sample_text("divinare"))


def test_every_public_name_is_there_and_documented():
    assert all(getattr(tablelog, name).__doc__ for name in tablelog.__all__)
    guide = (ROOT / "docs/scripting.md").read_text()
    assert [name for name in tablelog.__all__ if not re.search(rf"`{name}\b", guide)] == []


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    layers = ("cli", "domain", "projections", "replays", "service")
    found = (path.parent for layer in layers for path in (ROOT / layer).rglob("__init__.py"))
    assert set(listed) == {
        "tablelog",
        *(".".join(("tablelog", *p.relative_to(ROOT).parts)) for p in found),
    }


def test_the_audit_is_the_commands(cli, write):
    path = write(sample_text("spyrium"))
    assert tablelog.audit(tablelog.load(path)).as_json() == cli("audit", path, "--json").json


def test_a_position_never_changes_and_takes_a_move_or_its_line(game):
    position = game.before("r3.40")
    before = position.view()
    moves = position.moves()
    assert sorted(map(str, moves)) == [f"Ben: play red {space}" for space in (1, 3, "centre")]
    assert [position.play(move).scores["Ben"] for move in sorted(moves)] == [11, 13, 14]
    assert position.play(str(moves[0])).view() == position.play(moves[0]).view()
    with pytest.raises(tablelog.IllegalMoveError) as refusal:
        position.play("Ben: play red 6")
    assert refusal.value.rule == "divinare/space-taken"
    assert position.view() == before


def test_play_goes_on_into_the_next_round_with_a_typed_deal(game):
    position = game.after("r1")
    assert (position.moves(), position.to_move, position.finished) == ([], [], False)
    assert position.play("Ada: dealt red red red red red red").view()["round"] == 2


@pytest.mark.parametrize("name", ["divinare", "spyrium"])
def test_a_script_can_play_to_the_end_by_moves_and_draws(name):
    start = position = tablelog.loads(sample_text(name)).before("start")
    while not position.finished:
        position = position.draw(seed=1)
        position = position.play(position.moves()[-1])
    assert start.draw(seed=1).view() == start.draw(seed=1).view() != start.draw(seed=2).view()
    assert position.draw().scores == position.scores


def test_a_what_if_says_that_later_penalties_count():
    game = tablelog.loads(sample_text("divinare") + "ruling forfeit Ben by Kim: Left\n")
    said = tablelog.simulate(game.before("r4.40"), runs=5, seed=1).assumptions
    assert any("All of the game's penalties and forfeits count" in sentence for sentence in said)


def test_a_seat_sees_only_its_own_cards(game):
    hands = game.before("r2.5").view("Ben")["players"]
    assert ["?" in player["hand"] for player in hands.values()] == [True, False, True, True]
    step = next(game.steps("Ben"))
    assert step.position.view()["players"]["Ada"]["hand"] == ["?"] * 6


def test_changing_an_audit_does_not_change_its_game(game):
    audit = tablelog.audit(game)
    for totals in (audit.scores, audit.official, audit.declared, audit.places):
        totals.clear()
    assert tablelog.audit(game) == tablelog.audit(tablelog.loads(game.text()))


def test_unreadable_text_lists_its_problems():
    with pytest.raises(tablelog.UnreadableError) as error:
        tablelog.loads(sample_text("divinare").replace("round 2", "rund 2"))
    assert [problem.column for problem in error.value.problems] == [1]


def test_games_and_branches_go_to_a_store_and_a_file_and_come_back(game, tmp_path):
    branched = game.branch("legal", before="r3.40", do="Ben: play red 3", carry=True)
    branched.save(tmp_path / "out.tlog")
    assert tablelog.load(tmp_path / "out.tlog@legal").after("end").scores["Ben"] == 15
    with tablelog.Store() as store:
        assert store.ids() == []
        (game_id,) = store.save(game)
        assert store.save(branched, game) == [game_id, game_id]
        assert store.load(game_id).branches == ["legal"]
    assert tablelog.audit(tablelog.load(f"{game_id}@legal")).winners == ["Dev"]


def test_a_save_that_fails_halfway_stores_nothing(tmp_path):
    def named(text, game_id):
        return tablelog.loads(text.replace("players:", f"id: {game_id}\nplayers:"))

    with tablelog.Store(tmp_path / "games.sqlite") as store:
        store.save(named(random_text("divinare"), "one"))
        with pytest.raises(tablelog.TablelogError, match="contradicts"):
            store.save(
                named(random_text("spyrium"), "two"), named(random_text("divinare", 4, 1), "one")
            )
        assert store.ids() == ["one"]


def test_a_running_game_hides_its_cards_from_a_script_and_takes_its_branches(cli):
    game_id = cli("new", "divinare", "--players", "Ada,Ben,Cleo", "--json").json["id"]
    assert "red" not in tablelog.load(game_id).text()
    with tablelog.Store() as store:
        own = store.load(game_id, seat="Ada")
        store.save(own.branch("idea", before="end", do=own.after("end").moves("Ada")[0]))
        for viewer, branches in ((None, []), ("Ben", []), ("Ada", ["idea"])):
            assert store.load(game_id, seat=viewer).branches == branches
        assert store.load(game_id, reveal=True).branches == ["idea"]
        assert "?" not in store.load(game_id, reveal=True).text()


def test_a_position_shows_as_a_board_in_a_notebook(game):
    assert "<svg" in game.before("r2.14")._repr_html_()
