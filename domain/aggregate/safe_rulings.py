"""Refuses a ruling that would make faults of moves which were right when they were made."""

from __future__ import annotations

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Round, StepEvent
from tablelog.domain.events.refs import STEP
from tablelog.domain.events.rulings import (
    Amendment,
    BotSeated,
    FinalRuling,
    Insert,
    Overturn,
    Rewind,
    Rewriting,
    Ruling,
)
from tablelog.domain.messages import Message, joined
from tablelog.domain.notation.line_writer import write_decision
from tablelog.domain.record.line_of_play import indexes_of
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import is_hosted, is_running
from tablelog.domain.referee.bot_seats import bot_seats
from tablelog.domain.referee.holes import check_known
from tablelog.domain.referee.judgement import Judgement


def check_ruling(record: Record, ruling: Ruling, after: Judgement) -> None:
    """`record` is without the ruling, and `after` has it."""
    if isinstance(ruling, BotSeated):
        _check_bot(record, ruling, after)
    if not isinstance(ruling, Amendment | Overturn) or isinstance(ruling, Rewind):
        return
    before, hosted = Judgement(record), is_hosted(record.entries)
    if hosted and isinstance(ruling, Amendment):
        _check_correction(before, ruling)
    known = {located.key for located in before.faults}
    for located in after.faults:
        is_new = located.key not in known and located.moment.live
        # At a real table a correction may bring a fault to light, but no ruling ends a game
        # before moves that were made.
        if is_new and (hosted or located.fault.case == "after-close"):
            refusal = Message(
                "refused: it would make a fault of {step}, which was accepted as legal.",
                step=located.moment.ref and located.moment.ref.in_words(),
            )
            raise _with_what_would_serve(refusal, before, ruling, after)


def _check_bot(record: Record, ruling: BotSeated, after: Judgement) -> None:
    if not is_hosted(record.entries) or after.finished:
        raise TablelogError(
            Message("refused: a bot can take a seat only in a hosted game that is running")
        )
    if number := bot_seats(record).get(ruling.seat):
        raise TablelogError(
            Message(
                "refused: a bot already plays for {player}, by ruling {number}",
                player=record.setup.players[ruling.seat],
                number=number,
            )
        )


def _check_correction(before: Judgement, ruling: Amendment) -> None:
    """While the seed is secret, a changed draw would show as a fault only at the end."""
    moments = before.line_of_play.moments
    touched: list[Event] = []
    if not isinstance(ruling, Insert):
        touched += (moments[index].event for index in indexes_of(moments, ruling.target))
    if isinstance(ruling, Rewriting):
        check_known(before.record.setup, ruling.line)
        touched.append(ruling.line)
    if any(map(_is_the_hosts, touched)) and is_running(before.record.entries):
        refusal = Message("refused: the host opens the rounds and deals.")
        raise _with_advice_to_rewind(refusal, before, ruling)


def _is_the_hosts(event: Event) -> bool:
    return isinstance(event, Round) or (isinstance(event, StepEvent) and event.CHANCE)


def _with_what_would_serve(
    refusal: Message, before: Judgement, ruling: Ruling, after: Judgement
) -> TablelogError:
    for revived in after.rulings:
        was_in_force = any(revived is other for other in before.rulings)
        if isinstance(revived, FinalRuling) and not was_in_force:
            advice = Message("Play went on meanwhile; to end the game now, make that ruling anew.")
            decision = write_decision(before.record.setup, revived)
            error = TablelogError(joined([refusal, advice]))
            return error.on_the_command_line(Message("rule `{decision}`", decision=decision))
    while isinstance(ruling, Overturn):
        ruling = before.record.rulings[ruling.number - 1]
    return _with_advice_to_rewind(refusal, before, ruling)


def _with_advice_to_rewind(refusal: Message, before: Judgement, ruling: Ruling) -> TablelogError:
    advice = Message("You can go back to an earlier step, or add or take off points.")
    rewind = "rewind"
    if isinstance(ruling, Amendment):
        line_of_play = before.line_of_play
        later = line_of_play.moments[line_of_play.index_before(ruling.target) :]
        if step := next((m.ref for m in later if m.live and m.ref and m.ref.kind == STEP), None):
            advice = Message(
                "You can go back to before {step}, or add or take off points.", step=step.in_words()
            )
            rewind = f"rewind {step}"
    error = TablelogError(joined([refusal, advice]))
    return error.on_the_command_line(Message("rule `{rewind}` or `adjust`", rewind=rewind))
