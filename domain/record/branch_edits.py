"""What can be done to a record's branches. The game's own lines never change."""

from __future__ import annotations

from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.events.lines import Note
from tablelog.domain.messages import Message
from tablelog.domain.record.record import MAIN, Branch, Entry, Record
from tablelog.domain.text.normalising import fold


class Fork(NamedTuple):
    branch: Branch


class Extend(NamedTuple):
    name: str
    entries: tuple[Entry, ...]
    after: int  # how many lines the branch had, to notice any that were added meanwhile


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
                record.spelling_of(branch.parent)  # refuses a parent that does not exist
                record = record.with_branch(branch)
            case Extend(name, entries, after):
                if lines_in(record.branch(name)) != after:
                    raise ConflictError(
                        Message(
                            "'{branch}' has changed meanwhile, so nothing was added", branch=name
                        )
                    )
                record = record.extended(entries, name)
            case Rename(name, to):
                record = _renamed(record, name, to)
            case Delete(name):
                record = _deleted(record, name)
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
        raise TablelogError(
            Message("'{main}' is the game itself, which only a ruling can correct", main=MAIN)
        )
    if is_assigned(record, name):
        raise ConflictError(
            Message(
                "a ruling assigns '{branch}' or a branch of it, so it cannot change", branch=name
            )
        )


def check_free(record: Record, name: str) -> None:
    if fold(name) in record.branches:
        raise ConflictError(
            Message("there is already a branch called '{branch}'; choose another name", branch=name)
        )
    if len(record.branches) >= limits.BRANCHES:
        raise TablelogError(
            Message("a game may have at most {most:,} branches", most=limits.BRANCHES)
        )


def _deleted(record: Record, name: str) -> Record:
    if children := [child.name for child in children_of(record, name)]:
        raise ConflictError(
            Message(
                "'{branch}' has branches of its own; first delete {children:and}",
                branch=name,
                children=children,
            )
        )
    kept = {key: branch for key, branch in record.branches.items() if key != fold(name)}
    return record._replace(branches=kept)


def _renamed(record: Record, name: str, to: str) -> Record:
    if fold(to) != fold(name):
        check_free(record, to)

    def new_name(old: str) -> str:
        return to if fold(old) == fold(name) else old

    moved = (
        b._replace(name=new_name(b.name), parent=new_name(b.parent))
        for b in record.branches.values()
    )
    return record._replace(branches={fold(branch.name): branch for branch in moved})
