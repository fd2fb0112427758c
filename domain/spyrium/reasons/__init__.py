"""Why one move is better than another, in sentences that a player can check on the board."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from statistics import fmean

from tablelog.domain.engine.state import State
from tablelog.domain.messages import Message
from tablelog.domain.rules.bridge import Comparison, Explanation
from tablelog.domain.spyrium.engine.move import CASH
from tablelog.domain.spyrium.engine.table import Table
from tablelog.domain.spyrium.reasons import at_once, balance, later
from tablelog.domain.spyrium.reasons.case import Case, Contrast, Reason
from tablelog.domain.spyrium.reasons.outcomes import EVENT_USED, deeds_of

# The first that applies is said: what is certain comes before what is likely.
_CAUSES: tuple[Callable[[Case], Reason | None], ...] = (
    at_once.choice,
    at_once.early_pass,
    at_once.bigger_cash,
    at_once.same_card,
    at_once.same_trade,
    at_once.early_second_phase,
    later.card_taken_now,
    at_once.building_over,
    later.use_made_now,
    later.deed_made_possible,
    at_once.poor_purchase,
    at_once.poor_trade,
    later.more_cash,
    later.card_that_can_wait,
    later.deed_that_follows,
)
_SPREAD_OUT = Message(
    "No one card or sum decides it: the gain comes from small differences in the rest of the round."
)


def explain(comparison: Comparison) -> Explanation:
    case = Case(comparison)
    gains = [case.gains_by_run(seat) for seat in range(case.table.seats)]
    reasons = list(islice(filter(None, _reasons(case, list(map(fmean, gains)))), 2))
    reasons = reasons or [Reason(_SPREAD_OUT)]

    def is_shown(state: State) -> bool:
        assert isinstance(state, Table)
        done = deeds_of(state.players[comparison.seat], case.table)
        return all(reason.deed in done if reason.deed else reason.is_at_once for reason in reasons)

    why = [reason.sentence for reason in reasons]
    return Explanation(why, _typical_run(case, reasons, gains[comparison.seat]), is_shown)


def _reasons(case: Case, gains: list[float]) -> Iterator[Reason | None]:
    """The cause comes first, and then what it leads to. `gains` are the better move's, by seat."""
    rivals = [seat for seat in range(len(gains)) if seat != case.own.seat]
    rival = Contrast(case.comparison, min(rivals, key=gains.__getitem__))
    cause = next(filter(None, (find(case) for find in _CAUSES)), None)
    is_blocking = -fmean(gains[seat] for seat in rivals) > gains[case.own.seat]
    yield cause
    if not (cause and cause.deed and cause.deed.kind == EVENT_USED):
        yield at_once.event_trade(case)
    if is_blocking:
        yield later.rivals_card(case, rival)
    if cause and not cause.deed and case.better.places:
        yield later.deed_made_possible(case)  # what the idle worker would have done
    if cause and cause.is_at_once and case.better.kind == CASH:
        yield later.deed_made_possible(case) or later.deed_that_follows(case)  # what it pays for
    if gains[case.own.seat] > 0 and not (cause and cause.says_all):
        yield balance.own_balance(case)
    if is_blocking:
        yield balance.rivals_balance(case, rival)


def _typical_run(case: Case, reasons: list[Reason], gains: list[float]) -> int:
    """Of those in which it goes as the reasons say, the one whose gain is nearest the mean."""
    runs = list(range(len(gains)))
    for deed in filter(None, (reason.deed for reason in reasons)):
        runs = [run for run in runs if deed in case.own.better.deeds[run]] or runs
    mean = fmean(gains)
    return min(runs, key=lambda run: abs(gains[run] - mean))
