"""Keeps a quick check, in its table's game or as a record of its own."""

from __future__ import annotations

from collections.abc import Hashable

from tablelog.domain.aggregate.entries import claim_entry, ruling_entry, timestamp
from tablelog.domain.aggregate.game import GameAggregate
from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.events.lines import Claim
from tablelog.domain.events.own_phrases import CHECK_ADDED, CHECK_FOUND_MORE
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_decision
from tablelog.domain.record.record import Header, Record
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.text.normalising import tidy
from tablelog.replays.audit.decisions import decision_in_words
from tablelog.replays.quick_checks.keeping import Keeping, Kept, with_check
from tablelog.replays.quick_checks.kept import (
    CHECK,
    check_number,
    next_number,
    rulings_that_take_out,
)


class RuledOnError(ConflictError):
    def __init__(self, record: Record, number: int) -> None:
        ruling = record.rulings[number - 1]
        super().__init__(
            Message(
                "A ruling by {official} would cover this new fault unseen: \u201c{ruling}\u201d "
                "Shall it be overturned, so that you rule on the line afresh? If money has moved "
                "under it, have the table move that back.",
                official=ruling.by,
                ruling=decision_in_words(record, ruling),
            )
        )
        self.on_the_command_line(Message("If so, add --overturn."), sentence=True)

    def details(self) -> Json:
        return {"overturn": True}


def add_check(game: GameAggregate, keeping: Keeping, by: str) -> str:
    """Gives the line to rule on."""
    before = Judgement(game.record)
    record, ref = with_check(game.record, keeping)
    known = len(game.entries)
    is_appended = record.entries[:known] == tuple(game.entries)
    in_the_way = _ruling_that_covers_a_new_fault(before, record, keeping)
    if in_the_way and not keeping.overturn:
        raise RuledOnError(record, in_the_way)
    if (in_the_way or not is_appended) and not tidy(by):
        problem = Message("This changes what the game's record says, so it needs your name.")
        raise TablelogError(problem).on_the_command_line(Message("Add --by NAME."), sentence=True)

    if is_appended:
        for entry in record.entries[known:]:
            game.add(entry)
    else:
        # Lines above a result or a ruling change the chain, and old receipts must still hold.
        game.amend(record, by, CHECK_ADDED)
    while ruling := _ruling_that_covers_a_new_fault(before, game.record, keeping):
        overturning = ruling_entry(
            game.record, f"overturn {ruling}", by, CHECK_FOUND_MORE, claims=()
        )
        game.rule(overturning._replace(meta={"at": timestamp()}))
    if keeping.claim:
        number = next_number(before.record)
        of_check = {CHECK: number} if next_number(record) > number else {}
        claim = claim_entry(game.record, keeping.claim.text, keeping.claim.by)
        # A repeat must not file it twice. The same words about new lines are a new claim.
        is_repeat = keeping.earlier == "replace" or record.entries == before.record.entries
        if not (is_repeat and any(entry.event == claim.event for entry in game.entries)):
            game.claim(claim._replace(meta={"at": timestamp(), **of_check}))
    return ref


def _ruling_that_covers_a_new_fault(
    before: Judgement, record: Record, keeping: Keeping
) -> int | None:
    def key(finding: Finding) -> Hashable:
        # More lines reword a finding. Only other lines in their place can change its sum.
        is_replaced = keeping.earlier == "replace" and finding.player in checked
        return finding.ref, finding.player, finding.rule, finding.message if is_replaced else None

    checked = {record.setup.players[record.setup.seat(name)] for name in keeping.who}
    known = set(map(key, before.findings))
    new = (each for each in Judgement(record).findings if key(each) not in known)
    return next((f.ruling for f in new if f.ruling and f.excuse is not Excuse.CORRECTED), None)


def take_out_check(game: GameAggregate, number: int, by: str, reason: str) -> None:
    """For one that was kept with the wrong table or player."""
    filed = [entry for entry in game.entries if isinstance(entry.event, Claim)]
    own_claims = [n for n, entry in enumerate(filed, 1) if check_number(entry) == number]
    rulings = rulings_that_take_out(Judgement(game.record), number)
    for ruling in rulings:
        decision = write_decision(game.header.setup, ruling)
        claims = own_claims if ruling is rulings[-1] else ()
        entry = ruling_entry(game.record, decision, by, reason, claims)
        game.rule(entry._replace(meta={"at": timestamp(), CHECK: number}))


def record_of_check(header: Header, keeping: Keeping) -> Kept:
    game = GameAggregate.holding(Record(header, ()))
    ref = add_check(game, keeping, "")
    return Kept(game.record, ref)
