"""A review finds blunders, leaves good moves alone, and knows only what the seat knew."""

import shlex
from pathlib import Path

import pytest

from tablelog import loads
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.notation.writer import write_record
from tablelog.replays.reviews.better_lines import better_lines
from tablelog.replays.reviews.grades import grade_of
from tablelog.replays.reviews.review import StepRange, review
from tablelog.replays.reviews.transposition import cost_of_waiting
from tablelog.service.files.reading import parse_record
from tablelog.service.workers import Workers
from tests.domain.building import divinare, judge, plays, spyrium
from tests.replays.simulation.games import TWO_REDS, duel, twins, with_better_lines

BLUNDER = duel(TWO_REDS, "Ada: play red 3 | Ben: play red 6")


def reviewed(text, seat, **settings):
    return review(parse_record(text), seat, **{"runs": 30} | settings)


def test_a_sure_loss_is_marked_with_the_better_move_and_its_size():
    (mark,) = reviewed(BLUNDER, "Ben").marks
    assert (mark.step, mark.played, mark.better) == ("r1.4", "Ben: play red 6", "Ben: play red 2")
    assert (mark.loss, mark.margin) == (6 - -2, 0)
    # Ada has 1 point, so the better move wins and the played one loses.
    assert (mark.win_loss, mark.grade) == (1, "blunder")
    assert mark.board.scores == {"Ada": 1, "Ben": 6}


def test_points_that_do_not_change_who_wins_are_a_minor_mark():
    (mark,) = reviewed(duel(TWO_REDS, "Ada: play red 3 | Ben: play red 1"), "Ben").marks
    assert (mark.loss, mark.win_loss, mark.grade) == (6 - 3, 0, "minor")


@pytest.mark.parametrize(
    ("lost", "grade"),
    [
        (0.044, "minor"),
        (0.05, "inaccuracy"),
        (0.1, "mistake"),
        (0.144, "mistake"),
        (0.149, "blunder"),  # It is shown as 15%.
        (0.15, "blunder"),
    ],
)
def test_marks_are_graded_at_five_ten_and_fifteen_in_a_hundred(lost, grade):
    assert grade_of(lost) == grade


def test_the_summary_tells_of_a_fault_that_is_still_open():
    assert not any("fault" in sentence for sentence in reviewed(BLUNDER, "Ben").summary)
    summary = reviewed(BLUNDER + "score Ada 1, Ben 6\n", "Ben").summary
    assert any("has a fault that no ruling" in sentence for sentence in summary)


def test_a_marks_check_gives_the_marks_figures(cli, tmp_path):
    path = tmp_path / "a duel.tlog"
    path.write_text(BLUNDER + "branch other before r1.3\nAda: play red 1\nBen: play red 6\n")
    for source, ada in ((str(path), 1), (f"{path}@other", 3)):
        (mark,) = cli("review", source, "--seat", "Ben", "--json").json["marks"]
        checked = cli(*shlex.split(mark["check"])[1:], "--json").json
        assert checked["players"]["Ada"]["mean_score"] == ada
        assert checked["difference"]["Ben"]["win"]["change"] == mark["win_loss"] == 1
        assert checked["difference"]["Ben"]["mean_score"]["change"] == mark["loss"] == 8


def test_the_best_move_is_not_marked():
    found = reviewed(duel(TWO_REDS, "Ada: play red 3 | Ben: play red 2"), "Ben")
    assert (found.weighed, found.marks) == (1, ())


def test_a_sound_bet_is_not_marked_because_it_lost():
    # Ada cannot know of Ben's red. Six times in seven the count is 1, and space 1 scores 9.
    assert reviewed(duel(TWO_REDS, "Ada: play red 1 | Ben: play red 2"), "Ada").marks == ()


def test_a_blunder_planted_among_unseen_cards_is_found():
    # Ada has passed two reds on, so space 1 (a dot) all but surely costs her 3 points.
    text = divinare(
        "round 1 | Ada: dealt red red red blue blue green | Ada: give red red blue",
        "Ben: give yellow yellow green | Cleo: give ? ? ? | Dev: give ? ? ?",
        "Ada: play red 1",
    )
    mark = reviewed(text, "Ada", runs=100).marks[-1]
    assert mark.played == "Ada: play red 1"
    assert mark.loss > mark.margin > 0


def test_passing_with_points_to_be_had_is_found_in_spyrium():
    text = spyrium("Ada: pass", deck="C", card="palace", money=0, owns="factory-2")
    (mark,) = reviewed(text, "Ada", runs=10).marks
    assert mark.loss >= 15  # two workers and five spyrium in the factory


def test_a_mark_has_enough_runs_for_a_margin_however_few_are_asked_for():
    marks = reviewed(BLUNDER, "Ben", runs=1).marks
    assert [(mark.loss, mark.margin) for mark in marks] == [(8, 0)]


def test_it_does_not_change_with_unseen_cards_or_the_number_of_cores():
    one, other = twins()
    found = reviewed(one, "Ada", runs=120)
    assert found.marks
    with Workers(2) as workers:
        assert found == reviewed(other, "Ada", runs=120, map_jobs=workers.map)


