"""Builds lines of play: numbers the steps as written, and lets each ruling work backwards."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

from tablelog.domain import limits
from tablelog.domain.errors import NotFoundError, Problem, TablelogError, UnreadableError
from tablelog.domain.events import FINAL_RULINGS, Comment, Event, Round, Ruling, Step
from tablelog.domain.line_of_play import Line, Moment, mark_stated_rounds, places_of, ref_of
from tablelog.domain.record import MAIN, Branch, Entry, Record
from tablelog.domain.refs import STEP, Ref
from tablelog.domain.text import fold

_new_moment: Callable[[tuple[object, ...]], Moment] = partial(tuple.__new__, Moment)
_step_ref = lru_cache(maxsize=4096)(Ref)


def line_of_play(record: Record, branch: str = MAIN) -> Line:
    line = _main_line(record.entries, _overturned(record.entries))
    for ancestor in record.ancestry(branch):
        line = _branch_line(line, ancestor)
    return line


def all_lines(record: Record) -> Iterator[tuple[str, Line]]:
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


def lines_before(record: Record, kinds: Sequence[str]) -> Iterator[tuple[int, Line]]:
    """For each ruling of these kinds that is in force: its number, and the line it was made on."""
    overturned = _overturned(record.entries)
    for number, (place, ruling) in enumerate(_rulings(record.entries), 1):
        if ruling.kind in kinds and number not in overturned:
            yield number, _main_line(record.entries[:place], overturned)


def _rulings(entries: Sequence[Entry]) -> list[tuple[int, Ruling]]:
    return [(p, e.event) for p, e in enumerate(entries) if type(e.event) is Ruling]


def _overturned(entries: Sequence[Entry]) -> dict[int, int]:
    """Rulings that no longer apply, and the ruling that overturned each."""
    overturned: dict[int, int] = {}
    for number, (_, ruling) in reversed(list(enumerate(_rulings(entries), 1))):
        if ruling.kind == "overturn" and number not in overturned:
            overturned[ruling.amount] = number
    return overturned


def _main_line(entries: Sequence[Entry], overturned: Mapping[int, int]) -> Line:
    return Line(_Numbering([], overturned).take(entries))


def _branch_line(parent: Line, branch: Branch) -> Line:
    try:
        prefix = list(parent.cut(parent.place_before(branch.fork)).moments)
    except NotFoundError as error:
        raise UnreadableError([Problem(branch.line or 1, 1, str(error))]) from None
    # A what-if may play on from where a ruling ended the game itself. A blank takes the ruling's
    # place, so that a shared line has the same index in a branch as in its parent.
    for place, moment in enumerate(prefix):
        if type(moment.event) is Ruling and moment.event.kind in FINAL_RULINGS:
            prefix[place] = Moment(Comment(""), None, moment.entry, moment.order)
    fork = len(prefix)
    if fork + len(branch.entries) > limits.LINES_OF_ONE_GAME:
        message = f"a line of play may have at most {limits.LINES_OF_ONE_GAME:,} lines"
        raise UnreadableError([Problem(branch.line or 1, 1, message)])
    numbering = _Numbering(prefix, {})
    numbering.resume_at(branch.fork)
    return Line(numbering.take(branch.entries), fork)


class _Numbering:
    def __init__(self, moments: list[Moment], overturned: Mapping[int, int]) -> None:
        self.moments = moments
        self.overturned = overturned
        self.round = 0
        self.highest: dict[int, int] = {}
        self.first_ref: Ref | None = None
        self.rulings = 0
        self.rewinds: dict[int, int] = {}  # by ruling: the order of the rewind that it is or undoes

    def resume_at(self, fork: Ref) -> None:
        self.round = fork.round
        refs = (moment.ref for moment in self.moments)
        self.highest = {ref.round: ref.number for ref in refs if ref and ref.kind == STEP}
        self.highest[fork.round] = fork.number - 1
        self.first_ref = fork

    def take(self, entries: Sequence[Entry]) -> list[Moment]:
        moments, highest, problems = self.moments, self.highest, []
        first_order = max((moment.order + 1 for moment in moments), default=0)
        for order, entry in enumerate(entries, first_order):
            event = entry.event
            if isinstance(event, Step):
                number = highest[self.round] = highest.get(self.round, 0) + 1
                ref = _step_ref(self.round, number)
                if self.first_ref:
                    ref, self.first_ref = self.first_ref, None
                if entry.label and entry.label != ref:
                    problems.append(Problem(entry.line or 1, 1, _moved(entry.label, ref)))
                moments.append(_new_moment((event, ref, entry, order, 0, 0, 0, 0, None)))
            elif isinstance(event, Ruling):
                number = self.rulings + 1
                struck_by = self.overturned.get(number, 0)
                moment = Moment(event, None, entry, order, number, struck_by=struck_by)
                try:
                    self._rule(event, moment)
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
        mark_stated_rounds(moments)
        return moments

    def _find(self, ref: Ref) -> list[int]:
        places = places_of(self.moments, ref)
        if not places:
            raise NotFoundError(f"{Line(self.moments).no_such(ref)} above this ruling")
        return places

    def _rule(self, ruling: Ruling, moment: Moment) -> None:
        if ruling.for_ref:
            self._find(ruling.for_ref)
        if ruling.kind == "overturn":
            self._check_overturn(ruling.amount)
        elif ruling.kind == "rewind":
            self.rewinds[moment.ruling] = moment.order
        if ruling.target is None:
            return
        places = self._find(ruling.target)
        target = self.moments[places[0]]
        if ruling.kind == "stands":
            return
        if moment.live and target.withdrawn_by:
            raise TablelogError(f"{ruling.target} was withdrawn by ruling {target.withdrawn_by}")
        if ruling.kind == "insert" and ruling.line:
            self._insert(ruling.line, places[0], moment)
        elif not moment.live:
            return
        elif ruling.kind == "rewind":
            self._rewind(ruling.target, places[0], moment.ruling)
        elif len(places) > 1:
            choices = f"{ruling.target}.1 to {ruling.target}.{len(places)}"
            raise TablelogError(
                f"{ruling.target} names {len(places)} lines; write one of {choices}"
            )
        elif target.struck_by:
            raise TablelogError(f"{ruling.target} is already out by ruling {target.struck_by}")
        elif ruling.line is None:
            self.moments[places[0]] = target._replace(struck_by=moment.ruling)
        elif isinstance(ruling.line, Step) != isinstance(target.event, Step):
            raise TablelogError("a step can be replaced only by a step, and only a step by one")
        else:
            self.moments[places[0]] = target._replace(event=ruling.line, written_by=moment.ruling)

    def _check_overturn(self, number: int) -> None:
        if not 1 <= number <= self.rulings:
            raise NotFoundError(f"there is no ruling {number} above this one")
        # A rewind decides how later steps are numbered, and so does overturning one.
        rewind = self.rewinds.get(number)
        if rewind is not None:
            if any(m.order > rewind and m.ref for m in self.moments):
                raise TablelogError(f"ruling {number} cannot be overturned: play went on after it")
            self.rewinds[self.rulings + 1] = rewind

    def _rewind(self, ref: Ref, start: int, number: int) -> None:
        for place in range(start, len(self.moments)):
            moment = self.moments[place]
            if moment.ref and not moment.withdrawn_by:
                self.moments[place] = moment._replace(withdrawn_by=number)
        self.round = ref.round

    def _insert(self, event: Event, place: int, ruling: Moment) -> None:
        above = [m.ref for m in self.moments[:place] if m.ref and m.ref.round and m.live]
        if not above and not isinstance(event, Round):
            raise TablelogError("only a round line can be inserted above the first round")
        round_number = above[-1].round if above else 0
        ref = ref_of(event, round_number)
        if ref is None:
            steps = [m.ref for m in self.moments[:place] if m.ref and m.ref.kind == STEP]
            number = max((r.number for r in steps if r.round == round_number), default=0)
            taken = {moment.ref for moment in self.moments}
            suffixes = ("z" * (n // 26) + chr(ord("a") + n % 26) for n in range(len(taken) + 1))
            ref = next(r for s in suffixes if (r := Ref(round_number, number, s)) not in taken)
        entry, order = Entry(event, ruling.entry.line), self.moments[place].order
        # An overturned insertion keeps its reference, since later rulings may name it.
        self.moments.insert(
            place, Moment(event, ref, entry, order, 0, ruling.ruling, ruling.struck_by)
        )


def _moved(label: Ref, ref: Ref) -> str:
    return (
        f"this step is labelled {label} but stands at {ref}: a line above it was added or "
        "removed. Undo that, and correct the record with a ruling"
    )
