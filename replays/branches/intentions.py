"""Plays on after a what-if by what each player went on to do, as far as they still can."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from random import Random

from tablelog.domain.errors import TablelogError
from tablelog.domain.events.lines import Event, Round, StepEvent
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.record import Entry
from tablelog.domain.referee.holes import is_hole
from tablelog.domain.referee.run import Run, round_due
from tablelog.domain.rules.policies import Chooser
from tablelog.replays.branches.carry import Carried, Original, Stop, misfit_of, originals
from tablelog.replays.position import Position

BY_A_BOT = {"by": "a bot"}
_CHANCE = -1  # in the place of a seat

# A round, a seat, and how often that seat has chosen together with the others in the round.
_Stretch = tuple[int, int, int]


def is_by_a_bot(entry: Entry) -> bool:
    return (entry.meta or {}).get("by") == BY_A_BOT["by"]


class Intentions:
    """The record's steps after `start`, in a queue for each player and round.

    With `bots`, they move for a player whose queue has nothing possible left. If the record's
    decisions are not `kept`, only its luck is.
    """

    def __init__(
        self, start: Position, bots: Chooser | None = None, seed: int = 0, *, kept: bool = True
    ) -> None:
        self._setup, self._bots, self._luck = start.run.setup, bots, Random(seed)
        self._queues: dict[_Stretch, list[Original]] = defaultdict(list)
        self._carried = self._by_bots = 0
        self._dropped: list[Original] = []
        self.stopped: Stop | None = None
        past = list(start.past)
        for original in originals(start):
            event, ref = original.moment.event, original.moment.ref
            if is_hole(self._setup, event):
                break
            if isinstance(event, StepEvent) and ref and (kept or event.CHANCE):
                self._queues[_stretch(past, ref.round, event)].append(original)
            past.append(event)

    def made(self, position: Position) -> None:
        """The position's last step stands for the same intention, or else for the player's next."""
        *past, step = position.past
        if isinstance(step, StepEvent):
            queue = self._queues[_stretch(past, position.run.table.round, step)]
            same = [o for o in queue if self._decision(o) == self._setup.rules.moves.portable(step)]
            role = step.FOLLOW_UP, step.CHANCE and type(step)
            alike = [o for o in queue[: 1 if step.FOLLOW_UP else None] if _role(o) == role]
            for original in (same or alike)[:1]:
                queue.remove(original)

    def next_line(self, position: Position) -> Entry | None:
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
        if queue and _fits(run, step := self._decision(queue[0]), queue.pop(0)):
            self._carried += 1
            return Entry(step)
        return None if position.legal_steps() else Entry(drawn, meta={"luck": "new"})

    def _intended(self, position: Position) -> Entry | None:
        run, moves = position.run, position.legal_steps()
        kinds = {(move.seat, move.TOGETHER): move for move in moves}
        for move in kinds.values():
            queue = self._queues[_stretch(position.past, run.table.round, move)]
            for place, original in enumerate(queue):
                if _fits(run, step := self._decision(original), original):
                    if step.FOLLOW_UP:  # It may have come at another time in the game.
                        del queue[place]
                    else:
                        self._dropped += queue[:place]
                        del queue[: place + 1]
                    self._carried += 1
                    return Entry(step)
        return None

    def _unintended(self, position: Position) -> Entry | None:
        run, moves = position.run, position.legal_steps()
        if len(moves) == 1 and position.certain:
            return Entry(moves[0])
        name = self._setup.name(moves[0].seat) if moves else "Nobody"
        reason = f"{name} has no step left in the game's round {run.table.round} that is possible."
        try:
            if self._bots and (step := self._bot_move(run, self._bots)):
                self._by_bots += 1
                return Entry(step, meta=BY_A_BOT)
        except TablelogError as error:
            reason = f"No bot can move, since {error}."
        waiting = (o for queue in self._queues.values() for o in queue)
        at = min(waiting, key=lambda original: original.moment.order, default=None)
        text = write_event(self._setup, at.moment.event) if at else ""
        self.stopped = Stop(str(at.moment.ref) if at else "end", text, None, reason)
        return None

    def _bot_move(self, run: Run, bots: Chooser) -> StepEvent | None:
        """Unknown cards are drawn for each move, to fit all that has been played."""
        draw = run.rules.bot.worlds(run.table)
        table = draw(self._luck) if draw else run.table
        seat = run.rules.bot.decider(table)
        step = None if seat is None else bots(table, seat, self._luck)
        return step if step and not run.copy().take(step) else None

    def _decision(self, original: Original) -> StepEvent:
        assert isinstance(original.moment.event, StepEvent)
        return self._setup.rules.moves.portable(original.moment.event)

    def summary(self, end: Run) -> Carried:
        left = [(key[0], o) for key, queue in self._queues.items() for o in queue]
        passed = [o for number, o in left if number < end.table.round + end.table.over]
        dropped = sorted([*self._dropped, *passed], key=lambda original: original.moment.order)
        total = self._carried + len(self._dropped) + len(left)
        refs = tuple(str(original.moment.ref) for original in dropped)
        return Carried(self._carried, total, self.stopped, refs, self._by_bots)


def _role(original: Original) -> tuple[bool, object]:
    step = original.moment.event
    assert isinstance(step, StepEvent)
    return step.FOLLOW_UP, step.CHANCE and type(step)


def _fits(run: Run, step: StepEvent, original: Original) -> bool:
    return misfit_of(run.copy(), step, original) is None


def _stretch(past: Sequence[Event], number: int, step: StepEvent) -> _Stretch:
    if step.CHANCE or step.seat is None:
        return number, _CHANCE, 0
    own: Iterable[Event] = takewhile(lambda event: not isinstance(event, Round), reversed(past))
    together = sum(isinstance(e, StepEvent) and e.TOGETHER and e.seat == step.seat for e in own)
    return number, step.seat, 2 * together + step.TOGETHER
