"""An audit as text."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tablelog.cli.render.output import say, say_wrapped
from tablelog.domain.data import Json
from tablelog.domain.messages import Message, joined, plural
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.official_result import places_by
from tablelog.replays.audit import sentences
from tablelog.replays.audit.answers import RIGHT, Answer
from tablelog.replays.audit.audit import Audit, Unreadable
from tablelog.replays.audit.disputes import ClaimSummary, RulingSummary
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
    if audit.chain:
        for sentence in sentences.chain_sentences(audit.chain):
            say_wrapped(sentence, "  ")
    if isinstance(audit, Unreadable):
        for problem in audit.problems:
            say(f"  {problem.at(audit.source)}")
        return
    for warning in audit.warnings:
        say_wrapped(warning, "  Warning: ", fg="yellow")
    _say_findings(audit.findings, audited)
    if not brief:
        shown = audit.disputed if all_unchecked else audit.disputed[:_MOST_ANSWERS]
        _say_answers(shown, sentences.leading_answer(audit))
    if audited.editions:
        _say_editions(audited.editions)
    if not brief:
        _say_disputes(audit)
        say()
        say_results(audit)
        _say_unchecked(audit, in_full=all_unchecked)
        say_assumed(audit.assumptions)


def _say_answers(answers: Sequence[Answer], leading: Answer | None) -> None:
    """The headline of the `leading` one has been said with the verdict."""
    hang = " " * 5
    for answer in answers:
        word = "right" if answer.answer == RIGHT else "cannot tell"
        say()
        say_wrapped(
            f"{sentences.at_line(answer.ref, answer.line)}, {answer.player}: {word}",
            hang,
            bold=True,
        )
        is_repeated = answer is leading and answer.reasons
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
    elif topics := _other_topics(audit):
        listed = Message("{topics:and}", topics=topics)
        _labelled("Not checked", f"{listed.capitalize()}. --unchecked says more.")
    if not in_full and (more := len(audit.disputed) - _MOST_ANSWERS) > 0:
        _labelled(
            "Not shown",
            plural(
                "{count} more answer; --unchecked gives all.",
                "{count} more answers; --unchecked gives all.",
                count=more,
            ),
        )


def _other_topics(audit: Audit) -> list[str]:
    """Of all that is unknown, and is not told with a line in dispute."""
    told: set[str] = set()
    for answer in audit.disputed:
        told.update(unknown.topic for unknown in (*answer.turns_on, *answer.also_open))
    return list(dict.fromkeys(u.topic for u in audit.unchecked if u.topic not in told))


def _labelled(label: str, text: str) -> None:
    say_wrapped(text, label.ljust(_LABEL))


def say_results(audit: Audit) -> None:
    if places := sentences.signed_places(audit):
        _labelled("Signed", sentences.placed(audit.declared or {}, places))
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
    for explain in (sentences.by_place, sentences.signed_holds, sentences.without_a_total):
        if why := explain(audit):
            _labelled("", why)
    if audit.winners:
        label = plural("Winner", "Winners", count=len(audit.winners))
        _labelled(label, Message("{names:and}", names=audit.winners))


def say_assumed(assumptions: Sequence[str]) -> None:
    for index, sentence in enumerate(assumptions):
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
    knock_ons = sentences.knock_ons(findings)
    numbers = {index: number for number, index in enumerate(knock_ons, 1)}
    damages, repairs = audited.damage or {}, audited.repairs or {}
    first_repaired = next((index for index, proposals in repairs.items() if proposals), None)
    for index, number in numbers.items():
        say()
        say_finding(findings[index], f"{number:3}. ")
        for words in knock_ons[index]:
            say_wrapped(words, f"{hang}Knock-on: ", indent=7, dim=True)
        if index in damages:
            say_wrapped(sentences.damage_in_full(damages[index]), f"{hang}Damage: ", indent=7)
        if index == first_repaired:
            say(f"{hang}One change would explain this. Best first; none is applied:")
        if index in repairs:
            others = {other: listed_as for other, listed_as in numbers.items() if other != index}
            _say_proposals(repairs[index], others)


def _say_proposals(proposals: list[Proposal], others: Mapping[int, int]) -> None:
    """`others` has the number under which each other fault is listed."""
    hang = " " * 5
    if not proposals:
        say(f"{hang}No single slip of the pen explains this.")
    for letter, proposal in zip("abcdefgh", proposals, strict=False):
        said = [proposal.words]
        if also := [others[index] for index in proposal.clears if index in others]:
            said.append(Message("It clears {faults:and} too.", faults=also))
        if proposal.findings_left:
            said.append(Message("Findings left: {count}.", count=proposal.findings_left))
        say_wrapped(joined(said), f"{hang}{letter}) ")
        for ruling in proposal.rulings:
            say(f"{hang}   ruling: {shlex.quote(ruling)}", dim=True)


def claim_text(claim: ClaimSummary) -> str:
    about = f", about {claim['about']}" if claim["about"] else ""
    return f"{sentences.claim_status(claim)}, by {claim['by']}{about}: {claim['text']}"


def ruling_text(ruling: RulingSummary) -> str:
    text = f"{ruling['decision']}, by {ruling['by']}: {ruling['reason']}"
    if ruling["overturned_by"]:
        return f"{text} (overturned by ruling {ruling['overturned_by']})"
    return text


def _say_disputes(audit: Audit) -> None:
    if audit.claims or audit.rulings:
        say()
    for claim in audit.claims:
        _labelled(f"Claim {claim['number']}", claim_text(claim))
    for ruling in audit.rulings:
        _labelled(f"Ruling {ruling['number']}", ruling_text(ruling))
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
