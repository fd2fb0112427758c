"""Writes one event as its canonical line."""

from __future__ import annotations

from functools import lru_cache

from tablelog.domain import limits
from tablelog.domain.events.lines import (
    Claim,
    Comment,
    Earned,
    Event,
    Note,
    Places,
    PlayerStep,
    Result,
    Round,
    Score,
    Skip,
    TurnSeen,
    UnknownStep,
)
from tablelog.domain.events.rulings import (
    WHOLE,
    Adjust,
    Amended,
    Assign,
    Correct,
    Insert,
    OnLine,
    Overturn,
    Repay,
    Replace,
    Ruling,
    SeatRuling,
)
from tablelog.domain.rules.game import AnyRules
from tablelog.domain.rules.setup import Setup
from tablelog.domain.text.totals import Totals
from tablelog.domain.text.words import SKIP, quote, write_name


def write_event(setup: Setup, event: Event) -> str:
    if isinstance(event, PlayerStep):
        return f"{write_name(setup.players[event.seat])}: {_write_action(setup.rules, event)}"
    match event:
        case Round():
            return f"round {event.number}"
        case Skip():
            return SKIP[0]
        case TurnSeen():
            return f"turn {write_name(setup.players[event.seat])}"
        case Result():
            return f"result {_write_totals(setup, event.totals)}"
        case Earned():
            return f"earned {_write_totals(setup, event.totals)}"
        case Score():
            return f"score {_write_totals(setup, event.totals)}"
        case Places():
            return f"place {_write_totals(setup, event.places)}"
        case Comment():
            return event.text
        case Note():
            return f"note {event.text}"
        case Claim():
            return f"claim by {write_name(event.by)}: {event.text}"
        case Ruling():
            return _write_ruling(setup, event)
    return setup.rules.notation.write_table_line(setup, event)


# A game has few different steps, so remembering them doubles the speed of the chain.
@lru_cache(maxsize=limits.REMEMBERED_STEPS)
def _write_action(rules: AnyRules, step: PlayerStep) -> str:
    return "?" if type(step) is UnknownStep else rules.notation.write_action(step)


def _write_totals(setup: Setup, totals: Totals) -> str:
    return ", ".join(f"{write_name(setup.players[seat])} {total}" for seat, total in totals)


def _write_ruling(setup: Setup, ruling: Ruling) -> str:
    words = ["ruling", write_decision(setup, ruling)]
    if ruling.answers is not None:
        words += ["answers", " ".join(map(str, ruling.answers)) or "none"]
    return f"{' '.join(words)} by {write_name(ruling.by)}: {ruling.reason}"


def write_decision(setup: Setup, ruling: Ruling) -> str:
    """A ruling's kind and arguments."""
    words = [ruling.KIND]
    if arguments := _write_arguments(setup, ruling):
        words.append(arguments)
    if ruling.for_ref:
        words.append(f"for {ruling.for_ref}")
    return " ".join(words)


def _write_arguments(setup: Setup, ruling: Ruling) -> str:
    match ruling:
        case Replace():
            return f"{ruling.target} with {quote(write_event(setup, ruling.line))}"
        case Insert():
            return f"{quote(write_event(setup, ruling.line))} before {ruling.target}"
        case Correct() if ruling.totals:
            return f"{ruling.target} {_write_totals(setup, ruling.totals)}"
        case Repay() if ruling.due is not None:
            return f"{ruling.target} due {ruling.due}"
        case OnLine():
            return str(ruling.target)
        case Adjust():
            return f"{write_name(setup.players[ruling.seat])} {ruling.points:+}"
        case SeatRuling():
            return write_name(setup.players[ruling.seat])
        case Assign():
            return ", ".join(
                branch if percent == WHOLE else f"{percent}% {branch}"
                for percent, branch in ruling.shares
            )
        case Amended():
            return f"from {quote(ruling.was)}"
        case Overturn():
            return str(ruling.number)
    return ""
