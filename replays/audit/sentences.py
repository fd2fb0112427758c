"""Sentences about an audit that the terminal and the report have in common."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tablelog.domain.text.phrases import counted, listed
from tablelog.projections.findings import Finding
from tablelog.replays.audit.audit import Audit, Unreadable
from tablelog.replays.audit.integrity import ChainSummary

if TYPE_CHECKING:
    from tablelog.replays.audit.damage import Damage

_MEANINGS = {
    "altered": "The record is not the one that was sealed, stored or receipted.",
    "unreadable": "This is not a record.",
    "unfinished": "No open fault so far, but the game has not reached its end.",
    "unproven": "No fault is proven, but not everything could be checked.",
    "ruled": "There were faults, and rulings dealt with them all.",
    "legal": "Complete, and no rule was broken.",
}


def meaning(audit: Audit | Unreadable) -> str:
    if isinstance(audit, Unreadable) or audit.verdict != "illegal":
        return _MEANINGS[audit.verdict]
    standing = [f for f in audit.findings if not f.ruling and not f.doubtful]
    faults = sum(finding.cause is None for finding in standing)
    knock_ons = f", with {counted(len(standing) - faults, 'knock-on')}" * (len(standing) > faults)
    return f"{counted(faults, 'fault')} that no ruling has dealt with{knock_ons}."


def totals(scores: Mapping[str, int | None]) -> str:
    return ", ".join(f"{name} {'unknown' if n is None else n}" for name, n in scores.items())


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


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
    so_far = "" if audit.finished else " so far"
    return placed(audit.official, audit.places) + so_far


def signed_holds(audit: Audit) -> str:
    """Why the official result is not the recomputed one, where that is for a doubt."""
    if not audit.signed_holds:
        return ""
    return (
        f"The signed total holds for {listed(audit.signed_holds)}: only estimated figures "
        "speak against it. The ruling `stands result` would put the recomputed one in its place."
    )


def where(finding: Finding) -> str:
    line = f" (line {finding.line})" if finding.line else ""
    return f"{finding.ref}{line}" + (f", {finding.player}" if finding.player else "")


def ranges(damage: Damage) -> str:
    def span(values: Sequence[object]) -> str:
        return str(values[0]) if values[0] == values[1] else f"{values[0]} to {values[1]}"

    return "; ".join(
        f"{name} {span(found.scores) if found.scores else 'unknown'}"
        + (f" ({span([ordinal(n) for n in found.places])})" if found.places else "")
        for name, found in damage.range.items()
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
