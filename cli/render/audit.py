"""An audit as text."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tablelog.cli.render.output import say, say_wrapped
from tablelog.domain.data import Json
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.official_result import places_by
from tablelog.domain.text.phrases import counted, listed
from tablelog.replays.audit import sentences
from tablelog.replays.audit.answers import RIGHT, Answer
from tablelog.replays.audit.audit import Audit, Unreadable
from tablelog.service.audits import Audited

if TYPE_CHECKING:
    from tablelog.replays.audit.repair import Proposal

_COLOURS = {"legal": "green", "ruled": "green", "unfinished": "yellow", "unproven": "yellow"}
_LABEL = 12
_MOST_ANSWERS = 5


def say_audit(audited: Audited, *, brief: bool = False, all_unchecked: bool = False) -> None:
    audit = audited.audit
    headline = f"{audit.source}: {audit.verdict}. {sentences.meaning(audit)}"
    say_wrapped(headline, bold=True, fg=_COLOURS.get(audit.verdict, "red"))
    if isinstance(audit, Audit) and audit.starter:
        say_wrapped(sentences.seating(audit), "  ", bold=True)
    for sentence in sentences.chain_sentences(audit.chain) if audit.chain else ():
        say_wrapped(sentence, "  ")
    if isinstance(audit, Unreadable):
        for problem in audit.problems:
            say(f"  {problem.at(audit.source)}")
        return
    for warning in audit.warnings:
        say_wrapped(warning, "  Warning: ", fg="yellow")
    _say_findings(audit.findings, audited)
    if not brief:
        _say_answers(audit.disputed if all_unchecked else audit.disputed[:_MOST_ANSWERS], headline)
    if audited.editions:
        _say_editions(audited.editions)
    if not brief:
        _say_disputes(audit)
        say()
        say_results(audit)
        _say_unchecked(audit, in_full=all_unchecked)
        say_assumed(audit.assumptions)


def _say_answers(answers: Sequence[Answer], headline: str) -> None:
    hang = " " * 5
    for answer in answers:
        line = f" (line {answer.line})" if answer.line else ""
        word = "right" if answer.answer == RIGHT else "cannot tell"
        say()
        say_wrapped(f"{answer.ref}{line}, {answer.player}: {word}", hang, bold=True)
        is_repeated = answer.reasons and answer.headline in headline
        say_wrapped(answer.reasons if is_repeated else answer.message, hang)
        if answer.turns_on and answer.turns_on[0].line:
            say_wrapped(f"Write it as `{answer.turns_on[0].line}`.", hang, dim=True)
        if others := sentences.also_open(answer):
            say_wrapped(others, hang, dim=True)


def _say_unchecked(audit: Audit, *, in_full: bool) -> None:
    """Beside a fault or a disputed line, the rest is one line."""
    if in_full or len(audit.unchecked) < 2 or not (audit.findings or audit.disputed):
        for unknown in audit.unchecked:
            _labelled("Not checked", str(unknown))
    elif topics := sentences.not_checked(audit):
        _labelled("Not checked", f"{topics} --unchecked says more.")
    if not in_full and (more := len(audit.disputed) - _MOST_ANSWERS) > 0:
        _labelled("Not shown", f"{counted(more, 'more answer')}; --unchecked gives all.")


def _labelled(label: str, text: str) -> None:
    say_wrapped(text, label.ljust(_LABEL))


def say_results(audit: Audit) -> None:
    if audit.declared:
        _labelled("Signed", sentences.placed(audit.declared, places_by(audit.declared)))
    scores = sentences.recomputed(audit)
    if any(total is not None for total in scores.values()):
        places = places_by(scores) if audit.places or audit.outcomes else {}
        _labelled("Recomputed", sentences.placed(scores, places))
    else:
        _labelled("Recomputed", "unknown: the record does not give enough")
    if audit.trusted:
        _labelled(
            "On trust", sentences.totals({name: audit.scores[name] for name in audit.trusted})
        )
    _labelled("Official", sentences.official_result(audit))
    for why in filter(None, (sentences.signed_holds(audit), sentences.without_a_total(audit))):
        _labelled("", why)
    if audit.winners:
        _labelled("Winner" + "s" * (len(audit.winners) > 1), listed(audit.winners))


def say_assumed(sentences: Sequence[str]) -> None:
    for index, sentence in enumerate(sentences):
        _labelled("" if index else "Assumed", sentence)


def say_finding(finding: Finding, label: str = "") -> None:
    first = label or f"  {sentences.heading(finding)} "
    hang = " " * len(first)
    say_wrapped(f"{sentences.where(finding)}: {finding.rule}", first, bold=True)
    say_wrapped(finding.message, hang)
    if finding.excuse is Excuse.CORRECTED:
        return
    if finding.assumed:
        doubt = "Doubtful, so it convicts nobody: " if finding.doubtful else "Assumed: "
        say_wrapped(doubt + " ".join(finding.assumptions), hang, dim=True)
    if finding.ruling:
        say_wrapped(f"Dealt with by ruling {finding.ruling}.", hang, fg="green")


def _say_findings(findings: Sequence[Finding], audited: Audited) -> None:
    hang = " " * 5
    faults = [index for index, finding in enumerate(findings) if finding.cause is None]
    for number, index in enumerate(faults, 1):
        say()
        say_finding(findings[index], f"{number:3}. ")
        for words in sentences.knock_ons(findings, index):
            say_wrapped(words, f"{hang}Knock-on: ", indent=7, dim=True)
        if damage := (audited.damage or {}).get(index):
            span = f" Results: {sentences.ranges(damage)}." if sentences.ranges(damage) else ""
            say_wrapped(damage.message + span, f"{hang}Damage: ", indent=7)
        if audited.repairs and index in audited.repairs:
            if index == next((n for n, own in audited.repairs.items() if own), None):
                say(f"{hang}One change would explain this. Best first; none is applied:")
            _say_proposals(
                audited.repairs[index], {n: k for k, n in enumerate(faults, 1) if n != index}
            )


def _say_proposals(proposals: list[Proposal], others: Mapping[int, int]) -> None:
    """`others` has the number under which each other fault is listed."""
    hang = " " * 5
    if not proposals:
        say(f"{hang}No single slip of the pen explains this.")
    for letter, proposal in zip("abcdefgh", proposals, strict=False):
        left = f" Findings left: {proposal.findings_left}." * bool(proposal.findings_left)
        also = [others[n] for n in proposal.clears if n in others]
        left = f" It clears {listed(also)} too." * bool(also) + left
        say_wrapped(proposal.words + left, f"{hang}{letter}) ")
        for ruling in proposal.rulings:
            say(f"{hang}   ruling: {shlex.quote(ruling)}", dim=True)


def _say_disputes(audit: Audit) -> None:
    if audit.claims or audit.rulings:
        say()
    for claim in audit.claims:
        _labelled(
            f"Claim {claim['number']}",
            f"{sentences.claim_status(claim)}, by {claim['by']}: {claim['text']}",
        )
    for ruling in audit.rulings:
        undone = f" (overturned by ruling {n})" if (n := ruling["overturned_by"]) else ""
        words = f"{ruling['decision']}, by {ruling['by']}: {ruling['reason']}{undone}"
        _labelled(f"Ruling {ruling['number']}", words)
        if ruling["effect"]:
            _labelled("", ruling["effect"])
        for line in (line for line in audit.withdrawn if line["ruling"] == ruling["number"]):
            say_wrapped(f"{line['ref']} {line['text']}", " " * _LABEL + "withdrawn: ", dim=True)


def _say_editions(editions: Json) -> None:
    say()
    own, other, parting = editions["own"], editions["other"], editions["parting"]
    say_wrapped(
        f"Judged under {other}. Under {own or 'its own edition'} it is {editions['verdict']}."
    )
    if parting:
        say_wrapped(f"The two part at {parting['step']}, {parting['text']}")
        say_wrapped(" ".join(parting["own"]) or "Nothing is found.", f"  {own}: ", indent=4)
        say_wrapped(" ".join(parting["other"]) or "Nothing is found.", f"  {other}: ", indent=4)
    elif editions["verdict"] != "unreadable":
        say("The two judge and reckon every step alike.")
