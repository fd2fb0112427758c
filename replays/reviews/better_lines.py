"""A review's better moves as branches, each of which is its player's alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.refs import parse_ref
from tablelog.domain.messages import Message, joined
from tablelog.domain.record.branch_edits import Delete, Edit, Fork, children_of, edited, is_assigned
from tablelog.domain.record.record import Branch, Record
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.normalising import fold
from tablelog.projections.open_branches import reviewed_seat
from tablelog.replays.branches.branch import make_branch
from tablelog.replays.branches.draft import BotLine
from tablelog.replays.reviews.story import Mark, Review

_MADE_BY, _A_REVIEW = "made-by", "review"  # in a branch's `meta`


def better_lines(record: Record, review: Review) -> tuple[list[Edit], Review]:
    """The edits that replace an earlier review's branches, and the review with the new names."""
    edits: list[Edit] = [Delete(branch.name) for branch in _outdated(record, review)]
    record = edited(record, *edits)
    marks = []
    for mark in review.marks:
        named = replace(mark, branch=_free_name(record, mark.branch))
        fork = Fork(_branch(record, review, named))
        marks.append(named)
        edits.append(fork)
        record = edited(record, fork)
    return edits, replace(review, marks=tuple(marks))


def _free_name(record: Record, wanted: str) -> str:
    name, number = wanted, 1
    while name in record.branches:
        number += 1
        name = f"{wanted}-{number}"
    return name


def _outdated(record: Record, review: Review) -> Iterator[Branch]:
    """An earlier review's branches at the same steps, unless they are built on or assigned."""
    for branch in record.branches.values():
        if fold(branch.parent) != fold(review.branch) or str(branch.fork) not in review.steps:
            continue
        if children_of(record, branch.name) or is_assigned(record, branch.name):
            continue
        if _is_from_a_review(record.setup, branch):
            yield branch


def _is_from_a_review(setup: Setup, branch: Branch) -> bool:
    if (branch.meta or {}).get(_MADE_BY) == _A_REVIEW:
        return True
    return reviewed_seat(setup, branch) is not None  # stored by a release that set no such key


def _branch(record: Record, review: Review, mark: Mark) -> Branch:
    def branch_with(bot_steps: Sequence[str]) -> Branch:
        branch, _ = make_branch(
            record,
            mark.branch,
            parse_ref(mark.step),
            [
                BotLine(mark.better),
                *(f"note {note}" for note in notes_on(review, mark)),
                *map(BotLine, bot_steps),
            ],
            parent=review.branch,
            viewer=record.setup.seat(mark.player),
        )
        return branch._replace(meta={**(branch.meta or {}), _MADE_BY: _A_REVIEW})

    if record.setup.rules.view.HIDES_HANDS:
        return branch_with(())  # the rest of the line rests on redrawn hands
    try:
        return branch_with(mark.line)
    except TablelogError:  # After a hole, the bots may have taken too much for granted.
        return branch_with(())


def notes_on(review: Review, mark: Mark) -> Iterator[Message]:
    yield Message(
        "Review by bots, seed {seed}: about {loss:.1f} ± {margin:.1f} points better than "
        "`{played}`, by what {player} knew then.",
        seed=review.seed,
        loss=mark.loss,
        margin=mark.margin,
        played=mark.played,
        player=mark.player,
    )
    if mark.why:
        yield joined(mark.why)
