"""Rulings and their effect on the places, in words for a player who knows no notation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from tablelog.domain.events import rulings
from tablelog.domain.events.lines import StepEvent
from tablelog.domain.messages import Message, joined, plural, template
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.numbering import line_of_play
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.claims import filed_claims
from tablelog.domain.referee.judgement import Judgement
from tablelog.domain.referee.official_result import places_by
from tablelog.domain.referee.ruling_effect_in_words import consequence
from tablelog.domain.text.normalising import fold
from tablelog.projections.seat_record import record_as_seen
from tablelog.replays.audit.audit import Audit
from tablelog.replays.audit.plain_words import line_in_words, ref_in_words, without_refs
from tablelog.replays.audit.sentences import ordinal, recomputed, signed_places
from tablelog.replays.branches.intentions import is_by_a_bot

_LINES_OF_TOTALS = ("score", "earned", "result")
_PLAIN = {
    rulings.Close: template(
        "The game ends where it stood, without the points of an unfinished round."
    ),
    rulings.Signed: template("The result that the players signed holds."),
    rulings.Void: template("The game counts for nothing."),
    rulings.Warn: template("{player} is warned."),
    rulings.Forfeit: template("{player} forfeits, and is placed last."),
    rulings.BotSeated: template("A bot plays on for {player}."),
    rulings.Stands: template(
        "The fault at {line} is acknowledged, and the game counts as it was played."
    ),
    rulings.Correct: template("The right totals count in place of the wrong ones in {line}."),
    rulings.Repay: template("The wrong sum at {line} is made good."),
    rulings.Rewind: template("The game goes back to before {line}."),
    rulings.Strike: template("The record is corrected: {line} is struck out."),
    rulings.Replace: template("The record is corrected at {line}: {text}"),
    rulings.Insert: template(
        "The record is corrected before {line}, with what was left out: {text}"
    ),
}

# That the places have changed, and that they have not.
_SINCE_A_RULING = (
    template("Changed from the places before this ruling: {changes:semicolons}."),
    template("Unchanged from the places before this ruling."),
)
_SINCE_SIGNED = (
    template("Changed from the signed result: {changes:semicolons}."),
    template("Unchanged from the signed result."),
)
_SINCE_PLAYED = (
    template("Changed from the game as it was played: {changes:semicolons}."),
    template("Unchanged from the game as it was played."),
)


class Decision(NamedTuple):
    """A ruling, with its author's name and reason, as one viewer may read it."""

    number: int
    words: Message
    effect: Message
    by: str
    reason: str
    at: str | None
    in_force: bool


def decisions_of(judgement: Judgement, seen: Record, viewer: int) -> list[Decision]:
    """`seen` is the judged record as the viewer has seen it."""
    decisions = []
    for moment in judgement.disputes:
        ruling = seen_at_the_time(seen.setup, moment.event, viewer)
        if isinstance(ruling, rulings.Ruling):
            at = (moment.entry.meta or {}).get("at")
            decisions.append(
                Decision(
                    number=moment.ruling,
                    words=decision_in_words(seen, ruling),
                    effect=_effect(judgement, moment),
                    by=ruling.by,
                    reason=ruling.reason,
                    at=local_time(at) if at else None,
                    in_force=moment.live,
                )
            )
    return decisions


def _effect(judgement: Judgement, moment: Moment) -> Message:
    """Where nothing was found, a player need not read that a ruling deals with no finding."""
    is_plain = isinstance(moment.event, rulings.Rejected | rulings.Warn | rulings.Forfeit)
    if is_plain and not judgement.findings:
        return Message("")
    return without_refs(consequence(judgement, moment).words)


def rulings_in_words(record: Record, viewer: int) -> list[Message]:
    """In order, and naming only the cards that the viewer has seen."""
    if not record.rulings:
        return []
    seen, setup = record_as_seen(record, viewer), record.setup
    masked = (seen_at_the_time(setup, ruling, viewer) for ruling in record.rulings)
    return [decision_in_words(seen, ruling) for ruling in masked]


def decision_in_words(record: Record, ruling: rulings.Ruling) -> Message:
    """It names the cards that the record and the ruling hold, so mask those to mask this."""
    if isinstance(ruling, rulings.Rejected):
        return _dismissal(record, ruling)
    if isinstance(ruling, rulings.Adjust):
        return _adjustment(record.setup.players[ruling.seat], ruling.points)
    if isinstance(ruling, rulings.Overturn):
        return _overturning(record, ruling.number)
    if isinstance(ruling, rulings.Amended):
        return Message("The game was corrected from \u201c{was}\u201d.", was=ruling.was)
    if isinstance(ruling, rulings.Assign):
        return _assignment(record, ruling)
    if isinstance(ruling, rulings.Stands) and ruling.target.kind in _LINES_OF_TOTALS:
        return Message(
            "The error in {line} is acknowledged. The recomputed total counts or, if there is "
            "none, the sheet's.",
            line=ref_in_words(ruling.target),
        )
    facts: dict[str, str] = {}
    if isinstance(ruling, rulings.SeatRuling):
        facts["player"] = record.setup.players[ruling.seat]
    if isinstance(ruling, rulings.OnLine):
        facts["line"] = ref_in_words(ruling.target)
    if isinstance(ruling, rulings.Rewriting):
        facts["text"] = line_in_words(record.setup, ruling.line)
    return Message(_PLAIN[type(ruling)], **facts)


