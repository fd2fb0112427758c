"""Keeps a quick check, in its table's game or as a record of its own."""

from __future__ import annotations

from tablelog.domain.aggregate.entries import claim_entry, timestamp
from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.errors import TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Header, Record
from tablelog.domain.text.normalising import tidy
from tablelog.replays.quick_checks.keeping import Keeping, Kept, with_check

_ADDED = "A check was added to the record."  # The record keeps it, so it is no message.


def add_check(game: GameAggregate, keeping: Keeping, by: str) -> str:
    """Gives the line to rule on."""
    record, ref = with_check(game.record, keeping)
    known = len(game.entries)
    if record.entries[:known] == tuple(game.entries):
        for entry in record.entries[known:]:
            game.add(entry)
    else:
        if not tidy(by):
            problem = Message("This changes what the game's record says, so it needs your name.")
            raise TablelogError(problem).on_the_command_line("Add --by NAME.", sentence=True)
        # Lines above a result or a ruling change the chain, and old receipts must still hold.
        game.correct(record._replace(header=record.header._replace(seals=())), by, _ADDED)
    if keeping.claim:
        claim = claim_entry(game.record, keeping.claim.text, keeping.claim.by)
        if not any(entry.event == claim.event for entry in game.entries):
            game.claim(claim._replace(meta={"at": timestamp()}))
    return ref


def record_of_check(header: Header, keeping: Keeping) -> Kept:
    game = GameAggregate.holding(Record(header, ()))
    ref = add_check(game, keeping, "")
    return Kept(game.record, ref)
