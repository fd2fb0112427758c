"""Puts the lines of a quick check into a record, where they belong in the game.

Only `round` lines and `...` are added to them, so the record says nothing that the judge has not.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.errors import ConflictError, TablelogError
from tablelog.domain.events.lines import (
    Claim,
    Earned,
    Event,
    Result,
    Round,
    Score,
    Skip,
    StepEvent,
)
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import OnLine, Ruling
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.reader import read_typed
from tablelog.domain.record.line_of_play import indexes_of, ref_of
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.record.seeds import is_hosted
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.located import Located, explain
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.quick_checks.checked import Checked
from tablelog.replays.quick_checks.earlier_lines import (
    EarlierCheckError,
    changed,
    changes_to_replace,
    gives_other_totals,
)
from tablelog.replays.quick_checks.kept import CHECK, check_number, exact_ref, next_number
from tablelog.replays.quick_checks.placing import insertion


class Keeping(NamedTuple):
    """What a record needs beside a check's answers."""

    checked: Checked
    who: Sequence[str]  # the name of each player who was checked
    round: int | None = None
    signed: Mapping[str, int] = {}  # the final totals of the other players
    claim: Claim | None = None
    # What becomes of an earlier check of the same thing. Without an answer, the judge is asked.
    earlier: Literal["replace", "keep"] | None = None
    overturn: bool = False  # a ruling that would cover a fault which only this check shows


class Kept(NamedTuple):
    record: Record
    ref: str  # of the line to rule on


class _MisfitError(ConflictError):
    pass


def with_check(record: Record, keeping: Keeping) -> Kept:
    """A check that the record holds already is not added again."""
    checked, setup = keeping.checked, record.setup
    if setup.rules.name != checked.game:
        raise ConflictError(
            Message(
                "This check is for {game}, and that is a game of {other}.",
                game=checked.game.capitalize(),
                other=setup.rules.name.capitalize(),
            )
        )
    if is_hosted(record.entries):
        raise ConflictError(
            Message(
                "tablelog hosted that game and checked each move itself. Open the game instead."
            )
        )
    setup.check_playable()
    seats = [setup.seat(name) for name in keeping.who]
    if len(set(seats)) != len(checked.players) or len(seats) != len(checked.players):
        raise TablelogError(Message("Name each player who was checked, and none of them twice."))
    # Through their text, since the record's edition may lack a card of the check's.
    texts = [write_event(setup, line) for line in checked.reply.lines(seats)]
    lines = [read_typed(setup, text).event for text in texts]
    if not lines:
        raise TablelogError(Message("There is nothing to keep, since nothing is known yet."))

    before, number = Judgement(record), _round_of(record, keeping)
    result = _result_to_add(before, keeping, seats)
    changes = changes_to_replace(before, number, checked.check, lines)
    # A check that takes the place of another has its number, and so its claim.
    replaced = [record.entries[index] for index, event in changes.items() if event in lines]
    inherited = check_number(replaced[0]) if replaced and keeping.earlier == "replace" else None
    meta = {CHECK: inherited or next_number(record)}
    fitted = partial(_with_lines, before, number=number, lines=lines, result=result, meta=meta)
    is_a_step = isinstance(lines[0], StepEvent)
    after = None
    if not changes or (is_a_step and keeping.earlier == "keep"):
        after = fitted(before)
    elif not (is_a_step or keeping.earlier or gives_other_totals(record, changes, lines)):
        with suppress(_MisfitError):  # What was seen twice may agree.
            after = fitted(before)
    if after is None:
        after = fitted(Judgement(changed(record, changes, lines, meta)))
        if keeping.earlier != "replace":
            raise EarlierCheckError([setup.players[seat] for seat in seats], number, is_a_step)
    return Kept(after.record, _ref_to_rule_on(after, lines))


def _with_lines(
    before: Judgement,
    game: Judgement,
    number: int,
    lines: Sequence[Event],
    result: Sequence[Event],
    meta: Json,
) -> Judgement:
    """`game` is `before`, or that with an earlier check's lines replaced."""
    record = game.record
    index, events = insertion(game, number, lines)
    added = [Entry(event, meta=meta if event in lines else None) for event in events]
    below = _with_exact_refs(game, record.entries[index:], events, number)
    entries = (*record.entries[:index], *added, *below, *(Entry(e, meta=meta) for e in result))
    after = Judgement(record._replace(entries=entries))

    opening = [Skip()] if isinstance(lines[0], StepEvent) else []
    alone = Record(record.header, tuple(map(Entry, [Round(number), *opening, *lines])))
    _check_that_it_fits(before, after, Judgement(alone), added)
    return after


