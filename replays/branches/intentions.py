"""Plays on after a what-if by what each player went on to do, as far as they still can."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Round, StepEvent
from tablelog.domain.events.own_phrases import A_BOT
from tablelog.domain.messages import Message
from tablelog.domain.notation.line_writer import write_event
from tablelog.domain.record.record import Entry
from tablelog.domain.referee.holes import is_hole
from tablelog.domain.referee.run import Run, round_due
from tablelog.domain.rules.policies import Chooser
from tablelog.replays.branches.carry import Carried, Original, Stop, misfit_of, originals
from tablelog.replays.position import Position

BY_A_BOT = {"by": str(A_BOT)}
_CHANCE = -1  # in the place of a seat

# A round, a seat, and the part of the round. Each simultaneous choice is a part of its own, and so
# is the play between two of them.
_QueueKey = tuple[int, int, int]


def is_by_a_bot(entry: Entry) -> bool:
    return entry.acted_by == A_BOT


class Intentions:
    """The record's steps after `start`, in a queue for each player and round.

    With `bots`, they move for a player whose queue has nothing possible left. Without
    `keeps_decisions`, only the record's luck is queued.
    """

    def __init__(
        self,
        start: Position,
        bots: Chooser | None = None,
        seed: int = 0,
        *,
        keeps_decisions: bool = True,
    ) -> None:
        self._setup, self._bots, self._luck = start.run.setup, bots, Random(seed)
        self._queues: dict[_QueueKey, list[Original]] = defaultdict(list)
        self._carried = self._by_bots = 0
        self._dropped: list[Original] = []
        self.stopped: Stop | None = None
        past = list(start.past)
        for original in originals(start):
            event, ref = original.moment.event, original.moment.ref
            if is_hole(self._setup, event):
                break
            if isinstance(event, StepEvent) and ref and (keeps_decisions or event.CHANCE):
                self._queues[_queue_key(past, ref.round, event)].append(original)
            past.append(event)

    def strike_off(self, position: Position) -> None:
        """Unqueues the original that the position's last step stands for: the same decision,
        or else that player's next of its kind."""
        *past, step = position.past
        if not isinstance(step, StepEvent):
            return
        queue = self._queues[_queue_key(past, position.run.table.round, step)]
        decision = self._setup.rules.moves.portable(step)
        matches = [original for original in queue if self._decision(original) == decision]
        if not matches:
            candidates = queue[:1] if step.FOLLOW_UP else queue
            matches = [each for each in candidates if _same_kind(self._decision(each), step)]
        if matches:
            queue.remove(matches[0])

    def catch_up(self, start: Position, events: Sequence[Event]) -> None:
        """Strikes off the steps that a branch has played already, legal or not."""
        position, run = start, start.run.copy()
        for event in events:
            run.take(event)
            position = position.advanced(run, [event])
            self.strike_off(position)

    def next_entry(self, position: Position) -> Entry | None:
        """None at the game's end, or where nobody can say what comes: `stopped` then tells why."""
        if opening := round_due(position.run):
            return Entry(opening)
        if position.run.finished:
            return None
        return self.next_luck(position) or self._intended(position) or self._unintended(position)

    def next_luck(self, position: Position) -> Entry | None:
        """The recorded chance line that is due. If there is none that fits, it is drawn."""
        run = position.run
        if opening := round_due(run):
            return Entry(opening)
        if run.finished or (drawn := run.rules.chance.draw(run.table, self._luck)) is None:
            return None
        queue = self._queues[run.table.round, _CHANCE, 0]
        if queue:
            original = queue.pop(0)
            if _fits(run, step := self._decision(original), original):
                self._carried += 1
                return Entry(step)
        return None if position.legal_steps() else Entry(drawn, meta={"luck": "new"})

    def _intended(self, position: Position) -> Entry | None:
        run, moves = position.run, position.legal_steps()
        kinds = {(move.seat, move.TOGETHER): move for move in moves}
        for move in kinds.values():
            queue = self._queues[_queue_key(position.past, run.table.round, move)]
            for index, original in enumerate(queue):
                if _fits(run, step := self._decision(original), original):
                    if step.FOLLOW_UP:  # It may have come at another time in the game.
                        del queue[index]
                    else:
                        self._dropped += queue[:index]
                        del queue[: index + 1]
                    self._carried += 1
                    return Entry(step)
        return None

    def _unintended(self, position: Position) -> Entry | None:
        run, moves = position.run, position.legal_steps()
        if len(moves) == 1 and position.certain:
            return Entry(moves[0])
        reason = _no_step_left(run, moves)
        try:
            if self._bots and (step := self._bot_move(run, self._bots)):
                self._by_bots += 1
                return Entry(step, meta=BY_A_BOT)
        except TablelogError as error:
            reason = Message("No bot can move, since {reason}.", reason=error.message)
        self.stopped = self._stop(reason)
        return None

    def _stop(self, reason: Message) -> Stop:
        """At the first of the record's steps that is still queued."""
        waiting = [original.moment for queue in self._queues.values() for original in queue]
        if not waiting:
            return Stop("end", "", None, reason)
        first = min(waiting, key=lambda moment: moment.order)
        return Stop(str(first.ref), write_event(self._setup, first.event), None, reason)

    def _bot_move(self, run: Run, bots: Chooser) -> StepEvent | None:
        seat = run.rules.bridge.decider(run.table)
        step = None if seat is None else bots(run.table, seat, self._luck)
        return step if step and not run.copy().take(step) else None

    def _decision(self, original: Original) -> StepEvent:
        assert isinstance(original.moment.event, StepEvent)
        return self._setup.rules.moves.portable(original.moment.event)

    def summary(self, end: Run) -> Carried:
        """What is still queued for a round that is over counts as dropped."""
        last_over = end.table.round if end.table.over else end.table.round - 1
        dropped, total = list(self._dropped), self._carried + len(self._dropped)
        for (round_number, _, _), queue in self._queues.items():
            total += len(queue)
            if round_number <= last_over:
                dropped += queue
        dropped.sort(key=lambda original: original.moment.order)
        refs = tuple(str(original.moment.ref) for original in dropped)
        return Carried(self._carried, total, self.stopped, refs, self._by_bots)


def _no_step_left(run: Run, moves: Sequence[StepEvent]) -> Message:
    if not moves:
        return Message(
            "Nobody has a step left in the game's round {round} that is possible.",
            round=run.table.round,
        )
    return Message(
        "{player} has no step left in the game's round {round} that is possible.",
        player=run.setup.name(moves[0].seat),
        round=run.table.round,
    )


def _same_kind(one: StepEvent, other: StepEvent) -> bool:
    if one.CHANCE or other.CHANCE:
        return type(one) is type(other)
    return one.FOLLOW_UP == other.FOLLOW_UP


def _fits(run: Run, step: StepEvent, original: Original) -> bool:
    return misfit_of(run.copy(), step, original) is None


def _queue_key(past: Sequence[Event], round_number: int, step: StepEvent) -> _QueueKey:
    if step.CHANCE or step.seat is None:
        return round_number, _CHANCE, 0
    part = 1 if step.TOGETHER else 0
    for event in reversed(past):
        if isinstance(event, Round):
            break
        if isinstance(event, StepEvent) and event.TOGETHER and event.seat == step.seat:
            part += 2
    return round_number, step.seat, part
