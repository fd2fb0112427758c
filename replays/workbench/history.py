"""What has happened at a live table, as its rulings leave it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Claim, Event, Note, Round, StepEvent
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.messages import Message
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.record import Record
from tablelog.domain.referee.run import Run
from tablelog.projections.board import board_of
from tablelog.projections.scores import reckoning_by_seat
from tablelog.projections.timeline import Transition, transitions
from tablelog.replays.audit.decisions import decision_in_words
from tablelog.replays.drawings.boards import draw_board

_KINDS = {Ruling: "ruling", Claim: "claim", Round: "round", StepEvent: "step"}


def history(record: Record, run: Run, moments: Sequence[Moment], viewer: int) -> Iterator[Json]:
    """A row for each moment but the notes. `run` stands before the first, and is not changed."""
    shown = (moment for moment in moments if not isinstance(moment.event, Note))
    for line in transitions(run, shown, viewer):
        moment = line.moment
        yield {
            "ref": str(moment.ref) if moment.ref else None,
            "kind": _kind(line.seen),
            "by_chance": isinstance(line.seen, StepEvent) and line.seen.CHANCE,
            "words": _words(record, line),
            "reckoning": line.reckoning(),
            "acted_by": (moment.entry.meta or {}).get("by"),
            "taken_out_by": moment.withdrawn_by or moment.struck_by or None,
            "corrected_by": moment.written_by or None,
            "scored": _scored(line, viewer),
        }


def _kind(event: Event) -> str:
    return next((name for kind, name in _KINDS.items() if isinstance(event, kind)), "seen")


def _words(record: Record, line: Transition) -> str:
    event = line.seen
    if isinstance(event, Ruling):
        return Message(
            "Ruling {number}: {decision} ({official}: {reason})",
            number=line.moment.ruling,
            decision=decision_in_words(record, event),
            official=event.by,
            reason=event.reason,
        )
    if isinstance(event, Claim):
        return Message("Claim by {player}: {text}", player=event.by, text=event.text)
    if isinstance(event, Round):
        return Message("Round {round}", round=event.number)
    return line.words if isinstance(event, StepEvent) else line.text


def _scored(line: Transition, viewer: int) -> Json | None:
    """The boards as a round left them, which the next one wipes at once."""
    scored = [effect for effect in line.effects if effect.kind == "scored"]
    if not scored:
        return None
    run = line.after
    return {
        "round": run.table.round,
        "board": str(draw_board(board_of(run, viewer))),
        "points": {
            name: sum(effect.facts["points"] for effect in scored if effect.player == name)
            for name in run.setup.players
        },
        "reckoning": reckoning_by_seat(run.setup, scored),
    }
