"""Takes records into the store: a game is stored once, and a longer record of it is appended."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tablelog.domain.aggregate import SEED_CHOSEN, Change, Fact, StoredGame
from tablelog.domain.changes import facts_of
from tablelog.domain.errors import ConflictError, UnreadableError
from tablelog.domain.events.lines import Comment, Event, Note, Round
from tablelog.domain.notation.chain import SUSPICIOUSLY_ALIKE, chained, id_from, links
from tablelog.domain.notation.header_writer import self_contained
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.record import Branch, Entry, Record
from tablelog.domain.record.seeds import is_running
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.projections.judgement import Judgement
from tablelog.projections.seat_record import seen_at_the_time
from tablelog.replays.audit.integrity import Integrity
from tablelog.replays.files import parse_record
from tablelog.service.store.store import Store, retrying


class Imported(NamedTuple):
    id: str
    outcome: str  # "stored", "extended" or "unchanged"
    events: int
    resembles: str | None = None  # another stored game that begins in the same way


def import_records(store: Store, records: Sequence[Record]) -> list[Imported]:
    """In one transaction: all of them, or none."""
    records = [_for_the_store(record) for record in records]

    def attempt() -> list[Imported]:
        plans: dict[str, tuple[StoredGame | None, Record]] = {}

        def find(game_id: str) -> tuple[StoredGame | None, Record | None]:
            stored = None if game_id in plans else store.find(game_id)
            return plans.get(game_id) or (stored, stored and stored.record)

        results, facts = [], dict[str, list[Fact]]()
        for record in records:
            game_id, resembles = _identify(record, lambda other: find(other)[1])
            stored, known = find(game_id)
            record = record._replace(header=record.header.with_id(game_id))
            hosted = bool(stored and stored.kept(SEED_CHOSEN) and is_running(stored.record.entries))
            plans[game_id] = stored, _merged(known, record, hosted) if known else record
            earlier = len(facts.get(game_id, ()))
            facts[game_id] = facts_of(stored, Change(plans[game_id][1]))
            added = len(facts[game_id]) - earlier
            outcome = "stored" if known is None else "extended" if added else "unchanged"
            results.append(Imported(game_id, outcome, added, resembles))
        store.append([fact for of_game in facts.values() for fact in of_game])
        return results

    return retrying(attempt)


def _for_the_store(record: Record) -> Record:
    def bare(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        return tuple(entry for entry in entries if type(entry.event) is not Comment)

    Judgement(record)
    if record.header.seals and (problems := Integrity(record).problems):
        raise ConflictError(f"an altered record is not stored. {problems[0]}")
    branches = {k: b._replace(entries=bare(b.entries)) for k, b in record.branches.items()}
    return Record(self_contained(record.header), bare(record.entries), branches)


def _identify(record: Record, find: Callable[[str], Record | None]) -> tuple[str, str | None]:
    """A record with no id is known by the first link of its chain that is no other game's."""
    if game_id := record.header.get("id"):
        return game_id, None
    chain, resembles = links(record), None
    # Every played game of these players begins `round 1`, so that alone is too little to go by.
    first_free = 2 if len(chain) > 2 and isinstance(chained(record.entries)[0].event, Round) else 1
    for depth, link in enumerate(chain[1:] or chain, 1):
        other = find(id_from(link))
        if other is None and depth < first_free:
            continue
        same = [a == b for a, b in zip(chain, links(other), strict=False)] if other else []
        if all(same):
            return id_from(link), None if other else resembles
        if sum(same) > SUSPICIOUSLY_ALIKE:
            resembles = id_from(link)
    raise ConflictError("the store holds other games under this record's ids; give it an `id` line")


def _merged(known: Record, record: Record, hosted: bool) -> Record:
    game_id, setup = known.header.get("id"), known.setup
    if _bare_link(record) != _bare_link(known):
        raise ConflictError(f"the header contradicts that of the stored game {game_id}")

    def said(entry: Entry) -> object:
        # A running game leaves the store without its secrets, and may come back with branches.
        return seen_at_the_time(setup, entry.event, PUBLIC) if hosted else (entry.event, entry.meta)

    entries = _merged_lines(known.entries, record.entries, said, f"the stored game {game_id}")
    if hosted and len(chained(entries)) > len(chained(known.entries)):
        raise ConflictError(f"{game_id} is hosted in this store, so its lines come through `act`")
    branches = dict(known.branches)
    for key, branch in record.branches.items():
        branches[key] = _merged_branch(branches[key], branch, said) if key in branches else branch
    seals = (*known.header.seals, *(s for s in record.header.seals if s not in known.header.seals))
    merged = Record(known.header._replace(seals=seals), entries, branches)
    # Neither a stranger's seal nor a longer branch may make the stored game look altered.
    was, now = Integrity(known), Integrity(merged)
    if now.chain[: len(was.chain)] != was.chain:
        raise ConflictError("this record changes a branch that a stored ruling assigns")
    if now.problems and not was.problems:
        raise ConflictError(f"this record's seal does not fit the stored game. {now.problems[0]}")
    if record.header.implied_edition != known.header.implied_edition:
        named = merged.header._replace(edition=setup.edition.name)
        try:
            parse_record(write_record(merged._replace(header=named)))
        except UnreadableError as error:
            stored_under = f"{game_id} is stored under {setup.edition.name}"
            raise ConflictError(f"{stored_under}: {error.problems[0].message}") from None
    Judgement(merged)
    return merged


def _bare_link(record: Record) -> bytes:
    return links(Record(record.header.with_id(None), ()))[0]


def _merged_branch(known: Branch, branch: Branch, said: Callable[[Entry], object]) -> Branch:
    what = f"the stored branch '{known.name}'"
    if (known.parent.casefold(), known.fork) != (branch.parent.casefold(), branch.fork):
        raise ConflictError(f"{what} forks elsewhere; give this one another name")
    return known._replace(entries=_merged_lines(known.entries, branch.entries, said, what))


def _merged_lines(
    known: Sequence[Entry], new: Sequence[Entry], said: Callable[[Entry], object], what: str
) -> tuple[Entry, ...]:
    """The known lines, with the new record's further lines and further notes."""
    old_groups, new_groups = _grouped(known), _grouped(new)
    merged: list[Entry] = []
    for place, (line, notes) in enumerate(old_groups):
        other, other_notes = new_groups[place] if place < len(new_groups) else (None, [])
        if line and other and said(line) != said(other):
            at = f"line {other.line}" if other.line else "this record"
            raise ConflictError(
                f"{at} contradicts {what}, so nothing was stored. A stored line is corrected by "
                "a ruling; another game needs another id"
            )
        unmatched: Counter[Event] = Counter(note.event for note in notes)
        merged += [*([line] if line else []), *notes]
        for note in other_notes:
            unmatched[note.event] -= 1
            merged += [note] * (unmatched[note.event] < 0)
    for line, notes in new_groups[len(old_groups) :]:
        merged += [*([line] if line else []), *notes]
    return tuple(merged)


def _grouped(entries: Sequence[Entry]) -> list[tuple[Entry | None, list[Entry]]]:
    """Each line with the notes below it."""
    groups: list[tuple[Entry | None, list[Entry]]] = [(None, [])]
    for entry in entries:
        if isinstance(entry.event, Note):
            groups[-1][1].append(entry)
        else:
            groups.append((entry, []))
    return groups
