"""Tells which stored game a record is, and gives that game what is new in the record."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.corrections.carrying import table_lines
from tablelog.domain.errors import ConflictError, UnreadableError
from tablelog.domain.events.lines import Note, Round
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import SUSPICIOUSLY_ALIKE, chained, links
from tablelog.domain.notation.earlier_versions import earlier_versions
from tablelog.domain.notation.header_writer import self_contained
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.branch_edits import Delete
from tablelog.domain.record.ids import id_from
from tablelog.domain.record.record import MAIN, Branch, Entry, Record
from tablelog.domain.record.seeds import is_running
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.domain.text.normalising import fold
from tablelog.projections.withheld_words import without_words
from tablelog.replays.audit.integrity import Integrity
from tablelog.service.files.reading import parse_record
from tablelog.service.scorebook.remarks import add_remarks, joined_comments, merged_comments


def for_the_store(record: Record) -> Record:
    """With its edition written in. Refuses one that is altered."""
    if record.header.seals and (problems := Integrity(record).problems):
        raise ConflictError(
            Message("an altered record is not stored. {problem}", problem=problems[0])
        )
    return Record(self_contained(record.header), record.entries, record.branches)


def identify(record: Record, find: Callable[[str], GameAggregate | None]) -> tuple[str, str | None]:
    """The record's id, and that of another stored game that begins suspiciously like it.

    A record with no id is known by the first link of its chain that is no other game's.
    """
    if game_id := record.header.get("id"):
        return game_id, None
    chain, resembles = links(record), None
    # Every played game of these players begins `round 1`, so that alone is too little to go by.
    first_free = 2 if len(chain) > 2 and isinstance(chained(record.entries)[0].event, Round) else 1
    for depth, link in enumerate(chain[1:] or chain, 1):
        game_id = id_from(link)
        other = find(game_id)
        if other is None:
            if depth >= first_free:
                return game_id, resembles
            continue
        same = [ours == theirs for ours, theirs in zip(chain, links(other.record), strict=False)]
        if all(same) or _was_once(other, chain):
            return game_id, None
        if sum(same) > SUSPICIOUSLY_ALIKE:
            resembles = game_id
    raise ConflictError(
        Message("the store holds other games under this record's ids; give it an `id` line")
    )


def _was_once(game: GameAggregate, chain: Sequence[bytes]) -> bool:
    """Whether the game agreed with this chain before a correction, an undo or an edit."""
    known = game.record
    chains = [version.chain for version in earlier_versions(known) if version]
    chains += [links(known._replace(entries=once)) for once in game.before_edits]
    return any(
        all(ours == theirs for ours, theirs in zip(chain, once, strict=False)) for once in chains
    )


def with_the_later_lines_of(game: GameAggregate, record: Record) -> Record:
    """A copy that was made before the game went on, or was edited, takes none of that away."""
    known, lines = game.record, table_lines(record.entries)
    stored = table_lines(known.entries)
    versions = [stored, *map(table_lines, game.before_edits)]
    is_older = lines != stored and any(version[: len(lines)] == lines for version in versions)
    if not is_older or record.setup.players != known.setup.players:
        return record
    return Record(record.header._replace(seals=()), known.entries, known.branches)


def outdated_branches(known: Record, record: Record) -> list[Delete]:
    """Deletes the stored branches that the record lacks or contradicts, children first."""
    outdated: list[str] = []
    for key, old in known.branches.items():
        new = record.branches.get(key)
        if new is None or fold(old.parent) in outdated or not _continues(new, old):
            outdated.append(key)
    return [Delete(key) for key in reversed(outdated)]


def _continues(new: Branch, old: Branch) -> bool:
    if (fold(new.parent), new.fork) != (fold(old.parent), old.fork):
        return False
    old_lines = list(map(_content, old.entries))
    return list(map(_content, new.entries[: len(old_lines)])) == old_lines


def _content(entry: Entry) -> object:
    return entry.event, entry.meta


def contradiction_of(game: GameAggregate, record: Record) -> ConflictError | None:
    """None if the record agrees with the game's header and own lines, as far as both go."""
    known = game.record
    if _is_running_here(game) and record.header.meta is None:  # It was withheld from the export.
        record = record._replace(header=record.header._replace(meta=known.header.meta))
    if _header_link(record) != _header_link(known):
        return ConflictError(
            Message("the header contradicts that of the stored game {id}", id=game.game_id)
        )
    return _disagreement(game, known.entries, record.entries, MAIN)


