"""Whether a player followed a move up better than the bots do, who may not see what it was for."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean

from tablelog.domain.engine.moves import Moves
from tablelog.domain.engine.state import State
from tablelog.domain.events.lines import StepEvent
from tablelog.replays.reviews.weighing import Loss, Weighing
from tablelog.replays.simulation.playout import moves_by_step

_RUNS = 12  # With nothing hidden, the runs of one round differ only in the bots' close calls.


class OwnPlan:
    """The move played, and then the player's real moves of that round for as long as they fit.

    Bots still answer for the others, so an opponent's later error excuses nothing.
    """

    def __init__(self, weighing: Weighing, later_steps: Sequence[StepEvent]) -> None:
        self._weighing, rules = weighing, weighing.run.rules
        own = (step for step in later_steps if step.seat == weighing.seat and not step.CHANCE)
        # Later moves with hidden hands rest on cards that the player had not seen yet.
        self._steps = [] if rules.view.HIDES_HANDS else list(map(rules.moves.portable, own))
        self._moves: dict[StepEvent, int] = {}

    def loss_left(self, loss: Loss) -> Loss | None:
        """The loss, less what the plan gains over the bots' follow-up. None if that is nothing."""
        if not self._steps:
            return None
        weighing = self._weighing
        points, wins = [], []
        for run in range(_RUNS):
            lead, win = weighing.standing(weighing.playouts.to_the_rounds_end(run, weighing.played))
            own_lead, own_win = weighing.standing(self.to_the_rounds_end(run))
            points.append(own_lead - lead)
            wins.append(own_win - win)
        if weighing.worth(fmean(points), fmean(wins)) <= 0:
            return None
        return weighing.judged(
            loss._replace(
                points=loss.points - fmean(points),
                wins=loss.wins - fmean(wins),
                wins_left=min(max(loss.wins_left + fmean(wins), 0), 1),
            )
        )

    def to_the_rounds_end(self, run: int) -> State:
        playouts, seat = self._weighing.playouts, self._weighing.seat
        state, waiting = playouts.start(run), self._steps
        state.play(self._weighing.played)
        if not state.over:
            playouts.deal(state)
        while not state.over:
            move = None
            if waiting and state.decider() == seat:
                move = self._if_legal(state, waiting[0])
                waiting = [] if move is None else waiting[1:]
            state.play(playouts.choice(state) if move is None else move)
        return state

    def _if_legal(self, state: State, step: StepEvent) -> int | None:
        setup, seat = self._weighing.run.setup, self._weighing.seat
        known, legal = self._moves.get(step), Moves()
        if known is not None:  # Turning every legal move into a step is what takes the time.
            state.list_moves(seat, legal)
            if known in legal.as_list() and setup.rules.bridge.step_of(state, known) == step:
                return known
        move = moves_by_step(setup, state, seat).get(step)
        if move is not None:
            self._moves[step] = move
        return move
