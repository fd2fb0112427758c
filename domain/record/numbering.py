"""Builds lines of play: numbers the steps as written, and hands each ruling on to `rulings`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from tablelog.domain import limits
from tablelog.domain.errors import NotFoundError, Problem, TablelogError, UnreadableError
from tablelog.domain.events.lines import Comment, Event, Round, Skip, StepEvent, UnknownStep
from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.events.rulings import FinalRuling, Overturn, Rewind, Ruling
from tablelog.domain.record.line_of_play import LineOfPlay, Moment, has_hole, ref_of
from tablelog.domain.record.record import MAIN, Branch, Entry, Record
from tablelog.domain.record.rulings import Amendments
from tablelog.domain.record.surroundings import mark_surroundings
from tablelog.domain.text.typed import fold

_step_ref = lru_cache(maxsize=4096)(Ref)


def line_of_play(record: Record, branch: str = MAIN) -> LineOfPlay:
    line = _main_line(record.entries, _overturned(record.entries))
    for ancestor in record.ancestry(branch):
        line = _branch_line(line, ancestor)
    return line


def played_before(record: Record, branch: str, ref: Ref | None) -> list[Event]:
    """What counts of a line of play, up to a step or to the end. Nothing if that is unclear."""
    try:
        line = line_of_play(record, branch)
        return [m.event for m in (line.cut(line.index_before(ref)) if ref else line).live()]
    except TablelogError:
        return []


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
        line = _branch_line(parent, branch)
        yield branch.name, line
        waiting += [(line, child) for child in reversed(children.get(fold(branch.name), []))]


def lines_before(record: Record, kind: type[Ruling]) -> Iterator[tuple[int, LineOfPlay]]:
    """For each ruling of this kind that is in force: its number, and the line it was made on."""
    overturned = _overturned(record.entries)
    for number, (place, ruling) in enumerate(_rulings(record.entries), 1):
        if isinstance(ruling, kind) and number not in overturned:
            yield number, _main_line(record.entries[:place], overturned)


def _rulings(entries: Sequence[Entry]) -> list[tuple[int, Ruling]]:
    return [(p, e.event) for p, e in enumerate(entries) if isinstance(e.event, Ruling)]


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
    except NotFoundError as error:
        raise UnreadableError([Problem(branch.line or 1, 1, str(error))]) from None
    # A what-if may play on from where a ruling ended the game itself. A blank takes the ruling's
    # place, so that a shared line has the same index in a branch as in its parent.
    for place, moment in enumerate(prefix):
        if isinstance(moment.event, FinalRuling):
            prefix[place] = Moment(Comment(""), None, moment.entry, moment.order)
    fork = len(prefix)
    if fork + len(branch.entries) > limits.LINES_OF_ONE_GAME:
        message = f"a line of play may have at most {limits.LINES_OF_ONE_GAME:,} lines"
        raise UnreadableError([Problem(branch.line or 1, 1, message)])
    numbering = _Numbering(prefix, {})
    numbering.resume_at(branch.fork)
    return LineOfPlay(numbering.take(branch.entries), fork)


class _Numbering:
    def __init__(self, moments: list[Moment], overturned: Mapping[int, int]) -> None:
        self.moments = moments
        self.overturned = overturned
        self.round = 0
        self.highest: dict[int, int] = {}
        self.first_ref: Ref | None = None
        self.rulings = 0
        self.amendments = Amendments(moments)

    def resume_at(self, fork: Ref) -> None:
        self.round = fork.round
        refs = (moment.ref for moment in self.moments)
        self.highest = {ref.round: ref.number for ref in refs if ref and ref.kind == STEP}
        self.highest[fork.round] = fork.number - 1
        self.first_ref = fork

    def take(self, entries: Sequence[Entry]) -> list[Moment]:
        moments, highest, problems = self.moments, self.highest, []
        first_order = max((moment.order + 1 for moment in moments), default=0)
        holed, first_own = has_hole(moments), len(moments)
        for order, entry in enumerate(entries, first_order):
            event = entry.event
            if holed and isinstance(event, StepEvent):
                event = event.after_a_hole()
            holed = type(event) in (UnknownStep, Skip) or (holed and type(event) is not Round)
            if isinstance(event, StepEvent):
                number = highest[self.round] = highest.get(self.round, 0) + 1
                ref = _step_ref(self.round, number)
                if self.first_ref:
                    ref, self.first_ref = self.first_ref, None
                if entry.label and entry.label != ref:
                    problems.append(Problem(entry.line or 1, 1, _moved(entry.label, ref)))
                moments.append(Moment(event, ref, entry, order))
            elif isinstance(event, Ruling):
                number = self.rulings + 1
                struck_by = self.overturned.get(number, 0)
                moment = Moment(event, None, entry, order, number, struck_by=struck_by)
                try:
                    self.amendments.make(event, moment)
                    if isinstance(event, Rewind) and moment.live:
                        self.round, holed = event.target.round, has_hole(moments)
                except TablelogError as error:
                    problems.append(Problem(entry.line or 1, 1, f"ruling {number}: {error}"))
                self.rulings = number
                moments.append(moment)
            else:
                if isinstance(event, Round):
                    self.round, self.first_ref = event.number, None
                moments.append(Moment(event, ref_of(event, self.round), entry, order))
        if problems:
            raise UnreadableError(problems)
        mark_surroundings(moments, first_own)
        return moments


def _moved(label: Ref, ref: Ref) -> str:
    return (
        f"this step is labelled {label} but stands at {ref}: a line above it was added or "
        "removed. Undo that, and correct the record with a ruling"
    )
