"""What may be added to a game. The aggregate's commands refuse by these functions.

Each takes the record as it is, and gives it as it would be. Nothing here keeps anything.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from tablelog.domain import limits
from tablelog.domain.aggregate.entries import typed_entry
from tablelog.domain.aggregate.safe_rulings import check_ruling
from tablelog.domain.errors import ConflictError, TablelogError, UnreadableError
from tablelog.domain.events.lines import Claim, Event, Places, PlayerStep, Round, Skip, StepEvent
from tablelog.domain.events.rulings import Adjust, Amended, Assign, Ruling
from tablelog.domain.messages import Message
from tablelog.domain.notation.strict.pointers import check_pointers
from tablelog.domain.notation.strict.rulings import ONLY_BY_CORRECTING
from tablelog.domain.record.branch_edits import check_changeable
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import MAIN, Entry, Record
from tablelog.domain.record.seeds import hides_cards
from tablelog.domain.referee.claims import answers_by_default, filed_claims
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.refusals import refusal
from tablelog.domain.referee.ruling_effect_in_words import consequence
from tablelog.domain.referee.run import Run, round_due
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.domain.text.normalising import fold

# One command can bring a new round's lines with it, and the record must stay readable.
_SPARE_LINES = 50


def with_line(
    record: Record, entry: Entry, branch: str, viewer: int, *, as_played: bool = False
) -> Judgement:
    """With one more step, round line, declaration or note.

    Raises `IllegalMoveError` for one that has a fault, unless it is kept `as_played`.
    """
    event = entry.event
    if fold(branch) != MAIN:
        check_changeable(record, branch)
    before = Judgement(record, branch)
    check_room(len(before.line_of_play.moments))
    _check_playable(record.extended([entry], branch))
    ended_by_ruling = before.finished and not before.run.finished
    if ended_by_ruling and isinstance(event, StepEvent) and not as_played:
        raise ConflictError(
            Message("a final ruling has ended this game, so nothing more can be played")
        )
    added = _after_its_round_line(before.run, entry)
    if isinstance(event, Round) and _is_last_line(before, event):
        return before
    after = Judgement(record.extended(added, branch), branch)
    faults = [located.fault for located in after.faults if located.moment.entry is entry]
    if faults and not as_played:
        run = Run(record.setup, strict=before.run.strict).play(after.line_of_play.live()[:-1])
        raise refusal(run, event, faults, viewer)
    if isinstance(event, Places) and not as_played:
        _check_places_count(after)
    return after


def _check_places_count(after: Judgement) -> None:
    if not after.finished:
        raise ConflictError(Message("This game has no final totals, so there is no tie to break."))
    if after.is_placed_without_totals and any(isinstance(r, Adjust) for r in after.rulings):
        raise ConflictError(
            Message(
                "A ruling adds or takes off points in this game, so places alone cannot be its "
                "result. Give the totals, or overturn that ruling."
            )
        )


def with_lines_as_played(record: Record, texts: Iterable[str]) -> Record:
    """With what happened at a real table, legal or not. Whoever reads it judges it."""
    run: Run | None = None
    for number, text in enumerate(texts, 1):
        check_room(len(record.entries))
        entry = typed_entry(record, text, source=Message("<line {number}>", number=number))
        if isinstance(entry.event, Claim | Ruling):
            raise TablelogError(
                Message("a claim or a ruling is made on its own, not among the steps")
            )
        run = run or Judgement(record).run
        added = _after_its_round_line(run, entry)
        record = record.extended(added)
        if isinstance(entry.event, PlayerStep) and not run.table.over:
            run.take(entry.event)  # Keeps many lines linear.
        else:
            run = None  # What other lines mean may depend on the lines around them.
    _check_playable(record)
    return record


def with_ruling(record: Record, entry: Entry, viewer: int) -> Judgement:
    """Refuses a ruling that cannot be carried out, or that would spoil legal moves."""
    ruling = entry.event
    assert isinstance(ruling, Ruling)
    if isinstance(ruling, Amended):
        raise TablelogError(ONLY_BY_CORRECTING)
    if _assigns_a_branch(ruling) and viewer != EVERYTHING and hides_cards(record.entries):
        reason = Message("whether a branch is legal rests on hidden cards, so all must be shown")
        raise TablelogError(reason).on_the_command_line(Message("add --reveal"))
    if len(record.rulings) >= limits.RULINGS:
        raise TablelogError(Message("a game may have at most {most} rulings", most=limits.RULINGS))
    if ruling.answers is None:
        claims = filed_claims(line_of_play(record).moments)
        ruling = replace(ruling, answers=answers_by_default(ruling, claims))
    after = with_dispute(record, entry._replace(event=ruling))
    if isinstance(ruling, Assign) and not all(outcome.places for outcome in after.outcomes):
        raise TablelogError(
            Message(
                "refused: the totals of that line are unknown; it needs a score line above its fork"
            )
        )
    _, obstacle, example = consequence(after, after.disputes[-1])
    if obstacle and example:
        advice = Message('write "{example}"', example=example)
        raise TablelogError(obstacle).on_the_command_line(advice)
    if obstacle:
        raise TablelogError(obstacle)
    check_ruling(record, ruling, after)
    return after


def check_room(lines: int) -> None:
    most = limits.LINES_OF_ONE_GAME
    if lines > most - _SPARE_LINES:
        raise TablelogError(Message("a game may have at most {most:,} lines", most=most))


def _after_its_round_line(run: Run, entry: Entry) -> list[Entry]:
    """A step after a round's end opens the next round."""
    if run.omissions.ended_unwritten and isinstance(entry.event, StepEvent | Skip | Round):
        raise ConflictError(
            Message(
                "the signed result has finished this game; to play on, strike the result by a "
                "ruling"
            )
        )
    # A skip plays its round to the end only for as long as nothing is written below it.
    opening = None if run.omissions.skipped_to_end else round_due(run)
    if opening and isinstance(entry.event, StepEvent):
        return [Entry(opening), entry]
    return [entry]


def _check_playable(record: Record) -> None:
    if not record.is_result_alone:
        record.setup.check_playable()


def _is_last_line(judgement: Judgement, event: Event) -> bool:
    numbered = [moment.event for moment in judgement.line_of_play.live() if moment.ref]
    return numbered[-1:] == [event]


def _assigns_a_branch(ruling: Ruling) -> bool:
    return isinstance(ruling, Assign) and any(fold(name) != MAIN for _, name in ruling.shares)


def with_dispute(record: Record, entry: Entry) -> Judgement:
    """With a claim or a ruling. This is all that a claim must pass."""
    check_room(len(record.entries))
    extended = record.extended([entry])
    _check_playable(extended)
    try:
        check_pointers(extended)
        return Judgement(extended)
    except UnreadableError as error:
        reason = error.problems[0].message
        raise TablelogError(Message("refused: {reason}", reason=reason)) from None
