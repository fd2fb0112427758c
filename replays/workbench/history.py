"""What has happened at a live table, as its rulings leave it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablelog.domain.data import Json
from tablelog.domain.events.lines import Claim, Event, Note, PlayerStep, Round, StepEvent
from tablelog.domain.events.rulings import Ruling
from tablelog.domain.notation.lines import write_event
from tablelog.domain.record.as_seen import seen_at_the_time
from tablelog.domain.record.line_of_play import Moment
from tablelog.domain.record.record import Record
from tablelog.domain.referee.run import Run
from tablelog.domain.rules.effects import Effect
from tablelog.replays.audit.decisions import decision_in_words
from tablelog.replays.drawings.boards import board_html


def history(record: Record, run: Run, moments: Sequence[Moment], viewer: int) -> Iterator[Json]:
    """A row for each moment. `run` stands before the first, and is played on."""
    setup = record.setup
    for moment in moments:
        event, effects, reckoning = moment.event, list[Effect](), []
        if isinstance(event, Note):
            continue
        if moment.live:
            if isinstance(event, PlayerStep):
                reckoning = setup.rules.tapping.reckoning(run.table, event, True, moment.hindsight)
            run.follow(moment, effects)
        scored = [effect for effect in effects if effect.kind == "scored"]
        yield {
            "ref": moment.ref and str(moment.ref),
            "kind": _kind(event),
            "by_chance": isinstance(event, StepEvent) and event.CHANCE,
            "words": in_words(record, seen_at_the_time(setup, event, viewer), moment.ruling),
            "reckoning": reckoning,
            "acted_by": (moment.entry.meta or {}).get("by"),
            "taken_out_by": moment.withdrawn_by or moment.struck_by or None,
            "corrected_by": moment.written_by or None,
            "scored": _scored(run, scored, viewer) if scored else None,
        }


def in_words(record: Record, event: Event, number: int) -> str:
    setup = record.setup
    if isinstance(event, Ruling):
        return f"Ruling {number}: {decision_in_words(record, event)} ({event.by}: {event.reason})"
    if isinstance(event, Claim):
        return f"Claim by {event.by}: {event.text}"
    if isinstance(event, StepEvent):
        return setup.rules.messages.narrate(setup, event)
    return (
        write_event(setup, event).capitalize()
        if type(event) is Round
        else write_event(setup, event)
    )


def _kind(event: Event) -> str:
    kinds = {Ruling: "ruling", Claim: "claim", Round: "round", StepEvent: "step"}
    return next((name for kind, name in kinds.items() if isinstance(event, kind)), "seen")


def _scored(run: Run, effects: Sequence[Effect], viewer: int) -> Json:
    """The boards as a round left them, which the next one wipes at once."""
    setup, state = run.setup, dict(run.rules.view.state(run.table, viewer))
    in_order = sorted(effects, key=lambda effect: setup.players.index(effect.player or ""))
    return {
        "round": run.table.round,
        "board": str(board_html(run.rules.name, state, run.scores_by_name())),
        "points": {
            name: sum(effect.facts["points"] for effect in effects if effect.player == name)
            for name in setup.players
        },
        "reckoning": [run.rules.messages.describe(setup, effect) for effect in in_order],
    }
