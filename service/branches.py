"""Edits of a game's branches, as its viewer may make them. Nothing here saves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.events.refs import Ref
from tablelog.domain.record.branch_edits import Delete, Edit, Fork, edited
from tablelog.domain.text.typed import fold
from tablelog.replays.branches.branch import (
    Carrying,
    check_private,
    extension,
    make_branch,
    renaming,
)
from tablelog.replays.branches.carry import Carried
from tablelog.service.sources import Source


class Change(NamedTuple):
    edits: Sequence[Edit]
    carried: Carried | None = None


def forked(
    source: Source, name: str, before: Ref, lines: Sequence[str], carrying: Carrying, replace: bool
) -> Change:
    old = deleted(source, name).edits if replace and fold(name) in source.whole.branches else []
    branch, carried = make_branch(
        edited(source.seen, *old),
        *(name, before, lines),
        parent=source.branch,
        carrying=carrying,
        viewer=source.viewer,
    )
    return Change([*old, Fork(branch)], carried)


def extended(source: Source, name: str, lines: Sequence[str], carrying: Carrying) -> Change:
    check_private(source.whole, _own(source, name), source.viewer)
    edit, carried = extension(source.seen, name, lines, carrying, source.viewer)
    return Change([edit], carried)


def renamed(source: Source, name: str, to: str) -> Change:
    return Change([renaming(_own(source, name), to)])


def deleted(source: Source, name: str) -> Change:
    return Change([Delete(_own(source, name))])


def _own(source: Source, name: str) -> str:
    """Refuses a branch that the viewer may not read."""
    return source.with_record(source.whole, name).judgement.branch
