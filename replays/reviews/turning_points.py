"""How the winning chances moved from step to step, by luck and by decisions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.referee.judgement import Judgement
from tablelog.replays.reviews.chances import START
from tablelog.replays.reviews.recorded_steps import RecordedStep, recorded_steps
from tablelog.replays.reviews.story import Cause, StepChances, TurningPoint

_LEAST_SWING = 0.08
_MOST_TURNING_POINTS = 5
_MOSTLY = 0.75  # of a fall, won back


class Swing(NamedTuple):
    """What one decision did, or all the chance steps that open a round."""

    step: RecordedStep  # the last of them
    change: dict[str, float]

    @property
    def size(self) -> float:
        return max(map(abs, self.change.values()))


def swings(judgement: Judgement, chances: Sequence[StepChances]) -> Iterator[Swing]:
    """Where the graph has a gap, or the record a hole, no one step is known to be the cause."""
    steps, win_at = recorded_steps(judgement), {point.step: point.win for point in chances}
    before = win_at.get(START)
    for step, following in zip_longest(steps, steps[1:]):
        after = win_at.get(step.ref)
        if step.event.CHANCE and following and following.event.CHANCE:
            continue
        if before and after:
            yield Swing(step, {name: round(after[name] - before[name], 4) for name in after})
        before = after if following and _follows_directly(step, following) else None


def _follows_directly(step: RecordedStep, following: RecordedStep) -> bool:
    is_unchanged = step.after.scores() == following.before.scores()
    has_no_hole = step.after.omissions == following.before.omissions
    return is_unchanged and has_no_hole and step.penalties == following.penalties


def turning_points(
    judgement: Judgement, chances: Sequence[StepChances], viewer: int
) -> list[TurningPoint]:
    """The largest swings, in the game's order."""
    every = list(swings(judgement, chances))
    planned = _dips_of_a_plan(every)
    large = [each for each in every if each.size >= _LEAST_SWING and each.step.ref not in planned]
    largest = sorted(large, key=lambda swing: -swing.size)[:_MOST_TURNING_POINTS]
    return [_turning_point(swing, viewer) for swing in large if swing in largest]


def _dips_of_a_plan(every: Sequence[Swing]) -> set[str]:
    """Where the graph falls at a move and the same player's next one raises it again, the bots
    had not seen what the move was for. The game did not turn at either step."""
    found: set[str] = set()
    last_of: dict[tuple[int, int], Swing] = {}  # by round and seat
    for swing in every:
        event, run = swing.step.event, swing.step.before
        if event.CHANCE or event.seat is None or run.rules.view.HIDES_HANDS:
            continue
        player, key = run.setup.players[event.seat], (run.table.round, event.seat)
        last = last_of.get(key)
        fall = -last.change[player] if last else 0
        if last and fall >= _LEAST_SWING and swing.change[player] >= _MOSTLY * fall:
            found |= {last.step.ref, swing.step.ref}
        last_of[key] = swing
    return found


def _turning_point(swing: Swing, viewer: int) -> TurningPoint:
    step, setup = swing.step, swing.step.after.setup
    seen = seen_at_the_time(setup, step.event, viewer)
    played = write_event(setup, seen)
    if step.event.CHANCE:
        words = Message("The cards of round {round} come out.", round=step.after.table.round)
        return TurningPoint(step.ref, None, Cause.LUCK, played, words, swing.change)
    words = setup.rules.messages.narrate(setup, seen)
    player = setup.name(step.event.seat)
    return TurningPoint(step.ref, player, Cause.DECISION, played, words, swing.change)
