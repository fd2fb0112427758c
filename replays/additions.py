"""Adds one line to the end of a game or a branch, and refuses what may not stand there."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from tablelog.domain import limits
from tablelog.domain.aggregate.safe_rulings import check_ruling
from tablelog.domain.errors import ConflictError, TablelogError, UnreadableError
from tablelog.domain.events.lines import Claim, Event, PlayerStep, Round, Skip, StepEvent
from tablelog.domain.events.rulings import Assign, Ruling
from tablelog.domain.notation.lines import read_typed
from tablelog.domain.notation.reader import check_pointers
from tablelog.domain.record.branch_edits import check_changeable
from tablelog.domain.record.numbering import line_of_play, played_before
from tablelog.domain.record.record import MAIN, Entry, Record
from tablelog.domain.record.seeds import hides_cards
from tablelog.domain.referee.claims import answers_by_default, filed_claims
from tablelog.domain.referee.consequences import consequence
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.refusals import refusal
from tablelog.domain.referee.run import Run, round_due
from tablelog.domain.rules.setup import Setup
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.text.typed import fold, tidy
from tablelog.domain.text.words import Above, nothing_above, write_name
from tablelog.replays.position import position_at_the_end


class Appended(NamedTuple):
    record: Record
    ref: str | None = None
    findings: tuple[Finding, ...] = ()  # of a line that was kept as played
    entries: tuple[Entry, ...] = ()  # the line, after the round line that it may have needed


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def claim_entry(setup: Setup, text: str, by: str) -> Entry:
    return read_typed(setup, f"claim by {write_name(tidy(by))}: {tidy(text)}", "<claim>")


def above_in(record: Record, branch: str = MAIN) -> Above:
    """What tells the cards apart in a line that is typed for this game."""
    return lambda ref: played_before(record, MAIN if ref else branch, ref)


def ruling_entry(
    setup: Setup,
    decision: str,
    by: str,
    reason: str,
    above: Above = nothing_above,
    claims: Collection[int] | None = None,
) -> Entry:
    """`claims` are those that it answers. If none are named anywhere, `with_line` decides."""
    if not tidy(reason) or not tidy(by):
        raise TablelogError("a ruling needs its author and its reason")
    line = f"ruling {tidy(decision)} by {write_name(tidy(by))}: {tidy(reason)}"
    try:
        entry = read_typed(setup, line, above=above)
    except UnreadableError as error:
        shift = len("ruling ")
        problems = [p._replace(column=max(p.column - shift, 1)) for p in error.problems]
        raise UnreadableError(problems, "<ruling>") from None
    if not isinstance(entry.event, Ruling) or entry.event.reason != tidy(reason):
        raise TablelogError("give only the ruling's kind and arguments, as `rewind r2.14`")
    if claims is None:
        return entry
    answers = tuple(sorted({*claims, *(entry.event.answers or ())}))
    return entry._replace(event=replace(entry.event, answers=answers))


def with_line(
    record: Record,
    entry: Entry,
    branch: str = MAIN,
    *,
    as_played: bool = False,
    viewer: int = EVERYTHING,
) -> Appended:
    """Raises `IllegalMoveError` for a step or declaration with a fault, unless `as_played`."""
    event = entry.event
    if isinstance(event, Claim | Ruling):
        names_a_branch = isinstance(event, Assign) and any(fold(n) != MAIN for _, n in event.shares)
        if names_a_branch and viewer != EVERYTHING and hides_cards(record.entries):
            reason = "whether a branch is legal rests on hidden cards, so all must be shown"
            raise TablelogError(reason).on_the_command_line("add --reveal")
        extended = _with_dispute(record, entry)
        return Appended(extended, entries=extended.entries[-1:])
    if fold(branch) != MAIN:
        check_changeable(record, branch)
    before = Judgement(record, branch)
    check_room(len(before.line_of_play.moments))
    _check_playable(record.extended([entry], branch))
    added = [entry]
    if (
        before.finished
        and not before.run.finished
        and isinstance(event, StepEvent)
        and not as_played
    ):
        raise ConflictError("a final ruling has ended this game, so nothing more can be played")
    if before.run.ended_unwritten and isinstance(event, StepEvent | Skip | Round):
        raise ConflictError(
            "the signed result has finished this game; to play on, strike the result by a ruling"
        )
    if isinstance(event, Round) and _is_last_line(before, event):
        return Appended(record)
    # A skip plays its round to the end only for as long as nothing is written below it.
    opening = None if before.run.skipped_to_end else round_due(before.run)
    if isinstance(event, StepEvent) and opening:
        added.insert(0, Entry(opening))
    after = Judgement(record.extended(added, branch), branch)
    own = [n for n, located in enumerate(after.faults) if located.moment.entry is added[-1]]
    if own and not as_played:
        run = Run(record.setup, strict=before.run.strict).play(after.line_of_play.live()[:-1])
        raise refusal(run, event, [after.faults[n].fault for n in own], viewer)
    # What is seen now may show that a step above was at fault.
    known = {located.key for located in before.faults}
    own += [
        n for n, located in enumerate(after.faults) if located.key not in known and n not in own
    ]
    ref = after.line_of_play.moments[-1].ref
    return Appended(
        after.record, ref and str(ref), tuple(after.findings[n] for n in own), tuple(added)
    )


def with_lines_as_played(record: Record, texts: Iterable[str]) -> Appended:
    """What happened at a real table, legal or not. It is judged by whoever reads it."""
    known = len(record.entries)
    run: Run | None = None
    for number, text in enumerate(texts, 1):
        check_room(len(record.entries))
        entry = read_typed(record.setup, text, f"<line {number}>", above_in(record))
        if isinstance(event := entry.event, Claim | Ruling):
            raise TablelogError("a claim or a ruling is made on its own, not among the steps")
        run = run or position_at_the_end(Judgement(record)).run
        opening = round_due(run) if isinstance(event, StepEvent) else None
        added = [*([Entry(opening)] if opening else []), Entry(event, comment=entry.comment)]
        record = record.extended(added)
        if isinstance(event, PlayerStep) and not opening:
            run.take(event)
        else:
            run = None  # What other lines mean may depend on the lines around them.
    _check_playable(record)
    return Appended(record, entries=record.entries[known:])


def _check_playable(record: Record) -> None:
    if not record.is_result_alone:
        record.setup.check_playable()


def check_room(lines: int) -> None:
    # One request can bring a new round's lines with it, and the record must stay readable.
    if lines > limits.LINES_OF_ONE_GAME - 50:
        raise TablelogError(f"a game may have at most {limits.LINES_OF_ONE_GAME:,} lines")


def _is_last_line(judgement: Judgement, event: Event) -> bool:
    return [moment.event for moment in judgement.line_of_play.live() if moment.ref][-1:] == [event]


def _with_dispute(record: Record, entry: Entry) -> Record:
    check_room(len(record.entries))
    if sum(isinstance(other.event, Ruling) for other in (*record.entries, entry)) > limits.RULINGS:
        raise TablelogError(f"a game may have at most {limits.RULINGS} rulings")
    if isinstance(entry.event, Ruling) and entry.event.answers is None:
        answers = answers_by_default(entry.event, filed_claims(line_of_play(record).moments))
        entry = entry._replace(event=replace(entry.event, answers=answers))
    extended = record.extended([entry._replace(meta={"at": timestamp(), **(entry.meta or {})})])
    _check_playable(extended)
    try:
        check_pointers(extended)
        after = Judgement(extended)
    except UnreadableError as error:
        raise TablelogError(f"refused: {error.problems[0].message}") from None
    if isinstance(entry.event, Assign) and not all(o.places for o in after.outcomes):
        raise TablelogError(
            "refused: the totals of that line are unknown; it needs a score line above its fork"
        )
    if isinstance(entry.event, Ruling):
        _, obstacle, example = consequence(after, after.disputes[-1])
        if obstacle and example:
            refused = TablelogError(obstacle.removesuffix("."))
            raise refused.on_the_command_line(f'write "{example}"')
        if obstacle:
            raise TablelogError(obstacle)
        check_ruling(record, entry.event, after)
    return extended
