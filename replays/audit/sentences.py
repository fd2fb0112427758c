"""Sentences about an audit that the terminal and the report have in common."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tablelog.domain.events.rulings import Amended, BotSeated, Overturn
from tablelog.domain.messages import Message, in_context, joined, listed, plural, template
from tablelog.domain.referee.faults.excuses import Excuse
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.official_result import Totals
from tablelog.domain.referee.penalties import placed as with_places
from tablelog.domain.text.words import write_name
from tablelog.replays.audit.answers import UNKNOWN, Answer
from tablelog.replays.audit.audit import Audit, Unreadable
from tablelog.replays.audit.disputes import ClaimSummary
from tablelog.replays.audit.integrity import ChainSummary, name_of

if TYPE_CHECKING:
    from tablelog.replays.audit.damage import Damage

_MEANINGS = {
    "altered": template("The record is not the one that was sealed, stored or receipted."),
    "unreadable": template("This is not a record."),
    "legal": template("Complete, and no rule was broken."),
}
VERDICTS: Mapping[str, Message] = {
    "altered": Message(in_context("verdict", "altered")),
    "unreadable": Message(in_context("verdict", "unreadable")),
    "illegal": Message(in_context("verdict", "illegal")),
    "unfinished": Message(in_context("verdict", "unfinished")),
    "unproven": Message(in_context("verdict", "unproven")),
    "ruled": Message(in_context("verdict", "ruled")),
    "legal": Message(in_context("verdict", "legal")),
}
_HEADLINES = {
    "altered": template("Altered"),
    "illegal": template("Illegal"),
    "unfinished": template("Unfinished"),
    "unproven": template("Unproven"),
    "ruled": template("Ruled"),
    "legal": template("Legal"),
}
_EXCUSES = {
    Excuse.CORRECTED: template("Corrected"),
    Excuse.MISSING: template("Missing line"),
    Excuse.SEATING: template("Seating"),
}


def is_settled(audit: Audit) -> bool:
    """Whether officials have ruled, and nothing that was claimed or proven waits for them."""
    if audit.verdict in ("altered", "illegal") or any(claim["open"] for claim in audit.claims):
        return False
    if audit.claims:
        return True
    if any(not finding.ruling for finding in audit.findings):
        return False
    return any(
        not isinstance(each, Amended | BotSeated | Overturn) for each in audit.judgement.rulings
    )


def headline(audit: Audit) -> Message:
    """The verdict as a heading. A dispute can be settled in a game that is only partly known."""
    return Message("Settled") if is_settled(audit) else Message(_HEADLINES[audit.verdict])


def meaning(audit: Audit | Unreadable) -> Message:
    if isinstance(audit, Unreadable) or audit.verdict in _MEANINGS:
        return Message(_MEANINGS[audit.verdict])
    if audit.verdict == "illegal":
        return _open_findings(audit)
    settled = _settled(audit)
    if audit.verdict == "ruled":
        return joined([settled, Message("No other fault was found.")])
    sentences = [settled, _cannot_tell(audit, after_a_ruling=settled is not None)]
    if not audit.finished:
        sentences.append(Message("The game has not reached its end."))
    return joined(sentences)


def leading_answer(audit: Audit) -> Answer | None:
    """The answer whose headline is part of the audit's `meaning`, if one is."""
    if audit.verdict not in ("unproven", "unfinished") or not audit.disputed or _doubt(audit):
        return None
    first = audit.disputed[0]
    if first.answer == UNKNOWN or (len(audit.disputed) == 1 and not _settled(audit)):
        return first
    return None


def _cannot_tell(audit: Audit, *, after_a_ruling: bool) -> Message | None:
    """What the official asked about comes first."""
    if doubt := _doubt(audit):
        return doubt
    rest = Message("Not all of the rest could be checked.")
    if answer := leading_answer(audit):
        return answer.headline if answer.answer == UNKNOWN else joined([answer.headline, rest])
    if not audit.unknowns and not any(finding.doubtful for finding in audit.findings):
        return None if after_a_ruling else Message("Every step so far is legal.")
    if after_a_ruling:
        return rest
    if audit.disputed:
        return Message("The lines below are right, but not all of the rest could be checked.")
    return Message("Cannot tell whether every rule was kept: not everything could be checked.")


def _doubt(audit: Audit) -> Message | None:
    """Why an open finding proves nothing."""
    if audit.starter:
        return Message(
            "Cannot tell: the steps do not fit the order of the seats, which may be listed wrongly."
        )
    waiting = [f for f in audit.findings if not f.ruling and f.cause is None]
    if refs := [f.ref for f in waiting if f.excuse and not f.doubtful]:
        return Message(
            "Cannot tell whether a rule was broken: a line seems to be missing at {ref}.",
            ref=refs[0],
        )
    if refs := [f.ref for f in waiting if f.doubtful and not f.excuse]:
        return Message(
            "Cannot tell whether a rule was broken at {ref}: that turns on an estimate.",
            ref=refs[0],
        )
    return None


