"""A record's findings: its faults, those since withdrawn or corrected too, and their rulings."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.events.lines import UnknownStep
from tablelog.domain.events.rulings import Amendment
from tablelog.domain.record.numbering import lines_before
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import Pledge
from tablelog.domain.referee.faults.excuses import Excuse, Excused
from tablelog.domain.referee.faults.located import Located, explain_located, find_faults
from tablelog.domain.referee.faults.missing import with_missing_lines
from tablelog.domain.referee.faults.rulings_in_force import RulingsInForce


class Finding(NamedTuple):
    """One broken rule, as `audit --json` gives it."""

    rule: str
    step: str | None
    ref: str | None
    line: int | None
    player: str | None
    message: str
    cause: int | None
    ruling: int | None
    assumed: list[str]
    doubtful: bool
    assumptions: Sequence[str] = ()  # `assumed`, as sentences
    missing: str | None = None  # the player whose missing line would clear it
    excuse: Excuse | None = None
    on_estimates: bool = False  # what it says of the right value rests on an assumed figure

    @property
    def accused(self) -> str | None:
        """The name that may stand over it where people read it."""
        return None if self.excuse else self.player

    @property
    def is_proven(self) -> bool:
        return not (self.doubtful or self.excuse)

    def as_json(self) -> Json:
        return self._asdict()


def with_history(
    record: Record, standing: list[Located], pledges: Sequence[Pledge]
) -> tuple[list[Located], dict[Hashable, int]]:
    """Add the faults that rulings took out of the line, and say which ruling did."""
    known: dict[Hashable, Located] = {}
    removed_by: dict[Hashable, int] = {}
    earlier: list[tuple[int, int, set[Hashable]]] = []  # ruling, lines above it, their faults
    written = 0
    for number, line in lines_before(record, Amendment):
        faults = find_faults(record.setup, line, pledges)[1]
        faults = faults if pledges else with_missing_lines(record.setup, line, faults)
        for located in faults:
            # Half of a two-part correction can break a rule that nobody ever broke.
            if located.key in known or located.moment.order >= written:
                known[located.key] = located
                removed_by[located.key] = number
        written = max((moment.order + 1 for moment in line.moments), default=0)
        earlier.append((number, written, {located.key for located in faults}))
    for located in standing:
        key, order = located.key, located.moment.order
        absent_before = (n for n, lines, keys in earlier if order < lines and key not in keys)
        known[key] = located._replace(since=max(absent_before, default=0))
        removed_by.pop(key, None)
    return sorted(known.values(), key=_place), removed_by


def _place(located: Located) -> tuple[int, bool]:
    moment = located.moment
    inserted = bool(moment.written_by) and moment.event is moment.entry.event
    return moment.order, not inserted


def make_findings(
    record: Record,
    rulings: RulingsInForce,
    faults: list[Located],
    removed_by: dict[Hashable, int],
    excuses: Mapping[Hashable, Excused],
) -> list[Finding]:
    if not faults:
        return []
    setup = record.setup
    index = {located.key: place for place, located in enumerate(faults)}
    findings: list[Finding] = []
    for place, located in enumerate(faults):
        cause = index.get(located.cause.key) if located.cause else None
        root = findings[cause] if cause is not None and cause < place else None
        ruling = removed_by.get(located.key) or rulings.on(located)
        assumed = setup.edition.assumed([*located.fault.rests_on, *(root.assumed if root else ())])
        excused = excuses.get(located.key)
        on_estimates = bool(assumed) and record.header.edition is None
        findings.append(
            Finding(
                located.fault.rule,
                located.step and str(located.step),
                located.moment.ref and str(located.moment.ref),
                located.moment.entry.line,
                setup.name(located.seat),
                excused.message if excused else explain_located(setup, located),
                cause if root else None,
                ruling or (root.ruling if root else None),
                assumed,
                (on_estimates and not located.fault.certain) or located.fault.clerical,
                setup.assumptions(assumed),
                setup.name(located.missing.seat)
                if isinstance(located.missing, UnknownStep)
                else None,
                excused.excuse if excused else None,
                on_estimates,
            )
        )
    return findings
