"""What an official can rule on a finding: the few remedies that fit it, and the others."""

from __future__ import annotations

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Round, Score, StepEvent
from tablelog.domain.events.refs import Ref
from tablelog.domain.events.rulings import Overturn
from tablelog.domain.messages import Message, joined
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import LineOfPlay, Moment
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import hides_cards
from tablelog.domain.referee.faults.findings import Finding
from tablelog.domain.referee.faults.located import Located
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.rules.viewers import EVERYTHING
from tablelog.replays.audit import sentences
from tablelog.replays.audit.audit import Audit
from tablelog.replays.audit.counting_totals import totals_that_count
from tablelog.replays.audit.decisions import decision_in_words
from tablelog.replays.audit.plain_words import (
    finding_in_words,
    is_undecided,
    line_in_words,
    ref_in_words,
    without_refs,
)
from tablelog.replays.audit.reckoning import reckoning
from tablelog.replays.quick_checks.kept import kept_checks, rulings_that_take_out
from tablelog.replays.remedies import fitting_kinds, if_ruled, is_a_move, kinds_for_a_fault

_MOST_FITTING = 3


def ruling_options(audit: Audit, whole: Record, index: int | None) -> Json:
    """`index` is among the audit's findings. Rulings are tried on `whole`, as real ones are."""
    judgement = audit.judgement
    waiting = [n for n, finding in enumerate(audit.findings) if not finding.ruling]
    lines = _lines(audit, [judgement.faults[n] for n in waiting])
    possible = _possible_kinds(audit, whole, lines)
    options = {
        "possible": possible,
        "lines": lines,
        "answers": _answers(audit),
        "checks": _checks(judgement),
    }
    if index is None or index not in waiting:
        fitting = [kind for kind in possible if kind == "rejected"]
        return {"finding": None, "fitting": fitting, **options}
    located, finding = judgement.faults[index], audit.findings[index]
    target = _own_ref(judgement.line_of_play, located.moment)
    on_the_line = [n for n in waiting if judgement.faults[n].moment.key == located.moment.key]

    def accepted(kinds: list[str]) -> list[str]:
        return [
            kind
            for kind in kinds
            if kind in possible and _is_accepted(kind, target, located, whole, audit.viewer)
        ][:_MOST_FITTING]

    accused = {audit.findings[n].accused for n in on_the_line}
    player = finding.accused if len(accused) == 1 else None
    about = {
        "title": _title(finding, player),
        "accounts": [_account(audit, n) for n in on_the_line],
        "target": target,
        "is_a_move": is_a_move(located) and not finding.excuse,
        "seat": located.seat if player else None,
        "readings": [],
        "does": _effects_on_totals(audit, whole, finding, target),
    }
    dismissal = ["rejected"] if not finding.is_proven and "rejected" in possible else []
    if is_undecided(finding, located):
        as_a_fault = accepted(kinds_for_a_fault(judgement, located))
        as_a_gap = accepted(["insert"]) + dismissal
        fitting = as_a_fault + as_a_gap
        about |= _both_readings(finding, located, as_a_fault, as_a_gap)
    else:
        fitting = accepted(fitting_kinds(judgement, located, finding))
        fitting = fitting[: _MOST_FITTING - len(dismissal)] + dismissal
    return {"finding": about, "fitting": fitting, **options}


def _both_readings(
    finding: Finding, located: Located, as_a_fault: list[str], as_a_gap: list[str]
) -> Json:
    """A penalty is then for the player who moved."""
    if located.out_of_turn:
        fault = Message("If {player} moved out of turn", player=finding.player)
    else:
        fault = Message("If {player} broke the rule", player=finding.player)
    gap = Message("If a step by {player} was not written down", player=finding.missing)
    return {
        "title": Message("Fault or missing line at {line}", line=ref_in_words(finding.ref)),
        "is_a_move": True,
        "seat": located.seat,
        "readings": [{"title": fault, "kinds": as_a_fault}, {"title": gap, "kinds": as_a_gap}],
    }


def _effects_on_totals(
    audit: Audit, whole: Record, finding: Finding, target: str
) -> dict[str, Message]:
    """By the kind of ruling: which total counts after it, if the finding is about one."""
    if finding.rule != "record/score":
        return {}
    effects = {
        "replace": Message("It was miscopied. What you enter takes the place of the sheet's line.")
    }
    for decision in (f"correct {target}", f"stands {target}", "signed", "close"):
        ruled = if_ruled(whole, decision, audit.viewer)
        if ruled and (counts := totals_that_count(ruled, str(finding.ref))):
            if ruled.finished and not audit.finished:
                counts = joined([counts, Message("This ends the game.")])
            effects[ruled.record.rulings[-1].KIND] = counts
    return effects


def _answers(audit: Audit) -> list[Json]:
    return [
        {
            **answer.as_json(),
            "message": without_refs(answer.message),
            "also_open": sentences.also_open(answer),
        }
        for answer in audit.disputed
    ]


def _title(finding: Finding, player: str | None) -> Message:
    facts = {"kind": sentences.heading(finding), "line": ref_in_words(finding.ref)}
    if player:
        return Message("{kind} at {line} ({player})", player=player, **facts)
    return Message("{kind} at {line}", **facts)


def _account(audit: Audit, index: int) -> Json:
    finding, judgement = audit.findings[index], audit.judgement
    return {
        "message": finding_in_words(finding, judgement.faults[index]),
        "is_proven": finding.is_proven,
        "reckoning": reckoning(judgement, judgement.faults[index]),
        "assumptions": finding.assumptions,
    }


