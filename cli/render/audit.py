"""An audit as text."""

from __future__ import annotations

import shlex
from collections.abc import Sequence

from tablelog.cli.render.output import say, say_wrapped
from tablelog.domain.data import Json
from tablelog.domain.text.phrases import listed
from tablelog.projections.official_result import places_by
from tablelog.replays.audit import sentences

_COLOURS = {"legal": "green", "ruled": "green", "unfinished": "yellow", "unproven": "yellow"}
_LABEL = 12


def say_audit(audit: Json, *, brief: bool = False) -> None:
    verdict = audit["verdict"]
    headline = f"{audit['source']}: {verdict}. {sentences.meaning(audit)}"
    say_wrapped(headline, bold=True, fg=_COLOURS.get(verdict, "red"))
    for sentence in sentences.chain_sentences(audit["chain"]) if audit.get("chain") else ():
        say_wrapped(sentence, "  ")
    for error in audit.get("errors", ()):
        say(f"  {audit['source']}:{error['line']}:{error['column']}: {error['message']}")
    if "findings" not in audit:
        return
    for warning in audit["warnings"]:
        say_wrapped(warning, "  Warning: ", fg="yellow")
    _say_findings(audit)
    if "editions" in audit:
        _say_editions(audit["editions"])
    if not brief:
        _say_disputes(audit)
        say()
        say_results(audit)
        for unknown in audit["unknowns"]:
            _labelled("Not checked", unknown)
        say_assumed(audit["assumptions"])


def _labelled(label: str, text: str) -> None:
    say_wrapped(text, label.ljust(_LABEL))


def say_results(audit: Json) -> None:
    if audit["declared"]:
        _labelled("Signed", sentences.placed(audit["declared"], places_by(audit["declared"])))
    places = places_by(audit["scores"]) if audit["places"] or audit["outcomes"] else {}
    _labelled("Recomputed", sentences.placed(audit["scores"], places))
    _labelled("Official", sentences.official_result(audit))
    if why := sentences.signed_holds(audit):
        _labelled("", why)
    if audit["winners"]:
        _labelled("Winner" + "s" * (len(audit["winners"]) > 1), listed(audit["winners"]))


def say_assumed(sentences: Sequence[str]) -> None:
    for index, sentence in enumerate(sentences):
        _labelled("" if index else "Assumed", sentence)


def say_finding(finding: Json, first: str) -> None:
    hang = " " * len(first)
    say_wrapped(f"{sentences.where(finding)}: {finding['rule']}", first, bold=True)
    say_wrapped(finding["message"], hang)
    if finding["assumed"]:
        doubt = "Doubtful, so it convicts nobody: " if finding["doubtful"] else "Assumed: "
        say_wrapped(doubt + " ".join(finding["assumptions"]), hang, dim=True)
    if finding["ruling"]:
        say_wrapped(f"Dealt with by ruling {finding['ruling']}.", hang, fg="green")


def _say_findings(audit: Json) -> None:
    findings, hang = audit["findings"], " " * 5
    faults = [index for index, finding in enumerate(findings) if finding["cause"] is None]
    for number, index in enumerate(faults, 1):
        say()
        say_finding(findings[index], f"{number:3}. ")
        for later in (finding for finding in findings if finding["cause"] == index):
            words = f"{sentences.where(later)}: {later['rule']}. {later['message']}"
            say_wrapped(words, f"{hang}Knock-on: ", indent=7, dim=True)
        for damage in (d for d in audit.get("damage", ()) if d["finding"] == index):
            span = f" Results: {sentences.ranges(damage)}." if damage["range"] else ""
            say_wrapped(damage["message"] + span, f"{hang}Damage: ", indent=7)
        for repair in (r for r in audit.get("repairs", ()) if r["finding"] == index):
            _say_proposals(repair["proposals"], hang)


def _say_proposals(proposals: list[Json], hang: str) -> None:
    if not proposals:
        say(f"{hang}No single slip of the pen explains this.")
        return
    say(f"{hang}One slip of the pen would explain this. Best first; none is applied:")
    for letter, proposal in zip("abcdefgh", proposals, strict=False):
        left = f" Findings left: {proposal['findings_left']}." * bool(proposal["findings_left"])
        say_wrapped(proposal["message"] + left, f"{hang}{letter}) ")
        for ruling in proposal["rulings"]:
            say(f"{hang}   ruling: {shlex.quote(ruling)}", dim=True)


def _say_disputes(audit: Json) -> None:
    if audit["claims"] or audit["rulings"]:
        say()
    for claim in audit["claims"]:
        _labelled("Open claim" if claim["open"] else "Claim", f"by {claim['by']}: {claim['text']}")
    for ruling in audit["rulings"]:
        undone = f" (overturned by ruling {n})" if (n := ruling["overturned_by"]) else ""
        words = f"{ruling['decision']}, by {ruling['by']}: {ruling['reason']}{undone}"
        _labelled(f"Ruling {ruling['number']}", words)
        for line in (line for line in audit["withdrawn"] if line["ruling"] == ruling["number"]):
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
