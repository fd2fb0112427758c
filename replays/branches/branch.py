"""Makes a branch, a what-if that takes the place of one step and all after it, or plays one on."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.notation.strict.branches import check_branch_name
from tablelog.domain.record.branch_edits import (
    Extend,
    Rename,
    check_changeable,
    check_free,
    lines_in,
)
from tablelog.domain.record.record import MAIN, Branch, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.replays.branches.carry import NO_CARRYING, Carried, Carrying
from tablelog.replays.branches.draft import Draft
from tablelog.replays.position import position_at_the_end


def make_branch(
    record: Record,
    name: str,
    before: Ref,
    lines: Sequence[str],
    *,
    parent: str = MAIN,
    carrying: Carrying = NO_CARRYING,
    viewer: int = EVERYTHING,
) -> tuple[Branch, Carried | None]:
    """Raises `IllegalMoveError` for a line that the rules refuse."""
    # A bad name is refused before any line is, and before bots spend time on playing on.
    check_branch_name(name)
    check_free(record, name)
    judgement = Judgement(record, parent)
    fork = before
    if before.kind != STEP or not before.number:
        fork = judgement.line_of_play.step_at(judgement.line_of_play.index_before(before))
    draft = Draft(judgement, fork, viewer)
    carried = draft.play_lines(lines, carrying)
    return draft.as_branch(name), carried


def extension(
    record: Record,
    name: str,
    lines: Sequence[str],
    carrying: Carrying = NO_CARRYING,
    viewer: int = EVERYTHING,
) -> tuple[Extend, Carried | None]:
    """Plays on at the end of a branch, with its parent's later steps still to be carried."""
    check_changeable(record, name)
    branch = record.branch(name)
    draft = Draft(Judgement(record, branch.parent), branch.fork, viewer)
    draft.resume_at(position_at_the_end(Judgement(record, name), viewer))
    carried = draft.play_lines(lines, carrying)
    return Extend(branch.name, tuple(draft.entries), lines_in(branch)), carried


def renaming(name: str, to: str) -> Rename:
    check_branch_name(to)
    return Rename(name, to)