def _open_findings(audit: Audit) -> Message:
    standing = [f for f in audit.findings if not f.ruling and not f.doubtful]
    own = [finding for finding in standing if finding.cause is None] or standing
    excused = len([finding for finding in own if finding.excuse])
    faults = plural(
        "{count} fault that no ruling has dealt with",
        "{count} faults that no ruling has dealt with",
        count=max(len(own) - excused, 1),
    )
    gaps = plural(
        "{count} place where a line seems to be missing",
        "{count} places where a line seems to be missing",
        count=excused,
    )
    followers = plural("{count} knock-on", "{count} knock-ons", count=len(standing) - len(own))
    has_knock_ons = len(standing) > len(own)
    if excused and has_knock_ons:
        return Message(
            "{faults}, and {gaps}, with {knock_ons}.", faults=faults, gaps=gaps, knock_ons=followers
        )
    if excused:
        return Message("{faults}, and {gaps}.", faults=faults, gaps=gaps)
    if has_knock_ons:
        return Message("{faults}, with {knock_ons}.", faults=faults, knock_ons=followers)
    return Message("{faults}.", faults=faults)


def _settled(audit: Audit) -> Message | None:
    """What rulings have dealt with."""
    ruled = [f for f in audit.findings if f.ruling and f.cause is None]
    if faults := [finding for finding in ruled if finding.is_proven]:
        return plural(
            "A fault was found and ruled on.",
            "{count} faults were found and ruled on.",
            count=len(faults),
        )
    if any(finding.excuse is Excuse.CORRECTED for finding in ruled):
        return Message("The record was corrected.")
    if any(not finding.doubtful and finding.ruling for finding in audit.findings):
        return Message("A flaw in the record was ruled on.")
    return None


def also_open(answer: Answer) -> Message:
    if not answer.also_open:
        return Message("")
    first, *others = (unknown.question for unknown in answer.also_open)
    questions = [first, *(Message("nor {question}", question=other) for other in others)]
    return Message(
        "Of this step, the record does not tell {questions:semicolons}.", questions=questions
    )


def seating(audit: Audit) -> Message:
    """How to mend the `players` line, where another starter clears every finding."""
    if not audit.starter:
        return Message("")
    first = audit.players.index(audit.starter)
    names = [write_name(name) for name in (*audit.players[first:], *audit.players[:first])]
    return Message(
        "Every finding goes if {player} started round 1. The first player named starts; if that "
        "was {player}, the header should say `players: {names}`.",
        player=audit.starter,
        names=", ".join(names),
    )


def recomputed(audit: Audit) -> Totals:
    """Without the totals that are only taken on trust."""
    return {name: None if name in audit.trusted else n for name, n in audit.scores.items()}


def _total(player: str, total: int | None) -> Message:
    if total is None:
        return Message("{player} unknown", player=player)
    return Message("{player} {total}", player=player, total=total)


def ordinal(place: int) -> Message:
    return Message("{place:ordinal}", place=place)


def totals(scores: Mapping[str, int | None]) -> Message:
    return listed([_total(name, total) for name, total in scores.items()], "commas")


def placed(scores: Mapping[str, int | None], places: Mapping[str, int]) -> Message:
    if not places:
        return totals(scores)
    has_totals, ranked = any(total is not None for total in scores.values()), []
    for name in sorted(places, key=places.__getitem__):
        total = _total(name, scores[name]) if has_totals else name
        ranked.append(Message("{place:ordinal} {total}", place=places[name], total=total))
    return listed(ranked, "commas")


def signed_places(audit: Audit) -> dict[str, int]:
    """As the players signed them: by the result line and the place line, before any penalty."""
    signed = audit.declared or dict.fromkeys(audit.players)
    return with_places(100, signed, (), audit.declared_places).ranking.places


def by_place(audit: Audit) -> Message:
    """What a place line has done to the official result."""
    if audit.tie_broken:
        return Message("A tie was broken by place; the totals are unchanged.")
    if audit.declared_places and audit.places and None in audit.official.values():
        return Message("The result is given as places, without totals.")
    return Message("")


def official_result(audit: Audit) -> Message:
    if audit.outcomes:
        shares = [
            Message(
                "{weight:.0%} of {result}",
                weight=each["weight"],
                result=placed(each["scores"], each["places"]),
            )
            for each in audit.outcomes
        ]
        return listed(shares, "semicolons")
    if not audit.official:
        return Message("void: the game counts for nothing")
    if all(total is None for total in audit.official.values()) and not audit.places:
        return Message("not known")
    result = placed(audit.official, audit.places)
    return result if audit.finished else Message("{result} so far", result=result)


def signed_holds(audit: Audit) -> Message:
    """Why the official result is not the recomputed one, where that is for a doubt."""
    if not audit.signed_holds:
        return Message("")
    return Message(
        "The total on the sheet holds for {players:and}, since nothing proves it wrong. A ruling "
        "that corrects it would put the recomputed one in its place.",
        players=audit.signed_holds,
    )


