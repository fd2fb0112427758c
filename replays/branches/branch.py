"""Makes a branch: a what-if that takes the place of one step and all after it."""

from __future__ import annotations

from collections.abc import Sequence

from tablelog.domain import limits
from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.events.lines import Claim, Note, Step
from tablelog.domain.events.refs import END, Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation.body import check_branch_name
from tablelog.domain.record.record import MAIN, Branch, Entry, Record
from tablelog.domain.record.seeds import is_running
from tablelog.domain.rules.viewers import EVERYTHING, PUBLIC
from tablelog.domain.text.typed import fold
from tablelog.projections.judgement import Judgement
from tablelog.replays.branches.carry import Carried, carry, originals
from tablelog.replays.scene import scene_before


def make_branch(
    record: Record,
    name: str,
    before: Ref,
    lines: Sequence[str],
    *,
    parent: str = MAIN,
    carrying: bool = False,
    viewer: int = EVERYTHING,
) -> tuple[Branch, Carried | None]:
    """Raises `IllegalMoveError` for a line that the rules refuse."""
    check_branch_name(name)
    _check_room_for(record, name)
    judgement = Judgement(record, parent)
    fork = judgement.line.step_at(judgement.line.place_before(before))
    if before.number and not before.kind:
        fork = before
    start = scene = scene_before(judgement, fork, viewer)
    entries: list[Entry] = []
    for number, text in enumerate(lines, 1):
        event = scene.read(text, f"<line {number} of the branch>")
        if isinstance(event, Claim | Ruling):
            raise TablelogError("claims and rulings belong to the game itself, not to a branch")
        if isinstance(event, Note):
            entries.append(Entry(event))
        else:
            done, scene = len(scene.played), scene.then(event)
            entries += map(Entry, (*scene.played[done:-1], event))
    if not any(isinstance(entry.event, Step) for entry in entries):
        raise TablelogError("a branch needs at least one step to take the place of the original")
    carried = None
    if carrying:
        _, events, carried = carry(scene, originals(start))
        entries += map(Entry, events)
    typed_luck = any(isinstance(event, Step) and event.CHANCE for event in scene.played)
    meta: Json = {"luck": "new" if typed_luck else "same"}
    if viewer >= 0:
        meta["seat"] = record.setup.players[viewer]
    elif is_running(record.entries):
        ends = start, scene_before(judgement, END)
        if any(end.view(viewer) != end.view(PUBLIC) for end in ends):
            meta["seat"] = None
    return Branch(name, record.spelling_of(parent), fork, tuple(entries), meta=meta), carried


def with_new_branch(record: Record, branch: Branch) -> Record:
    _check_room_for(record, branch.name)
    return record.with_branch(branch)


def _check_room_for(record: Record, name: str) -> None:
    if fold(name) in record.branches:
        raise ConflictError(f"there is already a branch called '{name}'; choose another name")
    if len(record.branches) >= limits.BRANCHES:
        raise TablelogError(f"a game may have at most {limits.BRANCHES:,} branches")
