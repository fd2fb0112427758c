"""The checks that a record holds, and the rulings that take one out again."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tablelog.domain.errors import NotFoundError
from tablelog.domain.events.refs import STEP, Ref
from tablelog.domain.events.rulings import FinalRuling, Overturn, Ruling, Strike
from tablelog.domain.messages import Message
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.record import Entry, Record
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.judgement import Judgement

CHECK = "check"  # the meta key that numbers the lines of a check, and the rulings that take it out


class KeptCheck(NamedTuple):
    number: int
    lines: Sequence[Moment]


def check_number(entry: Entry) -> int | None:
    number = (entry.meta or {}).get(CHECK)
    return number if isinstance(number, int) else None


def next_number(record: Record) -> int:
    return 1 + max((check_number(entry) or 0 for entry in record.entries), default=0)


def kept_checks(game: Judgement) -> list[KeptCheck]:
    lines: dict[int, list[Moment]] = {}
    for moment in game.line_of_play.live():
        if moment.ref and (number := check_number(moment.entry)):
            lines.setdefault(number, []).append(moment)
    return [KeptCheck(*each) for each in sorted(lines.items())]


def rulings_that_take_out(game: Judgement, number: int) -> list[Ruling]:
    """Its lines are struck, and a ruling that dealt only with what they showed is overturned."""
    check = next((each for each in kept_checks(game) if each.number == number), None)
    if check is None:
        raise NotFoundError(Message("This game does not hold that check, or no longer does."))
    strikes: list[Ruling] = [Strike(exact_ref(game, moment)) for moment in check.lines]
    after = Judgement(game.record.extended(map(Entry, strikes))).findings
    left = {(f.ref, f.player, f.rule) for f in after if f.excuse is not Excuse.CORRECTED}
    dealt_with = [f for f in game.findings if f.ruling and f.excuse is not Excuse.CORRECTED]
    needed = {f.ruling for f in dealt_with if (f.ref, f.player, f.rule) in left}
    idle = {f.ruling for f in dealt_with if f.ruling and f.ruling not in needed}
    rulings = game.record.rulings
    overturns = [Overturn(n) for n in sorted(idle) if not isinstance(rulings[n - 1], FinalRuling)]
    return [*overturns, *strikes]


def exact_ref(game: Judgement, moment: Moment) -> Ref:
    """One that names this line alone, whatever lines of its kind follow."""
    assert moment.ref
    if moment.ref.kind == STEP:
        return moment.ref
    alike = [id(other) for other in game.line_of_play.moments if other.ref == moment.ref]
    return moment.ref._replace(number=1 + alike.index(id(moment)))
