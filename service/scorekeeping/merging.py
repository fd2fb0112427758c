"""Tells which stored game a record is, and gives that game what is new in the record."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tablelog.domain.aggregate.game import StoredGame
from tablelog.domain.errors import ConflictError, UnreadableError
from tablelog.domain.events.lines import Note, Round
from tablelog.domain.notation.chain import SUSPICIOUSLY_ALIKE, chained, links
from tablelog.domain.notation.header.writer import self_contained
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.branch_edits import Delete
from tablelog.domain.record.ids import id_from
from tablelog.domain.record.record import MAIN, Branch, Entry, Record
from tablelog.domain.record.seeds import is_running
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.domain.text.typed import fold
from tablelog.projections.withheld_words import without_words
from tablelog.replays.audit.integrity import Integrity
from tablelog.service.files.reading import parse_record
from tablelog.service.scorekeeping.remarks import add_remarks, joined_comments, merged_comments


def for_the_store(record: Record) -> Record:
    Judgement(record)
    if record.header.seals and (problems := Integrity(record).problems):
        raise ConflictError(f"an altered record is not stored. {problems[0]}")
    return Record(self_contained(record.header), record.entries, record.branches)


def identify(record: Record, find: Callable[[str], StoredGame | None]) -> tuple[str, str | None]:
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
        same = [a == b for a, b in zip(chain, links(other.record), strict=False)] if other else []
        if all(same):
            return id_from(link), None if other else resembles
        if sum(same) > SUSPICIOUSLY_ALIKE:
            resembles = id_from(link)
    raise ConflictError("the store holds other games under this record's ids; give it an `id` line")


def outdated(known: Record, record: Record) -> list[Delete]:
    def said(branch: Branch) -> list[object]:
        return [fold(branch.parent), branch.fork, *((e.event, e.meta) for e in branch.entries)]

    gone: set[str] = set()
    for key, old in known.branches.items():
        new = record.branches.get(key)
        if new is None or fold(old.parent) in gone or said(new)[: len(said(old))] != said(old):
            gone.add(key)
    return [Delete(key) for key in reversed(list(known.branches)) if key in gone]


def extend(game: StoredGame, record: Record) -> None:
    """Give the game the commands for what is new in the record. After a refusal, discard it."""
    known, game_id = game.record, game.game_id
    setup, hosted = known.setup, bool(game.seeds) and is_running(known.entries)
    if hosted and record.header.meta is None:  # It was withheld from the export.
        record = record._replace(header=record.header._replace(meta=known.header.meta))
    if _bare_link(record) != _bare_link(known):
        raise ConflictError(f"the header contradicts that of the stored game {game_id}")

    def said(entry: Entry) -> object:
        # A running game leaves the store without its secrets, and may come back with branches.
        if hosted:
            return without_words(setup, seen_at_the_time(setup, entry.event, PUBLIC), PUBLIC)
        return entry.event, entry.meta

    own = _new_lines(known.entries, record.entries, said, f"the stored game {game_id}")
    if hosted and own:
        raise ConflictError(f"{game_id} is hosted in this store, so its lines come through `act`")

    def add(lines: Sequence[Entry], given: Sequence[Entry], branch: str) -> None:
        add_remarks(game.stream(branch), given)
        for entry in lines:
            game.add(entry, branch)

    for key, branch in record.branches.items():  # first, since a new ruling may assign one
        if stored := known.branches.get(key):
            what = f"the stored branch '{stored.name}'"
            if (stored.parent.casefold(), stored.fork) != (branch.parent.casefold(), branch.fork):
                raise ConflictError(f"{what} forks elsewhere; give this one another name")
            add(_new_lines(stored.entries, branch.entries, said, what), branch.entries, key)
            game.branches[key].comment_heading(joined_comments(stored.comment, branch.comment))
        else:
            game.add_branch(branch)
    add(own, record.entries, MAIN)
    game.comment_header(merged_comments(known.header.comments, record.header.comments))
    for seal in record.header.seals:
        if seal not in known.header.seals:
            game.seal(seal)
    _check_extended(known, game.record, record.header.implied_edition)


def _check_extended(known: Record, merged: Record, read_under: str | None) -> None:
    game_id, setup = known.header.get("id"), known.setup
    # Neither a stranger's seal nor a longer branch may make the stored game look altered.
    was, now = Integrity(known), Integrity(merged)
    if now.chain[: len(was.chain)] != was.chain:
        raise ConflictError("this record changes a branch that a stored ruling assigns")
    if now.problems and not was.problems:
        raise ConflictError(f"this record's seal does not fit the stored game. {now.problems[0]}")
    if read_under != known.header.implied_edition:
        named = merged.header._replace(edition=setup.edition.name)
        try:
            parse_record(write_record(merged._replace(header=named)))
        except UnreadableError as error:
            stored_under = f"{game_id} is stored under {setup.edition.name}"
            raise ConflictError(f"{stored_under}: {error.problems[0].message}") from None
    Judgement(merged)


def _bare_link(record: Record) -> bytes:
    return links(Record(record.header.with_id(None), ()))[0]


def _new_lines(
    known: Sequence[Entry], new: Sequence[Entry], said: Callable[[Entry], object], what: str
) -> Sequence[Entry]:
    """From the first chained line that is not stored, with the notes among them."""
    stored = chained(known)
    for line, other in zip(stored, chained(new), strict=False):
        if said(line) != said(other):
            at = f"line {other.line}" if other.line else "this record"
            raise ConflictError(
                f"{at} contradicts {what}, so nothing was stored. A stored line is corrected by "
                "a ruling; another game needs another id"
            )
    places = [place for place, entry in enumerate(new) if not isinstance(entry.event, Note)]
    return new[places[len(stored)] :] if len(places) > len(stored) else ()