def _is_running_here(game: GameAggregate) -> bool:
    return bool(game.seeds) and is_running(game.entries)


def extend(game: GameAggregate, record: Record) -> None:
    """Give the game what is new in a record that agrees with it. After a refusal, discard it."""
    known = game.record
    if _is_running_here(game) and _new_lines(known.entries, record.entries):
        raise ConflictError(
            Message(
                "{id} is hosted in this store, so only `act` can add lines to it", id=game.game_id
            )
        )
    for key, branch in record.branches.items():  # first, since a new ruling may assign one
        stored = known.branches.get(key)
        if stored is None:
            game.add_branch(branch)
            continue
        if (stored.parent.casefold(), stored.fork) != (branch.parent.casefold(), branch.fork):
            raise ConflictError(
                Message(
                    "the stored branch '{name}' forks elsewhere; give this one another name",
                    name=stored.name,
                )
            )
        if conflict := _disagreement(game, stored.entries, branch.entries, stored.name):
            raise conflict
        _add_lines(game, key, stored.entries, branch.entries)
        game.branches[key].comment_heading(joined_comments(stored.comment, branch.comment))
    _add_lines(game, MAIN, known.entries, record.entries)
    game.comment_header(merged_comments(known.header.comments, record.header.comments))
    for seal in record.header.seals:
        if seal not in known.header.seals:
            game.seal(seal)
    _check_extended(known, game.record, record.header.implied_edition)


def _add_lines(
    game: GameAggregate, branch: str, known: Sequence[Entry], given: Sequence[Entry]
) -> None:
    new_lines = _new_lines(known, given)
    add_remarks(game.stream(branch), given)
    for entry in new_lines:
        game.add(entry, branch)


def _check_extended(known: Record, merged: Record, read_under: str | None) -> None:
    # Neither a stranger's seal nor a longer branch may make the stored game look altered.
    was, now = Integrity(known), Integrity(merged)
    if now.chain[: len(was.chain)] != was.chain:
        raise ConflictError(Message("this record changes a branch that a stored ruling assigns"))
    if now.problems and not was.problems:
        raise ConflictError(
            Message(
                "this record's seal does not fit the stored game. {problem}",
                problem=now.problems[0],
            )
        )
    if read_under != known.header.implied_edition and not known.setup.edition.base:
        edition = known.setup.edition.name
        header = merged.header._replace(edition=edition)
        try:
            parse_record(write_record(merged._replace(header=header)))
        except UnreadableError as error:
            raise ConflictError(
                Message(
                    "{id} is stored under {edition}: {problem}",
                    id=known.header.get("id"),
                    edition=edition,
                    problem=error.problems[0].message,
                )
            ) from None
    Judgement(merged)


def _header_link(record: Record) -> bytes:
    """A hash of the header, without its id."""
    return links(Record(record.header.with_id(None), ()))[0]


def _disagreement(
    game: GameAggregate, known: Sequence[Entry], given: Sequence[Entry], branch: str
) -> ConflictError | None:
    """The chained lines that both have must be the same."""
    setup, is_running_here = game.header.setup, _is_running_here(game)

    def content(entry: Entry) -> object:
        # A running game leaves the store without its secrets, and may come back with branches.
        if is_running_here:
            return without_words(setup, seen_at_the_time(setup, entry.event, PUBLIC), PUBLIC)
        return _content(entry)

    for stored, entry in zip(chained(known), chained(given), strict=False):
        if content(stored) != content(entry):
            return ConflictError(_contradiction(entry, game.game_id, branch))
    return None


def _contradiction(entry: Entry, game_id: str, branch: str) -> Message:
    facts = {"line": entry.line, "id": game_id, "name": branch}
    if entry.line and branch == MAIN:
        problem = Message("line {line} contradicts the stored game {id}", **facts)
    elif entry.line:
        problem = Message("line {line} contradicts the stored branch '{name}'", **facts)
    elif branch == MAIN:
        problem = Message("this record contradicts the stored game {id}", **facts)
    else:
        problem = Message("this record contradicts the stored branch '{name}'", **facts)
    return Message(
        "{problem}, so nothing was stored. A stored line is corrected by a ruling; another game "
        "needs another id",
        problem=problem,
    )


def _new_lines(known: Sequence[Entry], given: Sequence[Entry]) -> Sequence[Entry]:
    """From the first chained line that is not stored, with the notes among them."""
    stored = len(chained(known))
    indexes = [index for index, entry in enumerate(given) if not isinstance(entry.event, Note)]
    return given[indexes[stored] :] if len(indexes) > stored else ()
