"""What the recorder of a real table may change without a ruling. Nothing here keeps anything.

A line's `number` is its place in the chain, from 1, so notes and comments do not count.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablelog.domain.aggregate.edit_history import EditHistory, Splice
from tablelog.domain.aggregate.entries import typed_entry
from tablelog.domain.aggregate.what_may_be_added import check_room
from tablelog.domain.errors import ConflictError, NotFoundError, TablelogError
from tablelog.domain.events.lines import Claim, Comment, Note, Places, Result, Round
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.notation.chain import chained, links
from tablelog.domain.record.line_of_play import LineOfPlay
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import Branch, Entry, Record
from tablelog.domain.record.seeds import is_hosted
from tablelog.domain.referee.judgement import Judgement

_STEP_IN_WORDS = re.compile(r"\br([0-9]{1,6})\.([0-9]{1,6})\b", re.IGNORECASE)


class Fixed(NamedTuple):
    """The entries that stay as they were ruled on or sealed."""

    end: int  # the index of the first entry below them
    why: Message | None


def is_signed(record: Record) -> bool:
    """A ruling may have taken the result out, or put one in."""
    lines = line_of_play(record).live() if record.rulings else record.entries
    return any(isinstance(line.event, Result | Places) for line in lines)


def why_locked(record: Record) -> Message | None:
    """None while the lines below the `fixed_part` can be edited."""
    if is_hosted(record.entries):
        return Message(
            "A hosted game's moves cannot be undone or edited. To take one back, make a ruling."
        )
    if is_signed(record):
        return Message(
            "This game's result is signed, so its lines cannot be undone or edited. Correct the "
            "result, or any other line, by a ruling."
        )
    if record.rulings and _is_ended_by_a_ruling(Judgement(record)):
        return Message(
            "A ruling has ended this game, so its lines cannot be undone or edited. Correct a "
            "line by another ruling."
        )
    return None


def _is_ended_by_a_ruling(judgement: Judgement) -> bool:
    return bool(judgement.final_ruling) or (judgement.finished and not judgement.run.finished)


def fixed_part(record: Record) -> Fixed:
    """All down to the last ruling, or to the last line that a seal covers."""
    entries = record.entries
    ruled = max((i + 1 for i, e in enumerate(entries) if isinstance(e.event, Ruling)), default=0)
    sealed = max((_sealed_entries(record, seal) for seal in record.header.seals), default=0)
    if sealed and sealed >= ruled:
        why = Message(
            "What was sealed cannot be undone or edited. Correct such a line by a ruling, and "
            "seal the game again."
        )
        return Fixed(sealed, why)
    if ruled:
        why = Message(
            "What was written before the last ruling cannot be undone or edited. Correct such a "
            "line by another ruling."
        )
        return Fixed(ruled, why)
    return Fixed(0, None)


def _sealed_entries(record: Record, seal: object) -> int:
    """All of them, for a seal that does not fit."""
    length = seal.get("length") if isinstance(seal, dict) else None
    if not isinstance(length, int) or not 0 <= length <= len(chained(record.entries)):
        return len(record.entries)
    return index_of_line(record, length) + 1 if length else 0


def index_to_edit(record: Record, number: int) -> int:
    """Refuses a line of the fixed part."""
    index, fixed = index_of_line(record, number), fixed_part(record)
    if fixed.why and index < fixed.end:
        raise ConflictError(fixed.why)
    return index


def index_of_line(record: Record, number: int) -> int:
    """Among the record's entries."""
    indexes = [i for i, entry in enumerate(record.entries) if not isinstance(entry.event, Note)]
    if not 1 <= number <= len(indexes):
        raise NotFoundError(Message("This game has no line {number}.", number=number))
    return indexes[number - 1]


def replacement(record: Record, number: int, texts: Sequence[str]) -> Splice:
    """With no texts, the line is deleted. Its comment stays either way."""
    place = index_to_edit(record, number)
    old = record.entries[place]
    if isinstance(old.event, Claim):
        raise ConflictError(
            Message("A claim stays as it was made. Answer it by a ruling, or file another.")
        )
    added = _typed_at(record, place, texts)
    if added:
        comment = " ".join(dict.fromkeys(filter(None, (old.comment, added[0].comment))))
        added[0] = added[0]._replace(meta=old.meta, comment=comment)
    elif old.comment:
        added.append(Entry(Comment(old.comment)))
    return Splice(place, 1, tuple(added))


def insertion(record: Record, number: int, texts: Sequence[str]) -> Splice:
    """Above the line with this number."""
    place = index_to_edit(record, number)
    return Splice(place, 0, tuple(_typed_at(record, place, texts)))