def test_a_give_is_weighed_without_the_gift_that_was_still_on_its_way():
    start = "round 1 | Ada: dealt red blue blue green yellow yellow | Ben: give {} | Ada: give {}"
    one, other = (
        reviewed(divinare(start.format(gift, "red green yellow"), rest), "Ada", runs=20)
        for rest in ["Cleo: give ? ? ? | Dev: give ? ? ?"]
        for gift in ("red red red", "blue blue blue")
    )
    assert one.weighed == 1
    assert (one.marks, one.players["Ada"].accuracy) == (other.marks, other.players["Ada"].accuracy)
    assert one.chances[:-1] == other.chances[:-1]  # with the last step the gift arrives


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (divinare("round 1", *plays()[:2]), "does not give every card that Ben"),
        (duel(TWO_REDS, "Ada: play red 3 | Ben: play red 3"), "breaks a rule"),
    ],
    ids=["unknown hand", "illegal step"],
)
def test_it_says_which_steps_it_could_not_weigh(text, why):
    found = reviewed(text, "Ben")
    (reason,) = found.skipped.values()
    assert why in reason
    assert found.weighed == 0


def test_a_round_of_divinare_can_be_reviewed_without_the_totals_before_it():
    text = duel(TWO_REDS, "Ben: play red 3 | Ada: play red 6", rounds=2)
    assert reviewed(text.replace("round 1", "round 2"), "Ada").marks[0].loss == 8


def test_better_lines_become_branches_with_notes_once_and_under_free_names():
    record = parse_record(BLUNDER + "branch better-r1.4 before r1.4\nBen: play red 5\n")
    found = review(record, "Ben", runs=10)
    text = write_record(with_better_lines(record, found))
    assert better_lines(record, found)[1].marks[0].branch == "better-r1.4-2"
    assert judge(text, "better-r1.4-2").scores == {"Ada": 1, "Ben": 6}
    assert "8.0 ± 0.0 points better than `Ben: play red 6`" in text
    assert write_record(with_better_lines(parse_record(text), reviewed(text, "Ben"))) == text


def branches_after_a_review(text):
    return list(with_better_lines(parse_record(text), reviewed(text, "Ben")).branches)


def test_a_reviews_branch_is_replaced_whatever_its_note_says():
    text = write_record(with_better_lines(parse_record(BLUNDER), reviewed(BLUNDER, "Ben")))
    assert branches_after_a_review(text.replace("Review by bots", "Analyse")) == ["better-r1.4"]


@pytest.mark.parametrize("meta", ['{"luck": "same"}', '{"luck": "same", "seat": "Ben"}'])
def test_a_branch_that_an_earlier_releases_review_stored_is_replaced(meta):
    own = f"{BLUNDER}branch better-r1.4 before r1.4\nmeta {meta}\nBen: play red 2\n"
    note = (
        "note Review by bots, seed 0: about 8.0 ± 0.0 points better than `Ben: play red 6`, "
        "by what Ben knew then.\n"
    )
    assert branches_after_a_review(own + note) == ["better-r1.4"]
    assert branches_after_a_review(own) == ["better-r1.4", "better-r1.4-2"]


def test_a_branch_can_be_reviewed():
    record = parse_record(BLUNDER + "branch other before r1.3\nAda: play red 2\nBen: play red 5\n")
    found = review(record, "Ben", branch="other", runs=10)
    text = write_record(with_better_lines(record, found))
    assert judge(text, found.marks[0].branch).scores == {"Ada": 6, "Ben": 3}


def test_a_range_holds_only_its_steps_and_marks_are_told_as_they_are_found():
    told, only = [], StepRange(parse_ref("r1.4"), parse_ref("r1.4"))
    (mark,) = reviewed(BLUNDER, "Ben", steps=only, found=told.append).marks
    assert told == [mark]
    assert mark.check.startswith("tablelog whatif GAME --before r1.4 --do 'Ben: play red 2'")
    assert "red" in mark.why[0].lower()
    assert reviewed(BLUNDER, "Ben", steps=StepRange(last=parse_ref("r1.3"))).weighed == 0


def test_a_better_move_that_is_made_a_turn_later_costs_nothing():
    uses = "Ada: use mine-1", "Ben: pass", "Ada: use workshop-1", "Ada: pass"
    game = loads(spyrium(*uses, owns="mine-1 workshop-1"))
    ref = next(step.ref for step in game.steps() if step.text == uses[0])
    position = game.before(ref)
    real = [position.read(line, "") for line in uses]
    assert cost_of_waiting(position.run, real, real[2]) == 0
    assert cost_of_waiting(position.run, real, position.read("Ada: place a1-a2", "")) is None


def test_a_move_that_its_player_followed_up_to_a_win_is_no_blunder():
    text = Path(__file__).with_name("own-plan.tlog").read_text("utf-8")
    found = reviewed(text, "Mira", steps=StepRange(parse_ref("r6.12"), parse_ref("end")))
    assert loads(text).before("end").scores["Mira"] == 40  # The bots' best other move ends on 39.
    assert "r6.14" not in [mark.step for mark in found.marks]
    assert not {"r6.14", "r6.17"} & {point.step for point in found.turning_points}
