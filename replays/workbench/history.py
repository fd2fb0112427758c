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
from tablelog.domain.rules.effects import Effect
from tablelog.projections.board import board_of
from tablelog.projections.scores import reckoning_by_seat
from tablelog.projections.timeline import Transition, transitions
from tablelog.replays.audit.decisions import decision_in_words
from tablelog.replays.branches.intentions import is_by_a_bot
from tablelog.replays.drawings.boards import draw_board

_KINDS = {Ruling: "ruling", Claim: "claim", Round: "round", StepEvent: "step"}


def history(record: Record, run: Run, moments: Sequence[Moment], viewer: int) -> Iterator[Json]:
    """A row for each moment but the notes. `run` stands before the first, and is not changed."""
    shown = (moment for moment in moments if not isinstance(moment.event, Note))
    for line in transitions(run, shown, viewer):
        moment = line.moment
        yield {
            "order": moment.order,
            "ref": str(moment.ref) if moment.ref else None,
            "kind": _kind(line.seen),
            "player": run.setup.name(line.seen.seat) if isinstance(line.seen, StepEvent) else None,
            "by_chance": isinstance(line.seen, StepEvent) and line.seen.CHANCE,
            "words": _words(record, line),
            "reckoning": _reckoning(line),
            "acted_by": moment.entry.acted_by,
            "by_a_bot": is_by_a_bot(moment.entry),
            "taken_out_by": moment.withdrawn_by or moment.struck_by or None,
            "corrected_by": moment.written_by or None,
            "scored": _scored_round(line, viewer) or _scored_end(line),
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


def _reckoning(line: Transition) -> Sequence[Message]:
    if line.opens and line.moment.live:
        return line.after.rules.tapping.income(line.before.table, line.after.table)
    return line.reckoning()


def _scored_round(line: Transition, viewer: int) -> Json | None:
    """The boards as a round left them, which the next one wipes at once."""
    scored = [effect for effect in line.effects if effect.kind == "scored"]
    if not scored:
        return None
    run = line.after
    return {
        "round": run.table.round,
        "title": Message("Round {round} is scored", round=run.table.round),
        "board": str(draw_board(board_of(run, viewer))),
        "points": _points(run, scored),
        "sums": [],
        "reckoning": reckoning_by_seat(run.setup, scored),
    }


def _scored_end(line: Transition) -> Json | None:
    """The points that are added when the game is over, on the line that ends it."""
    run = line.after
    if line.before.finished or not run.finished:
        return None
    scoring = run.rules.scoring
    added = [item for item in scoring.score_sheet(run.table, True) if item.facts["round"] is None]
    if not added:
        return None
    points = _points(run, added)
    sums = [
        Message(
            "{player}: {in_play} in play + {at_the_end} at the end = {total}.",
            player=name,
            in_play=total - points[name],
            at_the_end=points[name],
            total=total,
        )
        for name, total in run.scores_by_name().items()
        if total is not None
    ]
    return {
        "round": run.table.round,
        "title": Message("The end scoring"),
        "board": None,
        "points": points,
        "sums": sums,
        "reckoning": reckoning_by_seat(run.setup, added),
    }


def _points(run: Run, scored: Sequence[Effect]) -> dict[str, int]:
    return {
        name: sum(effect.facts["points"] for effect in scored if effect.player == name)
        for name in run.setup.players
    }
