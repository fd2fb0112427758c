"""What the read models keep about a game: a line for lists, and its result for standings."""

from __future__ import annotations

from tablelog.domain.data import Json
from tablelog.domain.record.record import Record
from tablelog.domain.record.seeds import pledges
from tablelog.projections.judgement import Judgement


def summary_of(record: Record, verdict: str, judgement: Judgement) -> Json:
    """Only what is public, even while a hosted game runs."""
    header = record.header
    return {
        "id": header.get("id"),
        "game": record.setup.rules.name,
        "players": list(record.setup.players),
        **{key: header.get(key) for key in ("tournament", "stage", "table", "date")},
        "hosted": bool(pledges(record.entries)),
        "round": judgement.run.table.round,
        "steps": len(judgement.line.steps()),
        "finished": judgement.finished,
        "verdict": verdict,
        "winners": judgement.winners,
    }


def result_of(judgement: Judgement, open_claims: int) -> Json:
    """A void game has no outcome; a weighted ruling gives several."""
    return {
        "outcomes": [outcome._asdict() for outcome in judgement.outcomes],
        "open_faults": sum(not f.ruling and f.cause is None for f in judgement.findings),
        "open_claims": open_claims,
    }
