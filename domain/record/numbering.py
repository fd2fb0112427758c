"""Builds lines of play: numbers the steps as written, and carries out each ruling."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from tablelog.domain import limits
from tablelog.domain.errors import NotFoundError, Problem, TablelogError, UnreadableError
from tablelog.domain.events.lines import Comment, Event, Hole, PlayerStep, Round, StepEvent
from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.events.rulings import FinalRuling, Overturn, Rewind, Ruling
from tablelog.domain.messages import Message
from tablelog.domain.record.line_of_play import LineOfPlay, Moment, has_hole, ref_of
from tablelog.domain.record.record import MAIN, Branch, Entry, Record
from tablelog.domain.record.ruling_effect_on_lines import Amendments
from tablelog.domain.record.surroundings import mark_surroundings
from tablelog.domain.text.normalising import fold

_step_ref = lru_cache(maxsize=4096)(Ref)


def line_of_play(record: Record, branch: str = MAIN) -> LineOfPlay:
    built = _main_line(record.entries, _overturned(record.entries))
    for ancestor in record.ancestry(branch):
        built = _branch_line(built, ancestor)
    return built


def played_on(line: LineOfPlay, added: Sequence[Entry]) -> LineOfPlay | None:
    """A short cut: a game's own line with more entries, if they are moves that follow a move.

    Those change nothing above them. None for any others, which need `line_of_play`.
    """
    moments = list(line.moments)
    for entry in added:
        last = moments[-1] if moments else None
        if not (last and last.ref and _is_move(last.event) and _is_move(entry.event)):
            return None
        if last.hindsight or entry.label:  # Below a hole, or with a label to be checked.
            return None
        ref = _step_ref(last.ref.round, last.ref.number + 1)
        moments.append(Moment(entry.event, ref, entry, last.order + 1))
    return LineOfPlay(moments)


def _is_move(event: Event) -> bool:
    return isinstance(event, PlayerStep) and not isinstance(event, Hole)


def played_before(record: Record, branch: str, ref: Ref | None) -> list[Event]:
    """What counts of a line of play, up to a step or to the end. Nothing if that is unclear."""
    try:
        played = line_of_play(record, branch)
        if ref:
            played = played.cut(played.index_before(ref))
    except TablelogError:
        return []
    return [moment.event for moment in played.live()]


def all_lines(record: Record) -> Iterator[tuple[str, LineOfPlay]]:
    """The game and each branch by name, parents first. Only parents still needed are kept."""
    children: dict[str, list[Branch]] = {}
    for branch in record.branches.values():
        children.setdefault(fold(branch.parent), []).append(branch)
    main = line_of_play(record)
    yield MAIN, main
    waiting = [(main, branch) for branch in reversed(children.get(MAIN, []))]
    while waiting:
        parent, branch = waiting.pop()
        own = _branch_line(parent, branch)
        yield branch.name, own
        waiting += [(own, child) for child in reversed(children.get(fold(branch.name), []))]


def lines_before(record: Record, kind: type[Ruling]) -> Iterator[tuple[int, LineOfPlay]]:
    """For each ruling of this kind that is in force: its number, and the game as it then stood."""
    overturned = _overturned(record.entries)
    for number, (index, ruling) in enumerate(_rulings(record.entries), 1):
        if isinstance(ruling, kind) and number not in overturned:
            yield number, _main_line(record.entries[:index], overturned)


def _rulings(entries: Sequence[Entry]) -> list[tuple[int, Ruling]]:
    return [(index, e.event) for index, e in enumerate(entries) if isinstance(e.event, Ruling)]


def _overturned(entries: Sequence[Entry]) -> dict[int, int]:
    """Rulings that no longer apply, and the ruling that overturned each."""
    overturned: dict[int, int] = {}
    for number, (_, ruling) in reversed(list(enumerate(_rulings(entries), 1))):
        if isinstance(ruling, Overturn) and number not in overturned:
            overturned[ruling.number] = number
    return overturned


def _main_line(entries: Sequence[Entry], overturned: Mapping[int, int]) -> LineOfPlay:
    return LineOfPlay(_Numbering([], overturned).take(entries))


def _branch_line(parent: LineOfPlay, branch: Branch) -> LineOfPlay:
    try:
        prefix = list(parent.cut(parent.index_before(branch.fork)).moments)
    except NotFoundError:
        problem = Problem(branch.line or 1, 1, parent.why_missing(branch.fork))
        raise UnreadableError([problem]) from None
    # A what-if may play on from where a ruling ended the game itself. A blank stands in for
    # the ruling, so that a shared line has the same index in a branch as in its parent.
    for index, moment in enumerate(prefix):
        if isinstance(moment.event, FinalRuling):
            prefix[index] = Moment(Comment(""), None, moment.entry, moment.order)
    fork = len(prefix)
    if fork + len(branch.entries) > limits.LINES_OF_ONE_GAME:
        message = Message(
            "a line of play may have at most {most:,} lines", most=limits.LINES_OF_ONE_GAME
        )
        raise UnreadableError([Problem(branch.line or 1, 1, message)])
    numbering = _Numbering(prefix, {})
    numbering.resume_at(branch.fork)
    return LineOfPlay(numbering.take(branch.entries), fork)


class _Numbering:
    def __init__(self, moments: list[Moment], overturned: Mapping[int, int]) -> None:
        self.moments = moments
        self.overturned = overturned
        self.round = 0
        self.highest: dict[int, int] = {}  # by round: the number of its last step
        self.first_ref: Ref | None = None  # a branch's first step is numbered as its fork
        self.rulings = 0
        self.problems: list[Problem] = []
        self.amendments = Amendments(moments)

    def resume_at(self, fork: Ref) -> None:
        self.round = fork.round
        refs = (moment.ref for moment in self.moments)
        self.highest = {ref.round: ref.number for ref in refs if ref and ref.kind == STEP}
        self.highest[fork.round] = fork.number - 1
        self.first_ref = fork

    def take(self, entries: Sequence[Entry]) -> list[Moment]:
        moments, first_own = self.moments, len(self.moments)
        first_order = max((moment.order + 1 for moment in moments), default=0)
        below_a_hole = has_hole(moments)
        for order, entry in enumerate(entries, first_order):
            event = entry.event
            if below_a_hole and isinstance(event, StepEvent):
                event = event.after_a_hole()  # It may now be a sighting, and no step.
            if isinstance(event, StepEvent):
                moments.append(Moment(event, self._next_step_ref(entry), entry, order))
            elif isinstance(event, Ruling):
                took_effect = self._take_ruling(event, entry, order)
                if took_effect and isinstance(event, Rewind):
                    self.round, below_a_hole = event.target.round, has_hole(moments)
            else:
                if isinstance(event, Round):
                    self.round, self.first_ref, below_a_hole = event.number, None, False
                moments.append(Moment(event, ref_of(event, self.round), entry, order))
            if isinstance(event, Hole):
                below_a_hole = True
        if self.problems:
            raise UnreadableError(self.problems)
        mark_surroundings(moments, first_own)
        return moments

    def _next_step_ref(self, entry: Entry) -> Ref:
        number = self.highest[self.round] = self.highest.get(self.round, 0) + 1
        ref = self.first_ref or _step_ref(self.round, number)
        self.first_ref = None
        if entry.label and entry.label != ref:
            message = Message(
                "this step is labelled {label} but stands at {ref}: a line above it was added or "
                "removed. Undo that, and correct the record with a ruling",
                label=str(entry.label),
                ref=str(ref),
            )
            self.problems.append(Problem(entry.line or 1, 1, message))
        return ref

    def _take_ruling(self, ruling: Ruling, entry: Entry, order: int) -> bool:
        """Whether it took effect."""
        self.rulings += 1
        number = self.rulings
        moment = Moment(
            ruling, None, entry, order, number, struck_by=self.overturned.get(number, 0)
        )
        try:
            self.amendments.make(ruling, moment)
        except TablelogError as error:
            message = Message("ruling {number}: {reason}", number=number, reason=error.message)
            self.problems.append(Problem(entry.line or 1, 1, message))
            self.moments.append(moment)
            return False
        self.moments.append(moment)
        return moment.live
