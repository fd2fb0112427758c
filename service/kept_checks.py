"""Keeps a quick check, in its table's game or as a record of its own."""

from __future__ import annotations

from tablelog.domain.aggregate.entries import claim_entry, ruling_entry, timestamp
from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Header, Record
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.text.normalising import tidy
from tablelog.replays.quick_checks.keeping import Keeping, Kept, with_check

# The record keeps both, so they are no messages.
_ADDED = "A check was added to the record."
_REOPENED = "A later check found a fault that this ruling did not know of."


class RuledOnError(ConflictError):
    def __init__(self, ruling: int) -> None:
        super().__init__(
            Message(
                "Ruling {number} has settled that line already, and would cover this new fault "
                "unseen. Shall it be overturned, so that you rule on the line afresh?",
                number=ruling,
            )
        )
        self.on_the_command_line("If so, add --overturn.", sentence=True)

    def details(self) -> Json:
        return {"overturn": True}


def add_check(game: GameAggregate, keeping: Keeping, by: str) -> str:
    """Gives the line to rule on."""
    before = Judgement(game.record)
    record, ref = with_check(game.record, keeping)
    known = len(game.entries)
    is_appended = record.entries[:known] == tuple(game.entries)
    in_the_way = _ruling_that_covers_a_new_fault(before, record)
    if in_the_way and not keeping.overturn:
        raise RuledOnError(in_the_way)
    if (in_the_way or not is_appended) and not tidy(by):
        problem = Message("This changes what the game's record says, so it needs your name.")
        raise TablelogError(problem).on_the_command_line("Add --by NAME.", sentence=True)

    if is_appended:
        for entry in record.entries[known:]:
            game.add(entry)
    else:
        # Lines above a result or a ruling change the chain, and old receipts must still hold.
        game.correct(record, by, _ADDED)
    while number := _ruling_that_covers_a_new_fault(before, game.record):
        overturning = ruling_entry(game.record, f"overturn {number}", by, _REOPENED, claims=())
        game.rule(overturning._replace(meta={"at": timestamp()}))
    if keeping.claim:
        claim = claim_entry(game.record, keeping.claim.text, keeping.claim.by)
        # A repeat must not file it twice. The same words about new lines are a new claim.
        is_repeat = record.entries == before.record.entries
        if not (is_repeat and any(entry.event == claim.event for entry in game.entries)):
            game.claim(claim._replace(meta={"at": timestamp()}))
    return ref


def _ruling_that_covers_a_new_fault(before: Judgement, record: Record) -> int | None:
    known = {(finding.ref, finding.player, finding.message) for finding in before.findings}
    for finding in Judgement(record).findings:
        if finding.ruling and (finding.ref, finding.player, finding.message) not in known:
            return finding.ruling
    return None


def record_of_check(header: Header, keeping: Keeping) -> Kept:
    game = GameAggregate.holding(Record(header, ()))
    ref = add_check(game, keeping, "")
    return Kept(game.record, ref)
