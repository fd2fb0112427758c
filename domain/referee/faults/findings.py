"""A finding: a fault in words, with its cause, its doubts and the ruling that deals with it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.data import Json
from tablelog.domain.events.lines import UnknownStep
from tablelog.domain.messages import Message
from tablelog.domain.record.record import Record
from tablelog.domain.referee.faults.excuses import Excuse, Excused
from tablelog.domain.referee.faults.located import Located, explain_located


class Finding(NamedTuple):
    """One broken rule, as `audit --json` gives it."""

    rule: str
    step: str | None
    ref: str | None
    line: int | None
    player: str | None
    message: Message
    cause: int | None
    ruling: int | None
    assumed: list[str]
    doubtful: bool
    assumptions: Sequence[Message] = ()  # `assumed`, as sentences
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


def make_findings(
    record: Record,
    ruling_on: Callable[[Located], int | None],
    faults: list[Located],
    removed_by: dict[Hashable, int],
    excuses: Mapping[Hashable, Excused],
) -> list[Finding]:
    setup = record.setup
    findings: list[Finding] = []
    indexes: dict[Hashable, int] = {}  # of the faults so far, by key
    for located in faults:
        fault, ref, excused = located.fault, located.moment.ref, excuses.get(located.key)
        ruling, rests_on = removed_by.get(located.key) or ruling_on(located), list(fault.rests_on)
        cause = indexes.get(located.cause.key) if located.cause else None
        if cause is not None:
            ruling = ruling or findings[cause].ruling
            rests_on += findings[cause].assumed
        assumed = setup.edition.assumed(rests_on)
        on_estimates = bool(assumed) and record.header.edition is None
        absent = located.missing.seat if isinstance(located.missing, UnknownStep) else None
        indexes[located.key] = len(findings)
        findings.append(
            Finding(
                rule=fault.rule,
                step=str(located.step) if located.step else None,
                ref=str(ref) if ref else None,
                line=located.moment.entry.line,
                player=setup.name(located.seat),
                message=excused.message if excused else explain_located(setup, located),
                cause=cause,
                ruling=ruling,
                assumed=assumed,
                doubtful=(on_estimates and not fault.certain) or fault.clerical,
                assumptions=setup.assumptions(assumed),
                missing=setup.name(absent),
                excuse=excused.excuse if excused else None,
                on_estimates=on_estimates,
            )
        )
    return findings
