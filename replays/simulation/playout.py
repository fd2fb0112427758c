"""One run of the engine, followed by the referee: for its steps, and for a user's policy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile

from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.playouts import NoLegalMoveError, Playouts
from tablelog.domain.engine.state import State
from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Round, StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.referee.run import Run, round_due
from tablelog.domain.rules.setup import Setup
from tablelog.replays.position import Position
from tablelog.replays.simulation.policies import Lineup, PolicyError


def stuck(number: int) -> TablelogError:
    return TablelogError(
        Message(
            "round {round} cannot be played to its end, since a player has no legal move. That "
            "comes of a fault in the record, which the audit shows and a ruling can correct, or of "
            "an edition that leaves too few moves",
            round=number,
        )
    )


@contextmanager
def refusing_dead_ends() -> Iterator[None]:
    """Puts into words why the engine could not go on."""
    try:
        yield
    except NoLegalMoveError as error:
        raise stuck(*error.args) from None


def moves_by_step(setup: Setup, state: State, seat: int) -> dict[StepEvent, int]:
    """A seat's legal moves, as the referee and as the engine has them."""
    moves = Moves()
    state.list_moves(seat, moves)
    return {setup.rules.bridge.step_of(state, move): move for move in moves.as_list()}


class Playout:
    """It plays the same game as `playouts` alone would in the run of that number."""

    def __init__(
        self,
        start: Run,
        playouts: Playouts,
        number: int,
        lineup: Lineup | None = None,
        past: Sequence[Event] = (),
    ) -> None:
        self._playouts = playouts
        self._functions = lineup.functions if lineup else {}
        self.state = playouts.start(number)
        self.events = list(past)
        self.run = start.copy()
        self.run.other_readings = ()
        if not start.finished:
            self.run.table = start.rules.bridge.filled_in(start.table, self.state)

    def finish(self) -> None:
        while not self.run.finished:
            self.play_round()

    def play_round(self) -> None:
        """The rest of the open round, or else the next one."""
        self.deal()
        while not self.state.over:
            self.play(self.choice())

    def deal(self) -> None:
        run, rules = self.run, self.run.rules
        if opening := round_due(run):
            self.events.append(opening)
            rules.effects.open_round(run.table, opening.number, None)
        self._playouts.deal(self.state)
        for step in rules.bridge.dealt(run.table, self.state):
            self._take(step)

    def choice(self) -> int:
        state, seat = self.state, self.state.decider()
        if seat not in self._functions:
            with refusing_dead_ends():
                return self._playouts.choice(state)
        moves = moves_by_step(self.run.setup, state, seat)
        if not moves:
            raise stuck(state.round)
        try:
            step = self._functions[seat](self.run.table, seat, self._playouts.dice.number())
        except PolicyError as error:
            raise self._with_position(error) from error.__cause__
        return moves[step]

    def play(self, move: int) -> None:
        self._take(self.run.rules.bridge.step_of(self.state, move))
        self.state.play(move)
        self._playouts.moves_made += 1

    def _take(self, step: StepEvent) -> None:
        self.run.rules.effects.apply(self.run.table, step, None)
        self.events.append(step)

    def _with_position(self, error: PolicyError) -> PolicyError:
        run, events = self.run, self.events
        in_round = takewhile(lambda event: not isinstance(event, Round), reversed(events))
        steps = [event for event in in_round if isinstance(event, StepEvent)]
        ref = f"r{run.table.round}.{len(steps) + 1}"
        if steps:
            message = Message(
                "at {ref} of a playout, after `{step}`, {problem}",
                ref=ref,
                step=write_event(run.setup, steps[0]),
                problem=error.message,
            )
        else:
            message = Message("at {ref} of a playout, {problem}", ref=ref, problem=error.message)
        run.strict = True
        return PolicyError(message, Position(run, tuple(events)))
