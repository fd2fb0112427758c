"""Follows a line of play to its end, and makes findings of its faults under the rulings."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from tablelog.domain.events.lines import Result
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Close
from tablelog.domain.record import numbering
from tablelog.domain.record.line_of_play import LineKey, LineOfPlay, Moment
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import SeedCommitment
from tablelog.domain.referee.faults.excuses import excuses_for
from tablelog.domain.referee.faults.findings import Finding, make_findings
from tablelog.domain.referee.faults.history import with_history
from tablelog.domain.referee.faults.located import Located, find_faults
from tablelog.domain.referee.faults.missing_lines import other_starter, with_missing_lines
from tablelog.domain.referee.judged_totals import JudgedTotal, judged_totals
from tablelog.domain.referee.official_result import Totals
from tablelog.domain.referee.own_points import as_own_points, lines_of_own_points
from tablelog.domain.referee.ruling_effect_on_excuses import with_confirmed_faults
from tablelog.domain.referee.ruling_effect_on_findings import RulingsInForce
from tablelog.domain.referee.ruling_effect_on_totals import Account, accounts_of
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.setup import Setup


class Examination(NamedTuple):
    """What was found along a line of play. A game that was simply played is not numbered."""

    run: Run
    line_of_play: LineOfPlay | None  # None if it is not numbered
    faults: list[Located]
    findings: list[Finding]  # one for each fault
    accounts: list[Account]  # by seat
    totals: Sequence[JudgedTotal] = ()
    rulings: Mapping[LineKey, Sequence[Moment]] = {}  # those in force, by the line that they name
    starter: int | None = None  # who must have started, if not the first player named
    own_points: frozenset[LineKey] = frozenset()  # the score lines that are read as `earned`


def examine(
    record: Record,
    line_of_play: LineOfPlay,
    seed_commitments: Sequence[SeedCommitment],
    *,
    is_main: bool,
) -> Examination:
    setup = record.setup
    run, standing = find_faults(setup, line_of_play, seed_commitments)
    own_points = _own_points(record, line_of_play, run, is_main=is_main)
    if own_points:
        line_of_play = as_own_points(line_of_play, own_points)
        run, standing = find_faults(setup, line_of_play, seed_commitments)
    standing = _that_count(record, standing)
    starter = None
    if standing and not seed_commitments:
        starter, standing = _with_flaws_of_the_record(setup, line_of_play, standing)
    faults = standing
    removed_by: dict[Hashable, int] = {}
    if is_main and record.rulings:
        faults, removed_by = with_history(record, standing, seed_commitments, own_points)
        faults = _that_count(record, faults)
    failed = [number for number, done in run.sums.repayments.items() if done.obstacle]
    in_force = RulingsInForce(line_of_play, failed)
    faults = with_confirmed_faults(record, faults, in_force, removed_by)
    excuses = excuses_for(record, faults, standing, removed_by, starter)

    def totals_with(findings: list[Finding]) -> list[JudgedTotal]:
        found = zip(faults, findings, strict=True)
        return judged_totals(line_of_play, run.sheet, found, in_force.by_line)

    findings = make_findings(record, in_force.on, faults, removed_by, excuses)
    totals = totals_with(findings)
    # Only the accounts show which totals merely write down a correction, and which adjustments
    # have no effect. If there are any, the findings are made again without them.
    accounts = accounts_of(totals, len(setup.players))
    foreseen = {key for account in accounts for key in account.foreseen}
    unclear = [number for account in accounts for number in account.unclear]
    unvalued = [total for account in accounts for total in account.unvalued]
    if foreseen or unclear:
        faults = [located for located in faults if located.key not in foreseen]
        with_effect = RulingsInForce(line_of_play, [*failed, *unclear])
        findings = make_findings(record, with_effect.on, faults, removed_by, excuses)
        totals = totals_with(findings)
        accounts = accounts_of(totals, len(setup.players))
    if all(isinstance(moment.event, Close) for moment in in_force.final):
        findings = _reopen_unvalued(faults, findings, unvalued)
    return Examination(
        run, line_of_play, faults, findings, accounts, totals, in_force.by_line, starter, own_points
    )


def _own_points(
    record: Record, line_of_play: LineOfPlay, run: Run, *, is_main: bool
) -> frozenset[LineKey]:
    """A branch reads the lines that it shares with the game as the game does."""
    if is_main:
        return lines_of_own_points(line_of_play, run)
    if all(each.computed == each.stated for line in run.sheet.lines for each in line):
        return frozenset()
    main = numbering.line_of_play(record)
    keys = lines_of_own_points(main, Run(run.setup, strict=run.strict).play(main.live()))
    of_the_game = {id(moment.entry) for moment in main.moments if moment.key in keys}
    return frozenset(m.key for m in line_of_play.moments if id(m.entry) in of_the_game)


def _that_count(record: Record, faults: list[Located]) -> list[Located]:
    """A record that names no edition is free to contradict an estimate."""
    if record.header.edition is not None:
        return faults
    return [located for located in faults if not located.fault.corrects_estimate]


def signed_totals(
    record: Record, examination: Examination, above: Moment | None = None
) -> Totals | None:
    """Those of the last result line, or of the last one above a ruling."""
    if examination.line_of_play is None:
        upwards = (entry.event for entry in reversed(record.entries))
    else:
        live = examination.line_of_play.live()
        upwards = (m.event for m in reversed(live) if above is None or m.order < above.order)
    for event in upwards:
        if isinstance(event, Result):
            return {record.setup.players[seat]: total for seat, total in event.totals}
    return None


def examination_up_to(whole: Examination, line_of_play: LineOfPlay, ref: Ref) -> Examination:
    """Rulings further down still correct, and deal with, what lies above."""
    cut = line_of_play.cut(line_of_play.index_after(ref))
    above = {moment.key for moment in cut.moments}
    faults = [located for located in whole.faults if located.moment.key in above]
    findings = whole.findings[: len(faults)]
    run = Run(whole.run.setup, strict=whole.run.strict).play(cut.live())
    totals = judged_totals(cut, run.sheet, zip(faults, findings, strict=True), whole.rulings)
    accounts = accounts_of(totals, len(whole.accounts))
    return whole._replace(
        run=run,
        line_of_play=cut,
        faults=faults,
        findings=findings,
        accounts=accounts,
        totals=totals,
    )


def _with_flaws_of_the_record(
    setup: Setup, line_of_play: LineOfPlay, faults: list[Located]
) -> tuple[int | None, list[Located]]:
    """The seat that must have started, if any, and the faults with the causes that then show."""
    starter = other_starter(setup, line_of_play, faults)
    if starter is None:
        return None, with_missing_lines(setup, line_of_play, faults)
    first, *others = faults
    return starter, [first, *(other._replace(cause=first) for other in others)]


def _reopen_unvalued(
    faults: list[Located], findings: list[Finding], unvalued: Sequence[JudgedTotal]
) -> list[Finding]:
    """A wrong total is not dealt with while its player has none that counts."""
    keys = {total.located.key for total in unvalued if total.located}
    return [
        finding._replace(ruling=None) if located.key in keys else finding
        for located, finding in zip(faults, findings, strict=True)
    ]
