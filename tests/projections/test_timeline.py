from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.projections.board import board_of
from tablelog.projections.timeline import frames, transitions
from tests.replays.pages.games import DIVINARE, record_of

BEN = 1
THREE = "game: divinare\nplayers: Ada, Ben, Cleo\n"


def by_ref(text, viewer=EVERYTHING):
    record = record_of(text)
    moments = Judgement(record).line_of_play.moments
    return {str(t.moment.ref): t for t in transitions(Run(record.setup), moments, viewer)}


def frames_of(text, start=0):
    return list(frames(Judgement(record_of(text)), start=start))


def red_count(run):
    return board_of(run, EVERYTHING).state["boards"]["red"]["count"]


def test_a_transition_keeps_the_table_before_it_and_after_it():
    played = by_ref(DIVINARE)["r1.9"]
    assert played.text == "Ada: play red 4"
    assert (red_count(played.before), red_count(played.after)) == (0, 1)


def test_a_transition_holds_only_what_its_viewer_saw():
    lines = by_ref(DIVINARE, BEN)
    assert lines["r1.1"].text == "Ada: dealt ? ? ? ? ? ?"
    assert {effect.seen_by for effect in lines["r1.8"].effects} - {None} == {BEN}


def test_a_withdrawn_step_changes_nothing():
    withdrawn = by_ref(DIVINARE)["r1.10"]
    assert withdrawn.after is withdrawn.before
    assert (withdrawn.effects, withdrawn.reckoning()) == ([], [])


def test_a_round_line_has_a_frame_of_its_own_only_if_no_step_follows():
    trusted, played = frames_of(
        THREE + "round 1\nscore Ada 1, Ben 2, Cleo 3\nround 2\nnote late\nBen: play red 3\n"
    )
    assert (trusted.ref, trusted.words) == ("r1.round", "The record gives no steps for round 1.")
    assert (played.ref, played.opens) == ("r2.1", 2)
    assert [remark.text for remark in played.remarks] == ["note late"]


def test_the_fault_of_a_round_line_is_shown_at_the_step_above_it():
    above, below = frames_of(THREE + "round 1\nAda: play red 3\nround 2\nCleo: play red 3\n")
    assert ([finding.rule for finding in above.findings], below.findings) == (["record/round"], [])


def test_frames_from_the_middle_are_those_of_the_whole_game():
    whole = frames_of(DIVINARE)
    rest = frames_of(DIVINARE, start=whole[8].index)
    assert [frame.as_json() for frame in rest] == [frame.as_json() for frame in whole[8:]]
