"""What can be done to a record's branches. The game's own lines never change."""

from __future__ import annotations

from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.events.lines import Note
from tablelog.domain.record.record import MAIN, Branch, Entry, Record
from tablelog.domain.text.phrases import listed
from tablelog.domain.text.typed import fold


class Fork(NamedTuple):
    branch: Branch


class Extend(NamedTuple):
    name: str
    entries: tuple[Entry, ...]
    after: int  # how many lines the branch had, so that a stranger's are not played over


class Rename(NamedTuple):
    name: str
    to: str


class Delete(NamedTuple):
    name: str


Edit = Fork | Extend | Rename | Delete


def edited(record: Record, *edits: Edit) -> Record:
    for edit in edits:
        if not isinstance(edit, Fork):
            check_changeable(record, edit.name)
        match edit:
            case Fork(branch):
                check_free(record, branch.name)
                record.spelling_of(branch.parent)
                record = record.with_branch(branch)
            case Extend(name, entries, after):
                if lines_in(record.branch(name)) != after:
                    raise ConflictError(f"'{name}' has changed meanwhile, so nothing was added")
                record = record.extended(entries, name)
            case Rename(name, to):
                record = _renamed(record, name, to)
            case Delete(name):
                if children := children_of(record, name):
                    names = listed([child.name for child in children])
                    raise ConflictError(f"'{name}' has branches of its own; first delete {names}")
                kept = {key: b for key, b in record.branches.items() if key != fold(name)}
                record = record._replace(branches=kept)
    return record


def lines_in(branch: Branch) -> int:
    return sum(not isinstance(entry.event, Note) for entry in branch.entries)


def children_of(record: Record, name: str) -> list[Branch]:
    return [branch for branch in record.branches.values() if fold(branch.parent) == fold(name)]


def is_assigned(record: Record, name: str) -> bool:
    """An overturned ruling counts too: the chain covers the branch that it named."""
    return any(fold(branch.name) == fold(name) for branch in record.assigned())


def check_changeable(record: Record, name: str) -> None:
    if record.spelling_of(name) == MAIN:
        raise TablelogError(f"'{MAIN}' is the game itself, which only a ruling can correct")
    if is_assigned(record, name):
        raise ConflictError(f"a ruling assigns '{name}' or a branch of it, so it cannot change")


def check_free(record: Record, name: str) -> None:
    if fold(name) in record.branches:
        raise ConflictError(f"there is already a branch called '{name}'; choose another name")
    if len(record.branches) >= limits.BRANCHES:
        raise TablelogError(f"a game may have at most {limits.BRANCHES:,} branches")


def _renamed(record: Record, name: str, to: str) -> Record:
    if fold(to) != fold(name):
        check_free(record, to)

    def spelt(old: str) -> str:
        return to if fold(old) == fold(name) else old

    moved = (
        b._replace(name=spelt(b.name), parent=spelt(b.parent)) for b in record.branches.values()
    )
    return record._replace(branches={fold(branch.name): branch for branch in moved})