def _dismissal(record: Record, ruling: rulings.Rejected) -> Message:
    """It says whose, since several may wait. A call may have been a mere question."""
    claims = filed_claims(line_of_play(record).moments)
    answered = [filed for filed in claims if filed.number in (ruling.answers or ())]
    sentences = [
        Message("{player}'s call is closed, with no change to the game.", player=filed.claim.by)
        if filed.is_a_call
        else Message("{player}'s claim is dismissed.", player=filed.claim.by)
        for filed in answered
    ]
    return joined(dict.fromkeys(sentences)) if sentences else Message("The claim is dismissed.")


def _overturning(record: Record, number: int) -> Message:
    """A ruling about a player is repeated. One about a line could name a card."""
    earlier = record.rulings[number - 1]
    if not isinstance(earlier, rulings.SeatRuling | rulings.Rejected):
        return Message("Ruling {number} is overturned.", number=number)
    return Message(
        "Ruling {number} is overturned, so this no longer holds: {decision}",
        number=number,
        decision=decision_in_words(record, earlier),
    )


def _adjustment(player: str, points: int) -> Message:
    if points < 0:
        return plural(
            "{player} loses {count} point.",
            "{player} loses {count} points.",
            count=-points,
            player=player,
        )
    return plural(
        "{player} gains {count} point.",
        "{player} gains {count} points.",
        count=points,
        player=player,
    )


def _assignment(record: Record, ruling: rulings.Assign) -> Message:
    sentences = []
    for percent, branch in ruling.shares:
        is_whole = len(ruling.shares) == 1
        if fold(branch) == MAIN and is_whole:
            sentences.append(Message("The game counts as it was played."))
        elif fold(branch) == MAIN:
            sentences.append(
                Message("The game counts {percent}% as it was played.", percent=percent)
            )
        elif is_whole:
            sentences.append(Message("The game counts as replayed with another move."))
        else:
            sentences.append(
                Message(
                    "The game counts {percent}% as replayed with another move.", percent=percent
                )
            )
        sentences += _changes(record, branch)
    return joined(sentences)


def _changes(record: Record, name: str) -> list[Message]:
    """How a branch differs from the game."""
    by_fork, by_bots = {}, 0
    for branch in record.ancestry(name):
        steps = [entry.event for entry in branch.entries if isinstance(entry.event, StepEvent)]
        if steps:
            by_fork[branch.fork] = Message(
                "In that replay, at {line}, {move}",
                line=branch.fork.in_words(),
                move=line_in_words(record.setup, steps[0]),
            )
        by_bots += len([entry for entry in branch.entries if is_by_a_bot(entry)])
    sentences = list(by_fork.values())
    if by_bots:
        sentences.append(
            plural(
                "It has {count} move made by a bot.",
                "It has {count} moves made by a bot.",
                count=by_bots,
            )
        )
    return sentences


def change_of_places(audit: Audit, so_far: Mapping[str, int] | None = None) -> Message:
    """Against the places `so_far`, or else the signed result, or else the game as it was played."""
    outcomes = [each["places"] for each in audit.outcomes] or [audit.places]
    if not audit.official and not audit.outcomes:
        return Message("Nobody is placed.")
    if not all(outcomes) and audit.finished:
        return Message("They cannot be worked out.")
    if not all(outcomes):
        return Message("There are none yet.")
    signed = signed_places(audit)
    before = so_far or signed or places_by(recomputed(audit))
    if not before:
        return Message("There is no earlier result to compare them with.")
    changes = []
    for name in sorted(before, key=before.__getitem__):
        now = sorted({places[name] for places in outcomes})
        if now != [before[name]]:
            changes.append(_change_of_place(name, before[name], now))
    changed, unchanged = _SINCE_A_RULING if so_far else _SINCE_SIGNED if signed else _SINCE_PLAYED
    sentences = [Message(changed, changes=changes) if changes else Message(unchanged)]
    if audit.verdict == "illegal":
        sentences.append(Message("A ruling could still change them."))
    return joined(sentences)


def _change_of_place(player: str, was: int, now: Sequence[int]) -> Message:
    facts = {"player": player, "was": was, "now": [ordinal(place) for place in now]}
    if len(now) > 1:
        return Message("{player} goes from {was:ordinal} to {now:or}", **facts)
    if now[0] > was:
        return Message("{player} drops from {was:ordinal} to {now:or}", **facts)
    return Message("{player} rises from {was:ordinal} to {now:or}", **facts)


def local_time(at: object) -> str:
    """A recorded time, by the clock of this machine. Anything else is given as it is."""
    try:
        time = datetime.fromisoformat(str(at)).astimezone()
    except (ValueError, OverflowError, OSError):
        return str(at)
    return Message("{time:time}", time=time)
