import pytest

import tablelog
from tablelog.domain.referee.judgement import Judgement
from tablelog.projections.timeline import frames
from tablelog.service.files.reading import parse_record
from tests.games import random_text, sample_text

DIVINARE = """game: divinare
players: Ada, Ben, Cleo, Dev
round 1
Ada: play red 1
Ben: play red 2
Cleo: play red 3
Dev: play blue 4
"""
SPYRIUM = """game: spyrium
players: Ada, Ben
round 1
current sell
market residence-1 mine-1(2) crane / adviser workshop-1 miner(1) / geologist lobbying neighbourhood
Ada: place a1-b1
Ben: place a1-b1
Ada: place a1-a2
Ben: place b1-c1
"""


def branch(text, before, *do):
    return tablelog.loads(text).branch("b", before=before, do=do, carry=True)


def texts(game):
    return [step.text for step in game.steps()]


def test_carrying_says_where_and_why_the_original_moves_stop_fitting(cli, write):
    move = "Ada: play red 3"
    ran = cli("branch", write(DIVINARE), "b", "--before", "1.1", "--do", move, "--carry", "--json")
    carried, stop = ran.json["carried"], ran.json["carried"]["stopped"]
    assert (carried["steps"], carried["of"], ran.json["saved"]) == (1, 3, None)
    assert (stop["step"], stop["rule"]) == ("r1.3", "divinare/space-taken")


def test_each_given_line_takes_the_place_of_that_players_next_step(cli, write):
    path, moves = write(DIVINARE), ("Ada: play red 5", "Ben: play red 6")
    cli("branch", path, "b", "--before", "r1.1", "--do", *moves, "--carry", "--write")
    assert texts(tablelog.load(f"{path}@b")) == [*moves, "Cleo: play red 3", "Dev: play blue 4"]
    assert "r1.1 Ada: play red 1\n" in path.read_text()


def test_an_illegal_line_is_refused_with_its_rule_and_the_nearest_moves(cli, write):
    path = write(DIVINARE)
    ran = cli(
        "branch", path, "b", "--before", "r1.2", "--do", "Ben: play red 1", "--write", "--json"
    )
    assert (ran.status, ran.json["error"]["rule"]) == (1, "divinare/space-taken")
    assert all(move.startswith("Ben: play red") for move in ran.json["error"]["nearest"])
    assert path.read_text() == DIVINARE


def test_a_later_move_never_comes_to_mean_another_card():
    text = SPYRIUM + "Ada: cash b1 from a1-b1\nBen: activate b1 from a1-b1\n"
    carried = branch(text, "r1.7", "Ada: activate b1 mine-1 from a1-b1").carried
    assert (carried.steps, carried.stopped.step) == (0, "r1.8")


def test_a_choice_goes_with_the_step_that_brought_it_up_and_sums_are_reckoned_anew():
    text = (
        SPYRIUM + "Ada: activate a1 from a1-a2\nAda: choose score\nBen: cash b1 from b1-c1 got 2\n"
    )
    game = branch(text, "r1.7", "Ada: cash b1 from a1-b1")
    assert texts(game)[-2:] == ["Ada: cash b1 from a1-b1", "Ben: cash b1 from b1-c1"]
    assert game.carried.stopped is None


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_the_move_really_made_carries_to_the_same_end_with_the_same_luck(game):
    played = tablelog.loads(random_text(game))
    step = next(step for step in played.steps() if step.ref == "r2.12")
    same = played.branch("same", before=step.ref, do=step.text, carry=True)
    assert texts(same) == texts(played)
    assert tablelog.diff(played, same).same
    assert 'meta {"luck":"same"}' in same.text()


def test_branches_nest_and_leave_their_parents_as_they_were():
    game = tablelog.loads(DIVINARE)
    outer = game.branch("outer", before="r1.2", do="Ben: play red 5", carry=True)
    inner = outer.branch("inner", before="r1.4", do="Dev: play red 2")
    assert (game.branches, inner.branches) == ([], ["outer", "inner"])
    again = tablelog.loads(inner.text())
    assert texts(again) == texts(game)
    assert texts(again.on("outer")) == texts(outer)
    assert texts(again.on("INNER"))[1::2] == ["Ben: play red 5", "Dev: play red 2"]
    with pytest.raises(tablelog.TablelogError, match="already a branch"):
        inner.branch("Outer", before="r1.1", do="Ada: play red 6")


def test_a_shared_step_has_the_same_index_in_a_branch_below_an_overturned_final_ruling():
    ruled = "ruling void by Kim: No\nruling overturn 1 by Kim: Yes\nBen: play red 2"
    record = parse_record(DIVINARE.replace("Ben: play red 2", ruled) + "branch b before r1.4\n")
    main, what_if = ([f.index for f in frames(Judgement(record, line))] for line in ("main", "b"))
    assert what_if == main[:3]


def test_diff_names_the_parting_and_the_other_winner():
    game = tablelog.loads(sample_text("divinare"))
    found = tablelog.diff(game, game.branch("b", before="r3.40", do="Ben: play red 3", carry=True))
    assert [side["text"] for side in found.parting] == ["Ben: play red 6", "Ben: play red 3"]
    assert (found.shared_steps, found.winners) == (2 * 40 + 39, [["Ben"], ["Dev"]])
