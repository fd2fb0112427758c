"""The signed, recomputed and official results, as columns to set side by side."""

from __future__ import annotations

from typing import NamedTuple

from tablelog.domain.messages import Message
from tablelog.domain.referee.official_result import Totals, places_by
from tablelog.replays.audit import sentences
from tablelog.replays.audit.audit import Audit


class Column(NamedTuple):
    title: Message
    scores: Totals | None
    places: dict[str, int]

    @property
    def has_totals(self) -> bool:
        return any(total is not None for total in (self.scores or {}).values())


def result_columns(audit: Audit) -> list[Column]:
    signed, scores = audit.declared, sentences.recomputed(audit)
    weighted = [
        Column(Message("Official, {weight:.0%}", weight=o["weight"]), o["scores"], o["places"])
        for o in audit.outcomes
    ]
    return [
        Column(Message("Signed"), signed, sentences.signed_places(audit)),
        Column(Message("Recomputed"), scores, places_by(scores) if audit.finished else {}),
        *(weighted or [Column(Message("Official"), audit.official, audit.places)]),
    ]
