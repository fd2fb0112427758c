"""Refuses a ruling that would make faults of moves which were right when they were made."""

from __future__ import annotations

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Hole, PlayerStep, Round, StepEvent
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
from tablelog.domain.notation.lines import write_decision
from tablelog.domain.record.line_of_play import indexes_of
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import is_running
from tablelog.domain.referee.bot_seats import bot_seats
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.setup import Setup


def check_known(setup: Setup, event: Event) -> None:
    """For a line of a hosted game."""
    if isinstance(event, Hole) or (
        isinstance(event, PlayerStep) and "?" in setup.rules.notation.write_action(event)
    ):
        raise TablelogError(
            "a hosted game knows every step and card, so nothing can be left out: "
            "name each in place of ? or ..."
        )


def check_ruling(record: Record, ruling: Ruling, after: Judgement) -> None:
    """`record` is without the ruling, and `after` has it."""
    if isinstance(ruling, BotSeated):
        _check_bot(record, ruling, after)
    if not isinstance(ruling, Amendment | Overturn) or isinstance(ruling, Rewind):
        return
    before = Judgement(record)
    if after.pledges and isinstance(ruling, Amendment):
        _check_correction(before, ruling)
    known = {located.key for located in before.faults}
    new = [located for located in after.faults if located.key not in known and located.moment.live]
    # At a real table a correction may bring a fault to light, but no ruling ends a game backwards.
    new = [located for located in new if after.pledges or located.fault.case == "after-close"]
    if new:
        raise TablelogError(
            f"refused: it would make a fault of {new[0].moment.ref}, which was accepted as legal. "
            + _what_would_serve(before, ruling, after)
        )


def _check_bot(record: Record, ruling: BotSeated, after: Judgement) -> None:
    if not after.pledges or after.finished:
        raise TablelogError("refused: a bot can take a seat only in a hosted game that is running")
    if number := bot_seats(record).get(ruling.seat):
        name = record.setup.players[ruling.seat]
        raise TablelogError(f"refused: a bot already plays for {name}, by ruling {number}")


def _check_correction(before: Judgement, ruling: Amendment) -> None:
    """While the seed is secret, a changed draw would show as a fault only at the end."""
    moments = before.line_of_play.moments
    touched = [] if isinstance(ruling, Insert) else indexes_of(moments, ruling.target)
    lines = [moments[place].event for place in touched]
    if isinstance(ruling, Rewriting):
        check_known(before.record.setup, ruling.line)
        lines.append(ruling.line)
    hosts = any(isinstance(e, Round) or (isinstance(e, StepEvent) and e.CHANCE) for e in lines)
    if hosts and is_running(before.record.entries):
        raise TablelogError(
            f"refused: the host opens the rounds and deals. {_rewinding(before, ruling)}"
        )


def _what_would_serve(before: Judgement, ruling: Ruling, after: Judgement) -> str:
    for revived in after.rulings:
        if isinstance(revived, FinalRuling) and not any(revived is r for r in before.rulings):
            decision = write_decision(before.record.setup, revived)
            return f"Play went on meanwhile; to end the game now, rule `{decision}` anew."
    while isinstance(ruling, Overturn):
        ruling = before.record.rulings[ruling.number - 1]
    return _rewinding(before, ruling)


def _rewinding(before: Judgement, ruling: Ruling) -> str:
    line, step = before.line_of_play, None
    if isinstance(ruling, Amendment):
        below = line.moments[line.index_before(ruling.target) :]
        step = next((m.ref for m in below if m.live and m.ref and m.ref.kind == STEP), None)
    back = f"`rewind {step}` takes the game back to that point" if step else "`rewind` goes back"
    return f"{back}, and `adjust` changes a total."
