"""Whether a record on disk is only an earlier state of what is about to be written."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from tablelog.domain.events.lines import Claim, Event, Note
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.record import Record
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.domain.text.phrases import listed
from tablelog.domain.text.typed import fold
from tablelog.domain.tournament.labels import label_key
from tablelog.projections.seat_record import record_as_seen
from tablelog.service.outputs.content import Content, GameCopy, Series

# Of the old record's lines of play. Not all, so that it can be written again with a slip mended.
_SHARE_KEPT = 0.75


def loss_of_record(old: Record, content: Content) -> str | None:
    if content is Series.GENERATED and _is_as_generated(old):
        return None
    if content is Series.ANONYMOUS and _is_anonymous(old):
        return None
    game = f"{old.setup.rules.name.title()} between {listed(old.setup.players)}"
    if not isinstance(content, GameCopy):
        return f"it holds the record of a game of {game}"
    new = content.game
    another = f"it holds another or a longer game of {game}"
    if not (_same_table(old, new) and _mostly_kept(_public_play(old), _public_play(new))):
        return another
    if lost := _fewer_in(new, old):
        return f"it holds this game with {lost} that this copy lacks"
    if content.is_whole and not _hidden_steps(old):
        return None
    if _is_one_view(old):
        return None
    if not content.is_whole or _hidden_steps(new) < _hidden_steps(old):
        return "it holds the whole record of this game, and this copy leaves some of that out"
    return None if _mostly_kept(_play(old), _play(new)) else another


def _fewer_in(new: Record, old: Record) -> str | None:
    """A command that is run again may put one ruling in the place of another, but may drop none."""
    for kind, name in ((Ruling, "a ruling"), (Claim, "a claim")):
        before, now = (sum(isinstance(e.event, kind) for e in own.entries) for own in (old, new))
        if now < before:
            return name
    return None


def _is_as_generated(record: Record) -> bool:
    """By `selfplay`, and not worked on since."""
    if record.branches or record.header.seals or len(_play(record)) < len(record.entries):
        return False
    return (record.header.get("generated") or "").startswith("by tablelog selfplay")


def _is_anonymous(record: Record) -> bool:
    header = record.header
    if header.is_kept or header.title or any(isinstance(e.event, Note) for e in record.entries):
        return False
    return all(re.fullmatch("Player [0-9]+", name) for name in record.setup.players)


def _is_one_view(record: Record) -> bool:
    """Whether it holds nothing beyond what `export --seat` would write for one of the players."""
    text, seats = write_record(record), range(len(record.setup.players))
    return any(write_record(record_as_seen(record, seat)) == text for seat in (*seats, PUBLIC))


def _same_table(old: Record, new: Record) -> bool:
    if old.setup.rules.name != new.setup.rules.name:
        return False
    if _is_anonymous(old):
        return True
    for key in ("id", "tournament", "stage", "table"):
        was, now = old.header.get(key), new.header.get(key)
        if was and now and label_key(was) != label_key(now):
            return False
    shared = set(map(fold, old.setup.players)) & set(map(fold, new.setup.players))
    return 2 * len(shared) >= len(old.setup.players)


def _play(record: Record) -> list[Event]:
    events = (entry.event for entry in record.entries)
    return [event for event in events if not isinstance(event, Note | Claim | Ruling)]


def _public_play(record: Record) -> list[Event]:
    return [seen_at_the_time(record.setup, event, PUBLIC) for event in _play(record)]


def _hidden_steps(record: Record) -> int:
    return sum(own != seen for own, seen in zip(_play(record), _public_play(record), strict=True))


def _mostly_kept(old: Sequence[Event], new: Sequence[Event]) -> bool:
    if new[: len(old)] == old:
        return True
    matches = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return sum(match.size for match in matches) >= _SHARE_KEPT * len(old)
