"""The graph of winning chances, and the story that a review makes of it."""

import pytest

from tablelog import selfplay
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.replays.reviews.chances import Point, chances_at, winning_chances
from tablelog.replays.reviews.review import StepRange, review
from tablelog.replays.samples import sample
from tablelog.service.files.reading import parse_record, read_file
from tests.domain.building import divinare, judge, plays
from tests.games import without_hands
from tests.replays.simulation.games import TWO_REDS, duel, generated, twins

# With two reds, Ada's space 3 scores 1. Ben could win on 1 or 2, and loses on 6.
THROWN_AWAY = duel(TWO_REDS, "Ada: play red 3 | Ben: play red 6")


def graph(text, viewer=EVERYTHING):
    return {point.step: point.win for point in winning_chances(judge(text), viewer, runs=40)}


def story(text, seat=None, **settings):
    return review(parse_record(text), seat, **{"runs": 30} | settings)


def test_the_graph_has_the_start_and_every_step_and_ends_with_the_winner():
    found = graph(THROWN_AWAY)
    assert list(found) == ["start", "r1.1", "r1.2", "r1.3", "r1.4"]
    assert found["r1.3"] == {"Ada": 0, "Ben": 1}
    assert found["r1.4"] == {"Ada": 1, "Ben": 0}
    assert all(sum(win.values()) == pytest.approx(1, abs=1e-3) for win in found.values())


def test_a_shared_win_is_split():
    end = graph(duel(TWO_REDS, "Ada: play red 4 | Ben: play red 5"))["r1.4"]
    assert end == {"Ada": 0.5, "Ben": 0.5}


@pytest.mark.parametrize("viewer", [0, PUBLIC])
def test_a_viewers_graph_does_not_change_with_cards_that_they_never_saw(viewer):
    one, other = twins()
    assert graph(one, viewer) == graph(other, viewer)
    assert graph(one) != graph(other)


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_a_figure_does_not_rest_on_what_came_later(game):
    two_rounds = generated(game, 3).partition("round 3")[0]
    first_round = graph(two_rounds.partition("round 2")[0], 1)
    assert first_round.items() <= graph(two_rounds, 1).items()


def test_a_penalty_counts_from_where_it_was_given():
    text = duel(TWO_REDS, "Ada: play red 3 | ruling adjust Ben -10 by Kim: late | Ben: play red 2")
    found = graph(text)
    assert (found["r1.3"]["Ben"], found["r1.4"]["Ben"]) == (1, 0)
    assert "r1.4" not in [point.step for point in story(text).turning_points]


def test_steps_whose_totals_are_unknown_are_left_out_and_it_says_so():
    found = story(divinare("round 4", *plays(1)[:3]))
    assert found.chances == ()
    assert any("leaves out the steps" in sentence for sentence in found.assumptions)


def test_a_game_with_no_steps_has_an_empty_story():
    found = story(divinare("round 1"))
    assert (found.chances, found.marks, found.summary, found.weighed) == ((), (), (), 0)


def test_the_table_is_told_who_threw_the_game_away():
    found = story(THROWN_AWAY)
    last = found.turning_points[-1]
    assert (last.step, last.player, last.cause) == ("r1.4", "Ben", "decision")
    assert last.change == {"Ada": 1, "Ben": -1}
    assert found.summary[0] == "Ada won with 1 point to Ben's -2."
    assert "was Ben's in round 1, which lost 100%" in found.summary[-1]
    assert (found.players["Ben"].blunders, found.players["Ben"].accuracy) == (1, 0)


def test_luck_is_what_the_deal_did_and_decisions_are_the_rest():
    found = story(THROWN_AWAY)
    win = {point.step: point.win["Ada"] for point in found.chances}
    assert found.players["Ada"].luck == pytest.approx(win["r1.2"] - win["start"], abs=1e-3)
    assert found.players["Ada"].decisions == pytest.approx(1 - win["r1.2"], abs=1e-3)


