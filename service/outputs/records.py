"""Whether a record on disk is only an earlier state of what is about to be written."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from tablelog.domain.events.lines import Claim, Event, Note
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.notation.earlier_versions import is_earlier_version
from tablelog.domain.notation.writer import write_record
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.record import Record
from tablelog.domain.rules.viewers import PUBLIC
from tablelog.domain.text.normalising import fold
from tablelog.domain.tournament.labels import label_key
from tablelog.projections.seat_record import record_as_seen
from tablelog.service.outputs.content import Content, GameCopy, Series

# Of the old record's events. Not all, so that it can be written again with a mistake corrected.
_SHARE_KEPT = 0.75


def loss_of_record(old: Record, content: Content) -> Message | None:
    if content is Series.GENERATED and _is_as_generated(old):
        return None
    if content is Series.ANONYMOUS and _is_anonymous(old):
        return None
    game, players = old.setup.rules.name.title(), old.setup.players
    if not isinstance(content, GameCopy):
        return Message(
            "it holds the record of a game of {game} between {players:and}",
            game=game,
            players=players,
        )
    new = content.game
    another_game = Message(
        "it holds another or a longer game of {game} between {players:and}",
        game=game,
        players=players,
    )
    if is_earlier_version(old, new) and content.is_whole:
        return None
    has_the_same_id = old.header.get("id") == new.header.get("id")
    if has_the_same_id and new.corrections > old.corrections and _is_one_view(old):
        return None
    if not is_same_game(old, new):
        return another_game
    # A command that is run again may swap one ruling or claim for another, but may drop none.
    if _count(Ruling, new) < _count(Ruling, old):
        return Message("it holds this game with a ruling that this copy lacks")
    if _count(Claim, new) < _count(Claim, old):
        return Message("it holds this game with a claim that this copy lacks")
    if content.is_whole and not _hidden_steps(old):
        return None
    if _is_one_view(old):
        return None
    if not content.is_whole or _hidden_steps(new) < _hidden_steps(old):
        return Message(
            "it holds the whole record of this game, and this copy leaves some of that out"
        )
    return None if _mostly_kept(_play(old), _play(new)) else another_game


def is_same_game(old: Record, new: Record) -> bool:
    """Whether `new` is the old game, played on or corrected."""
    return _same_table(old, new) and _mostly_kept(_public_play(old), _public_play(new))


def _count(kind: type[Event], record: Record) -> int:
    return sum(isinstance(entry.event, kind) for entry in record.entries)


def _is_as_generated(record: Record) -> bool:
    """Written by `selfplay`, and not changed since."""
    if record.branches or record.header.seals or len(_play(record)) < len(record.entries):
        return False
    return (record.header.get("generated") or "").startswith("by tablelog selfplay")


def _is_anonymous(record: Record) -> bool:
    header = record.header
    if header.is_kept or header.title or _count(Note, record):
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