def _is_accepted(kind: str, target: str, located: Located, whole: Record, viewer: int) -> bool:
    """On this very line. What the official has yet to fill in is checked with the preview."""
    if kind == "repay":
        return _can_be_repaid(whole, target, located, viewer)
    if kind in ("stands", "rewind", "strike"):
        return if_ruled(whole, f"{kind} {target}", viewer) is not None
    return True


def _can_be_repaid(whole: Record, target: str, located: Located, viewer: int) -> bool:
    wrong = located.fault.wrong_sum
    if wrong is None:
        return False
    nearest = wrong.due.nearest(wrong.stated)[0]
    return if_ruled(whole, f"repay {target} due {nearest}", viewer) is not None


def _possible_kinds(audit: Audit, whole: Record, lines: list[Json]) -> list[str]:
    """Those that the game, as it now is, accepts for some line or player."""
    judgement, viewer = audit.judgement, audit.viewer
    seats = [f"p{seat + 1}" for seat in range(len(audit.players))]
    standing = [ruling["number"] for ruling in audit.rulings if not ruling["overturned_by"]]
    faults = {line["ref"]: line for line in lines if line["has_finding"]}

    def accepts(*decisions: str) -> bool:
        return any(if_ruled(whole, decision, viewer) for decision in decisions)

    has_totals = any(line["totals"] for line in lines)
    can_adjust = accepts(*(f"adjust {seat} -1" for seat in seats))
    is_possible = {
        "rejected": any(claim["open"] for claim in audit.claims),
        "stands": bool(faults),
        "correct": has_totals and not judgement.upholds_the_signed_result,
        "repay": any(
            _can_be_repaid(whole, str(located.moment.ref), located, viewer)
            for located in judgement.faults
            if str(located.moment.ref) in faults
        ),
        "rewind": any(line["is_step"] for line in lines),
        "replace": bool(lines),
        "insert": bool(lines) and not whole.is_result_alone,
        "strike": bool(lines),
        "deduct": can_adjust,
        "award": can_adjust,
        "warn": accepts("warn p1"),
        "forfeit": accepts(*(f"forfeit {seat}" for seat in seats)),
        "bot": accepts(*(f"bot {seat}" for seat in seats)),
        "close": not judgement.finished and accepts("close"),
        "signed": accepts("signed"),
        "assign": _can_assign(audit, whole),
        "void": accepts("void"),
        "overturn": any(accepts(f"overturn {number}") for number in reversed(standing)),
    }
    return [kind for kind, possible in is_possible.items() if possible]


def _can_assign(audit: Audit, whole: Record) -> bool:
    """Another line of play can have totals only if the game's own steps give them."""
    if audit.viewer != EVERYTHING and hides_cards(whole.entries):
        return False
    return not whole.is_result_alone and None not in audit.scores.values()


def _lines(audit: Audit, waiting: list[Located]) -> list[Json]:
    """Those that a ruling can name, each with what its form must ask."""
    judgement = audit.judgement
    setup, line_of_play = judgement.record.setup, judgement.line_of_play
    at_fault = {located.moment.key for located in waiting}
    wrong_sums = {each.moment.key: each.fault.wrong_sum for each in waiting if each.fault.wrong_sum}
    lines = []
    for moment in line_of_play.live():
        event = moment.event
        if not moment.ref or (isinstance(event, Round) and moment.key not in at_fault):
            continue
        wrong = wrong_sums.get(moment.key)
        lines.append(
            {
                "ref": _own_ref(line_of_play, moment),
                "title": _line_title(moment.ref),
                "words": line_in_words(setup, seen_at_the_time(setup, event, audit.viewer)),
                "is_step": isinstance(event, StepEvent),
                "has_finding": moment.key in at_fault,
                "due": wrong and {"least": wrong.due.least, "most": wrong.due.most},
                "totals": _totals(audit, moment) if isinstance(event, Score) else [],
            }
        )
    return lines


def _line_title(ref: Ref) -> Message:
    if not ref.round:
        return Message("At the end")
    if ref.kind:
        return Message("Round {round}", round=ref.round)
    return Message("Round {round}, step {step}", round=ref.round, step=f"{ref.number}{ref.suffix}")


def _totals(audit: Audit, moment: Moment) -> list[Json]:
    return [
        {
            "seat": total.declared.seat,
            "needs_recount": bool(total.finding) and total.declared.computed is None,
        }
        for total in audit.judgement.examination.totals
        if total.moment.key == moment.key
    ]


def _own_ref(line_of_play: LineOfPlay, moment: Moment) -> str:
    """Of several lines of one kind in a round, a ruling must name one."""
    if not moment.ref or not moment.ref.kind:
        return str(moment.ref)
    alike = [other.key for other in line_of_play.moments if other.ref == moment.ref]
    if len(alike) < 2 or moment.key not in alike:
        return str(moment.ref)
    return str(moment.ref._replace(number=alike.index(moment.key) + 1))


def _checks(judgement: Judgement) -> list[Json]:
    """The quick checks that can be taken out, each with the rulings that would go with it."""
    record, found = judgement.record, []
    for number, lines in kept_checks(judgement):
        rulings = rulings_that_take_out(judgement, number)
        gone = [record.rulings[each.number - 1] for each in rulings if isinstance(each, Overturn)]
        found.append(
            {
                "number": number,
                "round": lines[0].ref and lines[0].ref.round,
                "lines": [line_in_words(record.setup, line.event) for line in lines],
                "overturns": [decision_in_words(record, ruling) for ruling in gone],
            }
        )
    return found
