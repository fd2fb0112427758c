import pytest

from tablelog.domain.errors import IllegalMoveError, TablelogError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.replays.branches.carry import Carrying, Onward
from tablelog.replays.branches.draft import Draft
from tests.replays.pages.games import record_of

RECORD = record_of("""game: divinare
players: Ada, Ben, Cleo
round 1
Ada: play red 1
Ben: play red 2
Cleo: play red 3
Ada: play blue 4
""")


@pytest.fixture
def draft():
    return Draft(Judgement(RECORD), parse_ref("r1.1"), EVERYTHING)


def lines_of(draft):
    return [write_event(RECORD.setup, entry.event) for entry in draft.as_branch("b").entries]


@pytest.mark.parametrize("onward", [Onward.CARRY, Onward.ADAPT])
def test_undo_takes_back_a_given_step_with_all_that_was_carried_after_it(draft, onward):
    given = ["Ada: play green 3", "Cleo: play green 4"]
    carried = draft.play_lines(given, Carrying(onward))
    assert lines_of(draft) == [given[0], "Ben: play red 2", given[1], "Ada: play blue 4"]
    assert (carried.steps, draft.move_count) == (2, 2)
    draft.undo()
    assert lines_of(draft) == [given[0], "Ben: play red 2"]
    assert draft.position.to_move == ["Cleo"]


def test_a_refused_move_leaves_the_draft_as_it_was(draft):
    draft.play("Ada: play red 5")
    with pytest.raises(IllegalMoveError, match="space-taken"):
        draft.play("Ben: play red 5")
    assert lines_of(draft) == ["Ada: play red 5"]
    assert [line.words for line in draft.last_move()] == ["Ada plays red and moves to 5."]


def test_carried_steps_alone_make_no_branch(draft):
    draft.play_lines(["note nothing new"], Carrying(Onward.CARRY))
    with pytest.raises(TablelogError, match="at least one step"):
        draft.as_branch("b")
