"""Whether a player may act or choose now."""

from __future__ import annotations

from collections.abc import Hashable

from tablelog.domain.rules.faults import Fault
from tablelog.domain.spyrium import choices
from tablelog.domain.spyrium.actions import RESIDENCE_CHOICES
from tablelog.domain.spyrium.components.cards import POINTS, RESIDENCE
from tablelog.domain.spyrium.inference.possible import next_to_act
from tablelog.domain.spyrium.scoring import rests_on
from tablelog.domain.spyrium.state.table import Table


def order_faults(table: Table, seat: int) -> list[Fault]:
    """Those that any action of this seat would have."""
    faults = []
    if not table.begun and not (table.current and table.market_laid):
        faults.append(_missing_lines_fault(table))
    if table.chooser is not None:
        faults.append(choice_fault(table, seat, None))
    elif (seat != table.turn or table.players[seat].passed) and seat not in next_to_act(table):
        faults.append(_turn_fault(table, seat))
    return faults


def _missing_lines_fault(table: Table) -> Fault:
    lines = {"current": table.current, "market": table.market_laid}
    facts = {"missing": [keyword for keyword, written in lines.items() if not written]}
    return Fault("spyrium/setup", "missing", facts, leaves=(("setup", table.round),), clerical=True)


def choice_fault(table: Table, seat: int, choice: str | None) -> Fault:
    """`choice` is None for an action that comes where a choice is due."""
    chooser = table.players[seat if table.chooser is None else table.chooser]
    due = choices.due(table)
    if choice is None:
        case = "choice-skipped"
    elif due:
        case = "choice-other"
    else:
        case = "choice-stray"
    facts = {"choice": choice, "chooser": table.conditions.players[chooser.seat], "due": due}
    # A choice written one line late is both skipped and stray.
    trace = (("choice", chooser.seat, chooser.actions),)
    about = [POINTS]
    if not table.figures.guessed and (choice in RESIDENCE_CHOICES or table.residence_effects):
        # A track of one space more or fewer would leave a choice here, or none.
        near_the_end = chooser.residence >= len(table.figures.residence) - 2
        about = [RESIDENCE] if near_the_end else []
    keys = (*rests_on(table, chooser.seat, about), "bonus.points")
    return Fault("spyrium/choice", case, facts, keys, trace, trace)


def skipped_turn(table: Table, seat: int) -> Hashable:
    """The trace of a turn that this seat did not get."""
    return "skipped", seat, table.players[seat].actions


def _turn_fault(table: Table, seat: int) -> Fault:
    facts = {"due": table.conditions.players[table.turn]}
    skipped, own = skipped_turn(table, table.turn), skipped_turn(table, seat)
    if not table.players[seat].passed:
        return Fault("spyrium/turn", "turn", facts, leaves=(skipped,), follows=(skipped, own))
    passed, phase = ("passed", table.round, seat), ("phase", table.round, seat)
    leaves, follows = (skipped, passed, phase), (skipped, passed, own)
    return Fault("spyrium/turn", "turn-passed", facts, leaves=leaves, follows=follows)
