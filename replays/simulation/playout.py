"""Lets bots play on from a table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import takewhile
from random import Random

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Round, StepEvent
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.referee.run import Run, round_due
from tablelog.replays.position import Position
from tablelog.replays.simulation.policies import Lineup, PolicyError

# By round: the recorded chance steps that are to come again.
Script = Mapping[int, Sequence[StepEvent]]


class Playout:
    """Changes the run that it is given. The same `seed` gives the same random numbers."""

    def __init__(
        self, run: Run, lineup: Lineup, seed: str, script: Script, past: Sequence[Event] = ()
    ) -> None:
        self.run = run
        self.events = list(past)
        self._choosers = lineup.choosers
        self._seed = seed
        self._script = script

    def finish(self) -> None:
        while not self.run.finished:
            self.play_round()

    def play_round(self) -> None:
        """The rest of the open round, or else the next one."""
        run, rules, events = self.run, self.run.rules, self.events
        if opening := round_due(run):
            run.setup.check_playable()
            events.append(opening)
            rules.effects.open_round(run.table, opening.number, None)
        # Each round has its own numbers, so lines that parted earlier meet the same luck again.
        luck = Random(f"{self._seed} round {run.table.round}")
        self._play_chance_steps(luck)
        table, decider = run.table, rules.bot.decider
        while not table.over:
            seat = decider(table)
            try:
                step = None if seat is None else self._choosers[seat](table, seat, luck)
            except PolicyError as error:
                raise self._with_position(error) from error.__cause__
            if step is None:
                raise TablelogError(
                    Message(
                        "round {round} cannot be played to its end: a fault in the record leaves "
                        "no legal move. The audit shows it, and a ruling can correct it",
                        round=table.round,
                    )
                )
            rules.effects.apply(table, step, None)
            events.append(step)

    def _play_chance_steps(self, luck: Random) -> None:
        rules, table = self.run.rules, self.run.table
        recorded = self._script.get(table.round, ())
        for step in recorded:
            if rules.legality.check(table, step, True):
                break  # it no longer fits, since an earlier round was drawn afresh
            rules.effects.apply(table, step, None)
            self.events.append(step)
        while drawn := rules.chance.draw(table, luck):
            rules.effects.apply(table, drawn, None)
            self.events.append(drawn)
        if recorded and (draw := rules.bot.worlds(table)):
            self.run.table = draw(luck)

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
