"""Rulings and their effect on the places, in words for a player who knows no notation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime

from tablelog.domain.events import rulings
from tablelog.domain.events.lines import Event, StepEvent
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.record import MAIN, Record
from tablelog.domain.referee.official_result import places_by
from tablelog.domain.text.phrases import counted, listed, ordinal
from tablelog.domain.text.typed import fold
from tablelog.replays.audit.audit import Audit
from tablelog.replays.audit.sentences import recomputed
from tablelog.replays.branches.intentions import is_by_a_bot

_PLAIN = {
    rulings.Rejected: "The protest is dismissed.",
    rulings.Close: "The game ends where it stood, without the points of an unfinished round.",
    rulings.Signed: "The result that the players signed holds.",
    rulings.Void: "The game counts for nothing.",
    rulings.Warn: "{name} is warned.",
    rulings.Forfeit: "{name} forfeits, and is placed last.",
    rulings.BotSeated: "A bot plays on for {name}.",
    rulings.Stands: "The fault at {place} is acknowledged, and the game counts as it was played.",
    rulings.Correct: "The totals are corrected at {place}.",
    rulings.Repay: "The wrong sum at {place} is made good.",
    rulings.Rewind: "The game goes back to before {place}.",
    rulings.Strike: "The record is corrected: {place} is struck out.",
    rulings.Replace: "The record is corrected at {place}: {line}.",
    rulings.Insert: "The record is corrected before {place}, with what was left out: {line}.",
}


def decision_in_words(record: Record, ruling: rulings.Ruling) -> str:
    """It names the cards that the record and the ruling hold, so mask those to mask this."""
    name = record.setup.players[ruling.seat] if isinstance(ruling, rulings.Penalty) else ""
    match ruling:
        case rulings.Adjust(points=points):
            return f"{name} {'loses' if points < 0 else 'gains'} {counted(abs(points), 'point')}."
        case rulings.Overturn():
            return f"Ruling {ruling.number} is overturned."
        case rulings.Assign(shares=[only]):
            return f"The game counts {_line_of_play(record, only.branch)}."
        case rulings.Assign():
            shares = (
                f"{percent}% {_line_of_play(record, name)}" for percent, name in ruling.shares
            )
            return f"The game counts {'; and '.join(shares)}."
    return _PLAIN[type(ruling)].format(
        name=name,
        place=ruling.target.in_words() if isinstance(ruling, rulings.OnLine) else "",
        line=_told(record, ruling.line) if isinstance(ruling, rulings.Rewriting) else "",
    )


def _told(record: Record, event: Event) -> str:
    setup = record.setup
    if isinstance(event, StepEvent):
        return setup.rules.messages.narrate(setup, event).removesuffix(".")
    return f"\u201c{write_event(setup, event)}\u201d"


def _line_of_play(record: Record, name: str) -> str:
    if fold(name) == MAIN:
        return "as it was played"
    changes = {
        branch.fork: f"at {branch.fork.in_words()}, {_told(record, entry.event)}"
        for branch in record.ancestry(name)
        for entry in [entry for entry in branch.entries if isinstance(entry.event, StepEvent)][:1]
    }
    bots = sum(is_by_a_bot(entry) for branch in record.ancestry(name) for entry in branch.entries)
    filled = f", and {counted(bots, 'move')} made by a bot" * bool(bots)
    return f"as replayed with another move ({'; '.join(changes.values())}){filled}"


def change_of_places(audit: Audit) -> str:
    """Against the signed result or, for want of one, the game as it was played."""
    outcomes = [each["places"] for each in audit.outcomes] or [audit.places]
    if not audit.official and not audit.outcomes:
        return "Nobody is placed."
    if not all(outcomes):
        return "There are none yet." if not audit.finished else "They cannot be worked out."
    before = places_by(audit.declared or recomputed(audit))
    against = "the signed result" if audit.declared else "the game as it was played"
    if not before:
        return "There is no earlier result to compare them with."
    moves = [
        said
        for name in sorted(before, key=before.__getitem__)
        if (said := _move(name, before, outcomes))
    ]
    pending = " A ruling could still change them." * (audit.verdict == "illegal")
    if moves:
        return f"Changed from {against}: {'; '.join(moves)}.{pending}"
    return f"Unchanged from {against}.{pending}"


def _move(name: str, before: Mapping[str, int], outcomes: Sequence[Mapping[str, int]]) -> str:
    was, now = before[name], sorted({places[name] for places in outcomes})
    if now == [was]:
        return ""
    verb = "goes" if len(now) > 1 else "drops" if now[0] > was else "rises"
    return f"{name} {verb} from {ordinal(was)} to {listed(map(ordinal, now), 'or')}"


def local_time(at: object) -> str:
    """A recorded time, by the clock of this machine. Anything else is given as it is."""
    try:
        time = datetime.fromisoformat(str(at)).astimezone()
    except (ValueError, OverflowError, OSError):
        return str(at)
    return f"{time.day} {time:%b %Y, %H:%M %Z}"
