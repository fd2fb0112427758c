"""A review's better moves as branches, which are the reviewed seat's alone."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.record.branch_edits import Delete, Edit, Fork, children_of, edited, is_assigned
from tablelog.domain.record.record import Branch, Record
from tablelog.domain.text.typed import fold
from tablelog.projections.open_branches import reviewed_seat
from tablelog.replays.branches.branch import BotLine, make_branch
from tablelog.replays.reviews.review import Mark, Review


def better_lines(record: Record, review: Review) -> tuple[list[Edit], Review]:
    """The edits that put them in an earlier review's place, and the marks with their names."""
    edits: list[Edit] = [Delete(branch.name) for branch in _outdated(record, review)]
    record, marks = edited(record, *edits), []
    for mark in review.marks:
        names = (mark.branch + f"-{number}" * (number > 1) for number in count(1))
        marks.append(replace(mark, branch=next(n for n in names if n not in record.branches)))
        edits.append(Fork(_branch(record, review, marks[-1])))
        record = edited(record, edits[-1])
    return edits, replace(review, marks=tuple(marks))


def with_better_lines(record: Record, review: Review) -> Record:
    return edited(record, *better_lines(record, review)[0])


def _outdated(record: Record, review: Review) -> Iterator[Branch]:
    """One that has been built on, or assigned, stays."""
    for branch in record.branches.values():
        own = reviewed_seat(record.setup, branch) == record.setup.seat(review.seat)
        here = fold(branch.parent) == fold(review.branch) and str(branch.fork) in review.steps
        if (
            own
            and here
            and not (children_of(record, branch.name) or is_assigned(record, branch.name))
        ):
            yield branch


def _branch(record: Record, review: Review, mark: Mark) -> Branch:
    note = (
        f"note Review by bots, seed {review.seed}: about {mark.loss:.1f} ± {mark.margin:.1f} "
        f"points better than `{mark.played}`, by what {review.seat} knew then."
    )
    notes = [note, *[f"note Where the points come from: {'; '.join(mark.why)}."] * bool(mark.why)]
    asked = record, mark.branch, parse_ref(mark.step)
    first, seat = [BotLine(mark.better), *notes], record.setup.seat(review.seat)
    with suppress(TablelogError):  # After a hole, the bots may have taken too much for granted.
        lines = [*first, *map(BotLine, mark.line[: mark.in_branch])]
        return make_branch(*asked, lines, parent=review.branch, viewer=seat)[0]
    return make_branch(*asked, first, parent=review.branch, viewer=seat)[0]
