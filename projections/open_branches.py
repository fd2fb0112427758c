"""Which branches a viewer may read. One that was made for a seat stays private to it."""

from __future__ import annotations

import re

from tablelog.domain.events.lines import Note
from tablelog.domain.record.record import MAIN, Branch, Record
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.text.normalising import fold

# A review by the first release names its seat only in its note.
_REVIEW_NOTE = re.compile(r"Review by bots, seed .*`, by what (.*) knew then\.")


def with_open_branches(record: Record, viewer: int) -> Record:
    """An assigned branch decides the result, so all may follow its steps, but not its words."""
    if viewer == EVERYTHING or not record.branches:
        return record
    assigned = {branch.name for branch in record.assigned()}
    found = dict[str, Branch]()
    for key, branch in record.branches.items():
        reachable = branch.parent == MAIN or fold(branch.parent) in found
        if reachable and _is_for(record.setup, branch, viewer):
            found[key] = branch
        elif branch.name in assigned:
            steps = (entry for entry in branch.entries if not isinstance(entry.event, Note))
            bare = tuple(step._replace(comment="") for step in steps)
            found[key] = branch._replace(entries=bare, comment="")
    return record._replace(branches=found)


def _is_for(setup: Setup, branch: Branch, viewer: int) -> bool:
    """`seat` is null on a branch that was made with every card of a running game in view."""
    if "seat" in (meta := branch.meta or {}):
        return setup.find_seat(str(meta["seat"] or "")) == viewer
    return reviewed_seat(setup, branch) in (None, viewer)


def is_own_branch(setup: Setup, branch: Branch, viewer: int) -> bool:
    """Whether it was made for this seat alone."""
    is_private = "seat" in (branch.meta or {}) or reviewed_seat(setup, branch) is not None
    return is_private and _is_for(setup, branch, viewer)


def reviewed_seat(setup: Setup, branch: Branch) -> int | None:
    """None unless a review made the branch."""
    notes = (entry.event.text for entry in branch.entries if isinstance(entry.event, Note))
    for note in notes:
        if review := _REVIEW_NOTE.fullmatch(note):
            return setup.seats.get(fold(review[1]), EVERYTHING)
    return None