def without_a_total(audit: Audit) -> Message:
    """Why there are no places, where a total is proven wrong and nothing has replaced it."""
    accounts = zip(audit.players, audit.judgement.examination.accounts, strict=True)
    wrong = {name for name, account in accounts if account.unvalued}
    names = [name for name, total in audit.official.items() if total is None and name in wrong]
    if not names:
        return Message("")
    return Message(
        "The total of {players:and} is proven wrong and cannot be recomputed, so the game does "
        "not count until a ruling gives the right one.",
        players=names,
    )


def at_line(ref: object, line: int | None) -> str:
    """A reference, with its line in the record's text if it has one."""
    return Message("{ref} (line {line})", ref=str(ref), line=line) if line else str(ref)


def where(finding: Finding) -> str:
    line = at_line(finding.ref, finding.line)
    if finding.accused:
        return Message("{line}, {player}", line=line, player=finding.accused)
    return line


def heading(finding: Finding) -> Message:
    """What kind of finding it is, in a word or two."""
    if finding.excuse is Excuse.MISSING and finding.cause is not None and finding.ruling:
        return Message("Knock-on")  # The ruling may have found that no line is missing.
    if finding.excuse:
        return Message(_EXCUSES[finding.excuse])
    if finding.cause is not None:
        return Message("Knock-on")
    return Message("Doubtful finding") if finding.doubtful else Message("Fault")


def knock_ons(findings: Sequence[Finding]) -> dict[int, list[Message]]:
    """For each finding that has no cause, by its index: what there is to say of its knock-ons."""
    by_cause: dict[int, list[Finding]] = {}
    for index, finding in enumerate(findings):
        if finding.cause is None:
            by_cause[index] = []
        elif finding.cause in by_cause:
            by_cause[finding.cause].append(finding)
    return {index: _knock_ons(findings[index], own) for index, own in by_cause.items()}


def _knock_ons(cause: Finding, findings: Sequence[Finding]) -> list[Message]:
    sentences, excused_alike = [], []
    for finding in findings:
        if finding.excuse and finding.excuse is cause.excuse:
            excused_alike.append(finding.ref)  # It has nothing of its own to say.
        else:
            sentences.append(
                Message(
                    "{where}: {rule}. {fault}",
                    where=where(finding),
                    rule=finding.rule,
                    fault=finding.message,
                )
            )
    if excused_alike:
        lines = _lines(list(dict.fromkeys(excused_alike)), most_named=4)
        sentences.append(Message("the same goes for {lines}.", lines=lines))
    return sentences


def _lines(refs: Sequence[str | None], *, most_named: int) -> Message:
    if len(refs) <= most_named:
        return Message("{refs:and}", refs=refs)  # `without_refs` knows them by this name.
    return plural(
        "{count} line, {first} to {last}",
        "{count} lines, {first} to {last}",
        count=len(refs),
        first=refs[0],
        last=refs[-1],
    )


def claim_status(claim: ClaimSummary) -> Message:
    rulings = claim["answered_by"]
    if not rulings:
        return Message(in_context("claim", "open"))
    return plural(
        "answered in ruling {rulings:and}",
        "answered in rulings {rulings:and}",
        count=len(rulings),
        rulings=rulings,
    )


def answering(numbers: Sequence[int]) -> Message:
    return plural(
        "answers claim {numbers:and}",
        "answers claims {numbers:and}",
        count=len(numbers),
        numbers=numbers,
    )


def damage_in_full(damage: Damage) -> Message:
    """With each player's least and most, where any is known."""
    results = []
    for name, own in damage.range.items():
        scores = _span(own.scores) if own.scores else Message("unknown")
        if own.places:
            places = _span([ordinal(place) for place in own.places])
            results.append(
                Message("{player} {scores} ({places})", player=name, scores=scores, places=places)
            )
        elif own.scores:
            results.append(Message("{player} {total}", player=name, total=scores))
    if not results:
        return damage.message
    return joined([damage.message, Message("Results: {results:semicolons}.", results=results)])


def _span(ends: Sequence[object]) -> object:
    least, most = ends
    return least if least == most else Message("{least} to {most}", least=least, most=most)


def chain_sentences(chain: ChainSummary) -> list[Message]:
    sentences = list(chain["problems"])
    if not sentences:
        sentences += [
            Message("Sealed up to line {length} of the chain by {signer}; the seal holds.", **seal)
            for seal in chain["seals"]
        ]
    if "corrected_by" in chain:
        sentences.append(
            Message(
                "The receipt holds for the game as it was before {official} corrected it, and "
                "says nothing of the game as it is now.",
                official=chain["corrected_by"],
            )
        )
    elif chain["receipt_holds"]:
        sentences.append(Message("The receipt holds."))
    if later := [name_of(line) for line in chain["added_later"]]:
        sentences.append(Message("Added later: {lines}.", lines=_lines(later, most_named=6)))
    return sentences
