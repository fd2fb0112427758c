"""A position as it really arose, with another edition's figures from there on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from tablelog.domain.editions.edition import AnyEdition
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Round, StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.notation.reader import read_typed
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.referee.holes import is_hole
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.setup import Setup
from tablelog.replays.position import Position
from tablelog.replays.simulation.knowledge import seen_by


def with_edition(position: Position, edition: AnyEdition, name: str) -> Position:
    """Raises if the position cannot stand in the edition, which the user has called `name`."""
    position = seen_by(position, position.viewer)  # so that no refusal tells of a hidden card
    own = position.run.setup
    setup = Setup(own.rules, edition, own.players, own.stated_options)
    try:
        setup.check_playable()
        run = _begun_anew(position, setup) or _run_under(position.run, setup)
    except TablelogError as error:
        raise TablelogError(
            Message(
                "this position cannot be played on under {edition}: {reason}",
                edition=name,
                reason=error.message,
            )
        ) from None
    ahead = list(_ahead_under(position, run))
    return replace(position, run=run, ahead=ahead, as_it_arose=position.as_it_arose or position)


def _begun_anew(position: Position, setup: Setup) -> Run | None:
    """Before the first decision, players begin with what the other edition gives them."""
    own, run = position.run, Run(setup, strict=position.run.strict)
    for event in position.past:
        is_dealt = isinstance(event, StepEvent) and event.CHANCE
        if not (event == Round(1) or (is_dealt and _is_readable(event, own.setup, setup))):
            return None
        if run.take(event):
            return None
    return run if run.table.round == own.table.round and not own.finished else None


def _run_under(own: Run, setup: Setup) -> Run:
    if own.finished:
        raise TablelogError(Message("the game is over"))
    run = own.copy()
    run.setup = setup
    run.table = setup.rules.table_under(own.table, setup)
    run.rounds = own.rounds._replace(last=run.table.last_round)
    if run.table.round > run.rounds.last or run.finished:
        raise TablelogError(Message("its games end with round {last}", last=run.rounds.last))
    run.other_readings = tuple(_run_under(other, setup) for other in own.other_readings)
    return run


def _ahead_under(position: Position, changed: Run) -> Iterator[Moment]:
    """The record's later lines as far as they hold in the other edition.

    Moves lose the sums that were paid for them, and end with the first that the edition alone
    forbids. A deal or market is left out if it has a card that the edition lacks.
    """
    own, run = position.run.copy(), changed.copy()
    moves_hold = True
    for moment in position.ahead:
        event = moment.event
        if isinstance(event, Round):
            moves_hold = False  # a what-if compares no move of a later round
        if not isinstance(event, StepEvent) or (is_hole(own.setup, event) and not event.CHANCE):
            moves_hold = moves_hold and not is_hole(own.setup, event)
            yield moment
        elif not _is_readable(event, own.setup, run.setup):
            moves_hold = False
        else:
            step = run.rules.moves.portable(event)
            if moves_hold:
                was_faulty, is_faulty = own.take(event), run.take(step)
                moves_hold = bool(was_faulty) or not is_faulty
            if moves_hold or event.CHANCE:
                yield moment._replace(event=step)


def _is_readable(step: Event, own: Setup, other: Setup) -> bool:
    try:
        return read_typed(other, write_event(own, step)).event == step
    except TablelogError:
        return False
