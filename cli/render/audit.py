"""An audit as text."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tablelog.cli.render.output import say, say_after, say_wrapped, showable, width_of
from tablelog.domain.data import Json
from tablelog.domain.languages import shown
from tablelog.domain.messages import Message, capitalised, in_context, joined, listed, plural
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.official_result import places_by
from tablelog.replays.audit import sentences
from tablelog.replays.audit.answers import RIGHT, Answer
from tablelog.replays.audit.audit import Audit, Unreadable
from tablelog.replays.audit.disputes import ClaimSummary, RulingSummary
from tablelog.replays.audit.sentences import VERDICTS
from tablelog.service.audits import Audited

if TYPE_CHECKING:
    from tablelog.replays.audit.repair import Proposal

_COLOURS = {"legal": "green", "ruled": "green", "unfinished": "yellow", "unproven": "yellow"}
_MOST_ANSWERS = 5
_SIGNED, _RECOMPUTED, _ON_TRUST = (
    Message("Signed"),
    Message("Recomputed"),
    Message(in_context("label", "On trust")),
)
_OFFICIAL, _ASSUMED = Message(in_context("result", "Official")), Message("Assumed")
_NOT_CHECKED, _NOT_SHOWN = Message("Not checked"), Message("Not shown")


def say_audit(audited: Audited, *, brief: bool = False, all_unchecked: bool = False) -> None:
    audit = audited.audit
    headline = Message(
        "{source}: {verdict}. {meaning}",
        source=audit.source,
        verdict=VERDICTS[audit.verdict],
        meaning=sentences.meaning(audit),
    )
    say_wrapped(headline, bold=True, fg=_COLOURS.get(audit.verdict, "red"))
    if isinstance(audit, Audit) and audit.starter:
        say_wrapped(sentences.seating(audit), "  ", bold=True)
    if audit.chain:
        for sentence in sentences.chain_sentences(audit.chain):
            say_wrapped(sentence, "  ")
    if isinstance(audit, Unreadable):
        for problem in audit.problems:
            say(f"  {shown(problem.at(audit.source))}")
        return
    for warning in audit.warnings:
        say_after(Message("Warning:"), warning, "  ", fg="yellow")
    _say_findings(audit.findings, audited)
    if not brief:
        answers = audit.disputed if all_unchecked else audit.disputed[:_MOST_ANSWERS]
        _say_answers(answers, sentences.leading_answer(audit))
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
        line = sentences.at_line(answer.ref, answer.line)
        if answer.answer == RIGHT:
            title = Message("{line}, {player}: right", line=line, player=answer.player)
        else:
            title = Message("{line}, {player}: cannot tell", line=line, player=answer.player)
        say()
        say_wrapped(title, hang, bold=True)
        is_repeated = answer is leading and answer.reasons
        say_wrapped(answer.reasons if is_repeated else answer.message, hang)
        if answer.turns_on and answer.turns_on[0].line:
            say_wrapped(
                Message("Write it as `{line}`.", line=answer.turns_on[0].line), hang, dim=True
            )
        if others := sentences.also_open(answer):
            say_wrapped(others, hang, dim=True)


def _say_unchecked(audit: Audit, *, in_full: bool) -> None:
    """Beside a fault or a disputed line, the rest is one line."""
    if in_full or len(audit.unchecked) < 2 or not (audit.findings or audit.disputed):
        for unknown in audit.unchecked:
            _labelled(_NOT_CHECKED, str(unknown))
    elif topics := _other_topics(audit):
        named = capitalised(listed(topics))
        _labelled(_NOT_CHECKED, Message("{topics}. --unchecked says more.", topics=named))
    if not in_full and (more := len(audit.disputed) - _MOST_ANSWERS) > 0:
        _labelled(
            _NOT_SHOWN,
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
    say_wrapped(text, f"{showable(label)} ".ljust(_label_width()))


def _label_width() -> int:
    results = _SIGNED, _RECOMPUTED, _ON_TRUST, _OFFICIAL
    return 1 + width_of(*results, _NOT_CHECKED, _NOT_SHOWN, _ASSUMED, _claim(10), _ruling(10))


def _claim(number: int) -> Message:
    return Message("Claim {number}", number=number)


def _ruling(number: int) -> Message:
    return Message("Ruling {number}", number=number)


def say_results(audit: Audit) -> None:
    if places := sentences.signed_places(audit):
        _labelled(_SIGNED, sentences.placed(audit.declared or {}, places))
    scores = sentences.recomputed(audit)
    if any(total is not None for total in scores.values()):
        places = places_by(scores) if audit.places or audit.outcomes else {}
        _labelled(_RECOMPUTED, sentences.placed(scores, places))
    else:
        _labelled(_RECOMPUTED, Message("unknown: the record does not give enough"))
    if audit.trusted:
        _labelled(_ON_TRUST, sentences.totals({name: audit.scores[name] for name in audit.trusted}))
    _labelled(_OFFICIAL, sentences.official_result(audit))
    for explain in (sentences.by_place, sentences.signed_holds, sentences.without_a_total):
        if why := explain(audit):
            _labelled("", why)
    if audit.winners:
        label = plural("Winner", "Winners", count=len(audit.winners))
        _labelled(label, listed(audit.winners))


def say_assumed(assumptions: Sequence[str]) -> None:
    for index, sentence in enumerate(assumptions):
        _labelled("" if index else _ASSUMED, sentence)


def say_finding(finding: Finding, label: str = "") -> None:
    first = label or f"  {showable(sentences.heading(finding))} "
    hang = " " * len(first)
    say_wrapped(f"{shown(sentences.where(finding))}: {finding.rule}", first, bold=True)
    say_wrapped(finding.message, hang)
    if finding.excuse is Excuse.CORRECTED:
        return
    if finding.assumed:
        if finding.doubtful:
            doubt = Message("Doubtful, so it convicts nobody:")
        else:
            doubt = Message("Assumed:")
        say_wrapped(joined([doubt, *finding.assumptions]), hang, dim=True)
    if finding.ruling:
        say_wrapped(dealt_with(finding.ruling), hang, fg="green")


def dealt_with(ruling: int) -> Message:
    return Message("Dealt with by ruling {ruling}.", ruling=ruling)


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
            say_after(Message("Knock-on:"), words, hang, indent=7, dim=True)
        if index in damages:
            say_after(Message("Damage:"), sentences.damage_in_full(damages[index]), hang, indent=7)
        if index == first_repaired:
            say_wrapped(
                Message("One change would explain this. Best first; none is applied:"), hang
            )
        if index in repairs:
            others = {other: listed_as for other, listed_as in numbers.items() if other != index}
            _say_proposals(repairs[index], others)


def _say_proposals(proposals: list[Proposal], others: Mapping[int, int]) -> None:
    """`others` has the number under which each other fault is listed."""
    hang = " " * 5
    if not proposals:
        say_wrapped(Message("No single slip of the pen explains this."), hang)
    for letter, proposal in zip("abcdefgh", proposals, strict=False):
        said = [proposal.words]
        if also := [others[index] for index in proposal.clears if index in others]:
            said.append(Message("It clears {faults:and} too.", faults=also))
        if proposal.findings_left:
            said.append(Message("Findings left: {count}.", count=proposal.findings_left))
        say_wrapped(joined(said), f"{hang}{letter}) ")
        for ruling in proposal.rulings:
            typed = Message("ruling: {decision}", decision=shlex.quote(ruling))
            say(f"{hang}   {shown(typed)}", dim=True)


def claim_text(claim: ClaimSummary) -> Message:
    facts = {"status": sentences.claim_status(claim), "player": claim["by"], "text": claim["text"]}
    if claim["about"]:
        return Message("{status}, by {player}, about {ref}: {text}", ref=claim["about"], **facts)
    return Message("{status}, by {player}: {text}", **facts)


def ruling_text(ruling: RulingSummary) -> Message:
    text = Message(
        "{decision}, by {official}: {reason}",
        decision=ruling["decision"],
        official=ruling["by"],
        reason=ruling["reason"],
    )
    return overturned(text, ruling["overturned_by"]) if ruling["overturned_by"] else text


def overturned(text: str, ruling: int) -> Message:
    return Message("{text} (overturned by ruling {ruling})", text=text, ruling=ruling)


def _say_disputes(audit: Audit) -> None:
    if audit.claims or audit.rulings:
        say()
    for claim in audit.claims:
        _labelled(_claim(claim["number"]), claim_text(claim))
    for ruling in audit.rulings:
        _labelled(_ruling(ruling["number"]), ruling_text(ruling))
        if ruling["effect"]:
            _labelled("", ruling["effect"])
        for line in (line for line in audit.withdrawn if line["ruling"] == ruling["number"]):
            withdrawn = f"{line['ref']} {line['text']}"
            say_after(Message("withdrawn:"), withdrawn, " " * _label_width(), dim=True)


def _say_editions(editions: Json) -> None:
    say()
    own, other, parting = editions["own"], editions["other"], editions["parting"]
    facts = {"other": other, "verdict": VERDICTS[editions["verdict"]]}
    if own:
        say_wrapped(Message("Judged under {other}. Under {own} it is {verdict}.", own=own, **facts))
    else:
        say_wrapped(
            Message("Judged under {other}. Under its own edition it is {verdict}.", **facts)
        )
    if parting:
        step, text = parting["step"], parting["text"]
        say_wrapped(Message("The two part at {step}, {text}", step=step, text=text))
        for name, found in ((own, parting["own"]), (other, parting["other"])):
            say_wrapped(joined(found) or Message("Nothing is found."), f"  {name}: ", indent=4)
    elif editions["verdict"] != "unreadable":
        say(Message("The two judge and reckon every step alike."))