def next_undo(record: Record, history: EditHistory) -> Splice | None:
    """Where it is not known how the lines were tapped, it takes back the last one."""
    if history.undo and history.fits(record):
        return _unless_fixed(record, history.undo[-1])
    played = [i for i, e in enumerate(record.entries) if not isinstance(e.event, Note | Claim)]
    # The first only says in which round the record begins.
    if len(played) < 2 or played[-1] < fixed_part(record).end:
        return None
    return replacement(record, _number_at(record, played[-1]), [])


def next_redo(record: Record, history: EditHistory) -> Splice | None:
    if history.redo and history.fits(record):
        return _unless_fixed(record, history.redo[-1])
    return None


def _unless_fixed(record: Record, splice: Splice) -> Splice | None:
    return splice if splice.place >= fixed_part(record).end else None


def with_splice(record: Record, splice: Splice) -> Record:
    """Its lines may be illegal, but it can be read, and all that names a step still means it."""
    check_room(len(record.entries) + len(splice.added) - splice.removed)
    # The writer labels the steps that branches name, and those keep their references.
    entries = (entry._replace(label=None) for entry in splice.applied_to(record.entries))
    edited = record._replace(entries=tuple(entries))
    if _begins_with_a_round(record) and not _begins_with_a_round(edited):
        raise ConflictError(Message("A record begins with a round, so that line must stay first."))
    if fixed_part(record).end and links(edited)[0] != links(record)[0]:
        raise ConflictError(
            Message(
                "The game's id was made from this line, so changing it would spoil the seal or "
                "receipt that was given. Correct it by a ruling."
            )
        )
    before, after = line_of_play(record), line_of_play(edited)
    for branch in _branches_from_the_game(record):
        if _means_another(branch.fork, before, after, splice) or not _can_fork(after, branch.fork):
            raise ConflictError(
                Message(
                    "The branch '{name}' begins at {step}, and this change would move that step. "
                    "Delete the branch first, or correct the game by a ruling.",
                    name=branch.name,
                    step=branch.fork.in_words(),
                )
            )
    for claim, ref in _steps_named_in_claims(record):
        if _means_another(ref, before, after, splice):
            raise ConflictError(
                Message(
                    "The claim by {name} names {step}, and this change would move that step. "
                    "Correct the game by a ruling, which moves no step.",
                    name=claim.by,
                    step=ref.in_words(),
                )
            )
    return edited


def _number_at(record: Record, place: int) -> int:
    return sum(not isinstance(entry.event, Note) for entry in record.entries[: place + 1])


def _typed_at(record: Record, place: int, texts: Sequence[str]) -> list[Entry]:
    above = Record(record.header, record.entries[:place])
    for number, text in enumerate(texts, 1):
        entry = typed_entry(above, text, source=Message("<line {number}>", number=number))
        if isinstance(entry.event, Claim | Ruling | Result | Places):
            raise TablelogError(
                Message("A result, a claim or a ruling is added at the end, not among the steps.")
            )
        above = above.extended([entry._replace(line=None)])
    return list(above.entries[place:])


def _begins_with_a_round(record: Record) -> bool:
    played = (e.event for e in record.entries if not isinstance(e.event, Note | Claim))
    return isinstance(next(played, None), Round)


def _branches_from_the_game(record: Record) -> Iterator[Branch]:
    """Those that fork at one of the game's own steps, which a branch of a branch may do too."""
    for branch in record.branches.values():
        if branch.fork == min(each.fork for each in record.ancestry(branch.name)):
            yield branch


def _steps_named_in_claims(record: Record) -> Iterator[tuple[Claim, Ref]]:
    for entry in record.entries:
        if isinstance(entry.event, Claim):
            for round_number, number in _STEP_IN_WORDS.findall(entry.event.text):
                yield entry.event, Ref(int(round_number), int(number))


def _means_another(ref: Ref, before: LineOfPlay, after: LineOfPlay, splice: Splice) -> bool:
    """A step that the splice rewrites or takes away is still the one that was meant."""
    old = next((moment.order for moment in before.moments if moment.ref == ref), None)
    new = next((moment.order for moment in after.moments if moment.ref == ref), None)
    if old is None or splice.place <= old < splice.place + splice.removed:
        return new is not None and not splice.place <= new < splice.place + len(splice.added)
    if old < splice.place:
        return new != old
    return new != old + len(splice.added) - splice.removed


def _can_fork(line: LineOfPlay, fork: Ref) -> bool:
    try:
        line.index_before(fork)
    except NotFoundError:
        return False
    return True
