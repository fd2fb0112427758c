"""Opens and ends the rounds of a `Run`, and finds the faults of the rule `record/round`."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from tablelog.domain.events.lines import Event, Score, Sighting
from tablelog.domain.messages import Message
from tablelog.domain.referee.run_state import RunState
from tablelog.domain.referee.score_sheet import LOST
from tablelog.domain.rules.effects import Effects
from tablelog.domain.rules.faults import Fault

# Traces, by which a later fault is known to be a knock-on.
_STRAY = "stray"
_MISNUMBERED = "misnumbered"


def open_round(
    run: RunState, number: int, closing_sightings: Sequence[Sighting] | None, effects: Effects
) -> list[Fault]:
    """`stated` is what was seen of a round that has no steps."""
    table, rules, rounds = run.table, run.rules, run.rounds
    if rounds.ended or rounds.closed or number > rounds.last:
        return [_fault(run, "past-last", number, leaves=[(_STRAY, table.round)])]
    if not table.over and number == table.round and rounds.stepped_in != number:
        return [_fault(run, "sequence", number)]  # The line is written twice.
    faults = _leave_round(run, number, effects)
    if not table.round and number > 1 and not faults:
        rules.partial.forget(table)
        run.omissions = run.omissions._replace(begins_unstated=closing_sightings is None)
    run.rounds = rounds._replace(
        first=rounds.first or number, opened=rounds.opened + 1, stray_steps=0
    )
    run.sheet = run.sheet.with_a_new_round(rules.scoring.totals(table, False))
    if run.omissions.skipped_to_end:
        run.omissions = run.omissions._replace(skipped_to_end=False)
    if closing_sightings is None:
        rules.effects.open_round(table, number, effects)
        run.faults_ahead = ()
    else:
        rules.effects.open_round(table, number, None)
        run.faults_ahead = tuple(rules.partial.take_as_stated(table, closing_sightings, effects))
        remark = Message(
            "Round {number} has no steps, so its play could not be checked.", number=number
        )
        run.omissions = run.omissions.with_remark(remark)
    return faults


def _leave_round(run: RunState, following: int, effects: Effects) -> list[Fault]:
    """End the open round, and check that the following one is the next."""
    table, rules = run.table, run.rules
    if not table.over and rules.partial.may_be_over(table):
        rules.effects.close_round(table, effects)
    if not table.over:
        upsets = rules.legality.unsettled(table)
        fault = _fault(run, "part-played", following, follows=upsets, leaves=[_lose_totals(run)])
        rules.effects.close_round(table, effects)
        return [fault]
    if not table.round or following == table.round + 1:
        return []
    follows: list[Hashable] = [(_STRAY, table.round)]
    if following > table.round + 1:
        fault = _fault(run, "left-out", following, follows=follows, leaves=[_MISNUMBERED])
        rules.partial.forget(table)
        return [fault._replace(clerical=True)]
    if following == run.rounds.first + run.rounds.opened:
        follows.append(_MISNUMBERED)  # This line is back on the count, so the one above was wrong.
    leaves = [_MISNUMBERED, _lose_totals(run)]
    return [_fault(run, "sequence", following, follows=follows, leaves=leaves)]


def stray_step(run: RunState) -> Fault:
    """The fault of a step that comes when no round is open."""
    trace = (_STRAY, run.table.round)
    follows: list[Hashable] = [trace]
    if not run.rounds.closed:
        # An upset turn order can end a round early, but it cannot explain play after a ruling.
        follows += run.rules.legality.unsettled(run.table)
    leaves: list[Hashable] = [trace]
    if run.rounds.stray_steps:
        # One stray step is ignored and does no harm. Several are a round without its line.
        leaves.append(_lose_totals(run))
    run.rounds = run.rounds._replace(stray_steps=run.rounds.stray_steps + 1)
    return _fault(run, "stray-at-end" if run.finished else "stray", follows=follows, leaves=leaves)


def skip_steps(run: RunState) -> None:
    """Any number of steps went by in the open round."""
    number = run.table.round
    run.rules.partial.skip(run.table)
    run.omissions = run.omissions.with_hole_in(number)
    run.rounds = run.rounds._replace(stepped_in=number, stepped_since_skip=False)


def end_round_at_totals(
    run: RunState, declared: Score, below: Sequence[Sighting], effects: Effects
) -> None:
    """Totals after a round's last step close it, if its holes can have played it out."""
    table, partial = run.table, run.rules.partial
    so_far = run.rules.scoring.totals(table, False)
    if table.over:
        if None not in so_far and not any(seen.shows_components for seen in below):
            return
    else:
        is_unchanged = all(so_far[seat] == total for seat, total in declared.totals)
        if (is_unchanged and type(declared) is Score) or not partial.may_be_over(table):
            return
    if not run.faults_ahead:
        run.faults_ahead = tuple(partial.compare(table, seen, effects) for seen in below)
    if not table.over and partial.may_be_over(table):
        run.rules.effects.close_round(table, effects)