def _with_exact_refs(
    game: Judgement, entries: Sequence[Entry], added: Sequence[Event], number: int
) -> list[Entry]:
    """A ruling on a round's only line of a kind goes on meaning that one, when others join it."""
    moments, kinds = game.line_of_play.moments, {ref_of(event, number) for event in added}

    def exact(ref: Ref) -> Ref:
        named = indexes_of(moments, ref) if ref in kinds else []
        return exact_ref(game, moments[named[0]]) if len(named) == 1 else ref

    def pinned(event: Event) -> Event:
        if isinstance(event, OnLine):
            event = replace(event, target=exact(event.target))
        if isinstance(event, Ruling) and event.for_ref:
            event = replace(event, for_ref=exact(event.for_ref))
        return event

    return [entry._replace(event=pinned(entry.event)) for entry in entries]


def _round_of(record: Record, keeping: Keeping) -> int:
    last: int = record.setup.rules.start(record.setup).last_round
    if keeping.checked.check.moment == "end of the game":
        return last
    if keeping.round is None or not 1 <= keeping.round <= last:
        raise TablelogError(
            Message("Say in which round of the game it was, from 1 to {last}.", last=last)
        )
    return keeping.round


def _result_to_add(before: Judgement, keeping: Keeping, seats: Sequence[int]) -> list[Event]:
    """A record has one result, with every player's total."""
    checked, setup = keeping.checked, before.record.setup
    if checked.check.moment != "end of the game":
        return []
    signed = {setup.seat(name): total for name, total in keeping.signed.items()}
    for seat, each in zip(seats, checked.reply.sums, strict=True):
        if each.stated is not None:
            signed[seat] = each.stated
    if before.declared:
        for seat, total in signed.items():
            name = setup.players[seat]
            if before.declared[name] != total:
                raise ConflictError(
                    Message(
                        "The game's result has {stored} for {player}, but you gave {total} as "
                        "signed. Change your answer, or correct the result first.",
                        stored=before.declared[name],
                        player=name,
                        total=total,
                    )
                )
        return []
    missing = [name for seat, name in enumerate(setup.players) if seat not in signed]
    if signed and missing:
        advice = Message('Add --others "{player}=N".', player=missing[0])
        raise TablelogError(
            Message(
                "A result needs every total. Give the signed one of {players:and} too.",
                players=missing,
            )
        ).on_the_command_line(advice, sentence=True)
    return [Result(tuple(sorted(signed.items())))] if signed else []


def _check_that_it_fits(
    before: Judgement, after: Judgement, alone: Judgement, added: Sequence[Entry]
) -> None:
    """It may show its own move, or a later total, to be wrong, and nothing else."""
    own = {id(entry) for entry in added}
    if not own <= {id(moment.entry) for moment in after.line_of_play.live()}:
        raise ConflictError(
            Message(
                "A ruling has withdrawn that part of the game, so the check has no place in it."
            )
        )

    def contradictions(game: Judgement) -> list[Located]:
        found = []
        for located, finding in zip(game.faults, game.findings, strict=True):
            event, is_own = located.moment.event, id(located.moment.entry) in own
            is_a_verdict = isinstance(event, StepEvent if is_own else Score)
            if not is_a_verdict and finding.excuse is not Excuse.CORRECTED:
                found.append(located)
        return found

    expected = Counter(map(_kind_of, [*contradictions(before), *alone.faults]))
    for located in contradictions(after):
        expected[_kind_of(located)] -= 1
        if expected[_kind_of(located)] < 0:
            raise _MisfitError(
                Message(
                    "The check was not kept, since it does not fit that game's record. {why} "
                    "Change your answers, or open the game.",
                    why=explain(after.record.setup, located.fault, located.seat),
                )
            )


def _kind_of(located: Located) -> tuple[str, int | None]:
    return located.fault.rule, located.seat


def _ref_to_rule_on(after: Judgement, lines: Sequence[Event]) -> str:
    """The line with the sum that the table paid or wrote."""
    live = after.line_of_play.live()
    own = [moment for moment in live if moment.ref and moment.event in lines]
    is_of_the_end = not any(isinstance(line, StepEvent | Earned) for line in lines)
    results = [moment for moment in live if isinstance(moment.event, Result)]
    return str((results if is_of_the_end and results else own)[-1].ref)