def test_the_best_move_is_wholly_accurate():
    found = story(duel(TWO_REDS, "Ada: play red 3 | Ben: play red 2"), "Ben")
    assert (found.players["Ben"].accuracy, found.players["Ada"].accuracy) == (100, None)


@pytest.mark.parametrize("game", ["divinare", "spyrium"])
def test_a_player_who_moves_at_random_is_the_least_accurate(game):
    text = generated(game, 3, (("Ben", "random"),)).partition("round 3")[0]
    accuracy = {name: figures.accuracy for name, figures in story(text).players.items()}
    assert min(accuracy, key=accuracy.get) == "Ben"


def test_the_tables_marks_are_those_of_its_seats():
    text = generated("divinare", 3, "random").partition("round 2")[0]
    of_seats = [mark for name in ("Ada", "Ben", "Cleo") for mark in story(text, name).marks]
    assert of_seats
    assert sorted(story(text).marks, key=repr) == sorted(of_seats, key=repr)


def test_a_point_of_the_graph_is_the_same_alone_as_with_its_round():
    judgement = Judgement(read_file(sample("spyrium", "clean")))
    points = [Point(number) for number in range(20, 26)]
    together = chances_at(judgement, EVERYTHING, 0, 4, points)
    alone = [chances_at(judgement, EVERYTHING, 0, 4, [point])[0] for point in points]
    assert together == alone


def test_nobody_is_shown_the_marks_of_a_hand_that_they_may_not_see():
    assert story(THROWN_AWAY, viewer=PUBLIC).marks == ()
    assert {mark.player for mark in story(THROWN_AWAY, viewer=0).marks} <= {"Ada"}


def test_the_graph_of_a_range_begins_with_the_step_before_it():
    charts = []
    found = story(THROWN_AWAY, steps=StepRange(parse_ref("r1.4")), charted=charts.append)
    assert [point.step for point in found.chances] == ["r1.3", "r1.4"]
    assert charts == [list(found.chances)]
    assert [point.step for point in found.turning_points] == ["r1.4"]


def test_a_seats_summary_speaks_of_its_own_decisions_alone():
    assert story(THROWN_AWAY, "Ben").summary[-1].startswith("Ben's costliest decision was in")
    won = THROWN_AWAY.replace("Ben: play red 6", "Ben: play red 2")
    assert story(won, "Ben").summary[-1].startswith("No decision of Ben's was found")


def test_the_summary_says_where_a_ruling_has_overturned_the_play():
    summary = story(THROWN_AWAY + "ruling forfeit Ada by Kim: late\n").summary
    assert summary[:2] == ("Ben won.", "The graph follows the play, which ended with Ada ahead.")
    assert any(sentence.endswith("made: Ada forfeits, and is placed last.") for sentence in summary)


def test_the_summary_says_where_the_graph_stops_short():
    summary = story(THROWN_AWAY, steps=StepRange(last=parse_ref("r1.3"))).summary
    assert summary[1] == "The graph ends in round 1, with Ben ahead on 100%."


def test_a_record_without_hands_is_not_said_to_have_had_no_luck():
    found = story(without_hands(generated("divinare", 3).partition("round 2")[0]))
    assert found.chances
    assert not any("by the cards" in sentence for sentence in found.summary)
    assert any("cards that are not shown" in sentence for sentence in found.assumptions)


def test_a_move_that_is_better_only_for_the_win_is_explained_by_the_win():
    games = selfplay("divinare", 12, players=3, policy="random", seed=1, cores=1)
    last_plays = StepRange(parse_ref("r3.31"))
    marks = [m for game in games for m in story(game.text(), steps=last_plays, runs=100).marks]
    gambles = [mark for mark in marks if mark.loss < 0.5]
    assert gambles
    assert all(mark.win_loss >= 0.05 and "coming first" in mark.why[0] for mark in gambles)