def end_game_at_result(
    run: RunState, seen: Sequence[Sighting], below: Sequence[Event], effects: Effects
) -> None:
    """A signed result finishes a game. What is declared below it shows the end."""
    table, rules = run.table, run.rules
    if run.rounds.ended or run.rounds.closed:
        return
    if not table.over and (run.rounds.stepped_since_skip or not rules.partial.may_be_over(table)):
        skip_steps(run)
        run.omissions = run.omissions._replace(ended_unwritten=True)
    if table.round < run.rounds.last:
        _leave_out_the_last_rounds(run, seen, effects)
    elif not run.faults_ahead and None in rules.scoring.totals(table, True):
        run.faults_ahead = tuple(rules.partial.compare(table, each, effects) for each in seen)
    if not table.over:
        rules.effects.close_round(table, effects)
    if not run.omissions.stopped_in:
        for event in below:
            if type(event) is Score:
                _trust_unknown_totals(run, event)


def leave_out_result(run: RunState) -> None:
    """It says nothing of the steps above it, so nobody's total is wrong."""
    run.sheet = run.sheet.with_a_line_left_out()
    remark = Message("The result is taken on trust: the game was not played to its end here.")
    if remark not in run.omissions.remarks:
        run.omissions = run.omissions.with_remark(remark)


def end_game_at_places(run: RunState, seen: Sequence[Sighting], effects: Effects) -> None:
    """Everybody's places finish a game that has no result line."""
    if run.table.round:
        end_game_at_result(run, seen, (), effects)
    elif not run.finished:
        run.rules.partial.forget(run.table)
        run.rounds = run.rounds._replace(ended=True)
        remark = Message("The places are taken on trust: the record holds no play to check.")
        run.omissions = run.omissions.with_remark(remark)


def _trust_unknown_totals(run: RunState, declared: Score) -> None:
    for seat, total in declared.totals:
        if run.rules.scoring.totals(run.table, False)[seat] is None:
            run.rules.partial.trust_total(run.table, seat, total)


def _leave_out_the_last_rounds(run: RunState, seen: Sequence[Sighting], effects: Effects) -> None:
    table, rules = run.table, run.rules
    remark = Message(
        "The record stops in round {number}; the rest is not known.", number=table.round
    )
    omissions = run.omissions.with_remark(remark)
    run.omissions = omissions._replace(stopped_in=table.round, ended_unwritten=True)
    if not table.over:
        rules.effects.close_round(table, effects)
    rules.partial.forget(table)
    rules.effects.open_round(table, run.rounds.last, None)
    run.faults_ahead = tuple(rules.partial.take_as_stated(table, seen, effects))


def _lose_totals(run: RunState) -> Hashable:
    """From here on, whole steps are missing from the totals or count twice. Gives the trace."""
    lost_at = dict.fromkeys(range(len(run.setup.players)), run.table.round)
    run.sheet = run.sheet._replace(lost_at=lost_at)
    return LOST, run.table.round


def _fault(
    run: RunState,
    case: str,
    named: int = 0,
    *,
    follows: Sequence[Hashable] = (),
    leaves: Sequence[Hashable] = (),
) -> Fault:
    number = run.table.round
    facts = {"named": named, "open": number, "due": number + 1, "last": run.rounds.last}
    if run.rounds.closed:
        case = "after-close"
    return Fault("record/round", case, facts, leaves=tuple(leaves), follows=tuple(follows))
