"""Sentences about an audit that the terminal and the report have in common."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.official_result import Totals
from tablelog.domain.text.phrases import counted, listed, ordinal
from tablelog.domain.text.words import write_name
from tablelog.replays.audit.answers import UNKNOWN, Answer
from tablelog.replays.audit.audit import Audit, ClaimSummary, Unreadable
from tablelog.replays.audit.integrity import ChainSummary

if TYPE_CHECKING:
    from tablelog.replays.audit.damage import Damage

_MEANINGS = {
    "altered": "The record is not the one that was sealed, stored or receipted.",
    "unreadable": "This is not a record.",
    "legal": "Complete, and no rule was broken.",
}
_EXCUSES = {
    Excuse.CORRECTED: "Corrected",
    Excuse.MISSING: "Missing line",
    Excuse.SEATING: "Seating",
}


def meaning(audit: Audit | Unreadable) -> str:
    if isinstance(audit, Unreadable) or audit.verdict in _MEANINGS:
        return _MEANINGS[audit.verdict]
    if audit.verdict == "illegal":
        return _open_findings(audit)
    settled = _settled(audit)
    if audit.verdict == "ruled":
        return f"{settled} No other fault was found."
    said = [settled, _cannot_tell(audit, after_a_ruling=bool(settled))]
    if not audit.finished:
        said.append("The game has not reached its end.")
    return " ".join(filter(None, said))


def _cannot_tell(audit: Audit, *, after_a_ruling: bool) -> str:
    """What the official asked about comes first."""
    waiting = [f for f in audit.findings if not f.ruling and f.cause is None]
    if audit.starter:
        return (
            "Cannot tell: the steps do not fit the order of the seats, which may be listed wrongly."
        )
    if gaps := [f.ref for f in waiting if f.excuse and not f.doubtful]:
        return f"Cannot tell whether a rule was broken: a line seems to be missing at {gaps[0]}."
    if doubts := [f.ref for f in waiting if f.doubtful and not f.excuse]:
        return f"Cannot tell whether a rule was broken at {doubts[0]}: that turns on an estimate."
    first = next(iter(audit.disputed), None)
    if first and first.answer == UNKNOWN:
        return first.headline
    if not audit.unknowns and not any(finding.doubtful for finding in audit.findings):
        return "" if after_a_ruling else "Every step so far is legal."
    if after_a_ruling:
        return "Not all of the rest could be checked."
    if first and len(audit.disputed) == 1:
        return f"{first.headline} Not all of the rest could be checked."
    if first:
        return "The lines below are right, but not all of the rest could be checked."
    return "Cannot tell whether every rule was kept: not everything could be checked."


def _open_findings(audit: Audit) -> str:
    standing = [f for f in audit.findings if not f.ruling and not f.doubtful]
    own = [finding for finding in standing if finding.cause is None] or standing
    gaps = sum(bool(finding.excuse) for finding in own)
    said = f"{counted(max(len(own) - gaps, 1), 'fault')} that no ruling has dealt with"
    if gaps:
        said += f", and {counted(gaps, 'place')} where a line seems to be missing"
    if len(standing) > len(own):
        said += f", with {counted(len(standing) - len(own), 'knock-on')}"
    return f"{said}."


def _settled(audit: Audit) -> str:
    """What rulings have dealt with."""
    ruled = [f for f in audit.findings if f.ruling and f.cause is None]
    faults = sum(finding.is_proven for finding in ruled)
    if faults:
        return f"{'A fault was' if faults == 1 else f'{faults} faults were'} found and ruled on."
    if any(finding.excuse is Excuse.CORRECTED for finding in ruled):
        return "The record was corrected."
    if any(not finding.doubtful and finding.ruling for finding in audit.findings):
        return "A flaw in the record was ruled on."
    return ""


def not_checked(audit: Audit) -> str:
    """In one line: all that is unknown and does not concern what is in dispute."""
    told = {u.topic for answer in audit.disputed for u in (*answer.turns_on, *answer.also_open)}
    topics = dict.fromkeys(u.topic for u in audit.unchecked if u.topic not in told)
    return f"{listed(topics).capitalize()}." if topics else ""


def also_open(answer: Answer) -> str:
    questions = [unknown.question for unknown in answer.also_open]
    return (
        f"Of this step, the record does not tell {'; nor '.join(questions)}." if questions else ""
    )


def seating(audit: Audit) -> str:
    """How to mend the `players` line, where another starter clears every finding."""
    if not audit.starter:
        return ""
    first = audit.players.index(audit.starter)
    names = map(write_name, [*audit.players[first:], *audit.players[:first]])
    return (
        f"Every finding goes if {audit.starter} started round 1. The first player named starts; "
        f"if that was {audit.starter}, the header should say `players: {', '.join(names)}`."
    )


def recomputed(audit: Audit) -> Totals:
    """Without the totals that are only taken on trust."""
    return {name: None if name in audit.trusted else n for name, n in audit.scores.items()}


def totals(scores: Mapping[str, int | None]) -> str:
    return ", ".join(f"{name} {'unknown' if n is None else n}" for name, n in scores.items())


def placed(scores: Mapping[str, int | None], places: Mapping[str, int]) -> str:
    if not places:
        return totals(scores)
    order = sorted(places, key=places.__getitem__)
    return ", ".join(f"{ordinal(places[name])} {totals({name: scores[name]})}" for name in order)


def official_result(audit: Audit) -> str:
    if audit.outcomes:
        shares = (
            f"{o['weight']:.0%} of {placed(o['scores'], o['places'])}" for o in audit.outcomes
        )
        return "; ".join(shares)
    if not audit.official:
        return "void: the game counts for nothing"
    if all(total is None for total in audit.official.values()) and not audit.places:
        return "not known"
    so_far = "" if audit.finished else " so far"
    return placed(audit.official, audit.places) + so_far


def signed_holds(audit: Audit) -> str:
    """Why the official result is not the recomputed one, where that is for a doubt."""
    if not audit.signed_holds:
        return ""
    return (
        f"The total on the sheet holds for {listed(audit.signed_holds)}, since nothing proves it "
        "wrong. A ruling that corrects it would put the recomputed one in its place."
    )


def without_a_total(audit: Audit) -> str:
    """Why there are no places, where a total is proven wrong and nothing has replaced it."""
    wrong = {f.player for f in audit.findings if f.rule == "record/score" and f.is_proven}
    names = [name for name, total in audit.official.items() if total is None and name in wrong]
    if not names:
        return ""
    return (
        f"The total of {listed(names)} is proven wrong and cannot be recomputed, so the game does "
        "not count until a ruling gives the right one."
    )


def where(finding: Finding) -> str:
    line = f" (line {finding.line})" if finding.line else ""
    return f"{finding.ref}{line}" + (f", {finding.accused}" if finding.accused else "")


def heading(finding: Finding) -> str:
    """What kind of finding it is, in a word or two."""
    if finding.excuse:
        return _EXCUSES[finding.excuse]
    if finding.cause is not None:
        return "Knock-on"
    return "Doubtful finding" if finding.doubtful else "Fault"


def knock_ons(findings: Sequence[Finding], cause: int) -> list[str]:
    """Those that are excused with their cause have nothing of their own to say."""
    own = [finding for finding in findings if finding.cause == cause]
    told = [f for f in own if not f.excuse or f.excuse is not findings[cause].excuse]
    said = [f"{where(f)}: {f.rule}. {f.message}" for f in told]
    if refs := list(dict.fromkeys(f.ref for f in own if f not in told)):
        lines = listed(refs) if len(refs) <= 4 else f"{len(refs)} lines, {refs[0]} to {refs[-1]}"
        said.append(f"the same goes for {lines}.")
    return said


def claim_status(claim: ClaimSummary) -> str:
    rulings = claim["answered_by"]
    return f"answered in ruling{'s' * (len(rulings) > 1)} {listed(rulings)}" if rulings else "open"


def answering(numbers: Sequence[int]) -> str:
    return f"claim{'s' * (len(numbers) > 1)} {listed(numbers)}" if numbers else "no claim"


def ranges(damage: Damage) -> str:
    def span(values: Sequence[object]) -> str:
        return str(values[0]) if values[0] == values[1] else f"{values[0]} to {values[1]}"

    return "; ".join(
        f"{name} {span(found.scores) if found.scores else 'unknown'}"
        + (f" ({span([ordinal(n) for n in found.places])})" if found.places else "")
        for name, found in damage.range.items()
        if found.scores or found.places
    )


def chain_sentences(chain: ChainSummary) -> list[str]:
    sentences = list(chain["problems"])
    if not sentences:
        sentences += [
            f"Sealed up to line {seal['length']} of the chain by {seal['signer']}; the seal holds."
            for seal in chain["seals"]
        ]
    if chain["receipt_holds"]:
        sentences.append("The receipt holds.")
    if later := [line["ref"] for line in chain["added_later"]]:
        shown = (
            listed(later) if len(later) <= 6 else f"{len(later)} lines, {later[0]} to {later[-1]}"
        )
        sentences.append(f"Added later: {shown}.")
    return sentences
